//! What the text before a list says about its board.

use std::ops::Range;

use crate::board::{Board, Size, Square};
use crate::file::ReadError;
use crate::file::import::reading::{Layout, Reading};
use crate::stop::{Stopped, Watch};

/// The line that this program writes before a list, such as `# 8x8 board, holes: d4 e5`.
pub struct Header {
    pub board: Board,
    /// Where it stands in the text, in bytes.
    pub span: Range<usize>,
}

/// The headers in the text. It is an error if a hole in one is no square of its board.
pub fn find_all(text: &str) -> Result<Vec<Header>, ReadError> {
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
pub fn mentioned_size(prose: &str) -> Option<Size> {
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
