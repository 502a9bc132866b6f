//! The check that every path passes before it becomes a [`Tour`](super::Tour).

use crate::board::{Board, Move, Square};

/// The first thing wrong with a path.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    number: usize,
    square: Square,
    message: String,
}

impl Fault {
    /// The place in the path of the square at fault, counted from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The square at fault, which may lie off the board.
    pub fn square(&self) -> Square {
        self.square
    }

    pub(super) fn no_knight_move(board: &Board, number: usize, from: Square, to: Square) -> Self {
        let (before, from_name, to_name) = (number - 1, board.name(from), board.name(to));
        let message = if from == to {
            format!("{to_name} is visited twice, as {before} and as {number}")
        } else {
            format!("{before} to {number} is not a knight's move ({from_name} to {to_name})")
        };
        Self { number, square: to, message }
    }

    /// The fault of the last square that `moves` reach, which is not free.
    #[cold]
    fn not_free(board: &Board, start: Square, moves: &[Move]) -> Self {
        let mut moves = moves.iter();
        let path = std::iter::successors(Some(start), move |square| Some(square.after(*moves.next()?)));
        let (number, square) = (1..).zip(path.clone()).last().unwrap_or((1, start));
        let name = board.name(square);
        let message = if !board.size().contains(square) {
            format!("square {number} of the path is off the {} board", board.size())
        } else if !board.contains(square) {
            format!("square {number} of the path, {name}, is a hole")
        } else {
            let first = 1 + path.take_while(|&earlier| earlier != square).count();
            format!("{name} is visited twice, as {first} and as {number}")
        };
        Self { number, square, message }
    }
}

/// Follows the moves, and returns the last square if every square on the way was free.
pub(super) fn walk(board: &Board, start: Square, moves: &[Move]) -> Result<Square, Fault> {
    let size = board.size();
    let mut taken = vec![0_u64; size.area().div_ceil(64)];
    let mut take = |square: Square| {
        size.contains(square) && {
            let index = size.index(square);
            let (word, bit) = (&mut taken[index / 64], 1 << (index % 64));
            let was_free = *word & bit == 0;
            *word |= bit;
            was_free
        }
    };
    for hole in board.holes() {
        take(hole);
    }

    if !take(start) {
        return Err(Fault::not_free(board, start, &[]));
    }
    let mut here = start;
    for (index, &knight_move) in moves.iter().enumerate() {
        here = here.after(knight_move);
        if !take(here) {
            return Err(Fault::not_free(board, start, &moves[..=index]));
        }
    }
    Ok(here)
}
