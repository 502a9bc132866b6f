//! The threads of a count, and the time and memory that they share.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::iter::{IndexedParallelIterator, IntoParallelRefIterator, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};
use sysinfo::{CGroupLimits, Process, ProcessRefreshKind, ProcessesToUpdate, System};

use super::CountError;
use crate::solve::Observer;
use crate::stop::{Stopped, Watch};

/// The share of free memory that a count may take by default, in tenths.
const TENTHS_OF_FREE: u64 = 6;
/// The free memory in bytes, on a system that does not report it.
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
        let wanted = match self.memory {
            Some(bytes) => bytes,
            None => usable_share(free_memory().unwrap_or(ASSUMED_FREE)),
        };
        match address_space_left() {
            Some(left) => wanted.min(usable_share(left)),
            None => wanted,
        }
    }

    /// Runs `work` with workers that report to `watch`.
    pub fn run<T>(
        &self,
        watch: &mut (impl Watch + Send),
        work: impl FnOnce(&Workers) -> Result<T, CountError>,
    ) -> Result<T, CountError> {
        let pool = self.start_threads()?;
        let watch = Mutex::new(watch);
        let report = |done| lock(&watch).progress(done);
        let workers =
            Workers { pool: &pool, report: &report, offset: 0.0, scale: 1.0, budget: self.budget() };
        work(&workers)
    }

    fn start_threads(&self) -> Result<ThreadPool, CountError> {
        // Rayon reads 0 as one thread for each core.
        let builder = ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0));
        let pool = builder.build().map_err(|error| CountError::NoThreads(error.to_string()))?;
        // A thread reserves address space when it first allocates, so have that happen before the budget is set.
        pool.broadcast(|_| drop(std::hint::black_box(Box::new(0))));
        Ok(pool)
    }
}

fn usable_share(free_bytes: u64) -> usize {
    usize::try_from(free_bytes / 10 * TENTHS_OF_FREE).unwrap_or(usize::MAX)
}

fn free_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    let mut free = system.available_memory();
    if free == 0 {
        return None;
    }
    if let Some(group) = own_cgroup(&mut system) {
        free = free.min(group.total_memory.saturating_sub(group.rss));
    }
    Some(free)
}

/// The limit that a container, systemd or Slurm has put on this process.
fn own_cgroup(system: &mut System) -> Option<CGroupLimits> {
    let pid = sysinfo::get_current_pid().ok()?;
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, ProcessRefreshKind::nothing());
    let own = system.process(pid).and_then(Process::cgroup_limits);
    // A container may show its limit only at the root of the tree of groups.
    own.or_else(|| system.cgroup_limits())
}

/// What `ulimit -v` leaves.
#[cfg(target_os = "linux")]
fn address_space_left() -> Option<u64> {
    let limit = rustix::process::getrlimit(rustix::process::Resource::As).current?;
    Some(limit.saturating_sub(address_space_used().unwrap_or(0)))
}

#[cfg(target_os = "linux")]
fn address_space_used() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let field = status.lines().find_map(|line| line.strip_prefix("VmSize:"))?;
    let kilobytes: u64 = field.trim_end_matches("kB").trim().parse().ok()?;
    Some(kilobytes * 1024)
}

#[cfg(not(target_os = "linux"))]
fn address_space_left() -> Option<u64> {
    None
}

/// Ignores poisoning: the pool passes a thread's panic on to the caller anyway.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Threads, a memory budget, and somebody to tell of progress.
#[derive(Clone, Copy)]
pub struct Workers<'a> {
    pool: &'a ThreadPool,
    report: &'a (dyn Fn(f32) -> Result<(), Stopped> + Sync),
    /// The share of the whole count that comes before the present work.
    offset: f32,
    /// The share of the whole count that the present work is.
    scale: f32,
    pub(super) budget: usize,
}

impl Workers<'_> {
    /// Reports how much of the present work is done, and fails if it should stop.
    pub(super) fn progress(&self, done: f32) -> Result<(), Stopped> {
        (self.report)(self.offset + self.scale * done)
    }

    /// The same workers, for the work between two shares of the present work.
    pub(super) fn between(&self, from: f32, to: f32) -> Self {
        Self { offset: self.offset + self.scale * from, scale: self.scale * (to - from), ..*self }
    }

    /// Does one of `count` equal parts of the present work.
    pub(super) fn part<T>(&self, index: usize, count: usize, work: impl FnOnce(&Self) -> T) -> T {
        let from = index as f32 / count as f32;
        let to = (index + 1) as f32 / count as f32;
        work(&self.between(from, to))
    }

    /// Does `work` on one of the threads, so that what it shares out starts without delay.
    pub(super) fn on_pool<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }

    /// The result for each item, in their order. Each is a job for one thread.
    pub(super) fn map<I: Sync, T: Send>(
        &self,
        items: &[I],
        work: impl Fn(&I) -> Result<T, CountError> + Sync,
    ) -> Result<Vec<T>, CountError> {
        let finished = AtomicUsize::new(0);
        let work_and_report = |item| {
            let result = work(item)?;
            let done = finished.fetch_add(1, Ordering::Relaxed) + 1;
            self.progress(done as f32 / items.len() as f32)?;
            Ok(result)
        };
        self.on_pool(|| items.par_iter().with_max_len(1).map(work_and_report).collect())
    }

    /// Shares `items` out. Each thread works on a state of its own, and all those are returned.
    pub(super) fn share<I: Send, S: Send>(
        &self,
        items: Vec<I>,
        new_state: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, I) -> Result<(), CountError> + Sync,
    ) -> Result<Vec<S>, CountError> {
        let item_count = items.len();
        let finished = AtomicUsize::new(0);
        let queue = Mutex::new(items);
        let next_item = || lock(&queue).pop();

        let work_through_queue = || -> Result<S, CountError> {
            let mut state = new_state();
            while let Some(item) = next_item() {
                work(&mut state, item)?;
                let done = finished.fetch_add(1, Ordering::Relaxed) + 1;
                self.progress(done as f32 / item_count as f32)?;
            }
            Ok(state)
        };
        let by_thread = self.pool.broadcast(|_| {
            let result = work_through_queue();
            if result.is_err() {
                // With nothing left to take, the other threads stop too.
                lock(&queue).clear();
            }
            result
        });
        by_thread.into_iter().collect()
    }

    /// Fails if the work should stop, without saying how far it is.
    pub(super) fn check(&self) -> Result<(), Stopped> {
        self.progress(0.0)
    }
}

impl Watch for &Workers<'_> {
    fn check(&mut self) -> Result<(), Stopped> {
        Workers::check(self)
    }
}

impl Observer for &Workers<'_> {}
