//! How hard a puzzle is: the least reasoning that solves it.

use std::fmt;
use std::str::FromStr;

use super::Puzzle;
use super::graph::{Bits, Graph};
use super::places::Places;
use crate::board::BoardError;
use crate::solve::choice_named;

/// In an easy puzzle, the next clue or the end is never more moves away than this.
pub(super) const LONGEST_EASY_STRETCH: usize = 4;

/// What it takes to solve a puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// From each clue in turn, just one short way over empty squares leads to the next.
    #[default]
    Easy,
    /// The rules of [`Places`] solve it, though not from the first number to the last.
    Medium,
    /// Those rules get stuck, so something has to be tried.
    Hard,
}

impl Level {
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hard];

    pub fn name(self) -> &'static str {
        match self {
            Self::Easy => "Easy",
            Self::Medium => "Medium",
            Self::Hard => "Hard",
        }
    }

    /// What it asks of the player.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Easy => "Just one way leads from each clue to the next",
            Self::Medium => "Needs no guessing, but a look at the whole board",
            Self::Hard => "Needs trial and error",
        }
    }
}

/// Shows as it is spelt on the command line.
impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name().to_lowercase())
    }
}

impl FromStr for Level {
    type Err = BoardError;

    fn from_str(word: &str) -> Result<Self, BoardError> {
        choice_named(Self::ALL, word, "level")
    }
}

impl Puzzle {
    /// The level of a puzzle that exactly one tour fits.
    pub fn level(&self) -> Level {
        let graph = Graph::of(&self.board);
        if self.is_solved_clue_by_clue(&graph) {
            Level::Easy
        } else if self.is_solved_by_reasoning(&graph) {
            Level::Medium
        } else {
            Level::Hard
        }
    }

    /// Whether narrowing the places leaves one square for every number.
    pub(super) fn is_solved_by_reasoning(&self, graph: &Graph) -> bool {
        let mut places = Places::new(self, graph);
        places.narrow().is_ok() && places.open_numbers().next().is_none()
    }

    /// Whether, from the start on, each stretch to the next clue is short and has just one way.
    pub(super) fn is_solved_clue_by_clue(&self, graph: &Graph) -> bool {
        if self.square_of(1).is_none() {
            return false;
        }
        let mut empty = self.empty_squares(graph);
        for (number, square) in self.clues() {
            let (moves, ends) = match self.clue_after(number) {
                Some((next, its_square)) => (next - number, Bits::only(graph.vertex(its_square))),
                None => (self.last_number() - number, empty),
            };
            if moves > LONGEST_EASY_STRETCH {
                return false;
            }
            let [left_empty] = ways(graph, graph.vertex(square), moves, ends, empty)[..] else {
                return false;
            };
            empty = left_empty;
        }
        true
    }
}

/// For each way of making `moves` moves over `empty` vertices to one of `ends`, the vertices that stay empty.
pub(super) fn ways(graph: &Graph, from: usize, moves: usize, ends: Bits, empty: Bits) -> Vec<Bits> {
    if moves == 0 {
        return vec![empty];
    }
    let allowed = if moves == 1 { ends } else { empty };
    let mut found = Vec::new();
    for next in (graph.neighbours(from) & allowed).iter() {
        let entered = Bits::only(next);
        found.extend(ways(graph, next, moves - 1, ends - entered, empty - entered));
    }
    found
}
