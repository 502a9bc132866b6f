//! How a tour must finish.

use crate::board::{Board, Move, Rotation, Square};

/// The conditions on a tour, besides its start. By default there are none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Goal {
    /// Whether the last square must be a knight's move from the first.
    pub closed: bool,
    /// The last square, if one is asked for.
    pub end: Option<Square>,
    /// The turn of the board that must leave the tour unchanged. Only a closed tour is asked for one.
    pub symmetry: Option<Rotation>,
}

impl Goal {
    /// The conditions on the last square alone.
    pub fn without_symmetry(self) -> Self {
        Self { symmetry: None, ..self }
    }

    /// Whether a complete path of `board` from `start` to `last` ends as it must.
    pub fn is_met(self, board: &Board, start: Square, last: Square) -> bool {
        if self.end.is_some_and(|end| end != last) {
            return false;
        }
        // Two squares are a move and its reverse, and no loop.
        !self.closed || (Move::between(last, start).is_some() && board.square_count() > 2)
    }

    /// Whether `square` is the end, and so is kept for the last move, when `visited` squares are behind.
    pub fn reserves(self, board: &Board, square: Square, visited: usize) -> bool {
        self.end == Some(square) && visited + 1 < board.square_count()
    }
}
