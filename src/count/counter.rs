//! Counting, as the library offers it. Nothing here depends on how the counts are made.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::{
    CountError, CountMethod, Estimate, Estimator, Limits, MOST_TABULATED, Question, Tours, Workers, exact,
};
use crate::board::{Board, Square};
use crate::solve::Problem;
use crate::stop::{Stopped, Watch};
use crate::words::grouped;

type OnProgress<'a> = dyn FnMut(f32) -> ControlFlow<()> + Send + 'a;

/// Counts the tours of a board, exactly or by estimate.
///
/// By default it uses every core and a share of the free memory, and runs for as long as it takes.
///
/// ```
/// use knights_tour::{Board, Counter, Size, Square, TourCount, Tours};
///
/// let board = Board::new(Size::new(5, 5)?);
/// let mut counter = Counter::new().with_threads(2).with_memory(100_000_000);
/// assert_eq!(counter.count(&board, Tours::All)?.to_string(), "1728");
/// assert_eq!(counter.count(&board, Tours::Closed)?, TourCount::from(0));
/// assert_eq!(counter.count(&board, Tours::From(Square::new(0, 0)))?.to_u128(), Some(304));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Counter<'a> {
    limits: Limits,
    seed: u64,
    on_progress: Option<Box<OnProgress<'a>>>,
}

impl<'a> Counter<'a> {
    /// A counter with the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most this many threads, or one for each core if it is 0. No result depends on it.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.limits.threads = Some(threads);
        self
    }

    /// Gives an exact count about this many bytes, and temporary files for the rest.
    /// If that is too little even so, it ends in [`CountError::Memory`].
    #[must_use]
    pub fn with_memory(mut self, bytes: usize) -> Self {
        self.limits.memory = Some(bytes);
        self
    }

    /// Sets the seed of estimates. The same seed always gives the same estimate.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Has `on_progress` called as each count begins and often while it runs, from any of its threads.
    ///
    /// It is given a rough share of the work done, from 0 to 1, which never falls during a count.
    /// It cancels that count by returning [`ControlFlow::Break`], and then hears no more of it.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use std::time::{Duration, Instant};
    ///
    /// use knights_tour::{Board, CountError, Counter, Size, Tours};
    ///
    /// let deadline = Instant::now() + Duration::from_millis(10);
    /// let mut counter = Counter::new().with_progress(|done| {
    ///     println!("{:.0}%", 100.0 * done);
    ///     if Instant::now() < deadline { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    /// });
    /// let board = Board::new(Size::new(6, 100)?);
    /// assert_eq!(counter.count(&board, Tours::Closed), Err(CountError::Stopped));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_progress(mut self, on_progress: impl FnMut(f32) -> ControlFlow<()> + Send + 'a) -> Self {
        self.on_progress = Some(Box::new(on_progress));
        self
    }

    /// The exact number of tours.
    ///
    /// # Errors
    /// If the start is not on the board, the board is out of reach, memory runs out, or it is cancelled.
    pub fn count(&mut self, board: &Board, tours: Tours) -> Result<TourCount, CountError> {
        let question = checked_question(board, tours)?;
        let count = self.run(|workers| CountMethod::Auto.count(&question, workers))?;
        Ok(TourCount::new(count))
    }

    /// The exact number of tours from each square that is not a hole. They add up to [`Tours::All`].
    ///
    /// ```
    /// use knights_tour::{Board, Counter, Size};
    ///
    /// let size = Size::new(5, 5)?;
    /// let counts = Counter::new().count_by_square(&Board::new(size))?;
    /// assert_eq!(counts[&size.parse_square("c3")?].to_u128(), Some(64));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the board is out of reach, memory runs out, or it is cancelled.
    pub fn count_by_square(&mut self, board: &Board) -> Result<BTreeMap<Square, TourCount>, CountError> {
        if board.size().area() > MOST_TABULATED {
            let why =
                format!("counts by square are kept to boards of up to {} squares", grouped(MOST_TABULATED));
            return Err(CountError::OutOfReach(why));
        }
        let question = Question { board: board.clone(), tours: Tours::All };
        let mut counts = BTreeMap::new();
        self.run(|workers| {
            question.count_by_square(exact::count, workers, |squares, count| {
                for square in squares {
                    counts.insert(square, TourCount::new(count.clone()));
                }
                workers.check()
            })
        })?;
        Ok(counts)
    }

    /// An estimate by random sampling, which reaches wider boards than an exact count does.
    ///
    /// Where the exact count is quick, as on small or narrow boards, it gives [that](Estimate::is_exact).
    /// Otherwise it goes on until the interval is within about 1%, or a fixed amount of work is done.
    /// If it is cancelled, it gives the estimate so far, provided that one can be trusted.
    ///
    /// ```
    /// use knights_tour::{Board, Counter, Size, TourCount, Tours};
    ///
    /// let board = Board::new(Size::new(5, 5)?);
    /// let estimate = Counter::new().with_seed(7).estimate(&board, Tours::All)?;
    /// println!("about {}", estimate.count());
    /// assert!(estimate.interval().is_some_and(|interval| interval.contains(&TourCount::from(1728))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the start is not on the board, the board is out of reach, the samples differ too much to be
    /// trusted, or it is cancelled too early.
    pub fn estimate(&mut self, board: &Board, tours: Tours) -> Result<Estimate, CountError> {
        let question = checked_question(board, tours)?;
        let seed = self.seed;
        self.run(|workers| {
            if question.forecast(workers.budget).is_ok_and(|forecast| forecast.is_quick()) {
                return CountMethod::Auto.count(&question, workers).map(Estimate::exact);
            }
            Estimator::sample_while(&question, seed, workers, Estimator::wants_more)
        })
    }

    fn run<T>(&mut self, work: impl FnOnce(&Workers) -> Result<T, CountError>) -> Result<T, CountError> {
        let mut watch = ProgressWatch { on_progress: &mut self.on_progress, done: 0.0, is_cancelled: false };
        watch.check()?;
        self.limits.run(&mut watch, work)
    }
}

impl fmt::Debug for Counter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Counter")
            .field("threads", &self.limits.threads)
            .field("memory", &self.limits.memory)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}

fn checked_question(board: &Board, tours: Tours) -> Result<Question, CountError> {
    if let Tours::From(start) = tours {
        Problem::new(board.clone(), start).map_err(CountError::BadStart)?;
    }
    Ok(Question { board: board.clone(), tours })
}

/// Keeps the promises of [`Counter::with_progress`], though threads report out of order.
struct ProgressWatch<'w, 'a> {
    on_progress: &'w mut Option<Box<OnProgress<'a>>>,
    done: f32,
    is_cancelled: bool,
}

impl Watch for ProgressWatch<'_, '_> {
    fn check(&mut self) -> Result<(), Stopped> {
        if !self.is_cancelled
            && let Some(on_progress) = self.on_progress
        {
            self.is_cancelled = on_progress(self.done).is_break();
        }
        if self.is_cancelled { Err(Stopped) } else { Ok(()) }
    }

    fn progress(&mut self, done: f32) -> Result<(), Stopped> {
        self.done = self.done.max(done).min(1.0);
        self.check()
    }
}

/// A number of tours, however large. It shows as decimal digits.
///
/// ```
/// use knights_tour::{Board, Counter, Size, TourCount, Tours};
///
/// let count = Counter::new().count(&Board::new(Size::new(3, 100)?), Tours::Closed)?;
/// assert!(count > TourCount::from(u128::MAX));
/// assert_eq!(count.to_u128(), None);
/// println!("{count}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TourCount(BigUint);

impl TourCount {
    pub(super) fn new(count: BigUint) -> Self {
        Self(count)
    }

    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl From<u128> for TourCount {
    fn from(count: u128) -> Self {
        Self(BigUint::from(count))
    }
}

impl fmt::Display for TourCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}
