//! The parts of a scene, each painted by a file of its own.

mod art;
mod choices;
mod clues;
mod coordinates;
mod copies;
mod marks;
mod path;
mod pieces;
mod selection;
mod sizes;
mod squares;
mod tiles;
mod values;

use self::sizes::Detail;
use self::values::Values;
use super::{Canvas, Knight, Palette, Scene, View};

impl Scene<'_> {
    /// Paints the part in view, from the bottom layer up.
    /// The work depends on the size of the view, not of the board.
    pub fn draw(&self, view: &View, palette: &Palette, canvas: &mut impl Canvas) {
        if self.is_art() {
            art::draw(self, view, palette, canvas);
            selection::draw(self, view, canvas);
            return;
        }
        coordinates::draw(self.notation, view, palette, canvas);
        if self.sums {
            coordinates::draw_sums(self, view, palette, canvas);
        }

        canvas.clip(view.frame());
        let detail = Detail::of(self, view);
        squares::draw(self, view, detail, palette, canvas);
        let values = Values::that_fit(self, view);
        let path_view = values.view_for_path(view);
        if detail >= Detail::Lines {
            marks::draw_under_path(self, view, palette, canvas);
            clues::draw_under_path(self, view, canvas);
            pieces::draw_under_path(self, view, canvas);
            tiles::draw(self, view, canvas);
        }
        // Outlines go under the numbers, so as not to cut them. Among small squares they would be lost there.
        let has_numbers = detail == Detail::Numbers;
        if has_numbers {
            selection::draw(self, view, canvas);
        }
        if detail >= Detail::Lines {
            marks::draw_change(self, &path_view, canvas);
            copies::draw(self, &path_view, canvas);
            path::draw(self, &path_view, detail, canvas);
            clues::draw_over_path(self, view, canvas);
            if self.knight == Knight::Standing {
                choices::draw(self, &path_view, canvas);
            }
            pieces::draw_over_path(self, view, canvas);
            values.draw(self, view, canvas);
        }
        marks::draw_over_path(self, &path_view, detail, canvas);
        if !has_numbers {
            selection::draw(self, view, canvas);
        }
    }
}
