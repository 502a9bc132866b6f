//! An upper bound on the moves that a knight can still make.

use std::collections::VecDeque;

use crate::solve::support::grid::{Cell, Grid};
use crate::stop::{Stopped, Watch};

const SQUARES_PER_CHECK: usize = 1 << 14;

/// The free squares that the knight can get to.
pub struct Reach {
    is_reached: Vec<bool>,
    /// Those of the knight's own colour, and those of the other.
    pub alike: Tally,
    pub unlike: Tally,
}

/// Some squares of one colour.
#[derive(Default)]
pub struct Tally {
    pub squares: usize,
    /// Those with one neighbour. A path that enters one ends there.
    dead_ends: usize,
}

impl Reach {
    /// Searches breadth first from `head`, which has been visited.
    pub fn of(grid: &Grid, head: Cell, watch: &mut dyn Watch) -> Result<Self, Stopped> {
        let mut reach =
            Self { is_reached: vec![false; grid.len()], alike: Tally::default(), unlike: Tally::default() };
        reach.is_reached[head] = true;
        let mut queue = VecDeque::from([(head, 0_usize)]);
        while let Some((cell, distance)) = queue.pop_front() {
            let mut neighbours = usize::from(distance == 1);
            for next in grid.exits(cell) {
                neighbours += 1;
                if !reach.is_reached[next] {
                    reach.is_reached[next] = true;
                    queue.push_back((next, distance + 1));
                }
            }
            if cell != head {
                let tally = if distance.is_multiple_of(2) { &mut reach.alike } else { &mut reach.unlike };
                tally.squares += 1;
                tally.dead_ends += usize::from(neighbours == 1);
            }
            if reach.len().is_multiple_of(SQUARES_PER_CHECK) {
                watch.check()?;
            }
        }
        Ok(reach)
    }

    pub fn len(&self) -> usize {
        self.alike.squares + self.unlike.squares
    }

    /// The knight's own square counts too.
    pub fn contains(&self, cell: Cell) -> bool {
        self.is_reached[cell]
    }

    /// The colours take turns, beginning with the other one, and only the last square can be a dead end.
    pub fn most_moves(&self) -> usize {
        let passable = |tally: &Tally| tally.squares - tally.dead_ends;
        let as_the_last = |tally: &Tally| passable(tally) + tally.dead_ends.min(1);
        let if_even = 2 * passable(&self.unlike).min(as_the_last(&self.alike));
        let if_odd = (2 * as_the_last(&self.unlike).min(passable(&self.alike) + 1)).saturating_sub(1);
        if_even.max(if_odd)
    }
}
