//! A puzzle that is being filled in: loose pieces of a path, pencil marks, clashes and a hint.

use std::collections::BTreeSet;

use kurbo::Vec2;

use super::{SMALLEST_MARKED_CELL, SMALLEST_TAGGED_CELL, line_width};
use crate::board::Square;
use crate::picture::canvas::{outline, tag};
use crate::picture::{Canvas, Colour, Knight, Pen, Point, Rect, Scene, Text, View};
use crate::puzzle::{Entries, Numbers, Puzzle};

/// What is on a puzzle's board besides its clues.
#[derive(Clone, Default)]
pub struct Filling {
    pub entries: Entries,
    /// Whether the numbers are drawn as clues, since the puzzle is being set.
    pub are_clues: bool,
    /// The moves from each number to the next, with the higher number.
    links: Vec<([Square; 2], usize)>,
    pub clashes: BTreeSet<Square>,
    /// The square that the knight goes on from, and the number that it would write next.
    pub knight: Option<(Square, usize)>,
    /// The squares that it can write that on.
    pub moves: Vec<Square>,
    /// The numbers that a hint gives, and the squares that it rests on.
    pub hinted: Vec<(usize, Square)>,
    pub rests_on: Vec<Square>,
}

impl Filling {
    /// The entries with their links and clashes, and no knight or hint.
    pub fn of(puzzle: &Puzzle, entries: &Entries, are_clues: bool) -> Self {
        let numbers = Numbers::of(puzzle, entries);
        let links =
            numbers.links().into_iter().filter_map(|link| Some((link, numbers.on(link[1])?))).collect();
        let clashes = numbers.clashes().into_iter().flat_map(|clash| clash.squares).collect();
        Self { entries: entries.clone(), are_clues, links, clashes, ..Self::default() }
    }

    /// The pencil marks that a square shows, from the lowest up.
    pub fn marks_on(&self, square: Square) -> Vec<usize> {
        if self.entries.numbers.contains_key(&square) {
            return Vec::new();
        }
        self.entries.marks.range((square, 0)..=(square, usize::MAX)).map(|&(_, number)| number).collect()
    }
}

fn colour_of(scene: &Scene, number: usize) -> Colour {
    if scene.in_ink { Colour::INK } else { Colour::of_number(number, scene.board.square_count()) }
}

/// What lies between the clues' frames and their numbers.
pub(super) fn draw_under_numbers(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let Some(filling) = &scene.filling else { return };
    let cell = view.cell();
    for &square in &filling.rests_on {
        outline(view.rect(square).inset(-cell * 0.06), Pen::solid(cell * 0.12, Colour::AMBER), canvas);
        outline(
            view.rect(square).inset(-cell * 0.06),
            Pen::dashed((cell * 0.03).max(1.0), Colour::INK),
            canvas,
        );
    }
    for &square in &filling.clashes {
        outline(view.rect(square).inset(-cell * 0.06), Pen::solid(cell * 0.08, Colour::ALARM), canvas);
    }
    if scene.lines {
        for &([from, to], number) in &filling.links {
            let pen = Pen::solid(line_width(cell) * 0.7, colour_of(scene, number));
            canvas.line(view.centre(from), view.centre(to), pen);
        }
    }
    if let Some((square, next)) = filling.knight {
        if let Knight::Carried { at } = scene.knight {
            canvas.line(view.centre(square), at, Pen::dashed(line_width(cell), colour_of(scene, next)));
        }
        canvas.disc(view.centre(square), cell * 0.4, colour_of(scene, next));
        canvas.disc(view.centre(square), cell * 0.35, Colour::WHITE);
    }
}

pub(super) fn draw_over_numbers(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let Some(filling) = &scene.filling else { return };
    let cell = view.cell();
    if cell < SMALLEST_MARKED_CELL {
        return;
    }
    for square in scene.board.squares() {
        draw_marks(scene, view.rect(square), &filling.marks_on(square), canvas);
    }
    for &square in &filling.moves {
        let below_marks = if filling.marks_on(square).is_empty() { 0.0 } else { 0.38 };
        let centre = view.centre(square) + Vec2::new(0.0, below_marks * cell);
        canvas.disc(centre, cell * 0.095, Colour::WHITE);
        canvas.disc(centre, cell * 0.065, Colour::INK);
    }
    if !filling.are_clues {
        for (&square, &number) in &filling.entries.numbers {
            draw_number(scene, view.centre(square), cell, number, canvas);
        }
    }
    for &(number, square) in &filling.hinted {
        let badge = view.rect(square).inset(-cell * 0.2);
        canvas.rect(badge, cell * 0.12, Colour::INK);
        canvas.rect(badge.inset(-(cell * 0.03).max(1.0)), cell * 0.09, Colour::AMBER);
        let text = scene.label(number).to_string();
        canvas.text(badge.center(), Text::strong(&text, cell * 0.3, Colour::INK).shrunk_to(cell * 0.52));
    }
    for &square in &filling.clashes {
        let corner = view.centre(square) + Vec2::new(-0.33, -0.33) * cell;
        canvas.disc(corner, cell * 0.15, Colour::ALARM);
        canvas.text(corner, Text::strong("!", cell * 0.24, Colour::WHITE));
    }
    if let Some((square, next)) = filling.knight {
        draw_knight(scene, view, view.centre(square), next, canvas);
    }
}

fn draw_number(scene: &Scene, centre: Point, cell: f64, number: usize, canvas: &mut impl Canvas) {
    let text = scene.label(number).to_string();
    canvas.disc(centre, cell * 0.3, colour_of(scene, number));
    canvas.text(centre, Text::strong(&text, cell * 0.32, Colour::WHITE).shrunk_to(cell * 0.52));
}

/// The knight stands in a corner, so that its square's number can be read. It is dragged as its next number.
fn draw_knight(scene: &Scene, view: &View, centre: Point, next: usize, canvas: &mut impl Canvas) {
    let cell = view.cell();
    if let Knight::Carried { at } = scene.knight {
        return draw_number(scene, at, cell, next, canvas);
    }
    let corner = centre + Vec2::new(0.32, -0.32) * cell;
    canvas.disc(corner, cell * 0.18, colour_of(scene, next));
    canvas.knight(corner, cell * 0.26, Colour::WHITE);
    if cell >= SMALLEST_TAGGED_CELL {
        let below = centre + Vec2::new(0.0, cell * 0.38);
        tag(below, &format!("next {}", scene.label(next)), view, colour_of(scene, next), canvas);
    }
}

/// Pencil marks stand in rows from the top of their square, and shrink as they grow in number.
fn draw_marks(scene: &Scene, square: Rect, marks: &[usize], canvas: &mut impl Canvas) {
    let columns = (marks.len() as f64).sqrt().ceil().max(2.0);
    let room = square.inset(-square.width() * 0.05);
    let width = room.width() / columns;
    let height = 0.8 * width;
    for (row, numbers) in marks.chunks(columns as usize).enumerate() {
        for (column, &number) in numbers.iter().enumerate() {
            let centre =
                room.origin() + Vec2::new((column as f64 + 0.5) * width, (row as f64 + 0.5) * height);
            let text = scene.label(number).to_string();
            let size = (0.64 * width).min(0.26 * square.width());
            canvas.text(centre, Text::regular(&text, size, Colour::INK).shrunk_to(0.82 * width));
        }
    }
}
