//! A board drawn in characters. One that stands above a tour gives that tour its holes.

use std::collections::BTreeMap;
use std::fmt::Display;

use super::grid::{KNIGHTS, SEPARATORS, is_rule};
use super::reading::{Layout, Reading};
use crate::board::{Board, BoardError, Size, Square};
use crate::file::ReadError;
use crate::file::text::error_at;
use crate::words::{grouped, quoted};

/// Of the marks that a mask uses, the earliest here is a square, and any others are holes.
const MARKS: &str = "1oO0.·_-*xX#█ ";

/// Ends a row where a closing bracket stood. Unlike a line end, it leaves line numbers as they were.
const ROW_END: &str = "\u{b}";

/// With fewer rows than this, a drawing is a mask only if the text has nothing else.
const FEWEST_ROWS_AMONG_PROSE: usize = 3;

/// A board, with its marked start as a path of one square. `None` if the text is not a mask.
pub fn read(text: &str) -> Result<Option<Reading>, ReadError> {
    let text = &without_brackets(text);
    let Some(drawing) = drawing(text) else { return Ok(None) };
    for row in &drawing {
        let Some(at) = row.find(is_stray) else { continue };
        if drawing.len() < FEWEST_ROWS_AMONG_PROSE {
            return Ok(None);
        }
        return Err(stray_error(text, &row[at..]));
    }

    let Some(mask) = Mask::new(&drawing)? else { return Ok(None) };
    // Each square takes a character, so a larger board would have too many holes.
    if mask.size.area() > text.len() + Board::MAX_HOLES {
        return Err(past_limit(BoardError::TooManyHoles));
    }
    mask.reading(text.len()).map(Some)
}

fn past_limit(limit: impl Display) -> ReadError {
    ReadError::unreadable(format!("the mask is past a limit: {limit}"))
}

/// The error for the first character of `rest`, which is a slice of `text`.
fn stray_error(text: &str, rest: &str) -> ReadError {
    let stray: String = rest.chars().take(1).collect();
    let stray = quoted(&stray);
    let cause =
        format!("{stray} means nothing in a mask: use . for a square, # for a hole and S for the start");
    error_at(text, rest, cause)
}

/// Turns an array's print-out into a drawing with the same lines.
fn without_brackets(text: &str) -> String {
    let row_end_and_space = format!("{ROW_END} ");
    with_stops_for_minus_ones(text)
        .replace("],", &row_end_and_space)
        .replace("},", &row_end_and_space)
        .replace([']', '}'], ROW_END)
        .replace(['[', '{'], " ")
}

/// Writes a full stop for each -1. That is one character shorter, so any padding is removed too.
fn with_stops_for_minus_ones(text: &str) -> String {
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    if !words.any(|word| word == "-1") {
        return text.to_owned();
    }
    let mut drawing = String::new();
    for line in text.lines() {
        let line = line.replace("-1", ".");
        let marks: Vec<&str> = line.split_whitespace().collect();
        drawing.push_str(&marks.join(" "));
        drawing.push('\n');
    }
    drawing
}

/// Whether a character has no meaning in a mask.
fn is_stray(c: char) -> bool {
    let is_mark = MARKS.contains(c) || c == 's' || KNIGHTS.iter().any(|knight| knight.starts_with(c));
    !(is_mark || SEPARATORS.contains(&c) || c == '"')
}

/// Whether a line is mostly marks.
/// A row with a stray character is still a row, so that it is refused and not left out.
fn is_drawn(line: &str) -> bool {
    let strays = line.chars().filter(|&c| is_stray(c)).count();
    let visible = line.chars().filter(|&c| c != ' ').count();
    3 * strays < visible
}

/// The longest run of lines that are mostly marks, without its frame. Of equals, it is the last.
fn drawing(text: &str) -> Option<Vec<&str>> {
    // Dashes are a frame, unless the drawing mixes them with other marks.
    let mixes_dashes =
        |line: &str| is_drawn(line) && line.contains('-') && line.contains(['0', '1', '.', 'o']);
    let dashes_are_marks = text.lines().any(mixes_dashes);

    let mut longest = Vec::new();
    let mut run = Vec::new();
    let mut has_prose = false;
    for line in text.lines().flat_map(|line| line.split(ROW_END)) {
        let is_empty = line.chars().all(|c| c == ' ' || SEPARATORS.contains(&c));
        let is_frame = is_rule(line) && (line.contains('+') || !dashes_are_marks);
        if is_empty || is_frame {
            continue;
        }
        if !is_drawn(line) {
            has_prose = true;
            if run.len() >= longest.len() {
                longest = run;
            }
            run = Vec::new();
        } else if run.len() <= Size::MAX_SIDE.into() {
            // One row more than a board may have is enough to refuse it.
            run.push(line);
        }
    }
    if run.len() >= longest.len() {
        longest = run;
    }
    if has_prose && longest.len() < FEWEST_ROWS_AMONG_PROSE {
        return None;
    }
    Some(longest)
}

/// A mark for each square.
struct Mask {
    rows: Vec<Vec<char>>,
    size: Size,
    /// The column of the first square, and how far apart squares are.
    first: usize,
    spacing: usize,
}

impl Mask {
    /// Leaves out the margins, and the gaps of a drawing that has a space after each mark.
    fn new(drawing: &[&str]) -> Result<Option<Self>, ReadError> {
        let rows: Vec<Vec<char>> = drawing.iter().map(|line| marks_of(line)).collect();
        let used_cols = || rows.iter().flat_map(|row| (0..row.len()).filter(|&col| row[col] != ' '));
        let (Some(first), Some(last)) = (used_cols().min(), used_cols().max()) else { return Ok(None) };
        let fits = |&spacing: &usize| used_cols().all(|col| (col - first).is_multiple_of(spacing));
        let spacing = [4, 3, 2].into_iter().find(fits).unwrap_or(1);
        let cols = (last - first) / spacing + 1;
        let Ok(size) = Size::from_wide(rows.len() as u64, cols as u64) else {
            let longest = grouped(Size::MAX_SIDE);
            return Err(past_limit(format!("a board can have at most {longest} rows and {longest} columns")));
        };
        Ok(Some(Self { rows, size, first, spacing }))
    }

    /// The mark on a square. Past the end of a short row, it is a space.
    fn mark(&self, square: Square) -> char {
        let row = &self.rows[usize::from(square.row())];
        let col = self.first + self.spacing * usize::from(square.col());
        row.get(col).copied().unwrap_or(' ')
    }

    fn reading(&self, text_length: usize) -> Result<Reading, ReadError> {
        let mut counts: BTreeMap<char, usize> = BTreeMap::new();
        for square in self.size.squares() {
            *counts.entry(self.mark(square)).or_default() += 1;
        }
        let uses = |mark: char| counts.contains_key(&mark);
        // A lone 1 or 0 is the number of the start, not a kind of square.
        let first_number = if uses('1') { '1' } else { '0' };
        let has_numbered_start = counts.get(&first_number) == Some(&1);
        let is_start = |mark: char| !MARKS.contains(mark) || (has_numbered_start && mark == first_number);
        // A # is a square only in a drawing whose holes are blank.
        let can_be_square = |mark: char| uses(mark) && !is_start(mark) && (mark != '#' || uses(' '));
        let square_mark = MARKS.chars().find(|&mark| can_be_square(mark));

        let is_hole = |mark: char| Some(mark) != square_mark && !is_start(mark);
        let holes = self.size.squares().filter(|&square| is_hole(self.mark(square)));
        let board = Board::with_holes(self.size, holes).map_err(past_limit)?;
        let mut reading = Reading::new(Layout::Own, board, Vec::new(), 0..text_length);
        if let Some(start) = self.size.squares().find(|&square| is_start(self.mark(square))) {
            reading.squares.push(start);
        }

        if !reading.board.is_full()
            && let Some(mark) = square_mark
        {
            let remark =
                format!("Each \"{mark}\" was read as a square of a mask, and anything else as a hole.");
            reading.remarks.push(remark.into());
        }
        if has_numbered_start {
            reading.remarks.push(format!("The lone {first_number} was read as the start.").into());
        }
        Ok(reading)
    }
}

/// A mark for each field between separators, or else for each character inside any side bars.
fn marks_of(mut line: &str) -> Vec<char> {
    if let Some(after_bar) = line.trim().strip_prefix('|')
        && let Some(inside) = after_bar.strip_suffix('|')
    {
        line = inside;
    }
    if !line.contains(SEPARATORS) {
        // Quotes round a row are no marks.
        return line.trim_end().chars().filter(|&c| c != '"').collect();
    }
    let first_mark = |field: &str| field.trim_matches([' ', '"']).chars().next().unwrap_or(' ');
    line.split(SEPARATORS).map(first_mark).collect()
}

/// Only this much of the text before an answer is searched for a mask.
const LONGEST_MASK: usize = 1 << 16;

/// Puts each answer that leaves squares out on the last mask above it, if it fits that mask.
pub fn give_holes_to(text: &str, answers: &mut [Reading]) {
    let mut last_mask: Option<Board> = None;
    let mut previous_end = 0;
    for answer in answers {
        let start = answer.span.start;
        let from = text.ceil_char_boundary(previous_end.max(start.saturating_sub(LONGEST_MASK)));
        previous_end = answer.span.end;
        if answer.layout == Layout::Own || answer.squares.len() >= answer.board.size().area() {
            continue;
        }
        if let Some(above) = text.get(from..start)
            && let Ok(Some(mask)) = read(above)
            && !mask.board.is_full()
        {
            last_mask = Some(mask.board);
        }
        if let Some(mask) = &last_mask
            && let Some(board) = fitting_board(mask, answer)
        {
            // What was assumed about marks in the answer itself no longer holds.
            answer.remarks = vec!["The holes were taken from the mask above it.".into()];
            answer.advice = None;
            if board != answer.board {
                answer.proviso = Some("the drawing above it is its board".into());
            }
            answer.board = board;
        }
    }
}

/// The mask or its inverse, whichever has all the squares of the answer.
fn fitting_board(mask: &Board, answer: &Reading) -> Option<Board> {
    if mask.size() != answer.board.size() {
        return None;
    }
    let fits = |board: &Board| answer.squares.iter().all(|&square| board.contains(square));
    if fits(mask) {
        return Some(mask.clone());
    }
    mask.inverted(answer.squares.first().copied()).ok().filter(fits)
}
