//! `mark`.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;

use super::output::{ReportArgs, ReportFormat};
use super::test::read_assignment;
use super::{BAR_DELAY, Exit, Failure, progress_bar, say};
use crate::grade::{self, Gradebook, HandIns, Listener, Sandbox, Update};
use crate::stop::{Stopped, Unwatched, Watch};
use crate::words::{counted, grouped};

#[derive(Args)]
pub struct MarkArgs {
    /// The assignment's file
    assignment: PathBuf,
    /// A folder or a zip, with a file, a folder or a zip for each student
    submissions: PathBuf,
    /// Write a page for each student into this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// Run the programs with no sandbox. They can then do whatever you can
    #[arg(long)]
    trust: bool,
    #[command(flatten)]
    output: ReportArgs,
}

pub fn run(args: &MarkArgs) -> Result<Exit, Failure> {
    args.output.check()?;
    let key = read_assignment(&args.assignment)?;
    let hand_ins = HandIns::read(&args.submissions, &mut Unwatched)?;
    let sandbox = if args.trust { Ok(Sandbox::Trust) } else { Sandbox::find() };
    let sandbox =
        sandbox.map_err(|why| Failure::trouble(format!("{why} With --trust, they run without one.")))?;

    let runs = hand_ins.students.iter().flat_map(|hand_in| &hand_in.program).count() * key.cases().count();
    let bar = progress_bar("Marking {wide_bar} {human_pos} of {human_len} runs, {elapsed}", runs as u64);
    let mut terminal = Terminal { gradebook: Gradebook::new(key.assignment(), &hand_ins), runs: 0, bar };
    let marked = grade::mark_class(&key, &hand_ins, &sandbox, &mut terminal);
    terminal.bar.finish_and_clear();
    marked?;

    let gradebook = terminal.gradebook;
    // Marking may have taken long, so a failure to write one thing does not lose the other.
    let title = if gradebook.assignment.title.is_empty() { "Marks" } else { &gradebook.assignment.title };
    let written = args.output.write(title, |out| match args.output.format() {
        ReportFormat::Text | ReportFormat::Pdf => write_text(&gradebook, out),
        ReportFormat::Json => write_json(&gradebook, out),
        ReportFormat::Csv => gradebook.records().write_csv(out),
    });
    if let Some(folder) = &args.feedback {
        grade::write_feedback(&gradebook, folder, &mut Unwatched)?;
    }
    written?;

    let unmarked: Vec<_> =
        gradebook.students.iter().filter(|marks| gradebook.score(marks).is_none()).collect();
    let all = gradebook.students.len();
    say(format_args!(
        "Marked {} of {}, with {}.",
        grouped(all - unmarked.len()),
        counted(all, "hand-in"),
        sandbox.name()
    ));
    for marks in &unmarked {
        say(format_args!("Not marked: {}. {}", marks.student, marks.why_no_score()));
    }
    Ok(if unmarked.is_empty() { Exit::Yes } else { Exit::No })
}

/// A line for each student, with the first case that failed.
fn write_text(gradebook: &Gradebook, out: &mut dyn Write) -> io::Result<()> {
    let most = gradebook.assignment.most_points();
    for marks in &gradebook.students {
        let Some(score) = gradebook.score(marks) else {
            writeln!(out, "{}: not marked. {}", marks.student, marks.why_no_score())?;
            continue;
        };
        write!(out, "{}: {score} of {most}.", marks.student)?;
        if let Some((name, _, result)) = gradebook.results(marks).find(|(_, _, result)| !result.passed()) {
            write!(out, " {name}: {}: {}.", result.verdict.word(), result.reason)?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn write_json(gradebook: &Gradebook, out: &mut dyn Write) -> io::Result<()> {
    let objects: Vec<String> =
        gradebook.students.iter().map(|marks| grade::json_of(gradebook, marks).to_string()).collect();
    writeln!(out, "[{}]", objects.join(",\n"))
}

/// Keeps the results, and shows on a terminal how many there are.
struct Terminal {
    gradebook: Gradebook,
    runs: u64,
    bar: ProgressBar,
}

impl Watch for Terminal {
    fn check(&mut self) -> Result<(), Stopped> {
        Ok(())
    }
}

impl Listener for Terminal {
    fn update(&mut self, update: Update) -> Result<(), Stopped> {
        self.runs += u64::from(matches!(update, Update::Case { .. }));
        if self.bar.elapsed() >= BAR_DELAY {
            self.bar.set_position(self.runs);
        }
        self.gradebook.apply(update);
        Ok(())
    }
}
