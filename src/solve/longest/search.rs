//! The two searches for a long path on a small board: one at random, and one complete.

use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Finder;
use super::reach::Reach;
use crate::board::{Move, Square};
use crate::solve::support::grid::{Cell, Grid};
use crate::stop::{Stopped, Watch};

const ROUNDS_PER_SQUARE: usize = 400;
/// Once in so many flips, some moves are taken back instead, so that the search leaves a dead end.
const FLIPS_PER_RETREAT: u32 = 16;
const LONGEST_RETREAT: usize = 12;
/// A flip passes over this many squares in the time that the search takes to look at one.
const FLIPPED_PER_UNIT_OF_WORK: usize = 16;

impl Finder {
    /// Extends the path while it can, and otherwise makes a random Pósa rotation. It may use half the work.
    pub(super) fn flip_at_random(
        &mut self,
        mut grid: Grid,
        start: Cell,
        watch: &mut dyn Watch,
    ) -> Result<(), Stopped> {
        let work_to_keep = self.work_left / 2;
        grid.visit(start);
        let mut path = vec![start];
        for _ in 0..ROUNDS_PER_SQUARE * self.bound {
            let mut end = path[path.len() - 1];
            while let Some(&next) = moves_to_try(&grid, end).last() {
                grid.visit(next);
                path.push(next);
                end = next;
            }
            self.offer_cells(&grid, &path);
            self.spend(1 + path.len() / FLIPPED_PER_UNIT_OF_WORK);
            if self.is_settled() || self.work_left <= work_to_keep {
                break;
            }
            watch.check()?;

            if self.random.random_ratio(1, FLIPS_PER_RETREAT) {
                let kept = path.len().saturating_sub(self.random.random_range(1..=LONGEST_RETREAT)).max(1);
                for cell in path.drain(kept..) {
                    grid.leave(cell);
                }
                // A random move, since the best one would lead the same way again.
                let exits: Vec<Cell> = grid.exits(path[kept - 1]).collect();
                if let Some(&next) = exits.choose(&mut self.random) {
                    grid.visit(next);
                    path.push(next);
                }
            } else if let Some(&knight_move) = Move::ALL.choose(&mut self.random)
                && let Some(pivot) = path.iter().rposition(|&cell| cell == grid.after(end, knight_move))
            {
                path[pivot + 1..].reverse();
            }
        }
        Ok(())
    }

    /// Tries every path that could be longer than the best. Returns false if the work runs out first.
    pub(super) fn branch_and_bound(
        &mut self,
        grid: &mut Grid,
        start: Cell,
        watch: &mut dyn Watch,
    ) -> Result<bool, Stopped> {
        let mut path = vec![start];
        // For each square of the path, the moves from there that have yet to be tried.
        let mut untried = vec![moves_to_try(grid, start)];
        while let Some(moves) = untried.last_mut() {
            let Some(next) = moves.pop() else {
                untried.pop();
                if let Some(cell) = path.pop() {
                    grid.leave(cell);
                }
                continue;
            };
            grid.visit(next);
            path.push(next);
            self.offer_cells(grid, &path);
            if self.is_settled() {
                return Ok(true);
            }
            if self.work_left == 0 {
                return Ok(false);
            }
            let reach = Reach::of(grid, next, watch)?;
            self.spend(1 + reach.len() + grid.len() / 256);
            let could_be_longer = path.len() + reach.most_moves() > self.best.len();
            untried.push(if could_be_longer { moves_to_try(grid, next) } else { Vec::new() });
        }
        Ok(true)
    }

    fn offer_cells(&mut self, grid: &Grid, path: &[Cell]) {
        if path.len() > self.best.len() {
            let squares: Vec<Square> = path.iter().map(|&cell| grid.square(cell)).collect();
            self.offer(&squares);
            self.spend(path.len());
        }
    }
}

/// The free moves, with the best last: as in Warnsdorff's rule, except that a dead end is the worst.
fn moves_to_try(grid: &Grid, from: Cell) -> Vec<Cell> {
    let mut moves: Vec<Cell> = grid.exits(from).collect();
    moves.sort_by_key(|&cell| {
        let exits = grid.exits(cell).count();
        (exits > 0, std::cmp::Reverse(exits))
    });
    moves
}
