//! The parts of a scene, and how much detail each zoom has room for.

mod choices;
mod coordinates;
mod filling;
mod marks;
mod path;
mod pieces;
mod squares;
mod systems;
mod tiles;
mod values;

pub use self::filling::Filling;
use self::values::Values;
use super::themed::Themed;
use super::{Canvas, Knight, Palette, Scene, View};

impl Scene<'_> {
    /// Paints the part in view, from the bottom layer up.
    /// The work depends on the size of the view, not of the board.
    pub fn draw(&self, view: &View, palette: &Palette, canvas: &mut impl Canvas) {
        if self.is_art() {
            path::draw_art(self, view, palette, canvas);
            marks::draw_selection(self, view, &mut Themed { canvas, palette });
            return;
        }
        coordinates::draw(self.notation, view, palette, canvas);
        if self.sums {
            coordinates::draw_sums(self, view, palette, canvas);
        }

        canvas.clip(view.frame());
        let detail = Detail::of(self, view);
        squares::draw(self, view, detail, palette, canvas);
        if detail >= Detail::Lines {
            marks::draw_under_path(self, view, palette, canvas);
        }

        let canvas = &mut Themed { canvas, palette };
        let values = Values::that_fit(self, view);
        let path_view = values.view_for_path(view);
        if detail >= Detail::Lines {
            marks::draw_clue_frames(self, view, canvas);
            pieces::draw_under_path(self, view, canvas);
            systems::draw_under_path(self, view, canvas);
            tiles::draw(self, view, canvas);
        }
        // Outlines go under the numbers, so as not to cut them. On small squares they go on top, to be seen.
        let has_numbers = detail == Detail::Numbers;
        if has_numbers {
            marks::draw_selection(self, view, canvas);
        }
        if detail >= Detail::Lines {
            marks::draw_change(self, &path_view, canvas);
            path::draw_copies(self, &path_view, canvas);
            path::draw(self, &path_view, detail, canvas);
            filling::draw_under_numbers(self, view, canvas);
            marks::draw_clue_numbers(self, view, canvas);
            filling::draw_over_numbers(self, view, canvas);
            if !matches!(self.knight, Knight::Gliding { .. }) {
                choices::draw(self, &path_view, canvas);
            }
            pieces::draw_over_path(self, view, canvas);
            systems::draw_over_path(self, view, canvas);
            values.draw(self, view, canvas);
        }
        marks::draw_over_path(self, &path_view, detail, canvas);
        if !has_numbers {
            marks::draw_selection(self, view, canvas);
        }
    }
}

/// Limits on the squares in view, which keep a frame quick on the largest screens.
const MOST_WITH_NUMBERS: usize = 1700;
const MOST_WITH_LINES: usize = 12_500;

/// A square with a shorter side has no room for crosses, frames or the knight's choices.
const SMALLEST_MARKED_CELL: f64 = 14.0;
/// A square with a shorter side has no room for a word.
const SMALLEST_TAGGED_CELL: f64 = 36.0;

/// How much of the path can be made out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Detail {
    /// Squares coloured by move number.
    Colours,
    Lines,
    Numbers,
}

impl Detail {
    fn of(scene: &Scene, view: &View) -> Self {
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
fn line_width(cell: f64) -> f64 {
    let thinnest = (cell * 0.16).clamp(0.8, 1.6);
    (cell * 0.055).max(thinnest)
}

/// The size of the move numbers. They shrink until their disc fits its square, and leaves room for any line.
fn number_size(scene: &Scene, cell: f64) -> f64 {
    const READABLE: f64 = 10.0;
    let (wanted_share, widest_share) = match scene.board.square_count() {
        _ if !scene.lines => (0.3, 0.46),
        ..100 => (0.195, 0.36),
        100.. => (0.195, 0.28),
    };
    let wanted_size = (cell * wanted_share).max(READABLE);
    wanted_size.min(cell * widest_share / radius_per_size(scene))
}

/// The radius of a disc that holds the board's longest number, if the number's size is 1.
fn radius_per_size(scene: &Scene) -> f64 {
    let digits = scene.board.square_count().max(10).ilog10() + 1;
    0.31 * f64::from(digits) + 0.24
}
