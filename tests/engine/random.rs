//! Random boards and squares, for tests and benchmarks.

use std::collections::BTreeSet;

use knights_tour::{Board, Size, Square};
use rand::{Rng, RngExt};

/// A board whose holes are light and dark by turns.
pub fn balanced_board(rows: u16, cols: u16, count: usize, random: &mut impl Rng) -> Board {
    let mut holes = BTreeSet::new();
    while holes.len() < count {
        let square = Square::new(random.random_range(0..rows), random.random_range(0..cols));
        if square.is_light() == (holes.len() % 2 == 0) {
            holes.insert(square);
        }
    }
    Board::with_holes(Size::new(rows, cols).unwrap(), holes).unwrap()
}

pub fn random_square(board: &Board, random: &mut impl Rng) -> Square {
    let size = board.size();
    let mut squares = std::iter::repeat_with(|| {
        Square::new(random.random_range(0..size.rows()), random.random_range(0..size.cols()))
    });
    squares.find(|&square| board.contains(square)).unwrap()
}
