//! A tour as text. Each of these reads back as the same tour.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::Options;
use crate::board::Square;
use crate::tour::{Tour, Trail};

/// Numbers in columns, with `#` for a hole and `.` for an unvisited square. Only spaces are padded.
pub fn write_grid(
    tour: &Tour,
    trail: &Trail,
    options: Options,
    separator: char,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (board, shift) = (tour.board(), usize::from(options.from_zero));
    let width = if separator == ' ' { tour.len().saturating_sub(shift).to_string().len() } else { 0 };
    for square in board.size().squares() {
        let gap = if square.col() + 1 == board.size().cols() { '\n' } else { separator };
        match trail.number(square) {
            Some(number) => write!(out, "{:>width$}{gap}", number - shift)?,
            None => write!(out, "{:>width$}{gap}", if board.contains(square) { '.' } else { '#' })?,
        }
    }
    Ok(())
}

/// Names on one line, after a line that gives the board if the names alone do not.
pub fn write_moves(tour: &Tour, out: &mut dyn Write) -> io::Result<()> {
    let board = tour.board();
    if !(board.is_full() && tour.is_complete()) {
        write!(
            out,
            "# {}x{} board{}",
            board.size().rows(),
            board.size().cols(),
            if board.is_full() { "" } else { ", holes:" }
        )?;
        board.holes().try_for_each(|hole| write!(out, " {}", board.name(hole)))?;
        writeln!(out)?;
    }
    for (number, square) in (1..).zip(tour.squares()) {
        let gap = if number == tour.len() { '\n' } else { ' ' };
        write!(out, "{}{gap}", board.name(square))?;
    }
    Ok(())
}

/// What the JSON of a search says beside the path.
#[derive(Serialize)]
pub struct Summary {
    pub outcome: &'static str,
    pub placements: u64,
    pub reason: Option<String>,
}

pub fn write_json(tour: &Tour, summary: Option<Summary>, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Json<'a> {
        #[serde(flatten)]
        summary: Option<Summary>,
        rows: u16,
        cols: u16,
        holes: Vec<[u16; 2]>,
        closed: bool,
        #[serde(serialize_with = "pairs")]
        path: &'a Tour,
    }
    fn pair(square: Square) -> [u16; 2] {
        [square.row(), square.col()]
    }
    fn pairs<S: Serializer>(tour: &Tour, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(tour.squares().map(pair))
    }

    let (size, holes) = (tour.board().size(), tour.board().holes().map(pair).collect());
    let json =
        Json { summary, rows: size.rows(), cols: size.cols(), holes, closed: tour.ends_meet(), path: tour };
    serde_json::to_writer(&mut *out, &json)?;
    writeln!(out)
}
