//! Shaped boards to start from.

use crate::board::{Board, Size, Square};

/// A named board, drawn with `#` for its holes. Each has closed tours, so any click finds a tour.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub name: &'static str,
    mask: &'static str,
}

impl Shape {
    pub const ALL: [Self; 4] = [
        Self { name: "Cross", mask: include_str!("../../assets/boards/cross.txt") },
        Self { name: "Ring", mask: include_str!("../../assets/boards/ring.txt") },
        Self { name: "Heart", mask: include_str!("../../assets/boards/heart.txt") },
        Self { name: "Castle", mask: include_str!("../../assets/boards/castle.txt") },
    ];

    pub fn board(self) -> Option<Board> {
        let rows: Vec<&[u8]> = self.mask.lines().map(str::as_bytes).collect();
        let size = Size::new(rows.len() as u16, rows.first()?.len() as u16).ok()?;
        let is_hole = |square: &Square| rows[usize::from(square.row())][usize::from(square.col())] == b'#';
        Board::with_holes(size, size.squares().filter(is_hole)).ok()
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
