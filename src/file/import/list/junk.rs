//! An item after the last square of a list that is no square.

use super::item::{Item, text_before};

/// What a program may print where the next square would stand.
const CLOSING_WORDS: &str = "end done ok stop finish finished complete completed success solved found true tour \
                             closed open start";
const OPENERS: [char; 6] = ['(', '[', '{', '<', '"', '\''];

/// What follows the last item as one more item would, unless that is prose, a figure with its unit, or nothing.
pub fn after<'a>(text: &'a str, items: &[Item]) -> Option<&'a str> {
    let [.., _, last] = items else { return None };
    // The last gap may be where a long list wraps.
    let gaps = (1..items.len()).rev().take(2).map(|index| text_before(text, items, index));
    let gap = gaps.min_by_key(|gap| gap.contains('\n'))?;
    let separator = gap.trim_end_matches(|c: char| c == ' ' || OPENERS.contains(&c));
    let rest = strip_like(&text[last.span().end..], separator)?.lines().next()?.trim();

    // The bracket that closes the list ends the item.
    let item = if rest.starts_with('[') { rest } else { rest.split([']', '}']).next()?.trim_end() };
    let has_opener = item.starts_with(OPENERS);
    let is_opened_as_the_others = has_opener && gap.trim_end().ends_with(&item[..1]);
    let words: Vec<&str> =
        item.split(|c: char| !c.is_alphanumeric() && c != '?').filter(|word| !word.is_empty()).collect();
    let is_word = |word: &&str| word.len() >= 3 && word.chars().all(char::is_alphabetic);
    let is_closing = |word: &&str| CLOSING_WORDS.split(' ').any(|closing| word.eq_ignore_ascii_case(closing));
    let is_prose = words.iter().any(is_closing) || (words.len() > 1 && words.iter().any(is_word));
    let is_a_time = item.starts_with(char::is_numeric) && (item.contains('.') || item.ends_with('s'));
    let is_an_aside = has_opener && !is_opened_as_the_others;
    if words.is_empty() || is_prose || is_a_time || is_an_aside {
        return None;
    }
    // Where only line ends part the items, the next line may be anything, so it must look like one of them.
    let is_any_line = separator.ends_with('\n');
    let is_short = item.len() <= 2 && !item.chars().all(char::is_numeric);
    if is_any_line && !is_opened_as_the_others && !is_short && !item.contains("??") {
        return None;
    }
    Some(item)
}

/// The text after a beginning that is like `pattern`, but for its spaces and the values of its numbers.
fn strip_like<'a>(mut text: &'a str, pattern: &str) -> Option<&'a str> {
    for wanted in pattern.chars().filter(|&c| c != ' ') {
        text = text.trim_start_matches(' ');
        if wanted.is_ascii_digit() {
            text = text.trim_start_matches(|c: char| c.is_ascii_digit());
        } else {
            text = text.strip_prefix(wanted)?;
        }
    }
    Some(text)
}
