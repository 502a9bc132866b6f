//! What the runs of a series have come to, and the same as rows for a spreadsheet.

use std::collections::BTreeMap;

use super::Series;
use super::series::{RunOutcome, Trial};
use crate::file::{Field, Records};

/// Runs by their outcome and their length, which is the most squares that they had visited at once.
///
/// A run is *finished* if it found a tour or got stuck. Only those go into a median or a mean.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub found: Histogram,
    pub stuck: Histogram,
    pub over_budget: Histogram,
    /// Starts from which there is no tour. They have no length, since no search is made.
    pub impossible: u64,
    /// The finished runs, by their placements.
    pub placements: Histogram,
}

impl Tally {
    pub(super) fn add(&mut self, run: u64, trial: Trial) {
        let run = Runs::one(run);
        match trial.outcome {
            RunOutcome::Found => self.found.add(trial.length, run),
            RunOutcome::Stuck => self.stuck.add(trial.length, run),
            RunOutcome::OverBudget => self.over_budget.add(trial.length, run),
            RunOutcome::Impossible => self.impossible += 1,
        }
        if matches!(trial.outcome, RunOutcome::Found | RunOutcome::Stuck) {
            self.placements.add(trial.placements, run);
        }
    }

    pub fn merge(&mut self, other: &Self) {
        self.found.merge(&other.found);
        self.stuck.merge(&other.stuck);
        self.over_budget.merge(&other.over_budget);
        self.impossible += other.impossible;
        self.placements.merge(&other.placements);
    }

    /// How many runs it holds, the impossible ones too.
    pub fn runs(&self) -> u64 {
        self.found.count() + self.stuck.count() + self.over_budget.count() + self.impossible
    }

    /// The lengths of the finished runs.
    pub fn finished_lengths(&self) -> Histogram {
        let mut lengths = self.stuck.clone();
        lengths.merge(&self.found);
        lengths
    }

    /// The lengths of every search that was made.
    pub fn lengths(&self) -> Histogram {
        let mut lengths = self.finished_lengths();
        lengths.merge(&self.over_budget);
        lengths
    }
}

/// Some runs that have something in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Runs {
    pub count: u64,
    /// The lowest number among them, by which one of them can be made again.
    pub first: u64,
}

impl Runs {
    pub const NONE: Self = Self { count: 0, first: u64::MAX };

    pub fn one(run: u64) -> Self {
        Self { count: 1, first: run }
    }

    pub fn add(&mut self, other: Self) {
        self.count += other.count;
        self.first = self.first.min(other.first);
    }
}

/// One entry for each value that has occurred.
///
/// A run with a value of n has made n placements or more. So k entries take about k²/2 placements,
/// and memory grows only with the square root of the work, however many runs there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Histogram {
    by_value: BTreeMap<u64, Runs>,
    all: Runs,
}

impl Default for Histogram {
    fn default() -> Self {
        Self { by_value: BTreeMap::new(), all: Runs::NONE }
    }
}

impl Histogram {
    pub fn add(&mut self, value: u64, runs: Runs) {
        self.by_value.entry(value).or_insert(Runs::NONE).add(runs);
        self.all.add(runs);
    }

    pub fn merge(&mut self, other: &Self) {
        for (value, runs) in other.iter() {
            self.add(value, runs);
        }
    }

    /// Each value with its runs, from the least.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u64, Runs)> + '_ {
        self.by_value.iter().map(|(&value, &runs)| (value, runs))
    }

    pub fn all(&self) -> Runs {
        self.all
    }

    pub fn count(&self) -> u64 {
        self.all.count
    }

    pub fn least(&self) -> Option<u64> {
        self.by_value.keys().next().copied()
    }

    pub fn most(&self) -> Option<u64> {
        self.by_value.keys().next_back().copied()
    }

    /// The middle value, and the runs that have it. Of two in the middle, it is the lower.
    pub fn median(&self) -> Option<(u64, Runs)> {
        let half = self.count().div_ceil(2);
        let mut passed = 0;
        for (value, runs) in self.iter() {
            passed += runs.count;
            if passed >= half {
                return Some((value, runs));
            }
        }
        None
    }

    pub fn mean(&self) -> Option<f64> {
        if self.by_value.is_empty() {
            return None;
        }
        let sum: f64 = self.iter().map(|(value, runs)| value as f64 * runs.count as f64).sum();
        Some(sum / self.count() as f64)
    }
}

/// A row for each series. The last four columns are of finished runs, and are empty if there is none.
pub fn summary<'a>(results: impl IntoIterator<Item = (&'a Series, &'a Tally)>) -> Records {
    let mut rows = Vec::new();
    for (series, tally) in results {
        let mut row = series_fields(series);
        row.extend([
            Field::number(tally.runs()),
            Field::number(tally.found.count()),
            Field::number(tally.stuck.count()),
            Field::number(tally.impossible),
            Field::number(tally.over_budget.count()),
            number_or_blank(tally.placements.least()),
            number_or_blank(tally.placements.median().map(|(median, _)| median)),
            number_or_blank(tally.placements.most()),
            number_or_blank(tally.finished_lengths().mean().map(|mean| format!("{mean:.2}"))),
        ]);
        rows.push(row);
    }
    let columns = &[
        "method",
        "rows",
        "cols",
        "runs",
        "found",
        "stuck",
        "impossible",
        "stopped",
        "least_placements",
        "median_placements",
        "most_placements",
        "mean_length",
    ];
    Records::new(columns, rows)
}

/// A row for each length that runs of a series reached with one outcome.
pub fn lengths<'a>(results: impl IntoIterator<Item = (&'a Series, &'a Tally)>) -> Records {
    let mut rows = Vec::new();
    for (series, tally) in results {
        for (outcome, lengths) in
            [("stopped", &tally.over_budget), ("stuck", &tally.stuck), ("found", &tally.found)]
        {
            for (length, runs) in lengths.iter() {
                let mut row = series_fields(series);
                row.extend([Field::text(outcome), Field::number(length), Field::number(runs.count)]);
                rows.push(row);
            }
        }
    }
    Records::new(&["method", "rows", "cols", "outcome", "length", "runs"], rows)
}

fn series_fields(series: &Series) -> Vec<Field> {
    vec![
        Field::text(series.method.short_name()),
        Field::number(series.size.rows()),
        Field::number(series.size.cols()),
    ]
}

fn number_or_blank(number: Option<impl ToString>) -> Field {
    number.map_or(Field::text(""), Field::number)
}
