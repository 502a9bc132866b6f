//! What a log or a comment puts at the start of every line, which is not data.

use std::borrow::Cow;
use std::ops::Range;

use super::source::overwritten;

/// The text with spaces in place of dates, times, tags such as `[INFO]`, and comment marks.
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
