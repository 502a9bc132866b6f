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

/// Stops the work after so many checks. Unlike a deadline, it stops at the same point on every machine.
pub struct Allowance<'a> {
    checks_left: usize,
    is_used_up: bool,
    watch: &'a mut dyn Watch,
}

impl<'a> Allowance<'a> {
    /// Passes up to `checks` checks on to `watch`.
    pub fn new(checks: usize, watch: &'a mut dyn Watch) -> Self {
        Self { checks_left: checks, is_used_up: false, watch }
    }

    pub fn checks_left(&self) -> usize {
        self.checks_left
    }

    /// Whether it was the allowance that stopped the work, and not the watch behind it.
    pub fn is_used_up(&self) -> bool {
        self.is_used_up
    }
}

impl Watch for Allowance<'_> {
    fn check(&mut self) -> Result<(), Stopped> {
        self.watch.check()?;
        if self.checks_left == 0 {
            self.is_used_up = true;
            return Err(Stopped);
        }
        self.checks_left -= 1;
        Ok(())
    }
}
