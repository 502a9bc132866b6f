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
    random: Option<Pcg64Mcg>,
}

impl Chooser {
    pub fn new(method: &Method) -> Self {
        let random =
            if method.breaks_ties_at_random() { Some(Pcg64Mcg::seed_from_u64(method.seed)) } else { None };
        Self { order: method.move_order.moves(), rule: method.rule_in_use(), seed: method.seed, random }
    }

    /// The best move from `here`. Each preference in turn narrows the open moves down, until one is left.
    #[inline]
    pub fn best(&mut self, grid: &Grid, here: Cell) -> Option<Move> {
        let targets = self.order.map(|knight_move| grid.after(here, knight_move));
        let mut shortlist = Shortlist::of(|place| grid.is_free(targets[place]));
        if let Some(end) = grid.reserved() {
            shortlist.keep(|place| targets[place] != end);
        }

        // Every open move gets a random number, tied or not, so that a seed keeps giving the same tour.
        let mut draws = [0; 8];
        if let Some(random) = &mut self.random {
            for place in shortlist.clone() {
                draws[place] = random.next_u32();
            }
        }
        if let Some(rule) = &self.rule {
            for preference in rule.preferences() {
                shortlist.keep_lowest(|place| preference.score(grid, targets[place], self.seed));
            }
        }
        if self.random.is_some() {
            shortlist.keep_lowest(|place| draws[place]);
        }
        let first = shortlist.next()?;
        Some(self.order[first])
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

/// Some of the eight places in the move order, as a bit for each. Which moves are open is as good as
/// random, so building the bits is much quicker than branching on each move.
#[derive(Clone)]
struct Shortlist(u8);

impl Shortlist {
    #[inline]
    fn of(is_on_it: impl Fn(usize) -> bool) -> Self {
        let mut bits = 0;
        for place in 0..8 {
            bits |= u8::from(is_on_it(place)) << place;
        }
        Self(bits)
    }

    #[inline]
    fn keep(&mut self, stays: impl Fn(usize) -> bool) {
        self.0 &= Self::of(stays).0;
    }

    /// Keeps the places with the lowest score. A place that is alone is not even scored.
    #[inline]
    fn keep_lowest(&mut self, score: impl Fn(usize) -> u32) {
        if self.0.count_ones() <= 1 {
            return;
        }
        let mut scores = [0; 8];
        let mut lowest = u32::MAX;
        for place in self.clone() {
            scores[place] = score(place);
            lowest = lowest.min(scores[place]);
        }
        self.keep(|place| scores[place] == lowest);
    }
}

/// Takes the places off the list, from the first.
impl Iterator for Shortlist {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        if self.0 == 0 {
            return None;
        }
        let place = self.0.trailing_zeros();
        self.0 ^= 1 << place;
        Some(place as usize)
    }
}
