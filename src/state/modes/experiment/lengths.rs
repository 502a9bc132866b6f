//! The histogram of how far the runs on one board got.

use std::collections::BTreeMap;

use super::results::{Entry, Results};
use super::{Design, RunId, STOPPED};
use crate::board::Size;
use crate::experiment::{Histogram, Runs};
use crate::picture::{Axis, Curve, Plot, Style, Value};
use crate::words::{counted, grouped, with_a_decimal};

/// With more bars than this, neighbouring lengths share one.
const MOST_BARS: u64 = 72;
/// The axis spans at least this many bins, if the board has as many squares.
const FEWEST_BINS: u64 = 8;
/// The share of a bin that its bars fill.
const FILL: f64 = 0.84;

/// The methods' bars stand side by side. Stopped runs stand on top of the finished ones.
pub fn plot(design: &Design, results: &Results, size: Size) -> Plot<RunId> {
    let on_board = || results.entries.iter().enumerate().filter(|(_, entry)| entry.series.size == size);
    let area = size.area() as u64;
    let shortest = on_board().filter_map(|(_, entry)| entry.tally.lengths().least()).min().unwrap_or(1);
    let methods = design.methods.len() as u64;
    let bins = Bins { area, width: (area - shortest).div_ceil(MOST_BARS / methods).max(1) };
    let bar_width = FILL * bins.width as f64 / methods as f64;

    let mut curves = Vec::new();
    for method in &design.methods {
        curves.push(Curve { name: method.short_name(), values: Vec::new() });
    }
    for (index, entry) in on_board() {
        let curve = &mut curves[entry.method];
        if let Some(mean) = entry.tally.finished_lengths().mean() {
            curve.name += &format!(" (finished runs average {})", with_a_decimal(mean));
        }
        let offset = bar_width * (entry.method as f64 - (methods - 1) as f64 / 2.0);
        curve.values = bars(index, entry, bins, offset);
    }

    let tallest = curves.iter().flat_map(|curve| &curve.values).map(|value| value.y).fold(0.0, f64::max);
    let first_bin = bins.of(shortest).max(FEWEST_BINS.min(area - 1));
    let left = bins.middle(first_bin) - bins.width as f64;
    let right = bins.middle(0) + bins.width as f64 * 0.75;
    let mut across = "Squares in the longest path of a run".to_owned();
    if bins.width > 1 {
        across += &format!(", in groups of {}. Full tours have a bar of their own", grouped(bins.width));
    }
    Plot {
        x: Axis::linear(across, left.max(0.0), right),
        y: Axis::up_to(format!("Runs on {size}, by how far they got"), tallest),
        style: Style::Bars { width: bar_width },
        curves,
        hollow_means: STOPPED,
        guide: None,
    }
}

fn bars(index: usize, entry: &Entry, bins: Bins, offset: f64) -> Vec<Value<RunId>> {
    let name = entry.name();
    let finished = bins.fill(&entry.tally.finished_lengths());
    let stopped = bins.fill(&entry.tally.over_budget);
    let bar = |bin: u64, runs: Runs, foot: u64, what_they_did: &str| {
        let words = format!("{name}: {} {what_they_did} {}", counted(runs.count, "run"), bins.in_words(bin));
        let top = (foot + runs.count) as f64;
        let value =
            Value::new(bins.middle(bin) + offset, top, words, RunId { entry: index, run: runs.first });
        Value { span: Some((foot as f64, top)), ..value }
    };

    let mut bars = Vec::new();
    for (&bin, &runs) in &finished {
        bars.push(bar(bin, runs, 0, if bin == 0 { "toured" } else { "got stuck after" }));
    }
    for (&bin, &runs) in &stopped {
        let foot = finished.get(&bin).map_or(0, |runs| runs.count);
        bars.push(Value { is_hollow: true, ..bar(bin, runs, foot, &format!("{STOPPED}, having reached")) });
    }
    bars.sort_by(|one, other| one.x.total_cmp(&other.x));
    bars
}

/// Ranges of lengths, numbered downwards from the whole board. Bin 0 holds that length alone, so that
/// a near miss is never counted with the tours.
#[derive(Clone, Copy)]
struct Bins {
    area: u64,
    width: u64,
}

impl Bins {
    fn of(self, length: u64) -> u64 {
        (self.area - length).div_ceil(self.width)
    }

    fn fill(self, lengths: &Histogram) -> BTreeMap<u64, Runs> {
        let mut bins = BTreeMap::new();
        for (length, runs) in lengths.iter() {
            bins.entry(self.of(length)).or_insert(Runs::NONE).add(runs);
        }
        bins
    }

    fn middle(self, bin: u64) -> f64 {
        let first = self.area as f64 - (bin * self.width) as f64;
        first + (self.width - 1) as f64 / 2.0
    }

    fn in_words(self, bin: u64) -> String {
        if bin == 0 {
            return format!("all {}", counted(self.area, "square"));
        }
        let first = self.area.saturating_sub(bin * self.width).max(1);
        let last = self.area - (bin - 1) * self.width - 1;
        if first == last {
            counted(last, "square")
        } else {
            format!("{} to {}", grouped(first), counted(last, "square"))
        }
    }
}
