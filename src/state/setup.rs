//! The problem as the user puts it together.

use crate::board::{Board, Size, Square};
use crate::file::{Document, Goal};
use crate::solve::Problem;

/// A board and the conditions on it. Until it has a start, it is not yet a problem.
#[derive(Clone, PartialEq)]
pub struct Setup {
    pub board: Board,
    pub start: Option<Square>,
    pub end: Option<Square>,
    pub closed: bool,
}

impl Setup {
    pub fn new(board: Board) -> Self {
        Self { board, start: None, end: None, closed: false }
    }

    pub fn of(document: &Document) -> Self {
        let Goal { closed, end } = document.goal;
        Self { board: document.tour.board().clone(), start: document.tour.start(), end, closed }
    }

    /// A fresh board of another size.
    pub fn resized(&self, size: Size) -> Self {
        Self { closed: self.closed, ..Self::new(Board::new(size)) }
    }

    pub fn problem(&self) -> Option<Problem> {
        Problem::new(self.board.clone(), self.start?).ok()?.closed(self.closed).ending_on(self.end).ok()
    }

    pub fn goal(&self) -> Goal {
        Goal { closed: self.closed, end: self.end }
    }
}
