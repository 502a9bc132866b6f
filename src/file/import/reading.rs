//! What some text claims, before it is verified.

use std::ops::Range;

use super::answer::Import;
use crate::board::{Board, Move, Numbering, Phrase, Square};
use crate::file::{Document, Flaw, ReadError};
use crate::tour::{Fault, Tour};

/// Squares in the order that the text gives them.
pub struct Reading {
    pub board: Board,
    pub squares: Vec<Square>,
    /// The numbers that a grid gives them. A list counts from 1.
    pub numbers: Vec<usize>,
    pub miscount: Option<Miscount>,
    /// Where in the text it stands, in bytes.
    pub span: Range<usize>,
    /// What had to be assumed.
    pub remarks: Vec<Phrase>,
}

/// A fault that the order of the squares cannot show, such as a missing number.
pub struct Miscount {
    /// How many squares come before it.
    pub after: usize,
    pub message: Phrase,
}

impl Reading {
    /// A list, for which nothing had to be assumed.
    pub fn new(board: Board, squares: Vec<Square>, span: Range<usize>) -> Self {
        Self { board, squares, numbers: Vec::new(), miscount: None, span, remarks: Vec::new() }
    }

    /// How many of its steps a knight could make.
    pub fn knight_moves(&self) -> usize {
        self.squares.windows(2).filter(|pair| Move::between(pair[0], pair[1]).is_some()).count()
    }

    /// Whether it has more knight's moves than chance would give.
    pub fn is_convincing(&self) -> bool {
        self.knight_moves() >= (self.squares.len() / 2).max(3)
    }

    /// The document, or the first fault with all that is right before it.
    pub fn verify(self) -> Result<Import, ReadError> {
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
        let mut error = ReadError::illegal(message);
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
