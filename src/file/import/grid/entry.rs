//! What is written in one cell of a grid.

/// What a cell holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Number(u32),
    Hole,
    Unvisited,
    Blank,
    /// A picture of the knight, or a word such as `end`, in place of the first or the last number.
    Knight,
    Word,
}

impl Content {
    fn of(text: &str) -> Self {
        let number = whole_number(text);
        if let Some(Ok(number)) = number.map(u32::try_from) {
            return Self::Number(number);
        }
        let consists_of = |marks: &str| text.chars().all(|c| marks.contains(c));
        if text.is_empty() {
            Self::Blank
        } else if number == Some(-1) || consists_of(".·?…⋮") || NO_VALUE.contains(&text) {
            Self::Unvisited
        } else if consists_of("#xX_-–*█■") {
            Self::Hole
        } else if KNIGHTS.contains(&text) || ENDS.iter().any(|end| end.eq_ignore_ascii_case(text)) {
            Self::Knight
        } else if let Some(number) = decorated_number(text) {
            Self::Number(number)
        } else {
            Self::Word
        }
    }
}

/// The number in `*12*`, `-1-` or `<25>`. A minus sign or a decimal point is no decoration.
fn decorated_number(text: &str) -> Option<u32> {
    let is_decoration = |c: char| !c.is_alphanumeric();
    let is_negative = text.starts_with(['-', '−']) && !text.ends_with('-');
    if is_negative || text.starts_with('.') {
        return None;
    }
    text.trim_matches(is_decoration).parse().ok()
}

fn whole_number(text: &str) -> Option<i64> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    // Spreadsheets and NumPy write whole numbers as 12.0 or 1.2e+01.
    let number: f64 = text.parse().ok()?;
    if text.contains(['.', '+']) && number.fract() == 0.0 { Some(number as i64) } else { None }
}

/// The contents of a cell, as written and as understood.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub text: &'a str,
    pub content: Content,
}

/// What may stand for the knight.
pub const KNIGHTS: [&str; 6] = ["♞", "♘", "K", "N", "S", "🐴"];
/// Words that may stand for the first or the last number.
const ENDS: [&str; 5] = ["start", "begin", "end", "finish", "last"];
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
            let first = words.next().unwrap_or(field.trim());
            std::iter::once(first).chain(words).map(Self::new)
        })
    }

    fn new(text: &'a str) -> Self {
        let text = text.trim_matches(['"', '\'', '\\']);
        Self { text, content: Content::of(text) }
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

    pub fn is_ellipsis(&self) -> bool {
        matches!(self.text, "..." | "…" | "⋮")
    }

    pub fn is_word(&self) -> bool {
        self.content == Content::Word
    }
}
