//! Finding tours: the problem, the strategies, their steps and their outcomes.
//!
//! A strategy is an ordinary function that tells an [`Observer`] what it does.

mod goal;
mod method;
mod outcome;
mod position;
mod problem;
mod step;
mod strategies;
mod support;
mod theory;

pub use self::goal::Goal;
pub use self::method::{Method, SolveError};
pub use self::outcome::{Marked, Outcome, Reason, Report};
pub use self::position::{MOST_HEATED, Position};
pub use self::problem::Problem;
pub use self::step::{Observer, Step};
pub use self::strategies::divide::{Plan, Seam, Tile};
pub use self::strategies::warnsdorff::TieBreak;
pub use self::strategies::{Beat, Strategy};
pub use self::theory::{can_start, obstacle};
