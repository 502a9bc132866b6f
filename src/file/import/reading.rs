//! What some text claims, before it is verified.

use std::ops::Range;

use crate::board::{Board, Move, Square};
use crate::file::{Document, Flaw, ReadError};
use crate::tour::{Fault, Tour};

/// A document, and anything that had to be assumed to read it.
pub struct Import {
    pub document: Document,
    pub remarks: Vec<String>,
}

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
    pub remarks: Vec<String>,
}

/// A fault that the order of the squares cannot show, such as a missing number.
pub struct Miscount {
    /// How many squares come before it.
    pub after: usize,
    pub message: String,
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
                let mut error = self.wrong_after(fault.number() - 1, fault.counted_from(self.first_number()));
                error.fault = Some(fault);
                return Err(error);
            }
        };
        if let Some(miscount) = &self.miscount {
            return Err(self.wrong_after(miscount.after, miscount.message.clone()));
        }
        Ok(Import { document: Document::new(tour), remarks: self.remarks })
    }

    /// The number that the text gives its first square: 0 or 1.
    fn first_number(&self) -> usize {
        if self.numbers.first() == Some(&0) { 0 } else { 1 }
    }

    /// The first `length` squares as a verified path.
    fn beginning(&self, length: usize) -> Result<Tour, Fault> {
        Tour::from_squares(self.board.clone(), self.squares[..length].iter().copied())
    }

    /// The error for a path that is right for `legal` squares.
    fn wrong_after(&self, legal: usize, message: String) -> ReadError {
        let mut error = ReadError::illegal(message);
        if let Ok(tour) = self.beginning(legal) {
            let rest = self.squares[legal..].iter().copied();
            let numbers = self.numbers.iter().copied().skip(legal);
            let mut flaw = Flaw::new(tour, rest, numbers);
            flaw.first_number = self.first_number();
            error.flaw = Some(Box::new(flaw));
        }
        error
    }
}
