//! What each step of divide and conquer does, in a sentence.

use super::Plan;
use crate::solve::{Moment, Step};
use crate::words::{counted, grouped, listed};

pub fn sentences(moment: &Moment) -> Vec<String> {
    let Some(plan) = &moment.position.plan else { return vec![moment.plain_sentence()] };
    vec![match moment.step {
        Step::Cut(_) => cut(plan),
        Step::Lay => lay(moment.position.laid),
        Step::Join => join(moment, plan),
        _ => moment.following("the tour that was built"),
    }]
}

fn cut(plan: &Plan) -> String {
    if plan.tile_count() == 1 {
        return "This board is small enough to be a single tile. Try 16×16 or larger.".to_owned();
    }
    format!(
        "The board is cut into {}, each small enough to tour at once.",
        counted(plan.tile_count(), "tile")
    )
}

fn lay(number: usize) -> String {
    if number == 1 {
        return "The tile round the start gets a tour, with the moves that its neighbours will need."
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
