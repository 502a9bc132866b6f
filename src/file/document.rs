//! A tour, and what is said about it.

use crate::solve::{Goal, Method, Problem};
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
}
