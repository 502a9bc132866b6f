//! One square of a list, before its board is known.

use std::ops::Range;

/// Two coordinates as the text gives them.
pub type Place = [i32; 2];

/// One square in the text. There may be millions, so it is kept small.
pub struct Item {
    start: u32,
    pub end: u32,
    pub place: Place,
}

impl Item {
    pub fn new(span: Range<usize>, place: Place) -> Self {
        Self { start: span.start as u32, end: span.end as u32, place }
    }

    /// Where it stands in the text, in bytes.
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Whether two places are a knight's move apart: one way by 1, and the other by 2.
pub fn is_move(from: Place, to: Place) -> bool {
    let down = from[0].abs_diff(to[0]);
    let across = from[1].abs_diff(to[1]);
    matches!((down, across), (1, 2) | (2, 1))
}
