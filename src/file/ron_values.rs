//! RON for things other than tours, with the same encodings and the same messages.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::import::after_comments;
use super::ron_read::syntax_error;
use super::ron_schema::options;
use super::{ReadError, text};

const MOST_BYTES: usize = 1 << 20;

/// Whether the first thing after any comments is a struct of this name, with a field.
pub fn begins_with_struct(bytes: &[u8], name: &str) -> bool {
    let Ok(decoded) = text::decode(&bytes[..bytes.len().min(MOST_BYTES)]) else { return false };
    let Some(rest) = after_comments(&decoded.text).strip_prefix(name) else { return false };
    let Some(fields) = rest.trim_start().strip_prefix('(') else { return false };
    after_comments(fields).trim_start_matches(char::is_alphabetic).trim_start().starts_with(':')
}

/// Reads a value from a small file.
pub fn from_ron<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, ReadError> {
    if bytes.len() > MOST_BYTES {
        return Err(ReadError::unreadable("it is larger than 1 MiB"));
    }
    let text = text::decode(bytes)?.text;
    options().from_str(&text).map_err(|error| syntax_error(&text, &error))
}

/// The value with a line for each of its fields, and for each of theirs.
pub fn to_ron(value: &impl Serialize) -> Result<String, String> {
    let style = ron::ser::PrettyConfig::new().new_line("\n").indentor("  ").depth_limit(2);
    options().to_string_pretty(value, style).map_err(|error| error.to_string())
}
