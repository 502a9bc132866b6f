//! Writing that reports its progress, and can be stopped.

use std::io::{self, Write};

use crate::stop::{Stopped, Watch};
use crate::tour::{Tour, Trail};

/// How many bytes are written between two reports.
const REPORT_EVERY: usize = 1 << 16;

/// The error that ends a write which was stopped.
pub fn stopped(_: Stopped) -> io::Error {
    io::Error::other("it was stopped")
}

/// A writer that fails once it is stopped, so that a half-written file never replaces the old one.
pub struct Watched<'a, W> {
    pub inner: &'a mut dyn Write,
    pub watch: &'a mut W,
    written: usize,
    expected: usize,
}

impl<'a, W: Watch> Watched<'a, W> {
    /// A writer that measures its progress against `expected` bytes.
    pub fn new(inner: &'a mut dyn Write, watch: &'a mut W, expected: usize) -> Self {
        Self { inner, watch, written: 0, expected }
    }

    /// The tour written on its board, under the same watch. That takes a while for a huge tour.
    pub fn trail_of(&mut self, tour: &Tour) -> io::Result<Trail> {
        Trail::of(tour, self.watch).map_err(stopped)
    }
}

impl<W: Watch> Write for Watched<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let reports_before = self.written / REPORT_EVERY;
        self.written += bytes.len();
        if self.written / REPORT_EVERY > reports_before {
            let total = self.expected.max(self.written);
            self.watch.progress(self.written as f32 / total as f32).map_err(stopped)?;
        }
        self.inner.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
