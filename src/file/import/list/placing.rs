//! What the text before a list says about its board, and the squares of the list on that board.

use std::ops::Range;

use super::Convention;
use super::item::{Place, is_move};
use crate::board::{Board, Phrase, Size, Square};
use crate::file::ReadError;
use crate::file::import::reading::{Given, Layout, Reading};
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
        let usual = self.usual_convention()?;
        match source.given.board.as_ref().or(self.board) {
            Some(board) => Some(self.on_known_board(board, usual, source.given)),
            None => self.on_smallest_board(usual),
        }
    }

    /// Names are as in chess. Pairs count from 1, unless one has a 0.
    fn usual_convention(&self) -> Option<Convention> {
        if self.layout == Layout::Names {
            return Some(Convention::CHESS);
        }
        let first = on_some_board(&self.places).flatten().min()?.min(1);
        Some(Convention { is_swapped: self.axes == Axes::ColumnFirst, ..Convention::pairs_from(first) })
    }

    fn on_smallest_board(&self, convention: Convention) -> Option<Reading> {
        let size = smallest_size(&self.places, convention)?;
        let mut reading = self.placed(Board::new(size), convention);
        if let Some(mentioned) = mentioned_size(self.heading)
            && mentioned.area() > size.area()
        {
            let remark =
                format!("The text mentions {mentioned}, but the list reaches only over {size} squares.");
            reading.remarks.push(remark.into());
            reading.proviso = Some(format!("the board is not the {mentioned} that the text mentions").into());
        }
        if convention.lowest_place() == [1, 1] && self.places.len() < size.area() {
            let remark =
                "No coordinate is 0, so they were counted from 1. Counted from 0, the board is larger.";
            reading.remarks.push(remark.into());
        }
        Some(reading)
    }

    /// The list in the convention that best fits the board, and then its start and its end.
    ///
    /// A rare convention is taken only if the board itself rules the likely ones out. Otherwise it could
    /// turn a tour from the wrong corner into a right one.
    fn on_known_board(&self, board: &Board, usual: Convention, given: &Given) -> Reading {
        /// A wrong path may leave the board for a square or two, and fit another convention by chance.
        const LEAST_GAIN: usize = 3;
        let best_of = |conventions: Vec<Convention>| {
            let fits = conventions
                .into_iter()
                .map(|convention| (given.fit(board, &self.squares(convention, board.size())), convention));
            // Of equals, the first is taken.
            fits.rev().max_by_key(|&(fit, _)| fit).unwrap_or(((0, 0), usual))
        };
        let either_origin =
            |convention: Convention| vec![convention, Convention { first: 1 - usual.first, ..convention }];
        let (likely, rare) = match (self.layout, self.axes) {
            (Layout::Names, _) => (vec![usual], Convention::other_names()),
            (_, Axes::XAndY) => ([usual, usual.swapped()].map(either_origin).concat(), Vec::new()),
            (_, Axes::RowFirst) => (either_origin(usual), either_origin(usual.swapped())),
            (_, Axes::ColumnFirst) => (either_origin(usual), Vec::new()),
        };
        let ((on_board, _), mut convention) = best_of(likely);
        if on_board < self.places.len() {
            let ((now_on_board, _), other) = best_of(rare);
            let fills_the_board = now_on_board == self.places.len() && now_on_board >= board.square_count();
            if fills_the_board || now_on_board >= on_board + LEAST_GAIN {
                convention = other;
            }
        }

        let mut reading = self.placed(board.clone(), convention);
        if convention.is_swapped != usual.is_swapped || convention.has_letters {
            reading.remarks.extend(convention.remark());
        }
        if convention.lowest_place() == [1, 1] && self.places.len() < board.square_count() {
            reading.remarks.push(Phrase::from("The coordinates were counted from 1."));
        }
        reading
    }

    fn squares(&self, convention: Convention, size: Size) -> Vec<Square> {
        self.places.iter().map(|&place| convention.square(place, size)).collect()
    }

    fn placed(&self, board: Board, convention: Convention) -> Reading {
        let squares = self.squares(convention, board.size());
        Reading {
            convention: Some(convention),
            ..Reading::new(self.layout, board, squares, self.span.clone())
        }
    }
}

/// The places that could lie on some board: those with no negative coordinate.
fn on_some_board(places: &[Place]) -> impl Iterator<Item = Place> {
    places.iter().copied().filter(|place| place[0] >= 0 && place[1] >= 0)
}

fn smallest_size(places: &[Place], convention: Convention) -> Option<Size> {
    let lowest = convention.lowest_place();
    let side = |axis: usize| {
        let highest = on_some_board(places).map(|place| place[axis]).max()?;
        let length = i64::from(highest) - i64::from(lowest[axis]) + 1;
        u64::try_from(length).ok()
    };
    let row_axis = usize::from(convention.is_swapped);
    Size::from_wide(side(row_axis)?, side(1 - row_axis)?).ok()
}
