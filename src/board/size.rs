//! The rectangle of a board, and the names of its squares.

use std::fmt;
use std::str::FromStr;

use super::square::{file_index, file_name};
use super::{BoardError, Move, Square};

/// The rows and columns of a board, each from 1 to [`Size::MAX_SIDE`].
///
/// ```
/// use knights_tour::{Size, Square};
///
/// let size: Size = "5x6".parse()?;
/// assert_eq!((size.rows(), size.cols()), (5, 6));
/// assert_eq!(size.parse_square("a1")?, Square::new(4, 0));
/// # Ok::<(), knights_tour::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u16,
    cols: u16,
}

impl Size {
    /// The most rows or columns that a board may have.
    pub const MAX_SIDE: u16 = 10_000;

    /// The most squares for work that visits them all in each frame, or makes a search for each: 200×200.
    pub(crate) const SMALL_AREA: usize = 200 * 200;

    /// The most squares for work that holds several boards in memory, or puts one on the clipboard.
    pub(crate) const LARGE_AREA: usize = 1000 * 1000;

    /// The chessboard.
    pub const CHESS: Self = Self { rows: 8, cols: 8 };

    /// A rectangle of `rows` by `cols` squares.
    ///
    /// # Errors
    /// If a side is 0 or more than [`Self::MAX_SIDE`].
    pub fn new(rows: u16, cols: u16) -> Result<Self, BoardError> {
        Self::from_wide(rows.into(), cols.into())
    }

    /// See [`Self::SMALL_AREA`].
    pub(crate) fn is_small(self) -> bool {
        self.area() <= Self::SMALL_AREA
    }

    /// Like [`Self::new`], for numbers as they come from a user.
    pub(crate) fn from_wide(rows: u64, cols: u64) -> Result<Self, BoardError> {
        Ok(Self { rows: Self::side(rows)?, cols: Self::side(cols)? })
    }

    /// The length as a side, or an error if it is out of range.
    pub(crate) fn side(length: u64) -> Result<u16, BoardError> {
        match u16::try_from(length) {
            Ok(side @ 1..=Self::MAX_SIDE) => Ok(side),
            _ => Err(BoardError::SideOutOfRange(length)),
        }
    }

    /// The number of rows.
    pub const fn rows(self) -> u16 {
        self.rows
    }

    /// The number of columns.
    pub const fn cols(self) -> u16 {
        self.cols
    }

    /// Rows times columns.
    pub const fn area(self) -> usize {
        self.rows as usize * self.cols as usize
    }

    /// Whether `square` lies inside the rectangle.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        square.row() < self.rows && square.col() < self.cols
    }

    /// Where a move lands, or `None` if it leaves the rectangle.
    ///
    /// ```
    /// # use knights_tour::{Move, Size, Square};
    /// let corner = Square::new(0, 0);
    /// assert_eq!(Size::CHESS.step(corner, Move::ALL[0]), Some(Square::new(2, 1)));
    /// assert_eq!(Size::CHESS.step(corner, Move::ALL[0].reversed()), None);
    /// ```
    #[inline]
    pub fn step(self, from: Square, knight_move: Move) -> Option<Square> {
        let to = from.after(knight_move);
        if self.contains(to) { Some(to) } else { None }
    }

    /// A square's name as in chess: a1 is at the bottom left, and aa follows z.
    /// A square outside the rectangle is named `ROW,COL`.
    pub fn name(self, square: Square) -> String {
        if self.contains(square) {
            format!("{}{}", file_name(square.col()), self.rows - square.row())
        } else {
            format!("{},{}", square.row(), square.col())
        }
    }

    /// Reads `e4` in either case, or `ROW,COL` counted from 0 at the top left.
    ///
    /// # Errors
    /// If the text names no square, or one outside the rectangle.
    pub fn parse_square(self, text: &str) -> Result<Square, BoardError> {
        let text = text.trim();
        let Some((row, col)) = self.row_and_col(text) else {
            return Err(BoardError::NotASquare(text.to_owned()));
        };
        self.square_at(row, col).ok_or_else(|| BoardError::OffBoard { name: text.to_owned(), size: self })
    }

    /// The row and column in either notation, whether or not they lie inside the rectangle.
    fn row_and_col(self, text: &str) -> Option<(u64, u64)> {
        if let Some((row, col)) = text.split_once(',') {
            return Some((whole_number(row)?, whole_number(col)?));
        }
        let (col, rank) = Self::file_and_rank(text)?;
        // A rank above the board wraps round, to a row on no board.
        let row = u64::from(self.rows).wrapping_sub(rank);
        Some((row, col))
    }

    /// Splits a name such as `e4` into its column, from 0, and its rank, from 1.
    pub(crate) fn file_and_rank(name: &str) -> Option<(u64, u64)> {
        let letters = name.bytes().take_while(u8::is_ascii_alphabetic).count();
        if letters == 0 {
            return None;
        }
        let (file, rank) = name.split_at(letters);
        Some((file_index(file), whole_number(rank)?))
    }

    /// The square in this row and column, if it lies inside the rectangle.
    pub(crate) fn square_at(self, row: u64, col: u64) -> Option<Square> {
        let square = Square::new(row.try_into().ok()?, col.try_into().ok()?);
        if self.contains(square) { Some(square) } else { None }
    }

    /// The square, or an error if it lies outside the rectangle.
    pub(crate) fn check(self, square: Square) -> Result<Square, BoardError> {
        if self.contains(square) {
            Ok(square)
        } else {
            Err(BoardError::OffBoard { name: self.name(square), size: self })
        }
    }

    /// A square's place in an array that holds the board row by row.
    #[inline]
    pub(crate) const fn index(self, square: Square) -> usize {
        square.row() as usize * self.cols as usize + square.col() as usize
    }

    /// Every square, row by row.
    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Square::new(row, col)))
    }

    /// The squares a knight's move away from `square`.
    pub(crate) fn neighbours(self, square: Square) -> impl Iterator<Item = Square> {
        Move::ALL.into_iter().filter_map(move |knight_move| self.step(square, knight_move))
    }
}

/// Digits as a number. One too large to hold becomes the largest, which no board reaches.
fn whole_number(text: &str) -> Option<u64> {
    let digits = text.trim();
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    Some(digits.parse().unwrap_or(u64::MAX))
}

/// Whether the text is a number with a comma before its last three digits, such as `1,000`.
fn has_thousands_comma(text: &str) -> bool {
    let Some((thousands, rest)) = text.split_once(',') else { return false };
    let are_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    (1..=3).contains(&thousands.len()) && rest.len() == 3 && are_digits(thousands) && are_digits(rest)
}

/// Reads `8`, or `5x6` for 5 rows and 6 columns (`X`, `×` and a comma too). A side may be written `1,000`.
/// Text that is a size in both ways, such as `1,500`, is refused.
impl FromStr for Size {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let side = |part: &str| {
            let part = part.trim();
            let digits = if has_thousands_comma(part) { part.replace(',', "") } else { part.to_owned() };
            Self::side(whole_number(&digits).ok_or_else(|| BoardError::NotASize(text.to_owned()))?)
        };
        let size = |rows, cols| Ok(Self { rows: side(rows)?, cols: side(cols)? });

        if let Some((rows, cols)) = text.split_once(['x', 'X', '×']) {
            return size(rows, cols);
        }
        let Some((rows, cols)) = text.split_once(',') else { return size(text, text) };
        if cols.contains(',') {
            return Err(BoardError::NotASize(text.to_owned()));
        }
        if !has_thousands_comma(text.trim()) {
            return size(rows, cols);
        }
        // Nobody writes a number of columns as 024.
        if cols.starts_with('0') {
            return size(text, text);
        }
        match (size(text, text), size(rows, cols)) {
            (Ok(square), Ok(rectangle)) => Err(BoardError::AmbiguousSize { square, rectangle }),
            (_, rectangle) => rectangle,
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{}", self.rows, self.cols)
    }
}
