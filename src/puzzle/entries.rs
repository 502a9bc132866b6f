//! What a player has written on a puzzle, right or wrong, and what that comes to.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use super::Puzzle;
use super::graph::Graph;
use crate::board::{Move, Phrase, Square, phrase};
use crate::tour::Tour;

/// Numbers and pencil marks. Each is in range, and on a square of the board that has no clue.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entries {
    /// The same number may be on several squares.
    pub numbers: BTreeMap<Square, usize>,
    pub marks: BTreeSet<(Square, usize)>,
}

impl Entries {
    pub fn is_empty(&self) -> bool {
        self.numbers.is_empty() && self.marks.is_empty()
    }

    /// A number hides the square's pencil marks, which come back if it is rubbed out.
    pub fn erase(&mut self, square: Square) {
        if self.numbers.remove(&square).is_none() {
            self.marks.retain(|&(marked, _)| marked != square);
        }
    }

    pub fn toggle_mark(&mut self, square: Square, number: usize) {
        if !self.marks.remove(&(square, number)) {
            self.marks.insert((square, number));
        }
    }

    /// Writes each number on its square, unless the puzzle gives it there.
    pub fn write_all(&mut self, puzzle: &Puzzle, numbers: impl IntoIterator<Item = (usize, Square)>) {
        for (number, square) in numbers {
            if puzzle.number_on(square).is_none() {
                self.numbers.insert(square, number);
            }
        }
    }
}

/// What solving has taken so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    /// `None` if some of the work was not timed.
    pub time: Option<Duration>,
    pub hints: u32,
    /// Whether the player has asked for the solution.
    pub is_revealed: bool,
}

/// All that a file says of a try at a puzzle, besides the path from the first number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    /// Without the numbers of that path.
    pub entries: Entries,
    pub effort: Effort,
    /// Whether the puzzle is still being set, so that the numbers are the clues to be.
    pub is_setting: bool,
}

impl Progress {
    /// All the entries, with those of the path.
    pub fn entries_with(&self, puzzle: &Puzzle, path: &Tour) -> Entries {
        let mut entries = self.entries.clone();
        entries.write_all(puzzle, (1..).zip(path.squares()));
        entries
    }
}

/// Two numbers that cannot both be right.
pub struct Clash {
    pub squares: [Square; 2],
    pub sentence: Phrase,
}

/// The way in which numbers run on from one that is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
}

impl Direction {
    pub fn reversed(self) -> Self {
        if self == Self::Up { Self::Down } else { Self::Up }
    }
}

/// Every number on a puzzle's board, whether given or written.
pub struct Numbers {
    puzzle: Puzzle,
    by_square: BTreeMap<Square, usize>,
}

impl Numbers {
    pub fn of(puzzle: &Puzzle, entries: &Entries) -> Self {
        let mut by_square = entries.numbers.clone();
        by_square.extend(puzzle.clues().map(|(number, square)| (square, number)));
        Self { puzzle: puzzle.clone(), by_square }
    }

    pub fn len(&self) -> usize {
        self.by_square.len()
    }

    pub fn on(&self, square: Square) -> Option<usize> {
        self.by_square.get(&square).copied()
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.by_square.keys().copied()
    }

    /// A square that has this number. A clue comes before a copy of it.
    pub fn square_of(&self, number: usize) -> Option<Square> {
        self.puzzle
            .square_of(number)
            .or_else(|| self.squares().find(|&square| self.on(square) == Some(number)))
    }

    /// The number next to this one, unless the tour ends there.
    pub fn after(&self, number: usize, direction: Direction) -> Option<usize> {
        let next = if direction == Direction::Up { number + 1 } else { number - 1 };
        (1..=self.puzzle.last_number()).contains(&next).then_some(next)
    }

    /// The number that follows a square's, if it is yet to be written.
    pub fn missing_after(&self, square: Square, direction: Direction) -> Option<usize> {
        self.after(self.on(square)?, direction).filter(|&next| self.square_of(next).is_none())
    }

    /// The numbers that run on from a square by knight's moves, with that square first.
    pub fn piece_from(&self, mut square: Square, direction: Direction) -> Vec<Square> {
        let mut piece = vec![square];
        while let Some(number) = self.on(square)
            && let Some(next) = self.after(number, direction).and_then(|next| self.square_of(next))
            && Move::between(square, next).is_some()
        {
            piece.push(next);
            square = next;
        }
        piece
    }

    /// The piece that begins with the first number. It is a legal path, and agrees with the clues.
    pub fn path(&self) -> Vec<Square> {
        self.square_of(1).map(|start| self.piece_from(start, Direction::Up)).unwrap_or_default()
    }

    /// The tour, once every number is in its place.
    pub fn tour(&self) -> Option<Tour> {
        Tour::from_squares(self.puzzle.board().clone(), self.path()).ok().filter(Tour::is_complete)
    }

    /// Each knight's move from a number to the next.
    pub fn links(&self) -> Vec<[Square; 2]> {
        let mut links = Vec::new();
        for (&from, &number) in &self.by_square {
            let onward = self.puzzle.board().neighbours(from).filter(|&to| self.on(to) == Some(number + 1));
            links.extend(onward.map(|to| [from, to]));
        }
        links
    }

    /// Each number that is there twice, or could not reach the next in time even on an empty board.
    pub fn clashes(&self) -> Vec<Clash> {
        let board = self.puzzle.board();
        let graph = Graph::of(board);
        let mut in_order: Vec<(usize, Square)> =
            self.by_square.iter().map(|(&square, &number)| (number, square)).collect();
        in_order.sort_unstable();
        let mut repeats = Vec::new();
        let mut out_of_reach = Vec::new();
        for &[lower, higher] in in_order.array_windows() {
            let squares = [lower.1, higher.1];
            if lower.0 == higher.0 {
                let both = Phrase::squares(board.size(), &squares);
                repeats.push(Clash {
                    squares,
                    sentence: phrase![Phrase::number(lower.0), " is on both ", both, "."],
                });
            } else if let Some(why) = self.puzzle.why_out_of_reach(&graph, lower, higher) {
                out_of_reach.push(Clash { squares, sentence: phrase![why, "."] });
            }
        }
        repeats.into_iter().chain(out_of_reach).collect()
    }

    /// The puzzle that has all of these as its clues, unless a number is there twice.
    pub fn as_clues(&self) -> Option<Puzzle> {
        let mut puzzle = Puzzle::new(self.puzzle.board().clone()).ok()?;
        for (&square, &number) in &self.by_square {
            puzzle.give(number, square).ok()?;
        }
        Some(puzzle)
    }
}
