//! What annealing reports: not each of its millions of flips, but how things stand now and then.

use std::sync::Arc;

use crate::board::Square;
use crate::solve::{Aim, Beat};
use crate::tour::Tour;

/// The state of the search after one step. A run has only a few hundred, so each holds on to the last.
#[derive(Debug, PartialEq)]
pub struct Snapshot {
    pub previous: Option<Arc<Snapshot>>,
    pub event: Event,
    pub aim: Aim,
    /// A tour, or during the single flips a path. Under a symmetry that path is only one part.
    pub path: Tour,
    pub score: i32,
    pub best: Tour,
    pub best_score: i32,
    pub temperature: f32,
    /// How much of the run is done, from 0 to 1.
    pub progress: f32,
    /// How many flips have been tried.
    pub flips: u64,
}

/// What a step did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Took Auto's tour.
    Begun,
    /// Tried to link the path's end to the pivot.
    Proposed {
        end: Square,
        pivot: Square,
        /// The square after the pivot, which the flip makes the end.
        follower: Square,
        /// What the flip does, or would do, to the score.
        rise: i32,
        /// The chance with which it was made, from 0 to 1.
        chance: f32,
        is_made: bool,
    },
    /// Joined the two ends, and cut the loop elsewhere.
    Reopened,
    /// Tried many flips, ever colder.
    Cooled,
    /// The same, but began another cooling on the way.
    Reheated,
    /// Went back to the best tour.
    Finished,
}

impl Snapshot {
    /// The line of pseudocode that the step stands for.
    pub fn beat(&self) -> Beat {
        match self.event {
            Event::Begun => Beat::Start,
            Event::Proposed { is_made: true, .. } => Beat::Place,
            Event::Proposed { is_made: false, .. } => Beat::Retreat,
            Event::Reopened => Beat::Count,
            Event::Cooled | Event::Reheated => Beat::Cool,
            Event::Finished => Beat::Succeed,
        }
    }

    /// Whether it shows a tour, and not a path between two flips.
    pub fn path_is_a_tour(&self) -> bool {
        !matches!(self.event, Event::Proposed { .. } | Event::Reopened)
    }

    /// This snapshot, and all earlier ones from the latest back.
    pub fn history(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |snapshot| snapshot.previous.as_deref())
    }
}
