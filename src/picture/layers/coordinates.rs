//! The labels and sums of the rows and columns, beside the board.

use crate::board::{Notation, Square};
use crate::picture::view::LABEL_CHARACTER_WIDTH;
use crate::picture::{Canvas, Palette, Point, Scene, Text, View};

/// The board is placed on whole pixels, which can put a tiny first or last square just outside the frame.
const TOLERANCE: f64 = 0.5;

pub(super) fn draw(notation: Notation, view: &View, palette: &Palette, canvas: &mut impl Canvas) {
    if view.label_size() == 0.0 {
        return;
    }
    label_columns(notation, view, palette, canvas);
    label_rows(notation, view, palette, canvas);
}

fn label_columns(notation: Notation, view: &View, palette: &Palette, canvas: &mut impl Canvas) {
    let size = view.label_size();
    let shown = view.shown();
    let cols = view.visible().cols;
    let widest = text_width(&notation.column_label(cols.end - 1), size);
    let every = spacing(widest + 0.6 * size, view.cell());

    for col in cols {
        if !col.is_multiple_of(every) {
            continue;
        }
        let x = view.centre(Square::new(0, col)).x;
        if !(shown.x0 - TOLERANCE..=shown.x1 + TOLERANCE).contains(&x) {
            continue;
        }
        // There is no margin on the right, so a label there moves left, unless it would touch the next.
        let text = notation.column_label(col);
        let overhang = (x + text_width(&text, size) / 2.0 - view.frame().x1).max(0.0);
        if every == 1 && overhang > 0.3 * size {
            continue;
        }
        let at = Point::new(x - overhang, shown.y1 + 1.15 * size);
        canvas.text(at, Text::regular(&text, size, palette.faint_text));
    }
}

fn label_rows(notation: Notation, view: &View, palette: &Palette, canvas: &mut impl Canvas) {
    let size = view.label_size();
    let shown = view.shown();
    let every = spacing(1.3 * size, view.cell());
    // The lowest label, 0 or 1, is always shown. The next is left out if it would touch that one.
    let top = notation.row_label(view.size(), 0);
    let bottom = notation.row_label(view.size(), view.size().rows() - 1);
    let lowest = top.min(bottom);
    let second_is_crowded = every > 1 && f64::from(every - lowest) * view.cell() < 1.1 * size;

    for row in view.visible().rows {
        let label = notation.row_label(view.size(), row);
        let is_shown = label == lowest || label.is_multiple_of(every);
        if !is_shown || (label == every && second_is_crowded) {
            continue;
        }
        let y = view.centre(Square::new(row, 0)).y;
        if (shown.y0 - TOLERANCE..=shown.y1 + TOLERANCE).contains(&y) {
            let text = label.to_string();
            let x = shown.x0 - 0.7 * size - text_width(&text, size) / 2.0;
            // There is no margin above, so a label there moves down.
            let y = y.max(view.frame().y0 + 0.5 * size);
            canvas.text(Point::new(x, y), Text::regular(&text, size, palette.faint_text));
        }
    }
}

fn text_width(text: &str, size: f64) -> f64 {
    LABEL_CHARACTER_WIDTH * size * text.len() as f64
}

/// How many squares apart labels are, if each needs `room`: 1 if they fit, or else a round number.
fn spacing(room: f64, cell: f64) -> u16 {
    if cell >= room {
        return 1;
    }
    let round_numbers = [2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
    let leaves_gaps = |&every: &u16| f64::from(every) * cell >= 1.8 * room;
    round_numbers.into_iter().find(leaves_gaps).unwrap_or(10_000)
}

/// The sum of the move numbers in each row, on the right, and in each column, above.
pub(super) fn draw_sums(scene: &Scene, view: &View, palette: &Palette, canvas: &mut impl Canvas) {
    let size = view.label_size();
    let shown = view.shown();
    let rows = 0..view.size().rows();
    let cols = 0..view.size().cols();

    for row in rows.clone() {
        let y = view.centre(Square::new(row, 0)).y;
        if (shown.y0..shown.y1).contains(&y) {
            let sum = sum_of_labels(scene, cols.clone().map(|col| Square::new(row, col)));
            let at = Point::new(shown.x1 + 2.0 * size, y);
            canvas.text(at, Text::strong(&sum.to_string(), size * 1.15, palette.text));
        }
    }
    for col in cols {
        let x = view.centre(Square::new(0, col)).x;
        if (shown.x0..shown.x1).contains(&x) {
            let sum = sum_of_labels(scene, rows.clone().map(|row| Square::new(row, col)));
            let at = Point::new(x, shown.y0 - 1.1 * size);
            canvas.text(at, Text::strong(&sum.to_string(), size * 1.15, palette.text));
        }
    }
}

fn sum_of_labels(scene: &Scene, squares: impl Iterator<Item = Square>) -> usize {
    let numbers = squares.filter_map(|square| scene.number(square));
    numbers.map(|number| scene.label(number)).sum()
}
