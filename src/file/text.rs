//! Bytes as text, and places in that text.

use std::borrow::Cow;
use std::fmt::Display;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::ReadError;

/// Reads UTF-8 or UTF-16, with or without a byte-order mark, or else Windows-1252.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, ReadError> {
    let text = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, mark)), _) => encoding.decode_without_bom_handling(&bytes[mark..]).0,
        (None, [1..=255, 0, ..]) => UTF_16LE.decode_without_bom_handling(bytes).0,
        (None, [0, 1..=255, ..]) => UTF_16BE.decode_without_bom_handling(bytes).0,
        (None, _) => str::from_utf8(bytes)
            .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from),
    };
    if text.contains('\0') {
        Err(ReadError::unreadable("it is not a text file"))
    } else if text.trim().is_empty() {
        Err(ReadError::unreadable("it is empty"))
    } else {
        Ok(text)
    }
}

/// Text with one kind of line end, and without the codes that colour it on a terminal.
pub fn plain(text: &str) -> Cow<'_, str> {
    if !text.contains(['\r', '\u{1b}']) {
        return text.into();
    }
    let mut pieces = text.split("\u{1b}[");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    // A code runs up to its first letter.
    plain.extend(
        pieces.map(|piece| piece.split_once(|c: char| c.is_ascii_alphabetic()).unwrap_or(("", piece)).1),
    );
    plain.replace("\r\n", "\n").replace('\r', "\n").into()
}

/// The line, from 1, that holds the byte at `offset`.
pub fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// An error at the line and column of `part`, if that is a slice of `text`, and otherwise at no place.
pub fn error_at(text: &str, part: &str, cause: impl Display) -> ReadError {
    // For a string that lies elsewhere in memory, the offset is out of range.
    let offset = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    match text.get(..offset) {
        Some(before) => error_after(before, cause),
        None => ReadError::unreadable(cause.to_string()),
    }
}

/// An error at the character that follows `before`, which is the beginning of a text.
fn error_after(before: &str, cause: impl Display) -> ReadError {
    let line = line_at(before, before.len());
    let column = 1 + before.chars().rev().take_while(|&c| c != '\n').count();
    ReadError::at(line, column, cause)
}
