//! `count`.

use std::collections::HashMap;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use clap::ValueEnum;
use clap::builder::PossibleValue;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::args::{CountArgs, CountFormat};
use super::exit::{Exit, Failure, say};
use super::output::print;
use crate::board::{Size, Square};
use crate::count::{
    BigUint, CountError, CountMethod, Estimate, Estimator, Limits, MOST_TABULATED, Question, Tours, Workers,
    published,
};
use crate::solve::Problem;
use crate::stop::{Deadline, Stopped, Watch};
use crate::words::{duration, grouped};

const BAR_STEPS: u16 = 1000;
/// A count that is quicker than this shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(300);

/// The words that `--method` takes.
impl ValueEnum for CountMethod {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Auto, Self::Backtracking]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Auto => PossibleValue::new("auto").help("Count both halves of the board, and join them"),
            Self::Backtracking => PossibleValue::new("backtracking").help("Walk every tour, one by one"),
        })
    }
}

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
    per_square: Option<Vec<Vec<String>>>,
}

pub fn run(args: &CountArgs) -> Result<Exit, Failure> {
    let question = question(args)?;
    let limits = Limits {
        threads: args.threads.map(usize::from),
        memory: args.memory_mb.map(|megabytes| megabytes.saturating_mul(1_000_000)),
    };
    let bar = progress_bar(args);

    let began = Instant::now();
    let mut watch = BarAndDeadline { bar: bar.clone(), deadline: Deadline::after(args.time_limit) };
    let result = limits.run(&mut watch, |workers| {
        if args.estimate { estimate(&question, args, &bar, workers) } else { exact(&question, args, workers) }
    });
    bar.finish_and_clear();
    let output = result.map_err(|error| undecided(&error, &question, args))?;

    print(|out| match args.format {
        CountFormat::Json => writeln!(out, "{}", serde_json::to_string(&output)?),
        CountFormat::Text => write_text(&output, out),
    })?;
    say(summary(&output, &question, began.elapsed()));
    if let Some((count, source)) = published(&question) {
        say(format!("Published: {} ({source}).", grouped(count)));
    }
    Ok(Exit::Yes)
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
    let per_square = table(question.board.size(), &by_square);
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
        let by_square = estimate.by_square.into_iter().collect();
        per_square = Some(table(question.board.size(), &by_square));
    }
    Ok(CountOutput {
        count: estimate.count.to_string(),
        exact: false,
        low: Some(estimate.low.to_string()),
        high: Some(estimate.high.to_string()),
        per_square,
    })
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
    loop {
        let estimate = match estimator.refine(workers) {
            Ok(Some(estimate)) => estimate,
            Ok(None) => continue,
            Err(CountError::Stopped) => return latest.ok_or(CountError::Stopped),
            Err(error) => return Err(error),
        };
        bar.set_message(format!("{} ± {:.2}%", grouped(&estimate.count), 100.0 * estimate.error));
        let cannot_improve = estimate.error == 0.0;
        if cannot_improve || (args.time_limit.is_none() && estimator.is_good_enough(&estimate)) {
            return Ok(estimate);
        }
        latest = Some(estimate);
    }
}

/// The counts row by row, with 0 for a square that has none.
fn table(size: Size, by_square: &HashMap<Square, BigUint>) -> Vec<Vec<String>> {
    let mut rows = Vec::new();
    for row in 0..size.rows() {
        let mut counts = Vec::new();
        for col in 0..size.cols() {
            let count = by_square.get(&Square::new(row, col)).unwrap_or(&BigUint::ZERO);
            counts.push(count.to_string());
        }
        rows.push(counts);
    }
    rows
}

fn write_text(output: &CountOutput, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
    writeln!(out, "{}", output.count)?;
    let Some(table) = &output.per_square else { return Ok(()) };
    let width = table.iter().flatten().map(String::len).max().unwrap_or(0);
    for row in table {
        let padded: Vec<String> = row.iter().map(|count| format!("{count:>width$}")).collect();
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
    format!("Counted: {count} {what}. ({time})")
}

fn undecided(error: &CountError, question: &Question, args: &CountArgs) -> Failure {
    let mut message = if *error == CountError::Stopped {
        "the time limit was reached.".to_owned()
    } else {
        format!("{error}.")
    };
    if !args.estimate && Estimator::check(question).is_ok() {
        message.push_str(" For an estimate, add --estimate.");
    }
    Failure { exit: Exit::Undecided, message }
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
