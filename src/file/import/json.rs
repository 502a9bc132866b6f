//! Our own JSON.

use serde::Deserialize;

use super::reading::Reading;
use crate::board::{Board, BoardError, Size, Square};
use crate::file::ReadError;
use crate::words::{printable, shortened};

#[derive(Deserialize)]
struct Json {
    rows: u64,
    cols: u64,
    #[serde(default)]
    holes: Vec<[u16; 2]>,
    path: Vec<[u16; 2]>,
}

/// `None` if the text is not a JSON object with our keys.
pub fn read(text: &str) -> Option<Result<Reading, ReadError>> {
    let start = text[..text.find("\"rows\"").filter(|_| text.contains("\"cols\""))?].rfind('{')?;
    let json = serde_json::Deserializer::from_str(&text[start..]).into_iter::<Json>().next()?;
    let reading = |json: Json| -> Result<Reading, BoardError> {
        let square = |[row, col]: [u16; 2]| Square::new(row, col);
        let board =
            Board::with_holes(Size::from_wide(json.rows, json.cols)?, json.holes.into_iter().map(square))?;
        Ok(Reading::new(board, json.path.into_iter().map(square).collect(), start..text.len()))
    };
    let json = json.map_err(|error| {
        ReadError::unreadable(format!("in its JSON: {}", printable(&shortened(&error.to_string(), 200))))
    });
    Some(json.and_then(|json| Ok(reading(json)?)))
}
