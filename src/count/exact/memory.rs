//! Keeping a count within its memory budget.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::count::CountError;

/// So many bytes, shared by all threads.
pub struct Budget {
    limit: usize,
    claimed: AtomicUsize,
    peak: AtomicUsize,
}

/// Bytes that go back to their budget when this is dropped.
pub struct Claim<'a> {
    budget: &'a Budget,
    bytes: usize,
}

impl Budget {
    pub fn new(limit: usize) -> Self {
        Self { limit, claimed: AtomicUsize::new(0), peak: AtomicUsize::new(0) }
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
