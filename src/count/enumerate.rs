//! Counting as it is first taught: walk every path, and count those that are tours.

use super::{CountError, Question, Tours, Workers};
use crate::board::Adjacency;
use crate::stop::Stopped;

/// A set of squares is one machine word. No board near this size would ever finish anyway.
pub const MAX_SQUARES: usize = 64;
const PLACEMENTS_PER_CHECK: u32 = 1 << 20;

pub fn count(question: &Question, workers: &Workers) -> Result<u128, CountError> {
    let board = &question.board;
    if board.square_count() > MAX_SQUARES {
        let why = format!("walking every path of more than {MAX_SQUARES} squares would never end");
        return Err(CountError::OutOfReach(why));
    }
    let closed = question.tours == Tours::Closed;
    let adjacency = Adjacency::of(board);
    let all = SquareSet::of(adjacency.vertices());
    let starts: Vec<usize> =
        question.starts().into_iter().filter_map(|start| adjacency.vertex(start)).collect();
    let neighbours: Vec<SquareSet> =
        adjacency.vertices().map(|vertex| SquareSet::of(adjacency.neighbours(vertex))).collect();

    let count_from = |&start: &usize| {
        let allowed_ends = if closed { neighbours[start] } else { all };
        let mut search = Enumeration { neighbours: &neighbours, allowed_ends, placements: 0, workers };
        search.count_tours(start, all.without(start))
    };
    let paths: u128 = workers.map(&starts, count_from)?.into_iter().sum();
    if closed {
        // A cycle is walked once in each direction. The one path of a board of two squares rounds down to none.
        return Ok(paths / 2);
    }
    Ok(paths)
}

struct Enumeration<'a> {
    neighbours: &'a [SquareSet],
    allowed_ends: SquareSet,
    placements: u32,
    workers: &'a Workers<'a>,
}

impl Enumeration<'_> {
    /// In how many ways a knight on `here` can visit all the `free` squares.
    fn count_tours(&mut self, here: usize, free: SquareSet) -> Result<u128, Stopped> {
        if free.is_empty() {
            return Ok(u128::from(self.allowed_ends.contains(here)));
        }
        self.placements = self.placements.wrapping_add(1);
        if self.placements.is_multiple_of(PLACEMENTS_PER_CHECK) {
            self.workers.check()?;
        }
        let mut tours = 0;
        let mut untried = self.neighbours[here].intersection(free);
        while let Some(next) = untried.pop_first() {
            tours += self.count_tours(next, free.without(next))?;
        }
        Ok(tours)
    }
}

/// A bit set of squares, by their indices.
#[derive(Clone, Copy)]
struct SquareSet {
    bits: u64,
}

impl SquareSet {
    fn of(indices: impl Iterator<Item = usize>) -> Self {
        let mut bits = 0;
        for index in indices {
            bits |= 1 << index;
        }
        Self { bits }
    }

    #[inline]
    fn is_empty(self) -> bool {
        self.bits == 0
    }

    #[inline]
    fn contains(self, index: usize) -> bool {
        self.bits & (1 << index) != 0
    }

    #[inline]
    fn without(self, index: usize) -> Self {
        Self { bits: self.bits & !(1 << index) }
    }

    #[inline]
    fn intersection(self, other: Self) -> Self {
        Self { bits: self.bits & other.bits }
    }

    #[inline]
    fn pop_first(&mut self) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        let first = self.bits.trailing_zeros() as usize;
        // Subtracting 1 clears the lowest set bit, and changes none above it.
        self.bits &= self.bits - 1;
        Some(first)
    }
}
