//! Holes and ends on a board that is too large to search: change its tour only where needed.
//!
//! Each time that the full board's tour leaves a small [`Region`] round the holes and ends, it makes a
//! detour and comes back. The detours stay as they are. To the search, each is just a tie.

use std::collections::HashMap;
use std::ops::Range;

use super::graph::{Graph, check_now_and_then};
use super::region::Region;
use super::{MOST_SQUARES, search};
use crate::board::{Move, Square};
use crate::solve::Problem;
use crate::stop::{Stopped, Watch};

/// Corridors are 8 squares wide at first, and twice as wide with each try.
const SHIFTS: Range<u32> = 3..7;
/// Enough for a hundred holes strewn over the largest board.
const LARGEST_REGION: usize = 2 * MOST_SQUARES;

/// The moves of a tour, made from the `moves` that tour the full board from `first`, a square beside the start.
///
/// Most of the board is left as it is, so a failure proves nothing.
pub fn patch(
    problem: &Problem,
    first: Square,
    moves: &[Move],
    watch: &mut impl Watch,
) -> Result<Option<Vec<Move>>, Stopped> {
    for region in SHIFTS.map_while(|shift| Region::new(problem, shift, LARGEST_REGION)) {
        let Pieces { inside, detours } = Pieces::of(first, moves, &region, watch)?;
        let mut squares: Vec<Square> =
            inside.iter().copied().filter(|&square| problem.board().contains(square)).collect();
        squares.sort_unstable();
        let graph = Graph::of_part(problem, squares, detours.iter().map(|detour| detour.ends), watch)?;
        let suggested = inside.windows(2).map(|pair| [pair[0], pair[1]]);
        if let Ok(squares) = search(problem, &graph, &[], suggested, watch)? {
            return with_detours(&squares, &detours, moves, watch).map(Some);
        }
    }
    Ok(None)
}

/// A stretch of the tour from one square of the region to another, by way of squares that stay as they are.
struct Detour {
    ends: [Square; 2],
    moves: Range<usize>,
}

/// A tour, cut at the edge of a region.
#[derive(Default)]
struct Pieces {
    /// In the order of the tour.
    inside: Vec<Square>,
    detours: Vec<Detour>,
}

impl Pieces {
    /// A square that the tour only touches on its way past counts as part of that detour.
    fn of(first: Square, moves: &[Move], region: &Region, watch: &mut impl Watch) -> Result<Self, Stopped> {
        let mut pieces = Self { inside: vec![first], detours: Vec::new() };
        // How many moves led to the last square inside.
        let (mut here, mut left_after) = (first, 0);
        for (index, &knight_move) in moves.iter().enumerate() {
            let next = here.after(knight_move);
            if region.contains(here) && region.contains(next) {
                if left_after < index {
                    let ends = [pieces.inside[pieces.inside.len() - 1], here];
                    pieces.detours.push(Detour { ends, moves: left_after..index });
                    pieces.inside.push(here);
                }
                pieces.inside.push(next);
                left_after = index + 1;
            }
            here = next;
            check_now_and_then(index, watch)?;
        }
        Ok(pieces)
    }
}

/// The moves through `squares`, taking each detour, forwards or backwards, between its two ends.
fn with_detours(
    squares: &[Square],
    detours: &[Detour],
    old_moves: &[Move],
    watch: &mut impl Watch,
) -> Result<Vec<Move>, Stopped> {
    let by_ends: HashMap<[Square; 2], &[Move]> =
        detours.iter().map(|detour| (detour.ends, &old_moves[detour.moves.clone()])).collect();
    let mut moves = Vec::with_capacity(old_moves.len());
    for (&from, &to) in squares.iter().zip(&squares[1..]) {
        if let Some(detour) = by_ends.get(&[from, to]) {
            moves.extend_from_slice(detour);
            watch.check()?;
        } else if let Some(detour) = by_ends.get(&[to, from]) {
            moves.extend(detour.iter().rev().map(|knight_move| knight_move.reversed()));
        } else {
            moves.extend(Move::between(from, to));
        }
    }
    Ok(moves)
}
