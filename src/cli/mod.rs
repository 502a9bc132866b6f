//! The command line: arguments in, text out, and an exit code. `docs/command-line.md` is its contract.

mod args;
mod board;
mod check;
mod count;
mod experiment;
mod generate;
mod list;
mod long_count;
mod mark;
mod method;
mod output;
mod puzzle;
mod read;
mod solve;
mod test;
mod watch;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;
use indicatif::{ProgressBar, ProgressStyle};

use self::args::Command;
use crate::board::BoardError;

/// Runs `knights-tour-cli` with these arguments, of which the first is its name.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    crate::file::survive_size_limit();
    let result = match Command::parse_from(args) {
        Command::Solve(args) => solve::run(&args),
        Command::List(args) => list::run(&args),
        Command::Count(args) => count::run(&args),
        Command::Experiment(args) => experiment::run(&args),
        Command::Puzzle(args) => puzzle::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Watch(args) => watch::run(&args),
        Command::Starter { language } => watch::starter(&language),
        Command::Test(args) => test::run(&args),
        Command::Mark(args) => mark::run(&args),
        Command::Assignment { name } => test::print_ready(&name),
        Command::Convert { file, answer, changes, output } => read::convert(&file, answer, &changes, &output),
        Command::Generate { folder } => generate::run(&folder),
    };
    match result {
        Ok(exit) => ExitCode::from(exit as u8),
        Err(Failure { exit, message }) => {
            say(format_args!("error: {message}"));
            ExitCode::from(exit as u8)
        }
    }
}

/// Quicker work shows no progress bar.
pub const BAR_DELAY: Duration = Duration::from_millis(500);

/// The exit code.
#[derive(Clone, Copy)]
pub enum Exit {
    /// A tour, a count, a puzzle or an experiment.
    Yes = 0,
    /// No tour exists, or a file's path is illegal or incomplete, or a program has a fault.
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
