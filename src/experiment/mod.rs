//! Experiments: many runs of a method on a board, counted by how they end.
//!
//! A [`Series`] numbers its runs, and the number alone fixes a run's start and seed. A [`Tally`] is the same
//! in whatever order runs are added to it. So the result does not depend on the number of threads.

mod series;
mod tally;

use std::mem;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

pub use self::series::{RunOutcome, Series, Starts, Trial};
pub use self::tally::{Histogram, Runs, Tally, lengths, summary};
use crate::board::BoardError;
use crate::solve::SolveError;
use crate::stop::{Stopped, Watch};
use crate::workers::{Limits, NoThreads, Workers, lock};

/// How often a thread hands in its runs, and how often it checks the watch.
const INTERVAL: Duration = Duration::from_millis(40);

/// Why an experiment ended before its last run.
#[derive(Debug, thiserror::Error)]
pub enum ExperimentError {
    #[error("the experiment was stopped")]
    Stopped,
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error(transparent)]
    NoThreads(#[from] NoThreads),
}

impl From<Stopped> for ExperimentError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// Makes every run of every series, on `threads` threads or else one for each core.
///
/// `on_news` gets the runs in parts as they end, each part with the index of its series.
pub fn run(
    series: &[Series],
    threads: Option<usize>,
    watch: &mut (dyn Watch + Send),
    on_news: impl FnMut(usize, Tally) -> Result<(), Stopped> + Send,
) -> Result<(), ExperimentError> {
    for one in series {
        one.check()?;
    }
    let next_runs: Vec<AtomicU64> = series.iter().map(|_| AtomicU64::new(0)).collect();
    let on_news = Mutex::new(on_news);
    Limits { threads, memory: None }.run(watch, |workers| {
        workers.on_each_thread(|| {
            let mut watch = OccasionalCheck { workers, checked_at: Instant::now() };
            for (index, one) in series.iter().enumerate() {
                take_runs(one, &next_runs[index], &mut watch, &|tally| lock(&on_news)(index, tally))?;
            }
            Ok(())
        })
    })
}

/// One thread's part of a series. It takes runs one at a time, since one can cost a million times the next.
fn take_runs(
    series: &Series,
    next_run: &AtomicU64,
    watch: &mut dyn Watch,
    hand_in: &dyn Fn(Tally) -> Result<(), Stopped>,
) -> Result<(), ExperimentError> {
    let mut tally = Tally::default();
    let mut handed_in_at = Instant::now();
    loop {
        let run = next_run.fetch_add(1, Ordering::Relaxed);
        if run >= series.runs {
            return Ok(hand_in(tally)?);
        }
        tally.add(run, Trial::run(&series.problem(run)?, &series.method(run), series.budget, watch)?);
        if handed_in_at.elapsed() >= INTERVAL {
            hand_in(mem::take(&mut tally))?;
            handed_in_at = Instant::now();
        }
    }
}

/// Checks the shared watch once in an interval. A run can take a microsecond, and threads would queue for it.
struct OccasionalCheck<'a> {
    workers: &'a Workers<'a>,
    checked_at: Instant,
}

impl Watch for OccasionalCheck<'_> {
    fn check(&mut self) -> Result<(), Stopped> {
        if self.checked_at.elapsed() >= INTERVAL {
            self.workers.check()?;
            self.checked_at = Instant::now();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;
    use crate::solve::{Method, Strategy};
    use crate::stop::Deadline;

    #[test]
    fn stopping_ends_endless_runs_and_counts_none_of_them() {
        let size = Size::new(20, 20).unwrap();
        let method = Method::new(Strategy::Backtracking);
        let endless = Series { size, method, starts: Starts::InOrder, runs: 4, budget: u64::MAX };
        let mut counted = 0;
        let result = run(&[endless], Some(2), &mut Deadline::after(Some(INTERVAL)), |_, tally| {
            counted += tally.runs();
            Ok(())
        });
        assert!(matches!(result, Err(ExperimentError::Stopped)));
        assert_eq!(counted, 0);
    }
}
