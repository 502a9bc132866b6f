//! How long work finds out that it should stop.

use std::time::{Duration, Instant};

/// The work was stopped, by the user or by a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

/// Something that long work checks in with, every few milliseconds at least.
pub trait Watch {
    /// Fails if the work should stop.
    fn check(&mut self) -> Result<(), Stopped>;

    /// Like [`Self::check`], for work that knows how much of it is done, from 0 to 1.
    fn progress(&mut self, _done: f32) -> Result<(), Stopped> {
        self.check()
    }
}

/// Never stops the work, and costs nothing.
pub struct Unwatched;

impl Watch for Unwatched {
    #[inline]
    fn check(&mut self) -> Result<(), Stopped> {
        Ok(())
    }
}

/// Does work that could be stopped, without ever stopping it.
pub fn unwatched<T>(work: impl FnOnce(&mut Unwatched) -> Result<T, Stopped>) -> T {
    work(&mut Unwatched).unwrap_or_else(|Stopped| unreachable!("only its watch stops work"))
}

/// Stops the work when a time limit has passed.
#[derive(Clone, Copy)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    /// A deadline `limit` from now, or never.
    pub fn after(limit: Option<Duration>) -> Self {
        Self(limit.and_then(|limit| Instant::now().checked_add(limit)))
    }
}

impl Watch for Deadline {
    fn check(&mut self) -> Result<(), Stopped> {
        if self.0.is_some_and(|end| Instant::now() >= end) { Err(Stopped) } else { Ok(()) }
    }
}
