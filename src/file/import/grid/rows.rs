//! Segments as blocks of rows, without the borders, labels and chatter around them.

use std::ops::Range;

use super::entry::{Entry, SEPARATORS};
use super::segment::{Enclosure, Segment};
use crate::board::Size;

/// No board has more rows or columns, so longer blocks and rows are not grids.
const LONGEST: usize = Size::MAX_SIDE as usize + 8;

/// The cells of one row.
pub struct Row<'a> {
    pub cells: Vec<Entry<'a>>,
    /// How many of them are not blank.
    pub filled: usize,
    pub segment: Segment<'a>,
    /// Whether separators mark its cells off, so that an empty one keeps its place.
    pub is_delimited: bool,
    /// Whether words stood before the cells, as a prompt does, or `Row 3:`.
    pub is_labelled: bool,
    pub is_after_gap: bool,
}

impl<'a> Row<'a> {
    fn new(segment: Segment<'a>) -> Self {
        let (label, rest) = segment.text.rsplit_once([':', '=']).unwrap_or(("", segment.text));
        let mut cells: Vec<Entry> = Entry::split(rest).take(LONGEST + 1).collect();
        // A single letter may be a label too, but only a whole column of them can tell.
        let is_label = |cell: &Entry| cell.is_word() && cell.text.len() > 1 && !cell.text.starts_with('-');
        let lead = cells.iter().take_while(|cell| is_label(cell) || !cell.is_filled()).count();
        let words = cells[..lead].iter().rposition(is_label).map_or(0, |last| last + 1);
        cells.drain(..words);
        Self {
            filled: cells.iter().filter(|cell| cell.is_filled()).count(),
            cells,
            is_delimited: rest.trim().contains(SEPARATORS),
            is_labelled: words > 0 || label.contains(char::is_alphabetic),
            is_after_gap: false,
            segment,
        }
    }

    pub fn span(&self) -> Range<usize> {
        self.segment.start..self.segment.start + self.segment.text.len()
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = Entry<'a>> + '_ {
        self.cells.iter().copied().filter(Entry::is_filled)
    }

    /// Whether it is prose, or a statement such as `N = 8`.
    fn is_chatter(&self) -> bool {
        let words = self.cells.iter().filter(|cell| cell.is_word()).count();
        let is_statement = self.is_labelled && self.segment.is_whole_line && (self.filled <= 2 || words > 0);
        is_statement || 3 * words > self.filled || self.cells.len() > LONGEST
    }
}

/// Gathers runs of rows that hold mostly numbers and marks. Blank lines and rules do not end a run.
#[derive(Default)]
pub struct RowGrouper<'a> {
    block: Vec<Row<'a>>,
    is_after_gap: bool,
    /// Whether the last row began with a lone cell, as `[ 1][20][ 5]` and R's `[1,] 1 20 5` do.
    is_piecemeal: bool,
}

impl<'a> RowGrouper<'a> {
    /// Takes the next segment, and returns the block that it ends, if any.
    pub fn add(&mut self, segment: Segment<'a>) -> Option<Vec<Row<'a>>> {
        if is_rule(segment.text) {
            return None;
        }
        let mut row = Row::new(segment);
        if row.is_chatter() {
            return self.finish();
        }
        if row.filled == 0 {
            self.is_after_gap |= row.segment.is_whole_line;
            return None;
        }
        if let Some(last) = self.block.last_mut().filter(|last| last.segment.line == row.segment.line) {
            let is_inner_list = row.filled > 1 && matches!(row.segment.enclosure, Enclosure::Nested(_));
            if self.is_piecemeal && !is_inner_list && last.filled < LONGEST {
                if last.cells.len() > last.filled {
                    last.cells.retain(Entry::is_filled);
                }
                last.cells.extend(row.filled_cells());
                last.filled = last.cells.len();
                last.is_delimited = true;
                return None;
            }
        }

        let is_enclosed_alike =
            self.block.last().is_none_or(|last| last.segment.enclosure == row.segment.enclosure);
        let ended = if is_enclosed_alike { None } else { self.finish() };
        self.is_piecemeal = row.filled == 1;
        row.is_after_gap = std::mem::take(&mut self.is_after_gap);
        if self.block.len() <= LONGEST {
            self.block.push(row);
        }
        ended
    }

    /// Ends the present block, and returns it if it could be a grid.
    pub fn finish(&mut self) -> Option<Vec<Row<'a>>> {
        let block = std::mem::take(&mut self.block);
        let mut numbers = block.iter().flat_map(|row| &row.cells).filter_map(Entry::number);
        let could_be_grid = (2..=LONGEST).contains(&block.len()) || block.iter().any(|row| row.filled >= 25);
        (could_be_grid && numbers.any(|number| number <= 2)).then_some(block)
    }
}

/// Whether a line is only a border.
pub fn is_rule(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
        && ["---", "+-", "==", "──", "━━", "══"].iter().any(|rule| text.contains(rule))
}
