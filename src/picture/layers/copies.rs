//! The turned copies of a path, while it is not yet a whole symmetric tour.

use super::sizes::line_width;
use crate::board::Square;
use crate::picture::{Canvas, Colour, Pen, Scene, View};

/// The copies' lines that may be in view, each from the earlier square to the later.
pub fn lines(scene: &Scene, view: &View) -> Vec<[Square; 2]> {
    let mut lines = Vec::new();
    let (Some(rotation), Some(trail)) = (scene.rotation, scene.trail) else { return lines };
    let size = scene.board.size();
    for square in view.nearby().squares() {
        if trail.number(square).is_some() {
            continue;
        }
        for (turns, original) in rotation.images(size, square).enumerate() {
            // So many turns took this square to `original`, and the rest of a full circle brings its line here.
            if let Some(previous) = trail.previous(original)
                && let Some(from) = rotation.images(size, previous).nth(rotation.parts() - turns)
            {
                lines.push([from, square]);
            }
        }
    }
    lines
}

/// Each copy has its own colour, and a ring where its knight would stand.
pub fn draw(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let (Some(rotation), Some(trail), Some(head)) = (scene.rotation, scene.trail, scene.head()) else {
        return;
    };
    let cell = view.cell();
    if scene.lines {
        for [from, to] in lines(scene, view) {
            let colour = scene.colour_on(to, 1);
            canvas.line(view.centre(from), view.centre(to), Pen::solid(line_width(cell), colour));
            for square in [from, to] {
                canvas.disc(view.centre(square), cell * 0.1, colour);
            }
        }
    }
    for square in rotation.images(scene.board.size(), head) {
        if trail.number(square).is_none() {
            canvas.disc(view.centre(square), cell * 0.24, scene.colour_on(square, 1));
            canvas.disc(view.centre(square), cell * 0.17, Colour::WHITE);
        }
    }
}
