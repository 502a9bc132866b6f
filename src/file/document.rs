//! A tour, and what is said about it.

use std::io;
use std::path::Path;
use std::sync::Arc;

use super::{Import, ReadError, import, read_file, ron, write_atomically};
use crate::board::{Phrase, Rotation};
use crate::puzzle::{Progress, Puzzle};
use crate::solve::{Goal, Method, Problem};
use crate::stop::Unwatched;
use crate::tour::{Tour, Transform};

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
#[derive(Clone, Debug)]
pub struct Document {
    /// The board and the path, which may be unfinished.
    ///
    /// A file can also say how its path was found, and what conditions it was meant to meet.
    /// If another tour is put here, those facts are not saved with it.
    pub tour: Tour,
    /// A few words, or none.
    pub title: String,
    /// Anything more that the author has to say.
    pub note: String,
    /// The conditions that the path was meant to meet.
    pub(crate) goal: Goal,
    /// The search that found the path, if one did.
    pub(crate) origin: Option<Origin>,
    /// Whether a person made the moves.
    pub(crate) is_game: bool,
    /// The clues that the path has to fit, if it is a try at a puzzle.
    pub(crate) puzzle: Option<Arc<Puzzle>>,
    /// What else has been written on the puzzle.
    pub(crate) progress: Progress,
    /// The tour that the fields from `goal` on describe: the one that the document was made with.
    /// It shares its memory with `tour`, unless that has been replaced.
    original_tour: Tour,
    remarks: Vec<String>,
}

/// Documents are equal if they would save the same file.
impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.tour == other.tour
            && self.title == other.title
            && self.note == other.note
            && self.facts() == other.facts()
    }
}

impl Eq for Document {}

/// What is known about a path, besides its squares. By default, nothing is.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    pub goal: Goal,
    pub origin: Option<Origin>,
    pub is_game: bool,
    pub puzzle: Option<Arc<Puzzle>>,
    pub progress: Progress,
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
        Self::with_facts(tour, Facts::default())
    }

    /// A document with no title or note, and with facts that hold for this very tour.
    pub(super) fn with_facts(tour: Tour, Facts { goal, origin, is_game, puzzle, progress }: Facts) -> Self {
        Self {
            original_tour: tour.clone(),
            tour,
            title: String::new(),
            note: String::new(),
            goal,
            origin,
            is_game,
            puzzle,
            progress,
            remarks: Vec::new(),
        }
    }

    /// A path that a search found.
    pub(crate) fn of_search(tour: Tour, problem: &Problem, method: Method, placements: u64) -> Self {
        let origin = Some(Origin { method, placements });
        Self::with_facts(tour, Facts { goal: problem.goal(), origin, ..Facts::default() })
    }

    /// A puzzle, with a path that fits its clues.
    pub(crate) fn of_puzzle(puzzle: Arc<Puzzle>, path: Tour) -> Self {
        Self::with_facts(path, Facts { is_game: true, puzzle: Some(puzzle), ..Facts::default() })
    }

    /// Recognises RON, JSON, a numbered grid, a list of squares or a board mask, and verifies the path.
    /// [`Self::remarks`] then tells what had to be assumed.
    ///
    /// # Errors
    /// If the contents cannot be understood, or the path is illegal.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        let Import { mut document, remarks, .. } = import(bytes, &mut Unwatched)?;
        document.remarks = remarks.iter().map(ToString::to_string).collect();
        Ok(document)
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
    /// If `out` does, or if the title and note are so long that the file could not be opened.
    pub fn write_ron(&self, mut out: impl io::Write) -> io::Result<()> {
        ron::write(self, &mut out)
    }

    /// Saves the document as a RON file.
    ///
    /// # Errors
    /// If the file cannot be written. Whatever was there before is then untouched.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        write_atomically(path.as_ref(), |out| self.write_ron(out))
    }

    /// What had to be assumed to read the document, as sentences for people. Their wording may change.
    ///
    /// They are not saved, and make no difference to whether two documents are equal.
    ///
    /// ```
    /// use knights_tour::Document;
    ///
    /// let document = Document::from_bytes(b"1 4 0 0\n0 0 2 0\n3 0 0 0\n")?;
    /// assert_eq!(document.remarks(), ["The zeros were read as unvisited squares."]);
    /// # Ok::<(), knights_tour::ReadError>(())
    /// ```
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    /// The document with its path turned, mirrored, reversed or begun elsewhere. It keeps its title, its
    /// note and its conditions. No search found the new path, and it fits no clues, so those facts are dropped.
    pub(crate) fn transformed(&self, transform: Transform) -> Result<Self, Phrase> {
        if self.puzzle.is_some() && !self.tour.is_complete() {
            return Err("A puzzle that is not solved has no tour to change".into());
        }
        let tour = self.tour.transformed(transform)?;
        let Facts { mut goal, is_game, .. } = self.facts();
        if let Some(end) = goal.end {
            let image = transform.image(self.tour.board().size(), end);
            goal.end = if tour.is_complete() { tour.end() } else { Some(image) };
        }
        let document = Self::with_facts(tour, Facts { goal, is_game, ..Facts::default() });
        Ok(Self { title: self.title.clone(), note: self.note.clone(), ..document })
    }

    /// The symmetry that was asked for, if the tour has it.
    pub(super) fn rotation(&self) -> Option<Rotation> {
        self.goal.symmetry.filter(|&rotation| self.tour.is_unchanged_by(rotation))
    }

    /// The facts about the tour that the document holds now: none, if that has been replaced.
    pub(super) fn facts(&self) -> Facts {
        if self.tour != self.original_tour {
            return Facts::default();
        }
        Facts {
            goal: self.goal,
            origin: self.origin,
            is_game: self.is_game,
            puzzle: self.puzzle.clone(),
            progress: self.progress.clone(),
        }
    }
}
