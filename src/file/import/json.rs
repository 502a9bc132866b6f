//! Our own JSON.

use std::ops::Range;

use serde::Deserialize;

use super::reading::Reading;
use super::shortlist::Shortlist;
use crate::board::{Board, Size, Square};
use crate::file::ReadError;
use crate::file::text::line_at;
use crate::stop::Watch;
use crate::words::{printable, shortened};

#[derive(Deserialize)]
struct Json {
    rows: u64,
    cols: u64,
    #[serde(default)]
    holes: Vec<[u16; 2]>,
    path: Vec<[u16; 2]>,
}

impl Json {
    fn reading(self, span: Range<usize>) -> Result<Reading, ReadError> {
        let square = |[row, col]: [u16; 2]| Square::new(row, col);
        let size = Size::from_wide(self.rows, self.cols)?;
        let board = Board::with_holes(size, self.holes.into_iter().map(square))?;
        let squares = self.path.into_iter().map(square).collect();
        Ok(Reading::new(board, squares, span))
    }
}

/// The tour in the objects that have our keys. `None` leaves the text to be read like any other.
pub fn read(text: &str, watch: &mut impl Watch) -> Result<Option<Reading>, ReadError> {
    let mut shortlist = Shortlist::default();
    let mut end = 0;
    let mut count = 0;
    while let Some(start) = next_object(text, end) {
        watch.check()?;
        let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Json>();
        let json = match values.next() {
            Some(Ok(json)) => json,
            // Read as free text, it would lose its holes, or pass for an unfinished path.
            Some(Err(error)) if text.contains("\"holes\"") || error.is_eof() => {
                return Err(syntax_error(line_at(text, start), &error));
            }
            Some(Err(_)) | None => return Ok(None),
        };
        count += 1;
        end = start + values.byte_offset();
        shortlist.offer(json.reading(start..end)?);
    }

    let Some(mut reading) = shortlist.winner(text)? else { return Ok(None) };
    if count > 1 {
        reading
            .remarks
            .push(format!("Of its {count} JSON objects, the one with the most moves was read.").into());
    }
    Ok(Some(reading))
}

/// Where the next object with the key `"rows"` opens, at or after byte `from`.
fn next_object(text: &str, from: usize) -> Option<usize> {
    let (before_key, _) = text[from..].split_once("\"rows\"")?;
    let brace = before_key.rfind('{')?;
    Some(from + brace)
}

/// The error for an object that opens on `first_line`.
fn syntax_error(first_line: usize, error: &serde_json::Error) -> ReadError {
    let cause = printable(&shortened(&error.to_string(), 200));
    let line = first_line + error.line().saturating_sub(1);
    ReadError::unreadable(format!("in its JSON: {cause}")).with_line(line)
}
