//! Shaped boards to start from.

use crate::board::Board;
use crate::file::Document;

/// A named board, drawn with `#` for its holes. Each has closed tours, so any click finds a tour.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub name: &'static str,
    mask: &'static str,
}

impl Shape {
    pub const ALL: [Self; 4] = [
        Self { name: "Cross", mask: include_str!("../../../assets/boards/cross.txt") },
        Self { name: "Ring", mask: include_str!("../../../assets/boards/ring.txt") },
        Self { name: "Heart", mask: include_str!("../../../assets/boards/heart.txt") },
        Self { name: "Castle", mask: include_str!("../../../assets/boards/castle.txt") },
    ];

    pub fn board(self) -> Option<Board> {
        let document = Document::from_bytes(self.mask.as_bytes()).ok()?;
        Some(document.tour.board().clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::{Method, Problem};

    #[test]
    fn every_shape_has_a_closed_tour() {
        for shape in Shape::ALL {
            let board = shape.board().unwrap();
            let start = board.squares().next().unwrap();
            let report = Method::default().solve(&Problem::new(board, start).unwrap().closed(true)).unwrap();
            assert_eq!(report.reason(), None, "{}", shape.name);
        }
    }
}
