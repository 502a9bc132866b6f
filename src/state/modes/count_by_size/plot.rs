//! The table as a plot, on a log scale.

use super::LARGEST_SIDE;
use super::entry::{Entry, Known};
use crate::picture::{Axis, Curve, Plot, Style, Value};
use crate::state::LongCounts;

/// Each value is tagged with the place of its entry.
pub fn of(entries: &[Entry], long_counts: &LongCounts) -> Plot<usize> {
    let curve = |name: &str| Curve { name: name.to_owned(), values: Vec::new() };
    let mut all = curve("All tours");
    let mut closed = curve("Closed tours (even sides only)");
    let mut most = 1.0_f64;
    for (index, entry) in entries.iter().enumerate() {
        let Some(value) = value(index, entry, long_counts) else { continue };
        most = most.max(value.y);
        if entry.is_closed() {
            closed.values.push(value);
        } else {
            all.values.push(value);
        }
    }
    Plot {
        x: Axis::of_labels("Board", (1..=LARGEST_SIDE).map(|side| format!("{side}×{side}"))),
        y: Axis::logarithmic("Tours on a log scale, which has no place for 0", 1.0, most),
        style: Style::Lines,
        curves: vec![all, closed],
        hollow_means: "published or estimated",
        guide: None,
    }
}

fn value(index: usize, entry: &Entry, long_counts: &LongCounts) -> Option<Value<usize>> {
    let known = entry.known(long_counts)?;
    let count: f64 = known.digits().parse().ok()?;
    if count == 0.0 {
        return None;
    }
    let side = entry.size().rows();
    let tours = if entry.is_closed() { "closed tours" } else { "all tours" };
    let words = format!("{}, {tours}: {} ({})", entry.size(), known.written(), entry.provenance(&known));
    let mut value = Value::new(f64::from(side - 1), count, words, index);
    // A line from 1×1 would pass over the three boards that have no tour.
    value.is_on_line = side > 1;
    value.is_hollow = !matches!(known, Known::Computed(_));
    Some(value)
}
