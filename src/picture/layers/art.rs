//! A tour's line alone, with no squares and no numbers.

use super::path::lines_of_copies;
use crate::board::Square;
use crate::picture::{Canvas, Colour, Look, Palette, Pen, Point, Scene, View};

pub(super) fn draw(scene: &Scene, view: &View, palette: &Palette, canvas: &mut impl Canvas) {
    let Some(trail) = scene.trail else { return };
    canvas.clip(view.frame());
    canvas.rect(view.shown(), 0.0, palette.paper);
    let is_filled = scene.look == Look::Regions && scene.is_closed();
    if is_filled {
        let outline: Vec<Point> = trail.backwards().map(|square| view.centre(square)).collect();
        canvas.region(&outline, palette.region);
    }

    let width = (view.cell() * if is_filled { 0.035 } else { 0.06 }).max(1.0);
    let ink = |square: Square| match scene.part(square) {
        Some(part) if !is_filled && !scene.in_ink => Colour::PARTS[part],
        _ => palette.art_ink,
    };
    let mut lines = lines_of_copies(scene, view);
    for square in view.nearby().squares() {
        if let Some(previous) = trail.previous(square) {
            lines.push([previous, square]);
        }
    }
    let (Some(start), Some(end)) = (trail.start(), trail.head()) else { return };
    if scene.is_closed() {
        lines.push([end, start]);
    }
    for &[from, to] in &lines {
        canvas.line(view.centre(from), view.centre(to), Pen::solid(width, ink(to)));
    }
    // Thick lines need their corners rounded.
    if width > 1.5 {
        for &[_, to] in &lines {
            canvas.disc(view.centre(to), width / 2.0, ink(to));
        }
    }
    if !scene.is_closed() {
        for square in [start, end] {
            canvas.disc(view.centre(square), 2.0 * width, ink(square));
        }
    }
}
