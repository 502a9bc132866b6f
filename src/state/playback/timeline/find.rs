//! Questions about a timeline that do not move its cursor, such as the calls of a depth-first search.
//!
//! No tree is stored. A call lasts from the step that makes the path some length until the step that
//! makes it shorter again, and the digests tell which steps in between can be skipped.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::Timeline;
use super::log::{Piece, Tally};
use crate::board::Square;
use crate::picture::Depth;
use crate::solve::Step;
use crate::tour::Trail;

/// The place in a timeline after some number of steps.
#[derive(Clone, Copy)]
pub struct Mark {
    pub step: u64,
    pub tally: Tally,
}

/// What a call has done so far.
#[derive(Default)]
pub struct Call {
    /// Just after the step that began it, if that is still kept.
    pub began: Option<Mark>,
    /// The calls that it has made and seen return, the latest first.
    pub branches: Vec<Branch>,
}

/// A call that has returned.
pub struct Branch {
    /// Just before it began, and just before it returned.
    pub before: Mark,
    pub last: Mark,
    /// The step that took it off the path.
    pub removal: Step,
}

impl Branch {
    /// Its square, given that of the call that made it.
    pub fn square(&self, parent: Square) -> Square {
        match self.removal {
            Step::Lift(start) => start,
            ref step => step.move_undone().map_or(parent, |undone| parent.after(undone)),
        }
    }

    pub fn placements(&self) -> u64 {
        self.last.tally.placements - self.before.tally.placements
    }

    pub fn tours(&self) -> u64 {
        self.last.tally.tours.wrapping_sub(self.before.tally.tours).into()
    }
}

impl Timeline {
    /// The place after `step` steps, which must still be kept.
    pub fn mark(&self, step: u64) -> Mark {
        let Some(piece) = self.log.pieces(step..step + 1).next() else {
            return Mark { step, tally: self.log.tally() };
        };
        let found = piece.tallies().find(|&(number, _)| number == step);
        Mark { step, tally: found.map_or(piece.digest.before, |(_, tally)| tally) }
    }

    /// The place one step earlier, if that step is still kept.
    pub fn before(&self, mut mark: Mark) -> Option<Mark> {
        mark.tally.remove(&self.step(mark.step)?);
        mark.step -= 1;
        Some(mark)
    }

    /// The call that is running at a place.
    pub fn call_at(&self, mut mark: Mark) -> Call {
        let mut call = Call::default();
        while let Some(step) = self.step(mark.step)
            && let Some(previous) = self.before(mark)
        {
            if step.is_placement() {
                call.began = Some(mark);
                break;
            }
            mark = previous;
            if step.is_removal() {
                let Some(before) = self.last_shallower(previous, previous.tally.depth) else { break };
                call.branches.push(Branch { before, last: previous, removal: step });
                mark = before;
            }
        }
        call
    }

    /// The latest place before `mark` at which the path was shorter than `depth`, if it is still kept.
    /// The step after it is the one that made the path's move of that number.
    pub fn last_shallower(&self, mut mark: Mark, depth: u32) -> Option<Mark> {
        for entry in self.log.entries(0..mark.step).rev() {
            if entry.shallowest.min(entry.before().depth) >= depth {
                mark = Mark { step: entry.first, tally: entry.before() };
                continue;
            }
            for piece in entry.pieces_before(mark.step).rev() {
                let start = Mark { step: piece.indices().start, tally: piece.digest.before };
                if piece.digest.shallowest.min(start.tally.depth) >= depth {
                    mark = start;
                }
                while mark.step > start.step && mark.tally.depth >= depth {
                    mark.step -= 1;
                    mark.tally.remove(&entry.batch.step((mark.step - entry.first) as usize));
                }
                if mark.tally.depth < depth {
                    return Some(mark);
                }
            }
        }
        None
    }

    /// The path as the search made it after `step` steps, without moving the cursor.
    /// A tour that was searched for backwards is not turned round.
    pub fn trail_at(&self, step: u64) -> Trail {
        let mut position = Arc::unwrap_or_clone(self.position.clone());
        if self.step(self.cursor) == Some(Step::Reverse) {
            position.undo(Step::Reverse);
        }
        let mut trail = position.trail;
        if step < self.cursor {
            self.rewind(&mut trail, step);
        } else if step > self.cursor {
            self.wind_on(&mut trail, step);
        }
        trail
    }

    /// Undoes the steps from the cursor back to `target`, skipping each branch that lies wholly between.
    fn rewind(&self, trail: &mut Trail, target: u64) {
        let mut mark = self.mark(self.cursor);
        while mark.step > target
            && let Some(step) = self.step(mark.step)
            && let Some(previous) = self.before(mark)
        {
            mark = previous;
            if step.is_placement() {
                trail.pop();
            } else if step.is_removal() {
                match self.last_shallower(mark, mark.tally.depth) {
                    Some(before) if before.step >= target => mark = before,
                    Some(_) | None => put_on(trail, &step),
                }
            }
        }
    }

    /// Finds the moves of the path at `target` that were made after the cursor, and makes them.
    fn wind_on(&self, trail: &mut Trail, target: u64) {
        let mut mark = self.mark(target);
        let mut new_moves = Vec::new();
        while let Some(before) = self.last_shallower(mark, mark.tally.depth)
            && before.step >= self.cursor
        {
            new_moves.extend(self.step(before.step + 1));
            mark = before;
        }
        while trail.len() > mark.tally.depth as usize {
            trail.pop();
        }
        for step in new_moves.iter().rev() {
            put_on(trail, step);
        }
    }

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

/// Puts on the trail the square that a step places or removes.
fn put_on(trail: &mut Trail, step: &Step) {
    match *step {
        Step::Start(square) | Step::Lift(square) => trail.begin(square),
        Step::Place(knight_move) | Step::TakeBack(knight_move) | Step::Prune(knight_move) => {
            trail.push(knight_move);
        }
        _ => {}
    }
}
