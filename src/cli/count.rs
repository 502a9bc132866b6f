//! `count`.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::args::{CountArgs, CountFormat};
use super::exit::{Exit, Failure, say};
use super::output::print;
use crate::board::{Size, Square};
use crate::count::{BigUint, CountError, Estimate, Estimator, Limits, Question, Tours, Workers, published};
use crate::solve::Problem;
use crate::stop::{Deadline, Stopped, Watch};
use crate::words::{duration, grouped};

/// With no time limit, an estimate ends when it is this good, or has made this many moves.
const GOOD_ENOUGH: f64 = 0.01;
const EFFORT_ENOUGH: u64 = 300_000_000;

/// A table of every square is refused past this area.
const MOST_TABULATED: usize = 1_000_000;

#[derive(Serialize)]
struct Answer {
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
    let style =
        if args.estimate { "{spinner} Estimating: {msg}" } else { "{bar:40} {percent}%, {elapsed} so far" };
    let bar = ProgressBar::new(1000)
        .with_style(ProgressStyle::with_template(style).unwrap_or_else(|_| ProgressStyle::default_bar()));

    let began = Instant::now();
    let mut terminal = Terminal { bar: bar.clone(), deadline: Deadline::after(args.time_limit) };
    let result = limits.run(&mut terminal, |workers| {
        if args.estimate { estimate(&question, args, &bar, workers) } else { exact(&question, args, workers) }
    });
    bar.finish_and_clear();
    let answer = result.map_err(|error| undecided(&error, &question, args))?;

    print(|out| match (args.format, &answer.per_square) {
        (CountFormat::Json, _) => writeln!(out, "{}", serde_json::to_string(&answer)?),
        (CountFormat::Text, table) => {
            writeln!(out, "{}", answer.count)?;
            let width = table.iter().flatten().flatten().map(String::len).max().unwrap_or(0);
            table.iter().flatten().try_for_each(|row| {
                writeln!(
                    out,
                    "{}",
                    row.iter().map(|count| format!("{count:>width$}")).collect::<Vec<_>>().join(" ")
                )
            })
        }
    })?;
    let (count, time) = (grouped(&answer.count), duration(began.elapsed()));
    say(match answer.low.zip(answer.high) {
        Some((low, high)) => format!(
            "Estimate: about {count} {question}. 95% interval: {} to {}. ({time})",
            grouped(low),
            grouped(high)
        ),
        None if count == "1" => {
            format!("Counted: 1 {}. ({time})", question.to_string().replacen("tours", "tour", 1))
        }
        None => format!("Counted: {count} {question}. ({time})"),
    });
    if let Some((count, source)) = published(&question) {
        say(format!("Published: {} ({source}).", grouped(count)));
    }
    Ok(Exit::Yes)
}

fn question(args: &CountArgs) -> Result<Question, Failure> {
    let (board, _) = args.board.board()?;
    let start = args
        .start
        .as_ref()
        .map(|name| Problem::new(board.clone(), board.size().parse_square(name)?))
        .transpose();
    let tours = match start? {
        _ if args.closed => Tours::Closed,
        Some(problem) => Tours::From(problem.start()),
        None => Tours::All,
    };
    if args.per_square && board.size().area() > MOST_TABULATED {
        return Err(Failure::trouble(format!(
            "--per-square takes boards of up to {} squares",
            grouped(MOST_TABULATED)
        )));
    }
    Ok(Question { board, tours })
}

fn exact(question: &Question, args: &CountArgs, workers: &Workers) -> Result<Answer, CountError> {
    let mut by_square = HashMap::new();
    if args.per_square {
        args.method.count_by_square(question, workers, |squares, count| {
            by_square.extend(squares.into_iter().map(|square| (square, count.clone())));
            Ok(())
        })?;
    }
    let count = match question.tours {
        _ if !args.per_square => args.method.count(question, workers)?,
        Tours::All => by_square.values().sum(),
        Tours::Closed => by_square.values().next().cloned().unwrap_or_default(),
        Tours::From(start) => by_square.get(&start).cloned().unwrap_or_default(),
    };
    let per_square = args.per_square.then(|| table(question.board.size(), &by_square));
    Ok(Answer { count: count.to_string(), exact: true, low: None, high: None, per_square })
}

fn estimate(
    question: &Question,
    args: &CountArgs,
    bar: &ProgressBar,
    workers: &Workers,
) -> Result<Answer, CountError> {
    let mut estimator = Estimator::new(question, args.seed, workers)?;
    let mut best: Option<Estimate> = None;
    let estimate = loop {
        match (estimator.refine(workers), best) {
            (Ok(latest), _) => best = latest,
            (Err(CountError::Stopped), Some(estimate)) => break estimate,
            (Err(error), _) => return Err(error),
        }
        let is_enough = |estimate: &mut Estimate| {
            bar.set_message(format!("{} ± {:.2}%", grouped(&estimate.count), 100.0 * estimate.error));
            estimate.error == 0.0
                || (args.time_limit.is_none()
                    && (estimate.error <= GOOD_ENOUGH || estimator.effort() >= EFFORT_ENOUGH))
        };
        if let Some(estimate) = best.take_if(is_enough) {
            break estimate;
        }
    };
    let per_square =
        args.per_square.then(|| table(question.board.size(), &estimate.by_square.iter().cloned().collect()));
    let [low, high] = [estimate.low, estimate.high].map(|bound| Some(bound.to_string()));
    Ok(Answer { count: estimate.count.to_string(), exact: false, low, high, per_square })
}

fn table(size: Size, by_square: &HashMap<Square, BigUint>) -> Vec<Vec<String>> {
    let count = |row, col| by_square.get(&Square::new(row, col)).map_or("0".to_owned(), BigUint::to_string);
    (0..size.rows()).map(|row| (0..size.cols()).map(|col| count(row, col)).collect()).collect()
}

fn undecided(error: &CountError, question: &Question, args: &CountArgs) -> Failure {
    let cause = if *error == CountError::Stopped {
        "the time limit was reached".to_owned()
    } else {
        error.to_string()
    };
    let offer = if !args.estimate && Estimator::check(question).is_ok() {
        " For an estimate, add --estimate."
    } else {
        ""
    };
    Failure { exit: Exit::Undecided, message: format!("{cause}.{offer}") }
}

/// Keeps the time limit, and draws a bar on a terminal once the count proves slow.
struct Terminal {
    bar: ProgressBar,
    deadline: Deadline,
}

impl Watch for Terminal {
    fn check(&mut self) -> Result<(), Stopped> {
        self.deadline.check()
    }

    fn progress(&mut self, done: f32) -> Result<(), Stopped> {
        if self.bar.elapsed() > Duration::from_millis(300) {
            self.bar.set_position(self.bar.position().max((done * 1000.0) as u64));
        }
        self.check()
    }
}
