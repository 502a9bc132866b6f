//! The line that a program prints for each placement: `knight ROW COL NUMBER`.

use std::fmt;
use std::io::Read;

use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::board::{Move, Square};
use crate::solve::Problem;

const WORD: &[u8] = b"knight";

/// One placement, as the program wrote it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub row: i64,
    pub col: i64,
    pub number: i64,
}

impl Line {
    /// Reads from the end, since a prompt with no newline may stand before it.
    #[inline]
    pub fn parse(text: &[u8]) -> Option<Self> {
        let (text, number) = split_last_integer(text.trim_ascii_end())?;
        let (text, col) = split_last_integer(text)?;
        let (text, row) = split_last_integer(text)?;
        if text.ends_with(WORD) { Some(Self { row, col, number }) } else { None }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "knight {} {} {}", self.row, self.col, self.number)
    }
}

/// The integer that ends a text, and what stands before the spaces in front of it.
#[inline]
fn split_last_integer(mut text: &[u8]) -> Option<(&[u8], i64)> {
    let mut value: i64 = 0;
    let mut unit: i64 = 1;
    while let [rest @ .., digit @ b'0'..=b'9'] = text {
        value = value.saturating_add(unit.saturating_mul((digit - b'0').into()));
        unit = unit.saturating_mul(10);
        text = rest;
    }
    if let [rest @ .., b'-'] = text {
        value = -value;
        text = rest;
    }
    let has_digits = unit > 1;
    let before = text.trim_ascii_end();
    if has_digits && before.len() < text.len() { Some((before, value)) } else { None }
}

/// A saved trace as UTF-8. PowerShell's `>` writes UTF-16.
pub fn decoded(saved: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(saved)
}

/// Whether there is a trace line near the beginning.
pub fn begins_as_a_trace(saved: impl Read) -> bool {
    const NEAR: u64 = 1 << 16;
    let mut beginning = Vec::new();
    let _ = decoded(saved).take(NEAR).read_to_end(&mut beginning);
    beginning.split(|&byte| byte == b'\n').any(|line| Line::parse(line).is_some())
}

/// What a program counts from. Its first line settles that.
#[derive(Clone, Copy)]
pub struct Counting {
    /// The number of the first square: 0 or 1.
    pub first_number: i64,
    /// The number of the first row, and of the first column: 0, 1, or 2 on a board with a border.
    pub first_index: i64,
}

impl Counting {
    /// `None` if the line names a square of the board, and there is no telling which.
    pub fn of(first: Line, problem: &Problem) -> Option<Self> {
        let from_zero = Self { first_number: i64::from(first.number != 0), first_index: 0 };
        if problem.starts_anywhere() {
            return Some(from_zero);
        }
        for first_index in 0..=2 {
            let counting = Self { first_index, ..from_zero };
            if counting.square(first) == Some(problem.start()) {
                return Some(counting);
            }
        }
        // Many programs ignore their input, and begin in the corner. But a corner that is a move from the
        // start could also be the second square of a program that prints no line for its first.
        let corner = Square::default();
        let square = from_zero.square(first).filter(|&square| problem.board().size().contains(square));
        let begins_in_the_corner = square == Some(corner) && Move::between(problem.start(), corner).is_none();
        let is_illegal = square.is_none() || from_zero.place(first) != 1;
        if begins_in_the_corner || is_illegal { Some(from_zero) } else { None }
    }

    /// The line's square, which may lie beyond the board's last row or column.
    #[inline]
    pub fn square(self, line: Line) -> Option<Square> {
        let [row, col] = self.row_and_column(line);
        Some(Square::new(row.try_into().ok()?, col.try_into().ok()?))
    }

    /// Counted from 0.
    #[inline]
    pub fn row_and_column(self, line: Line) -> [i64; 2] {
        [line.row, line.col].map(|written| written.saturating_sub(self.first_index))
    }

    /// The line's place in the path, counted from 1.
    #[inline]
    pub fn place(self, line: Line) -> i64 {
        line.number.saturating_add(1 - self.first_number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_ends_with_the_word_and_three_integers() {
        let parse = |text: &str| Line::parse(text.as_bytes()).map(|line| [line.row, line.col, line.number]);
        assert_eq!(parse("knight 0 12 345"), Some([0, 12, 345]));
        assert_eq!(parse("Size? knight  -1\t2 3 \r"), Some([-1, 2, 3]));
        assert_eq!(parse("knight 18446744073709551615 0 1"), Some([i64::MAX, 0, 1]));
        for other in
            ["", "1 2 3", "knight 1 2", "knight1 2 3", "knight 1 2 3 4", "knight 1 2-3", "knight - 2 3"]
        {
            assert_eq!(parse(other), None, "{other}");
        }
    }
}
