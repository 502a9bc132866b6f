//! How the program ends, and what it says on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::board::BoardError;

/// Quicker work shows no progress bar.
pub const BAR_DELAY: Duration = Duration::from_millis(500);

/// The exit code.
#[derive(Clone, Copy)]
pub enum Exit {
    /// A tour, a count, a puzzle or an experiment.
    Yes = 0,
    /// No tour exists, or a file's path is illegal or incomplete.
    No = 1,
    /// Bad arguments, an unreadable file or a failed write.
    Trouble = 2,
    /// A search or a count ended without an answer.
    Undecided = 3,
}

/// An early end, and what to say about it.
pub struct Failure {
    pub exit: Exit,
    pub message: String,
}

impl Failure {
    /// A failure with [`Exit::Trouble`].
    pub fn trouble(message: impl Display) -> Self {
        Self { exit: Exit::Trouble, message: message.to_string() }
    }
}

impl From<BoardError> for Failure {
    fn from(error: BoardError) -> Self {
        Self::trouble(error)
    }
}

/// Writes a line to standard error. A failure to do so has nowhere to be reported, and is ignored.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// A bar of so many steps, which is drawn only on a terminal. `template` is in indicatif's syntax.
pub fn progress_bar(template: &str, steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps).with_style(style)
}
