//! The two plots with the boards across: success, and placements.

use super::results::{Entry, Results};
use super::{Design, RunId, STOPPED};
use crate::picture::{Axis, Curve, Plot, Style, Value};
use crate::words::{counted, grouped, rounded};

/// How far apart the methods' markers stand at one board, so that equal values do not hide each other.
/// The boards are 1 apart.
const SPACING: f64 = 0.13;

/// The share of runs that found a tour. Runs that were stopped reach up from there, as they still might have.
pub fn success(design: &Design, results: &Results) -> Plot<RunId> {
    let mut plot = empty_plot(design, Axis::per_cent("Runs that found a tour within the budget"));
    for (index, entry) in results.entries.iter().enumerate() {
        let found = entry.tally.found.all();
        let stuck = entry.tally.stuck.all();
        let stopped = entry.tally.over_budget.all();
        let tried = found.count + stuck.count + stopped.count;
        let Some(example) = [found, stuck, stopped].into_iter().find(|runs| runs.count > 0) else { continue };

        let x = x_of(entry, design);
        let per_cent = |count: u64| 100.0 * count as f64 / tried as f64;
        let y = per_cent(found.count);
        let mut words =
            format!("{}: a tour in {} of {}", entry.name(), grouped(found.count), counted(tried, "run"));
        if stuck.count > 0 {
            words += &format!(", stuck in {}", grouped(stuck.count));
        }
        if entry.tally.impossible > 0 {
            words +=
                &format!(", apart from {} with no tour to find", counted(entry.tally.impossible, "start"));
        }
        let values = &mut plot.curves[entry.method].values;
        values.push(Value::new(x, y, words, RunId { entry: index, run: example.first }));
        if stopped.count > 0 {
            let top = per_cent(found.count + stopped.count);
            values.push(Value { span: Some((y, top)), ..stopped_value(index, entry, x, top) });
        }
    }
    plot.hollow_means = "at best, if the stopped runs had all found one";
    plot
}

/// The median of the finished runs, and their range. Runs that were stopped lie on the budget's line.
///
/// Where most runs were stopped, the curve goes to those. The median of the lucky few would make
/// a method look cheaper on a harder board.
pub fn placements(design: &Design, results: &Results) -> Plot<RunId> {
    let tallies = || results.entries.iter().map(|entry| &entry.tally);
    let is_budget_reached = tallies().any(|tally| tally.over_budget.count() > 0);
    let least = tallies().filter_map(|tally| tally.placements.least()).min().unwrap_or(design.budget);
    let mut most = tallies().filter_map(|tally| tally.placements.most()).max().unwrap_or(design.budget);
    if is_budget_reached {
        most = design.budget;
    }

    let title = "Placements of the runs that finished: least, median and most";
    let mut plot = empty_plot(design, Axis::logarithmic(title, least as f64, most as f64));
    if is_budget_reached {
        plot.guide = Some((design.budget as f64, format!("the budget of {}", grouped(design.budget))));
    }
    for (index, entry) in results.entries.iter().enumerate() {
        let x = x_of(entry, design);
        let values = &mut plot.curves[entry.method].values;
        let stopped = entry.tally.over_budget.count();
        let were_most_stopped = stopped > entry.tally.placements.count();
        if let Some(median) = median_value(index, entry, x) {
            values.push(Value { is_on_line: !were_most_stopped, ..median });
        }
        if stopped > 0 {
            let value = stopped_value(index, entry, x, design.budget as f64);
            values.push(Value { is_on_line: were_most_stopped, label: rounded(stopped as f64), ..value });
        }
    }
    plot.hollow_means = "runs stopped at the budget, and how many";
    plot
}

fn median_value(index: usize, entry: &Entry, x: f64) -> Option<Value<RunId>> {
    let placements = &entry.tally.placements;
    let (median, runs) = placements.median()?;
    let least = placements.least()?;
    let most = placements.most()?;
    let words = format!(
        "{}: a median of {} in {}, from {} to {}",
        entry.name(),
        counted(median, "placement"),
        counted(placements.count(), "finished run"),
        grouped(least),
        grouped(most)
    );
    let value = Value::new(x, median as f64, words, RunId { entry: index, run: runs.first });
    Some(Value { span: Some((least as f64, most as f64)), ..value })
}

fn stopped_value(index: usize, entry: &Entry, x: f64, y: f64) -> Value<RunId> {
    let stopped = entry.tally.over_budget.all();
    let words = format!("{}: {} {STOPPED}", entry.name(), counted(stopped.count, "run"));
    Value {
        is_hollow: true,
        is_on_line: false,
        ..Value::new(x, y, words, RunId { entry: index, run: stopped.first })
    }
}

fn empty_plot(design: &Design, y: Axis) -> Plot<RunId> {
    let x = Axis::of_labels("Board", design.sizes.list().iter().map(ToString::to_string));
    let mut curves = Vec::new();
    for method in &design.methods {
        curves.push(Curve { name: method.short_name(), values: Vec::new() });
    }
    Plot { x, y, style: Style::Lines, curves, hollow_means: STOPPED, guide: None }
}

fn x_of(entry: &Entry, design: &Design) -> f64 {
    let middle = (design.methods.len() - 1) as f64 / 2.0;
    entry.board as f64 + SPACING * (entry.method as f64 - middle)
}
