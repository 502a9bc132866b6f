//! Finding tours: the problem, the strategies, their steps and their outcomes.
//!
//! A strategy is an ordinary function that tells an [`Observer`] what it does.

mod auto;
mod backtracking;
mod grid;
mod iterative;
mod links;
mod method;
mod outcome;
mod problem;
mod step;
mod strategy;
mod theory;
mod warnsdorff;

pub use method::{Method, SolveError};
pub use outcome::{Marked, Outcome, Reason, Report};
pub use problem::Problem;
pub use step::{Observer, Step};
pub use strategy::Strategy;
pub use theory::obstacle;
pub use warnsdorff::TieBreak;
