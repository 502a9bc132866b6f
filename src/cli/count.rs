//! `count`.

use std::collections::HashMap;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::args::{CountArgs, CountFormat};
use super::exit::{Exit, Failure, say};
use super::output::print;
use crate::board::{Size, Square};
use crate::count::{
    BigUint, CountError, Estimate, Estimator, Limits, MOST_TABULATED, Question, Tours, Workers, published,
};
use crate::solve::Problem;
use crate::stop::{Deadline, Stopped, Watch};
use crate::words::{duration, grouped};

const BAR_STEPS: u16 = 1000;
/// A count that is quicker than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(300);

/// The result, as `--format json` writes it. The numbers are strings, since they outgrow JSON's.
#[derive(Serialize)]
struct CountOutput {
    count: String,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    low: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    high: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    per_square: Option<Table>,
}

/// Counts by square, row by row. One that is unknown is `null` in JSON.
type Table = Vec<Vec<Option<String>>>;

pub fn run(args: &CountArgs) -> Result<Exit, Failure> {
    let question = question(args)?;
    let bar = progress_bar(args);

    let began = Instant::now();
    let mut watch = BarAndDeadline { bar: bar.clone(), deadline: Deadline::after(args.time_limit) };
    let result = limits(args).run(&mut watch, |workers| {
        if args.estimate { estimate(&question, args, &bar, workers) } else { exact(&question, args, workers) }
    });
    bar.finish_and_clear();
    let output = result.map_err(|error| undecided(&error, &question, args))?;

    print(|out| match args.format {
        CountFormat::Json => writeln!(out, "{}", serde_json::to_string(&output)?),
        CountFormat::Text => write_text(&output, out),
    })?;
    say(summary(&output, &question, began.elapsed()));
    if !output.exact && output.low.is_none() {
        say(format!("{} {}", Estimate::NO_INTERVAL, way_on(&question, args)));
    }
    if let Some(table) = &output.per_square
        && table.iter().any(|row| row.contains(&None))
    {
        say("A square marked as unknown (? or null) started none of the sampled tours.");
    }
    if let Some((count, source)) = published(&question) {
        say(format!("Published: {} ({source}).", grouped(count)));
    }
    Ok(Exit::Yes)
}

fn limits(args: &CountArgs) -> Limits {
    Limits {
        threads: args.threads.map(usize::from),
        memory: args.memory_mb.map(|megabytes| megabytes.saturating_mul(1_000_000)),
    }
}

fn question(args: &CountArgs) -> Result<Question, Failure> {
    let (board, _) = args.board.board()?;
    let mut tours = Tours::All;
    if let Some(name) = &args.start {
        let start = board.size().parse_square(name)?;
        // A problem refuses a start that is a hole.
        Problem::new(board.clone(), start)?;
        tours = Tours::From(start);
    }
    if args.closed {
        // Every closed tour passes through the start, so that makes no difference.
        tours = Tours::Closed;
    }
    if args.per_square && board.size().area() > MOST_TABULATED {
        let why = format!("--per-square takes boards of up to {} squares", grouped(MOST_TABULATED));
        return Err(Failure::trouble(why));
    }
    Ok(Question { board, tours })
}

fn exact(question: &Question, args: &CountArgs, workers: &Workers) -> Result<CountOutput, CountError> {
    let output = |count: BigUint, per_square| CountOutput {
        count: count.to_string(),
        exact: true,
        low: None,
        high: None,
        per_square,
    };
    if !args.per_square {
        let count = args.method.count(question, workers)?;
        return Ok(output(count, None));
    }

    let mut by_square = HashMap::new();
    args.method.count_by_square(question, workers, |squares, count| {
        for square in squares {
            by_square.insert(square, count.clone());
        }
        Ok(())
    })?;
    let count = match question.tours {
        Tours::All => by_square.values().sum(),
        Tours::Closed => by_square.values().next().cloned().unwrap_or_default(),
        Tours::From(start) => by_square.get(&start).cloned().unwrap_or_default(),
    };
    let per_square =
        table(question.board.size(), |square| Some(by_square.get(&square).cloned().unwrap_or_default()));
    Ok(output(count, Some(per_square)))
}

fn estimate(
    question: &Question,
    args: &CountArgs,
    bar: &ProgressBar,
    workers: &Workers,
) -> Result<CountOutput, CountError> {
    let estimate = final_estimate(question, args, bar, workers)?;
    let mut per_square = None;
    if args.per_square {
        let from = |square| estimated_from(square, &estimate, question);
        per_square = Some(table(question.board.size(), from));
    }
    Ok(CountOutput {
        count: estimate.count.to_string(),
        exact: false,
        low: estimate.interval.as_ref().map(|interval| interval.low.to_string()),
        high: estimate.interval.as_ref().map(|interval| interval.high.to_string()),
        per_square,
    })
}

/// The tours from one square, unless the estimate says nothing of them.
fn estimated_from(square: Square, estimate: &Estimate, question: &Question) -> Option<BigUint> {
    let is_counted = match question.tours {
        Tours::From(start) => start == square,
        Tours::All | Tours::Closed => true,
    };
    if !question.board.contains(square) || (is_counted && estimate.count == BigUint::ZERO) {
        return Some(BigUint::ZERO);
    }
    estimate.by_square.get(&square).cloned()
}

/// Refines an estimate until the time limit, or until it is good enough if there is none.
fn final_estimate(
    question: &Question,
    args: &CountArgs,
    bar: &ProgressBar,
    workers: &Workers,
) -> Result<Estimate, CountError> {
    let mut estimator = Estimator::new(question, args.seed, workers)?;
    let mut latest = None;
    while args.time_limit.is_some() || !estimator.has_done_enough(latest.as_ref()) {
        match estimator.refine(workers) {
            Ok(estimate) => latest = estimate,
            Err(CountError::Stopped) => break,
            Err(error) => return Err(error),
        }
        let Some(estimate) = &latest else { continue };
        let margin = match &estimate.interval {
            Some(interval) => format!("± {:.2}%", 100.0 * interval.error),
            None => "with no interval yet".to_owned(),
        };
        bar.set_message(format!("{} {margin}", grouped(&estimate.count)));
        let cannot_improve = estimate.error() == 0.0;
        if cannot_improve {
            break;
        }
    }
    latest.ok_or_else(|| estimator.why_none())
}

fn table(size: Size, count_from: impl Fn(Square) -> Option<BigUint>) -> Table {
    let mut rows = Vec::new();
    for row in 0..size.rows() {
        let mut counts = Vec::new();
        for col in 0..size.cols() {
            counts.push(count_from(Square::new(row, col)).map(|count| count.to_string()));
        }
        rows.push(counts);
    }
    rows
}

fn write_text(output: &CountOutput, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
    writeln!(out, "{}", output.count)?;
    let Some(table) = &output.per_square else { return Ok(()) };
    let width = table.iter().flatten().flatten().map(String::len).max().unwrap_or(0);
    for row in table {
        let counts = row.iter().map(|count| count.as_deref().unwrap_or("?"));
        let padded: Vec<String> = counts.map(|count| format!("{count:>width$}")).collect();
        writeln!(out, "{}", padded.join(" "))?;
    }
    Ok(())
}

fn summary(output: &CountOutput, question: &Question, time: Duration) -> String {
    let count = grouped(&output.count);
    let time = duration(time);
    let mut what = question.to_string();
    if count == "1" {
        what = what.replacen("tours", "tour", 1);
    }
    if let (Some(low), Some(high)) = (&output.low, &output.high) {
        let interval = format!("{} to {}", grouped(low), grouped(high));
        return format!("Estimate: about {count} {what}. 95% interval: {interval}. ({time})");
    }
    if !output.exact {
        return format!("Rough estimate: {count} {what}. ({time})");
    }
    format!("Counted: {count} {what}. ({time})")
}

fn undecided(error: &CountError, question: &Question, args: &CountArgs) -> Failure {
    let mut message = if *error == CountError::Stopped {
        "the time limit was reached.".to_owned()
    } else {
        format!("{error}.")
    };
    let can_estimate = Estimator::check(question).is_ok();
    if can_estimate && args.estimate {
        message = format!("{message} {}", way_on(question, args));
    } else if can_estimate {
        message.push_str(" For an estimate, add --estimate.");
    }
    Failure { exit: Exit::Undecided, message }
}

/// What to do about an estimate that has no figure, or no interval.
fn way_on(question: &Question, args: &CountArgs) -> &'static str {
    if question.forecast(limits(args).budget()).is_ok() {
        "For the exact count, leave out --estimate. For more samples, give a longer --time-limit."
    } else {
        "The exact count is out of reach. For more samples, give a longer --time-limit."
    }
}

fn progress_bar(args: &CountArgs) -> ProgressBar {
    let template =
        if args.estimate { "{spinner} Estimating: {msg}" } else { "{bar:40} {percent}%, {elapsed} so far" };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(u64::from(BAR_STEPS)).with_style(style)
}

/// Keeps the time limit, and draws a bar on a terminal once the count proves slow.
struct BarAndDeadline {
    bar: ProgressBar,
    deadline: Deadline,
}

impl Watch for BarAndDeadline {
    fn check(&mut self) -> Result<(), Stopped> {
        self.deadline.check()
    }

    fn progress(&mut self, done: f32) -> Result<(), Stopped> {
        if self.bar.elapsed() > BAR_DELAY {
            let position = (done * f32::from(BAR_STEPS)) as u64;
            // Threads report out of order, and the bar must not go back.
            self.bar.set_position(position.max(self.bar.position()));
        }
        self.check()
    }
}
