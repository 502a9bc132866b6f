//! What annealing reports, and its words: how things stand now and then, and not each of millions of flips.

use std::sync::Arc;

use crate::board::Square;
use crate::solve::{Aim, Beat, Moment, Step};
use crate::tour::Tour;
use crate::words::grouped;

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
    /// Tried many flips while the temperature fell.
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

pub fn sentences(moment: &Moment) -> Vec<String> {
    let Step::Anneal(snapshot) = &moment.step else { return vec![moment.plain_sentence()] };
    let aim = snapshot.aim;
    let score = aim.counted(snapshot.score);
    match snapshot.event {
        Event::Begun => vec![format!("Any tour will do to begin with. The one from Auto has {score}.")],
        Event::Proposed { end, pivot, follower, rise, chance, is_made } => {
            let [end, pivot, follower] = [end, pivot, follower].map(|square| moment.name(square));
            let flip = format!("Link the end, {end}, to {pivot}, and cut {pivot} from {follower}?");
            vec![flip, verdict(snapshot, rise, chance, is_made)]
        }
        Event::Reopened => {
            let reopened = "The two ends were a move apart, so this is a closed tour. It is noted, and opened at another move.";
            vec![reopened.to_owned()]
        }
        Event::Cooled => {
            let flips_before = snapshot.previous.as_ref().map_or(0, |previous| previous.flips);
            let flips = grouped(snapshot.flips - flips_before);
            let odds = per_cent((-1.0 / snapshot.temperature).exp());
            vec![
                format!("{flips} flips later, the tour has {score}."),
                format!(
                    "At this temperature, a flip that costs one {} is made {odds} of the time.",
                    aim.noun()
                ),
            ]
        }
        Event::Reheated => {
            vec!["The tour had stopped changing, so the temperature is raised for another try.".to_owned()]
        }
        Event::Finished => vec![format!("The best of all the tours seen has {score}.")],
    }
}

/// What a proposed flip does to the score, and why it was made or not.
fn verdict(snapshot: &Snapshot, rise: i32, chance: f32, is_made: bool) -> String {
    let aim = snapshot.aim;
    let effect = match rise {
        0 => format!("That leaves as many {}s", aim.noun()),
        1.. => format!("That adds {}", aim.counted(rise)),
        ..0 => format!("That removes {}", aim.counted(-rise)),
    };
    let is_worse = aim.loss(rise) > 0;
    if chance >= 1.0 {
        let but = if is_worse { ", but brings the ends closer" } else { "" };
        return format!("{effect}{but}, so it is made.");
    }
    let but = if is_worse { "" } else { ", but moves the ends apart" };
    let luck = if is_made { "and it is made" } else { "and it is refused" };
    format!("{effect}{but}, so its chance is {}, {luck}.", per_cent(chance))
}

fn per_cent(share: f32) -> String {
    match (100.0 * share).round() {
        ..1.0 => "under 1%".to_owned(),
        100.0.. => "over 99%".to_owned(),
        whole => format!("{whole}%"),
    }
}
