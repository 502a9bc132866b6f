//! Lines of text, and how wide they are.

use super::Text;

/// Breaks a text at spaces into lines no wider than `width`. A longer word is broken too.
pub fn wrapped<'a>(text: Text<'a>, width: f64) -> Vec<&'a str> {
    let fits = |line: &str| Text { text: line, ..text }.width() <= width;
    let mut lines = Vec::new();
    let mut rest = text.text.trim();
    while !rest.is_empty() {
        let mut end = rest.len();
        if !fits(rest) {
            let ends: Vec<usize> = rest.char_indices().map(|(at, letter)| at + letter.len_utf8()).collect();
            // A line takes at least one character, however narrow it is.
            let fitting = ends.partition_point(|&end| fits(&rest[..end])).max(1);
            end = ends[fitting - 1];
            if !rest[end..].starts_with(' ') {
                end = rest[..end].rfind(' ').unwrap_or(end);
            }
        }
        lines.push(rest[..end].trim_end());
        rest = rest[end..].trim_start();
    }
    lines
}
