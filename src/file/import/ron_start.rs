//! Telling our own RON from any other text.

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
pub fn after_comments(text: &str) -> &str {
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
