//! A puzzle's clues. Each has a framed white square, which stays when the knight has been there.

use super::SMALLEST_MARKED_CELL;
use crate::picture::{Canvas, Colour, Scene, Text, View};

pub(super) fn draw_under_path(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let Some(puzzle) = scene.puzzle else { return };
    let cell = view.cell();
    let border = (cell * 0.03).max(1.0);
    for (_, square) in puzzle.clues() {
        let frame = view.rect(square).inset(-cell * 0.07);
        canvas.rect(frame, cell * 0.1, Colour::INK);
        canvas.rect(frame.inset(-border), cell * 0.07, Colour::WHITE);
    }
}

/// The numbers that the path does not show.
pub(super) fn draw_over_path(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let Some(puzzle) = scene.puzzle else { return };
    let cell = view.cell();
    if cell < SMALLEST_MARKED_CELL {
        return;
    }
    for (number, square) in puzzle.clues() {
        if scene.numbers && scene.number(square).is_some() {
            continue;
        }
        let text = scene.label(number).to_string();
        let share = if text.len() > 2 { 0.3 } else { 0.38 };
        // The disc keeps the path's lines from crossing the digits.
        canvas.disc(view.centre(square), cell * 0.3, Colour::WHITE);
        canvas.text(view.centre(square), Text::strong(&text, cell * share, Colour::INK));
    }
}
