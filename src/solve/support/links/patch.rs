//! Holes and ends on a board that is too large to search: change its tour only where needed.
//!
//! Each time that the full board's tour leaves a small [`Region`] round the holes and ends, it makes a
//! detour and comes back. The detours stay as they are. To the search, each is just a tie.
//!
//! For example, if the tour runs p, q, x, y, r, s with only x and y outside, the search sees p, q, r
//! and s, with q tied to r. Wherever its tour steps between q and r, x and y are put back in.

use std::collections::{BTreeSet, HashMap};
use std::ops::{Range, RangeInclusive};

use super::graph::{Graph, check_now_and_then};
use super::{Decision, MOST_SQUARES, decide};
use crate::board::{Move, Size, Square};
use crate::solve::Problem;
use crate::stop::{Stopped, Watch};

/// The widths of corridor to try, in turn.
const CORRIDOR_WIDTHS: [u16; 4] = [8, 16, 32, 64];
/// Enough for a hundred holes strewn over the largest board.
const LARGEST_REGION: usize = 2 * MOST_SQUARES;

/// The moves of a tour, made from the `moves` that tour the full board from `first`, a square beside the start.
///
/// Most of the board is left as it is, so a failure proves nothing.
pub fn patch(
    problem: &Problem,
    first: Square,
    moves: &[Move],
    watch: &mut dyn Watch,
) -> Result<Option<Vec<Move>>, Stopped> {
    for corridor_width in CORRIDOR_WIDTHS {
        let Some(region) = Region::new(problem, corridor_width) else { break };
        let Pieces { inside, detours } = Pieces::of(first, moves, &region, watch)?;

        let mut squares = inside.clone();
        squares.retain(|&square| problem.board().contains(square));
        squares.sort_unstable();
        let ties = detours.iter().map(|detour| detour.ends);
        let graph = Graph::new(problem, squares, ties, watch)?;

        let suggested = inside.array_windows().copied();
        if let Decision::Tour(squares) = decide(problem, &graph, &[], suggested, watch)? {
            let patched = with_detours(&squares, &detours, moves, watch)?;
            return Ok(Some(patched));
        }
    }
    Ok(None)
}

/// A stretch of the tour from one square of the region to another, by way of squares that stay as they are.
struct Detour {
    ends: [Square; 2],
    /// Its place among the moves of the full board's tour.
    moves: Range<usize>,
}

/// A tour, cut at the edge of a region.
struct Pieces {
    /// In the order of the tour.
    inside: Vec<Square>,
    detours: Vec<Detour>,
}

impl Pieces {
    /// A square that the tour only touches on its way past counts as part of that detour.
    fn of(first: Square, moves: &[Move], region: &Region, watch: &mut dyn Watch) -> Result<Self, Stopped> {
        let mut inside = vec![first];
        let mut detours = Vec::new();
        let mut here = first;
        let mut last_inside = first;
        let mut moves_to_last_inside = 0;
        for (index, &knight_move) in moves.iter().enumerate() {
            let next = here.after(knight_move);
            if region.contains(here) && region.contains(next) {
                let has_been_outside = moves_to_last_inside < index;
                if has_been_outside {
                    detours.push(Detour { ends: [last_inside, here], moves: moves_to_last_inside..index });
                    inside.push(here);
                }
                inside.push(next);
                last_inside = next;
                moves_to_last_inside = index + 1;
            }
            here = next;
            check_now_and_then(index, watch)?;
        }
        Ok(Self { inside, detours })
    }
}

/// The moves through `squares`, taking each detour, forwards or backwards, between its two ends.
fn with_detours(
    squares: &[Square],
    detours: &[Detour],
    old_moves: &[Move],
    watch: &mut dyn Watch,
) -> Result<Vec<Move>, Stopped> {
    let mut by_ends: HashMap<[Square; 2], &[Move]> = HashMap::with_capacity(detours.len());
    for detour in detours {
        by_ends.insert(detour.ends, &old_moves[detour.moves.clone()]);
    }
    let mut moves = Vec::with_capacity(old_moves.len());
    for &[from, to] in squares.array_windows() {
        if let Some(detour) = by_ends.get(&[from, to]) {
            moves.extend_from_slice(detour);
            watch.check()?;
        } else if let Some(detour) = by_ends.get(&[to, from]) {
            let backwards = detour.iter().rev().map(|knight_move| knight_move.reversed());
            moves.extend(backwards);
        } else if let Some(knight_move) = Move::between(from, to) {
            moves.push(knight_move);
        }
    }
    Ok(moves)
}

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
struct Region {
    /// The side of a chunk is 2 to this power, so that finding a square's chunk takes no division.
    shift: u32,
    chunks_per_row: usize,
    /// Whether each chunk is in the region, row by row.
    inside: Vec<bool>,
}

impl Region {
    /// The region in chunks whose side is a power of two, unless it is larger than [`LARGEST_REGION`].
    fn new(problem: &Problem, chunk_side: u16) -> Option<Self> {
        let most_chunks = LARGEST_REGION / usize::from(chunk_side).pow(2);
        let size = problem.board().size();
        let chunks_per_col = usize::from(size.rows() / chunk_side) + 1;
        let chunks_per_row = usize::from(size.cols() / chunk_side) + 1;
        let inside = vec![false; chunks_per_col * chunks_per_row];
        let mut region = Self { shift: chunk_side.ilog2(), chunks_per_row, inside };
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
    fn contains(&self, square: Square) -> bool {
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
