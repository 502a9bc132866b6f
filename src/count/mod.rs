//! Counting tours: exactly where that is within reach, and otherwise by estimate.

mod counter;
mod enumerate;
mod estimate;
mod exact;
mod published;
mod question;

pub use counter::{Counter, TourCount};
pub use estimate::{Estimate, Estimator};
pub use exact::{MOST_MAPPED, QUICK_BYTES, QUICK_SECONDS};
pub use num_bigint::BigUint;
pub use published::published;
pub use question::{Question, Tours};

use crate::board::{BoardError, Square};
use crate::stop::Stopped;
use crate::workers::NoThreads;
pub use crate::workers::{Limits, Workers};

/// A count for every square is refused on boards of more than this area.
pub const MOST_TABULATED: usize = 1_000_000;

/// Why a count has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CountError {
    /// The count was cancelled.
    #[error("the count was stopped")]
    Stopped,
    /// The count needs more memory than its budget, which is this many bytes.
    #[error("the count needs more than its memory budget of {} MB", crate::words::grouped(.0 / 1_000_000))]
    Memory(usize),
    /// The board is too large for this kind of count; the text says why.
    #[error("{0}")]
    OutOfReach(String),
    /// The square to count from is a hole or off the board.
    #[error("{0}")]
    BadStart(BoardError),
    /// The system would not start the threads; the text is its reason.
    #[error("no threads could be started: {0}")]
    NoThreads(String),
}

impl From<Stopped> for CountError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<NoThreads> for CountError {
    fn from(NoThreads(why): NoThreads) -> Self {
        Self::NoThreads(why)
    }
}

/// How to count exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CountMethod {
    /// Count both halves of the board, and join them.
    #[default]
    Auto,
    /// Walk every tour, one by one.
    Backtracking,
}

impl CountMethod {
    /// The exact number of tours.
    pub fn count(self, question: &Question, workers: &Workers) -> Result<BigUint, CountError> {
        match self {
            Self::Auto => exact::count(question, workers),
            Self::Backtracking => enumerate::count(question, workers).map(BigUint::from),
        }
    }

    /// The number of tours from each square. Squares that mirror each other are counted once, and reported together.
    pub fn count_by_square(
        self,
        question: &Question,
        workers: &Workers,
        mut report: impl FnMut(Vec<Square>, BigUint) -> Result<(), Stopped>,
    ) -> Result<(), CountError> {
        let classes = question.square_classes();
        if question.tours == Tours::Closed {
            // Every closed tour passes through every square.
            let count = self.count(question, workers)?;
            report(classes.concat(), count)?;
            return Ok(());
        }
        let mut to_count = Vec::new();
        for class in classes {
            let from_there = Question { tours: Tours::From(class[0]), ..question.clone() };
            if from_there.is_plainly_zero() {
                report(class, BigUint::ZERO)?;
            } else {
                to_count.push((class, from_there));
            }
        }
        let parts = to_count.len();
        for (index, (class, from_there)) in to_count.into_iter().enumerate() {
            let count = workers.part(index, parts, |workers| self.count(&from_there, workers))?;
            report(class, count)?;
        }
        Ok(())
    }
}
