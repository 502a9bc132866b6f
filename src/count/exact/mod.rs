//! Exact counts, by meeting in the middle. `docs/counting.md` explains the method.
//!
//! [`cut`] divides the board, and [`half`] plans the steps across each half. [`sweep`] takes those steps,
//! and counts the ways to cover the half with pieces of path, by the frontier that they leave: its
//! [`degrees`] and its [`pairing`]. [`join`] adds up the pairs of frontiers that make one tour, and
//! [`passes`] divides all that into parts that fit the memory.

mod cut;
mod decisions;
mod degrees;
mod forecast;
mod half;
mod join;
mod layer;
mod loops;
mod memory;
mod pairing;
mod passes;
mod plan;
mod sums;
mod sweep;
mod tables;

use num_bigint::BigUint;

pub use self::forecast::{Forecast, QUICK_BYTES, QUICK_SECONDS};
use self::memory::Budget;
use self::plan::Plan;
use super::{CountError, Question, Tours, Workers, enumerate};

/// A board that cannot be cut is enumerated if it has no more squares than this.
const MOST_ENUMERATED: usize = 40;
/// Counts by square are forecast, and shown on the board, only up to this area.
pub const MOST_MAPPED: usize = 1000;

impl Question {
    /// What counting exactly will take, or why it is out of reach within `budget` bytes.
    pub fn forecast(&self, budget: usize) -> Result<Forecast, CountError> {
        if self.is_plainly_zero() {
            return Ok(Forecast::default());
        }
        let plan = plan(self, budget)?;
        Ok(plan.map(|plan| Forecast::of(&plan).within(budget)).unwrap_or_default())
    }

    /// What counting from each square will take, if that is within reach and the board is small enough to map.
    pub fn forecast_by_square(&self, budget: usize) -> Option<Forecast> {
        if self.board.size().area() > MOST_MAPPED {
            return None;
        }
        if self.tours == Tours::Closed {
            return self.forecast(budget).ok();
        }
        let mut all = Forecast::default();
        for class in self.square_classes() {
            let from_there = Self { tours: Tours::From(class[0]), ..self.clone() };
            let forecast = from_there.forecast(budget).ok()?;
            all.seconds += forecast.seconds;
            all.bytes = all.bytes.max(forecast.bytes);
        }
        Some(all)
    }
}

pub fn count(question: &Question, workers: &Workers) -> Result<BigUint, CountError> {
    if question.is_plainly_zero() {
        return Ok(BigUint::ZERO);
    }
    let Some(plan) = plan(question, workers.budget)? else {
        return enumerate::count(question, workers).map(BigUint::from);
    };
    // An eighth is for the threads' own buffers, and for the gaps that the allocator leaves.
    let budget = Budget::new(workers.budget);
    let _overhead = budget.claim(workers.budget / 8)?;
    let weighted = workers.on_pool(|| passes::count(&plan, &budget, workers))?;
    let paths = weighted / plan.cut.weight_of_a_tour();
    // A path from a given start is one tour. Any other is a tour in both directions.
    Ok(if question.tours == Tours::All { paths * 2_u8 } else { paths })
}

/// The plan to count by, unless the board is too small to need one.
fn plan(question: &Question, budget: usize) -> Result<Option<Plan>, CountError> {
    let Some(plan) = Plan::best(question) else {
        if question.board.square_count() <= MOST_ENUMERATED {
            return Ok(None);
        }
        return Err(CountError::OutOfReach(format!(
            "the {} is too wide to count these tours exactly: \
             its two halves share more than {} squares, and can meet there in too many ways",
            question.board,
            cut::MOST_SQUARES
        )));
    };
    // The forecast is rough, so only a count that is far over the budget is not even tried.
    if Forecast::of(&plan).least_bytes > 2.0 * budget as f64 {
        return Err(CountError::Memory(budget));
    }
    Ok(Some(plan))
}
