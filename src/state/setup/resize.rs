//! Where a square goes when the board changes its size.

use super::Setup;
use crate::board::{Board, Naming, Size, Square};

impl Setup {
    /// A full board of another size, which keeps the start if that fits.
    pub(super) fn resized(&self, size: Size, naming: Naming) -> Self {
        let mut setup = self.on_another_board(Board::new(size));
        if let Some(start) = self.start {
            setup.start = carry_over(start, self.board.size(), size, naming);
        }
        setup
    }
}

/// A corner stays the same corner. Any other square keeps its name, if the new board has that square.
fn carry_over(square: Square, old: Size, new: Size, naming: Naming) -> Option<Square> {
    if let Some(row) = same_edge(square.row(), old.rows(), new.rows())
        && let Some(col) = same_edge(square.col(), old.cols(), new.cols())
    {
        return Some(Square::new(row, col));
    }
    let row = match naming {
        Naming::RowAndColumn => square.row(),
        // Ranks are counted from the bottom, and rows from the top.
        Naming::Chess => new.rows().checked_sub(old.rows() - square.row())?,
    };
    new.square_at(row.into(), square.col().into())
}

/// If a row or column is the first or the last, the first or the last of the new board.
fn same_edge(line: u16, old_count: u16, new_count: u16) -> Option<u16> {
    if line == 0 {
        Some(0)
    } else if line == old_count - 1 {
        Some(new_count - 1)
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn from_chessboard(name: &str, size: &str) -> Option<String> {
        let size: Size = size.parse().unwrap();
        let square = carry_over(Size::CHESS.parse_square(name).unwrap(), Size::CHESS, size, Naming::Chess)?;
        Some(size.name(square))
    }

    #[test]
    fn a_corner_stays_a_corner_and_another_square_keeps_its_name() {
        for (before, size, after) in
            [("a8", "5", "a5"), ("h1", "10", "j1"), ("h8", "1", "a1"), ("e4", "5", "e4"), ("b8", "12", "b8")]
        {
            assert_eq!(from_chessboard(before, size).unwrap(), after);
        }
        assert_eq!(from_chessboard("e4", "3x8"), None);
        assert_eq!(from_chessboard("e4", "8x4"), None);

        let square = Square::new(2, 1);
        assert_eq!(carry_over(square, Size::CHESS, "5".parse().unwrap(), Naming::RowAndColumn), Some(square));
    }
}
