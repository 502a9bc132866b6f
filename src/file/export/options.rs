//! The details of an export.

/// The details of writing. Each format takes those that concern it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether a grid's first square is 0, and not 1.
    pub from_zero: bool,
    /// The longer side of a picture.
    pub pixels: u16,
    /// Black on white.
    pub print: bool,
}

impl Options {
    /// The sizes that a picture may have.
    pub const PIXELS: std::ops::RangeInclusive<i64> = 100..=4096;
}

impl Default for Options {
    fn default() -> Self {
        Self { from_zero: false, pixels: 1024, print: false }
    }
}
