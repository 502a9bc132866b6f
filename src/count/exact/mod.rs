//! Exact counts, by meeting in the middle. `docs/counting.md` explains the method.
//!
//! [`cut`] divides the board, and [`half`] plans the steps across each half. [`sweep`] takes those steps,
//! and counts the ways to cover the half with pieces of path, by the frontier that they leave: its
//! [`degrees`] and its [`pairing`]. [`join`] adds up the pairs of frontiers that make one tour, and
//! [`passes`] divides all that into parts that fit the memory.

mod chunk;
mod cut;
mod decisions;
mod degrees;
mod forecast;
mod group;
mod half;
mod join;
mod journal;
mod layer;
mod long_sums;
mod loops;
mod memory;
mod pairing;
mod passes;
mod plan;
mod records;
mod short_sums;
mod store;
mod sums;
mod sweep;
mod tables;
#[cfg(test)]
mod tests;

use num_bigint::BigUint;

pub use self::forecast::{Forecast, QUICK_BYTES, QUICK_SECONDS};
pub use self::journal::{Journal, Share, Standing};
pub use self::memory::BYTES_PER_THREAD;
use self::memory::Budget;
use self::passes::Passes;
use self::plan::Plan;
use self::store::Store;
use self::tables::Tables;
use super::{CountError, Question, Workers, enumerate};

/// A board that cannot be cut is enumerated if it has no more squares than this.
const MOST_ENUMERATED: usize = 40;
/// Counts by square are forecast, and shown on the board, only up to this area.
pub const MOST_MAPPED: usize = 1000;

impl Question {
    /// What counting exactly will take within `budget` bytes, or why it is out of reach without a journal.
    pub fn forecast(&self, budget: usize) -> Result<Forecast, CountError> {
        let plan = plan_for_one_go(self)?;
        Ok(plan.map(|plan| Forecast::of(&plan).within(budget)).unwrap_or_default())
    }

    /// What counting from each square will take, if that is within reach and the board is small enough to map.
    pub fn forecast_by_square(&self, budget: usize) -> Option<Forecast> {
        if self.board.size().area() > MOST_MAPPED {
            return None;
        }
        let mut all = Forecast::default();
        for (_, question) in self.by_square() {
            all = all.and_then(question.forecast(budget).ok()?);
        }
        Some(all)
    }
}

pub fn count(question: &Question, workers: &Workers) -> Result<BigUint, CountError> {
    if question.is_plainly_zero() {
        return Ok(BigUint::ZERO);
    }
    let Some(plan) = plan_for_one_go(question)? else {
        return enumerate::count(question, workers).map(BigUint::from);
    };
    check_the_disk(&plan, workers)?;
    let weighted = with_passes(&plan, workers, |passes| passes.count_all(workers))?;
    Ok(plan.tours(weighted))
}

/// Refuses a whole count if the disk has no room for its temporary files.
fn check_the_disk(plan: &Plan, workers: &Workers) -> Result<(), CountError> {
    store::check_room(Forecast::of(plan).within(workers.budget).disk_bytes)
}

/// Does some work on a plan's passes, within the workers' budget.
fn with_passes<T: Send>(
    plan: &Plan,
    workers: &Workers,
    work: impl FnOnce(&Passes) -> Result<T, CountError> + Send,
) -> Result<T, CountError> {
    let budget = Budget::new(workers.budget);
    let _overhead = budget.claim(memory::overhead(workers))?;
    let bytes_of_count = Forecast::of(plan).bytes as usize;
    let store = Store::new(&budget, bytes_of_count);
    let tables = Tables::new(&budget, bytes_of_count);
    let passes = Passes::new(plan, &store, &tables, bytes_of_count);
    workers.on_pool(|| work(&passes))
}

/// The plan to count by, unless there is plainly no tour, or the board is too small to need one.
fn plan(question: &Question) -> Result<Option<Plan>, CountError> {
    if question.is_plainly_zero() {
        return Ok(None);
    }
    let plan = Plan::best(question);
    if plan.is_none() && question.board.square_count() > MOST_ENUMERATED {
        let why = format!("the {} is too wide to count these tours exactly", question.board);
        return Err(CountError::OutOfReach(why));
    }
    Ok(plan)
}

/// The same, for a count that has no journal.
fn plan_for_one_go(question: &Question) -> Result<Option<Plan>, CountError> {
    let plan = plan(question)?;
    if plan.as_ref().is_none_or(|plan| !plan.cut.is_for_a_cluster()) {
        return Ok(plan);
    }
    if question.board.square_count() <= MOST_ENUMERATED {
        return Ok(None);
    }
    let why = format!("the {} is too wide to count these tours exactly on one computer", question.board);
    Err(CountError::OutOfReach(why))
}
