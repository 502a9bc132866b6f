//! Finding tours: the problem, the strategies, their steps and their outcomes.
//!
//! A strategy is an ordinary function that tells an [`Observer`] what it does.

mod auto;
mod backtracking;
mod divide;
mod euler;
mod grid;
mod iterative;
mod links;
mod method;
mod outcome;
mod problem;
mod reach;
mod step;
mod strategy;
mod theory;
mod warnsdorff;

pub use divide::{Plan, Seam, Tile};
pub use method::{Method, SolveError};
pub use outcome::{Marked, Outcome, Reason, Report};
pub use problem::Problem;
pub use step::{Observer, Step};
pub use strategy::{Beat, Strategy};
pub use theory::{can_start, obstacle};
pub use warnsdorff::TieBreak;
