//! How squares are named and moves are numbered.

use serde::{Deserialize, Serialize};

use super::square::file_name;
use super::{Size, Square};

/// The reader's way of writing a tour. The default is `a8`, and 1 on the first square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notation {
    pub numbering: Numbering,
    pub naming: Naming,
}

/// The number of a path's first square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Numbering {
    FromZero,
    #[default]
    FromOne,
}

/// What squares are called.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Naming {
    /// `b6`, from a1 at the bottom left.
    #[default]
    Chess,
    /// `(2, 1)`, from `(0, 0)` at the top left.
    RowAndColumn,
}

impl Notation {
    /// The name of a square on a board of this size.
    pub fn square(self, size: Size, square: Square) -> String {
        match self.naming {
            Naming::Chess => size.name(square),
            Naming::RowAndColumn => format!("({}, {})", square.row(), square.col()),
        }
    }

    /// A square as the arguments of a call: `b6`, or `2, 1`.
    pub fn arguments(self, size: Size, square: Square) -> String {
        match self.naming {
            Naming::Chess => size.name(square),
            Naming::RowAndColumn => format!("{}, {}", square.row(), square.col()),
        }
    }

    /// The number that is shown for a path's `place`th square. Places count from 1.
    pub fn number(self, place: usize) -> usize {
        match self.numbering {
            Numbering::FromZero => place.saturating_sub(1),
            Numbering::FromOne => place,
        }
    }

    /// The number that labels a row, beside the board.
    pub fn row_label(self, size: Size, row: u16) -> u16 {
        match self.naming {
            Naming::Chess => size.rows() - row,
            Naming::RowAndColumn => row,
        }
    }

    /// The letters or the number that label a column, below the board.
    pub fn column_label(self, col: u16) -> String {
        match self.naming {
            Naming::Chess => file_name(col),
            Naming::RowAndColumn => col.to_string(),
        }
    }
}

impl Numbering {
    /// From 0 if `first` is 0, and otherwise from 1.
    pub fn starting_at(first: usize) -> Self {
        if first == 0 { Self::FromZero } else { Self::FromOne }
    }
}
