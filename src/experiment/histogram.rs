//! Runs, counted by some number.

use std::collections::BTreeMap;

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
