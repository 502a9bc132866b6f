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
    let bytes = text.as_bytes();
    let digits_from =
        |from: usize| from + bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let mut end = 0;
    std::iter::from_fn(move || {
        loop {
            let start = end + bytes[end..].iter().position(u8::is_ascii_digit)?;
            let point = digits_from(start);
            let has_decimals = matches!(bytes[point..], [b'.', b'0'..=b'9', ..]);
            end = if has_decimals { digits_from(point + 1) } else { point };
            let is_whole = bytes[point..end].iter().skip(1).all(|&digit| digit == b'0');
            if is_whole && !is_a_word(&text[..start]) {
                let value = text[start..point].parse().unwrap_or(i32::MAX);
                return Some(if is_minus_sign(&text[..start]) {
                    Number { start: start - 1, end, value: -value }
                } else {
                    Number { start, end, value }
                });
            }
        }
    })
}

/// Whether text ends in letters, other than the name of an axis as in `R1C1`.
fn is_a_word(before: &str) -> bool {
    let before = before.strip_suffix(['r', 'c', 'x', 'y', 'R', 'C', 'X', 'Y']).unwrap_or(before);
    before.ends_with(|c: char| c.is_ascii_alphabetic())
}

/// Whether text ends in a minus sign, and not in a dash between two things.
fn is_minus_sign(before: &str) -> bool {
    let before = before.strip_suffix('-');
    before.is_some_and(|before| {
        before.is_empty() || before.ends_with(['(', '[', '{', ',', '=', ' ', '\t', '\n'])
    })
}
