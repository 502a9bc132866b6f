//! Writing RON.

use std::cell::RefCell;
use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::Document;
use super::ron_schema::{FoundBy, KnightsTour, Path, Text, VERSION, options};
use crate::board::{Move, Size, Square};

/// A path of up to this many squares is written as names, for people to read and edit.
const MOST_NAMED: usize = 2500;
const NAMES_PER_LINE: usize = 10;
const DIGITS_PER_LINE: usize = 250;

pub fn write(document: &Document, out: &mut dyn Write) -> io::Result<()> {
    let tour = &document.tour;
    let (board, size) = (tour.board(), tour.board().size());
    let name = |square| Text(size.name(square).into());
    let file = KnightsTour {
        version: VERSION,
        title: document.title.as_str().into(),
        note: document.note.as_str().into(),
        rows: size.rows(),
        cols: size.cols(),
        holes: (!board.is_full()).then(|| Lines::of_names(size, board.holes())),
        must_close: document.goal.closed,
        must_end_on: document.goal.end.map(name),
        found_by: document.origin.map(|origin| FoundBy {
            strategy: origin.method.strategy,
            tie_break: origin.method.tie_break,
            move_order: origin.method.move_order,
            seed: origin.method.seed,
            placements: origin.placements,
        }),
        game: document.is_game,
        path: match tour.start() {
            Some(start) if tour.len() > MOST_NAMED => {
                Path::Moves { start: name(start), digits: Lines::of_digits(tour.moves()) }
            }
            _ => Path::Squares(Lines::of_names(size, tour.squares())),
        },
    };
    let style = ron::ser::PrettyConfig::new().struct_names(true).new_line("\n").indentor("  ");
    let mut text = TextSink { out, error: None };
    let result = options().to_writer_pretty(&mut text, &file, style);
    result.map_err(|error| text.error.take().unwrap_or_else(|| io::Error::other(error)))?;
    writeln!(text.out)
}

/// Keeps the real error of a failed write. The `ron` crate's own adapter reduces it to a string,
/// and then a closed pipe could not be told from a full disk.
struct TextSink<'a> {
    out: &'a mut dyn Write,
    error: Option<io::Error>,
}

impl std::fmt::Write for TextSink<'_> {
    fn write_str(&mut self, text: &str) -> std::fmt::Result {
        self.error = self.out.write_all(text.as_bytes()).err();
        if self.error.is_some() { Err(std::fmt::Error) } else { Ok(()) }
    }
}

/// Lines that are made as they are written, so that a huge tour is never held twice.
struct Lines<'a>(RefCell<Box<dyn Iterator<Item = String> + 'a>>);

impl<'a> Lines<'a> {
    fn of_names(size: Size, mut squares: impl Iterator<Item = Square> + 'a) -> Self {
        Self(RefCell::new(Box::new(std::iter::from_fn(move || {
            let names: Vec<String> =
                squares.by_ref().take(NAMES_PER_LINE).map(|square| size.name(square)).collect();
            (!names.is_empty()).then(|| names.join(" "))
        }))))
    }

    fn of_digits(moves: &'a [Move]) -> Self {
        let digit = |knight_move: &Move| char::from(b'0' + knight_move.index() as u8);
        Self(RefCell::new(Box::new(
            moves.chunks(DIGITS_PER_LINE).map(move |line| line.iter().map(digit).collect()),
        )))
    }
}

impl Serialize for Lines<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}
