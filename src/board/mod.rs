//! Squares, their notation, knight moves, and boards with holes.

mod adjacency;
mod error;
mod moves;
mod notation;
mod phrase;
mod rotation;
mod size;
mod square;

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

pub use adjacency::Adjacency;
pub use error::{BoardError, choice_named};
pub use moves::{Move, MoveOrder, MoveSet};
pub use notation::{Naming, Notation, Numbering};
pub use phrase::Phrase;
pub(crate) use phrase::phrase;
pub use rotation::Rotation;
pub use size::Size;
pub use square::{Square, file_name};

use crate::words::counted;

/// A rectangle of squares, some of which may be holes that the knight cannot land on.
///
/// ```
/// use knights_tour::{Board, Size, Square};
///
/// let board = Board::with_holes(Size::new(3, 3)?, [Square::new(1, 1)])?;
/// assert_eq!(board.square_count(), 8);
/// # Ok::<(), knights_tour::BoardError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: Size,
    holes: Arc<BTreeSet<Square>>,
}

impl Board {
    /// The most holes that a board may have.
    pub const MAX_HOLES: usize = 1_000_000;

    /// A full rectangle.
    pub fn new(size: Size) -> Self {
        Self { size, holes: Arc::default() }
    }

    /// A rectangle without the given squares.
    ///
    /// # Errors
    /// If a hole lies off the board, or there are more than [`Self::MAX_HOLES`].
    pub fn with_holes(size: Size, holes: impl IntoIterator<Item = Square>) -> Result<Self, BoardError> {
        let mut set = BTreeSet::new();
        for hole in holes {
            set.insert(size.check(hole)?);
            if set.len() > Self::MAX_HOLES {
                return Err(BoardError::TooManyHoles);
            }
        }
        Ok(Self { size, holes: Arc::new(set) })
    }

    /// The rectangle that the board fills.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The holes, row by row.
    pub fn holes(&self) -> impl ExactSizeIterator<Item = Square> + '_ {
        self.holes.iter().copied()
    }

    /// How many squares a tour must visit.
    pub fn square_count(&self) -> usize {
        self.size.area() - self.holes.len()
    }

    /// Whether the knight may stand on `square`.
    pub fn contains(&self, square: Square) -> bool {
        self.size.contains(square) && !self.holes.contains(&square)
    }

    /// The squares that are not holes, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.size.squares().filter(|square| !self.holes.contains(square))
    }

    /// The squares a knight's move away from `square`.
    pub fn neighbours(&self, square: Square) -> impl Iterator<Item = Square> + '_ {
        self.size.neighbours(square).filter(|next| !self.holes.contains(next))
    }

    /// The board with its squares and holes swapped. A start stays a square.
    pub(crate) fn inverted(&self, start: Option<Square>) -> Result<Self, BoardError> {
        Self::with_holes(self.size, self.squares().filter(|&square| Some(square) != start))
    }

    /// The holes in some columns of one row.
    pub(crate) fn holes_in_row(
        &self,
        row: u16,
        cols: std::ops::Range<u16>,
    ) -> impl Iterator<Item = Square> + '_ {
        self.holes.range(Square::new(row, cols.start)..Square::new(row, cols.end)).copied()
    }

    /// Whether the board has no holes.
    pub(crate) fn is_full(&self) -> bool {
        self.holes.is_empty()
    }

    /// How many squares are light, and how many dark.
    pub(crate) fn colour_counts(&self) -> (usize, usize) {
        let light_holes = self.holes().filter(|hole| hole.is_light()).count();
        let light = self.size.area().div_ceil(2) - light_holes;
        (light, self.square_count() - light)
    }

    /// See [`Size::name`].
    pub(crate) fn name(&self, square: Square) -> String {
        self.size.name(square)
    }

    /// A square as part of a phrase, to be named when that is shown.
    pub(crate) fn mention(&self, square: Square) -> Phrase {
        Phrase::square(self.size, square)
    }
}

/// Shows as `8×8 board` or `8×8 board with 2 holes`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} board", self.size)?;
        if !self.is_full() {
            write!(f, " with {}", counted(self.holes.len(), "hole"))?;
        }
        Ok(())
    }
}
