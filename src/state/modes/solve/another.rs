//! Another tour: a new seed, and more new seeds if that gives the same tour again.

use super::{Solve, SolveCommand};
use crate::solve::{Outcome, Setting};
use crate::state::playback::Ending;
use crate::state::{Action, Context, Notice};
use crate::tour::Tour;

/// A problem with two tours is all but sure to show the other within so many seeds.
const MOST_SEEDS: u32 = 40;

/// The tour that the user wants no more of.
pub struct Unwanted {
    tour: Tour,
    seeds_left: u32,
}

impl Solve {
    /// Whether the problem may have a tour besides the one that is shown.
    pub fn offers_another(&self, context: &Context) -> bool {
        let Some(run) = self.run() else { return false };
        let is_impossible = match run.ending() {
            Some(Ending::Searched(report)) => matches!(report.outcome, Outcome::Impossible(_)),
            _ => run.obstacle.is_some() || self.status_of_longest(context).is_some(),
        };
        context.tour().setup.is_a_problem() && !is_impossible && run.diagnosis().is_none()
    }

    /// The action that asks for another tour.
    pub(super) fn ask_for_another(&mut self, context: &Context) -> Option<Action> {
        if !self.offers_another(context) {
            return None;
        }
        // Annealing may well come to the same best tour again, and is no failure for that.
        let method = context.method();
        if method.strategy.reads(Setting::Aim) {
            return Some(SolveCommand::Shuffle(method.seed.wrapping_add(1)).into());
        }
        let shown = self.run()?.tour().cloned();
        self.unwanted = shown.map(|tour| Unwanted { tour, seeds_left: MOST_SEEDS });
        Some(SolveCommand::Shuffle(context.tour().shuffle.unwrap_or(0).wrapping_add(1)).into())
    }

    /// Once the new tour is known, goes on to the next seed if it is the old one.
    pub(super) fn skip_unwanted(&mut self, context: &Context) -> Option<Action> {
        self.run()?.ending()?;
        let unwanted = self.unwanted.take()?;
        let seed = context.tour().shuffle?;
        if self.run()?.tour() != Some(&unwanted.tour) {
            return None;
        }
        let Some(seeds_left) = unwanted.seeds_left.checked_sub(1) else {
            return Some(Notice::warning("No other tour of this problem was found.").into());
        };
        self.unwanted = Some(Unwanted { seeds_left, ..unwanted });
        Some(SolveCommand::Reshuffle(seed.wrapping_add(1)).into())
    }
}
