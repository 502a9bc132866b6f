//! The ways to settle a tie under Warnsdorff's rule.

use std::fmt;
use std::str::FromStr;

use super::{Rule, choice_named};
use crate::board::BoardError;

/// How Warnsdorff's rule chooses among squares with equally few exits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TieBreak {
    /// The first in move order.
    #[default]
    First,
    /// Pohl's: the square whose exits have the fewest exits between them.
    Pohl,
    /// Roth's: the square farthest from the centre.
    Roth,
    /// Any of them, by the seed.
    Random,
}

impl TieBreak {
    /// Every tie-break.
    pub const ALL: &[Self] = &[Self::First, Self::Pohl, Self::Roth, Self::Random];

    /// Warnsdorff's rule with this tie-break, as far as that is not left to the order or to chance.
    pub(crate) fn rule(self) -> Rule {
        match self {
            Self::First | Self::Random => Rule::WARNSDORFF,
            Self::Pohl => Rule::POHL,
            Self::Roth => Rule::ROTH,
        }
    }

    /// The name without its explanation.
    pub(crate) fn short_name(self) -> &'static str {
        match self {
            Self::First => "First",
            Self::Pohl => "Pohl",
            Self::Roth => "Roth",
            Self::Random => "Random",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::First => "First in order",
            Self::Pohl => "Pohl: look ahead",
            Self::Roth => "Roth: far from centre",
            Self::Random => "Random",
        }
    }
}

/// Shows the word that [`FromStr`] reads, such as `pohl`.
impl fmt::Display for TieBreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::First => "first",
            Self::Pohl => "pohl",
            Self::Roth => "roth",
            Self::Random => "random",
        })
    }
}

impl FromStr for TieBreak {
    type Err = BoardError;

    fn from_str(word: &str) -> Result<Self, BoardError> {
        choice_named(Self::ALL, word, "tie-break")
    }
}
