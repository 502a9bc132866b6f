//! What each step of divide and conquer does, in a sentence.

use super::Plan;
use crate::solve::{Moment, Step};
use crate::words::{counted, grouped, listed};

pub fn sentences(moment: &Moment) -> Vec<String> {
    let Some(plan) = &moment.position.plan else { return vec![moment.plain_sentence()] };
    if plan.tile_count() == 1 {
        return vec![undivided(moment)];
    }
    vec![match moment.step {
        Step::Cut(_) => cut(plan),
        Step::Lay => lay(moment.position.laid),
        Step::Join => join(moment, plan),
        _ => moment.following("the tour that was built"),
    }]
}

/// The step, on a board that is a single tile.
fn undivided(moment: &Moment) -> String {
    match moment.step {
        Step::Cut(_) => "This board is too small to divide. Try 16×16 or larger.".to_owned(),
        Step::Lay => "This board is too small to divide, so one search finds its whole tour.".to_owned(),
        _ => format!("{} This board is too small to divide.", moment.following("the tour that was found")),
    }
}

fn cut(plan: &Plan) -> String {
    format!(
        "The board is cut into {}, each small enough to tour at once.",
        counted(plan.tile_count(), "tile")
    )
}

fn lay(number: usize) -> String {
    if number == 1 {
        return "The tile that holds the start gets a tour, with moves where its neighbours can join on."
            .to_owned();
    }
    format!("Tile {} gets a tour of its own. Tiles of the same kind share one search.", grouped(number))
}

fn join(moment: &Moment, plan: &Plan) -> String {
    let rank = moment.position.joined;
    let mut cuts = Vec::new();
    for seam in plan.seams(plan.tile_with_rank(rank)) {
        let [from, to] = seam.cut;
        cuts.push(format!("{}–{}", moment.name(from), moment.name(to)));
    }
    format!(
        "Where the tour went {}, it now crosses into tile {}, goes round that, and comes back.",
        listed(cuts),
        grouped(rank + 1)
    )
}
