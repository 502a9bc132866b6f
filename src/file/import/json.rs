//! Our own JSON.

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

/// The tour in the objects that have our keys. `None` leaves the text to be read like any other.
pub fn read(text: &str, watch: &mut impl Watch) -> Result<Option<Reading>, ReadError> {
    let (mut shortlist, mut end, mut count) = (Shortlist::default(), 0, 0);
    while let Some(start) =
        text[end..].find("\"rows\"").and_then(|key| Some(end + text[end..end + key].rfind('{')?))
    {
        watch.check()?;
        let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Json>();
        let json = match values.next() {
            Some(Ok(json)) => json,
            // Read as free text, its holes would be lost.
            Some(Err(error)) if text.contains("\"holes\"") || error.is_eof() => {
                let cause = printable(&shortened(&error.to_string(), 200));
                let line = line_at(text, start) + error.line().saturating_sub(1);
                return Err(ReadError::unreadable(format!("in its JSON: {cause}")).with_line(line));
            }
            _ => return Ok(None),
        };
        count += 1;
        end = start + values.byte_offset();
        let square = |[row, col]: [u16; 2]| Square::new(row, col);
        let board =
            Board::with_holes(Size::from_wide(json.rows, json.cols)?, json.holes.into_iter().map(square))?;
        shortlist.offer(Reading::new(board, json.path.into_iter().map(square).collect(), start..end));
    }
    let remark =
        (count > 1).then(|| format!("Of its {count} JSON objects, the one with the most moves was read."));
    Ok(shortlist.winner(text)?.map(|reading| Reading { remarks: Vec::from_iter(remark), ..reading }))
}
