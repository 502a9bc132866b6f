//! Bytes as text, and places in that text.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};

use super::ReadError;
use crate::board::Phrase;

/// The text of a file.
pub struct Decoded<'a> {
    /// Borrowed from the bytes, if they are UTF-8.
    pub text: Cow<'a, str>,
    /// Whether it was read as Windows-1252. Any bytes can be, so that is only an assumption.
    pub is_windows_1252: bool,
}

/// Reads the encoding that a byte-order mark names. With no mark, reads UTF-8, or else Windows-1252.
pub fn decode(bytes: &[u8]) -> Result<Decoded<'_>, ReadError> {
    // A statistical detector has too little to go on in a short title: it reads "£5" as "Ł5".
    let without_mark = if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let (text, encoding, is_malformed) = without_mark.decode(bytes);

    if text.contains('\0') {
        return Err(ReadError::unreadable(
            "it is not a text file, or it is UTF-16 without a byte-order mark",
        ));
    }
    if is_malformed {
        return Err(malformed(bytes, encoding, text.len()));
    }
    if text.trim().is_empty() {
        return Err(ReadError::unreadable("it is empty"));
    }
    Ok(Decoded { text, is_windows_1252: encoding == WINDOWS_1252 })
}

/// The error at the first bytes that `encoding` does not allow. The text before them is at most `length` long.
fn malformed(bytes: &[u8], encoding: &'static Encoding, length: usize) -> ReadError {
    // The decoder wants room for one more character of any size, and stops at the first bad bytes.
    let mut before = String::with_capacity(length + 4);
    let _ = encoding.new_decoder().decode_to_string_without_replacement(bytes, &mut before, true);
    let name = encoding.name();
    error_after(&before, format!("the file is marked as {name}, but the bytes here are not {name}"))
}

/// Text with one kind of line end, and without the codes that colour it on a terminal.
pub fn plain(text: &str) -> Cow<'_, str> {
    const ESCAPE: char = '\u{1b}';
    let mut text = Cow::from(text);
    if text.contains(ESCAPE) {
        text = anstream::adapter::strip_str(&text).to_string().into();
    }
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    text
}

/// An error at the line and column of `part`, if that is a slice of `text`, and otherwise at no place.
pub fn error_at(text: &str, part: &str, cause: impl Into<Phrase>) -> ReadError {
    // For a string that lies elsewhere in memory, the offset is out of range.
    let offset = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    match text.get(..offset) {
        Some(before) => error_after(before, cause),
        None => ReadError::unreadable(cause),
    }
}

/// An error at the character that follows `before`, which is the beginning of a text.
fn error_after(before: &str, cause: impl Into<Phrase>) -> ReadError {
    let line = 1 + before.matches('\n').count();
    let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
    ReadError::at(line, column, cause)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf_8_is_not_copied() {
        for text in ["a1 b3", "Étude ♞", "\u{feff}Étude ♞"] {
            assert!(matches!(decode(text.as_bytes()).unwrap().text, Cow::Borrowed(_)), "{text}");
        }
    }

    #[test]
    fn only_the_colours_are_stripped() {
        let coloured = "\u{1b}[1;31m♞\u{1b}[0m\t│É\u{1b}[38;5;196m·\u{1b}[m█ 🐴\r\n12\r\u{1b}[K3\n";
        assert_eq!(plain(coloured), "♞\t│É·█ 🐴\n12\n3\n");
    }
}
