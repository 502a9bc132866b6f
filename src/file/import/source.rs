//! The text that is being read, with what is known about it.

use std::borrow::Cow;
use std::ops::Range;

use super::answer::Given;

/// Stands in place of text that has been read already. No list goes on past it.
pub const TAKEN: char = '\u{1}';

/// A text, and what is given about its tours.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    pub given: &'a Given,
    lines: &'a LineIndex,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, given: &'a Given, lines: &'a LineIndex) -> Self {
        Self { text, given, lines }
    }

    /// The line, from 1, that holds the byte at `offset`.
    pub fn line_at(&self, offset: usize) -> usize {
        let offset = offset.min(self.text.len());
        let block = offset / LineIndex::BLOCK;
        let in_block = &self.text.as_bytes()[block * LineIndex::BLOCK..offset];
        1 + self.lines.0[block] + line_ends(in_block)
    }

    /// The line of `part`, which is a slice of the text.
    pub fn line_of(&self, part: &str) -> usize {
        self.line_at(part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()))
    }
}

/// How many lines end before each block of a text, so that finding a line takes constant time.
pub struct LineIndex(Vec<usize>);

impl LineIndex {
    const BLOCK: usize = 512;

    pub fn of(text: &str) -> Self {
        let mut counts = vec![0];
        let mut total = 0;
        for block in text.as_bytes().chunks(Self::BLOCK) {
            total += line_ends(block);
            counts.push(total);
        }
        Self(counts)
    }
}

pub fn line_ends(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte == b'\n').count()
}

/// The text with an ASCII character written over some spans. Every line and byte keeps its place.
pub fn overwritten(text: &str, spans: impl Iterator<Item = Range<usize>>, filler: char) -> Cow<'_, str> {
    let mut spans = spans.peekable();
    if spans.peek().is_none() {
        return text.into();
    }
    let mut bytes = text.as_bytes().to_vec();
    for span in spans {
        for byte in &mut bytes[span] {
            if *byte != b'\n' {
                *byte = filler as u8;
            }
        }
    }
    String::from_utf8(bytes).map_or(text.into(), Cow::Owned)
}
