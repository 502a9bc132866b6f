//! Text cut at brackets and line ends, and gathered into groups of rows without borders, labels and prose.

use std::ops::Range;

use super::table::{Entry, SEPARATORS};
use crate::board::Size;
use crate::file::import::source::line_ends;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// A piece of text with no bracket in it.
pub struct Segment<'a> {
    pub text: &'a str,
    /// Where it begins, in bytes and in lines.
    pub start: usize,
    pub line: usize,
    pub is_whole_line: bool,
    pub enclosure: Enclosure,
}

/// The brackets round a segment. The rows of one grid all have the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Enclosure {
    None,
    /// One pair, which opens with this character.
    Single(u8),
    /// An inner list of the list that opens at this byte.
    Nested(u32),
}

/// The segments of a text. An inner list may wrap, so line ends do not cut it.
pub fn segments(text: &str) -> impl Iterator<Item = Segment<'_>> {
    let mut cutter =
        Cutter { text, has_commas: text.contains(','), line: 1, start_line: 1, ..Cutter::default() };
    // One more line end finishes the last segment.
    let characters = text.char_indices().chain([(text.len(), '\n')]);
    characters.filter_map(move |(at, character)| cutter.take(at, character))
}

/// Goes through a text, one character at a time.
#[derive(Default)]
struct Cutter<'a> {
    text: &'a str,
    has_commas: bool,
    /// Where each bracket stands that has not been closed yet, in bytes.
    open_brackets: Vec<u32>,
    line: usize,
    /// Where the present segment began, in bytes and in lines.
    start: usize,
    start_line: usize,
    /// Whether the present segment has a digit with a space after it.
    has_spaced_numbers: bool,
}

impl<'a> Cutter<'a> {
    /// Takes the character at byte `at`, and returns the segment that it ends, if any.
    fn take(&mut self, at: usize, character: char) -> Option<Segment<'a>> {
        if character == '\n' {
            self.line += 1;
        } else if character == ' ' && self.text[..at].ends_with(|c: char| c.is_ascii_digit()) {
            self.has_spaced_numbers = true;
        }
        if !self.ends_segment(at, character) {
            return None;
        }

        let starts_line = self.start == 0 || self.text[..self.start].ends_with('\n');
        let segment = Segment {
            text: &self.text[self.start..at],
            start: self.start,
            line: self.start_line,
            is_whole_line: starts_line && character == '\n',
            enclosure: self.enclosure(),
        };
        if OPENERS.contains(&character) {
            self.open_brackets.push(at as u32);
        } else if CLOSERS.contains(&character) {
            self.open_brackets.pop();
        }
        self.start = at + 1;
        self.start_line = self.line;
        self.has_spaced_numbers = false;
        Some(segment)
    }

    fn ends_segment(&self, at: usize, character: char) -> bool {
        match character {
            '\n' => {
                let is_inner_list =
                    self.open_brackets.len() >= 2 && self.text[..self.start].ends_with(OPENERS);
                !is_inner_list || at == self.text.len()
            }
            // In `[1 4 7; 12 9 2]` a semicolon ends a row, and in `[1; 4; 7]` only a cell.
            ';' => self.open_brackets.len() == 1 && (self.has_commas || self.has_spaced_numbers),
            _ => OPENERS.contains(&character) || CLOSERS.contains(&character),
        }
    }

    fn enclosure(&self) -> Enclosure {
        match self.open_brackets[..] {
            [] => Enclosure::None,
            [only] => Enclosure::Single(self.text.as_bytes()[only as usize]),
            [.., outer, _] => Enclosure::Nested(outer),
        }
    }
}

/// No board has more rows or columns, so longer groups and rows are not grids.
const LONGEST: usize = Size::MAX_SIDE as usize + 8;

/// The cells of one row.
pub struct Row<'a> {
    pub cells: Vec<Entry<'a>>,
    /// How many of them are not blank.
    pub filled: usize,
    /// Its first piece, and where its last one ends, in bytes and in lines.
    pub segment: Segment<'a>,
    end: usize,
    pub last_line: usize,
    /// The label before the cells, if it is one word. It may be a cell itself.
    label_cells: Vec<Entry<'a>>,
    /// Whether separators mark its cells off, so that an empty one keeps its place.
    pub is_delimited: bool,
    /// Whether words stood before the cells, as a prompt does, or `Row 3:`.
    pub is_labelled: bool,
    /// Whether a blank line stands above it.
    pub is_after_gap: bool,
}

impl<'a> Row<'a> {
    pub fn new(segment: Segment<'a>) -> Self {
        let (label, rest) = segment.text.rsplit_once([':', '=']).unwrap_or(("", segment.text));
        let mut cells: Vec<Entry> = Entry::split(rest).take(LONGEST + 1).collect();
        let label_length = label_length(&cells);
        let mut label_cells: Vec<Entry> = cells.drain(..label_length).collect();
        if label_cells.iter().filter(|cell| cell.is_filled()).count() > 1 {
            label_cells.clear();
        }
        Self {
            label_cells,
            end: segment.start + segment.text.len(),
            last_line: segment.line + line_ends(segment.text.as_bytes()),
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
        self.segment.start..self.end
    }

    /// Takes its label for cells after all, if that gives it the width of the other rows.
    pub fn restore_cells(&mut self, width: usize) {
        let lost = self.label_cells.iter().filter(|cell| cell.is_filled()).count();
        if lost > 0 && self.filled + lost == width {
            self.cells.splice(0..0, self.label_cells.drain(..));
            self.filled = width;
            self.is_labelled = false;
        }
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = Entry<'a>> + '_ {
        self.cells.iter().copied().filter(Entry::is_filled)
    }

    /// The numbers in its cells.
    pub fn numbers(&self) -> impl Iterator<Item = u32> + '_ {
        self.cells.iter().filter_map(Entry::number)
    }

    /// Whether it is mostly words, or a statement such as `N = 8`, or too long for any board.
    pub fn is_prose(&self) -> bool {
        // A word that repeats is a mark for a square, and counts once.
        let mut all_words = self.cells.iter().filter(|cell| cell.is_word());
        let mark = all_words.next().map(|cell| cell.text);
        let words = usize::from(mark.is_some()) + all_words.filter(|cell| Some(cell.text) != mark).count();
        let is_label_a_mark = self.label_cells.iter().any(|cell| Some(cell.text) == mark);
        let is_labelled = self.is_labelled && !is_label_a_mark;
        let is_statement = is_labelled && self.segment.is_whole_line && (self.filled <= 2 || words > 0);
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
        self.end = piece.end;
        if piece.segment.enclosure == Enclosure::None {
            self.segment.enclosure = Enclosure::None;
        }
    }
}

/// How many cells at the start of a row are the words of a label, or blanks among them.
fn label_length(cells: &[Entry]) -> usize {
    let mut length = 0;
    for (index, cell) in cells.iter().enumerate() {
        // A single letter may be a label too, but only a whole column of them can tell.
        let is_label = cell.is_word() && cell.text.chars().count() > 1 && !cell.text.starts_with('-');
        if is_label {
            length = index + 1;
        } else if cell.is_filled() {
            break;
        }
    }
    // One word said several times is a mark for squares, such as `n/a`.
    let words: Vec<&str> =
        cells[..length].iter().filter(|cell| cell.is_filled()).map(|cell| cell.text).collect();
    let is_mark = words.len() > 1 && words.iter().all(|&word| word == words[0]);
    if is_mark { 0 } else { length }
}

/// Gathers consecutive rows that hold mostly numbers and marks. Blank lines and rules do not end a group.
#[derive(Default)]
pub struct RowGrouper<'a> {
    group: Vec<Row<'a>>,
    /// The last row, which may yet get more pieces.
    open_row: Option<Row<'a>>,
    is_after_gap: bool,
    /// Whether that row has a lone cell in brackets, as `[ 1][20][ 5]`, `20 (1) 5` and R's `[1,] 1 20 5` do.
    /// The rest of its line then belongs to it.
    is_in_pieces: bool,
    /// The groups that have ended, and could be grids.
    pub ended: Vec<Vec<Row<'a>>>,
}

impl<'a> RowGrouper<'a> {
    /// Takes the next segment.
    pub fn add(&mut self, segment: Segment<'a>) {
        if is_rule(segment.text) {
            return;
        }
        let mut row = Row::new(segment);
        if row.is_prose() {
            return self.finish();
        }
        if row.filled == 0 {
            if row.segment.is_whole_line {
                self.is_after_gap = true;
            }
            return;
        }
        if let Some(open_row) = self.row_continued_by(&row) {
            open_row.append(&row);
            self.is_in_pieces = true;
            return;
        }
        self.close_row();
        self.is_in_pieces = row.filled == 1;
        row.is_after_gap = self.is_after_gap;
        self.is_after_gap = false;
        self.open_row = Some(row);
    }

    /// The open row, if `piece` is more of it.
    fn row_continued_by(&mut self, piece: &Row) -> Option<&mut Row<'a>> {
        let row = self.open_row.as_mut()?;
        let is_on_same_line = row.segment.line == piece.segment.line;
        let is_inner_list = piece.filled > 1 && matches!(piece.segment.enclosure, Enclosure::Nested(_));
        let is_marked_cell =
            piece.filled == 1 && !piece.is_labelled && row.segment.enclosure == Enclosure::None;
        let is_piece = (self.is_in_pieces || is_marked_cell) && !is_inner_list;
        if is_piece && is_on_same_line && row.filled < LONGEST { Some(row) } else { None }
    }

    /// Moves the open row into the group, or into a new one.
    fn close_row(&mut self) {
        let Some(mut row) = self.open_row.take() else { return };
        if let Some(last) = self.group.last() {
            // The line that stands for the rows that were left out has no brackets of its own.
            if row.filled_cells().all(|cell| cell.is_ellipsis()) {
                row.segment.enclosure = last.segment.enclosure;
            }
            // A long stack of boards is taken a part at a time, if possible at a blank line.
            let most_rows = if row.is_after_gap { 2 * LONGEST } else { 20 * LONGEST };
            if last.segment.enclosure != row.segment.enclosure || self.group.len() >= most_rows {
                self.end_group();
            }
        }
        self.group.push(row);
    }

    /// Ends the present row and group.
    pub fn finish(&mut self) {
        self.close_row();
        self.end_group();
    }

    fn end_group(&mut self) {
        let has_board_on_one_line = self.group.iter().any(|row| row.filled >= 25);
        if self.group.len() >= 2 || has_board_on_one_line {
            self.ended.push(std::mem::take(&mut self.group));
        }
        self.group.clear();
    }
}

/// Whether a line is only a border.
pub fn is_rule(text: &str) -> bool {
    !text.contains(char::is_alphanumeric)
        && ["---", "+-", "==", "──", "━━", "══"].iter().any(|rule| text.contains(rule))
}
