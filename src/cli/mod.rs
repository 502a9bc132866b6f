//! The command line: arguments in, text out. `docs/command-line.md` is its contract.

mod args;
mod count;
mod output;
mod read;
mod solve;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use self::args::Command;
use crate::board::BoardError;

/// How the program ends.
#[derive(Clone, Copy)]
enum Exit {
    Yes = 0,
    /// No tour exists, or a file's path is illegal or incomplete.
    No = 1,
    /// Bad arguments, an unreadable file or a failed write.
    Trouble = 2,
    Undecided = 3,
}

/// An early end, and what to say about it.
struct Failure {
    exit: Exit,
    message: String,
}

impl Failure {
    fn trouble(message: impl Display) -> Self {
        Self { exit: Exit::Trouble, message: message.to_string() }
    }
}

impl From<BoardError> for Failure {
    fn from(error: BoardError) -> Self {
        Self::trouble(error)
    }
}

/// Runs `knights-tour-cli` with these arguments, of which the first is its name.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString> + Clone>) -> ExitCode {
    let result = match Command::parse_from(args) {
        Command::Solve(args) => solve::run(&args),
        Command::Count(args) => count::run(&args),
        Command::Check { file } => read::check(&file),
        Command::Convert { file, output } => read::convert(&file, &output),
    };
    let exit = result.unwrap_or_else(|failure| {
        say(format_args!("error: {}", failure.message));
        failure.exit
    });
    ExitCode::from(exit as u8)
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
