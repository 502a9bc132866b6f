//! The sentences about annealing's steps.

use super::snapshot::{Event, Snapshot};
use crate::solve::{Moment, Step};
use crate::words::grouped;

pub fn sentences(moment: &Moment) -> Vec<String> {
    let Step::Anneal(snapshot) = &moment.step else { return vec![moment.plain_sentence()] };
    let aim = snapshot.aim;
    let score = aim.counted(snapshot.score);
    match snapshot.event {
        Event::Begun => vec![format!("Any tour will do to begin with. Auto's has {score}.")],
        Event::Proposed { end, pivot, follower, rise, chance, is_made } => {
            let [end, pivot, follower] = [end, pivot, follower].map(|square| moment.name(square));
            let flip = format!("Link the end, {end}, to {pivot}, and cut {pivot} from {follower}?");
            vec![flip, verdict(snapshot, rise, chance, is_made)]
        }
        Event::Reopened => {
            let reopened =
                "The ends were a move apart, which makes a tour. It is noted, and cut open elsewhere.";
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
        Event::Reheated => vec!["The tour had frozen, so it is heated again for another try.".to_owned()],
        Event::Finished => vec![format!("The best of all the tours seen has {score}.")],
    }
}

/// What a proposed flip does to the score, and why it was made or not.
fn verdict(snapshot: &Snapshot, rise: i32, chance: f32, is_made: bool) -> String {
    let aim = snapshot.aim;
    let effect = match rise {
        0 => format!("That changes no {}s", aim.noun()),
        1.. => format!("That adds {}", aim.counted(rise)),
        ..0 => format!("That removes {}", aim.counted(-rise)),
    };
    let is_worse = aim.loss(rise) > 0;
    if chance >= 1.0 {
        let but = if is_worse { ", but brings the ends closer" } else { "" };
        return format!("{effect}{but}, so it is made.");
    }
    let but = if is_worse { "" } else { ", but parts the ends" };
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
