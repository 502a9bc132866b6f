//! The part of a huge board in which its tour has to change.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::board::{Size, Square};
use crate::solve::Problem;

/// The constructed tour ends in its first tile, which reaches no farther from the start than this.
const MARGIN_ROUND_START: u16 = 20;
/// Room for the knight to get round a hole, or to arrive at an end.
const MARGIN_ROUND_OTHERS: u16 = 5;

/// A square piece of the board, by its row and column among the chunks.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Chunk {
    row: u16,
    col: u16,
}

impl Chunk {
    fn distance(self, other: Self) -> u16 {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }
}

/// The chunks round the start, the end and each hole, and corridors that join them.
///
/// A hole leaves the other colour with a square too many. An augmenting path from there must reach
/// a hole of that other colour or an end, which may be far away. The corridors give it room.
pub struct Region {
    /// The side of a chunk is 2 to this power, so that finding a square's chunk takes no division.
    shift: u32,
    chunks_per_row: usize,
    /// Whether each chunk is in the region, row by row.
    inside: Vec<bool>,
}

impl Region {
    /// The region in chunks whose side is a power of two, unless it has more than `most_squares`.
    pub fn new(problem: &Problem, chunk_side: u16, most_squares: usize) -> Option<Self> {
        let most_chunks = most_squares / usize::from(chunk_side).pow(2);
        let mut region = Self::empty(problem.board().size(), chunk_side);
        let needed = region.needed_chunks(problem, most_chunks)?;
        // A corridor from each chunk to the nearest earlier one connects them all.
        for (index, &chunk) in needed.iter().enumerate() {
            let earlier = needed[..index].iter().copied();
            let nearest = earlier.min_by_key(|&other| chunk.distance(other));
            region.add_corridor(chunk, nearest.unwrap_or(chunk));
        }

        let chunk_count = region.inside.iter().filter(|&&inside| inside).count();
        if chunk_count > most_chunks {
            return None;
        }
        Some(region)
    }

    fn empty(size: Size, chunk_side: u16) -> Self {
        let chunks_per_col = usize::from(size.rows() / chunk_side) + 1;
        let chunks_per_row = usize::from(size.cols() / chunk_side) + 1;
        Self {
            shift: chunk_side.ilog2(),
            chunks_per_row,
            inside: vec![false; chunks_per_col * chunks_per_row],
        }
    }

    /// The chunks round the start, the end and the holes, in order, unless there are too many.
    fn needed_chunks(&self, problem: &Problem, most_chunks: usize) -> Option<Vec<Chunk>> {
        let size = problem.board().size();
        let mut needed = BTreeSet::new();
        needed.extend(self.chunks_round(problem.start(), MARGIN_ROUND_START, size));
        if let Some(end) = problem.end() {
            needed.extend(self.chunks_round(end, MARGIN_ROUND_OTHERS, size));
        }
        for hole in problem.board().holes() {
            needed.extend(self.chunks_round(hole, MARGIN_ROUND_OTHERS, size));
            if needed.len() > most_chunks {
                return None;
            }
        }
        Some(Vec::from_iter(needed))
    }

    /// The chunks with a square that is within `margin` rows and columns of `centre`.
    fn chunks_round(&self, centre: Square, margin: u16, size: Size) -> Vec<Chunk> {
        let top = centre.row().saturating_sub(margin);
        let left = centre.col().saturating_sub(margin);
        let bottom = (centre.row() + margin).min(size.rows() - 1);
        let right = (centre.col() + margin).min(size.cols() - 1);
        let first = self.chunk_of(Square::new(top, left));
        let last = self.chunk_of(Square::new(bottom, right));

        let mut chunks = Vec::new();
        for row in first.row..=last.row {
            for col in first.col..=last.col {
                chunks.push(Chunk { row, col });
            }
        }
        chunks
    }

    /// Along the row of `from`, and then along the column of `to`.
    fn add_corridor(&mut self, from: Chunk, to: Chunk) {
        for col in between(from.col, to.col) {
            self.add(Chunk { row: from.row, col });
        }
        for row in between(from.row, to.row) {
            self.add(Chunk { row, col: to.col });
        }
    }

    fn add(&mut self, chunk: Chunk) {
        let index = self.index(chunk);
        self.inside[index] = true;
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.inside[self.index(self.chunk_of(square))]
    }

    #[inline]
    fn chunk_of(&self, square: Square) -> Chunk {
        Chunk { row: square.row() >> self.shift, col: square.col() >> self.shift }
    }

    #[inline]
    fn index(&self, chunk: Chunk) -> usize {
        usize::from(chunk.row) * self.chunks_per_row + usize::from(chunk.col)
    }
}

fn between(one: u16, other: u16) -> RangeInclusive<u16> {
    one.min(other)..=one.max(other)
}
