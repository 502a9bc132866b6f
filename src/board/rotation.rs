//! Turning the board about its centre.

use std::fmt;
use std::str::FromStr;

use super::{BoardError, Size, Square, choice_named};

/// A turn of the board that can leave a closed tour unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rotation {
    Half,
    /// Clockwise. Only a square board has one.
    Quarter,
}

impl Rotation {
    pub const ALL: [Self; 2] = [Self::Half, Self::Quarter];

    pub fn name(self) -> &'static str {
        match self {
            Self::Half => "Half turn",
            Self::Quarter => "Quarter turn",
        }
    }

    /// Into how many equal parts it divides a tour.
    pub fn parts(self) -> usize {
        match self {
            Self::Half => 2,
            Self::Quarter => 4,
        }
    }

    /// Whether it maps the rectangle onto itself.
    pub fn fits(self, size: Size) -> bool {
        self == Self::Half || size.rows() == size.cols()
    }

    /// Where it takes a square of a rectangle that it fits.
    pub fn image(self, size: Size, square: Square) -> Square {
        let from_bottom = size.rows() - 1 - square.row();
        let from_right = size.cols() - 1 - square.col();
        match self {
            Self::Half => Square::new(from_bottom, from_right),
            Self::Quarter => Square::new(square.col(), from_bottom),
        }
    }

    /// The square, and where one turn after another takes it: one for each part.
    pub fn images(self, size: Size, square: Square) -> impl Iterator<Item = Square> {
        let endless = std::iter::successors(Some(square), move |&last| Some(self.image(size, last)));
        endless.take(self.parts())
    }
}

/// Shows the word that [`FromStr`] reads.
impl fmt::Display for Rotation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Half => "half",
            Self::Quarter => "quarter",
        })
    }
}

impl FromStr for Rotation {
    type Err = BoardError;

    fn from_str(word: &str) -> Result<Self, BoardError> {
        choice_named(&Self::ALL, word, "symmetry")
    }
}
