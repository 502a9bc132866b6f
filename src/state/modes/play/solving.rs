//! What is known about the puzzle that is being played.

use std::sync::Arc;

use crate::job::{Crash, Job, Waker};
use crate::puzzle::{Level, Puzzle, Solutions};
use crate::tour::Tour;

/// The search for a puzzle's solutions, and what it has found. In a free game there is neither.
#[derive(Default)]
pub struct Solving {
    solutions: Option<Solutions>,
    /// Only a puzzle that exactly one tour fits has a level.
    level: Option<Level>,
    job: Option<Job<(Solutions, Option<Level>)>>,
}

impl Solving {
    /// Begins the search, unless it is under way or has ended.
    pub fn begin(&mut self, puzzle: &Arc<Puzzle>, waker: &Waker) {
        if self.solutions.is_some() || self.is_busy() {
            return;
        }
        let puzzle = puzzle.clone();
        self.job = Some(Job::spawn(waker, move |outbox| {
            let solutions = puzzle.solve(outbox)?;
            let level = if matches!(solutions, Solutions::One(_)) { Some(puzzle.level()) } else { None };
            Ok((solutions, level))
        }));
    }

    /// Takes in the result, if it has come.
    pub fn poll(&mut self) -> Result<(), Crash> {
        let Some(result) = self.job.as_ref().and_then(Job::poll) else { return Ok(()) };
        self.job = None;
        let (solutions, level) = result?;
        self.solutions = Some(solutions);
        self.level = level;
        Ok(())
    }

    pub fn stop(&mut self) {
        self.job = None;
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub fn solutions(&self) -> Option<&Solutions> {
        self.solutions.as_ref()
    }

    /// A tour that fits the clues, if one has been found.
    pub fn tour(&self) -> Option<&Tour> {
        self.solutions()?.tour()
    }

    pub fn level(&self) -> Option<Level> {
        self.level
    }
}
