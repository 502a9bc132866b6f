//! Why a file could not be read or written.

use std::io;

use crate::board::{BoardError, Square};
use crate::stop::Stopped;
use crate::tour::Tour;

/// Why a file gave no [`Document`](crate::Document). It shows as a message with the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    pub(super) message: String,
    pub(super) illegal_path: bool,
    pub(crate) flaw: Option<Box<Flaw>>,
}

/// A wrong tour: its legal beginning, and what the file claims after that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    pub tour: Tour,
    /// The next squares, from the one at fault on, with the numbers that the file gives them.
    pub rest: Vec<(Square, usize)>,
    /// The number that the file gives its first square: 0 or 1.
    pub first_number: usize,
    /// One of our own files is not somebody's attempt, but has been damaged.
    pub is_damage: bool,
}

impl Flaw {
    /// More squares than this could not be shown with their numbers.
    const MOST_KEPT: usize = 2500;

    /// If `numbers` run out, the squares are numbered by their place in the path.
    pub(super) fn new(
        tour: Tour,
        rest: impl Iterator<Item = Square>,
        mut numbers: impl Iterator<Item = usize>,
    ) -> Self {
        let places = rest.zip(tour.len() + 1..).take(Self::MOST_KEPT);
        let rest = places.map(|(square, place)| (square, numbers.next().unwrap_or(place))).collect();
        Self { tour, rest, first_number: 1, is_damage: false }
    }

    /// The square at fault, which may lie off the board.
    pub fn square(&self) -> Option<Square> {
        self.rest.first().map(|&(square, _)| square)
    }
}

impl ReadError {
    /// Whether the file was understood, and its path breaks the rules.
    pub fn is_illegal_path(&self) -> bool {
        self.illegal_path
    }

    pub(super) fn unreadable(message: impl Into<String>) -> Self {
        Self { message: message.into(), illegal_path: false, flaw: None }
    }

    pub(super) fn illegal(message: impl Into<String>) -> Self {
        Self { message: message.into(), illegal_path: true, flaw: None }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::unreadable(cause(&error))
    }
}

impl From<BoardError> for ReadError {
    fn from(error: BoardError) -> Self {
        Self::unreadable(error.0)
    }
}

impl From<Stopped> for ReadError {
    fn from(_: Stopped) -> Self {
        Self::unreadable("it was stopped")
    }
}

/// The cause of a failure, without the system's error number.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    match text.split_once(" (os error") {
        Some((cause, _)) => cause.to_lowercase(),
        None => text,
    }
}
