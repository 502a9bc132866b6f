//! A grid in which only some numbers are given.
//!
//! To the reader of tours, such a grid is a wrong answer. So this one is asked separately, and
//! takes a text that holds just one grid: a row on each line, with any titles above or below.

use super::grid::{Content, Entry, is_labels, is_rule};
use crate::board::{Board, Move, Numbering, Size, Square};
use crate::file::ReadError;
use crate::file::disk::{MAX_SMALL_FILE, too_large};
use crate::file::text::error_at;
use crate::puzzle::Puzzle;
use crate::words::{counted, quoted};

/// A puzzle, and how its text counts.
pub struct Clues {
    pub puzzle: Puzzle,
    pub numbering: Numbering,
}

struct Row<'a> {
    line: usize,
    cells: Vec<Entry<'a>>,
}

pub fn read(text: &str) -> Result<Clues, ReadError> {
    if text.len() > MAX_SMALL_FILE {
        return Err(too_large(MAX_SMALL_FILE, "a grid of clues"));
    }
    let rows = rectangle(text)?;
    let size = Size::from_wide(rows.len() as u64, rows[0].cells.len() as u64)?;
    let cells: Vec<(Square, &Entry)> = size.squares().zip(rows.iter().flat_map(|row| &row.cells)).collect();

    // Dashes and the like are holes in a tour's grid. Here they are empty squares, unless full stops are.
    let has_full_stops = cells.iter().any(|(_, cell)| cell.content == Content::Unvisited);
    let is_hole = |cell: &Entry| {
        cell.content == Content::Hole && (has_full_stops || !cell.text.starts_with(['-', '–', '_', '*']))
    };
    let holes = cells.iter().filter(|(_, cell)| is_hole(cell)).map(|&(square, _)| square);
    let mut puzzle = Puzzle::new(Board::with_holes(size, holes)?)?;

    let numbering = numbering(&cells);
    for (square, cell) in cells {
        let number = match (cell.content, numbering) {
            (Content::Number(number), Numbering::FromZero) => number as usize + 1,
            (Content::Number(number @ 1..), Numbering::FromOne) => number as usize,
            (Content::Number(_) | Content::Hole | Content::Unvisited | Content::Blank, _) => continue,
            (Content::Knight | Content::Word, _) => {
                let word = quoted(cell.text);
                let cause = format!("a cell must be a number, a hole (#) or empty (.), not {word}");
                return Err(error_at(text, cell.text, cause));
            }
        };
        puzzle.give(number, square).map_err(|error| error_at(text, cell.text, error))?;
    }
    Ok(Clues { puzzle, numbering })
}

/// A lone 0 starts the count, unless the 1 is no move from it. Any other zeros are empty squares.
fn numbering(cells: &[(Square, &Entry)]) -> Numbering {
    let squares_with = |number: u32| -> Vec<Square> {
        cells.iter().filter(|(_, cell)| cell.number() == Some(number)).map(|&(square, _)| square).collect()
    };
    let [zero] = squares_with(0)[..] else { return Numbering::FromOne };
    let leads_to_one = squares_with(1).into_iter().all(|one| Move::between(zero, one).is_some());
    if leads_to_one { Numbering::FromZero } else { Numbering::FromOne }
}

/// The rows of the grid, without titles, borders and labels. There is at least one, and all are equally long.
fn rectangle(text: &str) -> Result<Vec<Row<'_>>, ReadError> {
    let mut rows = Vec::new();
    for (line, words) in (1..).zip(text.lines()) {
        let cells: Vec<Entry> = Entry::split(without_frame(words)).collect();
        let is_empty = cells.len() == 1 && !cells[0].is_filled();
        if !is_empty && !is_rule(words) {
            rows.push(Row { line, cells });
        }
    }
    let first = rows.iter().position(|row| !is_title(row));
    let last = rows.iter().rposition(|row| !is_title(row));
    let (Some(first), Some(last)) = (first, last) else {
        return Err(ReadError::unreadable("no grid of clues was recognised in it"));
    };
    let mut rows: Vec<Row> = rows.drain(first..=last).collect();

    let width = rows[0].cells.len();
    if let Some(odd) = rows.iter().find(|row| row.cells.len() != width) {
        let cells = counted(odd.cells.len(), "cell");
        let cause = format!(
            "this row has {cells}, where the first has {width}; mark each empty square with a full stop"
        );
        return Err(ReadError::on_line(odd.line, cause));
    }
    remove_labels(&mut rows);
    Ok(rows)
}

/// A line without the bars or the brackets round it. Tabs stay, since they mark empty cells off.
fn without_frame(line: &str) -> &str {
    let line = line.trim_matches(' ');
    let line = line.strip_suffix("],").unwrap_or(line);
    line.trim_matches(['[', ']', '|', '│', '┃', '║'])
}

/// Whether it is prose, or the letters of the columns.
fn is_title(row: &Row) -> bool {
    let words = row.cells.iter().filter(|cell| cell.is_word()).count();
    words > 0 && 3 * words >= row.cells.len()
}

/// Removes the numbers of the columns above the grid, and those of the rows on its left.
fn remove_labels(rows: &mut Vec<Row>) {
    let is_numeric_labels =
        |cells: &[Entry]| cells.iter().all(|cell| cell.number().is_some()) && is_labels(cells);
    if rows.len() > 1 && is_numeric_labels(&rows[0].cells[1..]) {
        rows.remove(0);
    }
    let first_column: Vec<Entry> = rows.iter().map(|row| row.cells[0]).collect();
    if is_numeric_labels(&first_column) {
        for row in rows {
            row.cells.remove(0);
        }
    }
}
