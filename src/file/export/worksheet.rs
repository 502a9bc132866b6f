//! A worksheet: puzzles six to a page, and then their answers.

use std::io::{self, Write};
use std::sync::Arc;

use kurbo::Size as Extent;

use super::pictures::instruction;
use super::{Options, texts};
use crate::board::{Board, Notation, Square};
use crate::file::Document;
use crate::picture::{
    Canvas, Colour, Drawing, Palette, Paper, Pen, Point, Rect, Scene, SvgCanvas, Text, View, printable,
};
use crate::puzzle::{self, Level, NotMade, Puzzle};
use crate::stop::{Watch, unwatched};
use crate::tour::{Tour, Trail};
use crate::words::shortened;

const LONGEST_TITLE: usize = 100;

/// In pixels: the sizes of the title, of ordinary words, and of a board's coordinates.
const TITLE_SIZE: f64 = 36.0;
const TEXT_SIZE: f64 = 21.0;
const LABEL_SIZE: f64 = 14.0;
/// In pixels: the room for the title and the line under it, for a puzzle's name, and between two boards.
const HEADING_HEIGHT: f64 = 104.0;
const NAME_HEIGHT: f64 = 38.0;
const GAP: f64 = 24.0;

/// Puzzles on one board.
#[derive(Clone)]
pub struct Worksheet {
    /// With none, it has a plain one.
    pub title: String,
    pub exercises: Vec<Exercise>,
}

/// A puzzle, and a tour that fits it if one is known.
#[derive(Clone)]
pub struct Exercise {
    pub puzzle: Arc<Puzzle>,
    pub answer: Option<Tour>,
}

/// Which puzzles to make. Each has the seed after that of the one before.
#[derive(Clone)]
pub struct PuzzleSeries {
    pub board: Board,
    pub start: Option<Square>,
    pub level: Level,
    pub first_seed: u64,
    pub count: u16,
}

impl Worksheet {
    pub const MOST_TO_A_PAGE: usize = 6;

    /// Makes the puzzles, and adds them with their answers.
    pub fn add(&mut self, series: &PuzzleSeries, watch: &mut dyn Watch) -> Result<(), NotMade> {
        for index in 0..series.count {
            watch.progress(f32::from(index) / f32::from(series.count))?;
            let seed = series.first_seed.wrapping_add(index.into());
            let puzzle = puzzle::make(&series.board, series.start, series.level, seed, watch)?.puzzle;
            let answer = puzzle.solve(watch)?.tour().cloned();
            self.exercises.push(Exercise { puzzle: Arc::new(puzzle), answer });
        }
        Ok(())
    }

    /// Each puzzle as a grid under its name, and then each answer.
    pub fn write_text(&self, notation: Notation, out: &mut dyn Write) -> io::Result<()> {
        for shows_answers in [false, true] {
            if shows_answers {
                writeln!(out, "Answers\n")?;
            }
            for (number, exercise) in (1..).zip(&self.exercises) {
                writeln!(out, "{}", exercise.name(number, shows_answers))?;
                let path = match &exercise.answer {
                    Some(answer) if shows_answers => answer.clone(),
                    _ => Tour::empty(exercise.puzzle.board().clone()),
                };
                let trail = unwatched(|watch| Trail::of(&path, watch));
                texts::write_grid(
                    &Document::of_puzzle(exercise.puzzle.clone(), path),
                    &trail,
                    notation,
                    out,
                )?;
                writeln!(out)?;
            }
        }
        Ok(())
    }

    /// The pages of puzzles, and then the same pages with the answers.
    pub fn pages(&self, paper: Paper, options: Options) -> Vec<Drawing> {
        let mut pages = Vec::new();
        for shows_answers in [false, true] {
            for first in (0..self.exercises.len()).step_by(Self::MOST_TO_A_PAGE) {
                pages.push(self.page(first, shows_answers, paper, options));
            }
        }
        pages
    }

    /// The page that begins with the exercise at `first`.
    fn page(&self, first: usize, shows_answers: bool, paper: Paper, options: Options) -> Drawing {
        let palette = Palette::on_paper(options.print);
        let title = self.heading(shows_answers);
        let mut canvas = SvgCanvas::of_sheet(paper.portrait(), &title);
        let area = printable(paper.portrait());

        let name_line = Rect::new(area.x1 - 0.36 * area.width(), area.y0, area.x1, area.y0 + TITLE_SIZE);
        let title = Text::strong(&title, TITLE_SIZE, palette.text).shrunk_to(name_line.x0 - area.x0 - GAP);
        canvas.text_from(Point::new(area.x0, name_line.center().y), title);
        let mut caption = "The framed numbers were given.".to_owned();
        if !shows_answers {
            caption = instruction(&self.exercises[first].puzzle, options.notation);
            draw_name_line(name_line, &palette, &mut canvas);
        }
        let caption = Text::regular(&caption, TEXT_SIZE, palette.text);
        canvas.text_from(Point::new(area.x0, name_line.y1 + 1.3 * TEXT_SIZE), caption);

        let places = self.places(Rect { y0: area.y0 + HEADING_HEIGHT, ..area });
        for ((number, exercise), place) in (1..).zip(&self.exercises).skip(first).zip(places) {
            let mut scene = Scene::new(exercise.puzzle.board(), None);
            scene.puzzle = Some(&exercise.puzzle);
            scene.notation = options.notation;
            let view = scene.fit(Rect { y0: place.y0 + NAME_HEIGHT, ..place }, LABEL_SIZE);
            scene.draw(&view, &palette, &mut canvas);
            if shows_answers {
                exercise.draw_answer(&scene, &view, &mut canvas);
            }

            let board = view.shown();
            let name = exercise.name(number, shows_answers);
            let name = Text::strong(&name, TEXT_SIZE, palette.text).shrunk_to(place.width());
            canvas.text(Point::new(board.center().x, board.y0 - NAME_HEIGHT / 2.0), name);
        }
        canvas.into_drawing()
    }

    fn heading(&self, shows_answers: bool) -> String {
        let mut title = shortened(&self.title, LONGEST_TITLE);
        if title.is_empty() {
            title = "Knight's tour puzzles".to_owned();
        }
        if shows_answers { format!("{title}: answers") } else { title }
    }

    /// A place for each puzzle of a full page, in as many columns as makes their squares largest.
    fn places(&self, area: Rect) -> Vec<Rect> {
        let count = self.exercises.len().min(Self::MOST_TO_A_PAGE);
        let size = self.exercises[0].puzzle.board().size();
        let each = |across: usize| {
            Extent::new(area.width() / across as f64, area.height() / count.div_ceil(across) as f64)
        };
        let cell = |across| {
            let room = each(across);
            (room.width / f64::from(size.cols())).min((room.height - NAME_HEIGHT) / f64::from(size.rows()))
        };
        let mut across = 1;
        for other in 2..=count {
            if cell(other) > cell(across) {
                across = other;
            }
        }

        let each = each(across);
        let mut places = Vec::new();
        for index in 0..count {
            let left = area.x0 + each.width * (index % across) as f64;
            let top = area.y0 + each.height * (index / across) as f64;
            places.push(Rect::from_origin_size((left, top), each).inset((-GAP / 2.0, -GAP / 4.0)));
        }
        places
    }
}

impl Exercise {
    /// Such as `2. Easy puzzle, seed 1`.
    fn name(&self, number: usize, shows_answer: bool) -> String {
        if shows_answer && self.answer.is_none() {
            return format!("{number}. No answer is known");
        }
        format!("{number}. {}", self.puzzle.title())
    }

    /// Writes the numbers that were not given, as a student would. A path's lines would make them hard to read.
    fn draw_answer(&self, scene: &Scene, view: &View, canvas: &mut impl Canvas) {
        for (number, square) in (1..).zip(self.answer.iter().flat_map(Tour::squares)) {
            if self.puzzle.number_on(square).is_none() {
                let label = scene.label(number).to_string();
                canvas.text(view.centre(square), Text::regular(&label, 0.38 * view.cell(), Colour::INK));
            }
        }
    }
}

/// A line for the student's name.
fn draw_name_line(area: Rect, palette: &Palette, canvas: &mut impl Canvas) {
    let word = Text::regular("Name", TEXT_SIZE, palette.text);
    let start = Point::new(area.x0, area.y1 - TEXT_SIZE / 2.0);
    canvas.text_from(start, word);
    let y = word.baseline(start);
    let left = area.x0 + word.width() + TEXT_SIZE / 2.0;
    canvas.line(Point::new(left, y), Point::new(area.x1, y), Pen::solid(1.0, palette.text));
}
