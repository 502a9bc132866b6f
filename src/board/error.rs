//! Why a board, or something said about one, makes no sense.

use std::fmt::Display;

use super::{Board, Move, Size, Square};
use crate::words::{counted, grouped, listed, quoted};

/// Why a size, a square, a move order or a problem makes no sense. It shows as a message for people.
///
/// ```
/// use knights_tour::{BoardError, Size};
///
/// let error = Size::CHESS.parse_square("j9").unwrap_err();
/// assert!(matches!(error, BoardError::OffBoard { .. }));
/// assert_eq!(error.to_string(), "\"j9\" is off the 8×8 board, which runs from a1 to h8");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// This text is no size.
    #[error("{} is not a size: write it like 8 or 5x6", quoted(.0))]
    NotASize(String),
    /// A comma could stand after the thousands, or between the rows and the columns, as in `1,500`.
    #[error(
        "that size could be {square} or {rectangle}: write {} or {}x{}",
        square.rows(), rectangle.rows(), rectangle.cols()
    )]
    AmbiguousSize {
        /// The size if the text is one number.
        square: Size,
        /// The size if it is two.
        rectangle: Size,
    },
    /// A side is 0, or more than [`Size::MAX_SIDE`]. One too long to hold is `u64::MAX`.
    #[error("each side of a board must be from 1 to {}, not {}", grouped(Size::MAX_SIDE), length(*.0))]
    SideOutOfRange(u64),
    /// This text names no square of any board.
    #[error("{} is not a square: write it like e4, or as ROW,COL from 0", quoted(.0))]
    NotASquare(String),
    /// A square lies outside the rectangle.
    #[error("{} is off the {size} board, which runs from a1 to {}", quoted(name), last_square(*size))]
    OffBoard {
        /// The square as it was written, or else as `ROW,COL`.
        name: String,
        /// The rectangle.
        size: Size,
    },
    /// There are more holes than [`Board::MAX_HOLES`].
    #[error("a board can have at most {} holes", grouped(Board::MAX_HOLES))]
    TooManyHoles,
    /// No square is left to start on.
    #[error("every square of the board is a hole")]
    OnlyHoles,
    /// The start, on a board of this size, is a hole.
    #[error("the start, {}, is a hole", .0.name(*.1))]
    StartIsHole(Size, Square),
    /// The end, on a board of this size, is a hole.
    #[error("the end, {}, is a hole", .0.name(*.1))]
    EndIsHole(Size, Square),
    /// This text is no knight's move.
    #[error("{} is not a knight's move: write ROW,COL offsets like 2,-1", quoted(.0))]
    NotAMove(String),
    /// A move order has this move twice.
    #[error("the move {0} is in the order twice")]
    RepeatedMove(Move),
    /// A move order has only so many moves.
    #[error("a move order needs all 8 moves, not {0}")]
    TooFewMoves(usize),
    /// A word is none of those that name a strategy, a tie-break or the like.
    #[error("{} is not a {kind}: there are {}", quoted(word), listed(known))]
    UnknownName {
        /// What was written.
        word: String,
        /// What it should have named, such as `strategy`.
        kind: &'static str,
        /// The words that do name one.
        known: Vec<String>,
    },
    /// A [`Rule`](crate::Rule) has more than four terms.
    #[error("a rule has at most four terms")]
    TooManyTerms,
    /// A board has too many squares for a puzzle, or none.
    #[error("a puzzle has 1 to {most} squares, and this board has {}", grouped(squares))]
    PuzzleSize {
        /// How many the board has.
        squares: usize,
        /// How many a puzzle may have.
        most: usize,
    },
    /// A clue stands on a hole.
    #[error("{} is a hole, so it cannot have a number", .0.name(*.1))]
    ClueOnHole(Size, Square),
    /// A clue is not among the numbers of a tour, which has so many squares.
    #[error("the number on {} is out of range for a tour of {}", .0.name(*.1), counted(.2, "square"))]
    ClueOutOfRange(Size, Square, usize),
    /// Two clues stand on one square.
    #[error("{} is given two numbers", .0.name(*.1))]
    TwoCluesOnSquare(Size, Square),
    /// One number is given on two squares.
    #[error("{} and {} are given the same number", .0.name(*.1), .0.name(*.2))]
    RepeatedClue(Size, Square, Square),
}

fn length(side: u64) -> String {
    if side == u64::MAX { "a number that large".to_owned() } else { grouped(side) }
}

fn last_square(size: Size) -> String {
    size.name(Square::new(0, size.cols() - 1))
}

/// The one of `choices` that shows as `word`. The error lists them all, as things of this `kind`.
pub fn choice_named<T: Copy + Display>(
    choices: &[T],
    word: &str,
    kind: &'static str,
) -> Result<T, BoardError> {
    for &choice in choices {
        if choice.to_string().eq_ignore_ascii_case(word) {
            return Ok(choice);
        }
    }
    let known = choices.iter().map(T::to_string).collect();
    Err(BoardError::UnknownName { word: word.to_owned(), kind, known })
}
