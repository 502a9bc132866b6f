//! What makes one tour better than another.

use std::fmt;
use std::str::FromStr;

use super::choice_named;
use crate::board::BoardError;
use crate::tour::Shape;
use crate::words::counted;

/// What annealing tries to reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    #[default]
    FewestCrossings,
    MostCrossings,
    FewestTurns,
}

impl Aim {
    pub const ALL: &[Self] = &[Self::FewestCrossings, Self::MostCrossings, Self::FewestTurns];

    pub fn name(self) -> &'static str {
        match self {
            Self::FewestCrossings => "Fewest crossings",
            Self::MostCrossings => "Most crossings",
            Self::FewestTurns => "Fewest turns",
        }
    }

    /// What it counts.
    pub fn noun(self) -> &'static str {
        match self {
            Self::FewestCrossings | Self::MostCrossings => "crossing",
            Self::FewestTurns => "turn",
        }
    }

    /// Such as `69 crossings`.
    pub fn counted(self, score: i32) -> String {
        counted(score, self.noun())
    }

    /// What it counts in a drawing.
    pub fn score(self, shape: Shape) -> i32 {
        let score = if self == Self::FewestTurns { shape.turns } else { shape.crossings };
        score as i32
    }

    /// How much worse a rise in the score makes a tour. A gain is negative.
    #[inline]
    pub fn loss(self, rise: i32) -> i32 {
        if self == Self::MostCrossings { -rise } else { rise }
    }
}

/// Shows the word that [`FromStr`] reads, such as `fewest-crossings`.
impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name().to_lowercase().replace(' ', "-"))
    }
}

impl FromStr for Aim {
    type Err = BoardError;

    fn from_str(word: &str) -> Result<Self, BoardError> {
        choice_named(Self::ALL, word, "known aim")
    }
}
