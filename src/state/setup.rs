//! The problem as the user puts it together.

use std::collections::BTreeSet;

use crate::board::{Board, BoardError, Size, Square};
use crate::file::{Document, Goal};
use crate::solve::Problem;

/// What a click on the board sets.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Start,
    End,
    Hole,
}

/// A change to the set-up.
#[derive(Clone)]
pub enum Edit {
    /// A full board of this size.
    Resize(Size),
    Shape(Board),
    Start(Square),
    End(Option<Square>),
    Closed(bool),
    /// Turns squares into holes, or holes back into squares.
    Paint {
        squares: BTreeSet<Square>,
        hole: bool,
    },
    ClearHoles,
}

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

    /// The set-up after an edit.
    pub fn edited(&self, edit: Edit) -> Result<Self, BoardError> {
        let (old, size) = (self.clone(), self.board.size());
        let on_the_board = |square| match self.board.contains(square) {
            true => Ok(square),
            false => Err(BoardError(format!("{} is a hole", self.board.name(square)))),
        };
        Ok(match edit {
            Edit::Resize(size) => Self { closed: self.closed, ..Self::new(Board::new(size)) },
            Edit::Shape(board) => Self { closed: self.closed, ..Self::new(board) },
            Edit::Start(square) => Self { start: Some(on_the_board(square)?), ..old },
            Edit::End(square) => Self { end: square.map(on_the_board).transpose()?, ..old },
            Edit::Closed(closed) => Self { closed, ..old },
            Edit::ClearHoles => Self { board: Board::new(size), ..old },
            Edit::Paint { squares, hole } => {
                let others = self.board.holes().filter(|old| !squares.contains(old));
                let board = Board::with_holes(size, others.chain(squares.iter().copied().filter(|_| hole)))?;
                let [start, end] =
                    [self.start, self.end].map(|square| square.filter(|&square| board.contains(square)));
                Self { board, start, end, ..old }
            }
        })
    }

    pub fn problem(&self) -> Option<Problem> {
        self.problem_from(self.start?)
    }

    pub fn problem_from(&self, start: Square) -> Option<Problem> {
        Problem::new(self.board.clone(), start).ok()?.closed(self.closed).ending_on(self.end).ok()
    }

    /// The problem from some start, for questions that do not depend on which.
    pub fn any_problem(&self) -> Option<Problem> {
        self.problem_from(self.start.or_else(|| self.board.squares().next())?)
    }

    pub fn goal(&self) -> Goal {
        Goal { closed: self.closed, end: self.end }
    }
}
