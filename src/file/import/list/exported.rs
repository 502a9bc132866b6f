//! The list by row and column that this program writes. Its first line leaves nothing to guess.
//!
//! ```text
//! # 8x8 board, squares as (row, column) from 0, holes: (3, 3) (4, 4)
//! (1, 1) (3, 2) (5, 3)
//! ```

use super::header::size_and_holes;
use crate::board::{Board, Size, Square};
use crate::file::import::reading::{Layout, Reading};
use crate::stop::{Stopped, Watch};

/// The list, if the text is exactly of that form.
pub fn read(text: &str, watch: &mut impl Watch) -> Result<Option<Reading>, Stopped> {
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
