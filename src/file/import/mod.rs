//! The one reader: it recognises a tour by its content. `docs/importing.md` lists what it knows.
//!
//! Free text is read as a grid and as a list, and the reading with the most knight's moves wins.

mod cells;
mod grid;
mod json;
mod list;
mod mask;
mod reading;

use self::reading::Reading;
use super::{Document, ReadError, ron_read, text};

/// Free text takes far more memory to read than RON does.
const MAX_FREE_TEXT: usize = 64 << 20;

/// A document, and anything that had to be assumed to read it.
pub struct Import {
    pub document: Document,
    pub remark: Option<String>,
}

pub fn read(bytes: &[u8]) -> Result<Import, ReadError> {
    let text = &*text::decode(bytes)?;
    if is_ron(text) {
        return ron_read::read(text).map(|document| Import { document, remark: None });
    }
    if text.len() > MAX_FREE_TEXT {
        return Err(ReadError::unreadable(format!(
            "it is larger than the limit of {} MiB for anything but RON",
            MAX_FREE_TEXT >> 20
        )));
    }
    if let Some(reading) = json::read(text) {
        return reading?.verify();
    }

    let blocks = cells::blocks(text);
    let (grids, troubles): (Vec<_>, Vec<_>) =
        blocks.iter().flat_map(|block| grid::read(block)).partition(Result::is_ok);
    let mut readings: Vec<Reading> = grids.into_iter().flatten().collect();
    readings.extend(list::read(text)?);
    // Stable, so that a grid comes before a list that says the same.
    readings.sort_by_cached_key(|reading| std::cmp::Reverse(reading.knight_moves()));
    let trouble = troubles.into_iter().find_map(Result::err);

    let mut readings = readings.into_iter();
    match (readings.next(), trouble) {
        (Some(best), _) if best.knight_moves() >= 3 => {
            match readings.take(8).find(|other| best.is_rivalled_by(other)) {
                Some(rival) => Err(ReadError::unreadable(format!(
                    "it holds different tours, at line {} and at line {}; keep just the one that is meant",
                    best.lines.start.min(rival.lines.start),
                    best.lines.start.max(rival.lines.start)
                ))),
                None => best.verify(),
            }
        }
        (_, Some(trouble)) => Err(trouble),
        (best, None) => {
            // With hardly a move in it, the text may be a board and no more.
            let best = match best {
                Some(best) if best.knight_moves() > 0 => Some(best),
                still => list::read_lone(text).map(Ok).or_else(|| mask::read(text)).transpose()?.or(still),
            };
            let nothing = "no tour was recognised in it; expected a numbered grid, a list of squares, a board mask, JSON or RON";
            best.ok_or_else(|| ReadError::unreadable(nothing))?.verify()
        }
    }
}

/// Whether the first thing after any comments is our RON struct, or its first field.
fn is_ron(text: &str) -> bool {
    let mut rest = text.trim_start();
    while let Some(end) = [("//", "\n"), ("/*", "*/"), ("#![", "]")]
        .iter()
        .find_map(|(open, close)| rest.starts_with(open).then(|| Some(rest.find(close)? + close.len()))?)
    {
        rest = rest[end..].trim_start();
    }
    let first_field =
        rest.strip_prefix('(').and_then(|fields| fields.split_once(':')).map(|(name, _)| name.trim());
    rest.starts_with("KnightsTour") && rest["KnightsTour".len()..].trim_start().starts_with('(')
        || first_field.is_some_and(|name| ["version", "title", "rows"].contains(&name))
}
