//! Counting tours: exactly where that is within reach, and otherwise by estimate.

mod counter;
mod enumerate;
mod estimate;
mod exact;
mod known;
mod question;

pub use counter::{Counter, TourCount};
pub use estimate::{Estimate, Estimator, SQUARE_MARGIN};
pub use exact::{
    BYTES_PER_THREAD, Forecast, Journal, MOST_MAPPED, QUICK_BYTES, QUICK_SECONDS, Share, Standing,
};
pub use known::{KnownCount, Origin, RecordedSquares, published};
pub use num_bigint::BigUint;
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
    /// The count's temporary files could not be kept; the text says why.
    #[error("{0}")]
    Disk(String),
    /// The count's journal could not be read or written; the text says why.
    #[error("{0}")]
    Journal(String),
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
}

impl Question {
    /// The number of tours from each square. Squares that mirror each other are counted once, and reported together.
    pub fn count_by_square(
        &self,
        count: impl Fn(&Question, &Workers) -> Result<BigUint, CountError>,
        workers: &Workers,
        mut report: impl FnMut(Vec<Square>, BigUint) -> Result<(), Stopped>,
    ) -> Result<(), CountError> {
        let mut to_count = Vec::new();
        for (squares, question) in self.by_square() {
            if question.is_plainly_zero() {
                report(squares, BigUint::ZERO)?;
            } else {
                to_count.push((squares, question));
            }
        }
        let parts = to_count.len();
        for (index, (squares, question)) in to_count.into_iter().enumerate() {
            report(squares, workers.part(index, parts, |workers| count(&question, workers))?)?;
        }
        Ok(())
    }
}
