//! The details of an export.

use crate::board::Notation;
use crate::picture::Look;

/// The details of writing. Each format takes those that concern it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// How moves are numbered and squares are named. RON and JSON do not vary.
    pub notation: Notation,
    /// The longer side of a picture.
    pub pixels: u16,
    /// Black on white.
    pub print: bool,
    pub look: Look,
}

impl Options {
    /// The sizes that a picture may have.
    pub const PIXELS: std::ops::RangeInclusive<i64> = 100..=4096;
}

impl Default for Options {
    fn default() -> Self {
        Self { notation: Notation::default(), pixels: 1024, print: false, look: Look::default() }
    }
}
