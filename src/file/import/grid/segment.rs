//! Text cut at brackets and line ends, into the pieces that may be rows.

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// A piece of text with no bracket in it.
pub struct Segment<'a> {
    pub text: &'a str,
    /// Where it begins, in bytes and in lines.
    pub start: usize,
    pub line: usize,
    pub is_whole_line: bool,
    pub enclosure: Enclosure,
}

/// The brackets round a segment. The rows of one grid all have the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Enclosure {
    None,
    /// One pair, which opens with this character.
    Single(u8),
    /// An inner list of the list that opens at this byte.
    Nested(u32),
}

/// The segments of a text. An inner list may wrap, so line ends do not cut it.
pub fn segments(text: &str) -> impl Iterator<Item = Segment<'_>> {
    let has_commas = text.contains(',');
    let mut open_brackets: Vec<u32> = Vec::new();
    let (mut start, mut first_line, mut line) = (0, 1, 1);
    let mut has_spaced_numbers = false;

    text.char_indices().chain([(text.len(), '\n')]).filter_map(move |(at, c)| {
        let is_cut = match c {
            '\n' => {
                line += 1;
                open_brackets.len() < 2 || !text[..start].ends_with(OPENERS) || at == text.len()
            }
            // In `[1 4 7; 12 9 2]` a semicolon ends a row, and in `[1; 4; 7]` only a cell.
            ';' => open_brackets.len() == 1 && (has_commas || has_spaced_numbers),
            ' ' => {
                has_spaced_numbers |= text[..at].ends_with(|c: char| c.is_ascii_digit());
                false
            }
            _ => OPENERS.contains(&c) || CLOSERS.contains(&c),
        };
        if !is_cut {
            return None;
        }
        let segment = Segment {
            text: &text[start..at],
            start,
            line: first_line,
            is_whole_line: c == '\n' && (start == 0 || text[..start].ends_with('\n')),
            enclosure: match open_brackets[..] {
                [] => Enclosure::None,
                [only] => Enclosure::Single(text.as_bytes()[only as usize]),
                [.., outer, _] => Enclosure::Nested(outer),
            },
        };
        if OPENERS.contains(&c) {
            open_brackets.push(at as u32);
        } else if CLOSERS.contains(&c) {
            open_brackets.pop();
        }
        start = at + 1;
        first_line = line;
        has_spaced_numbers = false;
        Some(segment)
    })
}
