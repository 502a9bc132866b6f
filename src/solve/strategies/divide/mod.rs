//! Divide and conquer: cut the board into small tiles, tour each, and splice the tours into one.
//!
//! The tile round the start is the root. Every other tile hangs from a neighbour nearer the root:
//! where that parent makes one particular move, the knight instead crosses over, tours the child
//! and all that hangs from it, and comes back. Only a few kinds of tile occur, whatever the board,
//! so the work is linear, and nearly all of it is copying.

mod bands;
mod joint;
mod pattern;
mod plan;
mod words;

use std::sync::Arc;

pub use self::plan::{Plan, Seam, Tile};

use super::{About, Approach};
use crate::solve::outcome::Claim;
use crate::solve::{Beat, Marks, Method, Observer, Problem, Step};
use crate::stop::Stopped;

pub const ABOUT: About = About {
    key: "divide",
    name: "Divide and conquer",
    summary: "Stitches small tours together",
    approach: Approach::Builds,
    settings: &[],
    pseudocode: &[
        ("if theory forbids it: say why", Some(Beat::Fail)),
        ("cut the board into tiles", Some(Beat::Cut)),
        ("for each tile: tour it", Some(Beat::Lay)),
        ("for each tile but the first:", None),
        ("  splice it into a neighbour", Some(Beat::Join)),
        ("walk the result", Some(Beat::Place)),
        ("the tour is complete", Some(Beat::Succeed)),
    ],
    cost: "Time O(N) · space O(N)",
    declines: |problem| {
        (!problem.board().is_full() || problem.end().is_some())
            .then_some("Tiles need a full board and a free end. Auto takes holes and ends.")
    },
    sentences: words::sentences,
    marks: |_| Marks::default(),
    stack: |_, _| None,
};

pub fn solve(problem: &Problem, _: &Method, observer: &mut impl Observer) -> Result<Claim, Stopped> {
    // Theory has found no obstacle, so without a plan the empty claim fails verification, as it should.
    let Some(plan) = Plan::new(problem, observer)?.map(Arc::new) else { return Ok(Claim::Built(Vec::new())) };
    observer.step(Step::Cut(plan.clone()))?;
    for _ in 0..plan.tile_count() {
        observer.step(Step::Lay)?;
    }
    for _ in 1..plan.tile_count() {
        observer.step(Step::Join)?;
    }
    plan.moves(observer).map(Claim::Built)
}
