//! The moves that are open to the knight.

use kurbo::Vec2;

use super::{SMALLEST_MARKED_CELL, SMALLEST_TAGGED_CELL, line_width};
use crate::picture::canvas::{cross, tag};
use crate::picture::{Canvas, Colour, Pen, Point, Rect, Scene, Text, View};
use crate::solve::{Badge, Candidate, Standing};
use crate::words::ordinal;

/// A smaller badge has room for `2`, but not for `2nd`.
const SMALLEST_WORDED_BADGE: f64 = 26.0;

pub(super) fn draw(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    if !scene.has_path() || view.cell() < SMALLEST_MARKED_CELL {
        return;
    }
    for candidate in &scene.candidates {
        draw_candidate(scene, view, candidate, canvas);
    }
    for &square in &scene.doomed {
        draw_doomed(view.centre(square), view.cell(), canvas);
    }
}

/// A warning sign on a square that makes the path hopeless.
fn draw_doomed(centre: Point, cell: f64, canvas: &mut impl Canvas) {
    canvas.disc(centre, cell * 0.3, Colour::ALARM);
    canvas.disc(centre, cell * 0.24, Colour::WHITE);
    canvas.text(centre, Text::strong("!", cell * 0.34, Colour::ALARM));
}

/// A move that was tried is crossed out. Any other gets a dashed line, and a badge.
fn draw_candidate(scene: &Scene, view: &View, candidate: &Candidate, canvas: &mut impl Canvas) {
    let Some(head) = scene.head() else { return };
    let cell = view.cell();
    let centre = view.centre(candidate.square);
    let (fill, weight) = match candidate.standing {
        Standing::Tried => {
            let pen = Pen::solid(line_width(cell) * 1.3, Colour::ALARM);
            cross(centre, cell * 0.17, pen, canvas);
            return;
        }
        Standing::Chosen => (Colour::AMBER, 0.9),
        Standing::Tied => (Colour::AMBER.mix(Colour::WHITE, 0.65), 0.35),
        Standing::Open => (Colour::WHITE, 0.35),
    };
    let edge_colour = Colour::INK.mix(Colour::AMBER, 0.3);
    let edge_width = (line_width(cell) * weight).max(1.0);
    canvas.line(view.centre(head), centre, Pen::dashed(edge_width, edge_colour));

    let side = (cell * 0.46).max(14.0);
    let badge = Rect::from_center_size(centre, (side, side));
    canvas.rect(badge, side * 0.2, edge_colour);
    canvas.rect(badge.inset(-edge_width), side * 0.15, fill);
    match candidate.badge {
        Badge::Blank => canvas.disc(centre, side * 0.14, Colour::INK),
        Badge::PlaceInOrder(place) if side >= SMALLEST_WORDED_BADGE => {
            canvas.text(centre, Text::strong(&ordinal(place), side * 0.39, Colour::INK));
        }
        Badge::PlaceInOrder(place) => draw_number(&place.to_string(), badge, canvas),
        Badge::Score(score) => draw_number(&score.to_string(), badge, canvas),
    }

    let below = centre + Vec2::new(0.0, cell * 0.33);
    if cell < SMALLEST_TAGGED_CELL {
        return;
    }
    if let Some(score) = candidate.tie_score {
        tag(below, &format!("then {score}"), view, edge_colour, canvas);
    } else if candidate.standing == Standing::Tied {
        tag(below, "tie", view, edge_colour, canvas);
    }
}

/// A long number is made smaller, to fit its badge.
fn draw_number(number: &str, badge: Rect, canvas: &mut impl Canvas) {
    let fitting = badge.width() * 1.4 / number.len() as f64;
    let size = (badge.width() * 0.52).max(10.0).min(fitting);
    canvas.text(badge.center(), Text::strong(number, size, Colour::INK));
}
