//! `experiment`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Instant;

use indicatif::ProgressBar;
use serde::Serialize;

use super::args::ExperimentArgs;
use super::output::ReportFormat;
use super::{BAR_DELAY, Exit, Failure, progress_bar, say};
use crate::experiment::{self, Series, Starts, Tally};
use crate::stop::{Stopped, Watch};
use crate::words::{counted, duration, grouped, with_a_decimal};

/// The default budget. A larger board gets one placement for each square.
const USUAL_BUDGET: u64 = 20_000_000;

pub fn run(args: &ExperimentArgs) -> Result<Exit, Failure> {
    args.output.check()?;
    let method = args.method.method()?;
    let mut all_series = Vec::new();
    for &size in &args.sizes {
        let area = size.area() as u64;
        let runs = args.runs.unwrap_or(area);
        let budget = args.budget.unwrap_or(USUAL_BUDGET.max(area));
        let starts = match &args.start {
            Some(name) => Starts::On(size.parse_square(name)?),
            None if args.spread => Starts::Spread,
            None => Starts::InOrder,
        };
        all_series.push(Series { size, method, starts, runs, budget });
    }

    let has_fewer_runs = |series: &Series| series.runs < series.size.area() as u64;
    if args.spread && !all_series.iter().any(has_fewer_runs) {
        return Err(Failure::trouble("--spread is for fewer --runs than a board has squares"));
    }

    let began = Instant::now();
    let tallies = tally(&all_series, args.threads.map(usize::from))?;
    let time = duration(began.elapsed());

    let results: Vec<(&Series, &Tally)> = all_series.iter().zip(&tallies).collect();
    args.output.write(&format!("Experiment: {}", method.short_name()), |out| match args.output.format() {
        ReportFormat::Text => write_aligned(&table(&results), out),
        ReportFormat::Pdf => write_tabbed(&table(&results), out),
        ReportFormat::Json => write_json(&results, out),
        ReportFormat::Csv => experiment::summary(results.iter().copied()).write_csv(out),
    })?;

    let runs: u64 = tallies.iter().map(Tally::runs).sum();
    say(format!("Made {}. ({}, {time})", counted(runs, "run"), method.short_name()));
    let stopped: u64 = tallies.iter().map(|tally| tally.over_budget.count()).sum();
    if stopped > 0 {
        say(format!(
            "The placements and the mean length leave out {} that hit --budget.",
            counted(stopped, "run")
        ));
    }
    Ok(Exit::Yes)
}

/// Makes every run, under a progress bar.
fn tally(all_series: &[Series], threads: Option<usize>) -> Result<Vec<Tally>, Failure> {
    let template = "{bar:40} {human_pos} of {human_len} runs, {elapsed} so far";
    let bar = progress_bar(template, all_series.iter().map(|series| series.runs).sum());

    let mut tallies = vec![Tally::default(); all_series.len()];
    let mut done = 0;
    let result = experiment::run(all_series, threads, &mut Clock(&bar), |index, news| {
        tallies[index].merge(&news);
        done += news.runs();
        if bar.elapsed() > BAR_DELAY {
            bar.set_position(done);
        }
        Ok(())
    });
    bar.finish_and_clear();
    result.map_err(Failure::trouble)?;
    Ok(tallies)
}

/// Updates the bar's elapsed time during a long run.
struct Clock<'a>(&'a ProgressBar);

impl Watch for Clock<'_> {
    fn check(&mut self) -> Result<(), Stopped> {
        if self.0.elapsed() > BAR_DELAY {
            self.0.tick();
        }
        Ok(())
    }
}

const COLUMNS: usize = 10;

/// The headings, and a line for each board.
fn table(results: &[(&Series, &Tally)]) -> Vec<[String; COLUMNS]> {
    let headings = [
        "board",
        "runs",
        "found",
        "stuck",
        "impossible",
        "stopped",
        "mean length",
        "placements: least",
        "median",
        "most",
    ];
    let mut lines = vec![headings.map(str::to_owned)];
    let or_dash = |text: Option<String>| text.unwrap_or("-".to_owned());
    for (series, tally) in results {
        lines.push([
            series.size.to_string(),
            grouped(tally.runs()),
            grouped(tally.found.count()),
            grouped(tally.stuck.count()),
            grouped(tally.impossible),
            grouped(tally.over_budget.count()),
            or_dash(tally.finished_lengths().mean().map(with_a_decimal)),
            or_dash(tally.placements.least().map(grouped)),
            or_dash(tally.placements.median().map(|(median, _)| grouped(median))),
            or_dash(tally.placements.most().map(grouped)),
        ]);
    }
    lines
}

fn write_tabbed(lines: &[[String; COLUMNS]], out: &mut dyn Write) -> io::Result<()> {
    for line in lines {
        writeln!(out, "{}", line.join("\t"))?;
    }
    Ok(())
}

fn write_aligned(lines: &[[String; COLUMNS]], out: &mut dyn Write) -> io::Result<()> {
    let mut widths = [0; COLUMNS];
    for line in lines {
        for (width, cell) in widths.iter_mut().zip(line) {
            *width = cell.chars().count().max(*width);
        }
    }
    for line in lines {
        let padded: Vec<String> =
            line.iter().zip(widths).map(|(cell, width)| format!("{cell:>width$}")).collect();
        writeln!(out, "{}", padded.join("  "))?;
    }
    Ok(())
}

#[derive(Serialize)]
struct BoardOutput {
    rows: u16,
    cols: u16,
    runs: u64,
    found: u64,
    stuck: u64,
    impossible: u64,
    stopped: u64,
    lengths: BTreeMap<u64, u64>,
    placements: PlacementsOutput,
}

#[derive(Serialize)]
struct PlacementsOutput {
    least: Option<u64>,
    median: Option<u64>,
    most: Option<u64>,
}

fn write_json(results: &[(&Series, &Tally)], out: &mut dyn Write) -> io::Result<()> {
    let mut boards = Vec::new();
    for (series, tally) in results {
        boards.push(BoardOutput {
            rows: series.size.rows(),
            cols: series.size.cols(),
            runs: tally.runs(),
            found: tally.found.count(),
            stuck: tally.stuck.count(),
            impossible: tally.impossible,
            stopped: tally.over_budget.count(),
            lengths: tally.lengths().iter().map(|(length, runs)| (length, runs.count)).collect(),
            placements: PlacementsOutput {
                least: tally.placements.least(),
                median: tally.placements.median().map(|(median, _)| median),
                most: tally.placements.most(),
            },
        });
    }
    serde_json::to_writer(&mut *out, &boards)?;
    writeln!(out)
}
