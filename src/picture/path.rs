//! The path: its lines, and a numbered disc on each square.

use super::{Canvas, Colour, Detail, Knight, Pen, Scene, Text, View};
use crate::board::Move;

pub fn draw(scene: &Scene, view: &View, detail: Detail, canvas: &mut impl Canvas) {
    let Some(trail) = scene.trail else { return };
    let (Some(start), Some(head)) = (trail.start(), trail.head()) else { return };
    let (cell, width) = (view.cell(), line_width(view.cell()));
    let arriving = matches!(scene.knight, Knight::Gliding { from, .. } if trail.previous(head) == Some(from));

    if scene.lines {
        for square in view.nearby().squares() {
            if let (Some(number), Some(previous)) = (trail.number(square), trail.previous(square)) {
                let to = if arriving && square == head {
                    scene.knight.place(view, head)
                } else {
                    view.centre(square)
                };
                canvas.line(view.centre(previous), to, Pen::solid(width, scene.path_colour(number)));
            }
        }
        if trail.len() == scene.board.square_count() && Move::between(head, start).is_some() && !arriving {
            canvas.line(
                view.centre(head),
                view.centre(start),
                Pen::dashed(width, scene.path_colour(trail.len())),
            );
        }
    }

    let numbered = scene.numbers && detail == Detail::Numbers;
    if detail != Detail::Numbers && scene.lines {
        return;
    }
    let (radius, size) = (disc_radius(scene, cell, detail), number_size(scene, cell));
    for square in view.visible().squares().filter(|&square| !(arriving && square == head)) {
        let Some(number) = trail.number(square) else { continue };
        let (centre, colour) = (view.centre(square), scene.path_colour(number));
        if detail == Detail::Numbers {
            canvas.disc(centre, radius, colour);
        } else {
            canvas.rect(view.rect(square), 0.0, colour);
        }
        if numbered {
            canvas.text(centre, Text::strong(&number.to_string(), size, Colour::WHITE));
        }
    }
}

pub fn line_width(cell: f64) -> f64 {
    (cell * 0.055).max((cell * 0.16).clamp(0.8, 1.6))
}

/// A disc grows to hold its number, as far as its square allows.
pub fn disc_radius(scene: &Scene, cell: f64, detail: Detail) -> f64 {
    if scene.numbers && detail == Detail::Numbers {
        number_size(scene, cell) * radius_per_size(scene)
    } else {
        cell * 0.12
    }
}

pub fn number_size(scene: &Scene, cell: f64) -> f64 {
    (cell * 0.23).max(11.0).min(cell * 0.46 / radius_per_size(scene))
}

fn radius_per_size(scene: &Scene) -> f64 {
    let digits = f64::from(scene.board.square_count().max(10).ilog10() + 1);
    0.31 * digits + 0.38
}
