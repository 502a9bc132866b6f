//! Dividing a count into passes, each of which needs only some of the frontiers.
//!
//! Once a square of the cut can get no more moves, frontiers that differ in its degree never merge.
//! So a pass keeps one degree for it in the upper half and the rest in the lower, and the passes add up.
//! A pass divides again at the next square. They form a tree, in which no work is repeated.

use num_bigint::BigUint;

use super::cut::Side;
use super::degrees::{Bounds, Degrees, Slot};
use super::forecast::Efforts;
use super::half::Half;
use super::join::Joiner;
use super::layer::Layer;
use super::plan::Plan;
use super::store::{Packing, Store};
use super::sweep::Advance;
use super::tables::Tables;
use crate::count::{CountError, Workers};

/// A pass that takes less memory than this is not worth dividing.
const FEWEST_BYTES_TO_DIVIDE: usize = 1 << 20;
/// The passes that come from one as small as this run side by side, and no longer share out each step.
const MOST_BYTES_SIDE_BY_SIDE: usize = 32 << 20;
/// A count that would take more memory than this divides by its ends at once.
const MOST_BYTES_WITH_ALL_ENDS: usize = 1 << 30;

/// How far a pass has come across one half.
#[derive(Clone)]
struct Sweep<'a> {
    half: &'a Half,
    /// Its chunks may hold other passes' frontiers too.
    layer: Layer<'a>,
    taken: usize,
    /// The degrees that the pass wants after the last step.
    last: Bounds,
}

impl Sweep<'_> {
    fn bounds(&self) -> Bounds {
        self.half.outlook(self.taken).bounds(self.last)
    }

    fn steps_left(&self) -> usize {
        self.half.steps_to_settle(0).saturating_sub(self.taken)
    }

    fn steps_to_divide(&self, lowest: Slot) -> usize {
        self.half.steps_to_divide(lowest).saturating_sub(self.taken)
    }

    /// The same sweep, for these degrees in the slots from `lowest` up.
    fn narrowed(&self, degrees: Degrees, lowest: Slot) -> Self {
        let chosen = |others: Degrees| Degrees(degrees.down_to(lowest).0 + others.below(lowest).0);
        let last = Bounds { least: chosen(self.last.least), most: chosen(self.last.most) };
        let range = self.half.outlook(self.taken).bounds(last).range();
        Self { layer: Layer { chunks: self.layer.within(&range).to_vec() }, last, ..*self }
    }

    fn bytes(&self) -> usize {
        self.layer.bytes_within(self.bounds())
    }
}

struct Pass<'a> {
    upper: Sweep<'a>,
    /// `None` if the lower half is the upper one's image, and wants the same degrees.
    lower: Option<Sweep<'a>>,
    /// How many stages have their degrees chosen.
    stage: usize,
    /// The upper half's degrees in those stages.
    chosen: Degrees,
}

impl<'a> Pass<'a> {
    fn lower(&self) -> &Sweep<'a> {
        self.lower.as_ref().unwrap_or(&self.upper)
    }

    fn bytes(&self) -> usize {
        self.upper.bytes() + self.lower.as_ref().map_or(0, Sweep::bytes)
    }

    fn has_no_tour(&self) -> bool {
        self.upper.layer.chunks.is_empty() || self.lower().layer.chunks.is_empty()
    }

    /// The half that has more steps to go, unless neither has any.
    fn furthest_behind(&self, steps_to_go: impl Fn(&Sweep<'a>) -> usize) -> Option<Side> {
        match (steps_to_go(&self.upper), steps_to_go(self.lower())) {
            (0, 0) => None,
            (upper, lower) if upper >= lower => Some(Side::Upper),
            _ => Some(Side::Lower),
        }
    }
}

/// What the passes of one count share.
pub struct Passes<'t, 'a> {
    plan: &'a Plan,
    store: &'t Store<'a>,
    tables: &'t Tables<'a>,
    joiner: Joiner<'t, 'a>,
    efforts: Efforts,
    /// The ends take many steps to settle. Dividing by them at once repeats some work, and halves the layers.
    divides_at_once: bool,
    most_bytes_side_by_side: usize,
}

/// Hears the count of a part as soon as it is known.
pub type OnPart<'f> = dyn FnMut(Degrees, BigUint) -> Result<(), CountError> + Send + 'f;

impl<'t, 'a> Passes<'t, 'a> {
    pub fn new(plan: &'a Plan, store: &'t Store<'a>, tables: &'t Tables<'a>, bytes_of_count: usize) -> Self {
        Self {
            plan,
            store,
            tables,
            joiner: Joiner::new(plan, store, tables),
            efforts: Efforts::of(plan),
            divides_at_once: bytes_of_count > MOST_BYTES_WITH_ALL_ENDS.min(store.budget.left()),
            most_bytes_side_by_side: MOST_BYTES_SIDE_BY_SIDE.min(store.budget.left() / 32),
        }
    }

    /// The number of tours, each with its weight.
    pub fn count_all(&self, workers: &Workers) -> Result<BigUint, CountError> {
        self.count(self.first()?, workers)
    }

    /// Counts some of the plan's parts, which are in order.
    pub fn count_parts(
        &self,
        parts: &[Degrees],
        on_part: &mut OnPart,
        workers: &Workers,
    ) -> Result<(), CountError> {
        self.count_parts_of(self.first()?, parts, on_part, workers)
    }

    fn first(&self) -> Result<Pass<'a>, CountError> {
        let layer = Layer::first(self.store)?;
        let sweep = |side| Sweep {
            half: self.plan.half(side),
            layer: layer.clone(),
            taken: 0,
            last: self.plan.bounds(side),
        };
        let lower = if self.plan.halves.len() == 1 { None } else { Some(sweep(Side::Lower)) };
        Ok(Pass { upper: sweep(Side::Upper), lower, stage: 0, chosen: Degrees::default() })
    }

    fn count(&self, mut pass: Pass<'a>, workers: &Workers) -> Result<BigUint, CountError> {
        let workers = self.sweep(&mut pass, FEWEST_BYTES_TO_DIVIDE, workers)?;
        if pass.has_no_tour() {
            return Ok(BigUint::ZERO);
        }
        if pass.furthest_behind(Sweep::steps_left).is_none() {
            return self.joiner.join([&pass.upper.layer, &pass.lower().layer], pass.upper.last, &workers);
        }

        let is_small = pass.stage > 0 && pass.bytes() <= self.most_bytes_side_by_side;
        let choices = self.plan.choices(pass.chosen, pass.stage);
        let passes = self.divide(pass, &choices);
        if is_small {
            let counts = workers.map(passes, |(pass, _)| self.count(pass, &workers.between(0.0, 0.0)))?;
            return Ok(counts.into_iter().sum());
        }
        let mut total = BigUint::ZERO;
        for (pass, [from, to]) in passes {
            total += self.count(pass, &workers.between(from, to))?;
        }
        Ok(total)
    }

    fn count_parts_of(
        &self,
        mut pass: Pass<'a>,
        parts: &[Degrees],
        on_part: &mut OnPart,
        workers: &Workers,
    ) -> Result<(), CountError> {
        if pass.stage == self.plan.stages_of_a_part() {
            return on_part(pass.chosen, self.count(pass, workers)?);
        }
        let lowest = self.plan.stages[pass.stage];
        let mut choices: Vec<Degrees> = parts.iter().map(|part| part.down_to(lowest)).collect();
        choices.dedup();
        // A single choice has no steps to share with others, and knowing it early keeps the layers small.
        let workers = if choices.len() == 1 { *workers } else { self.sweep(&mut pass, 0, workers)? };
        for (pass, [from, to]) in self.divide(pass, &choices) {
            let mut own_parts = parts.to_vec();
            own_parts.retain(|part| part.down_to(lowest) == pass.chosen);
            self.count_parts_of(pass, &own_parts, on_part, &workers.between(from, to))?;
        }
        Ok(())
    }

    /// Takes steps until the pass is due to divide, or has none left. Returns the workers for the rest of it.
    fn sweep<'w>(
        &self,
        pass: &mut Pass<'a>,
        fewest_bytes_to_divide: usize,
        workers: &Workers<'w>,
    ) -> Result<Workers<'w>, CountError> {
        let whole_effort = self.effort_left(pass);
        let mut done = 0.0;
        while let Some(side) = self.next_step(pass, fewest_bytes_to_divide) {
            let sweep = match &mut pass.lower {
                Some(lower) if side == Side::Lower => lower,
                _ => &mut pass.upper,
            };
            let share = (self.efforts.of_step(side, sweep.taken) / whole_effort) as f32;
            self.advance(sweep, pass.stage, &workers.between(done, done + share))?;
            done += share;
        }
        Ok(workers.between(done, 1.0))
    }

    fn effort_left(&self, pass: &Pass) -> f64 {
        let mut effort = self.efforts.left(Side::Upper, pass.upper.taken) + self.efforts.join;
        if let Some(lower) = &pass.lower {
            effort += self.efforts.left(Side::Lower, lower.taken);
        }
        effort
    }

    fn next_step(&self, pass: &Pass, fewest_bytes_to_divide: usize) -> Option<Side> {
        if pass.has_no_tour() || (pass.stage == 0 && self.divides_at_once) {
            return None;
        }
        if let Some(&lowest) = self.plan.stages.get(pass.stage) {
            if let Some(side) = pass.furthest_behind(|sweep| sweep.steps_to_divide(lowest)) {
                return Some(side);
            }
            if pass.bytes() >= fewest_bytes_to_divide {
                return None;
            }
        }
        pass.furthest_behind(Sweep::steps_left)
    }

    fn advance(&self, sweep: &mut Sweep<'a>, stage: usize, workers: &Workers) -> Result<(), CountError> {
        let step = &sweep.half.steps[sweep.taken];
        let advance = Advance {
            before: sweep.bounds(),
            after: step.after.bounds(sweep.last),
            step,
            packing: self.packing(sweep, stage),
            tables: self.tables,
            store: self.store,
        };
        sweep.layer = advance.run(std::mem::take(&mut sweep.layer), workers)?;
        sweep.taken += 1;
        Ok(())
    }

    /// How the next step's layer is kept. The last one before a pass divides will wait for the new passes.
    fn packing(&self, sweep: &Sweep, stage: usize) -> Packing {
        match self.plan.stages.get(stage) {
            Some(&lowest) if sweep.steps_to_divide(lowest) == 1 => {
                self.store.packing_to_wait_in(sweep.bytes())
            }
            _ => Packing::IfShortOfRoom,
        }
    }

    /// A pass for each choice of degrees in the next stage, with the shares of the work that it lies between.
    fn divide(&self, pass: Pass<'a>, choices: &[Degrees]) -> Vec<(Pass<'a>, [f32; 2])> {
        let lowest = self.plan.stages[pass.stage];
        let mut sized = Vec::new();
        for &degrees in choices {
            let partner = self.plan.partner(degrees).down_to(lowest);
            let is_symmetric = pass.lower.is_none() && partner == degrees;
            let upper = pass.upper.narrowed(degrees, lowest);
            let lower = if is_symmetric { None } else { Some(pass.lower().narrowed(partner, lowest)) };
            let new = Pass { upper, lower, stage: pass.stage + 1, chosen: degrees };
            // No size is 0, so that there are shares even if every sample is missed.
            sized.push((new.bytes() + 1, new));
        }
        // The largest goes last, when no other is waiting in memory.
        sized.sort_by_key(|&(bytes, _)| bytes);

        let all_bytes: usize = sized.iter().map(|(bytes, _)| bytes).sum();
        let share = |bytes: usize| bytes as f32 / all_bytes as f32;
        let mut bytes_before = 0;
        let mut passes = Vec::new();
        for (bytes, pass) in sized {
            passes.push((pass, [share(bytes_before), share(bytes_before + bytes)]));
            bytes_before += bytes;
        }
        passes
    }
}
