//! The moves that are open to the knight.

use kurbo::Vec2;

use super::marks::cross;
use super::path::line_width;
use crate::picture::{Canvas, Colour, Pen, Point, Rect, Scene, Text, View};
use crate::solve::Standing;

pub fn draw(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let Some(head) = scene.trail.and_then(|trail| trail.head()).filter(|_| view.cell() >= 14.0) else {
        return;
    };
    let (cell, width) = (view.cell(), line_width(view.cell()));
    for candidate in &scene.candidates {
        let centre = view.centre(candidate.square);
        let (fill, weight) = match candidate.standing {
            Standing::Tried => {
                cross(centre, cell * 0.17, Pen::solid(width * 1.3, Colour::ALARM), canvas);
                continue;
            }
            Standing::Chosen => (Colour::AMBER, 0.9),
            Standing::Tied => (Colour::AMBER.mix(Colour::WHITE, 0.65), 0.35),
            Standing::Open => (Colour::WHITE, 0.35),
        };
        let (side, edge) = ((cell * 0.46).max(14.0), Colour::INK.mix(Colour::AMBER, 0.3));
        canvas.line(view.centre(head), centre, Pen::dashed((width * weight).max(1.0), edge));
        let plate = Rect::from_center_size(centre, (side, side));
        canvas.rect(plate, side * 0.2, edge);
        canvas.rect(plate.inset(-(width * weight).max(1.0)), side * 0.15, fill);
        match candidate.exits {
            Some(exits) => {
                canvas.text(centre, Text::strong(&exits.to_string(), (side * 0.52).max(10.0), Colour::INK));
            }
            None => canvas.disc(centre, side * 0.14, Colour::INK),
        }
        if candidate.standing == Standing::Tied && cell >= 36.0 {
            tag(centre + Vec2::new(0.0, cell * 0.33), "tie", cell, edge, canvas);
        }
    }
}

/// A word on a small label.
pub fn tag(centre: Point, word: &str, cell: f64, fill: Colour, canvas: &mut impl Canvas) {
    let size = (cell * 0.15).max(10.0);
    canvas.rect(
        Rect::from_center_size(centre, (size * (0.55 * word.len() as f64 + 0.9), size * 1.4)),
        size * 0.7,
        fill,
    );
    canvas.text(centre, Text::strong(word, size, Colour::WHITE));
}
