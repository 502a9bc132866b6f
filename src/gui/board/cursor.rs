//! The board by keyboard.

use egui::{Key, Modifiers, Ui};

use super::camera::Camera;
use crate::board::{Size, Square};
use crate::gui::focus;
use crate::picture::{Scene, View};

/// The square that the arrow keys have reached.
#[derive(Default)]
pub struct Cursor {
    square: Option<Square>,
    /// The knight's square, from which the cursor sets out, and the board that it is on.
    home: Option<Square>,
    size: Option<Size>,
}

impl Cursor {
    pub fn square(&self) -> Option<Square> {
        self.square
    }

    pub fn hide(&mut self) {
        self.square = None;
    }

    /// The cursor goes back to the knight when something else has put that elsewhere.
    pub fn follow(&mut self, scene: &Scene) {
        let home = scene.start.or(scene.trail.and_then(|trail| trail.head()));
        let size = Some(scene.board.size());
        if (home != self.home || size != self.size) && self.square != home {
            self.hide();
        }
        self.home = home;
        self.size = size;
    }

    /// Arrows move the cursor, + and − zoom on it, and Enter picks its square.
    pub fn read_keys(&mut self, ui: &Ui, view: &View, camera: &mut Camera) -> Option<Square> {
        focus::keep_arrows(ui, focus::board_id());
        let presses = |key| focus::presses(ui, Modifiers::NONE, key);
        let here = self.square.or(self.home).unwrap_or_default();

        let stride = if ui.input(|input| input.modifiers.shift) { 10 } else { 1 };
        let down = stride * (presses(Key::ArrowDown) - presses(Key::ArrowUp));
        let right = stride * (presses(Key::ArrowRight) - presses(Key::ArrowLeft));
        if down != 0 || right != 0 {
            let row = shifted(here.row(), down, view.size().rows());
            let col = shifted(here.col(), right, view.size().cols());
            self.square = Some(Square::new(row, col));
            camera.reveal(view, Square::new(row, col));
        }

        let zoom = focus::zoom_presses(ui);
        if zoom != 0 {
            let anchor = self.square.map_or(view.frame().center(), |square| view.centre(square));
            camera.zoom_at(view, anchor, 2_f64.powi(zoom));
        }
        if presses(Key::Num0) > 0 {
            camera.fit();
        }

        if presses(Key::Enter) == 0 {
            return None;
        }
        Some(*self.square.get_or_insert(here))
    }
}

/// A row or column moved along a side, stopping at its ends.
fn shifted(place: u16, by: i32, side: u16) -> u16 {
    (i32::from(place) + by).clamp(0, i32::from(side) - 1) as u16
}
