//! Diamonds and squares: the four quarters, a letter on every square, and some of the cycles.

use kurbo::Vec2;

use super::line_width;
use crate::board::Square;
use crate::picture::{Canvas, Colour, Pen, Point, Rect, Scene, Text, View};
use crate::solve::roget::{self, QUARTER, System};

/// The cycles that are drawn are those of the knight's system. With no knight, each quarter shows one.
pub(super) fn draw_under_path(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    if !scene.systems {
        return;
    }
    let cell = view.cell();
    let is_drawn = |&square: &Square| match scene.head() {
        Some(head) => System::of(square) == System::of(head),
        None => System::of(square) == System::ALL[roget::quarter_of(square)],
    };
    for square in scene.board.squares().filter(is_drawn) {
        canvas.rect(
            view.rect(square).inset(-cell * 0.04),
            cell * 0.08,
            colour(square).mix(Colour::WHITE, 0.75),
        );
    }
    for square in scene.board.squares().filter(is_drawn) {
        let pen = Pen::solid(line_width(cell) * 0.7, colour(square).mix(Colour::WHITE, 0.35));
        for next in scene.board.neighbours(square) {
            if square < next && roget::share_a_cycle(square, next) {
                canvas.line(view.centre(square), view.centre(next), pen);
            }
        }
    }

    let middle = view.rect(Square::new(QUARTER, QUARTER)).origin();
    let shown = view.shown();
    let pen = Pen::solid(line_width(cell) * 0.7, Colour::INK);
    canvas.line(Point::new(shown.x0, middle.y), Point::new(shown.x1, middle.y), pen);
    canvas.line(Point::new(middle.x, shown.y0), Point::new(middle.x, shown.y1), pen);
}

/// The letter of each unvisited square, on a diamond or a square in its corner.
pub(super) fn draw_over_path(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    if !scene.systems {
        return;
    }
    let cell = view.cell();
    let side = (cell * 0.24).max(11.0);
    for square in scene.board.squares().filter(|&square| scene.number(square).is_none()) {
        let centre = view.rect(square).origin() + Vec2::new(side, side) * 0.75;
        let system = System::of(square);
        if system.is_diamond() {
            let corners = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
            canvas.polygon(&corners.map(|corner| centre + Vec2::from(corner) * side * 0.72), colour(square));
        } else {
            canvas.rect(Rect::from_center_size(centre, (side, side)), 0.0, colour(square));
        }
        canvas.text(centre, Text::strong(system.letter(), side * 0.75, Colour::WHITE));
    }
}

fn colour(square: Square) -> Colour {
    Colour::PARTS[System::of(square) as usize]
}
