//! Questions about a timeline that do not move its cursor.

use std::ops::{Range, RangeInclusive};

use super::Timeline;
use super::log::Piece;
use crate::picture::Depth;
use crate::solve::Step;

impl Timeline {
    /// The first dead end after step `after`: a placement that the search then has to retreat from.
    pub fn next_dead_end(&self, after: u64) -> Option<u64> {
        let pieces = self.log.pieces(after..self.last()).filter(|piece| piece.digest.has_retreat);
        pieces.flat_map(|piece| piece.indices()).find(|&number| number > after && self.is_dead_end(number))
    }

    pub fn previous_dead_end(&self, before: u64) -> Option<u64> {
        let pieces = self.log.pieces(0..before).filter(|piece| piece.digest.has_retreat);
        pieces.flat_map(|piece| piece.indices()).rfind(|&number| number < before && self.is_dead_end(number))
    }

    /// The first step after `after` that counts a tour.
    pub fn next_tour(&self, after: u64) -> Option<u64> {
        let pieces = self.log.pieces(after..self.last()).filter(|piece| piece.digest.tours > 0);
        let mut numbers = pieces.flat_map(|piece| piece.indices()).map(|index| index + 1);
        numbers.find(|&number| number > after && self.step(number) == Some(Step::Tour))
    }

    pub fn previous_tour(&self, before: u64) -> Option<u64> {
        let pieces = self.log.pieces(0..before).filter(|piece| piece.digest.tours > 0);
        let mut numbers = pieces.flat_map(|piece| piece.indices()).map(|index| index + 1);
        numbers.rfind(|&number| number < before && self.step(number) == Some(Step::Tour))
    }

    fn is_dead_end(&self, number: u64) -> bool {
        self.step(number + 1).is_some_and(|step| step.is_retreat())
            && self.step(number).is_some_and(|step| step.is_placement())
    }

    /// How many placements are known so far.
    pub fn placements(&self) -> u64 {
        self.placements_after(self.last())
    }

    /// How many placements there were by the earliest step that can still be reached.
    pub fn earliest_placement(&self) -> u64 {
        self.placements_after(self.first() + 1)
    }

    fn placements_after(&self, steps: u64) -> u64 {
        if let Some(walked) = steps.min(self.last()).checked_sub(self.log.end()) {
            return self.log.tally().placements + walked;
        }
        let mut tallies = self.log.pieces(steps.saturating_sub(1)..steps).flat_map(|piece| piece.tallies());
        tallies.find(|&(number, _)| number == steps).map_or(0, |(_, tally)| tally.placements)
    }

    /// The step that makes the `count`th placement, or the earliest that is left.
    pub fn step_of_placement(&self, count: u64) -> u64 {
        let logged = self.log.tally().placements;
        if count > logged {
            return self.log.end() + (count - logged);
        }
        let Some(piece) = self.log.piece_with_placement(count) else { return self.first() };
        let found = piece.tallies().find(|(_, tally)| tally.placements == count);
        found.map_or(self.first(), |(number, _)| number)
    }

    /// The steps that can still be reached.
    pub fn kept_steps(&self) -> RangeInclusive<u64> {
        self.first() + 1..=self.last()
    }

    /// The path's length after each of these steps, in at most about `columns` stretches.
    pub fn depths(&self, steps: RangeInclusive<u64>, columns: u64) -> Vec<Depth> {
        let (first, last) = (*steps.start(), *steps.end());
        let logged = self.log.end();
        let width = (last + 1 - first).div_ceil(columns).max(1);
        let is_wanted = |indices: Range<u64>| first <= indices.start + 1 && indices.end <= last;
        let mut depths: Vec<Depth> = Vec::new();
        let mut add = |step: u64, shallowest: u32, deepest: u32| match depths.last_mut() {
            Some(depth) if step < depth.step + width => {
                depth.shallowest = depth.shallowest.min(shallowest);
                depth.deepest = depth.deepest.max(deepest);
            }
            _ => depths.push(Depth { step, shallowest, deepest }),
        };
        // The coarsest summary that fits a stretch is used, so that a frame reads only thousands.
        for entry in self.log.entries(first.saturating_sub(1)..last) {
            if entry.batch.len() as u64 <= width && is_wanted(entry.first..entry.end()) {
                add(entry.first + 1, entry.shallowest, entry.deepest);
                continue;
            }
            for piece in entry.pieces_before(last).filter(|piece| piece.indices().end >= first) {
                if Piece::STEPS <= width && is_wanted(piece.indices()) {
                    add(piece.indices().start + 1, piece.digest.shallowest, piece.digest.deepest);
                    continue;
                }
                for (step, tally) in piece.tallies().filter(|(step, _)| steps.contains(step)) {
                    add(step, tally.depth, tally.depth);
                }
            }
        }
        for step in (first.max(logged + 1)..=last).step_by(width as usize) {
            add(step, (step - logged) as u32, (last.min(step + width - 1) - logged) as u32);
        }
        depths
    }
}
