//! What a tour is wanted for.

use crate::board::{Board, BoardError, Move, Rotation, Size, Square};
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
    /// If the solver may choose the start, `start` is merely the board's first square.
    starts_anywhere: bool,
    goal: Goal,
}

impl Problem {
    /// Any tour of `board` from `start`.
    ///
    /// # Errors
    /// If the start is a hole or off the board.
    pub fn new(board: Board, start: Square) -> Result<Self, BoardError> {
        check_on_board(&board, start, BoardError::StartIsHole)?;
        Ok(Self { board, start, starts_anywhere: false, goal: Goal::default() })
    }

    /// Any tour of `board`, from a start of the solver's choosing.
    pub(crate) fn from_any_start(board: Board) -> Result<Self, BoardError> {
        let first = board.squares().next();
        let start = first.ok_or(BoardError::OnlyHoles)?;
        Ok(Self { board, start, starts_anywhere: true, goal: Goal::default() })
    }

    pub(crate) fn starts_anywhere(&self) -> bool {
        self.starts_anywhere
    }

    /// The same conditions, from one of the board's squares.
    pub(crate) fn starting_on(&self, start: Square) -> Self {
        Self { start, starts_anywhere: false, ..self.clone() }
    }

    /// If only the end is given, the problem of a tour from there, which can then be turned round.
    pub(crate) fn backwards(&self) -> Option<Self> {
        if !self.starts_anywhere {
            return None;
        }
        let mut backwards = self.starting_on(self.goal.end?);
        backwards.goal.end = None;
        Some(backwards)
    }

    /// Sets whether the tour must end a knight's move from its start.
    #[must_use]
    pub fn closed(mut self, closed: bool) -> Self {
        self.goal.closed = closed;
        self
    }

    /// Sets the square that the tour must end on, if any.
    ///
    /// # Errors
    /// If the end is a hole or off the board.
    pub fn ending_on(mut self, end: Option<Square>) -> Result<Self, BoardError> {
        if let Some(end) = end {
            check_on_board(&self.board, end, BoardError::EndIsHole)?;
        }
        self.goal.end = end;
        Ok(self)
    }

    /// Sets the turn of the board that must leave the tour unchanged, if any. Such a tour is closed.
    #[must_use]
    pub(crate) fn with_symmetry(mut self, symmetry: Option<Rotation>) -> Self {
        self.goal.symmetry = symmetry;
        self.goal.closed |= symmetry.is_some();
        self
    }

    pub(crate) fn symmetry(&self) -> Option<Rotation> {
        self.goal.symmetry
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
        self.goal.end
    }

    /// Whether the tour must be closed.
    pub fn is_closed(&self) -> bool {
        self.goal.closed
    }

    pub(crate) fn goal(&self) -> Goal {
        self.goal
    }

    /// Whether the last square of any tour is a light one, since every move changes colour.
    pub(super) fn ends_light(&self) -> bool {
        self.start.is_light() == (self.board.square_count() % 2 == 1)
    }

    /// Whether a path from the start is complete and meets the conditions.
    pub(crate) fn is_solved_by(&self, path: &Tour) -> bool {
        let ends_well = path.end().is_some_and(|last| self.may_end_on(last));
        path.is_complete()
            && ends_well
            && self.symmetry().is_none_or(|rotation| path.is_unchanged_by(rotation))
    }

    /// Whether a complete path that ends on `last` meets the conditions.
    pub(crate) fn may_end_on(&self, last: Square) -> bool {
        self.goal.is_met(&self.board, self.start, last)
    }
}

fn check_on_board(
    board: &Board,
    square: Square,
    is_hole: fn(Size, Square) -> BoardError,
) -> Result<(), BoardError> {
    board.size().check(square)?;
    if !board.contains(square) {
        return Err(is_hole(board.size(), square));
    }
    Ok(())
}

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
