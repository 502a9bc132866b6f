//! `watch` and `starter`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::args::{TextOrJson, seconds};
use super::board::{BoardArgs, DefaultStart};
use super::output::print;
use super::{BAR_DELAY, Exit, Failure, progress_bar, say};
use crate::program::{self, DEFAULT_INPUT, Diagnosis, Ending, FaultKind, Language, Program, Request, Viewer};
use crate::solve::Observer;
use crate::stop::{Stopped, Watch};
use crate::words::{counted, grouped};

/// For a program or a pipe. A saved trace ends by itself.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(Args)]
#[command(group(ArgGroup::new("program").args(["file", "command"])))]
pub struct WatchArgs {
    #[command(flatten)]
    board: BoardArgs,
    /// A source, a folder with one program in it, a saved trace, or - for a trace on standard input
    #[arg(value_name = "FILE")]
    file: Option<PathBuf>,
    /// A command to run, in place of FILE
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,
    /// Like e4, or ROW,COL from 0 at the top left. With it, the trace's rows and columns may count from 0, 1 or 2
    #[arg(long, value_name = "SQUARE")]
    start: Option<String>,
    /// The tour must end a knight's move from its start
    #[arg(long)]
    closed: bool,
    /// The program's standard input, with {rows}, {cols}, {row}, {col} and {square} filled in
    /// [default: {rows} {row} {col}]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    input: Option<String>,
    /// Stop the program after this long [default: 60, and none for a saved trace]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Option<Duration>,
    /// What to write
    #[arg(long, value_enum, default_value_t)]
    format: TextOrJson,
}

pub fn run(args: &WatchArgs) -> Result<Exit, Failure> {
    let problem =
        args.board.problem(args.start.as_deref(), None, DefaultStart::Anywhere)?.closed(args.closed);
    let program = match &args.file {
        Some(path) if path.as_os_str() == "-" => Program::StandardInput,
        Some(path) => Program::in_file(path.clone()),
        None if args.command.is_empty() => {
            return Err(Failure::trouble("name a FILE, or a COMMAND after --"));
        }
        None => Program::Command(args.command.clone()),
    };
    if args.input.is_some() && !program.is_run() {
        return Err(Failure::trouble("--input is for a program that is run, and this is a saved trace"));
    }
    let is_saved = matches!(&program, Program::TraceFile(path) if path.is_file());
    let request = Request {
        time_limit: args.time_limit.or(if is_saved { None } else { Some(DEFAULT_TIME_LIMIT) }),
        input: args.input.as_deref().unwrap_or(DEFAULT_INPUT).to_owned(),
        program,
        problem,
    };

    let spinner = progress_bar("{spinner} Watching: {human_pos} placements, {elapsed}", u64::MAX);
    let mut terminal = Terminal { spinner, told: None };
    let diagnosis = program::watch(&request, &mut terminal);
    terminal.spinner.finish_and_clear();
    let diagnosis = diagnosis.map_err(|Stopped| Failure::trouble("it was stopped"))?;

    let has_crashed = matches!(diagnosis.ending, Some(Ending::Exited(status)) if !status.success());
    if (has_crashed || diagnosis.ending == Some(Ending::NotBuilt)) && !diagnosis.output.is_empty() {
        say(diagnosis.output.trim_end());
    }
    match args.format {
        TextOrJson::Json => print(|out| writeln!(out, "{}", json_of(&diagnosis)))?,
        TextOrJson::Text if diagnosis.placements == 0 => {}
        TextOrJson::Text => print(|out| writeln!(out, "{}\n{}", diagnosis.summary(), figures(&diagnosis)))?,
    }
    if diagnosis.placements == 0 {
        return Err(Failure::trouble(diagnosis.summary()));
    }
    Ok(if diagnosis.fault.is_some() { Exit::No } else { Exit::Yes })
}

/// Prints a starter file.
pub fn starter(name: &str) -> Result<Exit, Failure> {
    let language = Language::ALL.iter().find(|language| language.name.eq_ignore_ascii_case(name));
    let starter =
        language.and_then(|language| language.starter).ok_or(Failure::trouble("there is no such starter"))?;
    print(|out| out.write_all(starter.as_bytes()))?;
    Ok(Exit::Yes)
}

fn figures(diagnosis: &Diagnosis) -> String {
    let placements = counted(diagnosis.placements, "placement");
    let squares = counted(diagnosis.problem.board().square_count(), "square");
    let stopped =
        if diagnosis.ending == Some(Ending::Stopped) { " It was stopped at the time limit." } else { "" };
    format!("{placements}; the longest path had {} of {squares}.{stopped}", grouped(diagnosis.longest))
}

fn json_of(diagnosis: &Diagnosis) -> Value {
    let fault = diagnosis.fault.as_ref().map(|fault| {
        let from = match fault.kind {
            FaultKind::NotAMove { from } | FaultKind::MissedTour { from, .. } => Some(from.pair()),
            FaultKind::BadNumber { .. } | FaultKind::OffBoard | FaultKind::Revisit => None,
        };
        json!({
            "kind": fault.key(),
            "cause": diagnosis.cause().map(|cause| cause.key()),
            "placement": fault.placement,
            "square": fault.row_and_column,
            "from": from,
            "tour": fault.missed_tour().map(|tour| Vec::from_iter(tour.squares().map(|square| square.pair()))),
            "reason": diagnosis.reason().map(|reason| reason.to_string()),
        })
    });
    let ending = match &diagnosis.ending {
        Some(Ending::Exited(status)) if !status.success() => "crashed",
        Some(Ending::Exited(_) | Ending::TraceEnded) => "ended",
        Some(Ending::Stopped) | None => "timed-out",
        Some(Ending::IllegalLine) => "illegal-line",
        Some(Ending::Repeats { .. }) => "repeats",
        Some(Ending::NotBuilt) => "did-not-build",
        Some(Ending::OtherStart(_) | Ending::Refused(_)) => "refused",
    };
    json!({
        "placements": diagnosis.placements,
        "longest": diagnosis.longest,
        "tours": diagnosis.tours,
        "needs": diagnosis.needs(),
        "fault": fault,
        "ending": ending,
        "summary": diagnosis.summary().to_string(),
        "output": diagnosis.output,
    })
}

/// Shows on a terminal that a long run goes on, and tells its news without waiting for its end.
struct Terminal {
    spinner: ProgressBar,
    /// What the last news was about: a fault, a silence, a tour.
    told: Option<[bool; 3]>,
}

impl Watch for Terminal {
    fn check(&mut self) -> Result<(), Stopped> {
        Ok(())
    }
}

impl Observer for Terminal {}

impl Viewer for Terminal {
    fn news(&mut self, diagnosis: &Diagnosis) -> Result<(), Stopped> {
        if self.spinner.elapsed() < BAR_DELAY || !io::stderr().is_terminal() {
            return Ok(());
        }
        self.spinner.set_position(diagnosis.placements);
        let subject = Some([diagnosis.fault.is_some(), diagnosis.is_silent(), diagnosis.tours > 0]);
        if diagnosis.has_news() && subject != self.told {
            self.spinner.suspend(|| say(format_args!("So far: {}", diagnosis.summary())));
            self.told = subject;
        }
        Ok(())
    }
}
