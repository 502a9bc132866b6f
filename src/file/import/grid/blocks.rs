//! A wide grid that was printed as blocks of columns, one below the other, as MATLAB, R and pandas do.

use std::ops::Range;

use foldhash::HashSet;

use super::entry::Entry;
use super::rows::Row;
use super::table::{self, EntryTable};

/// Blocks of one height that share no numbers, side by side.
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
