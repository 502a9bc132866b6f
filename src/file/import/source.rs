//! The text that is being read, with what is known about it, and without its margin.

use std::borrow::Cow;
use std::ops::Range;

use super::reading::Given;

/// Stands in place of text that has been read already. No list goes on past it.
pub const ALREADY_READ: char = '\u{1}';

/// A text, and what is given about its tours.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub text: &'a str,
    pub given: &'a Given,
    pub lines: &'a LineIndex,
}

impl Source<'_> {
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

/// The text with spaces in place of what a log or a comment puts at the start of every line: dates, times,
/// tags such as `[INFO]`, and comment marks.
pub fn without_margin(text: &str) -> Cow<'_, str> {
    let comment_mark = comment_mark(text);
    let mut start = 0;
    let margins = text.split_inclusive('\n').map(move |line| {
        let margin: Range<usize> = start..start + margin_length(line, comment_mark);
        start += line.len();
        margin
    });
    overwritten(text, margins.filter(|margin| !margin.is_empty()), ' ')
}

/// The mark that begins every line, if one of those has words. Without words, it may be a column of holes.
fn comment_mark(text: &str) -> Option<&str> {
    let mark = text.split_whitespace().next()?;
    if mark.contains(|c: char| !"#*-/%;>!".contains(c)) {
        return None;
    }
    let mut lines = text.lines().map(str::trim_start).filter(|line| !line.is_empty());
    let is_on_every_line = lines.clone().nth(2).is_some() && lines.all(|line| line.starts_with(mark));
    let has_words = text.as_bytes().windows(4).any(|word| word.iter().all(u8::is_ascii_alphabetic));
    if is_on_every_line && has_words { Some(mark) } else { None }
}

fn margin_length(line: &str, comment_mark: Option<&str>) -> usize {
    let mut rest = line;
    if let Some(mark) = comment_mark {
        rest = rest.trim_start().strip_prefix(mark).unwrap_or(rest);
    }
    while let Some(word) = rest.split_whitespace().next()
        && is_stamp(word)
    {
        rest = &rest.trim_start()[word.len()..];
    }
    line.len() - rest.len()
}

/// Whether a word is a date, a time of day, or a word in square brackets.
fn is_stamp(word: &str) -> bool {
    if !(6..=40).contains(&word.len()) {
        return false;
    }
    if let Some(tag) = word.trim_end_matches(':').strip_prefix('[')
        && let Some(tag) = tag.strip_suffix(']')
        && tag.bytes().all(|byte| byte.is_ascii_alphabetic())
    {
        return true;
    }
    let stamp = word.trim_start_matches('[').as_bytes();
    let begins_like = |pattern: &str| {
        let fits = |(&byte, wanted): (&u8, u8)| byte == wanted || (wanted == b'0' && byte.is_ascii_digit());
        stamp.len() >= pattern.len() && stamp.iter().zip(pattern.bytes()).all(fits)
    };
    ["0000-00-00", "0000/00/00", "00:00:00"].into_iter().any(begins_like)
}

/// Whether a text is a program, and not what a program printed.
pub fn is_source_code(text: &str) -> bool {
    /// The beginning is enough to tell.
    const SAMPLE: usize = 1 << 14;
    let sample = &text[..text.floor_char_boundary(SAMPLE)];
    let lines = sample.lines().map(str::trim).filter(|line| !line.is_empty());
    let statements = lines.clone().filter(|line| is_statement(line)).count();
    statements >= 3 && 5 * statements >= lines.count()
}

/// Whether a line begins and ends as a statement of a common language does.
fn is_statement(line: &str) -> bool {
    const BY_THEMSELVES: [&str; 5] = ["import", "#include", "#define", "return", "else"];
    const WITH_PUNCTUATION: &str = "def class for while if elif print printf public private static int void bool const let var function fn using";
    let first_word = line.split([' ', '(', ':', '<', ';']).next().unwrap_or_default();
    let is_keyword = WITH_PUNCTUATION.split(' ').any(|keyword| keyword == first_word);
    BY_THEMSELVES.contains(&first_word)
        || line.ends_with(");")
        || (is_keyword && line.ends_with([':', '{', ';', ')']))
}
