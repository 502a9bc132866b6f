//! The ways in which the two coordinates of a list stand for a square.

use super::item::Place;
use crate::board::{Phrase, Size, Square, file_name};

/// How a list names its squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Convention {
    /// Whether it has names such as `b3`, and not pairs of numbers.
    pub has_letters: bool,
    /// The lowest number: 0 or 1.
    pub(super) first: i32,
    /// Whether letters are rows, or pairs have the column first.
    pub(super) is_swapped: bool,
    /// Whether rows count from the bottom.
    pub(super) is_upward: bool,
}

impl Convention {
    /// As in chess.
    pub(super) const CHESS: Self = Self { has_letters: true, first: 1, is_swapped: false, is_upward: true };

    /// The row and then the column, counted from the top left.
    pub(super) fn pairs_from(first: i32) -> Self {
        Self { has_letters: false, first, is_swapped: false, is_upward: false }
    }

    /// What names may mean, if not what they do in chess.
    pub(super) fn other_names() -> Vec<Self> {
        let letters_are_rows = Self { is_swapped: true, is_upward: false, ..Self::CHESS };
        vec![
            Self { first: 0, ..Self::CHESS },
            Self { first: 0, is_upward: false, ..Self::CHESS },
            letters_are_rows,
            Self { first: 0, ..letters_are_rows },
        ]
    }

    pub(super) fn swapped(self) -> Self {
        Self { is_swapped: !self.is_swapped, ..self }
    }

    /// The lowest of each coordinate. A name's place has its number first, and then its letter from 0.
    pub(super) fn lowest_place(self) -> Place {
        [self.first, if self.has_letters { 0 } else { self.first }]
    }

    pub(super) fn square(self, place: Place, size: Size) -> Square {
        let lowest = self.lowest_place();
        let mut from_zero = [0, 1].map(|axis| i64::from(place[axis]) - i64::from(lowest[axis]));
        if self.is_swapped {
            from_zero.reverse();
        }
        let [row, col] = from_zero;
        let row = if self.is_upward { i64::from(size.rows()) - 1 - row } else { row };
        // A negative coordinate wraps round as in `Square::after`, so a move off the board is still a move.
        let coordinate = |value: i64| value.clamp(i16::MIN.into(), i16::MAX.into()) as u16;
        Square::new(coordinate(row), coordinate(col))
    }

    /// A square as the list writes it.
    pub fn name(self, size: Size, square: Square) -> String {
        let [row, col] = square.pair().map(|coordinate| i32::from(coordinate.cast_signed()));
        let row = if self.is_upward { i32::from(size.rows()) - 1 - row } else { row };
        let [one, other] = if self.is_swapped { [col, row] } else { [row, col] };
        match u16::try_from(other) {
            Ok(letter) if self.has_letters => format!("{}{}", file_name(letter), one + self.first),
            _ => format!("({}, {})", one + self.first, other + self.first),
        }
    }

    /// Says which it is, unless it is that of chess or has the row first.
    pub fn remark(self) -> Option<Phrase> {
        let remark = match (self.has_letters, self.is_swapped, self.first) {
            (false, false, _) | (true, false, 1) => return None,
            (false, true, _) => "The first coordinate was read as the column.",
            (true, false, _) if self.is_upward => "The ranks were counted from 0, at the bottom.",
            (true, false, _) => "The ranks were counted from 0, at the top.",
            (true, true, 1) => "The letters were read as rows, from the top.",
            (true, true, _) => {
                "The letters were read as rows, from the top, and the numbers as columns from 0."
            }
        };
        Some(remark.into())
    }
}
