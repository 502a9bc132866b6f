//! Combine: one tour from the tours of the tiles, by a depth-first walk over their tree.
//!
//! Invariant: the stack holds the tile that the knight is in, on top of all its ancestors. When a
//! tile's strand is popped, the moves have covered it and everything that hangs from it.
//!
//! For example, a root with one child gives the root's moves up to the joint, a move across, the
//! child's moves, a move back, and the rest of the root's.

use std::slice;

use super::division::Tile;
use super::pattern::Leg;
use super::plan::Plan;
use crate::board::Move;
use crate::stop::{Stopped, Watch};

/// A tile that the knight is in the middle of.
struct Unfinished<'a> {
    tile: Tile,
    legs_left: slice::Iter<'a, Leg>,
}

/// The moves of the whole tour, in order.
pub fn splice(plan: &Plan, watch: &mut dyn Watch) -> Result<Vec<Move>, Stopped> {
    let area = plan.division.size.area();
    let root = plan.division.root();
    let root_strand = &plan.pattern(root).strands[0];

    let mut moves = Vec::with_capacity(area);
    let mut stack = vec![Unfinished { tile: root, legs_left: root_strand.forwards.iter() }];
    while let Some(current) = stack.last_mut() {
        let Some(leg) = current.legs_left.next() else {
            stack.pop();
            continue;
        };
        moves.extend_from_slice(&leg.moves);

        let Some(visit) = leg.then_visit else { continue };
        let child = current.tile.beside(visit.side);
        let strand = &plan.pattern(child).strands[visit.strand];
        let legs = if visit.backwards { &strand.backwards } else { &strand.forwards };
        stack.push(Unfinished { tile: child, legs_left: legs.iter() });

        // Once for each column of tiles is often enough.
        if child.down == root.down {
            watch.check()?;
        }
    }
    // A closed tour's move back to the start is implied.
    moves.truncate(area - 1);
    Ok(moves)
}
