//! `solve`.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::args::SolveArgs;
use super::{Exit, Failure, say};
use crate::file::{self, Document, Format, Summary};
use crate::solve::{Observer, Outcome, Problem, Report, Step};
use crate::stop::{Deadline, Stopped, Watch};
use crate::tour::Tour;
use crate::words::{counted, duration};

pub fn run(args: &SolveArgs) -> Result<Exit, Failure> {
    let problem = problem(args)?;
    let method = args.method();
    let name = method.strategy.about().name;

    let began = Instant::now();
    let mut terminal = Terminal::new(args.time_limit);
    let report =
        method.observe(&problem, &mut terminal, |_, reason| say(format!("{reason} {name} tries anyway.")));
    terminal.spinner.finish_and_clear();
    let (report, time) = (report.map_err(Failure::trouble)?, began.elapsed());

    let (outcome, exit) = match report.outcome {
        Outcome::Found(_) => ("found", Exit::Yes),
        Outcome::Impossible(_) => ("impossible", Exit::No),
        Outcome::Stuck(_) => ("stuck", Exit::Undecided),
        Outcome::Stopped => ("stopped", Exit::Undecided),
    };
    let path = report.outcome.path();
    if args.output.format() == Format::Json {
        let summary = Summary { outcome, placements: report.placements, reason: report.reason() };
        let tour = path.cloned().unwrap_or_else(|| Tour::empty(problem.board().clone()));
        args.output.write(|out| file::write_json(&tour, Some(summary), out))?;
    } else if let Some(path) = path {
        args.output.write_document(&Document::of_search(
            path.clone(),
            &problem,
            method,
            report.placements,
        ))?;
    }
    say(format!(
        "{} ({name}: {}, {})",
        verdict(&report),
        counted(report.placements, "placement"),
        duration(time)
    ));
    Ok(exit)
}

fn problem(args: &SolveArgs) -> Result<Problem, Failure> {
    let (board, marked_start) = args.board.board()?;
    let square =
        |name: &Option<String>| name.as_ref().map(|name| board.size().parse_square(name)).transpose();
    let (start, end) = (square(&args.start)?.or(marked_start).or(board.squares().next()), square(&args.end)?);
    let start = start.ok_or_else(|| Failure::trouble("every square of the board is a hole"))?;
    Ok(Problem::new(board, start)?.closed(args.closed).ending_on(end)?)
}

fn verdict(report: &Report) -> String {
    match &report.outcome {
        Outcome::Found(tour) => format!("Found {tour}."),
        _ => report.reason().unwrap_or_default(),
    }
}

/// Keeps the time limit, and shows on a terminal that a long search is alive.
struct Terminal {
    deadline: Deadline,
    spinner: ProgressBar,
    placements: u64,
}

impl Terminal {
    fn new(limit: Option<Duration>) -> Self {
        let style = ProgressStyle::with_template("{spinner} Searching: {human_pos} placements, {elapsed}");
        let spinner =
            ProgressBar::new_spinner().with_style(style.unwrap_or_else(|_| ProgressStyle::default_spinner()));
        Self { deadline: Deadline::after(limit), spinner, placements: 0 }
    }
}

impl Watch for Terminal {
    fn check(&mut self) -> Result<(), Stopped> {
        if self.spinner.elapsed() > Duration::from_millis(500) {
            self.spinner.set_position(self.placements);
        }
        self.deadline.check()
    }
}

impl Observer for Terminal {
    #[inline]
    fn step(&mut self, step: Step) -> Result<(), Stopped> {
        self.placements += u64::from(step.is_placement());
        Ok(())
    }
}
