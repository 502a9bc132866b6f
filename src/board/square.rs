//! One square.

use super::Move;

/// A square, by row and column counted from 0 at the top left. Squares sort row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    row: u16,
    col: u16,
}

impl Square {
    /// The square in row `row` from the top and column `col` from the left.
    pub const fn new(row: u16, col: u16) -> Self {
        Self { row, col }
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> u16 {
        self.row
    }

    /// The column, from 0 at the left.
    pub const fn col(self) -> u16 {
        self.col
    }

    /// Whether the square has the colour of the top-left one. Every knight's move changes colour.
    ///
    /// ```
    /// # use knights_tour::Square;
    /// assert!(Square::new(0, 0).is_light());
    /// assert!(!Square::new(2, 1).is_light());
    /// ```
    pub const fn is_light(self) -> bool {
        (self.row ^ self.col) & 1 == 0
    }

    /// The row and the column.
    pub(crate) fn pair(self) -> [u16; 2] {
        [self.row, self.col]
    }

    /// This square, and where each of the moves lands in turn.
    pub(crate) fn path(self, moves: &[Move]) -> impl Iterator<Item = Self> + Clone {
        let mut moves = moves.iter();
        std::iter::successors(Some(self), move |square| Some(square.after(*moves.next()?)))
    }

    /// Where all these moves lead.
    pub(crate) fn after_all(self, moves: &[Move]) -> Self {
        let mut square = self;
        for &knight_move in moves {
            square = square.after(knight_move);
        }
        square
    }

    /// Where a move lands. Past the top or left edge it wraps round, to a square on no board.
    #[inline]
    pub(crate) const fn after(self, knight_move: Move) -> Self {
        let (down, right) = knight_move.offset();
        Self::new(self.row.wrapping_add_signed(down as i16), self.col.wrapping_add_signed(right as i16))
    }
}

/// The letters of a column: a to z, then aa, ab and so on.
pub fn file_name(col: u16) -> String {
    let letter = char::from(b'a' + (col % 26) as u8);
    match col / 26 {
        0 => letter.to_string(),
        higher => format!("{}{letter}", file_name(higher - 1)),
    }
}

/// The column that these ASCII letters name, in either case.
pub fn file_index(letters: &str) -> u64 {
    // Bijective base 26: a is 1, z is 26, and aa is 27.
    let mut number: u64 = 0;
    for letter in letters.bytes() {
        let value = u64::from(letter.to_ascii_lowercase() - b'a') + 1;
        number = number.saturating_mul(26).saturating_add(value);
    }
    number.saturating_sub(1)
}
