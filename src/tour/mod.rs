//! Paths that are known to be legal, and the one verifier that makes them.

mod shape;
mod trail;
mod transform;
mod verify;

use std::fmt;
use std::sync::Arc;

use crate::board::{Board, Move, Phrase, Square, phrase};
use crate::stop::{Stopped, Watch, unwatched};
use crate::words::{counted, grouped};
pub use shape::{Line, Shape, Symmetry};
pub use trail::Trail;
pub use transform::Transform;
pub use verify::{Fault, FaultKind};

/// How many moves are handled between checks of a watch: a few milliseconds' worth.
const CHUNK: usize = 1 << 19;

/// A legal knight's path on a board: complete, unfinished, or not yet begun.
///
/// It takes a byte a square, and clones share that memory.
///
/// ```
/// use knights_tour::{Board, Size, Square, Tour};
///
/// let board = Board::new(Size::CHESS);
/// let tour = Tour::from_squares(board, [Square::new(0, 0), Square::new(2, 1)])?;
/// assert_eq!(tour.len(), 2);
/// assert!(!tour.is_complete());
/// # Ok::<(), knights_tour::Fault>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tour {
    board: Board,
    /// The first and the last square.
    ends: Option<(Square, Square)>,
    moves: Arc<Vec<Move>>,
}

impl Tour {
    /// A board on which the knight has not yet been put.
    pub fn empty(board: Board) -> Self {
        Self { board, ends: None, moves: Arc::default() }
    }

    /// The path that makes `moves` from `start`.
    ///
    /// # Errors
    /// The first square that is off the board, a hole, or visited twice.
    pub fn from_moves(board: Board, start: Square, moves: Vec<Move>) -> Result<Self, Fault> {
        unwatched(|watch| Self::verified(board, start, moves, watch))
    }

    /// Like [`Self::from_moves`], for a path so long that the check may have to be stopped.
    pub(crate) fn verified(
        board: Board,
        start: Square,
        moves: Vec<Move>,
        watch: &mut dyn Watch,
    ) -> Result<Result<Self, Fault>, Stopped> {
        match verify::walk(&board, start, &moves, watch)? {
            Ok(end) => Ok(Ok(Self { board, ends: Some((start, end)), moves: Arc::new(moves) })),
            Err(fault) => Ok(Err(fault)),
        }
    }

    /// The path through `squares`, in order.
    ///
    /// # Errors
    /// The first square that is off the board, a hole, visited twice, or not a knight's move on.
    pub fn from_squares(board: Board, squares: impl IntoIterator<Item = Square>) -> Result<Self, Fault> {
        let mut squares = squares.into_iter();
        let Some(start) = squares.next() else { return Ok(Self::empty(board)) };
        let mut here = start;
        let mut moves = Vec::new();
        // A path longer than the board must repeat a square, so there is no need to read on.
        for next in squares.take(board.square_count()) {
            let Some(knight_move) = Move::between(here, next) else {
                // A fault in the moves so far comes first.
                let legal = Self::from_moves(board, start, moves)?;
                return Err(Fault::no_knight_move(legal.board(), legal.len() + 1, here, next));
            };
            moves.push(knight_move);
            here = next;
        }
        Self::from_moves(board, start, moves)
    }

    /// The board that the path is on.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The first square.
    pub fn start(&self) -> Option<Square> {
        self.ends.map(|(start, _)| start)
    }

    /// The last square.
    pub fn end(&self) -> Option<Square> {
        self.ends.map(|(_, end)| end)
    }

    /// How many squares the path visits.
    pub fn len(&self) -> usize {
        if self.is_empty() { 0 } else { self.moves.len() + 1 }
    }

    /// Whether the path visits no square.
    pub fn is_empty(&self) -> bool {
        self.ends.is_none()
    }

    /// Whether the path visits every square.
    pub fn is_complete(&self) -> bool {
        !self.is_empty() && self.len() == self.board.square_count()
    }

    /// Whether the path is complete, and one more move would bring the knight back to its start.
    /// Two squares are a move and its reverse, and do not count as closed.
    pub fn is_closed(&self) -> bool {
        self.is_complete() && self.ends_meet() && self.len() > 2
    }

    /// The squares, in the order visited.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.start().into_iter().flat_map(|start| start.path(&self.moves))
    }

    /// The moves from each square to the next: one fewer than the squares, and none for an empty path.
    /// The move that would close a tour is not among them.
    ///
    /// ```
    /// use knights_tour::{Board, Size, Square, Tour};
    ///
    /// let start = Square::new(0, 0);
    /// let tour = Tour::from_squares(Board::new(Size::CHESS), [start, Square::new(2, 1)])?;
    /// assert_eq!(tour.moves().len(), 1);
    /// assert_eq!(tour.moves()[0].offset(), (2, 1));
    /// # Ok::<(), knights_tour::Fault>(())
    /// ```
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The same path, from its end to its start.
    pub(crate) fn reversed(&self) -> Self {
        let moves = self.moves.iter().rev().map(|knight_move| knight_move.reversed()).collect();
        let ends = self.ends.map(|(start, end)| (end, start));
        Self { board: self.board.clone(), ends, moves: Arc::new(moves) }
    }

    /// Whether the last square is a knight's move from the first.
    pub(crate) fn ends_meet(&self) -> bool {
        self.ends.is_some_and(|(start, end)| Move::between(end, start).is_some())
    }

    /// What the path is, in words.
    pub(crate) fn description(&self) -> Phrase {
        let board = &self.board;
        let Some((start, end)) = self.ends else { return format!("the {board}, with no path on it").into() };
        let route = phrase!["from ", board.mention(start), " to ", board.mention(end)];
        if self.is_complete() {
            let kind = if self.is_closed() { "a closed" } else { "an open" };
            return phrase![format!("{kind} tour of the {board}, "), route];
        }
        let missing = board.square_count() - self.len();
        let verb = if missing == 1 { "is" } else { "are" };
        let missing = counted(missing, "square");
        let visited = grouped(self.len());
        let all = grouped(board.square_count());
        phrase![format!("legal, but {missing} {verb} missing: {visited} of {all} on the {board}, "), route]
    }
}

/// Says what the path is: `a closed tour of the 8×8 board, from a8 to b6`.
impl fmt::Display for Tour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.description().fmt(f)
    }
}
