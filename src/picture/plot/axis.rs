//! An axis: its range, its scale and its ticks.

use crate::words::{grouped, power_of_ten};

/// A linear axis has about this many ticks, and a logarithmic one no more than twice as many.
const TICKS: f64 = 6.0;
/// Higher powers of ten are written with an exponent.
const MOST_ZEROS: i32 = 9;

/// One side of a plot.
pub struct Axis {
    pub name: String,
    low: f64,
    high: f64,
    is_logarithmic: bool,
    /// Values and their labels, from the lowest.
    pub(super) ticks: Vec<(f64, String)>,
}

impl Axis {
    /// From `low` to `high`, with ticks at round whole numbers.
    pub fn linear(name: impl Into<String>, low: f64, high: f64) -> Self {
        let high = high.max(low + 1.0);
        let step = round_step((high - low) / TICKS);
        let mut ticks = Vec::new();
        for multiple in (low / step).ceil() as i64..=(high / step).floor() as i64 {
            let value = multiple as f64 * step;
            ticks.push((value, grouped(value)));
        }
        Self { name: name.into(), low, high, is_logarithmic: false, ticks }
    }

    /// From 0 to the first round number that is at least `most`.
    pub fn up_to(name: impl Into<String>, most: f64) -> Self {
        let step = round_step(most / TICKS);
        Self::linear(name, 0.0, (most / step).ceil() * step)
    }

    /// From 0% to 100%.
    pub fn per_cent(name: impl Into<String>) -> Self {
        let mut axis = Self::linear(name, 0.0, 100.0);
        for (_, label) in &mut axis.ticks {
            label.push('%');
        }
        axis
    }

    /// Between the powers of ten that enclose `least` and `most`. Values below 1 are drawn at its foot.
    pub fn logarithmic(name: impl Into<String>, least: f64, most: f64) -> Self {
        let lowest = least.max(1.0).log10().floor() as i32;
        let highest = (most.max(1.0).log10().ceil() as i32).max(lowest + 1);
        let step = round_step(f64::from(highest - lowest) / (2.0 * TICKS)) as usize;
        let mut ticks = Vec::new();
        for power in (lowest..=highest).step_by(step) {
            let value = 10_f64.powi(power);
            let label = if highest <= MOST_ZEROS { grouped(value) } else { power_of_ten(power as usize) };
            ticks.push((value, label));
        }
        let [low, high] = [lowest, highest].map(|power| 10_f64.powi(power));
        Self { name: name.into(), low, high, is_logarithmic: true, ticks }
    }

    /// The labels at 0, 1, 2 and so on.
    pub fn of_labels(name: impl Into<String>, labels: impl IntoIterator<Item = String>) -> Self {
        let mut ticks = Vec::new();
        for label in labels {
            ticks.push((ticks.len() as f64, label));
        }
        let high = ticks.len().max(1) as f64 - 0.5;
        Self { name: name.into(), low: -0.5, high, is_logarithmic: false, ticks }
    }

    /// From `low` to `high`, with no name and no ticks.
    pub fn bare(low: f64, high: f64) -> Self {
        // A single value lies at the top.
        let low = if low < high { low } else { high - 1.0 };
        Self { name: String::new(), low, high, is_logarithmic: false, ticks: Vec::new() }
    }

    /// The same, with a tick at each end.
    pub fn with_ends_labelled(low: f64, high: f64, decimals: usize) -> Self {
        let mut ticks = [low, high].map(|end| (end, format!("{end:.decimals$}"))).to_vec();
        ticks.dedup();
        Self { ticks, ..Self::bare(low, high) }
    }

    /// The value that lies a `share` of the way along the axis.
    pub(super) fn value_at(&self, share: f64) -> f64 {
        let share = share.clamp(0.0, 1.0);
        if self.is_logarithmic {
            return self.low * (self.high / self.low).powf(share);
        }
        self.low + share * (self.high - self.low)
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        let value = value.clamp(self.low, self.high);
        if self.is_logarithmic {
            return (value.ln() - self.low.ln()) / (self.high.ln() - self.low.ln());
        }
        (value - self.low) / (self.high - self.low)
    }
}

/// The first of 1, 2, 5, 10, 20 and so on that is at least `least`.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.max(1.0).log10().floor());
    for factor in [1.0, 2.0, 5.0] {
        if factor * power >= least {
            return factor * power;
        }
    }
    10.0 * power
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(axis: &Axis) -> Vec<&str> {
        axis.ticks.iter().map(|(_, label)| label.as_str()).collect()
    }

    #[test]
    fn ticks_are_round_and_enclose_the_values() {
        assert_eq!(labels(&Axis::up_to("", 0.0)), ["0", "1"]);
        assert_eq!(labels(&Axis::up_to("", 2100.0)), ["0", "500", "1,000", "1,500", "2,000", "2,500"]);
        assert_eq!(labels(&Axis::linear("", 3.5, 64.5)), ["20", "40", "60"]);
        assert_eq!(labels(&Axis::logarithmic("", 100.0, 100.0)), ["100", "1,000"]);
        assert_eq!(labels(&Axis::logarithmic("", 1.0, 2e39))[..2], ["10⁰", "10⁵"]);

        let axis = Axis::logarithmic("", 25.0, 8840.0);
        assert_eq!(labels(&axis), ["10", "100", "1,000", "10,000"]);
        assert!((axis.share(100.0) - 1.0 / 3.0).abs() < 1e-9);
    }

    #[test]
    fn a_place_on_an_axis_gives_back_its_value() {
        for axis in [Axis::logarithmic("", 25.0, 8840.0), Axis::bare(40.0, 500.0), Axis::bare(100.0, 100.0)] {
            assert!((axis.value_at(axis.share(100.0)) - 100.0).abs() < 1e-9);
        }
    }
}
