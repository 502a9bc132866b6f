//! Exact counts, by meeting in the middle. `docs/counting.md` explains the method.
//!
//! [`cut`] divides the board, [`sweep`] counts the ways to cover each half with pieces of path,
//! by the [`frontier`] that they leave, and [`join`] adds up the pairs that make one tour.

mod cut;
mod frontier;
mod join;
mod layout;
mod loops;
mod sweep;
mod table;

use num_bigint::BigUint;

use self::cut::Cut;
use self::table::Ledger;
use super::{CountError, Question, Tours, Workers, enumerate};

/// A board that cannot be cut is enumerated if it has no more squares than this.
const MOST_ENUMERATED: usize = 40;

/// Roughly what a count will take. It can be out by a factor of a few, and more with holes.
#[derive(Clone, Copy, Default)]
pub struct Forecast {
    /// On one core.
    pub seconds: f64,
    pub bytes: f64,
    /// The share of the time that goes into sweeping.
    sweeping: f32,
}

impl Question {
    /// What counting exactly will take, or why it is out of reach within `budget` bytes.
    #[cfg(feature = "gui")]
    pub fn forecast(&self, budget: usize) -> Result<Forecast, CountError> {
        Ok(plan(self, budget)?.map(|cut| cut.forecast()).unwrap_or_default())
    }
}

/// The cut to count by, unless the count is too simple to need one.
fn plan(question: &Question, budget: usize) -> Result<Option<Cut>, CountError> {
    if question.is_plainly_zero() {
        return Ok(None);
    }
    match Cut::best(question) {
        // The forecast is rough, so only a count that is far over the budget is not even tried.
        Some(cut) if cut.forecast().bytes > 4.0 * budget as f64 => Err(CountError::Memory(budget)),
        None if question.board.square_count() > MOST_ENUMERATED => Err(CountError::OutOfReach(format!(
            "the {} is too wide to count these tours exactly: \
             its two halves share more than {} squares, and can meet there in too many ways",
            question.board,
            Cut::widest(question.tours)
        ))),
        cut => Ok(cut),
    }
}

pub fn count(question: &Question, workers: &Workers) -> Result<BigUint, CountError> {
    let cut = match plan(question, workers.budget)? {
        Some(cut) => cut,
        None if question.is_plainly_zero() => return Ok(BigUint::ZERO),
        None => return enumerate::count(question, workers).map(BigUint::from),
    };
    let (ledger, sweeping) = (Ledger::new(workers.budget), cut.forecast().sweeping);
    let sweep = |(index, half)| {
        workers
            .between(0.0, sweeping)
            .part(index, cut.halves.len(), |workers| sweep::sweep(half, &ledger, workers))
    };
    let halves: Vec<_> = cut.halves.iter().enumerate().map(sweep).collect::<Result<_, _>>()?;
    let total = join::join(&cut, &halves, &workers.between(sweeping, 1.0))?;
    // Each of a path's two ends has a weight of 2, and a path is a tour in both directions.
    Ok(match question.tours {
        Tours::Closed => total,
        Tours::All => total / 2_u8,
        Tours::From(_) => total / 4_u8,
    })
}
