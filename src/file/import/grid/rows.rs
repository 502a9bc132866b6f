//! Segments as groups of rows, without the borders, labels and prose around them.

use std::ops::Range;

use super::entry::{Entry, SEPARATORS};
use super::segment::{Enclosure, Segment};
use crate::board::Size;

/// No board has more rows or columns, so longer groups and rows are not grids.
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
    /// Whether a blank line stands above it.
    pub is_after_gap: bool,
}

impl<'a> Row<'a> {
    fn new(segment: Segment<'a>) -> Self {
        let (label, rest) = segment.text.rsplit_once([':', '=']).unwrap_or(("", segment.text));
        let mut cells: Vec<Entry> = Entry::split(rest).take(LONGEST + 1).collect();
        let label_length = label_length(&cells);
        cells.drain(..label_length);
        Self {
            filled: cells.iter().filter(|cell| cell.is_filled()).count(),
            cells,
            is_delimited: rest.trim().contains(SEPARATORS),
            is_labelled: label_length > 0 || label.contains(char::is_alphabetic),
            is_after_gap: false,
            segment,
        }
    }

    /// Where it stands in the text, in bytes.
    pub fn span(&self) -> Range<usize> {
        self.segment.start..self.segment.start + self.segment.text.len()
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = Entry<'a>> + '_ {
        self.cells.iter().copied().filter(Entry::is_filled)
    }

    /// The numbers in its cells.
    pub fn numbers(&self) -> impl Iterator<Item = u32> + '_ {
        self.cells.iter().filter_map(Entry::number)
    }

    /// Whether it is mostly words, or a statement such as `N = 8`, or too long for any board.
    fn is_prose(&self) -> bool {
        let words = self.cells.iter().filter(|cell| cell.is_word()).count();
        let is_statement = self.is_labelled && self.segment.is_whole_line && (self.filled <= 2 || words > 0);
        is_statement || 3 * words > self.filled || self.cells.len() > LONGEST
    }

    /// Adds the cells of a later piece of the same line, and drops all blanks.
    fn append(&mut self, piece: &Self) {
        if self.cells.len() > self.filled {
            self.cells.retain(Entry::is_filled);
        }
        self.cells.extend(piece.filled_cells());
        self.filled = self.cells.len();
        self.is_delimited = true;
    }
}

/// How many cells at the start of a row are the words of a label, or blanks among them.
fn label_length(cells: &[Entry]) -> usize {
    let mut length = 0;
    for (index, cell) in cells.iter().enumerate() {
        // A single letter may be a label too, but only a whole column of them can tell.
        let is_label = cell.is_word() && cell.text.len() > 1 && !cell.text.starts_with('-');
        if is_label {
            length = index + 1;
        } else if cell.is_filled() {
            break;
        }
    }
    length
}

/// Gathers consecutive rows that hold mostly numbers and marks. Blank lines and rules do not end a group.
#[derive(Default)]
pub struct RowGrouper<'a> {
    group: Vec<Row<'a>>,
    is_after_gap: bool,
    /// Whether the last row began with a lone cell, as `[ 1][20][ 5]` and R's `[1,] 1 20 5` do.
    /// The rest of its line then belongs to it.
    is_in_pieces: bool,
}

impl<'a> RowGrouper<'a> {
    /// Takes the next segment, and returns the group that it ends, if any.
    pub fn add(&mut self, segment: Segment<'a>) -> Option<Vec<Row<'a>>> {
        if is_rule(segment.text) {
            return None;
        }
        let mut row = Row::new(segment);
        if row.is_prose() {
            return self.finish();
        }
        if row.filled == 0 {
            if row.segment.is_whole_line {
                self.is_after_gap = true;
            }
            return None;
        }
        if let Some(last) = self.row_continued_by(&row) {
            last.append(&row);
            return None;
        }

        let mut ended = None;
        if self.group.last().is_some_and(|last| last.segment.enclosure != row.segment.enclosure) {
            ended = self.finish();
        }
        self.is_in_pieces = row.filled == 1;
        row.is_after_gap = self.is_after_gap;
        self.is_after_gap = false;
        if self.group.len() <= LONGEST {
            self.group.push(row);
        }
        ended
    }

    /// The last row, if `piece` is more of it.
    fn row_continued_by(&mut self, piece: &Row) -> Option<&mut Row<'a>> {
        let last = self.group.last_mut()?;
        let is_on_same_line = last.segment.line == piece.segment.line;
        let is_inner_list = piece.filled > 1 && matches!(piece.segment.enclosure, Enclosure::Nested(_));
        let continues = self.is_in_pieces && is_on_same_line && !is_inner_list && last.filled < LONGEST;
        if continues { Some(last) } else { None }
    }

    /// Ends the present group, and returns it if it could be a grid.
    pub fn finish(&mut self) -> Option<Vec<Row<'a>>> {
        let group = std::mem::take(&mut self.group);
        let has_enough_rows = (2..=LONGEST).contains(&group.len());
        let has_board_on_one_line = group.iter().any(|row| row.filled >= 25);
        if !has_enough_rows && !has_board_on_one_line {
            return None;
        }
        let has_a_start = group.iter().flat_map(Row::numbers).any(|number| number <= 2);
        if has_a_start { Some(group) } else { None }
    }
}

/// Whether a line is only a border.
pub fn is_rule(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
        && ["---", "+-", "==", "──", "━━", "══"].iter().any(|rule| text.contains(rule))
}
