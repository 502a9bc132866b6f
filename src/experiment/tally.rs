//! What the runs of a series have come to.

use super::histogram::{Histogram, Runs};
use super::trial::{RunOutcome, Trial};

/// Runs by their outcome and their length, which is the most squares that they had visited at once.
///
/// A run is *finished* if it found a tour or got stuck. Only those go into a median or a mean.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub found: Histogram,
    pub stuck: Histogram,
    pub over_budget: Histogram,
    /// Starts from which there is no tour. They have no length, since no search is made.
    pub impossible: u64,
    /// The finished runs, by their placements.
    pub placements: Histogram,
}

impl Tally {
    pub(super) fn add(&mut self, run: u64, trial: Trial) {
        let run = Runs::one(run);
        match trial.outcome {
            RunOutcome::Found => self.found.add(trial.length, run),
            RunOutcome::Stuck => self.stuck.add(trial.length, run),
            RunOutcome::OverBudget => self.over_budget.add(trial.length, run),
            RunOutcome::Impossible => self.impossible += 1,
        }
        if matches!(trial.outcome, RunOutcome::Found | RunOutcome::Stuck) {
            self.placements.add(trial.placements, run);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.found.merge(&other.found);
        self.stuck.merge(&other.stuck);
        self.over_budget.merge(&other.over_budget);
        self.impossible += other.impossible;
        self.placements.merge(&other.placements);
    }

    /// How many runs it holds, the impossible ones too.
    pub fn runs(&self) -> u64 {
        self.found.count() + self.stuck.count() + self.over_budget.count() + self.impossible
    }

    /// The lengths of the finished runs.
    pub fn finished_lengths(&self) -> Histogram {
        let mut lengths = self.stuck.clone();
        lengths.merge(&self.found);
        lengths
    }

    /// The lengths of every search that was made.
    pub fn lengths(&self) -> Histogram {
        let mut lengths = self.finished_lengths();
        lengths.merge(&self.over_budget);
        lengths
    }
}
