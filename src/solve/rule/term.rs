//! What a rule can measure about a square that the knight could move to.

use std::fmt;

use crate::board::{Board, Square};

/// A board in mid-search. The search has it as a grid, and the explanation as a trail.
pub trait Surroundings {
    /// How it refers to a square.
    type Place: Copy;

    fn board(&self) -> &Board;

    fn square(&self, place: Self::Place) -> Square;

    /// How many squares are visited.
    fn visited(&self) -> usize;

    /// The unvisited squares a knight's move away.
    fn exits(&self, place: Self::Place) -> impl Iterator<Item = Self::Place>;
}

/// One measure of a candidate. It is taken before the knight moves, so the candidate is still unvisited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// Its unvisited neighbours.
    Exits,
    /// The sum of its exits' own exits.
    NextSum,
    /// The least of its exits' own exits, or 0 if it has no exit.
    NextLeast,
    /// Its neighbours on the empty board.
    Neighbours,
    /// Its squared distance from the centre.
    Centre,
    /// The rows or columns between it and the nearest edge.
    Edge,
    /// A number drawn from the seed.
    Random,
}

impl Term {
    pub const ALL: [Self; 7] = [
        Self::Exits,
        Self::NextSum,
        Self::NextLeast,
        Self::Neighbours,
        Self::Centre,
        Self::Edge,
        Self::Random,
    ];

    // Inlined into a loop over candidates, what they have in common is worked out only once.
    #[inline(always)]
    pub fn measure<S: Surroundings>(self, surroundings: &S, place: S::Place, seed: u64) -> u32 {
        let exit_count = |place| surroundings.exits(place).count() as u32;
        let board = surroundings.board();
        match self {
            Self::Exits => exit_count(place),
            Self::NextSum => surroundings.exits(place).map(exit_count).sum(),
            Self::NextLeast => surroundings.exits(place).map(exit_count).min().unwrap_or(0),
            Self::Neighbours => board.neighbours(surroundings.square(place)).count() as u32,
            Self::Centre => from_centre(board, surroundings.square(place)),
            Self::Edge => from_edge(board, surroundings.square(place)),
            Self::Random => random(seed, surroundings.visited(), surroundings.square(place)),
        }
    }

    /// The words for its lowest value, and for its highest.
    pub fn extremes(self) -> (&'static str, &'static str) {
        match self {
            Self::Exits => ("the fewest exits", "the most exits"),
            Self::NextSum => ("the fewest exits a move later", "the most exits a move later"),
            Self::NextLeast => ("the tightest exit", "the least tight exit"),
            Self::Neighbours => ("the fewest neighbours", "the most neighbours"),
            Self::Centre => ("the nearest to the centre", "the farthest from the centre"),
            Self::Edge => ("the nearest to the edge", "the farthest from the edge"),
            Self::Random => ("the lowest random number", "the highest random number"),
        }
    }

    /// The verb that goes before those words: a square has the fewest exits, but is the nearest.
    pub fn verb(self) -> &'static str {
        if matches!(self, Self::Centre | Self::Edge) { "is" } else { "has" }
    }

    /// What is measured, for someone who is building a rule.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Exits => "A square's exits are the unvisited squares a knight's move from it.",
            Self::NextSum => "Adds up the exits of all the square's exits.",
            Self::NextLeast => "Looks at the square's exits, and takes the one with the fewest of its own.",
            Self::Neighbours => "Counts the square's moves on the empty board, so it never changes.",
            Self::Centre => "The square of its distance from the middle of the board.",
            Self::Edge => "The rows or columns between the square and the nearest edge.",
            Self::Random => "A new number for each square at each move, drawn from the seed.",
        }
    }
}

/// Four times the squared distance, which is a whole number on every board.
fn from_centre(board: &Board, square: Square) -> u32 {
    let doubled = |place: u16, side: u16| u32::from((2 * place + 1).abs_diff(side));
    let down = doubled(square.row(), board.size().rows());
    let across = doubled(square.col(), board.size().cols());
    down * down + across * across
}

fn from_edge(board: &Board, square: Square) -> u32 {
    let below = board.size().rows() - 1 - square.row();
    let to_the_right = board.size().cols() - 1 - square.col();
    square.row().min(square.col()).min(below).min(to_the_right).into()
}

/// A hash, and not the next number of a stream, so that a search which comes back to a square finds
/// its moves in the same order, and the window can show the numbers at any step.
#[inline]
fn random(seed: u64, visited: usize, square: Square) -> u32 {
    let moment = (visited as u64) << 32 | u64::from(square.row()) << 16 | u64::from(square.col());
    (mix(mix(seed).wrapping_add(moment)) >> 32) as u32
}

/// The finaliser of SplitMix64: each bit of the input flips about half the bits of the output.
#[inline]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Exits => "exits",
            Self::NextSum => "next-sum",
            Self::NextLeast => "next-least",
            Self::Neighbours => "neighbours",
            Self::Centre => "centre",
            Self::Edge => "edge",
            Self::Random => "random",
        })
    }
}

/// What a term measured for one candidate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Score {
    pub term: Term,
    pub value: u32,
}

/// A distance shows in squares, and a random number from 0 to 999.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.term {
            Term::Centre => (f64::from(self.value) / 4.0).fmt(f),
            Term::Random => ((u64::from(self.value) * 1000) >> u32::BITS).fmt(f),
            _ => self.value.fmt(f),
        }
    }
}
