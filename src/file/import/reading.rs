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
    /// A fault that the order cannot show, such as a missing number: how many squares come before it, and what it is.
    pub break_after: Option<(usize, String)>,
    pub lines: Range<usize>,
    pub remark: Option<String>,
}

impl Reading {
    pub fn new(board: Board, squares: Vec<Square>, lines: Range<usize>) -> Self {
        Self { board, squares, numbers: Vec::new(), break_after: None, lines, remark: None }
    }

    pub fn knight_moves(&self) -> usize {
        self.squares.windows(2).filter(|pair| Move::between(pair[0], pair[1]).is_some()).count()
    }

    /// Whether `other` stands elsewhere, is nearly as much of a tour, and is not this one seen from another side.
    pub fn is_rivalled_by(&self, other: &Self) -> bool {
        let overlaps = self.lines.start < other.lines.end && other.lines.start < self.lines.end;
        let distances = |reading: &Self| {
            let first = reading.squares[0];
            let distance = |square: &Square| {
                u32::from(square.row().abs_diff(first.row())).pow(2)
                    + u32::from(square.col().abs_diff(first.col())).pow(2)
            };
            reading.squares.iter().map(distance).collect::<Vec<_>>()
        };
        !overlaps
            && 4 * other.knight_moves() >= 3 * self.knight_moves()
            && distances(self) != distances(other)
    }

    pub fn verify(self) -> Result<Import, ReadError> {
        let Self { board, squares, numbers, break_after, remark, .. } = self;
        let prefix = |length: usize| Tour::from_squares(board.clone(), squares[..length].iter().copied());
        let (legal, message) =
            match (prefix(break_after.as_ref().map_or(squares.len(), |&(length, _)| length)), break_after) {
                (Ok(tour), None) => return Ok(Import { document: Document::new(tour), remark }),
                (Ok(_), Some(fault)) => fault,
                (Err(fault), _) => {
                    (fault.number() - 1, fault.counted_from(usize::from(numbers.first() != Some(&0))))
                }
            };
        Err(ReadError { flaw: Flaw::new(&board, &squares, legal, &numbers), ..ReadError::illegal(message) })
    }
}
