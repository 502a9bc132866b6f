//! The command line: arguments in, text out. `docs/command-line.md` is its contract.

mod args;
mod board;
mod check;
mod count;
mod exit;
mod experiment;
mod list;
mod method;
mod output;
mod puzzle;
mod read;
mod report;
mod solve;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

use self::args::Command;
use self::exit::{Failure, say};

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
        Command::Convert { file, answer, output } => read::convert(&file, answer, &output),
    };
    match result {
        Ok(exit) => ExitCode::from(exit as u8),
        Err(Failure { exit, message }) => {
            say(format_args!("error: {message}"));
            ExitCode::from(exit as u8)
        }
    }
}
