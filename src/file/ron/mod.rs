//! RON: telling it from other text, tours in it, and small records with the same encodings and messages.

mod read;
mod schema;
pub mod word;
mod write;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::read::read;
use self::read::syntax_error;
use self::schema::options;
pub use self::schema::{FoundBy, Word, is_default};
pub use self::write::write;
use super::disk::{MAX_SMALL_FILE, too_large};
use super::{ReadError, text};

/// Whether the first thing after any comments is a struct of this name, with a field.
pub fn begins_with_struct(bytes: &[u8], name: &str) -> bool {
    let Ok(decoded) = text::decode(&bytes[..bytes.len().min(MAX_SMALL_FILE)]) else { return false };
    let Some(rest) = after_comments(&decoded.text).strip_prefix(name) else { return false };
    let Some(fields) = rest.trim_start().strip_prefix('(') else { return false };
    after_comments(fields).trim_start_matches(char::is_alphabetic).trim_start().starts_with(':')
}

/// Reads a value from a small file.
pub fn from_ron<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, ReadError> {
    if bytes.len() > MAX_SMALL_FILE {
        return Err(too_large(MAX_SMALL_FILE, "a file of this kind"));
    }
    let text = text::decode(bytes)?.text;
    options().from_str(&text).map_err(|error| syntax_error(&text, &error))
}

/// The value with a line for each of its fields, and for each of theirs.
pub fn to_ron(value: &impl Serialize) -> Result<String, String> {
    let style = ron::ser::PrettyConfig::new().new_line("\n").indentor("  ").depth_limit(2);
    options().to_string_pretty(value, style).map_err(|error| error.to_string())
}

/// Whether the first thing after any comments is our RON struct, or its first field.
pub fn is_ron(text: &str) -> bool {
    let rest = after_comments(text);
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

/// The text from the first thing that is no space or comment.
fn after_comments(text: &str) -> &str {
    let mut rest = text.trim_start();
    while let Some(after) = after_comment(rest) {
        rest = after.trim_start();
    }
    rest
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
