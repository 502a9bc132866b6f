//! What the text before a list says about its board.

use std::ops::Range;

use crate::board::{Board, Size, Square};
use crate::file::ReadError;

/// The board in our own line, such as `# 8x8 board, holes: d4 e5`, and where that line stands.
pub fn board(text: &str) -> Result<Option<(Board, Range<usize>)>, ReadError> {
    let mut end = 0;
    let found = text.split_inclusive('\n').find_map(|line| {
        end += line.len();
        let (size, rest) = line.trim().strip_prefix("# ")?.split_once(" board")?;
        let holes = if rest.is_empty() { rest } else { rest.strip_prefix(", holes:")? };
        Some((size.parse::<Size>().ok()?, holes, end - line.len()..end))
    });
    let Some((size, holes, span)) = found else { return Ok(None) };
    let holes: Vec<Square> =
        holes.split_whitespace().map(|name| size.parse_square(name)).collect::<Result<_, _>>()?;
    Ok(Some((Board::with_holes(size, holes)?, span)))
}

/// The last size that some chatter mentions, as `8x8` or after the word "size".
pub fn mentioned_size(chatter: &str) -> Option<Size> {
    let chatter = chatter.to_lowercase().replace(" x ", "x").replace(" × ", "x");
    let words: Vec<&str> =
        chatter.split(|c: char| !c.is_alphanumeric() && c != '×').filter(|word| !word.is_empty()).collect();
    (0..words.len()).rev().find_map(|index| {
        let is_size = words[index].contains(['x', '×']) || words[..index].last() == Some(&"size");
        words[index].parse().ok().filter(|_| is_size)
    })
}

/// Whether the text up to the end of the first pair names the column before the row, as `col,row` does.
pub fn has_columns_first(through_first_pair: &str) -> bool {
    let names_both = |line: &str| line.find("col").zip(line.find("row"));
    let order = through_first_pair.lines().rev().take(2).find_map(|line| names_both(&line.to_lowercase()));
    order.is_some_and(|(col, row)| col < row)
}
