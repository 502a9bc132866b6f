//! What the text before a list says about its board, and the squares of the list on that board.

use std::ops::Range;

use super::item::{Place, is_move};
use crate::board::{Board, Phrase, Size, Square};
use crate::file::ReadError;
use crate::file::import::reading::{Layout, Reading};
use crate::file::import::source::Source;
use crate::stop::{Stopped, Watch};

/// The line that this program writes before a list, such as `# 8x8 board, holes: d4 e5`.
pub struct Header {
    pub board: Board,
    /// Where it stands in the text, in bytes.
    pub span: Range<usize>,
}

/// The headers in the text. It is an error if a hole in one is no square of its board.
pub fn find_headers(text: &str) -> Result<Vec<Header>, ReadError> {
    let mut headers = Vec::new();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let end = start + line.len();
        if let Some((size, hole_names)) = size_and_holes(line, " board") {
            let mut holes = Vec::new();
            for name in hole_names.split_whitespace() {
                holes.push(size.parse_square(name)?);
            }
            let board = Board::with_holes(size, holes)?;
            headers.push(Header { board, span: start..end });
        }
        start = end;
    }
    Ok(headers)
}

/// The size and the names of the holes, if the line is a header with these words after its size.
fn size_and_holes<'a>(line: &'a str, after_size: &str) -> Option<(Size, &'a str)> {
    let line = line.trim().strip_prefix("# ")?;
    let (size, rest) = line.split_once(after_size)?;
    if size.contains(',') {
        return None;
    }
    let size = size.parse().ok()?;
    let holes = if rest.is_empty() { "" } else { rest.strip_prefix(", holes:")? };
    Some((size, holes))
}

/// The last size that some prose mentions, as `8x8` or after the word "size".
fn mentioned_size(prose: &str) -> Option<Size> {
    let prose = prose.to_lowercase().replace(" x ", "x").replace(" × ", "x");
    let is_between_words = |c: char| !c.is_alphanumeric() && c != '×';
    let words: Vec<&str> = prose.split(is_between_words).filter(|word| !word.is_empty()).collect();
    for (index, word) in words.iter().enumerate().rev() {
        let follows_size = index > 0 && words[index - 1] == "size";
        if (follows_size || word.contains(['x', '×']))
            && let Ok(size) = word.parse()
        {
            return Some(size);
        }
    }
    None
}

/// The last of the text between two bytes.
pub fn heading(text: &str, start: usize, end: usize) -> &str {
    /// Only this much is searched for what it says about a list.
    const LONGEST: usize = 2000;
    let start = text.ceil_char_boundary(start.max(end.saturating_sub(LONGEST)));
    text.get(start..end).unwrap_or_default()
}

/// Which of a pair's coordinates is the row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Axes {
    RowFirst,
    ColumnFirst,
    /// Programs use x for either, so only a given board or start can tell.
    XAndY,
}

/// What the text up to the end of the first pair calls its coordinates, as `col,row` does.
/// Only the pair's own line and the one above it count.
pub fn axes(through_first_pair: &str) -> Axes {
    for line in through_first_pair.lines().rev().take(2) {
        let line = line.to_lowercase();
        if let Some(col) = line.find("col")
            && let Some(row) = line.find("row")
        {
            return if col < row { Axes::ColumnFirst } else { Axes::RowFirst };
        }
        let has_word =
            |axis: [&str; 2]| line.split(|c: char| !c.is_alphabetic()).any(|word| axis.contains(&word));
        if has_word(["x", "xs"]) && has_word(["y", "ys"]) {
            return Axes::XAndY;
        }
    }
    Axes::RowFirst
}

/// The list by row and column that this program writes, if the text is exactly of that form.
///
/// ```text
/// # 8x8 board, squares as (row, column) from 0, holes: (3, 3) (4, 4)
/// (1, 1) (3, 2) (5, 3)
/// ```
pub fn read_exported(text: &str, watch: &mut impl Watch) -> Result<Option<Reading>, Stopped> {
    let text = text.trim_start();
    let (header, path) = text.split_once('\n').unwrap_or((text, ""));
    let Some((size, holes)) = size_and_holes(header, " board, squares as (row, column) from 0") else {
        return Ok(None);
    };
    let Some(holes) = squares(holes, size, watch)? else { return Ok(None) };
    let Some(path) = squares(path, size, watch)? else { return Ok(None) };
    let Ok(board) = Board::with_holes(size, holes) else { return Ok(None) };
    Ok(Some(Reading::new(Layout::Own, board, path, 0..text.len())))
}

/// The squares of `(1, 1) (3, 2)`, or `None` if the text holds anything else.
fn squares(text: &str, size: Size, watch: &mut impl Watch) -> Result<Option<Vec<Square>>, Stopped> {
    let mut squares = Vec::new();
    for item in text.trim().split_terminator(')') {
        watch.check()?;
        let Some(pair) = item.trim_start().strip_prefix('(') else { return Ok(None) };
        let Ok(square) = size.parse_square(pair) else { return Ok(None) };
        squares.push(square);
    }
    Ok(Some(squares))
}

/// A list, with what the text before it says.
pub struct List<'a> {
    /// Each has its rank first, or else is in the order of the text.
    pub places: Vec<Place>,
    pub layout: Layout,
    pub span: Range<usize>,
    /// The text since the list before it.
    pub heading: &'a str,
    pub axes: Axes,
    /// The board that a header names.
    pub board: Option<&'a Board>,
}

impl List<'_> {
    /// The list on the board that is given or named, or else on the smallest that holds it.
    pub fn reading(mut self, source: Source) -> Option<Reading> {
        // A closed tour may repeat its start, if it really can move there.
        if let [first, _, _, .., last_but_one, last] = self.places[..]
            && last == first
            && is_move(last_but_one, first)
        {
            self.places.pop();
        }
        if self.axes == Axes::ColumnFirst {
            self.swap_axes();
        }
        match source.given.board.as_ref().or(self.board) {
            Some(board) => self.on_known_board(board, source.given.start),
            None => self.on_smallest_board(),
        }
    }

    fn swap_axes(&mut self) {
        for place in &mut self.places {
            place.reverse();
        }
    }

    fn on_smallest_board(self) -> Option<Reading> {
        let lowest = self.lowest_place()?;
        let size = smallest_size(&self.places, lowest)?;
        let mut reading = self.placed(Board::new(size), lowest);
        if let Some(mentioned) = mentioned_size(self.heading)
            && mentioned.area() > size.area()
        {
            let remark =
                format!("The text mentions {mentioned}, but the list reaches only over {size} squares.");
            reading.remarks.push(remark.into());
            reading.proviso = Some(format!("the board is not the {mentioned} that the text mentions").into());
        }
        if lowest == [1, 1] && self.places.len() < size.area() {
            let remark =
                "No coordinate is 0, so they were counted from 1. Counted from 0, the board is larger.";
            reading.remarks.push(remark.into());
        }
        Some(reading)
    }

    /// Pairs count from 0 or 1, and x may be the row or the column: whichever fits the board and the start.
    fn on_known_board(mut self, board: &Board, start: Option<Square>) -> Option<Reading> {
        let lowest = self.lowest_place()?;
        let mut best = self.placed(board.clone(), lowest);
        if self.layout == Layout::Names {
            return Some(best);
        }
        let fit = |reading: &Reading| {
            let on_board = reading.squares.iter().filter(|&&square| board.contains(square)).count();
            (on_board, reading.squares.first().copied() == start)
        };
        let mut counts_from_one = lowest == [1, 1];
        let orders: &[bool] = if self.axes == Axes::XAndY { &[false, true] } else { &[false] };
        for &is_swapped in orders {
            if is_swapped {
                self.swap_axes();
            }
            for first in [lowest[0], 1 - lowest[0]] {
                let mut other = self.placed(board.clone(), [first, first]);
                if fit(&other) > fit(&best) {
                    if is_swapped {
                        other.remarks.push("The first coordinate was read as the column.".into());
                    }
                    counts_from_one = first == 1;
                    best = other;
                }
            }
        }
        if counts_from_one && self.places.len() < board.square_count() {
            best.remarks.push(Phrase::from("The coordinates were counted from 1."));
        }
        Some(best)
    }

    /// Where the coordinates start. Ranks count from 1 and files from 0. Pairs count from 1, unless one has a 0.
    fn lowest_place(&self) -> Option<Place> {
        if self.layout == Layout::Names {
            return Some([1, 0]);
        }
        let first = on_some_board(&self.places).flatten().min()?.min(1);
        Some([first, first])
    }

    fn placed(&self, board: Board, lowest: Place) -> Reading {
        let squares = self.places.iter().map(|&place| self.square(place, lowest, board.size())).collect();
        Reading::new(self.layout, board, squares, self.span.clone())
    }

    fn square(&self, place: Place, lowest: Place, size: Size) -> Square {
        let mut row = i64::from(place[0]) - i64::from(lowest[0]);
        let col = i64::from(place[1]) - i64::from(lowest[1]);
        if self.layout == Layout::Names {
            // Ranks count from the bottom, and rows from the top.
            row = i64::from(size.rows()) - 1 - row;
        }
        // A negative coordinate wraps round as in `Square::after`, so a move off the board is still a move.
        let coordinate = |value: i64| value.clamp(i16::MIN.into(), i16::MAX.into()) as u16;
        Square::new(coordinate(row), coordinate(col))
    }
}

/// The places that could lie on some board: those with no negative coordinate.
fn on_some_board(places: &[Place]) -> impl Iterator<Item = Place> {
    places.iter().copied().filter(|place| place[0] >= 0 && place[1] >= 0)
}

fn smallest_size(places: &[Place], lowest: Place) -> Option<Size> {
    let side = |axis: usize| {
        let highest = on_some_board(places).map(|place| place[axis]).max()?;
        let length = i64::from(highest) - i64::from(lowest[axis]) + 1;
        u64::try_from(length).ok()
    };
    Size::from_wide(side(0)?, side(1)?).ok()
}
