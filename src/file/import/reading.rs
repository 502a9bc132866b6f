//! What some text claims, and the answer that this becomes once it is verified.

use std::ops::Range;

use super::list::Convention;
use super::source::Source;
use crate::board::{Board, Move, Numbering, Phrase, Size, Square};
use crate::file::{Document, Flaw, ReadError};
use crate::tour::{Fault, Tour};
use crate::words::{counted, grouped};

/// What is known before a text is read, and so is not guessed. By default, nothing is.
#[derive(Clone, Default)]
pub struct Given {
    pub board: Option<Board>,
    /// It only decides how coordinates are counted. A path that starts elsewhere is read as it stands.
    pub start: Option<Square>,
    /// It is used as the start is.
    pub end: Option<Square>,
    /// Whether the text is being marked. A guess about its board must then not make a dead end a tour.
    pub is_marking: bool,
}

impl Given {
    /// How well a path fits: how many of its squares are on the board, and how many of its ends are as given.
    pub(super) fn fit(&self, board: &Board, squares: &[Square]) -> (usize, usize) {
        let on_board = squares.iter().filter(|&&square| board.contains(square)).count();
        let starts_rightly = squares.first().copied() == self.start;
        let ends_rightly = squares.last().copied() == self.end;
        (on_board, usize::from(starts_rightly) + usize::from(ends_rightly))
    }
}

/// One of the answers in a text.
pub struct Answer {
    /// The line on which it begins, from 1.
    pub line: usize,
    pub result: Result<Import, ReadError>,
    /// A guess about the board without which it would be no tour. It is worded to follow "if".
    pub proviso: Option<Phrase>,
    /// How to say what may have been meant, if the path is unfinished.
    pub advice: Option<Phrase>,
    /// How it names its squares, if it is a list.
    pub convention: Option<Convention>,
    /// The last line on which the text gives it again in the same layout, if it does.
    pub again_on: Option<usize>,
    /// The size of the board that it is a tour of, if that is not the given one.
    pub other_size: Option<Size>,
}

/// A document, and anything that had to be assumed to read it.
pub struct Import {
    pub document: Document,
    /// How the text numbers its squares, if it does.
    pub numbering: Option<Numbering>,
    pub remarks: Vec<Phrase>,
}

/// How a text writes a path down.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// One of this program's own forms, or a mask. Those state their board.
    Own,
    Grid,
    Names,
    Pairs,
    Indices,
}

/// Squares in the order that the text gives them.
pub struct Reading {
    pub layout: Layout,
    pub board: Board,
    pub squares: Vec<Square>,
    /// The numbers that a grid gives them. A list counts from 1.
    pub numbers: Vec<usize>,
    pub miscount: Option<Miscount>,
    /// Where in the text it stands, in bytes.
    pub span: Range<usize>,
    /// What had to be assumed.
    pub remarks: Vec<Phrase>,
    /// See [`Answer::proviso`].
    pub proviso: Option<Phrase>,
    /// See [`Answer::advice`].
    pub advice: Option<Phrase>,
    /// See [`Answer::convention`].
    pub convention: Option<Convention>,
    /// See [`Answer::again_on`].
    pub again_on: Option<usize>,
    /// Whether it looks like a try at a tour, however few knight's moves it has.
    pub looks_like_an_answer: bool,
    /// Why it cannot be marked, if it cannot.
    pub refusal: Option<ReadError>,
}

/// A fault that the order of the squares cannot show, such as a missing number.
#[derive(PartialEq, Eq)]
pub struct Miscount {
    /// How many squares come before it.
    pub after: usize,
    pub message: Phrase,
}

impl Reading {
    /// A path for which nothing had to be assumed.
    pub fn new(layout: Layout, board: Board, squares: Vec<Square>, span: Range<usize>) -> Self {
        Self {
            layout,
            board,
            squares,
            numbers: Vec::new(),
            miscount: None,
            span,
            remarks: Vec::new(),
            proviso: None,
            advice: None,
            convention: None,
            again_on: None,
            looks_like_an_answer: false,
            refusal: None,
        }
    }

    /// An answer of which no square can be read.
    pub fn refused(error: ReadError, span: Range<usize>) -> Self {
        let empty = Self::new(Layout::Grid, Board::new(Size::CHESS), Vec::new(), span);
        Self { refusal: Some(error), looks_like_an_answer: true, ..empty }
    }

    /// Whether the text shows the board, as a list does not.
    pub fn shows_board(&self) -> bool {
        matches!(self.layout, Layout::Own | Layout::Grid)
    }

    /// How many of its steps a knight could make.
    pub fn knight_moves(&self) -> usize {
        self.squares.windows(2).filter(|pair| Move::between(pair[0], pair[1]).is_some()).count()
    }

    /// Whether it has more knight's moves than chance would give.
    pub fn is_convincing(&self) -> bool {
        self.knight_moves() >= (self.squares.len() / 2).max(3)
    }

    /// Whether it counts even beside other answers. Anything less may be ordinary text.
    pub fn is_an_answer(&self) -> bool {
        self.layout == Layout::Own || self.looks_like_an_answer || self.is_convincing()
    }

    /// Its knight's moves less its other steps. Of two readings of the same text, the higher wins.
    pub fn score(&self) -> i32 {
        /// More than the few moves that turn up by chance in a table of numbers.
        const LEAST_IF_LIKE_AN_ANSWER: i32 = 4;
        let moves = self.knight_moves() as i32;
        let other_steps = self.squares.len().saturating_sub(1) as i32 - moves;
        let score = moves - other_steps;
        if self.looks_like_an_answer { score.max(LEAST_IF_LIKE_AN_ANSWER) } else { score }
    }

    /// Whether no other reading of its text could be better.
    pub fn is_certain(&self) -> bool {
        let is_sound_grid = self.layout == Layout::Grid && self.miscount.is_none() && self.squares.len() >= 8;
        self.layout == Layout::Own || (is_sound_grid && self.knight_moves() + 1 == self.squares.len())
    }

    /// Whether it claims just what the other does, wherever it stands.
    pub fn is_copy_of(&self, other: &Self) -> bool {
        self.layout == other.layout
            && self.board == other.board
            && self.squares == other.squares
            && self.miscount == other.miscount
            && self.refusal == other.refusal
    }

    /// Whether it is all knight's moves, and as long as a tour of its board.
    pub fn is_whole(&self) -> bool {
        self.squares.len() == self.board.square_count()
            && self.is_well_numbered()
            && self.knight_moves() + 1 == self.squares.len()
    }

    /// Whether all of it could be read, and no number is missing or stands twice.
    pub fn is_well_numbered(&self) -> bool {
        self.refusal.is_none() && self.miscount.is_none()
    }

    /// Where it last stands in the text. Later places compare as greater.
    pub fn last_place(&self, source: Source) -> (usize, usize) {
        (self.again_on.unwrap_or_else(|| source.line_at(self.span.start)), self.span.start)
    }

    /// The answer that begins on this line.
    pub fn into_answer(mut self, line: usize, given: &Given) -> Answer {
        Answer {
            line,
            proviso: self.proviso.take(),
            advice: self.advice.take(),
            convention: self.convention,
            again_on: self.again_on,
            other_size: given.board.as_ref().and_then(|board| self.size_toured_in_place_of(board.size())),
            result: self.verify(),
        }
    }

    /// The size of the rectangle round the path, if that is not `given`, and the path is a tour of it.
    fn size_toured_in_place_of(&self, given: Size) -> Option<Size> {
        // A square above or left of the board has wrapped round.
        let places = || self.squares.iter().map(|square| square.pair().map(|at| i32::from(at.cast_signed())));
        let lowest = |axis: usize| places().map(|place| place[axis]).min();
        let corner = [lowest(0)?, lowest(1)?];
        let side =
            |axis: usize| places().map(|place| u64::from(place[axis].abs_diff(corner[axis])) + 1).max();
        let size = Size::from_wide(side(0)?, side(1)?).ok()?;
        if size == given || size.area() != self.squares.len() || size.area() == 1 || !self.is_well_numbered()
        {
            return None;
        }
        let moved =
            places().map(|[row, col]| Square::new((row - corner[0]) as u16, (col - corner[1]) as u16));
        Tour::from_squares(Board::new(size), moved).ok().map(|_| size)
    }

    /// The document, or the first fault with all that is right before it.
    pub fn verify(self) -> Result<Import, ReadError> {
        if let Some(error) = self.refusal {
            return Err(error);
        }
        let numbered_rightly = match &self.miscount {
            Some(miscount) => miscount.after,
            None => self.squares.len(),
        };
        let tour = match self.beginning(numbered_rightly) {
            Ok(tour) => tour,
            Err(fault) => {
                let mut message = fault.phrase();
                if let Some(numbering) = self.numbering() {
                    // The fault is named by the numbers that stand in the text.
                    message.fix_numbers(numbering);
                }
                let mut error = self.wrong_after(fault.number() - 1, message);
                error.fault = Some(fault);
                return Err(error);
            }
        };
        if let Some(miscount) = &self.miscount {
            return Err(self.wrong_after(miscount.after, miscount.message.clone()));
        }
        Ok(Import { document: Document::new(tour), numbering: self.numbering(), remarks: self.remarks })
    }

    /// How the text numbers its squares, if it does.
    fn numbering(&self) -> Option<Numbering> {
        let first = *self.numbers.first()?;
        Some(Numbering::starting_at(first))
    }

    /// The first `length` squares as a verified path.
    fn beginning(&self, length: usize) -> Result<Tour, Fault> {
        Tour::from_squares(self.board.clone(), self.squares[..length].iter().copied())
    }

    /// The error for a path that is right for `legal` squares.
    fn wrong_after(&self, legal: usize, message: Phrase) -> ReadError {
        let mut error = ReadError::unreadable(message);
        error.illegal_path = true;
        if let Ok(tour) = self.beginning(legal) {
            let rest = self.squares[legal..].iter().copied();
            let numbers = self.numbers.iter().copied().skip(legal);
            let mut flaw = Flaw::new(tour, rest, numbers);
            flaw.numbering = self.numbering();
            error.flaw = Some(Box::new(flaw));
        }
        error
    }
}

/// The error for a print-out that leaves part of its path out.
pub fn abridged(line: usize) -> ReadError {
    ReadError::on_line(
        line,
        "the print-out is abridged with \"...\", so part of the path is missing; print it in full",
    )
}

/// The error for a list with hardly any knight's moves, which is more likely misread than wrong.
pub fn unrecognised(line: usize, best: &Reading, tried: &str) -> ReadError {
    let moves = grouped(best.knight_moves());
    let steps = counted(best.squares.len().saturating_sub(1), "step");
    let cause = format!(
        "the layout was not recognised: it was tried {tried}, and a knight could make only {moves} of {steps}"
    );
    ReadError::on_line(line, cause)
}
