//! The threads of a count, and the time and memory that they share.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::CountError;
use crate::stop::{Stopped, Watch};

/// The share of free memory that a count may take by default, in tenths.
const TENTHS_OF_FREE: u64 = 6;
/// For a system that does not say.
const ASSUMED_FREE: u64 = 2 << 30;

/// What a count may use. By default, every core and a share of the free memory.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub threads: Option<usize>,
    pub memory: Option<usize>,
}

impl Limits {
    /// The memory budget in bytes.
    pub fn budget(&self) -> usize {
        let share = |bytes: u64| usize::try_from(bytes / 10 * TENTHS_OF_FREE).unwrap_or(usize::MAX);
        self.memory
            .unwrap_or_else(|| share(free_memory().unwrap_or(ASSUMED_FREE)))
            .min(address_space_left().map_or(usize::MAX, share))
    }

    /// Runs `work` with workers that report to `watch`.
    pub fn run<T>(
        &self,
        watch: &mut (impl Watch + Send),
        work: impl FnOnce(&Workers) -> Result<T, CountError>,
    ) -> Result<T, CountError> {
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0)).build();
        let pool =
            &pool.map_err(|error| CountError::OutOfReach(format!("no threads could be started: {error}")))?;
        // A thread reserves address space when it first allocates, so have that happen before the budget is set.
        pool.broadcast(|_| drop(std::hint::black_box(Box::new(0))));
        let watch = Mutex::new(watch);
        let report = |done| watch.lock().unwrap_or_else(PoisonError::into_inner).progress(done);
        work(&Workers { pool, report: &report, span: (0.0, 1.0), budget: self.budget() })
    }
}

fn free_memory() -> Option<u64> {
    let mut system = sysinfo::System::new().ok()?;
    system.refresh_memory();
    let in_container =
        system.cgroup_limits().map_or(u64::MAX, |limits| limits.total_memory.saturating_sub(limits.rss));
    Some(system.available_memory().min(in_container)).filter(|&free| free > 0)
}

/// What `ulimit -v` leaves.
#[cfg(target_os = "linux")]
fn address_space_left() -> Option<u64> {
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current?;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let used = status
        .lines()
        .find_map(|line| line.strip_prefix("VmSize:")?.trim_end_matches("kB").trim().parse::<u64>().ok());
    Some(limit.saturating_sub(used.unwrap_or(0) * 1024))
}

#[cfg(not(target_os = "linux"))]
fn address_space_left() -> Option<u64> {
    None
}

/// Threads, a memory budget, and somebody to tell of progress.
#[derive(Clone, Copy)]
pub struct Workers<'a> {
    pool: &'a ThreadPool,
    report: &'a (dyn Fn(f32) -> Result<(), Stopped> + Sync),
    /// Where the present work begins within the whole, and how much of the whole it is.
    span: (f32, f32),
    pub(super) budget: usize,
}

impl Workers<'_> {
    /// Reports how much of the present work is done, and fails if it should stop.
    pub(super) fn progress(&self, done: f32) -> Result<(), Stopped> {
        (self.report)(self.span.0 + self.span.1 * done)
    }

    /// The same workers, for the work between two shares of the present work.
    pub(super) fn between(&self, from: f32, to: f32) -> Self {
        Self { span: (self.span.0 + self.span.1 * from, self.span.1 * (to - from)), ..*self }
    }

    /// Does one of `count` equal parts of the present work.
    pub(super) fn part<T>(&self, index: usize, count: usize, work: impl FnOnce(&Self) -> T) -> T {
        work(&self.between(index as f32 / count as f32, (index + 1) as f32 / count as f32))
    }

    /// Shares `items` out. Each thread works on a state of its own, and all those are returned.
    pub(super) fn share<I: Send, S: Send>(
        &self,
        items: Vec<I>,
        state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, I) -> Result<(), CountError> + Sync,
    ) -> Result<Vec<S>, CountError> {
        let (count, done, queue) = (items.len(), AtomicUsize::new(0), Mutex::new(items));
        let queue = || queue.lock().unwrap_or_else(PoisonError::into_inner);
        let each_thread = self.pool.broadcast(|_| {
            let mut state = state();
            // A failure empties the queue, which stops the other threads too.
            std::iter::from_fn(|| queue().pop())
                .try_for_each(|item| {
                    work(&mut state, item)?;
                    Ok(self.progress((1 + done.fetch_add(1, Ordering::Relaxed)) as f32 / count as f32)?)
                })
                .inspect_err(|_| queue().clear())
                .map(|()| state)
        });
        each_thread.into_iter().collect()
    }

    /// Fails if the work should stop, without saying how far it is.
    pub(super) fn check(&self) -> Result<(), Stopped> {
        (self.report)(self.span.0)
    }
}

impl Watch for &Workers<'_> {
    fn check(&mut self) -> Result<(), Stopped> {
        Workers::check(self)
    }
}

impl crate::solve::Observer for &Workers<'_> {}
