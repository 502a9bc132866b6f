//! Tours in files: the RON format, one reader for everything, and exports.

mod disk;
mod export;
mod import;
mod ron_read;
mod ron_schema;
mod ron_write;
mod text;
pub mod word;

use std::io;
use std::path::Path;

pub use disk::{cause, read_all, read_file, write_atomically};
pub use export::{Format, Options, Summary, write_json};
pub use import::{Import, read as import};

use crate::board::{BoardError, Square};
use crate::solve::{Goal, Method, Problem};
use crate::stop::{Stopped, Unwatched};
use crate::tour::Tour;

/// What a file holds: a board with a path on it, and what its author said about it.
///
/// ```
/// use knights_tour::{Board, Document, Size, Square, Tour};
///
/// let tour = Tour::from_squares(Board::new(Size::CHESS), [Square::new(0, 0), Square::new(2, 1)])?;
/// let mut document = Document::new(tour);
/// document.title = "A beginning".to_owned();
///
/// let mut ron = Vec::new();
/// document.write_ron(&mut ron)?;
/// assert_eq!(Document::from_bytes(&ron)?, document);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Document {
    /// The board and the path, which may be unfinished.
    pub tour: Tour,
    /// A few words, or none.
    pub title: String,
    /// Any remarks.
    pub note: String,
    /// The conditions that the path was meant to meet.
    pub(crate) goal: Goal,
    pub(crate) origin: Option<Origin>,
    /// Whether a person made the moves.
    pub(crate) is_game: bool,
}

/// How a path was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Origin {
    pub method: Method,
    pub placements: u64,
}

impl Document {
    /// A document with no title or note.
    pub fn new(tour: Tour) -> Self {
        Self {
            tour,
            title: String::new(),
            note: String::new(),
            goal: Goal::default(),
            origin: None,
            is_game: false,
        }
    }

    /// A path that a search came to.
    pub(crate) fn of_search(tour: Tour, problem: &Problem, method: Method, placements: u64) -> Self {
        Self { goal: problem.goal(), origin: Some(Origin { method, placements }), ..Self::new(tour) }
    }

    /// Recognises RON, JSON, a numbered grid, a list of squares or a board mask, and verifies the path.
    ///
    /// # Errors
    /// If the contents cannot be understood, or the path is illegal.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        import(bytes, &mut Unwatched).map(|import| import.document)
    }

    /// Reads a file, and verifies the path.
    ///
    /// # Errors
    /// If the file cannot be read or understood, or the path is illegal.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, ReadError> {
        Self::from_bytes(&read_file(path.as_ref())?)
    }

    /// Writes the document as RON.
    ///
    /// # Errors
    /// If `out` does.
    pub fn write_ron(&self, mut out: impl io::Write) -> io::Result<()> {
        ron_write::write(self, &mut out)
    }

    /// Saves the document as a RON file.
    ///
    /// # Errors
    /// If the file cannot be written. Whatever was there before is then untouched.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        write_atomically(path.as_ref(), |out| self.write_ron(out))
    }
}

/// Why a file gave no [`Document`]. It shows as a message with the cause and the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct ReadError {
    message: String,
    illegal_path: bool,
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
    fn new(tour: Tour, rest: impl Iterator<Item = Square>, mut numbers: impl Iterator<Item = usize>) -> Self {
        let places = rest.zip(tour.len() + 1..).take(Self::MOST_KEPT);
        let rest = places.map(|(square, place)| (square, numbers.next().unwrap_or(place))).collect();
        Self { tour, rest, first_number: 1, is_damage: false }
    }

    /// The square at fault, which may lie off the board.
    #[cfg(feature = "gui")]
    pub fn square(&self) -> Option<Square> {
        self.rest.first().map(|&(square, _)| square)
    }
}

impl ReadError {
    /// Whether the file was understood, and its path breaks the rules.
    pub fn is_illegal_path(&self) -> bool {
        self.illegal_path
    }

    fn unreadable(message: impl Into<String>) -> Self {
        Self { message: message.into(), illegal_path: false, flaw: None }
    }

    fn illegal(message: impl Into<String>) -> Self {
        Self { message: message.into(), illegal_path: true, flaw: None }
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::unreadable(disk::cause(&error))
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
