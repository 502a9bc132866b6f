//! Puzzles: a few numbers of a tour are given, and the rest are to be found.
//!
//! [`places`] reasons about where each number can stand, and [`search`] tries what reasoning leaves open.
//! [`level`] says how much of that a puzzle needs, and [`make`] makes one from a seed.
//! [`entries`] is what a player has written, and [`hint`] finds the next deduction from there.

mod entries;
mod graph;
mod hint;
mod level;
mod make;
mod places;
mod search;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

pub use self::entries::{Clash, Direction, Effort, Entries, Numbers, Progress};
use self::graph::{Bits, Graph};
pub use self::hint::{Advice, Hint};
pub use self::level::Level;
pub use self::make::{Made, NotMade, make};
pub use self::search::Solutions;
use crate::board::{Board, BoardError, Phrase, Square, phrase};
use crate::solve::{Problem, obstacle};
use crate::words::counted;

/// A board on which some squares have their numbers. Any number of tours may fit them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    board: Board,
    /// The square of each given number. Numbers count from 1.
    clues: BTreeMap<usize, Square>,
    /// The seed that it was made from, if it was made here.
    pub seed: Option<u64>,
}

impl Puzzle {
    /// The most squares that a puzzle may have. A set of them is one machine integer.
    pub const MOST_SQUARES: usize = Bits::CAPACITY;

    /// A puzzle with no clue yet. It is an error if the board has too many squares, or none.
    pub fn new(board: Board) -> Result<Self, BoardError> {
        let squares = board.square_count();
        if !(1..=Self::MOST_SQUARES).contains(&squares) {
            return Err(BoardError::PuzzleSize { squares, most: Self::MOST_SQUARES });
        }
        Ok(Self { board, clues: BTreeMap::new(), seed: None })
    }

    /// Adds a clue. It is an error if the number or the square is not of this board, or has another clue.
    pub fn give(&mut self, number: usize, square: Square) -> Result<(), BoardError> {
        let size = self.board.size();
        size.check(square)?;
        let last = self.last_number();
        if !self.board.contains(square) {
            return Err(BoardError::ClueOnHole(size, square));
        }
        if !(1..=last).contains(&number) {
            return Err(BoardError::ClueOutOfRange(size, square, last));
        }
        if self.number_on(square).is_some_and(|other| other != number) {
            return Err(BoardError::TwoCluesOnSquare(size, square));
        }
        if let Some(other) = self.square_of(number)
            && other != square
        {
            return Err(BoardError::RepeatedClue(size, other, square));
        }
        self.clues.insert(number, square);
        Ok(())
    }

    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The number of a tour's last square.
    pub fn last_number(&self) -> usize {
        self.board.square_count()
    }

    /// The given numbers with their squares, from the lowest up.
    pub fn clues(&self) -> impl ExactSizeIterator<Item = (usize, Square)> + '_ {
        self.clues.iter().map(|(&number, &square)| (number, square))
    }

    /// The square on which a number is given, if it is.
    pub fn square_of(&self, number: usize) -> Option<Square> {
        self.clues.get(&number).copied()
    }

    /// The number that is given on a square, if any is.
    pub fn number_on(&self, square: Square) -> Option<usize> {
        let (number, _) = self.clues().find(|&(_, other)| other == square)?;
        Some(number)
    }

    /// The lowest clue above `number`.
    pub fn clue_after(&self, number: usize) -> Option<(usize, Square)> {
        self.clues().find(|&(other, _)| other > number)
    }

    /// The vertices that have no clue.
    fn empty_squares(&self, graph: &Graph) -> Bits {
        graph.all() - Bits::of(self.clues().map(|(_, square)| graph.vertex(square)))
    }

    /// A heading. That of a puzzle that was made here says how to make it again.
    pub fn title(&self) -> String {
        match self.seed {
            Some(seed) => format!("{} puzzle, seed {seed}", self.level().name()),
            None => "Knight's tour puzzle".to_owned(),
        }
    }

    /// What it is, in words: `a puzzle with 9 clues on the 6×6 board`.
    pub fn description(&self) -> String {
        format!("a puzzle with {} on the {}", counted(self.clues.len(), "clue"), self.board)
    }
}

/// What plainly contradicts the clues.
impl Puzzle {
    /// Why no tour fits, as a sentence, if that can be seen without a search.
    fn obstacle(&self) -> Option<Phrase> {
        let graph = Graph::of(&self.board);
        for (clue, next) in self.clues().zip(self.clues().skip(1)) {
            if let Some(why) = self.why_out_of_reach(&graph, clue, next) {
                return Some(phrase!["No tour fits the clues: ", why, "."]);
            }
        }
        let start = self.square_of(1)?;
        let problem = Problem::new(self.board.clone(), start).ok()?;
        let problem = problem.ending_on(self.square_of(self.last_number())).ok()?;
        Some(obstacle(&problem)?.sentence())
    }

    /// Why a knight with this number on this square could not be on a higher one in time, even on an empty board.
    fn why_out_of_reach(
        &self,
        graph: &Graph,
        (number, square): (usize, Square),
        (next_number, next_square): (usize, Square),
    ) -> Option<Phrase> {
        let moves = next_number - number;
        let changes_colour = square.is_light() != next_square.is_light();
        let because = match graph.distance(square, next_square) {
            None => "no way leads there".to_owned(),
            Some(fewest) if fewest > moves => format!("it takes at least {fewest}"),
            Some(_) if changes_colour != (moves % 2 == 1) => "every move changes colour".to_owned(),
            Some(_) => return None,
        };
        let from = phrase![Phrase::number(number), " on ", self.board.mention(square)];
        let to = phrase![Phrase::number(next_number), " on ", self.board.mention(next_square)];
        let moves = counted(moves, "move");
        Some(phrase![from, " cannot reach ", to, format!(" in {moves}, since {because}")])
    }
}
