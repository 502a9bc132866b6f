//! Dividing a count into passes, each of which needs only part of the frontiers.
//!
//! Once a square of the cut can get no more moves, frontiers that differ in its degree never merge.
//! So a pass keeps one degree for it in the upper half and the rest in the lower, and the passes add up.
//! A pass divides again at the next square. They form a tree, in which no work is repeated.
//!
//! If memory is short, a pass divides some steps before the square is settled. Its parts then have
//! some frontiers in common, and each works those out again.

use std::sync::Arc;

use num_bigint::BigUint;

use super::cut::Side;
use super::degrees::{Bounds, Degrees, ENDS, SLOTS, Slot, TIE};
use super::forecast::{Efforts, Forecast};
use super::half::Half;
use super::join::Joiner;
use super::layer::Layer;
use super::memory::Budget;
use super::plan::Plan;
use super::sweep::Advance;
use super::tables::Tables;
use crate::count::{CountError, Workers};

/// A pass that takes less memory than this is not worth dividing.
const FEWEST_BYTES_TO_DIVIDE: usize = 1 << 20;
/// Memory is short if what is left would not hold a pass's layers this many times over.
const ROOM_TO_GROW: usize = 5;
/// Dividing any earlier than this before a square is settled would save next to nothing.
pub const MOST_STEPS_EARLY: usize = 8;

/// The number of tours, each with its weight.
pub fn count(plan: &Plan, budget: &Budget, workers: &Workers) -> Result<BigUint, CountError> {
    let tables = Tables::new(budget);
    let is_tight = Forecast::of(plan).likely_bytes > budget.left() as f64;
    let joiner = Joiner::new(plan, &tables);
    let runner = Runner { plan, budget, tables: &tables, joiner, efforts: Efforts::of(plan), is_tight };

    let layer = Arc::new(Layer::first(budget)?);
    let last = Bounds { least: Degrees::default(), most: plan.whole };
    let sweep = |side| Sweep { half: plan.half(side), layer: layer.clone(), taken: 0, last };
    let pass = Pass {
        upper: sweep(Side::Upper),
        lower: sweep(Side::Lower),
        stage: 0,
        is_symmetric: plan.halves.len() == 1,
    };
    drop(layer);
    runner.run(pass, workers)
}

/// How far a pass has come across one half.
#[derive(Clone)]
struct Sweep<'a> {
    half: &'a Half,
    /// It may be a larger pass's layer, of which only some is within the bounds.
    layer: Arc<Layer<'a>>,
    taken: usize,
    /// The degrees that the pass wants after the last step.
    last: Bounds,
}

impl Sweep<'_> {
    fn bounds(&self) -> Bounds {
        self.half.outlook(self.taken).bounds(self.last)
    }

    fn steps_left(&self) -> usize {
        self.half.steps.len() - self.taken
    }

    fn steps_to_settle(&self, lowest: Slot) -> usize {
        self.half.steps_to_settle(lowest).saturating_sub(self.taken)
    }

    /// The same sweep, for these degrees in the slots from `lowest` up.
    fn narrowed(&self, degrees: Degrees, lowest: Slot) -> Self {
        let least = degrees.down_to(lowest);
        let most_below = self.last.most.0 - self.last.most.down_to(lowest).0;
        Self { last: Bounds { least, most: Degrees(least.0 + most_below) }, ..self.clone() }
    }

    /// The memory of the frontiers that it goes on from.
    fn bytes(&self) -> usize {
        self.layer.bytes_within(self.bounds())
    }
}

struct Pass<'a> {
    upper: Sweep<'a>,
    lower: Sweep<'a>,
    /// How many stages have their degrees chosen.
    stage: usize,
    /// Whether the lower half is the upper one's image, and wants the same degrees. One sweep then does for both.
    is_symmetric: bool,
}

impl Pass<'_> {
    fn bytes(&self) -> usize {
        if self.is_symmetric { self.upper.bytes() } else { self.upper.bytes() + self.lower.bytes() }
    }
}

/// What a pass does next.
enum Next {
    Advance(Side),
    /// By the degrees of the next stage, whose lowest slot is this.
    Divide(Slot),
    Join,
    /// One half has no frontier left.
    Fail,
}

struct Runner<'t, 'a> {
    plan: &'a Plan,
    budget: &'a Budget,
    tables: &'t Tables<'a>,
    joiner: Joiner<'t, 'a>,
    efforts: Efforts,
    /// Whether memory is likely to be short.
    is_tight: bool,
}

impl<'a> Runner<'_, 'a> {
    fn run(&self, mut pass: Pass<'a>, workers: &Workers) -> Result<BigUint, CountError> {
        let whole_effort = self.effort_left(&pass, [0, 0]);
        let share_done = |effort_left: f64| (1.0 - effort_left / whole_effort) as f32;
        loop {
            let done = share_done(self.effort_left(&pass, [0, 0]));
            match self.next(&pass) {
                Next::Advance(side) => {
                    let steps = if side == Side::Upper { [1, 0] } else { [0, 1] };
                    let done_after = share_done(self.effort_left(&pass, steps));
                    self.advance(&mut pass, side, &workers.between(done, done_after))?;
                }
                Next::Divide(lowest) => return self.run_parts(pass, lowest, &workers.between(done, 1.0)),
                Next::Fail => return Ok(BigUint::ZERO),
                Next::Join => {
                    let range = pass.upper.last.least..=pass.upper.last.most;
                    return self.joiner.join(
                        [&pass.upper.layer, &pass.lower.layer],
                        range,
                        &workers.between(done, 1.0),
                    );
                }
            }
        }
    }

    /// The effort that a pass has left after so many more steps in each half.
    fn effort_left(&self, pass: &Pass, [upper_steps, lower_steps]: [usize; 2]) -> f64 {
        let mut effort = self.efforts.left(Side::Upper, pass.upper.taken + upper_steps) + self.efforts.join;
        if !pass.is_symmetric {
            effort += self.efforts.left(Side::Lower, pass.lower.taken + lower_steps);
        }
        effort
    }

    fn next(&self, pass: &Pass) -> Next {
        let [upper, lower] = [&pass.upper, &pass.lower];
        if upper.layer.is_empty() || lower.layer.is_empty() {
            return Next::Fail;
        }
        if upper.steps_left() == 0 && lower.steps_left() == 0 {
            return Next::Join;
        }
        let mut steps_behind = [upper.steps_left(), lower.steps_left()];
        if let Some(&lowest) = self.plan.stages.get(pass.stage) {
            let to_settle = [upper.steps_to_settle(lowest), lower.steps_to_settle(lowest)];
            if self.should_divide(pass, to_settle[0].max(to_settle[1])) {
                return Next::Divide(lowest);
            }
            if to_settle != [0, 0] {
                steps_behind = to_settle;
            }
        }
        Next::Advance(if steps_behind[0] >= steps_behind[1] { Side::Upper } else { Side::Lower })
    }

    fn should_divide(&self, pass: &Pass, steps_to_settle: usize) -> bool {
        if steps_to_settle <= 1 {
            // Each part can take the last step for itself, as no two of them make the same frontier.
            return pass.bytes() >= FEWEST_BYTES_TO_DIVIDE;
        }
        if pass.stage == 0 {
            // The ends take many steps to settle, so only the first layer is worth keeping meanwhile.
            return self.is_tight;
        }
        let has_ends_to_settle = pass.upper.steps_to_settle(TIE) + pass.lower.steps_to_settle(TIE) > 0;
        if has_ends_to_settle || steps_to_settle > MOST_STEPS_EARLY {
            return false;
        }
        pass.bytes() * ROOM_TO_GROW > self.budget.left()
    }

    fn advance(&self, pass: &mut Pass<'a>, side: Side, workers: &Workers) -> Result<(), CountError> {
        let sweep = if side == Side::Upper { &mut pass.upper } else { &mut pass.lower };
        let step = &sweep.half.steps[sweep.taken];
        let advance = Advance {
            old: &sweep.layer,
            before: sweep.bounds(),
            after: step.after.bounds(sweep.last),
            step,
            tables: self.tables,
            budget: self.budget,
        };
        sweep.layer = Arc::new(advance.run(workers)?);
        sweep.taken += 1;
        if pass.is_symmetric {
            pass.lower = pass.upper.clone();
        }
        Ok(())
    }

    fn run_parts(&self, pass: Pass<'a>, lowest: Slot, workers: &Workers) -> Result<BigUint, CountError> {
        let mut parts = self.divide(&pass, lowest);
        // The layers are freed when the last part has taken a step, so the largest part goes last.
        drop(pass);
        parts.sort_by_key(|&(_, bytes)| bytes);

        let all_bytes: usize = parts.iter().map(|(_, bytes)| bytes).sum();
        let mut bytes_done = 0;
        let mut total = BigUint::ZERO;
        for (part, bytes) in parts {
            let from = bytes_done as f32 / all_bytes as f32;
            bytes_done += bytes;
            total += self.run(part, &workers.between(from, bytes_done as f32 / all_bytes as f32))?;
        }
        Ok(total)
    }

    /// A part, with its size, for each choice of degrees in the next stage. Those that have no tour,
    /// or that mirror another, are left out.
    fn divide(&self, pass: &Pass<'a>, lowest: Slot) -> Vec<(Pass<'a>, usize)> {
        let chosen = if pass.stage == 0 { SLOTS } else { self.plan.stages[pass.stage - 1] };
        let mut choices = vec![pass.upper.last.least];
        for slot in (lowest..chosen).rev() {
            let mut longer = Vec::new();
            for choice in choices {
                for degree in 0..=self.plan.whole.of(slot) {
                    longer.push(choice.plus(slot, degree));
                }
            }
            choices = longer;
        }

        let mut parts = Vec::new();
        for degrees in choices {
            let has_its_ends_tied = degrees.of(TIE) == degrees.of(ENDS[0]) + degrees.of(ENDS[1]);
            if !has_its_ends_tied || self.plan.multiplicity(degrees, lowest) == 0 {
                continue;
            }
            let upper = pass.upper.narrowed(degrees, lowest);
            let lower = pass.lower.narrowed(self.plan.partner(degrees), lowest);
            let is_symmetric = pass.is_symmetric && upper.last.least == lower.last.least;
            let [upper_bytes, lower_bytes] = [upper.bytes(), lower.bytes()];
            if upper_bytes > 0 && lower_bytes > 0 {
                let bytes = if is_symmetric { upper_bytes } else { upper_bytes + lower_bytes };
                parts.push((Pass { upper, lower, stage: pass.stage + 1, is_symmetric }, bytes));
            }
        }
        parts
    }
}
