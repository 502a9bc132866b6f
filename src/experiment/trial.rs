//! One run, within a budget. Experiments and the map of every start are both made of these.

use super::ExperimentError;
use crate::solve::{Method, Observer, Outcome, Problem, Report, Step};
use crate::stop::{Stopped, Watch};

/// Auto makes no placements while it searches, so a run is also over budget after this many checks
/// without one. That takes seconds, and unlike a time limit it is the same on every machine.
const MOST_IDLE_CHECKS: u32 = 50_000;

/// How a run ended, without its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RunOutcome {
    Found,
    Stuck,
    /// No tour starts there, so it is not a failure of the method.
    Impossible,
    OverBudget,
}

impl RunOutcome {
    /// Of a search that only its budget could stop.
    fn of(report: &Report) -> Self {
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
    /// How many tours there were, if the method finds them all.
    pub tours: Option<u64>,
}

impl Trial {
    /// Searches, unless theory rules the start out.
    pub fn run(
        problem: &Problem,
        method: &Method,
        budget: u64,
        watch: &mut dyn Watch,
    ) -> Result<Self, ExperimentError> {
        let mut meter = Meter {
            watch,
            placements_left: budget,
            left_at_last_check: budget,
            idle_checks: 0,
            length: 0,
            longest: 0,
        };
        let report = method.observe(problem, &mut meter, |meter, _| meter.placements_left = 0)?;
        // A search that the watch cut short must not be counted.
        meter.watch.check()?;

        let mut trial = Self {
            outcome: RunOutcome::of(&report),
            // The report includes the placement that the meter refused.
            placements: if report.obstacle.is_some() { 0 } else { report.placements.min(budget) },
            length: meter.longest,
            tours: if method.finds_all() { Some(report.tours) } else { None },
        };
        if trial.outcome == RunOutcome::Found {
            // A tour that is built has no steps for the meter to see, but walking it counts like any other.
            trial.length = budget.min(problem.board().square_count() as u64);
            if report.placements > budget {
                trial.outcome = RunOutcome::OverBudget;
            }
        }
        Ok(trial)
    }

    /// The number that a map shows: the tours if they are counted, or else the placements.
    pub fn figure(&self) -> u64 {
        self.tours.unwrap_or(self.placements)
    }
}

/// Follows the length of the path, and stops a search that has used up its budget.
struct Meter<'a> {
    watch: &'a mut dyn Watch,
    placements_left: u64,
    left_at_last_check: u64,
    /// How many checks in a row have come with no placement between them.
    idle_checks: u32,
    length: u64,
    longest: u64,
}

impl Watch for Meter<'_> {
    fn check(&mut self) -> Result<(), Stopped> {
        if self.placements_left != self.left_at_last_check {
            self.left_at_last_check = self.placements_left;
            self.idle_checks = 0;
        }
        if self.idle_checks == MOST_IDLE_CHECKS {
            return Err(Stopped);
        }
        self.idle_checks += 1;
        self.watch.check()
    }
}

impl Observer for Meter<'_> {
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
