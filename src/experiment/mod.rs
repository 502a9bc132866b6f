//! Experiments: many runs of a method on a board, counted by how they end.
//!
//! A [`Series`] numbers its runs, and the number alone fixes a run's start and seed. A [`Tally`] is the same
//! in whatever order runs are added to it. So the result does not depend on the number of threads.

mod histogram;
mod records;
mod series;
mod tally;
mod threads;
mod trial;

pub use self::histogram::{Histogram, Runs};
pub use self::records::{lengths, summary};
pub use self::series::{Series, Starts};
pub use self::tally::Tally;
pub use self::threads::{ExperimentError, run};
pub use self::trial::{RunOutcome, Trial};
