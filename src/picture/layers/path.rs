//! The path: its lines, and a numbered disc on each square.

use crate::board::{Move, Square};
use crate::picture::{Canvas, Colour, Detail, Knight, Pen, Rect, Scene, Text, View};

pub fn draw(scene: &Scene, view: &View, detail: Detail, canvas: &mut impl Canvas) {
    let Some(trail) = scene.trail else { return };
    let (Some(start), Some(head)) = (trail.start(), trail.head()) else { return };
    let width = line_width(view.cell());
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

    if (detail != Detail::Numbers && scene.lines) || !(scene.numbers || scene.lines) {
        return;
    }
    for square in view.visible().squares().filter(|&square| !(arriving && square == head)) {
        let Some(number) = trail.number(square) else { continue };
        if detail == Detail::Numbers {
            stone(scene, view, square, number, detail, canvas);
        } else {
            canvas.rect(view.rect(square), 0.0, scene.path_colour(number));
        }
    }
}

/// The disc on a visited square, with its number if there is room.
pub fn stone(
    scene: &Scene,
    view: &View,
    square: Square,
    number: usize,
    detail: Detail,
    canvas: &mut impl Canvas,
) {
    let centre = view.centre(square);
    halo(scene, view, square, detail, 0.0, scene.path_colour(number), canvas);
    if scene.numbers && detail == Detail::Numbers {
        canvas.text(
            centre,
            Text::strong(&scene.label(number).to_string(), number_size(scene, view.cell()), Colour::WHITE),
        );
    }
}

/// The shape of a stone, larger by `margin`. Long numbers get a pill, since a disc would hide the path.
pub fn halo(
    scene: &Scene,
    view: &View,
    square: Square,
    detail: Detail,
    margin: f64,
    colour: Colour,
    canvas: &mut impl Canvas,
) {
    let (centre, size) = (view.centre(square), number_size(scene, view.cell()));
    let radius = size * radius_per_size(scene);
    if !scene.numbers || detail != Detail::Numbers {
        canvas.disc(centre, (view.cell() * 0.12).max(3.0) + margin, colour);
    } else if scene.board.square_count() < 1000 {
        canvas.disc(centre, radius + margin, colour);
    } else {
        let pill = Rect::from_center_size(centre, (2.0 * radius, 1.5 * size)).inflate(margin, margin);
        canvas.rect(pill, pill.height() / 2.0, colour);
    }
}

pub fn line_width(cell: f64) -> f64 {
    (cell * 0.055).max((cell * 0.16).clamp(0.8, 1.6))
}

/// Numbers shrink until their stone fits its square.
pub fn number_size(scene: &Scene, cell: f64) -> f64 {
    let widest = (cell * 0.3).max(11.0 * radius_per_size(scene)).min(cell * 0.46);
    (cell * 0.23).max(11.0).min(widest / radius_per_size(scene))
}

fn radius_per_size(scene: &Scene) -> f64 {
    let digits = f64::from(scene.board.square_count().max(10).ilog10() + 1);
    0.31 * digits + 0.38
}
