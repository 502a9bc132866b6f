//! The whole numbers in a text.

/// A number, and the bytes that it takes.
#[derive(Clone, Copy)]
pub struct Number {
    pub start: usize,
    pub end: usize,
    pub value: i32,
}

/// Fractions are left out, and so are digits that end a word, as in `int64`.
pub fn numbers(text: &str) -> impl Iterator<Item = Number> + '_ {
    std::iter::successors(next_number(text, 0), move |last| next_number(text, last.end))
}

/// The first whole number at or after byte `from`. One too large to hold becomes the largest.
fn next_number(text: &str, from: usize) -> Option<Number> {
    let bytes = text.as_bytes();
    let mut end = from;
    loop {
        let start = end + bytes[end..].iter().position(u8::is_ascii_digit)?;
        let point = skip_while(text, start, u8::is_ascii_digit);
        end = point;
        let mut is_whole = true;
        if let [b'.', b'0'..=b'9', ..] = bytes[point..] {
            end = skip_while(text, point + 1, u8::is_ascii_digit);
            is_whole = bytes[point + 1..end].iter().all(|&digit| digit == b'0');
        }

        let before = &text[..start];
        if !is_whole || ends_in_word(before) {
            continue;
        }
        let value = text[start..point].parse().unwrap_or(i32::MAX);
        if ends_in_minus_sign(before) {
            return Some(Number { start: start - 1, end, value: -value });
        }
        return Some(Number { start, end, value });
    }
}

/// The first byte from `start` on that fails the test, or the end of the text.
pub fn skip_while(text: &str, start: usize, test: impl FnMut(&u8) -> bool) -> usize {
    start + text.bytes().skip(start).take_while(test).count()
}

/// Whether text ends in letters, other than the name of an axis as in `R1C1`.
fn ends_in_word(before: &str) -> bool {
    let before = before.strip_suffix(['r', 'c', 'x', 'y', 'R', 'C', 'X', 'Y']).unwrap_or(before);
    before.ends_with(|c: char| c.is_ascii_alphabetic())
}

/// Whether text ends in a minus sign, and not in a dash between two things.
fn ends_in_minus_sign(before: &str) -> bool {
    let Some(before_dash) = before.strip_suffix('-') else { return false };
    before_dash.is_empty() || before_dash.ends_with(['(', '[', '{', ',', '=', ' ', '\t', '\n'])
}
