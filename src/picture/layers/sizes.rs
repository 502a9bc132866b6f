//! How large lines and numbers are at a zoom, and so how much of the path is drawn.

use crate::picture::{Scene, View};

/// Limits on the squares in view, which keep a frame quick on the largest screens.
pub const MOST_WITH_NUMBERS: usize = 1700;
const MOST_WITH_LINES: usize = 12_500;

/// A square with a shorter side has no room for crosses, frames or the knight's choices.
pub const SMALLEST_MARKED_CELL: f64 = 14.0;
/// A square with a shorter side has no room for a word.
pub const SMALLEST_TAGGED_CELL: f64 = 36.0;

/// How much of the path can be made out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Squares coloured by move number.
    Colours,
    Lines,
    Numbers,
}

impl Detail {
    pub fn of(scene: &Scene, view: &View) -> Self {
        let cell = view.cell();
        let in_view = view.visible().count();
        if in_view <= MOST_WITH_NUMBERS && cell >= 18.0 && number_size(scene, cell) >= 8.0 {
            Self::Numbers
        } else if in_view <= MOST_WITH_LINES && cell >= 3.5 {
            Self::Lines
        } else {
            Self::Colours
        }
    }
}

/// The width of the path's lines, on squares of side `cell`.
pub fn line_width(cell: f64) -> f64 {
    let thinnest = (cell * 0.16).clamp(0.8, 1.6);
    (cell * 0.055).max(thinnest)
}

/// The size of the move numbers. They shrink until their disc fits its square.
pub fn number_size(scene: &Scene, cell: f64) -> f64 {
    const READABLE: f64 = 11.0;
    let radius_per_size = radius_per_size(scene);
    let wanted_size = (cell * 0.23).max(READABLE);
    let wanted_radius = (cell * 0.3).max(READABLE * radius_per_size);
    let radius = wanted_radius.min(cell * 0.46);
    wanted_size.min(radius / radius_per_size)
}

/// The radius of a disc that holds the board's longest number, if the number's size is 1.
pub fn radius_per_size(scene: &Scene) -> f64 {
    let digits = scene.board.square_count().max(10).ilog10() + 1;
    0.31 * f64::from(digits) + 0.38
}
