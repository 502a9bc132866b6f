//! Divide and conquer: cut the board into small tiles, tour each, and splice the tours into one.
//!
//! The tile round the start is the root. Every other tile hangs from a neighbour nearer the root:
//! where that parent makes one particular move, the knight instead crosses over, tours the child
//! and all that hangs from it, and comes back. Only a few kinds of tile occur, whatever the board,
//! so the work is linear, and nearly all of it is copying.

mod division;
mod pattern;
mod plan;
mod splice;

use std::sync::Arc;

use self::division::Division;
pub use self::division::Tile;
pub use self::plan::{Plan, Seam};
use self::splice::splice;
use super::{About, Approach};
use crate::solve::outcome::Claim;
use crate::solve::{Beat, Marks, Method, Moment, Observer, Problem, Step};
use crate::stop::Stopped;
use crate::words::{counted, grouped, listed};

pub const ABOUT: About = About {
    key: "divide",
    name: "Divide and conquer",
    summary: "Joins the tours of small boards",
    approach: Approach::Builds,
    settings: &[],
    pseudocode: |_| {
        vec![
            ("if no tour can exist: say why", &[Beat::Fail]),
            ("cut the board into tiles", &[Beat::Cut]),
            ("for each tile: tour it", &[Beat::Lay]),
            ("for each tile but the first:", &[]),
            ("  join it to a neighbour", &[Beat::Join]),
            ("follow the joined tour", &[Beat::Place]),
            ("return the tour", &[Beat::Succeed]),
        ]
    },
    cost: "time O(N) · space O(N)",
    declines: |problem| {
        if !problem.board().is_full() || problem.end().is_some() {
            return Some("It takes no holes and no chosen end. Auto takes both.");
        }
        None
    },
    sentences,
    marks: |_| Marks::default(),
    stack: |_, _| None,
};

pub fn solve(problem: &Problem, _: &Method, observer: &mut dyn Observer) -> Result<Claim, Stopped> {
    // Divide: cut the board into tiles. There are several ways, and the first that works is kept.
    for division in Division::all(problem) {
        // Conquer: find a tour for each kind of tile.
        let Some(plan) = Plan::tour_each_tile(division, observer)? else { continue };
        let plan = Arc::new(plan);
        observer.step(Step::Cut(Arc::clone(&plan)))?;
        for _ in 0..plan.tile_count() {
            observer.step(Step::Lay)?;
        }

        // Combine: splice each tile but the root into its parent.
        for _ in 1..plan.tile_count() {
            observer.step(Step::Join)?;
        }
        let moves = splice(&plan, observer)?;
        return Ok(Claim::Built(moves));
    }
    // Theory has found no obstacle, so getting here is a bug. The verifier reports an empty tour as one.
    Ok(Claim::Built(Vec::new()))
}

/// What a step does, in a sentence.
fn sentences(moment: &Moment) -> Vec<String> {
    let Some(plan) = &moment.position.plan else { return vec![moment.plain_sentence()] };
    if plan.tile_count() == 1 {
        return vec![undivided(moment)];
    }
    let tiles = counted(plan.tile_count(), "tile");
    vec![match moment.step {
        Step::Cut(_) => format!("The board is cut into {tiles}, each small enough to tour at once."),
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

fn lay(number: usize) -> String {
    if number == 1 {
        return "The tile that holds the start gets a tour. Its neighbours will be joined to that."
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
