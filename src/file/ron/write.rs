//! Writing RON.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::schema::{self, Excerpt, FoundBy, KnightsTour, Path, Word, options};
use crate::board::{Move, Size, Square};
use crate::file::Document;
use crate::file::disk::{MAX_BYTES, is_within};
use crate::puzzle::{Progress, Puzzle};
use crate::tour::Tour;

/// A path of up to this many squares is written as names, for people to read and edit.
const MOST_NAMED: usize = 2500;
const NAMES_PER_LINE: usize = 10;
const DIGITS_PER_LINE: usize = 250;

/// Fails, before it writes anything, if the file would be too large to open.
pub fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    // Any tour takes under half the limit, and no escape is 16 times as long as its character.
    let surely_fits = document.title.len() + document.note.len() <= MAX_BYTES / 2 / 16;
    if !surely_fits && !is_within(MAX_BYTES, |out| serialize(document, out))? {
        let limit = MAX_BYTES >> 20;
        return Err(io::Error::other(format!(
            "with its title and note it takes over {limit} MiB, so it could not be opened again; shorten them"
        )));
    }
    serialize(document, out)
}

fn serialize(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let style = ron::ser::PrettyConfig::new().struct_names(true).new_line("\n").indentor("  ");
    let mut sink = TextSink { out, error: None };
    if let Err(error) = options().to_writer_pretty(&mut sink, &contents(document), style) {
        return Err(sink.error.unwrap_or_else(|| io::Error::other(error)));
    }
    writeln!(sink.out)
}

fn contents(document: &Document) -> KnightsTour<'_, Lines<'_>> {
    let board = document.tour.board();
    let size = board.size();
    let facts = document.facts();
    let holes = if board.is_full() { None } else { Some(Lines::of_names(size, board.holes())) };
    let found_by = facts.origin.map(FoundBy::of);
    let mut version = found_by.as_ref().map_or(1, FoundBy::version);
    if facts.puzzle.is_some() || facts.goal.symmetry.is_some() {
        version = 2;
    }
    if facts.progress != Progress::default() {
        version = 3;
    }
    KnightsTour {
        version,
        title: document.title.as_str().into(),
        note: document.note.as_str().into(),
        rows: size.rows(),
        cols: size.cols(),
        holes,
        must_close: facts.goal.closed,
        must_end_on: facts.goal.end.map(|end| name(size, end)),
        must_have_symmetry: facts.goal.symmetry.map(Word),
        found_by,
        game: facts.is_game,
        puzzle: facts.puzzle.as_deref().map(|clues| puzzle(clues, &facts.progress)),
        path: path(&document.tour),
    }
}

fn puzzle(puzzle: &Puzzle, progress: &Progress) -> schema::Puzzle<'static> {
    let size = puzzle.board().size();
    let in_order = |mut numbers: Vec<(usize, Square)>| {
        numbers.sort_unstable();
        numbers.into_iter().map(|(number, square)| (number, name(size, square))).collect()
    };
    let Progress { entries, effort, is_setting } = progress;
    schema::Puzzle {
        seed: puzzle.seed,
        clues: in_order(puzzle.clues().collect()),
        numbers: in_order(entries.numbers.iter().map(|(&square, &number)| (number, square)).collect()),
        marks: in_order(entries.marks.iter().map(|&(square, number)| (number, square)).collect()),
        seconds: effort.time.map(|time| time.as_secs()),
        hints: effort.hints,
        solution_shown: effort.is_revealed,
        being_set: *is_setting,
    }
}

fn path(tour: &Tour) -> Path<'_, Lines<'_>> {
    let size = tour.board().size();
    if tour.len() > MOST_NAMED
        && let Some(start) = tour.start()
    {
        return Path::Moves { start: name(size, start), digits: Lines::of_digits(tour.moves()) };
    }
    Path::Squares(Lines::of_names(size, tour.squares()))
}

fn name(size: Size, square: Square) -> Excerpt<'static> {
    Excerpt(size.name(square).into())
}

/// Keeps the real error of a failed write. The `ron` crate's own adapter reduces it to a string,
/// and then a closed pipe could not be told from a full disk.
struct TextSink<'a> {
    out: &'a mut dyn Write,
    error: Option<io::Error>,
}

impl std::fmt::Write for TextSink<'_> {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        if let Err(error) = self.out.write_all(text.as_bytes()) {
            self.error = Some(error);
            return Err(std::fmt::Error);
        }
        Ok(())
    }
}

/// Lines that are made as they are written, so that a huge tour is never held twice.
/// Serde lends them by `&self`, so advancing the iterator needs a `RefCell`.
struct Lines<'a>(RefCell<Box<dyn Iterator<Item = String> + 'a>>);

impl<'a> Lines<'a> {
    fn of_names(size: Size, squares: impl Iterator<Item = Square> + 'a) -> Self {
        let mut names = squares.map(move |square| size.name(square));
        let next_line = move || {
            let line: Vec<String> = names.by_ref().take(NAMES_PER_LINE).collect();
            if line.is_empty() { None } else { Some(line.join(" ")) }
        };
        Self(RefCell::new(Box::new(std::iter::from_fn(next_line))))
    }

    fn of_digits(moves: &'a [Move]) -> Self {
        let digit = |knight_move: &Move| char::from(b'0' + knight_move.index() as u8);
        let lines = moves.chunks(DIGITS_PER_LINE).map(move |line| line.iter().map(digit).collect());
        Self(RefCell::new(Box::new(lines)))
    }
}

impl Serialize for Lines<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}
