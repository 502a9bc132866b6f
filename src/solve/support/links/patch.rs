//! Holes and ends on a board that is too large to search: change its tour only where needed.
//!
//! Each time that the full board's tour leaves a small [`Region`] round the holes and ends, it makes a
//! detour and comes back. The detours stay as they are. To the search, each is just a tie.
//!
//! For example, if the tour runs p, q, x, y, r, s with only x and y outside, the search sees p, q, r
//! and s, with q tied to r. Wherever its tour steps between q and r, x and y are put back in.

use std::collections::HashMap;
use std::ops::Range;

use super::graph::{Graph, check_now_and_then};
use super::region::Region;
use super::search::{Decision, MOST_SQUARES, decide};
use crate::board::{Move, Square};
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
        let Some(region) = Region::new(problem, corridor_width, LARGEST_REGION) else { break };
        let Pieces { inside, detours } = Pieces::of(first, moves, &region, watch)?;

        let mut squares = inside.clone();
        squares.retain(|&square| problem.board().contains(square));
        squares.sort_unstable();
        let ties = detours.iter().map(|detour| detour.ends);
        let graph = Graph::of_part(problem, squares, ties, watch)?;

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
