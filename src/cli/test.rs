//! `test`, and reading an assignment.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args, ValueEnum};

use super::output::print;
use super::{Exit, Failure};
use crate::file;
use crate::grade::{self, AnswerKey, Assignment, Halt, Own};
use crate::stop::Unwatched;
use crate::words::printable;

#[derive(Args)]
#[command(group(ArgGroup::new("program").args(["source", "command"]).required(true)))]
pub struct TestArgs {
    /// The assignment's file
    assignment: PathBuf,
    /// A source, or a folder with one program in it
    source: Option<PathBuf>,
    /// A command to run, in place of SOURCE
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// What to write
    #[arg(long, value_enum, default_value_t)]
    format: TestFormat,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum TestFormat {
    #[default]
    Text,
    Json,
    Junit,
    Gradescope,
}

pub fn run(args: &TestArgs) -> Result<Exit, Failure> {
    let key = read_assignment(&args.assignment)?;
    let (own, name) = match &args.source {
        Some(path) => (Own::Source(path.clone()), name_of(path)),
        None => (Own::Command(args.command.clone()), args.command.join(" ".as_ref())),
    };
    let gradebook = grade::test_own(&key, &own, &printable(&name.to_string_lossy()), &mut Unwatched)?;
    let marks = &gradebook.students[0];
    print(|out| match args.format {
        TestFormat::Text => write!(out, "{}", grade::text_of(&gradebook, marks)),
        TestFormat::Json => writeln!(out, "{}", grade::json_of(&gradebook, marks)),
        TestFormat::Junit => write!(out, "{}", grade::junit(&gradebook, marks)),
        TestFormat::Gradescope => writeln!(out, "{}", grade::gradescope(&gradebook, marks)),
    })?;
    let has_passed = gradebook.results(marks).all(|(_, _, result)| result.passed());
    Ok(if has_passed { Exit::Yes } else { Exit::No })
}

/// What a source is called in a report.
fn name_of(source: &Path) -> OsString {
    let whole = source.canonicalize().unwrap_or_default();
    let name = if whole.is_dir() { whole.file_name() } else { whole.file_stem() };
    name.unwrap_or_default().to_owned()
}

/// Reads an assignment, and works out its answers.
pub fn read_assignment(path: &Path) -> Result<AnswerKey, Failure> {
    let failed = |why: String| Failure::trouble(format!("{}: {why}", path.display()));
    let assignment = file::read_file(path).and_then(|bytes| Assignment::from_bytes(&bytes));
    let assignment = assignment.map_err(|error| failed(error.to_string()))?;
    AnswerKey::of(&assignment, &mut Unwatched).map_err(|why| failed(why.to_string()))
}

/// Prints one of the assignments that come with the program.
pub fn print_ready(name: &str) -> Result<Exit, Failure> {
    let ready = Assignment::READY.iter().find(|(key, _)| *key == name);
    let (_, text) = ready.ok_or(Failure::trouble("there is no such assignment"))?;
    print(|out| out.write_all(text.as_bytes()))?;
    Ok(Exit::Yes)
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        Self::trouble(halt)
    }
}
