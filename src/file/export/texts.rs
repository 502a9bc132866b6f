//! A tour as text. Each of these reads back as the same tour.

use std::io::{self, Write};

use serde::{Serialize, Serializer};

use super::{Field, write_csv_row};
use crate::board::{Board, Naming, Notation, Square};
use crate::file::Document;
use crate::puzzle::Puzzle;
use crate::tour::{Tour, Trail};

/// Numbers in columns that are lined up, with `#` for a hole and `.` for an unvisited square.
pub fn write_grid(
    document: &Document,
    trail: &Trail,
    notation: Notation,
    out: &mut dyn Write,
) -> io::Result<()> {
    let board = document.tour.board();
    let last = document.puzzle.as_deref().map_or(document.tour.len(), Puzzle::last_number);
    let width = notation.number(last).to_string().len();
    for square in board.size().squares() {
        let ends_row = square.col() + 1 == board.size().cols();
        let gap = if ends_row { '\n' } else { ' ' };
        match number_on(square, document, trail) {
            Some(number) => write!(out, "{:>width$}{gap}", notation.number(number))?,
            None => write!(out, "{:>width$}{gap}", mark_on(square, board))?,
        }
    }
    Ok(())
}

/// The same grid as CSV.
pub fn write_csv_grid(
    document: &Document,
    trail: &Trail,
    notation: Notation,
    out: &mut dyn Write,
) -> io::Result<()> {
    let board = document.tour.board();
    let mut row = Vec::new();
    for square in board.size().squares() {
        row.push(match number_on(square, document, trail) {
            Some(number) => Field::number(notation.number(number)),
            None => Field::text(mark_on(square, board)),
        });
        if square.col() + 1 == board.size().cols() {
            write_csv_row(&row, out)?;
            row.clear();
        }
    }
    Ok(())
}

/// The square's place in the path, or else the number that is written or given there.
fn number_on(square: Square, document: &Document, trail: &Trail) -> Option<usize> {
    let written = document.progress.entries.numbers.get(&square).copied();
    trail.number(square).or(written).or_else(|| document.puzzle.as_ref()?.number_on(square))
}

/// What a grid shows for a square without a number.
fn mark_on(square: Square, board: &Board) -> char {
    if board.contains(square) { '.' } else { '#' }
}

/// Names on one line, after a line that gives the board if the names alone do not.
pub fn write_moves(tour: &Tour, notation: Notation, out: &mut dyn Write) -> io::Result<()> {
    let board = tour.board();
    // Pairs alone would not say which is the row, or that they count from 0.
    if !board.is_full() || !tour.is_complete() || notation.naming == Naming::RowAndColumn {
        write_board_line(board, notation, out)?;
    }
    for (number, square) in (1..).zip(tour.squares()) {
        let gap = if number == tour.len() { '\n' } else { ' ' };
        write!(out, "{}{gap}", notation.square(board.size(), square))?;
    }
    Ok(())
}

/// Such as `# 8x8 board, holes: d4 e5`.
fn write_board_line(board: &Board, notation: Notation, out: &mut dyn Write) -> io::Result<()> {
    let size = board.size();
    write!(out, "# {}x{} board", size.rows(), size.cols())?;
    if notation.naming == Naming::RowAndColumn {
        write!(out, ", squares as (row, column) from 0")?;
    }
    if !board.is_full() {
        write!(out, ", holes:")?;
    }
    for hole in board.holes() {
        write!(out, " {}", notation.square(size, hole))?;
    }
    writeln!(out)
}

/// What the JSON of a search says beside the path.
#[derive(Serialize)]
pub struct Summary {
    pub outcome: &'static str,
    pub placements: u64,
    pub reason: Option<String>,
    /// Whether the path is proved to be the longest, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proved: Option<bool>,
}

#[derive(Serialize)]
struct JsonTour<'a> {
    #[serde(flatten)]
    summary: Option<Summary>,
    rows: u16,
    cols: u16,
    holes: Vec<[u16; 2]>,
    closed: bool,
    path: JsonPath<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clues: Option<Vec<JsonClue>>,
}

#[derive(Serialize)]
struct JsonClue {
    number: usize,
    square: [u16; 2],
}

/// One object on one line, with each square as `[row, column]`, and the clues if there is a puzzle.
pub fn write_json(
    tour: &Tour,
    summary: Option<Summary>,
    puzzle: Option<&Puzzle>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let board = tour.board();
    let clue = |(number, square)| JsonClue { number, square: Square::pair(square) };
    let json = JsonTour {
        summary,
        rows: board.size().rows(),
        cols: board.size().cols(),
        holes: board.holes().map(Square::pair).collect(),
        closed: tour.ends_meet(),
        path: JsonPath(Some(tour)),
        clues: puzzle.map(|puzzle| puzzle.clues().map(clue).collect()),
    };
    serde_json::to_writer(&mut *out, &json)?;
    writeln!(out)
}

/// A path as a list of `[row, column]`. It is written square by square, so a huge one is never held as a list.
pub struct JsonPath<'a>(pub Option<&'a Tour>);

impl Serialize for JsonPath<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.into_iter().flat_map(Tour::squares).map(Square::pair))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;

    fn assert_pairs_read_back(tour: &Tour) {
        let notation = Notation { naming: Naming::RowAndColumn, ..Notation::default() };
        let mut text = Vec::new();
        write_moves(tour, notation, &mut text).unwrap();
        assert_eq!(&Document::from_bytes(&text).unwrap().tour, tour);
    }

    #[test]
    fn a_list_by_row_and_column_reads_back_even_if_no_coordinate_is_0() {
        let size = Size::new(5, 7).unwrap();
        let path = [(1, 1), (3, 2), (1, 3), (2, 5)].map(|(row, col)| Square::new(row, col));
        let holes = [(2, 2), (3, 4), (4, 6)].map(|(row, col)| Square::new(row, col));
        for board in [Board::new(size), Board::with_holes(size, holes).unwrap()] {
            for length in 0..=path.len() {
                let squares = path[..length].iter().copied();
                assert_pairs_read_back(&Tour::from_squares(board.clone(), squares).unwrap());
            }
        }
        let single = Board::new(Size::new(1, 1).unwrap());
        assert_pairs_read_back(&Tour::from_squares(single, [Square::new(0, 0)]).unwrap());
    }
}
