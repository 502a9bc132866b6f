//! Our own JSON.

use std::ops::Range;

use serde::Deserialize;

use super::candidates::Candidates;
use super::reading::{Layout, Reading};
use super::source::Source;
use crate::board::{Board, Size, Square};
use crate::file::ReadError;
use crate::stop::{Stopped, Watch};
use crate::words::{printable, shortened};

/// The key by which an object is found.
const KEY: &str = "\"rows\"";

#[derive(Deserialize)]
struct Json {
    rows: u64,
    cols: u64,
    holes: Option<Vec<[u16; 2]>>,
    path: Vec<[u16; 2]>,
}

impl Json {
    fn reading(self, source: Source, span: Range<usize>) -> Result<Reading, ReadError> {
        let square = |[row, col]: [u16; 2]| Square::new(row, col);
        let size = Size::from_wide(self.rows, self.cols)?;
        let own_board = Board::with_holes(size, self.holes.into_iter().flatten().map(square))?;
        let board = source.given.board.clone().unwrap_or(own_board);
        let squares = self.path.into_iter().map(square).collect();
        Ok(Reading::new(Layout::Own, board, squares, span))
    }

    /// Whether another program wrote it with the same keys, and counts rows and columns from 1.
    fn counts_from_one(&self) -> bool {
        let reaches_last_row = self.path.iter().any(|&[row, _]| u64::from(row) == self.rows);
        self.holes.is_none()
            && reaches_last_row
            && self.path.iter().flatten().all(|&coordinate| coordinate > 0)
    }
}

/// Offers the objects that have our keys. Other JSON is left to be read like any text.
pub fn read(source: Source, candidates: &mut Candidates, watch: &mut impl Watch) -> Result<(), Stopped> {
    let text = source.text;
    let mut end = 0;
    while let Some((start, key)) = next_object(text, end) {
        watch.check()?;
        // Each object ends before the next one's key, which keeps the work linear.
        end = text[key + 1..].find(KEY).map_or(text.len(), |next_key| key + 1 + next_key);
        let mut values = serde_json::Deserializer::from_str(&text[start..end]).into_iter::<Json>();
        let result = match values.next() {
            Some(Ok(json)) if !json.counts_from_one() => {
                end = start + values.byte_offset();
                json.reading(source, start..end)
            }
            // Read as free text, it would lose its holes, or pass for an unfinished path.
            Some(Err(error))
                if text[start..end].contains("\"holes\"") || (error.is_eof() && end == text.len()) =>
            {
                end = next_object(text, key + 1).map_or(end, |(next_start, _)| next_start);
                Err(syntax_error(source.line_at(start), &error))
            }
            Some(_) | None => {
                end = key + 1;
                continue;
            }
        };
        let refused = |error| Reading { layout: Layout::Own, ..Reading::refused(error, start..end) };
        candidates.offer(result.unwrap_or_else(refused));
    }
    Ok(())
}

/// Where the next object with [`KEY`] opens, at or after byte `from`, and where that key stands.
fn next_object(text: &str, from: usize) -> Option<(usize, usize)> {
    let key = from + text[from..].find(KEY)?;
    let brace = from + text[from..key].rfind('{')?;
    Some((brace, key))
}

/// The error for an object that opens on `first_line`.
fn syntax_error(first_line: usize, error: &serde_json::Error) -> ReadError {
    let cause = printable(&shortened(&error.to_string(), 200));
    let line = first_line + error.line().saturating_sub(1);
    ReadError::unreadable(format!("in its JSON: {cause}")).with_line(line)
}
