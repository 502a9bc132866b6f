//! The knight's smooth movement from square to square.

use egui::Ui;
use egui::emath::easing::sin_in_out;

use crate::board::{Move, Square};
use crate::picture::{Knight, Scene};

/// Faster than this many steps a second, the knight jumps instead of gliding.
const FASTEST: f64 = 25.0;
/// A glide takes this share of a step's time, and at most so many seconds.
const SHARE_OF_A_STEP: f64 = 0.85;
const LONGEST: f64 = 0.3;

/// The knight's latest move.
#[derive(Default)]
pub struct Glide {
    from: Option<Square>,
    to: Option<Square>,
    began: f64,
}

impl Glide {
    /// Where to draw the knight now, at `rate` steps a second.
    pub fn knight(&mut self, ui: &Ui, scene: &Scene, rate: f64) -> Knight {
        let now = ui.input(|input| input.time);
        let head = scene.trail.and_then(|trail| trail.head());
        if head != self.to {
            *self = Self { from: self.to, to: head, began: now };
        }
        let (Some(from), Some(to)) = (self.from, self.to) else { return Knight::Standing };
        let share = (now - self.began) / (SHARE_OF_A_STEP / rate).min(LONGEST);
        if share >= 1.0 || rate > FASTEST || Move::between(from, to).is_none() {
            return Knight::Standing;
        }
        ui.ctx().request_repaint();
        Knight::Gliding { from, progress: sin_in_out(share as f32).into() }
    }
}
