//! What a tour is wanted for.

use crate::board::{Board, BoardError, Move, Square};
use crate::tour::Tour;

/// A board, a start, and any conditions on how the tour must finish.
///
/// ```
/// use knights_tour::{Board, Problem, Size, Square};
///
/// let problem = Problem::new(Board::new(Size::CHESS), Square::new(0, 0))?.closed(true);
/// assert!(problem.is_closed());
/// # Ok::<(), knights_tour::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    board: Board,
    start: Square,
    end: Option<Square>,
    closed: bool,
}

impl Problem {
    /// Any tour of `board` from `start`.
    ///
    /// # Errors
    /// If the start is a hole or off the board.
    pub fn new(board: Board, start: Square) -> Result<Self, BoardError> {
        let start = standing_room(&board, start, "start")?;
        Ok(Self { board, start, end: None, closed: false })
    }

    /// Sets whether the tour must end a knight's move from its start.
    #[must_use]
    pub fn closed(self, closed: bool) -> Self {
        Self { closed, ..self }
    }

    /// Sets the square that the tour must end on, if any.
    ///
    /// # Errors
    /// If the end is a hole or off the board.
    pub fn ending_on(self, end: Option<Square>) -> Result<Self, BoardError> {
        let end = end.map(|end| standing_room(&self.board, end, "end")).transpose()?;
        Ok(Self { end, ..self })
    }

    /// The board to tour.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The first square.
    pub fn start(&self) -> Square {
        self.start
    }

    /// The last square, if one is asked for.
    pub fn end(&self) -> Option<Square> {
        self.end
    }

    /// Whether the tour must be closed.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Whether the last square of any tour is a light one, since every move changes colour.
    pub(super) fn ends_light(&self) -> bool {
        self.start.is_light() == (self.board.square_count() % 2 == 1)
    }

    /// Whether a path from the start is complete and meets the conditions.
    pub(crate) fn is_solved_by(&self, path: &Tour) -> bool {
        path.is_complete() && path.end().is_some_and(|last| self.may_end_on(last))
    }

    /// Whether a complete path that ends on `last` meets the conditions.
    pub(crate) fn may_end_on(&self, last: Square) -> bool {
        let closes = || Move::between(last, self.start).is_some() && self.board.square_count() > 2;
        self.end.is_none_or(|end| end == last) && (!self.closed || closes())
    }
}

fn standing_room(board: &Board, square: Square, role: &str) -> Result<Square, BoardError> {
    if board.contains(board.size().check(square)?) {
        Ok(square)
    } else {
        Err(BoardError(format!("the {role}, {}, is a hole", board.name(square))))
    }
}
