//! A group of rows as the boards that are stacked in it, or as the blocks of one wide board.
//!
//! The rows are cut wherever a board might end. Pieces that share no numbers are then joined again,
//! since one board has each number once.

use std::ops::Range;

use foldhash::HashSet;

use super::rows::Row;
use super::table::{self, Entry, EntryTable};

/// Stacked boards are told apart only if they have at least this many rows and columns.
const SHORTEST_SIDE: usize = 3;

/// The rows, cut at each gap that is wider than usual, at each change of width, and where numbers repeat.
pub fn pieces(rows: &[Row], given_height: Option<usize>) -> Vec<Range<usize>> {
    let usual_gap = usual_gap(rows);
    let mut pieces = Vec::new();
    let mut start = 0;
    for end in 1..=rows.len() {
        if end == rows.len() || gap_above(rows, end) > usual_gap || width_changes(rows, end) {
            cut_at_repeats(rows, start..end, given_height, &mut pieces);
            start = end;
        }
    }
    pieces
}

/// How many lines further down a row begins than the one before it ends.
fn gap_above(rows: &[Row], index: usize) -> usize {
    rows[index].segment.line.saturating_sub(rows[index - 1].last_line)
}

fn usual_gap(rows: &[Row]) -> usize {
    let mut gaps: Vec<usize> = (1..rows.len()).map(|index| gap_above(rows, index)).collect();
    gaps.sort_unstable();
    gaps.get(gaps.len().saturating_sub(1) / 2).copied().unwrap_or(0)
}

/// Whether a few rows of one width lie above this index, and a few of another from it on.
fn width_changes(rows: &[Row], index: usize) -> bool {
    if index < SHORTEST_SIDE || rows[index - 1].filled == rows[index].filled {
        return false;
    }
    let is_even = |some: &[Row]| some.iter().all(|row| row.filled == some[0].filled);
    is_even(&rows[index - SHORTEST_SIDE..index])
        && rows.get(index..index + SHORTEST_SIDE).is_some_and(is_even)
}

/// Cuts boards apart that nothing stands between: before each row whose numbers have mostly been used.
fn cut_at_repeats(rows: &[Row], range: Range<usize>, height: Option<usize>, pieces: &mut Vec<Range<usize>>) {
    if range.len() < 2 * SHORTEST_SIDE || !has_many_repeats(&rows[range.clone()]) {
        return pieces.push(range);
    }
    let even_height = height.filter(|&height| range.len().is_multiple_of(height));
    let mut used = HashSet::default();
    let mut start = range.start;
    for index in range.clone() {
        let row = &rows[index..=index];
        let repeats = move_numbers(row).filter(|number| used.contains(number)).count();
        let is_new_board = match even_height {
            Some(height) => index - start == height,
            None => index - start >= SHORTEST_SIDE && 2 * repeats > move_numbers(row).count(),
        };
        if is_new_board && rows[index].filled >= SHORTEST_SIDE {
            pieces.push(start..index);
            start = index;
            used = HashSet::default();
        }
        used.extend(move_numbers(row));
    }
    pieces.push(start..range.end);
}

/// Whether a quarter of the numbers are repeats, in rows that count as far as a small board does.
fn has_many_repeats(rows: &[Row]) -> bool {
    /// With more numbers than this, the highest stands in for a count of the different ones.
    const MOST_COMPARED: usize = 100_000;
    let count = move_numbers(rows).count();
    let different = if count > MOST_COMPARED {
        move_numbers(rows).max().unwrap_or(0) as usize
    } else {
        move_numbers(rows).collect::<HashSet<u32>>().len()
    };
    different >= 8 && 4 * different <= 3 * count
}

/// The numbers from 1 up. A 0 may stand on any number of squares.
pub fn move_numbers<'r>(rows: &'r [Row]) -> impl Iterator<Item = u32> + 'r {
    rows.iter().flat_map(Row::numbers).filter(|&number| number > 0)
}

/// The pieces, joined into boards.
pub fn boards(rows: &[Row], pieces: &[Range<usize>]) -> Vec<Range<usize>> {
    if pieces.len() == 1 {
        return pieces.to_vec();
    }
    let mut boards: Vec<Range<usize>> = Vec::new();
    let mut used: HashSet<u32> = HashSet::default();
    let mut follows_empty_board = false;
    for piece in pieces {
        let piece_rows = &rows[piece.clone()];
        let numbers: HashSet<u32> = move_numbers(piece_rows).collect();
        let repeats = numbers.iter().filter(|number| used.contains(number)).count();
        let shares_numbers = repeats > 0 && 3 * repeats >= numbers.len().min(used.len());
        // A mask, or a board before the first move, has no numbers to share. Its 0s and 1s may stand unspaced.
        let is_drawn = |number: &u32| number.to_string().bytes().all(|digit| digit <= b'1');
        let is_empty_board =
            (piece.len() >= SHORTEST_SIDE || piece.start == 0) && numbers.iter().all(is_drawn);
        let is_set_apart = piece.start > 0 && gap_above(rows, piece.start) > 1;
        let is_new_board = shares_numbers || (is_set_apart && (is_empty_board || follows_empty_board));
        match boards.last_mut() {
            Some(board) if !is_new_board => {
                board.end = piece.end;
                used.extend(numbers);
            }
            _ => {
                boards.push(piece.clone());
                used = numbers;
            }
        }
        follows_empty_board = is_empty_board;
    }
    boards
}

/// A wide grid that was printed as blocks of columns, one below the other, as MATLAB, R and pandas do.
/// The blocks have one height, and share no numbers.
#[derive(Default)]
pub struct Blocks<'a> {
    pub table: EntryTable<'a>,
    pub span: Range<usize>,
    count: usize,
    used: HashSet<u32>,
}

impl<'a> Blocks<'a> {
    /// Takes the next piece of the text, and returns the grid that it ends, if any.
    pub fn add(&mut self, rows: &[Row<'a>]) -> Option<Self> {
        let headings = rows.iter().take(1).filter(|row| is_heading(row, rows)).count();
        let body = &rows[headings..];
        if body.len() < 3 {
            return None;
        }
        let Some(block) = block(body) else { return self.finish() };
        let numbers: Vec<u32> = block.iter().flatten().filter_map(Entry::number).filter(|&n| n > 0).collect();
        let repeats = numbers.iter().filter(|number| self.used.contains(number)).count();
        let continues = block.len() == self.table.len() && 4 * repeats <= numbers.len();

        let mut ended = None;
        if continues {
            for (row, more) in self.table.iter_mut().zip(block) {
                row.extend(more);
            }
        } else {
            ended = self.finish();
            self.table = block;
            self.span.start = rows[0].span().start;
        }
        self.span.end = rows[rows.len() - 1].span().end;
        self.count += 1;
        self.used.extend(numbers);
        ended
    }

    /// Ends the present grid, and returns it if it has several blocks.
    pub fn finish(&mut self) -> Option<Self> {
        let ended = std::mem::take(self);
        if ended.count > 1 { Some(ended) } else { None }
    }
}

/// Whether the first row numbers the columns. It has no label of its own, or else counts up by one.
fn is_heading(first: &Row, rows: &[Row]) -> bool {
    let is_shorter = rows.get(1).is_some_and(|second| first.filled < second.filled);
    let counts_up =
        first.numbers().zip(first.numbers().skip(1)).all(|(one, next)| next.checked_sub(one) == Some(1));
    is_shorter || (first.numbers().count() > 2 && counts_up)
}

/// The cells without row labels, if the rows are even, and have numbers too high to be a whole board.
fn block<'a>(rows: &[Row<'a>]) -> Option<EntryTable<'a>> {
    let width = rows[0].filled;
    if rows.iter().any(|row| row.filled != width) {
        return None;
    }
    let first_column: Vec<Entry> = rows.iter().filter_map(|row| row.filled_cells().next()).collect();
    let labels = usize::from(table::is_labels(&first_column));
    let highest = rows.iter().flat_map(Row::numbers).max()? as usize;
    if width == labels || highest <= rows.len() * (width - labels) {
        return None;
    }
    Some(rows.iter().map(|row| row.filled_cells().skip(labels).collect()).collect())
}
