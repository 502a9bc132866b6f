//! A tour as text. Each of these reads back as the same tour.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::Options;
use crate::board::{Board, Square};
use crate::tour::{Tour, Trail};

/// Numbers in columns, with `#` for a hole and `.` for an unvisited square.
/// The columns are lined up only if the separator is a space.
pub fn write_grid(
    tour: &Tour,
    trail: &Trail,
    options: Options,
    separator: char,
    out: &mut dyn Write,
) -> io::Result<()> {
    let board = tour.board();
    let highest = options.notation.number(tour.len());
    let width = if separator == ' ' { highest.to_string().len() } else { 0 };
    for square in board.size().squares() {
        let ends_row = square.col() + 1 == board.size().cols();
        let gap = if ends_row { '\n' } else { separator };
        if let Some(number) = trail.number(square) {
            write!(out, "{:>width$}{gap}", options.notation.number(number))?;
        } else {
            let mark = if board.contains(square) { '.' } else { '#' };
            write!(out, "{mark:>width$}{gap}")?;
        }
    }
    Ok(())
}

/// Names on one line, after a line that gives the board if the names alone do not.
pub fn write_moves(tour: &Tour, out: &mut dyn Write) -> io::Result<()> {
    let board = tour.board();
    if !board.is_full() || !tour.is_complete() {
        write_board_line(board, out)?;
    }
    for (number, square) in (1..).zip(tour.squares()) {
        let gap = if number == tour.len() { '\n' } else { ' ' };
        write!(out, "{}{gap}", board.name(square))?;
    }
    Ok(())
}

/// Such as `# 8x8 board, holes: d4 e5`.
fn write_board_line(board: &Board, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "# {}x{} board", board.size().rows(), board.size().cols())?;
    if !board.is_full() {
        write!(out, ", holes:")?;
    }
    for hole in board.holes() {
        write!(out, " {}", board.name(hole))?;
    }
    writeln!(out)
}

/// What the JSON of a search says beside the path.
#[derive(Serialize)]
pub struct Summary {
    pub outcome: &'static str,
    pub placements: u64,
    pub reason: Option<String>,
}

#[derive(Serialize)]
struct JsonTour<'a> {
    #[serde(flatten)]
    summary: Option<Summary>,
    rows: u16,
    cols: u16,
    holes: Vec<[u16; 2]>,
    closed: bool,
    #[serde(serialize_with = "serialize_pairs")]
    path: &'a Tour,
}

/// One object on one line, with each square as `[row, column]`.
pub fn write_json(tour: &Tour, summary: Option<Summary>, out: &mut dyn Write) -> io::Result<()> {
    let board = tour.board();
    let json = JsonTour {
        summary,
        rows: board.size().rows(),
        cols: board.size().cols(),
        holes: board.holes().map(pair).collect(),
        closed: tour.ends_meet(),
        path: tour,
    };
    serde_json::to_writer(&mut *out, &json)?;
    writeln!(out)
}

fn pair(square: Square) -> [u16; 2] {
    [square.row(), square.col()]
}

/// Writes the squares one by one, so that a huge path is never held as a list.
fn serialize_pairs<S: Serializer>(tour: &Tour, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(tour.squares().map(pair))
}
