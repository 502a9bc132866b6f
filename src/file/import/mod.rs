//! The one reader: it recognises a tour by its content. `docs/importing.md` lists what it knows.
//!
//! Free text is read as grids and as lists, and the reading with the most knight's moves wins.

mod grid;
mod json;
mod list;
mod mask;
mod reading;
mod shortlist;

use self::reading::Reading;
use self::shortlist::Shortlist;
use super::{Document, ReadError, ron_read, text};
use crate::stop::Watch;

/// The limit for anything but RON, which takes far less memory to read.
pub const MAX_FREE_TEXT: usize = 64 << 20;

/// A document, and anything that had to be assumed to read it.
pub struct Import {
    pub document: Document,
    pub remarks: Vec<String>,
}

/// Recognises what the bytes hold, and verifies its path.
pub fn read(bytes: &[u8], watch: &mut impl Watch) -> Result<Import, ReadError> {
    let decoded = text::decode(bytes)?;
    let text = &*decoded.text;
    if is_ron(text) {
        let document = ron_read::read(text, watch)?;
        let mut remarks = Vec::new();
        // Only a title or a note keeps characters that another encoding would read differently.
        let is_ascii = document.title.is_ascii() && document.note.is_ascii();
        if decoded.is_windows_1252 && !is_ascii {
            remarks
                .push("The file is not UTF-8, so its title and note were read as Windows-1252.".to_owned());
        }
        return Ok(Import { document, remarks });
    }
    if text.len() > MAX_FREE_TEXT {
        let limit = MAX_FREE_TEXT >> 20;
        return Err(ReadError::unreadable(format!(
            "it is larger than the limit of {limit} MiB for anything but RON"
        )));
    }
    let text = &*text::plain(text);
    match json::read(text, watch)? {
        Some(reading) => reading.verify(),
        None => read_free_text(text, watch)?.verify(),
    }
}

fn read_free_text(text: &str, watch: &mut impl Watch) -> Result<Reading, ReadError> {
    let mut shortlist = Shortlist::default();
    let broken_grid = grid::read(text, &mut shortlist, watch)?;
    list::read(text, &mut shortlist, watch)?;

    match (shortlist.winner(text)?, broken_grid) {
        (Some(best), _) if best.is_convincing() => Ok(best),
        (_, Some(trouble)) => Err(trouble),
        (Some(best), None) if best.knight_moves() > 0 => Ok(best),
        // With no move in it, the text may be a board and no more.
        (still, None) => list::read_lone(text)
            .map(Ok)
            .or_else(|| mask::read(text))
            .or(still.map(Ok))
            .unwrap_or(Err(ReadError::unreadable(NOTHING_RECOGNISED))),
    }
}

const NOTHING_RECOGNISED: &str =
    "no tour was recognised in it; expected a numbered grid, a list of squares, a board mask, JSON or RON";

/// Whether the first thing after any comments is our RON struct, or its first field.
fn is_ron(text: &str) -> bool {
    let mut rest = text.trim_start();
    while let Some(after) = after_comment(rest) {
        rest = after.trim_start();
    }
    let is_named = rest.strip_prefix("KnightsTour").is_some_and(|rest| rest.trim_start().starts_with('('));
    let fields = rest.trim_start_matches("KnightsTour").trim_start().strip_prefix('(').unwrap_or_default();
    let first_field = fields.split_once(':').map(|(name, _)| name.trim());
    // A program may well print `KnightsTour(8)` as its title.
    let is_a_call = fields.lines().next().is_some_and(|line| line.contains(')') && !line.contains(':'));
    (is_named && !is_a_call) || first_field.is_some_and(|name| ["version", "title", "rows"].contains(&name))
}

fn after_comment(text: &str) -> Option<&str> {
    let (open, close) =
        [("//", "\n"), ("/*", "*/"), ("#![", "]")].into_iter().find(|(open, _)| text.starts_with(open))?;
    text[open.len()..].split_once(close).map(|(_, rest)| rest)
}
