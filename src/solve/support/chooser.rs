//! Choosing a move by a rule. The move order settles whatever the rule leaves tied.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::grid::{Cell, Grid};
use crate::board::Move;
use crate::solve::{Method, Rule};

/// Ranks the knight's moves as a method asks.
pub struct Chooser {
    order: [Move; 8],
    /// With no rule, all moves are tied.
    rule: Option<Rule>,
    seed: u64,
    /// The numbers of the random tie-break.
    lots: Option<Pcg64Mcg>,
}

impl Chooser {
    pub fn new(method: &Method) -> Self {
        let lots = if method.draws_lots() { Some(Pcg64Mcg::seed_from_u64(method.seed)) } else { None };
        Self { order: method.move_order.moves(), rule: method.rule_in_use(), seed: method.seed, lots }
    }

    /// The best move from `here`.
    #[inline]
    pub fn best(&mut self, grid: &Grid, here: Cell) -> Option<Move> {
        let mut best = None;
        let mut best_key = None;
        for knight_move in self.order {
            let next = grid.after(here, knight_move);
            if !grid.can_visit(next) {
                continue;
            }
            let lot = self.lots.as_mut().map_or(0, Rng::next_u32);
            let key = (self.rank(grid, next), lot);
            if best_key.is_none_or(|best_key| key < best_key) {
                best = Some(knight_move);
                best_key = Some(key);
            }
        }
        best
    }

    /// The best move from `here` among those that rank after `tried`.
    #[inline]
    pub fn best_after(&self, grid: &Grid, here: Cell, tried: Move) -> Option<Move> {
        let tried_place = self.order.iter().position(|&knight_move| knight_move == tried)?;
        let tried_key = (self.rank(grid, grid.after(here, tried)), tried_place);
        let mut best_key = None;
        for (place, knight_move) in self.order.into_iter().enumerate() {
            let next = grid.after(here, knight_move);
            if !grid.can_visit(next) {
                continue;
            }
            let key = (self.rank(grid, next), place);
            if key > tried_key && best_key.is_none_or(|best_key| key < best_key) {
                best_key = Some(key);
            }
        }
        let (_, place) = best_key?;
        Some(self.order[place])
    }

    #[inline]
    fn rank(&self, grid: &Grid, cell: Cell) -> u128 {
        match &self.rule {
            Some(rule) => rule.rank(grid, cell, self.seed),
            None => 0,
        }
    }
}
