//! What a count will take, from a model of how large a layer each step leaves.
//!
//! The constants are fitted to counts 3 to 10 wide. `docs/performance.md` compares forecasts with runs.

use std::ops::Range;

use super::cut::{Ends, Side};
use super::degrees::TIE;
use super::half::Half;
use super::plan::Plan;
use crate::count::{CountError, Question};
use crate::words::bytes_rounded_up;

/// A count within both of these is quick: it begins unasked, and takes the place of an estimate.
pub const QUICK_SECONDS: f64 = 3.0;
pub const QUICK_BYTES: f64 = 400e6;

/// The tables and buffers that every count has, whatever its size.
const FIXED_BYTES: f64 = 20e6;
/// The share of a divided layer that the largest pass has. Only one pass is at work at a time.
const PART_IN_MEMORY: f64 = 0.25;
/// A step frees the old layer as it makes the new one, so it holds little more than one.
const LAYERS_AT_ONCE: f64 = 1.25;
/// What a packed layer takes, as a share of a plain one.
const PACKED_SHARE: f64 = 0.4;
/// What a count takes with its waiting layers packed, as a share of what it would take with all of them plain.
const SHARE_WITH_PACKING: f64 = 0.75;
/// The share of a budget that holds layers while the rest of them go to the disk.
const BUDGET_FOR_LAYERS: f64 = 0.3;
/// The share of its budget that such a count takes in all. The rest is kept for groups that may never come.
const BUDGET_TAKEN: f64 = 0.75;
/// Layers of this size take twice as long, since the system can no longer cache their files.
const UNCACHED_BYTES: f64 = 20e9;

/// Roughly what a count will take.
#[derive(Clone, Copy, Default)]
pub struct Forecast {
    /// On one core.
    pub seconds: f64,
    /// Those of the seconds that come before the count divides. Every share of it takes them again.
    pub first_seconds: f64,
    /// The most memory at any one time.
    pub bytes: f64,
    /// The most temporary files at any one time.
    pub disk_bytes: f64,
}

impl Forecast {
    /// With memory to spare, and no layer packed.
    pub(super) fn of(plan: &Plan) -> Self {
        let efforts = Efforts::of(plan);
        let mut forecast = Self { seconds: efforts.join, bytes: FIXED_BYTES, ..Self::default() };
        for (half, seconds_from) in plan.halves.iter().zip(&efforts.seconds_from) {
            forecast.seconds += seconds_from[0];
            let shared = half.steps_to_divide(plan.first_stage_of_cut());
            forecast.first_seconds += seconds_from[0] - seconds_from[shared];
            forecast.bytes += LAYERS_AT_ONCE * most_bytes(plan, half, shared);
        }
        forecast
    }

    /// For some counts, one after another, in a journal or not.
    pub fn of_all(questions: &[Question], budget: usize) -> Result<Self, CountError> {
        let mut all = Self::default();
        for question in questions {
            if let Some(plan) = super::plan(question)? {
                all = all.and_then(Self::of(&plan).within(budget));
            }
        }
        Ok(all)
    }

    pub(super) fn and_then(self, next: Self) -> Self {
        Self {
            seconds: self.seconds + next.seconds,
            first_seconds: self.first_seconds.max(next.first_seconds),
            bytes: self.bytes.max(next.bytes),
            disk_bytes: self.disk_bytes.max(next.disk_bytes),
        }
    }

    /// The forecast within a budget of so many bytes.
    pub(super) fn within(self, budget: usize) -> Self {
        if self.bytes <= budget as f64 {
            return Self { bytes: FIXED_BYTES + (self.bytes - FIXED_BYTES) * SHARE_WITH_PACKING, ..self };
        }
        let slower = 1.2 + (self.bytes / UNCACHED_BYTES).min(1.0);
        Self {
            seconds: self.seconds * slower,
            first_seconds: self.first_seconds * slower,
            bytes: budget as f64 * BUDGET_TAKEN,
            disk_bytes: (self.bytes - budget as f64 * BUDGET_FOR_LAYERS) * PACKED_SHARE,
        }
    }

    /// The seconds for a share of its parts, from 0 to 1.
    pub fn seconds_for(self, share: f64) -> f64 {
        if share == 0.0 { 0.0 } else { self.first_seconds + share * (self.seconds - self.first_seconds) }
    }

    /// Whether it is quick on two cores. The real number is left out, so that a seed repeats on any machine.
    pub fn is_quick(self) -> bool {
        self.seconds / 2.0 <= QUICK_SECONDS && self.bytes <= QUICK_BYTES && self.disk_bytes == 0.0
    }

    /// `2.7 GB of RAM`, or `14 GB of RAM and 30 GB of disk`.
    pub fn room_in_words(self) -> String {
        let memory = format!("{} of RAM", bytes_rounded_up(self.bytes));
        if self.disk_bytes == 0.0 {
            return memory;
        }
        format!("{memory} and {} of disk", bytes_rounded_up(self.disk_bytes))
    }
}

/// The seconds that each step of a count would take in one pass. Progress is measured in these.
pub struct Efforts {
    /// For each half, the seconds from each step to the last.
    seconds_from: Vec<Vec<f64>>,
    pub join: f64,
}

impl Efforts {
    pub fn of(plan: &Plan) -> Self {
        let mut efforts = Self { seconds_from: Vec::new(), join: 0.0 };
        for half in &plan.halves {
            let mut seconds_from = vec![0.0; half.steps.len() + 1];
            for index in (0..half.steps.len()).rev() {
                let bytes = layer_bytes(plan, half, index);
                // Small layers have small groups, where the cost of each group tells.
                let nanoseconds = 1.5 * bytes + 140.0 * bytes.sqrt();
                seconds_from[index] = seconds_from[index + 1] + nanoseconds / 1e9;
            }
            efforts.seconds_from.push(seconds_from);
            efforts.join += layer_bytes(plan, half, half.steps.len() - 1) * 1.5e-9;
        }
        efforts
    }

    /// The seconds for the step that follows so many.
    pub fn of_step(&self, side: Side, taken: usize) -> f64 {
        self.left(side, taken) - self.left(side, taken + 1)
    }

    /// The seconds for the rest of a half, once so many steps are taken.
    pub fn left(&self, side: Side, taken: usize) -> f64 {
        let half = if side == Side::Upper { 0 } else { self.seconds_from.len() - 1 };
        self.seconds_from[half][taken]
    }
}

/// The most that a half's layers take at once, if its passes share so many steps.
fn most_bytes(plan: &Plan, half: &Half, shared: usize) -> f64 {
    let largest = |steps: Range<usize>| steps.map(|index| layer_bytes(plan, half, index)).fold(0.0, f64::max);
    let before_dividing = largest(0..shared);
    let in_a_pass = PART_IN_MEMORY * largest(shared..half.steps.len());
    // Ends, and squares that settle early, divide a count so soon that little waits while its passes grow.
    if plan.cut.ends != Ends::None || plan.cut.settles_any_early() {
        return before_dividing.max(in_a_pass);
    }
    before_dividing + in_a_pass
}

/// How large a layer a step leaves, in all passes together.
fn layer_bytes(plan: &Plan, half: &Half, index: usize) -> f64 {
    // The more rows lie behind, the more pairings can be reached.
    let rows = index as f64 / f64::from(plan.cut.board.size().cols());
    let by_depth = libm::pow(1.1416, rows.min(3.5));

    let mut bytes = 0.1028;
    // Few frontiers have their end on any one square, so a square adds little if that is all that it was offered.
    let offer_of_ends = half.steps_to_settle(TIE);
    let before_ends = half.outlook(offer_of_ends.saturating_sub(1)).decided;
    let after_ends = half.outlook(offer_of_ends).decided;
    for slot in 0..TIE {
        let began_as_an_end = index + 1 >= offer_of_ends && before_ends[slot] == 0 && after_ends[slot] == 1;
        let moves = half.steps[index].after.decided[slot].saturating_sub(began_as_an_end.into());
        bytes *= match moves {
            0 => 1.0,
            1 => 1.96 * by_depth,
            _ => 2.69 * by_depth,
        };
    }
    bytes *= match plan.cut.ends {
        Ends::None => 1.0,
        // One half has only the start, which is on the cut anyway, and the other only the other end.
        Ends::Start { .. } if plan.cut.is_folded => 2.6,
        Ends::Start { .. } if plan.cut.starts().len() == 1 => 2.9,
        Ends::Start { .. } => 3.7,
        Ends::ByColour(_) => 7.49,
    };
    // Settling squares early makes passes smaller, but their sum larger.
    if plan.cut.settles_any_early() {
        bytes *= 1.4;
    }
    if plan.cut.mirror.is_some() && index >= half.steps_to_settle(plan.first_stage_of_cut()) {
        bytes *= 0.5;
    }
    // A part of 10×10 had layers so much larger than the rest of the model gives.
    if plan.cut.is_for_a_cluster() {
        bytes *= 1.5;
    }
    // A count gains about a bit with each step.
    bytes * (1.0 + index.saturating_sub(30) as f64 / 32.0)
}
