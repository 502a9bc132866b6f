//! Information about each square, painted over it.

use kurbo::Vec2;

use super::{Canvas, Colour, Pen, Scene, Text, View};
use crate::board::Square;

/// Gives squares a tint, and a sign that says the same without colour.
pub trait Overlay {
    /// A colour, and how much of the square's own colour it replaces.
    fn tint(&self, square: Square) -> Option<(Colour, f32)>;

    fn sign(&self, square: Square) -> Option<Sign>;
}

/// A mark on a square.
pub enum Sign {
    Tick,
    Text(String),
}

/// Signs stand in the middle of an empty board, and move to a corner when there is a path.
pub fn draw_signs(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let (Some(overlay), cell) = (&scene.overlay, view.cell()) else { return };
    if cell < 16.0 || view.visible().count() > 1200 {
        return;
    }
    let aside = scene.trail.is_some_and(|trail| trail.len() > 0);
    let (shift, reach) =
        if aside { (Vec2::new(-0.34, -0.34) * cell, cell * 0.075) } else { (Vec2::ZERO, cell * 0.14) };
    let pen = Pen::solid((reach * 0.36).max(1.3), Colour::INK);
    for square in view.visible().squares().filter(|&square| scene.board.contains(square)) {
        let centre = view.centre(square) + shift;
        match overlay.sign(square) {
            Some(Sign::Tick) => {
                let foot = centre + Vec2::new(-0.3, 0.75) * reach;
                canvas.line(centre + Vec2::new(-1.0, 0.05) * reach, foot, pen);
                canvas.line(foot, centre + Vec2::new(1.0, -0.75) * reach, pen);
                canvas.disc(foot, pen.width / 2.0, pen.colour);
            }
            Some(Sign::Text(text)) => {
                canvas.text(centre, Text::strong(&text, (reach * 2.2).max(9.0), Colour::INK))
            }
            None => {}
        }
    }
}
