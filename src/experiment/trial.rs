//! One run, within a budget.

use crate::solve::{Method, Observer, Outcome, Problem, Report, SolveError, Step};
use crate::stop::{Stopped, Watch};

/// How a run ended, without its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RunOutcome {
    Found,
    Stuck,
    /// No tour starts there, so the method is not to blame.
    Impossible,
    OverBudget,
}

impl RunOutcome {
    /// Of a search that only its budget could stop.
    pub fn of(report: &Report) -> Self {
        match report.outcome {
            Outcome::Found(_) => Self::Found,
            Outcome::Impossible(_) => Self::Impossible,
            Outcome::Stuck(_) | Outcome::Stopped if report.obstacle.is_some() => Self::Impossible,
            Outcome::Stuck(_) => Self::Stuck,
            Outcome::Stopped => Self::OverBudget,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::Impossible => "no tour",
            Self::Stuck => "stuck",
            Self::OverBudget => "over budget",
        }
    }
}

/// What is kept of a run.
#[derive(Clone, Copy)]
pub struct Trial {
    pub outcome: RunOutcome,
    pub placements: u64,
    /// The most squares that it had visited at once.
    pub length: u64,
}

impl Trial {
    /// Searches, unless theory rules the start out. If `watch` stops the search, the trial means nothing.
    pub fn run(
        problem: &Problem,
        method: &Method,
        budget: u64,
        watch: &mut impl Watch,
    ) -> Result<Self, SolveError> {
        let mut meter = Meter { watch, placements_left: budget, length: 0, longest: 0 };
        let report = method.observe(problem, &mut meter, |meter, _| meter.placements_left = 0)?;

        let mut trial =
            Self { outcome: RunOutcome::of(&report), placements: report.placements, length: meter.longest };
        if trial.outcome == RunOutcome::Found {
            // A tour that is built has no steps for the meter to see, but walking it counts like any other.
            trial.length = budget.min(problem.board().square_count() as u64);
            if trial.placements > budget {
                trial.outcome = RunOutcome::OverBudget;
            }
        }
        Ok(trial)
    }
}

/// Follows the length of the path, and stops a search that has used up its placements.
struct Meter<'a, W> {
    watch: &'a mut W,
    placements_left: u64,
    length: u64,
    longest: u64,
}

impl<W: Watch> Watch for Meter<'_, W> {
    fn check(&mut self) -> Result<(), Stopped> {
        self.watch.check()
    }
}

impl<W: Watch> Observer for Meter<'_, W> {
    #[inline]
    fn step(&mut self, step: Step) -> Result<(), Stopped> {
        if step.is_placement() {
            self.placements_left = self.placements_left.checked_sub(1).ok_or(Stopped)?;
            self.length += 1;
            self.longest = self.longest.max(self.length);
        } else if step.is_removal() {
            self.length -= 1;
        }
        Ok(())
    }
}
