//! The thread pool of a count or an experiment, and the watch and the memory that its threads share.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::iter::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};
use rayon::{ThreadPool, ThreadPoolBuilder};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::stop::{Stopped, Watch};

/// More threads than this only cost memory.
pub const MOST_THREADS: u16 = 256;
/// Each thread has buffers of its own, so a small budget is given fewer threads.
const LEAST_BYTES_PER_THREAD: usize = 10_000_000;
/// The share of free memory that work may take by default, in tenths.
const TENTHS_OF_FREE: u64 = 6;

/// The system would not start the threads. The text is its reason.
#[derive(Debug, thiserror::Error)]
#[error("no threads could be started: {0}")]
pub struct NoThreads(pub String);

/// What work may use. By default, every core and a share of the free memory.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    pub threads: Option<usize>,
    pub memory: Option<usize>,
}

impl Limits {
    /// The memory budget in bytes.
    pub fn budget(&self) -> usize {
        let spare = Spare::now().unwrap_or(Spare { memory: 2 << 30, address_space: u64::MAX });
        let share = |bytes: u64| usize::try_from(bytes / 10 * TENTHS_OF_FREE).unwrap_or(usize::MAX);
        let wanted = self.memory.unwrap_or(share(spare.memory));
        wanted.min(share(spare.address_space))
    }

    /// Runs `work` with workers that report to `watch`.
    pub fn run<T, E: From<NoThreads>>(
        &self,
        watch: &mut (dyn Watch + Send),
        work: impl FnOnce(&Workers) -> Result<T, E>,
    ) -> Result<T, E> {
        let pool = self.start_threads()?;
        let watch = Mutex::new(watch);
        let report = |done| lock(&watch).progress(done);
        let workers =
            Workers { pool: &pool, report: &report, offset: 0.0, scale: 1.0, budget: self.budget() };
        work(&workers)
    }

    fn start_threads(&self) -> Result<ThreadPool, NoThreads> {
        let mut threads = match self.threads {
            Some(threads @ 1..) => threads.min(MOST_THREADS.into()),
            _ => std::thread::available_parallelism().map_or(1, usize::from),
        };
        if let Some(memory) = self.memory {
            threads = threads.min(memory / LEAST_BYTES_PER_THREAD).max(1);
        }
        let pool = ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| NoThreads(error.to_string()))?;
        // A thread reserves address space when it first allocates, so have that happen before the budget is set.
        pool.broadcast(|_| drop(std::hint::black_box(Box::new(0))));
        Ok(pool)
    }
}

/// How many more bytes this process can have.
struct Spare {
    /// Within any limit that a container, systemd or Slurm has put on it.
    memory: u64,
    /// Within `ulimit -v`. An allocation past that would abort the program.
    address_space: u64,
}

impl Spare {
    fn now() -> Option<Self> {
        let pid = sysinfo::get_current_pid().ok()?;
        let mut system = System::new().ok()?;
        system.refresh_memory();
        let with_memory = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, with_memory);
        let process = system.process(pid)?;

        // On macOS, `available_memory` would include what other programs are using.
        let mut memory = system.total_memory().saturating_sub(system.used_memory());
        // A container may show its limit only at the root of the tree of groups.
        if let Some(group) = process.cgroup_limits().or_else(|| system.cgroup_limits()) {
            memory = memory.min(group.total_memory.saturating_sub(group.rss));
        }
        #[cfg(target_os = "linux")]
        let limit = rustix::process::getrlimit(rustix::process::Resource::As).current;
        #[cfg(not(target_os = "linux"))]
        let limit: Option<u64> = None;
        let address_space = limit.map_or(u64::MAX, |limit| limit.saturating_sub(process.virtual_memory()));
        Some(Self { memory, address_space })
    }
}

/// Ignores poisoning: the pool passes a thread's panic on to the caller anyway.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Threads, a memory budget, and a watch to report progress to.
#[derive(Clone, Copy)]
pub struct Workers<'a> {
    pool: &'a ThreadPool,
    report: &'a (dyn Fn(f32) -> Result<(), Stopped> + Sync),
    /// The share of the whole count that comes before the present work.
    offset: f32,
    /// The share of the whole count that the present work is.
    scale: f32,
    pub budget: usize,
}

impl Workers<'_> {
    /// Reports how much of the present work is done, and fails if it should stop.
    pub fn progress(&self, done: f32) -> Result<(), Stopped> {
        (self.report)(self.offset + self.scale * done)
    }

    pub fn threads(&self) -> usize {
        self.pool.current_num_threads()
    }

    /// The same workers, for the work between two shares of the present work.
    pub fn between(&self, from: f32, to: f32) -> Self {
        Self { offset: self.offset + self.scale * from, scale: self.scale * (to - from), ..*self }
    }

    /// Does one of `count` equal parts of the present work.
    pub fn part<T>(&self, index: usize, count: usize, work: impl FnOnce(&Self) -> T) -> T {
        let from = index as f32 / count as f32;
        let to = (index + 1) as f32 / count as f32;
        work(&self.between(from, to))
    }

    /// Does `work` on one of the threads, so that what it shares out starts without delay.
    pub fn on_pool<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.pool.install(work)
    }

    /// The result for each item, in their order. Each is a job for one thread.
    pub fn map<I: Send, T: Send, E: From<Stopped> + Send>(
        &self,
        items: impl IntoParallelIterator<Item = I, Iter: IndexedParallelIterator>,
        work: impl Fn(I) -> Result<T, E> + Sync,
    ) -> Result<Vec<T>, E> {
        let items = items.into_par_iter();
        let count = items.len();
        let finished = AtomicUsize::new(0);
        let work_and_report = |item| {
            let result = work(item)?;
            let done = finished.fetch_add(1, Ordering::Relaxed) + 1;
            self.progress(done as f32 / count as f32)?;
            Ok(result)
        };
        self.on_pool(|| items.with_max_len(1).map(work_and_report).collect())
    }

    /// Has every thread do `work`, and waits for them all.
    pub fn on_each_thread<E: Send>(&self, work: impl Fn() -> Result<(), E> + Sync) -> Result<(), E> {
        self.pool.broadcast(|_| work()).into_iter().collect()
    }

    /// Fails if the work should stop, without saying how far it is.
    pub fn check(&self) -> Result<(), Stopped> {
        self.progress(0.0)
    }
}

impl Watch for &Workers<'_> {
    fn check(&mut self) -> Result<(), Stopped> {
        Workers::check(self)
    }
}
