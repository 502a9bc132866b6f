//! The pieces that a board falls into without its marked squares. Each has a letter and a colour.

use std::collections::BTreeSet;

use kurbo::Vec2;

use super::{SMALLEST_MARKED_CELL, line_width};
use crate::board::Square;
use crate::picture::{Canvas, Colour, Pen, Rect, Scene, Text, View};

/// Tints each piece. Its links are drawn only until the knight moves, since they would hide the path.
pub(super) fn draw_under_path(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let cell = view.cell();
    let pieces = shown_pieces(scene, view);
    for piece in &pieces {
        let tint = piece.colour.mix(Colour::WHITE, 0.75);
        for &square in piece.squares {
            canvas.rect(view.rect(square).inset(-cell * 0.04), cell * 0.08, tint);
        }
    }
    if !has_knight_moved(scene) {
        for piece in &pieces {
            draw_links(scene, view, piece, canvas);
        }
    }
}

/// Each square's letter: in its middle if that is free, and otherwise in a corner.
pub(super) fn draw_over_path(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    for piece in shown_pieces(scene, view) {
        for &square in piece.squares {
            let in_corner = has_knight_moved(scene) || is_taken(scene, square);
            draw_letter(view, square, &piece, in_corner, canvas);
        }
    }
}

struct Piece<'a> {
    squares: &'a BTreeSet<Square>,
    letter: char,
    colour: Colour,
}

fn shown_pieces<'a>(scene: &Scene<'a>, view: &View) -> Vec<Piece<'a>> {
    if view.cell() < SMALLEST_MARKED_CELL || scene.is_path_faded() {
        return Vec::new();
    }
    let mut pieces = Vec::new();
    for (index, (letter, squares)) in scene.pieces().into_iter().enumerate() {
        let colour = Colour::PIECES[index % Colour::PIECES.len()];
        pieces.push(Piece { squares, letter, colour });
    }
    pieces
}

fn has_knight_moved(scene: &Scene) -> bool {
    scene.trail.is_some_and(|trail| trail.len() > 1)
}

/// Whether something else stands in the middle of a square.
fn is_taken(scene: &Scene, square: Square) -> bool {
    let is_candidate = scene.candidates.iter().any(|candidate| candidate.square == square);
    is_candidate || scene.head().or(scene.start) == Some(square) || scene.end == Some(square)
}

/// Every knight's move that stays within the piece.
fn draw_links(scene: &Scene, view: &View, piece: &Piece, canvas: &mut impl Canvas) {
    let pen = Pen::solid(line_width(view.cell()) * 0.8, piece.colour);
    for &square in piece.squares {
        for neighbour in scene.board.neighbours(square) {
            if square < neighbour && piece.squares.contains(&neighbour) {
                canvas.line(view.centre(square), view.centre(neighbour), pen);
            }
        }
    }
}

fn draw_letter(view: &View, square: Square, piece: &Piece, in_corner: bool, canvas: &mut impl Canvas) {
    let cell = view.cell();
    let mut centre = view.centre(square);
    let mut side = cell * 0.42;
    if in_corner {
        centre += Vec2::new(-0.385, 0.385) * cell;
        side = cell * 0.2;
    }
    canvas.rect(Rect::from_center_size(centre, (side, side)), side * 0.22, piece.colour);
    canvas.text(centre, Text::strong(&piece.letter.to_string(), side * 0.7, Colour::WHITE));
}
