//! Text that mentions squares and move numbers, and can be written in any notation.

use std::fmt;

use super::{BoardError, Notation, Numbering, Size, Square};

/// Words that keep their squares and move numbers as data until they are shown.
///
/// A message that is stored is a phrase, so that it follows a change of notation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Phrase {
    parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(String),
    Square(Size, Square),
    /// A place in a path, counted from 1.
    Number(usize),
}

/// Joins strings and phrases into a [`Phrase`]: `phrase!["the end is ", board.mention(end)]`.
macro_rules! phrase {
    ($($part:expr),+ $(,)?) => {{
        let mut whole = $crate::board::Phrase::default();
        $(whole.push($part);)+
        whole
    }};
}
pub(crate) use phrase;

impl Phrase {
    /// The name of a square on a board of this size.
    pub fn square(size: Size, square: Square) -> Self {
        Self { parts: vec![Part::Square(size, square)] }
    }

    /// The number of a path's `place`th square. Places count from 1.
    pub fn number(place: usize) -> Self {
        Self { parts: vec![Part::Number(place)] }
    }

    /// Squares as a list in prose: `a1, b3 and c2`.
    pub fn squares(size: Size, squares: &[Square]) -> Self {
        Self::list(size, squares, " and ")
    }

    /// The same with `or`: `a1, b3 or c2`.
    pub fn alternatives(size: Size, squares: &[Square]) -> Self {
        Self::list(size, squares, " or ")
    }

    fn list(size: Size, squares: &[Square], last_link: &str) -> Self {
        let mut list = Self::default();
        for (index, &square) in squares.iter().enumerate() {
            if index > 0 {
                let is_last = index + 1 == squares.len();
                list.push(if is_last { last_link } else { ", " });
            }
            list.push(Self::square(size, square));
        }
        list
    }

    /// Adds a string or a phrase at the end.
    pub fn push(&mut self, more: impl Into<Self>) {
        self.parts.extend(more.into().parts);
    }

    /// Writes the move numbers out, so that they no longer follow the notation.
    pub fn fix_numbers(&mut self, numbering: Numbering) {
        let notation = Notation { numbering, ..Notation::default() };
        for part in &mut self.parts {
            if let Part::Number(place) = *part {
                *part = Part::Text(notation.number(place).to_string());
            }
        }
    }

    /// The finished text.
    pub fn written_in(&self, notation: Notation) -> String {
        self.written_with(notation, |size, square| notation.square(size, square))
    }

    /// The finished text, with squares named in some other way than the notation's.
    pub fn written_with(&self, notation: Notation, name: impl Fn(Size, Square) -> String) -> String {
        let mut text = String::new();
        for part in &self.parts {
            match part {
                Part::Text(words) => text += words,
                Part::Square(size, square) => text += &name(*size, *square),
                Part::Number(place) => text += &notation.number(*place).to_string(),
            }
        }
        text
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self { parts: vec![Part::Text(text)] }
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<BoardError> for Phrase {
    fn from(error: BoardError) -> Self {
        error.to_string().into()
    }
}

/// Shows in the default notation.
impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.written_in(Notation::default()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Naming;

    #[test]
    fn only_squares_and_numbers_follow_the_notation() {
        let squares = [Square::new(0, 0), Square::new(2, 1), Square::new(7, 7)];
        let phrase =
            phrase!["a1.txt, move ", Phrase::number(1), ": ", Phrase::squares(Size::CHESS, &squares)];
        assert_eq!(phrase.to_string(), "a1.txt, move 1: a8, b6 and h1");

        let notation = Notation { numbering: Numbering::FromZero, naming: Naming::RowAndColumn };
        assert_eq!(phrase.written_in(notation), "a1.txt, move 0: (0, 0), (2, 1) and (7, 7)");
    }
}
