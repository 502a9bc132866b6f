//! Why a file could not be read or written.

use std::fmt::Display;
use std::io;

use crate::board::{BoardError, Numbering, Phrase, Square, phrase};
use crate::stop::Stopped;
use crate::tour::{Fault, Tour};

/// Why a file gave no [`Document`](crate::Document). It shows as a message with the cause and the place.
///
/// ```
/// use knights_tour::{Document, FaultKind};
///
/// let file = r#"KnightsTour(
///   version: 1, rows: 8, cols: 8,
///   path: Squares(["a1 b3 a1"]),
/// )"#;
/// let error = Document::from_bytes(file.as_bytes()).unwrap_err();
/// assert_eq!(error.line(), Some(3));
///
/// let fault = error.fault().unwrap();
/// assert_eq!(fault.number(), 3);
/// assert_eq!(fault.kind(), FaultKind::VisitedBefore { number: 1 });
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    pub(crate) message: Phrase,
    line: Option<usize>,
    pub(super) illegal_path: bool,
    pub(super) fault: Option<Fault>,
    pub(crate) flaw: Option<Box<Flaw>>,
}

impl ReadError {
    /// Whether the file was understood, and its path breaks the rules.
    pub fn is_illegal_path(&self) -> bool {
        self.illegal_path
    }

    /// The first square of the path that breaks the rules. It counts from 1, even if a grid counts from 0.
    ///
    /// An illegal path has no fault if the file gives no such square: a grid may lack a number or
    /// have one twice, and a name in a RON file may belong to no square of its board.
    pub fn fault(&self) -> Option<&Fault> {
        self.fault.as_ref()
    }

    /// The line of the text at which reading failed, counted from 1, if that is known.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(crate) fn unreadable(message: impl Into<Phrase>) -> Self {
        Self { message: message.into(), line: None, illegal_path: false, fault: None, flaw: None }
    }

    /// An error whose message begins with its line.
    pub(super) fn on_line(line: usize, cause: impl Display) -> Self {
        Self::unreadable(format!("line {line}: {cause}")).with_line(line)
    }

    /// An error whose message begins with its line and column.
    pub(super) fn at(line: usize, column: usize, cause: impl Into<Phrase>) -> Self {
        Self::unreadable(phrase![format!("line {line}, column {column}: "), cause]).with_line(line)
    }

    /// The same message, with a known line.
    pub(super) fn with_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::unreadable(cause(&error))
    }
}

impl From<BoardError> for ReadError {
    fn from(error: BoardError) -> Self {
        Self::unreadable(error)
    }
}

impl From<Stopped> for ReadError {
    fn from(_: Stopped) -> Self {
        Self::unreadable("it was stopped")
    }
}

/// The cause of a failure, without the system's error number.
pub fn cause(error: &io::Error) -> String {
    if error.kind() == io::ErrorKind::FileTooLarge {
        return "it would pass the system's limit on the size of a file".to_owned();
    }
    let text = error.to_string();
    match text.split_once(" (os error") {
        Some((cause, _)) => cause.to_lowercase(),
        None => text,
    }
}

/// A wrong tour: its legal beginning, and what the file claims after that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flaw {
    /// The path up to the fault.
    pub tour: Tour,
    /// The next squares, from the one at fault on, with the numbers that the file gives them.
    pub rest: Vec<(Square, usize)>,
    /// How the file numbers its squares, if it does. If not, `rest` has their places, counted from 1.
    pub numbering: Option<Numbering>,
    /// Whether the file is RON. This program writes only legal paths, so such a file has been damaged.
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
        let mut numbered = Vec::new();
        for (index, square) in rest.take(Self::MOST_KEPT).enumerate() {
            let place = tour.len() + 1 + index;
            numbered.push((square, numbers.next().unwrap_or(place)));
        }
        Self { tour, rest: numbered, numbering: None, is_damage: false }
    }

    /// The square at fault, which may lie off the board.
    pub fn square(&self) -> Option<Square> {
        self.rest.first().map(|&(square, _)| square)
    }
}
