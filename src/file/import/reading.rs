//! What some text claims, before it is verified.

use std::ops::Range;

use super::Import;
use crate::board::{Board, Move, Square};
use crate::file::{Document, Flaw, ReadError};
use crate::tour::Tour;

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
        let Self { board, squares, numbers, miscount, remarks, .. } = self;
        let first_number = if numbers.first() == Some(&0) { 0 } else { 1 };
        let counted = miscount.as_ref().map_or(squares.len(), |miscount| miscount.after);
        let (legal, message) =
            match (Tour::from_squares(board.clone(), squares[..counted].iter().copied()), miscount) {
                (Ok(tour), None) => return Ok(Import { document: Document::new(tour), remarks }),
                (Ok(_), Some(Miscount { after, message })) => (after, message),
                (Err(fault), _) => (fault.number() - 1, fault.counted_from(first_number)),
            };
        let numbers = numbers.into_iter().skip(legal);
        let flaw = Tour::from_squares(board, squares[..legal].iter().copied()).ok().map(|tour| {
            Box::new(Flaw { first_number, ..Flaw::new(tour, squares[legal..].iter().copied(), numbers) })
        });
        Err(ReadError { flaw, ..ReadError::illegal(message) })
    }
}
