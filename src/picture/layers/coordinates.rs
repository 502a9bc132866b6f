//! File letters and rank numbers beside the board.

use crate::board::{Square, file_name};
use crate::picture::{Canvas, Palette, Point, Scene, Text, View};

pub fn draw(view: &View, palette: &Palette, canvas: &mut impl Canvas) {
    let (size, shown, visible) = (view.label_size(), view.shown(), view.visible());
    if size == 0.0 {
        return;
    }
    let width = |text: &str| 0.65 * size * text.len() as f64;
    let mut label = |at: Point, text: &str| {
        canvas.text(at, Text { text, size, colour: palette.faint_text, strong: false });
    };

    let every = spacing(width(&file_name(visible.cols.end - 1)) + 0.6 * size, view.cell());
    for col in visible.cols.filter(|col| col % every == 0) {
        let x = view.centre(Square::new(0, col)).x;
        if (shown.x0..=shown.x1).contains(&x) {
            label(Point::new(x, shown.y1 + 1.15 * size), &file_name(col));
        }
    }

    let (every, rows) = (spacing(1.3 * size, view.cell()), view.size().rows());
    for row in visible.rows.filter(|row| (rows - row) % every == 0 || rows - row == 1) {
        let (y, rank) = (view.centre(Square::new(row, 0)).y, (rows - row).to_string());
        // Rank 1 is always named, unless the next label would touch it.
        let crowded = every > 1 && rows - row == every && f64::from(every - 1) * view.cell() < 1.1 * size;
        if (shown.y0..=shown.y1).contains(&y) && !crowded {
            label(Point::new(shown.x0 - 0.7 * size - width(&rank) / 2.0, y), &rank);
        }
    }
}

/// Labels go on every square if they have `room`, and otherwise, sparsely, on round numbers.
fn spacing(room: f64, cell: f64) -> u16 {
    let round_numbers = [2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];
    let sparse = round_numbers.into_iter().find(|&every| f64::from(every) * cell >= 1.8 * room);
    if cell >= room { 1 } else { sparse.unwrap_or(10_000) }
}

/// The sum of the move numbers in each row, on the right, and in each column, above.
pub fn draw_sums(scene: &Scene, view: &View, palette: &Palette, canvas: &mut impl Canvas) {
    if !scene.sums {
        return;
    }
    let (size, shown, board) = (view.label_size(), view.shown(), view.size());
    let mut label = |at: Point, line: &dyn Fn(&Square) -> bool| {
        let sum: usize = board
            .squares()
            .filter(line)
            .filter_map(|square| scene.number(square))
            .map(|number| scene.label(number))
            .sum();
        canvas.text(at, Text::strong(&sum.to_string(), size * 1.15, palette.text));
    };
    for (row, y) in (0..board.rows())
        .map(|row| (row, view.centre(Square::new(row, 0)).y))
        .filter(|(_, y)| (shown.y0..shown.y1).contains(y))
    {
        label(Point::new(shown.x1 + 2.0 * size, y), &|square| square.row() == row);
    }
    for (col, x) in (0..board.cols())
        .map(|col| (col, view.centre(Square::new(0, col)).x))
        .filter(|(_, x)| (shown.x0..shown.x1).contains(x))
    {
        label(Point::new(x, shown.y0 - 1.1 * size), &|square| square.col() == col);
    }
}
