//! Shares the runs of an experiment among threads.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::trial::Trial;
use super::{Series, Tally};
use crate::board::BoardError;
use crate::solve::SolveError;
use crate::stop::{Stopped, Watch};

/// How often a thread hands in its runs, and how often the watch is checked.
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
    #[error("cannot start a thread: {0}")]
    NoThread(#[from] std::io::Error),
}

impl From<Stopped> for ExperimentError {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// Some new runs, and the index of their series.
type News = Result<(usize, Tally), ExperimentError>;

/// Makes every run of every series, on `threads` threads or else one for each core.
///
/// `on_news` gets the runs in parts as they end, each part with the index of its series.
pub fn run(
    series: &[Series],
    threads: Option<usize>,
    watch: &mut impl Watch,
    on_news: impl FnMut(usize, Tally) -> Result<(), Stopped>,
) -> Result<(), ExperimentError> {
    for one in series {
        one.check()?;
    }
    let threads = threads.unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
    let next_runs = series.iter().map(|_| AtomicU64::new(0)).collect();
    let queue = &Queue { series, next_runs, is_closed: AtomicBool::new(false) };

    thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(threads);
        for _ in 0..threads {
            let sender = sender.clone();
            let spawned = thread::Builder::new().spawn_scoped(scope, move || {
                if let Err(error) = queue.work(&sender) {
                    // If nobody is listening, the experiment has ended already.
                    let _ = sender.send(Err(error));
                }
            });
            spawned.inspect_err(|_| queue.close())?;
        }
        drop(sender);
        let result = listen(&receiver, watch, on_news);
        queue.close();
        result
    })
}

/// Passes news on until the last thread has ended.
fn listen(
    receiver: &Receiver<News>,
    watch: &mut impl Watch,
    mut on_news: impl FnMut(usize, Tally) -> Result<(), Stopped>,
) -> Result<(), ExperimentError> {
    loop {
        watch.check()?;
        match receiver.recv_timeout(INTERVAL) {
            Ok(news) => {
                let (index, tally) = news?;
                on_news(index, tally)?;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return Ok(()),
        }
    }
}

/// The runs that no thread has taken yet.
struct Queue<'a> {
    series: &'a [Series],
    /// For each series, the number of its next run.
    next_runs: Vec<AtomicU64>,
    is_closed: AtomicBool,
}

impl Queue<'_> {
    /// Takes runs one at a time, since one can cost a million times more than the next.
    fn work(mut self: &Self, sender: &SyncSender<News>) -> Result<(), ExperimentError> {
        for (index, series) in self.series.iter().enumerate() {
            let hand_in = |tally| sender.send(Ok((index, tally))).map_err(|_| Stopped);
            let mut tally = Tally::default();
            let mut handed_in_at = Instant::now();
            while let Some(run) = self.take_run(index) {
                let trial = Trial::run(&series.problem(run)?, &series.method(run), series.budget, &mut self)?;
                tally.add(run, trial);
                if handed_in_at.elapsed() >= INTERVAL {
                    hand_in(mem::take(&mut tally))?;
                    handed_in_at = Instant::now();
                }
            }
            hand_in(tally)?;
        }
        Ok(())
    }

    fn take_run(&self, index: usize) -> Option<u64> {
        let run = self.next_runs[index].fetch_add(1, Ordering::Relaxed);
        if run < self.series[index].runs { Some(run) } else { None }
    }

    /// Stops every thread, even in the middle of a run.
    fn close(&self) {
        self.is_closed.store(true, Ordering::Relaxed);
    }
}

impl Watch for &Queue<'_> {
    fn check(&mut self) -> Result<(), Stopped> {
        if self.is_closed.load(Ordering::Relaxed) { Err(Stopped) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;
    use crate::experiment::Starts;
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
