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
    let mut cutter =
        Cutter { text, has_commas: text.contains(','), line: 1, start_line: 1, ..Cutter::default() };
    // One more line end finishes the last segment.
    let characters = text.char_indices().chain([(text.len(), '\n')]);
    characters.filter_map(move |(at, character)| cutter.take(at, character))
}

/// Goes through a text, one character at a time.
#[derive(Default)]
struct Cutter<'a> {
    text: &'a str,
    has_commas: bool,
    /// Where each bracket stands that has not been closed yet, in bytes.
    open_brackets: Vec<u32>,
    line: usize,
    /// Where the present segment began, in bytes and in lines.
    start: usize,
    start_line: usize,
    /// Whether the present segment has a digit with a space after it.
    has_spaced_numbers: bool,
}

impl<'a> Cutter<'a> {
    /// Takes the character at byte `at`, and returns the segment that it ends, if any.
    fn take(&mut self, at: usize, character: char) -> Option<Segment<'a>> {
        if character == '\n' {
            self.line += 1;
        } else if character == ' ' && self.text[..at].ends_with(|c: char| c.is_ascii_digit()) {
            self.has_spaced_numbers = true;
        }
        if !self.ends_segment(at, character) {
            return None;
        }

        let starts_line = self.start == 0 || self.text[..self.start].ends_with('\n');
        let segment = Segment {
            text: &self.text[self.start..at],
            start: self.start,
            line: self.start_line,
            is_whole_line: starts_line && character == '\n',
            enclosure: self.enclosure(),
        };
        if OPENERS.contains(&character) {
            self.open_brackets.push(at as u32);
        } else if CLOSERS.contains(&character) {
            self.open_brackets.pop();
        }
        self.start = at + 1;
        self.start_line = self.line;
        self.has_spaced_numbers = false;
        Some(segment)
    }

    fn ends_segment(&self, at: usize, character: char) -> bool {
        match character {
            '\n' => {
                let is_inner_list =
                    self.open_brackets.len() >= 2 && self.text[..self.start].ends_with(OPENERS);
                !is_inner_list || at == self.text.len()
            }
            // In `[1 4 7; 12 9 2]` a semicolon ends a row, and in `[1; 4; 7]` only a cell.
            ';' => self.open_brackets.len() == 1 && (self.has_commas || self.has_spaced_numbers),
            _ => OPENERS.contains(&character) || CLOSERS.contains(&character),
        }
    }

    fn enclosure(&self) -> Enclosure {
        match self.open_brackets[..] {
            [] => Enclosure::None,
            [only] => Enclosure::Single(self.text.as_bytes()[only as usize]),
            [.., outer, _] => Enclosure::Nested(outer),
        }
    }
}
