//! `solve`.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::args::SolveArgs;
use super::board::DefaultStart;
use super::{BAR_DELAY, Exit, Failure, progress_bar, say};
use crate::file::{Document, Format, Summary};
use crate::solve::{Observer, Outcome, Problem, Record, Setting, Step};
use crate::stop::{Deadline, Stopped, Watch};
use crate::tour::{Shape, Tour};
use crate::words::{counted, duration};

/// Annealing needs a tour to begin with, however short its own time is.
const LEAST_TIME_FOR_A_FIRST_TOUR: Duration = Duration::from_secs(1);

pub fn run(args: &SolveArgs) -> Result<Exit, Failure> {
    args.output.check()?;
    if let Some(path) = &args.clues {
        return super::puzzle::solve(path, args);
    }
    let mut method = args.method.method()?;
    let problem =
        args.board.problem(args.start.as_deref(), args.end.as_deref(), DefaultStart::FirstSquare)?;
    if args.longest {
        return longest(&problem, args);
    }
    let problem = problem.closed(args.closed).with_symmetry(args.symmetry);
    let name = method.strategy.about().name;

    let anneals = method.strategy.reads(Setting::Aim);
    let mut time_limit = args.time_limit;
    if anneals {
        method.annealing_time = time_limit;
        time_limit = time_limit.map(|limit| limit.max(LEAST_TIME_FOR_A_FIRST_TOUR));
    }

    let began = Instant::now();
    let spinner = progress_bar("{spinner} Searching: {human_pos} placements, {elapsed}{msg}", u64::MAX);
    let mut terminal = Terminal { deadline: Deadline::after(time_limit), spinner, placements: 0, flips: 0 };
    let report =
        method.observe(&problem, &mut terminal, |_, reason| say(format!("{reason} {name} tries anyway.")));
    terminal.spinner.finish_and_clear();
    let time = duration(began.elapsed());
    let report = report.map_err(Failure::trouble)?;

    let (outcome, exit) = match report.outcome {
        Outcome::Found(_) => ("found", Exit::Yes),
        Outcome::Impossible(_) => ("impossible", Exit::No),
        Outcome::Stuck(_) => ("stuck", Exit::Undecided),
        Outcome::Stopped => ("stopped", Exit::Undecided),
    };
    let path = report.outcome.path().cloned();
    if args.output.format() == Format::Json {
        // JSON is written even when there is no path, since it also says why.
        let reason = report.reason().map(|reason| reason.to_string());
        let summary = Summary { outcome, placements: report.placements, reason, proved: None };
        let tour = path.unwrap_or_else(|| Tour::empty(problem.board().clone()));
        args.output.write_summary(&tour, summary)?;
    } else if let Some(tour) = path {
        let document = Document::of_search(tour, &problem, method, report.placements);
        args.output.write_document(&document)?;
    }

    let effort =
        if anneals { counted(terminal.flips, "flip") } else { counted(report.placements, "placement") };
    let verdict = match &report.outcome {
        Outcome::Found(tour) => format!("Found {tour}."),
        _ => report.reason().unwrap_or_default().to_string(),
    };
    say(format!("{verdict} ({name}: {effort}, {time})"));
    if let Outcome::Found(tour) = &report.outcome
        && (anneals || problem.symmetry().is_some())
    {
        let aim = if anneals { Some(method.aim) } else { None };
        say(Record::remarks(tour, Shape::of(tour), aim).join(" "));
    }
    Ok(exit)
}

/// `solve --longest`. There is always a path to give, even when the time runs out.
fn longest(problem: &Problem, args: &SolveArgs) -> Result<Exit, Failure> {
    let began = Instant::now();
    let spinner = progress_bar("{spinner} Searching: {elapsed}", u64::MAX);
    let mut terminal =
        Terminal { deadline: Deadline::after(args.time_limit), spinner, placements: 0, flips: 0 };
    let longest = problem.longest_path(&mut terminal);
    terminal.spinner.finish_and_clear();
    let time = duration(began.elapsed());

    let verdict = longest.sentence(problem).to_string();
    let path = &longest.path;
    if args.output.format() == Format::Json {
        let summary = Summary {
            outcome: if path.is_complete() { "found" } else { "longest" },
            placements: path.len() as u64,
            reason: if path.is_complete() { None } else { Some(verdict.clone()) },
            proved: Some(longest.is_proved()),
        };
        args.output.write_summary(path, summary)?;
    } else {
        args.output.write_document(&Document::new(path.clone()))?;
    }
    say(format!("{verdict} ({time})"));
    Ok(Exit::Yes)
}

/// Keeps the time limit, and shows on a terminal that a long search is still running.
struct Terminal {
    deadline: Deadline,
    spinner: ProgressBar,
    placements: u64,
    flips: u64,
}

impl Watch for Terminal {
    fn check(&mut self) -> Result<(), Stopped> {
        if self.spinner.elapsed() > BAR_DELAY {
            self.spinner.set_position(self.placements);
        }
        self.deadline.check()
    }
}

impl Observer for Terminal {
    #[inline]
    fn step(&mut self, step: Step) -> Result<(), Stopped> {
        self.placements += u64::from(step.is_placement());
        if let Step::Anneal(snapshot) = step {
            // From here on there is always a tour to give, and annealing keeps the time itself.
            self.deadline = Deadline::after(None);
            self.flips = snapshot.flips;
            self.spinner.set_message(format!("; best so far: {}", snapshot.aim.counted(snapshot.best_score)));
        }
        Ok(())
    }
}
