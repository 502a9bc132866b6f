//! Keeping a count within its memory budget.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{PoisonError, RwLock};

use crate::count::{CountError, Workers};

/// What the command line takes before it counts anything, and what each thread adds.
const PROGRAM_BYTES: usize = 12_000_000;
pub const BYTES_PER_THREAD: usize = 2_000_000;
/// The gaps that the allocator leaves, and the buffers that grow with the budget, take one part in this many.
const SHARE_OF_GAPS: usize = 8;

/// The part of the workers' budget that is used without a claim of its own.
pub fn overhead(workers: &Workers) -> usize {
    let fixed = PROGRAM_BYTES + workers.threads() * BYTES_PER_THREAD;
    // A small board can be counted in less memory than the program takes.
    fixed.min(workers.budget / 2) + workers.budget / SHARE_OF_GAPS
}

/// So many bytes, shared by all threads.
pub struct Budget {
    limit: usize,
    claimed: AtomicUsize,
    peak: AtomicUsize,
    /// Jobs that run side by side hold it for reading, and one that runs alone for writing.
    turns: RwLock<()>,
}

/// Bytes that go back to their budget when this is dropped.
pub struct Claim<'a> {
    budget: &'a Budget,
    bytes: usize,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        Self { limit, claimed: AtomicUsize::new(0), peak: AtomicUsize::new(0), turns: RwLock::default() }
    }

    pub fn claim(&self, bytes: usize) -> Result<Claim<'_>, CountError> {
        let before = self.claimed.fetch_add(bytes, Ordering::Relaxed);
        let claim = Claim { budget: self, bytes };
        if before + bytes > self.limit {
            return Err(CountError::Memory(self.limit));
        }
        self.peak.fetch_max(before + bytes, Ordering::Relaxed);
        Ok(claim)
    }

    /// Does one thread's job. If the other jobs leave it too little memory, it is done again once none is running.
    pub fn share<T>(&self, job: impl Fn() -> Result<T, CountError>) -> Result<T, CountError> {
        let side_by_side = self.turns.read().unwrap_or_else(PoisonError::into_inner);
        let result = job();
        drop(side_by_side);
        if !matches!(result, Err(CountError::Memory(_))) {
            return result;
        }
        let _alone = self.turns.write().unwrap_or_else(PoisonError::into_inner);
        job()
    }

    /// The most that has been claimed at once.
    #[cfg(test)]
    pub fn peak(&self) -> usize {
        self.peak.load(Ordering::Relaxed)
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn left(&self) -> usize {
        self.limit.saturating_sub(self.claimed.load(Ordering::Relaxed))
    }
}

impl Claim<'_> {
    pub fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.budget.claimed.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}
