//! What a count will take, from a model of how many frontiers each step leaves.
//!
//! The constants are fitted to 23 counts, 3 to 8 wide. `docs/performance.md` compares forecasts with runs.

use super::cut::{Ends, Side};
use super::degrees::{ENDS, SLOTS, TIE};
use super::half::Half;
use super::passes::MOST_STEPS_EARLY;
use super::plan::Plan;

/// A count within both of these is quick: it begins unasked, and takes the place of an estimate.
pub const QUICK_SECONDS: f64 = 3.0;
pub const QUICK_BYTES: f64 = 400e6;

/// The tables and buffers that every count has, whatever its size.
const FIXED_BYTES: f64 = 20e6;

/// Roughly what a count will take.
#[derive(Clone, Copy, Default)]
pub struct Forecast {
    /// On one core.
    pub seconds: f64,
    /// The most that it takes, however large its budget is.
    pub bytes: f64,
    /// The model's best guess.
    pub(super) likely_bytes: f64,
    /// What it needs however many passes it makes.
    pub(super) least_bytes: f64,
}

impl Forecast {
    pub(super) fn of(plan: &Plan) -> Self {
        let efforts = Efforts::of(plan);
        let mut forecast = Self { seconds: efforts.join, ..Self::default() };
        let mut pass_bytes = 0.0_f64;
        for (half, seconds_from) in plan.halves.iter().zip(&efforts.seconds_from) {
            forecast.seconds += seconds_from[0];
            let divisible_from =
                half.steps_to_settle(plan.first_stage_of_cut()).saturating_sub(MOST_STEPS_EARLY);
            for index in 0..half.steps.len() {
                let layer = frontiers(plan, half, index) * (5.0 + 4.0 * digits(index));
                if index < divisible_from {
                    // A step holds the old layer and the new.
                    forecast.least_bytes = forecast.least_bytes.max(2.0 * layer);
                } else {
                    // A pass holds only part of them.
                    pass_bytes = pass_bytes.max(0.5 * layer);
                }
            }
        }
        forecast.likely_bytes = pass_bytes.max(forecast.least_bytes);
        // Each half has layers of its own, unless it is the other's image.
        forecast.bytes = FIXED_BYTES + plan.halves.len() as f64 * margin(plan) * forecast.likely_bytes;
        forecast
    }

    /// Whether it is quick on two cores. The real number is left out, so that a seed repeats on any machine.
    pub fn is_quick(self, budget: usize) -> bool {
        self.seconds / 2.0 <= QUICK_SECONDS && self.bytes <= QUICK_BYTES.min(budget as f64)
    }

    /// The forecast within a budget of so many bytes. Passes that divide early repeat some work.
    pub(super) fn within(mut self, budget: usize) -> Self {
        let shortfall = self.likely_bytes / budget as f64;
        if shortfall > 1.0 {
            self.seconds *= shortfall.sqrt();
        }
        self
    }
}

/// The seconds that each part of a count would take in one pass. Progress is measured in these.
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
                let frontiers = frontiers(plan, half, index);
                // Small layers have small groups, where the cost of each group tells.
                let nanoseconds = frontiers * (11.0 + 3.0 * digits(index)) + 14_000.0 * frontiers.sqrt();
                seconds_from[index] = seconds_from[index + 1] + nanoseconds / 1e9;
            }
            efforts.seconds_from.push(seconds_from);
            efforts.join += frontiers(plan, half, half.steps.len() - 1) * 45e-9;
        }
        efforts
    }

    /// The seconds for the rest of a half, once so many steps are taken.
    pub fn left(&self, side: Side, taken: usize) -> f64 {
        let half = if side == Side::Upper { 0 } else { self.seconds_from.len() - 1 };
        self.seconds_from[half][taken]
    }
}

/// By how much the model's memory is multiplied to be safe.
///
/// The model stops its growth four rows from the edge. So it is too high for a symmetric half of just that
/// depth, and for other halves it has been up to three times too low.
fn margin(plan: &Plan) -> f64 {
    if plan.halves.len() == 1 && plan.cut.board.size().rows() == 8 { 1.25 } else { 4.0 }
}

/// How many frontiers a step leaves, in all passes together.
fn frontiers(plan: &Plan, half: &Half, index: usize) -> f64 {
    // The more rows lie behind, the more pairings can be reached.
    let rows = index as f64 / f64::from(plan.cut.board.size().cols());
    let by_depth = libm::pow(1.43, rows.min(4.0) / 4.0);

    let mut frontiers = 0.3;
    for slot in (0..SLOTS).filter(|slot| *slot != TIE && !ENDS.contains(slot)) {
        frontiers *= match half.steps[index].after.decided[slot] {
            0 => 1.0,
            1 => 1.81 * by_depth,
            _ => 2.45 * by_depth,
        };
    }
    frontiers *= match plan.cut.ends {
        Ends::None => 1.0,
        Ends::Start { .. } => 0.85,
        Ends::ByColour(_) => 1.9,
    };
    if plan.cut.mirror.is_some() && index + 1 >= half.steps_to_settle(plan.first_stage_of_cut()) {
        frontiers *= 0.76;
    }
    frontiers
}

/// A count gains about a bit with each step, and its first digit lasts longer.
fn digits(index: usize) -> f64 {
    (index.saturating_sub(20) / 32 + 1) as f64
}

#[cfg(test)]
mod tests {
    use super::super::memory::Budget;
    use super::super::passes;
    use super::*;
    use crate::board::{Board, Square};
    use crate::count::{Limits, Question, Tours};
    use crate::stop::Unwatched;

    fn plan(size: &str, holes: &[Square], tours: Tours) -> Plan {
        let board = Board::with_holes(size.parse().unwrap(), holes.iter().copied()).unwrap();
        Plan::best(&Question { board, tours }).unwrap()
    }

    #[test]
    fn a_count_claims_no_more_memory_than_its_forecast() {
        let corner = Square::new(0, 0);
        for plan in [
            plan("6", &[], Tours::All),
            plan("6x7", &[], Tours::From(corner)),
            plan("7", &[corner], Tours::Closed),
        ] {
            let budget = Budget::new(1 << 40);
            Limits::default().run(&mut Unwatched, |workers| passes::count(&plan, &budget, workers)).unwrap();
            assert!(budget.peak() as f64 <= Forecast::of(&plan).bytes - FIXED_BYTES, "{}", plan.cut.board);
        }
    }

    /// These take too long to run here. The megabytes are the measured peaks of the whole program.
    #[test]
    fn the_forecast_covers_the_large_counts_and_is_at_most_four_times_too_high() {
        for (size, tours, megabytes) in [
            ("7x9", Tours::All, 277.0),
            ("7x10", Tours::Closed, 114.0),
            ("8", Tours::Closed, 279.0),
            ("8", Tours::All, 2010.0),
            ("8x9", Tours::Closed, 614.0),
            ("8x10", Tours::Closed, 3043.0),
        ] {
            let forecast = Forecast::of(&plan(size, &[], tours)).bytes / 1e6;
            assert!((megabytes..4.0 * megabytes).contains(&forecast), "{size}: {forecast}");
        }
    }
}
