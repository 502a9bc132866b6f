//! One cell of a grid.

/// What a cell holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Number(u32),
    Hole,
    Unvisited,
    Blank,
    /// A picture of the knight, in place of its number.
    Knight,
    Word,
}

/// A cell, as written and as understood.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub text: &'a str,
    pub content: Content,
}

/// What may stand for the knight.
pub const KNIGHTS: [&str; 6] = ["♞", "♘", "K", "N", "S", "🐴"];
/// What marks cells off, besides spaces.
pub const SEPARATORS: [char; 9] = [',', ';', '\t', '|', '│', '┃', '║', '&', '!'];

/// How programming languages write that there is no value.
const NO_VALUE: [&str; 8] = ["None", "null", "nil", "undefined", "NaN", "nan", "NA", "<NA>"];

impl<'a> Entry<'a> {
    pub const BLANK: Self = Self { text: "", content: Content::Blank };

    /// The cells of a piece of text. Nothing between two separators is a blank cell.
    pub fn split(text: &'a str) -> impl Iterator<Item = Self> {
        text.split(SEPARATORS).flat_map(|field| {
            let mut words = field.split_whitespace();
            [words.next().unwrap_or(field.trim())].into_iter().chain(words).map(Self::new)
        })
    }

    fn new(text: &'a str) -> Self {
        let text = text.trim_matches(['"', '\'', '\\']);
        // Spreadsheets and NumPy write whole numbers as 12.0 or 1.2e+01.
        let decimal = || {
            let number = text.parse::<f64>().ok()?;
            (text.contains(['.', '+']) && number.fract() == 0.0).then_some(number as i64)
        };
        let number = text.parse::<i64>().ok().or_else(decimal);
        let is_all = |marks: &str| text.chars().all(|c| marks.contains(c));
        let content = match number.and_then(|number| number.try_into().ok()) {
            Some(number) => Content::Number(number),
            _ if text.is_empty() => Content::Blank,
            _ if number == Some(-1) || is_all(".·?") || NO_VALUE.contains(&text) => Content::Unvisited,
            _ if is_all("#xX_-–*█■") => Content::Hole,
            _ if KNIGHTS.contains(&text) => Content::Knight,
            _ => Content::Word,
        };
        Self { text, content }
    }

    pub fn number(&self) -> Option<u32> {
        match self.content {
            Content::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_filled(&self) -> bool {
        self.content != Content::Blank
    }

    pub fn is_word(&self) -> bool {
        self.content == Content::Word
    }
}
