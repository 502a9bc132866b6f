//! Every step of a run, and the board at any one of them.

mod apply;
mod find;
mod log;
#[cfg(test)]
mod tests;
mod walk;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Instant;

pub use self::find::{Branch, Call, Mark};
pub use self::log::Batch;
use self::log::Log;
pub use self::walk::Walk;
use crate::board::{Rotation, Size};
use crate::solve::{Position, Step};
use crate::tour::Trail;

/// The most memory that steps and snapshots take. Past it, the oldest are dropped.
const MEMORY_LIMIT: usize = 64 << 20;

/// Work is counted in squares touched. This much passes between readings of the clock.
const STRETCH: usize = 4096;
const LEAST_WORK_BETWEEN_SNAPSHOTS: usize = 1 << 16;

/// The recorded steps of a search, then the knight's walk of a path that it has not yet walked.
///
/// Steps can be undone, so the cursor moves either way. Snapshots make long jumps quick.
#[derive(Clone)]
pub struct Timeline {
    log: Log,
    walk: Option<Walk>,
    /// Shared with snapshots, and copied only when it is changed.
    position: Arc<Position>,
    /// How many steps the position is after.
    cursor: u64,
    furthest: u64,
    /// Where the user stopped the run.
    cut: Option<u64>,
    snapshots: VecDeque<(u64, Arc<Position>)>,
    snapshot_bytes: usize,
    work_since_snapshot: usize,
    memory_limit: usize,
}

impl Timeline {
    pub fn new(size: Size) -> Self {
        Self {
            log: Log::default(),
            walk: None,
            position: Arc::new(Position::new(size)),
            cursor: 0,
            furthest: 0,
            cut: None,
            snapshots: VecDeque::new(),
            snapshot_bytes: Position::bytes(size),
            work_since_snapshot: 0,
            memory_limit: MEMORY_LIMIT,
        }
    }

    /// A timeline that drops its oldest steps sooner.
    #[cfg(test)]
    pub fn with_memory_limit(size: Size, memory_limit: usize) -> Self {
        Self { memory_limit, ..Self::new(size) }
    }

    pub fn append(&mut self, batch: Batch) {
        if batch.len() > 0 {
            self.log.append(batch);
        }
    }

    /// Takes a trail in place of its own, which must still be empty.
    pub fn use_trail(&mut self, trail: Trail) {
        Arc::make_mut(&mut self.position).trail = trail;
    }

    /// Ends with a walk. The steps so far must not have touched the trail.
    pub fn append_walk(&mut self, (walk, trail): (Walk, Trail)) {
        self.snapshots.clear();
        self.use_trail(trail);
        self.walk = Some(walk);
    }

    /// Drops the steps that have not been shown yet.
    pub fn cut(&mut self) {
        self.cut = Some(self.furthest);
    }

    pub fn position(&self) -> &Arc<Position> {
        &self.position
    }

    pub fn cursor(&self) -> u64 {
        self.cursor
    }

    /// Whether the cursor is on the walk of a known path, and not in a search.
    pub fn is_walking(&self) -> bool {
        self.walk.is_some() && self.cursor > self.log.end()
    }

    /// The symmetry that the walk is shown with.
    pub fn rotation(&self) -> Option<Rotation> {
        self.walk.as_ref()?.rotation()
    }

    /// The highest that the cursor has been.
    pub fn furthest(&self) -> u64 {
        self.furthest
    }

    /// The earliest step that can still be reached.
    pub fn first(&self) -> u64 {
        self.log.first()
    }

    /// The last step that is known so far.
    pub fn last(&self) -> u64 {
        let walked = self.walk.as_ref().map_or(0, Walk::len);
        self.cut.unwrap_or(self.log.end() + walked as u64)
    }

    /// The step that leads to the position after `number` steps.
    pub fn step(&self, number: u64) -> Option<Step> {
        if number == 0 || number > self.last() {
            return None;
        }
        let index = number - 1;
        match index.checked_sub(self.log.end()) {
            Some(walked) => self.walk.as_ref()?.step(walked as usize),
            None => self.log.step(index),
        }
    }

    /// Moves the cursor towards `target`, and returns whether it got as near as it can before `deadline`.
    pub fn seek(&mut self, target: u64, deadline: Instant) -> bool {
        let target = target.clamp(self.first(), self.last());
        let logged = target.min(self.log.end());
        self.walk_to(self.cursor.min(self.log.end()));
        self.restore_nearest(logged);
        while self.cursor != logged {
            if self.cursor < logged {
                self.go_forward(logged);
            } else {
                self.go_back(logged);
            }
            if self.cursor != logged && Instant::now() >= deadline {
                return false;
            }
        }
        self.walk_to(target);
        true
    }

    fn walk_to(&mut self, target: u64) {
        if let Some(walk) = &self.walk
            && target != self.cursor
        {
            let position = Arc::make_mut(&mut self.position);
            let squares = walk.squares_after((target - self.log.end()) as usize);
            position.trail.reveal(squares, walk.head(squares));
            position.placements = squares as u64;
            self.cursor = target;
            self.furthest = self.furthest.max(target);
        }
    }

    fn restore_nearest(&mut self, target: u64) {
        let nearest = self.snapshots.iter().min_by_key(|(step, _)| step.abs_diff(target));
        if let Some((step, position)) = nearest
            && step.abs_diff(target) < self.cursor.abs_diff(target)
        {
            self.cursor = *step;
            self.position = position.clone();
        }
    }

    /// Applies one stretch of steps.
    fn go_forward(&mut self, target: u64) {
        let Some(entry) = self.log.entry(self.cursor) else { return };
        let position = Arc::make_mut(&mut self.position);
        let mut work = 0;
        let mut index = (self.cursor - entry.first) as usize;
        let end = (target.min(entry.end()) - entry.first) as usize;
        while index < end && work < STRETCH {
            work += position.apply(entry.batch.step(index));
            index += 1;
        }
        self.cursor = entry.first + index as u64;
        if self.cursor > self.furthest {
            self.furthest = self.cursor;
            self.work_since_snapshot += work;
            self.take_snapshot_if_due();
            self.keep_to_memory_limit();
        }
    }

    /// Undoes one stretch of steps.
    fn go_back(&mut self, target: u64) {
        let Some(entry) = self.log.entry(self.cursor - 1) else { return };
        let position = Arc::make_mut(&mut self.position);
        let mut work = 0;
        let mut index = (self.cursor - entry.first) as usize;
        let end = target.saturating_sub(entry.first) as usize;
        while index > end && work < STRETCH {
            index -= 1;
            work += position.undo(entry.batch.step(index));
        }
        self.cursor = entry.first + index as u64;
    }

    /// Snapshots are spaced so that making them is a small part of the work.
    fn take_snapshot_if_due(&mut self) {
        let affordable = self.walk.is_none() && self.snapshot_bytes <= self.memory_limit / 32;
        if affordable && self.work_since_snapshot >= LEAST_WORK_BETWEEN_SNAPSHOTS.max(8 * self.snapshot_bytes)
        {
            self.snapshots.push_back((self.cursor, self.position.clone()));
            self.work_since_snapshot = 0;
        }
    }

    fn keep_to_memory_limit(&mut self) {
        // Flips are much work in few bytes, so their snapshots could crowd out the steps.
        if self.snapshots.len() * self.snapshot_bytes > self.memory_limit / 2 {
            let mut keep = false;
            self.snapshots.retain(|_| {
                keep = !keep;
                keep
            });
        }
        while self.bytes() > self.memory_limit && self.log.forget_oldest(self.cursor) {
            let first_kept = self.log.first();
            self.snapshots.retain(|&(step, _)| step >= first_kept);
        }
    }

    /// The memory that steps and snapshots take.
    pub fn bytes(&self) -> usize {
        self.log.bytes() + self.snapshots.len() * self.snapshot_bytes
    }
}
