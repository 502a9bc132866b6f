//! What is to be counted.

use std::fmt;

use crate::board::{Board, Size, Square};
use crate::solve::{Problem, obstacle};

/// Which tours count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tours {
    /// Move sequences from every start, closed ones among them.
    All,
    /// Cycles, each once, whatever its start and direction.
    Closed,
    /// Move sequences from one square.
    From(Square),
}

/// A board, and the tours of it to count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub board: Board,
    pub tours: Tours,
}

/// A way to turn or flip a rectangle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Symmetry {
    pub flip_rows: bool,
    pub flip_cols: bool,
    pub transpose: bool,
}

impl Symmetry {
    /// All eight, the identity among them.
    fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for transpose in [false, true] {
            for flip_cols in [false, true] {
                for flip_rows in [false, true] {
                    all.push(Self { flip_rows, flip_cols, transpose });
                }
            }
        }
        all
    }

    pub fn apply(self, size: Size, square: Square) -> Square {
        let row = if self.flip_rows { size.rows() - 1 - square.row() } else { square.row() };
        let col = if self.flip_cols { size.cols() - 1 - square.col() } else { square.col() };
        if self.transpose { Square::new(col, row) } else { Square::new(row, col) }
    }

    /// Whether it maps the board onto itself, holes and all.
    pub fn preserves(self, board: &Board) -> bool {
        let size = board.size();
        if self.transpose && size.rows() != size.cols() {
            return false;
        }
        board.holes().all(|hole| !board.contains(self.apply(size, hole)))
    }
}

impl Question {
    /// The squares that these tours are walked from.
    pub(super) fn starts(&self) -> Vec<Square> {
        let board = &self.board;
        match self.tours {
            Tours::All => board.squares().collect(),
            Tours::Closed => {
                // A cycle can be walked from any one square, so take the one with the fewest moves.
                let start = board.squares().min_by_key(|&square| board.neighbours(square).count());
                Vec::from_iter(start)
            }
            Tours::From(start) => vec![start],
        }
    }

    /// The problem of finding one of these tours, unless `start` is not on the board.
    pub(super) fn problem_from(&self, start: Square) -> Option<Problem> {
        let problem = Problem::new(self.board.clone(), start).ok()?;
        Some(problem.closed(self.tours == Tours::Closed))
    }

    /// Whether theory says at once that there are none.
    pub(super) fn is_plainly_zero(&self) -> bool {
        let Some(first_square) = self.board.squares().next() else { return true };
        match self.tours {
            Tours::From(start) => self.is_ruled_out(start),
            // A closed tour passes through every square.
            Tours::Closed => self.is_ruled_out(first_square),
            // If any square of a full board starts a tour, its corner does.
            Tours::All if self.board.is_full() => self.is_ruled_out(first_square),
            Tours::All => {
                let (light, dark) = self.board.colour_counts();
                light.abs_diff(dark) > 1
            }
        }
    }

    fn is_ruled_out(&self, start: Square) -> bool {
        let Some(problem) = self.problem_from(start) else { return true };
        obstacle(&problem).is_some()
    }

    /// What to count for a figure on every square: each question, with the squares that it answers for.
    pub fn by_square(&self) -> Vec<(Vec<Square>, Self)> {
        if self.tours == Tours::Closed {
            // Every closed tour passes through every square.
            return vec![(self.board.squares().collect(), self.clone())];
        }
        let mut questions = Vec::new();
        for class in self.square_classes() {
            let from_there = Self { tours: Tours::From(class[0]), ..self.clone() };
            questions.push((class, from_there));
        }
        questions
    }

    /// The squares, in groups that the board's symmetries map onto each other.
    pub fn square_classes(&self) -> Vec<Vec<Square>> {
        let size = self.board.size();
        let mut symmetries = Symmetry::all();
        symmetries.retain(|symmetry| symmetry.preserves(&self.board));

        let mut classes = Vec::new();
        for square in self.board.squares() {
            let mut images: Vec<Square> =
                symmetries.iter().map(|symmetry| symmetry.apply(size, square)).collect();
            images.sort();
            images.dedup();
            // Each class is listed once, at its first square.
            if images[0] == square {
                classes.push(images);
            }
        }
        classes
    }
}

/// Says what is counted, to follow a number.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = &self.board;
        match self.tours {
            Tours::All => write!(f, "tours of the {board}, counting every start and both directions"),
            Tours::Closed => {
                write!(f, "closed tours of the {board}, each loop once, whatever its start and direction")
            }
            Tours::From(start) => write!(f, "tours of the {board} from {}", board.name(start)),
        }
    }
}
