//! `count`.

use std::collections::HashMap;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use serde::Serialize;

use super::args::{CountArgs, TextOrJson};
use super::output::print;
use super::{Exit, Failure, long_count, progress_bar, say};
use crate::board::{Size, Square};
use crate::count::{
    BigUint, CountError, CountMethod, Estimate, Estimator, Journal, KnownCount, Limits, MOST_TABULATED,
    Question, SQUARE_MARGIN, Tours, Workers,
};
use crate::solve::Problem;
use crate::stop::{Deadline, Stopped, Watch};
use crate::words::{counted, duration, grouped, margin};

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
    /// If the squares are estimates: the share of each that is its margin, before it is rounded.
    #[serde(skip_serializing_if = "Option::is_none")]
    per_square_margin: Option<f64>,
    /// The same for the count.
    #[serde(skip)]
    margin: f64,
    /// Whether a journal had every part already, so that nothing was counted.
    #[serde(skip)]
    is_only_added_up: bool,
}

/// Counts by square, row by row. One that is unknown is `null` in JSON.
type Table = Vec<Vec<Option<String>>>;

pub fn run(args: &CountArgs) -> Result<Exit, Failure> {
    refuse_unused_options(args)?;
    let question = question(args)?;
    let template =
        if args.estimate { "{spinner} Estimating: {msg}" } else { "{bar:40} {percent}%, {elapsed} so far" };
    let bar = progress_bar(template, BAR_STEPS.into());

    let began = Instant::now();
    let mut watch = BarAndDeadline { bar: bar.clone(), deadline: Deadline::after(args.time_limit) };
    if let (Some(folder), Some(share)) = (&args.journal, args.part) {
        let journal = Journal::new(folder.clone());
        let questions = long_count::questions(&question, args);
        let result = limits(args).run(&mut watch, |workers| {
            long_count::announce(&question, args, workers)?;
            journal.count_share(&questions, share, workers)?;
            journal.standing(&questions)
        });
        bar.finish_and_clear();
        let standing = result.map_err(|error| undecided(&error, &question, args))?;
        long_count::report_share(share, standing, args.format)?;
        return Ok(Exit::Yes);
    }
    let result = limits(args).run(&mut watch, |workers| {
        if args.estimate && !is_quick(&question, args, workers) {
            return estimate(&question, args, &bar, workers);
        }
        exact(&question, args, workers)
    });
    bar.finish_and_clear();
    let output = result.map_err(|error| undecided(&error, &question, args))?;

    print(|out| match args.format {
        TextOrJson::Json => writeln!(out, "{}", serde_json::to_string(&output)?),
        TextOrJson::Text => write_text(&output, out),
    })?;
    // A known figure goes above an estimate, and below a count that was made here.
    let mut lines = vec![summary(&output, &question, began.elapsed())];
    if let Some(known) = KnownCount::of(&question) {
        lines.insert(usize::from(output.exact), known.to_string());
    }
    say(lines.join("\n"));
    if let Some(share) = output.per_square_margin {
        say(format!("Each square's figure is an estimate, within {} before rounding.", margin(share)));
    }
    if let Some(table) = &output.per_square
        && table.iter().any(|row| row.contains(&None))
    {
        say("A square marked as unknown (? or null) has too few samples for a figure.");
    }
    Ok(Exit::Yes)
}

fn refuse_unused_options(args: &CountArgs) -> Result<(), Failure> {
    let why = if args.estimate && args.method.is_some() {
        "--method says how to count exactly, so it does nothing with --estimate"
    } else if !args.estimate && args.seed.is_some() {
        "--seed does nothing without --estimate, since an exact count makes no random choice"
    } else if args.method == Some(CountMethod::Backtracking) && args.memory_mb.is_some() {
        "--memory-mb does nothing with --method backtracking, which keeps only one path"
    } else if args.journal.is_some() && (args.estimate || args.method == Some(CountMethod::Backtracking)) {
        "--journal does nothing with --estimate or --method backtracking, which are not made in parts"
    } else if args.closed && args.start.is_some() {
        "--start does nothing with --closed, since every closed tour passes through every square"
    } else {
        return Ok(());
    };
    Err(Failure::trouble(why))
}

fn limits(args: &CountArgs) -> Limits {
    Limits {
        threads: args.threads.map(usize::from),
        memory: args.memory_mb.map(|megabytes| megabytes.saturating_mul(1_000_000)),
    }
}

fn question(args: &CountArgs) -> Result<Question, Failure> {
    let (board, _) = args.board.board()?;
    let mut tours = if args.closed { Tours::Closed } else { Tours::All };
    if let Some(name) = &args.start {
        let start = board.size().parse_square(name)?;
        // A problem refuses a start that is a hole.
        Problem::new(board.clone(), start)?;
        tours = Tours::From(start);
    }
    if args.per_square && board.size().area() > MOST_TABULATED {
        let why = format!("--per-square takes boards of up to {} squares", grouped(MOST_TABULATED));
        return Err(Failure::trouble(why));
    }
    Ok(Question { board, tours })
}

/// Whether the exact answer is quick enough to give in place of an estimate.
fn is_quick(question: &Question, args: &CountArgs, workers: &Workers) -> bool {
    let forecast = if args.per_square {
        question.forecast_by_square(workers.budget)
    } else {
        question.forecast(workers.budget).ok()
    };
    let time_limit = args.time_limit.map_or(f64::INFINITY, |limit| limit.as_secs_f64());
    forecast.is_some_and(|forecast| forecast.is_quick() && 2.0 * forecast.seconds <= time_limit)
}

fn exact(question: &Question, args: &CountArgs, workers: &Workers) -> Result<CountOutput, CountError> {
    let method = args.method.unwrap_or_default();
    let journal = args.journal.clone().map(Journal::new);
    let count = |question: &Question, workers: &Workers| match &journal {
        Some(journal) => journal.count(question, workers),
        None => method.count(question, workers),
    };
    let mut share_left = 1.0;
    if method == CountMethod::Auto {
        if journal.is_none() {
            // This refuses a count that is too wide for one go, before anything is said of its cost.
            question.forecast(workers.budget)?;
        }
        share_left = long_count::announce(question, args, workers)?;
    }
    let output = |count: BigUint, per_square| {
        // A script that asks for an estimate can rely on an interval.
        let bound = if args.estimate { Some(count.to_string()) } else { None };
        CountOutput {
            count: count.to_string(),
            exact: true,
            low: bound.clone(),
            high: bound,
            per_square,
            per_square_margin: None,
            margin: 0.0,
            is_only_added_up: share_left == 0.0,
        }
    };
    if !args.per_square {
        return Ok(output(count(question, workers)?, None));
    }

    let mut by_square = HashMap::new();
    question.count_by_square(count, workers, |squares, count| {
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
    let estimate = Estimator::sample_while(question, args.seed.unwrap_or(0), workers, |estimator| {
        bar.set_message(match &estimator.latest {
            Some(latest) => format!("{} ± {}", grouped(&latest.count), margin(latest.error)),
            None => "no figure can be trusted yet".to_owned(),
        });
        let wants_more =
            if args.per_square { estimator.wants_more_by_square() } else { estimator.wants_more() };
        wants_more || args.time_limit.is_some()
    })?;
    let mut per_square = None;
    if args.per_square {
        let from = |square| estimated_from(square, &estimate, question);
        per_square = Some(table(question.board.size(), from));
    }
    Ok(CountOutput {
        count: estimate.count.to_string(),
        exact: estimate.is_exact(),
        low: Some(estimate.low.to_string()),
        high: Some(estimate.high.to_string()),
        per_square,
        per_square_margin: if args.per_square && !estimate.is_exact() { Some(SQUARE_MARGIN) } else { None },
        margin: estimate.error,
        is_only_added_up: false,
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

fn write_text(output: &CountOutput, out: &mut dyn Write) -> io::Result<()> {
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
    let time = duration(time);
    let tours = in_words(output, question);
    match (&output.low, &output.high) {
        (Some(low), Some(high)) if !output.exact => {
            let interval = format!("{} to {}", grouped(low), grouped(high));
            format!(
                "Estimate: about {tours}. Margin: {}. 95% interval: {interval}. ({time})",
                margin(output.margin)
            )
        }
        (Some(_), _) => format!("Counted exactly, since that was quick: {tours}. ({time})"),
        _ if output.is_only_added_up => format!("Added up from the journal: {tours}."),
        _ => format!("Counted: {tours}. ({time})"),
    }
}

/// The count with what it counts. Closed tours are given both as loops and as walks.
fn in_words(output: &CountOutput, question: &Question) -> String {
    let count: BigUint = output.count.parse().unwrap_or_default();
    if question.tours == Tours::Closed && count != BigUint::ZERO {
        let (loops, walks) = (counted(&count, "loop"), grouped(&count * 2_u8));
        return format!(
            "{loops} on the {}, or {walks} from a square, counting both directions",
            question.board
        );
    }
    let what = question.to_string().replacen("tours", if output.count == "1" { "tour" } else { "tours" }, 1);
    format!("{} {what}", grouped(count))
}

/// Why there is no answer, and what else to try.
fn undecided(error: &CountError, question: &Question, args: &CountArgs) -> Failure {
    let mut message = match error {
        CountError::Stopped if args.estimate => {
            "the time limit was reached before any estimate could be trusted.".to_owned()
        }
        CountError::Stopped => "the time limit was reached.".to_owned(),
        error => format!("{error}."),
    };
    if let Some(folder) = &args.journal {
        let standing = Journal::new(folder.clone()).standing(&long_count::questions(question, args));
        if let Ok(standing) = standing
            && standing.finished > 0
        {
            message += &format!(" {} The same command goes on from there.", long_count::in_words(standing));
        }
        return Failure { exit: exit_for(error), message };
    }
    if args.estimate && question.forecast(limits(args).budget()).is_ok() {
        message.push_str(" For the exact count, leave out --estimate.");
    }
    if Estimator::check(question).is_ok() {
        message.push_str(if args.estimate {
            " For more samples, give a longer --time-limit."
        } else {
            " For an estimate, add --estimate."
        });
    }
    Failure { exit: exit_for(error), message }
}

fn exit_for(error: &CountError) -> Exit {
    if matches!(error, CountError::Journal(_)) { Exit::Trouble } else { Exit::Undecided }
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
