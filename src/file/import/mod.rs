//! The one reader: it recognises a tour by its content. `docs/importing.md` lists what it knows.
//!
//! Free text is read as grids and as lists, and the reading with the most knight's moves wins.

mod answer;
mod grid;
mod json;
mod list;
mod mask;
mod reading;
mod shortlist;

pub use self::answer::{Answer, Given, Import};
use self::reading::Reading;
use self::shortlist::Shortlist;
use super::{ReadError, ron_read, text};
use crate::stop::Watch;

/// The limit for anything but RON, which takes far less memory to read.
pub const MAX_FREE_TEXT: usize = 64 << 20;

/// Every answer that the bytes hold, in order. It is an error if they hold none.
pub fn answers(bytes: &[u8], given: &Given, watch: &mut impl Watch) -> Result<Vec<Answer>, ReadError> {
    let mut result = match read(bytes, watch) {
        Err(error) if !error.is_illegal_path() => return Err(error),
        understood => understood,
    };
    if let (Ok(import), Some(board)) = (&result, &given.board) {
        result = Reading::new(board.clone(), import.document.tour.squares().collect(), 0..0).verify();
    }
    Ok(vec![Answer { line: 1, result, proviso: None }])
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
            remarks.push("The file is not UTF-8, so its title and note were read as Windows-1252.".into());
        }
        return Ok(Import { document, numbering: None, remarks });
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
    if let Some(reading) = list::read_exported(text, watch)? {
        return Ok(reading);
    }
    let mut shortlist = Shortlist::default();
    let broken_grid = grid::read(text, &mut shortlist, watch)?;
    list::read(text, &mut shortlist, watch)?;

    let best = match shortlist.winner(text)? {
        Some(best) if best.is_convincing() => return Ok(best),
        unconvincing => unconvincing,
    };
    if let Some(error) = broken_grid {
        return Err(error);
    }
    let without_moves = match best {
        Some(best) if best.knight_moves() > 0 => return Ok(best),
        without_moves => without_moves,
    };

    // With no move in it, the text may be a board and no more.
    if let Some(reading) = list::read_lone(text) {
        return Ok(reading);
    }
    if let Some(reading) = mask::read(text)? {
        return Ok(reading);
    }
    without_moves.ok_or_else(|| ReadError::unreadable(NOTHING_RECOGNISED))
}

const NOTHING_RECOGNISED: &str =
    "no tour was recognised in it; expected a numbered grid, a list of squares, a board mask, JSON or RON";

/// Whether the first thing after any comments is our RON struct, or its first field.
fn is_ron(text: &str) -> bool {
    let mut rest = text.trim_start();
    while let Some(after) = after_comment(rest) {
        rest = after.trim_start();
    }
    let after_name = rest.trim_start_matches("KnightsTour");
    let is_named = rest.len() - after_name.len() == "KnightsTour".len();
    let Some(fields) = after_name.trim_start().strip_prefix('(') else { return false };

    // A program may well print `KnightsTour(8)` as its title.
    let first_line = fields.lines().next().unwrap_or_default();
    let is_a_call = first_line.contains(')') && !first_line.contains(':');
    if is_named && !is_a_call {
        return true;
    }
    let Some((first_field, _)) = fields.split_once(':') else { return false };
    ["version", "title", "rows"].contains(&first_field.trim())
}

/// What follows the RON comment or attribute that the text begins with, if it begins with one.
fn after_comment(text: &str) -> Option<&str> {
    if let Some(inside) = text.strip_prefix("/*") {
        return after_block_comment(inside);
    }
    for (open, close) in [("//", "\n"), ("#![", "]")] {
        if let Some(inside) = text.strip_prefix(open) {
            let (_, rest) = inside.split_once(close)?;
            return Some(rest);
        }
    }
    None
}

/// What follows the end of a block comment that has begun. In RON, these comments nest.
fn after_block_comment(mut rest: &str) -> Option<&str> {
    let mut depth: usize = 1;
    while depth > 0 {
        if let Some(after) = rest.strip_prefix("/*") {
            depth += 1;
            rest = after;
        } else if let Some(after) = rest.strip_prefix("*/") {
            depth -= 1;
            rest = after;
        } else {
            let character = rest.chars().next()?;
            rest = &rest[character.len_utf8()..];
        }
    }
    Some(rest)
}
