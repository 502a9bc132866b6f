//! Another tour: a new seed, and more new seeds if that gives the same drawing again.

use super::{Solve, SolveCommand};
use crate::solve::{Outcome, Setting};
use crate::state::playback::Ending;
use crate::state::{Action, Context, Notice};
use crate::tour::Tour;

/// A problem with two tours is all but sure to show the other within so many seeds.
const MOST_SEEDS: u32 = 40;
/// Each run of annealing takes seconds.
const MOST_ANNEALED_SEEDS: u32 = 4;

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
        let method = context.method();
        let (last_seed, seeds_left) = if method.strategy.reads(Setting::Aim) {
            (method.seed, MOST_ANNEALED_SEEDS)
        } else {
            (context.tour().shuffle.unwrap_or(0), MOST_SEEDS)
        };
        self.unwanted = self.run()?.tour().cloned().map(|tour| Unwanted { tour, seeds_left });
        Some(SolveCommand::Shuffle(last_seed.wrapping_add(1)).into())
    }

    /// Once the new tour is known, goes on to the next seed if it looks like the old one.
    pub(super) fn skip_unwanted(&mut self, context: &Context) -> Option<Action> {
        self.run()?.ending()?;
        let unwanted = self.unwanted.take()?;
        let seed = context.tour().shuffle?;
        let run = self.run()?;
        if run.has_been_stopped() || !look_alike(run.tour()?, &unwanted.tour) {
            return None;
        }
        let Some(seeds_left) = unwanted.seeds_left.checked_sub(1) else {
            let news = "No other tour was found, apart from any turned or mirrored copies of this one.";
            return Some(vec![Action::Undo, Notice::warning(news).into()].into());
        };
        self.unwanted = Some(Unwanted { seeds_left, ..unwanted });
        Some(SolveCommand::Reshuffle(seed.wrapping_add(1)).into())
    }
}

/// A large board has too many tours for a mirror image to come by chance, so none is looked for.
fn look_alike(one: &Tour, other: &Tour) -> bool {
    if one.board().size().is_small() { one.is_congruent_to(other) } else { one == other }
}
