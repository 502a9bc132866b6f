//! The pieces that a board falls into without its marked squares. Each has a letter and a colour.

use std::collections::BTreeSet;

use kurbo::Vec2;

use super::sizes::{SMALLEST_MARKED_CELL, line_width};
use crate::board::Square;
use crate::picture::{Canvas, Colour, Pen, Rect, Scene, Text, View};

/// Until the knight moves, the pieces have the board to themselves. Then they give way to its path.
pub fn draw(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    if view.cell() < SMALLEST_MARKED_CELL || scene.has_foremost_overlay() {
        return;
    }
    let has_moved = scene.trail.is_some_and(|trail| trail.len() > 1);
    let pieces: Vec<_> = scene.pieces().into_iter().zip(Colour::PIECES.into_iter().cycle()).collect();

    for &((_, piece), colour) in &pieces {
        for &square in piece {
            let cell = view.cell();
            canvas.rect(view.rect(square).inset(-cell * 0.04), cell * 0.08, colour.mix(Colour::WHITE, 0.75));
        }
    }
    if !has_moved {
        for &((_, piece), colour) in &pieces {
            draw_links(scene, view, piece, colour, canvas);
        }
    }
    for &((letter, piece), colour) in &pieces {
        for &square in piece {
            let in_corner = has_moved || is_taken(scene, square);
            draw_letter(view, square, letter, in_corner, colour, canvas);
        }
    }
}

/// Whether something else stands in the middle of a square.
fn is_taken(scene: &Scene, square: Square) -> bool {
    let is_candidate = scene.candidates.iter().any(|candidate| candidate.square == square);
    is_candidate || scene.head().or(scene.start) == Some(square) || scene.end == Some(square)
}

/// Every knight's move that stays within the piece.
fn draw_links(
    scene: &Scene,
    view: &View,
    piece: &BTreeSet<Square>,
    colour: Colour,
    canvas: &mut impl Canvas,
) {
    let pen = Pen::solid(line_width(view.cell()) * 0.8, colour);
    for &square in piece {
        for neighbour in scene.board.neighbours(square) {
            if square < neighbour && piece.contains(&neighbour) {
                canvas.line(view.centre(square), view.centre(neighbour), pen);
            }
        }
    }
}

fn draw_letter(
    view: &View,
    square: Square,
    letter: char,
    in_corner: bool,
    fill: Colour,
    canvas: &mut impl Canvas,
) {
    let cell = view.cell();
    let mut centre = view.centre(square);
    let mut side = cell * 0.42;
    if in_corner {
        centre += Vec2::new(-0.385, 0.385) * cell;
        side = cell * 0.2;
    }
    canvas.rect(Rect::from_center_size(centre, (side, side)), side * 0.22, fill);
    canvas.text(centre, Text::strong(&letter.to_string(), side * 0.7, Colour::WHITE));
}
