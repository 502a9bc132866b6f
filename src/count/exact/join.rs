//! Joining the halves: two coverings make a tour if they complete each other on the cut, in one loop.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::degrees::{Degrees, Slot};
use super::layer::{Digit, Group, Layer, divide};
use super::loops::Loops;
use super::pairing::{Change, Rank};
use super::plan::Plan;
use super::tables::Tables;
use crate::count::{CountError, Workers};

/// About this many upper frontiers are a job for one thread.
const FRONTIERS_PER_JOB: usize = 1 << 12;

/// What a thread keeps from one group to the next, so as not to allocate it again.
#[derive(Default)]
struct Scratch {
    /// For each lower rank, how many upper coverings make one loop with it.
    upper_counts: Vec<u64>,
    spare_counts: Vec<u64>,
    lower_ranks: Vec<Rank>,
    spare_ranks: Vec<Rank>,
    /// The number of tours, as a sum of products for each place of a digit.
    products: Vec<u128>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

pub struct Joiner<'t, 'a> {
    plan: &'a Plan,
    swapped_slots: Vec<Slot>,
    tables: &'t Tables<'a>,
    loops: Loops<'t, 'a>,
}

impl<'t, 'a> Joiner<'t, 'a> {
    pub fn new(plan: &'a Plan, tables: &'t Tables<'a>) -> Self {
        Self { plan, swapped_slots: plan.swapped_slots(), tables, loops: Loops::new(tables) }
    }

    /// The number of tours whose upper degrees lie in a range, given the last layers of both halves.
    pub fn join(
        &self,
        [upper, lower]: [&Layer; 2],
        range: RangeInclusive<Degrees>,
        workers: &Workers,
    ) -> Result<BigUint, CountError> {
        let ranges = divide(range.clone(), upper.samples(range, FRONTIERS_PER_JOB));
        let parts: Result<Vec<BigUint>, CountError> = workers.map(&ranges, |range| {
            SCRATCH.with_borrow_mut(|scratch| {
                scratch.products.clear();
                for group in upper.runs(range.clone()).flat_map(|run| run.groups()) {
                    self.join_group(group, lower, scratch)?;
                }
                Ok(with_carries(&scratch.products))
            })
        });
        Ok(parts?.into_iter().sum())
    }

    fn join_group(&self, upper: Group, lower: &Layer, scratch: &mut Scratch) -> Result<(), CountError> {
        let multiplicity = self.plan.multiplicity(upper.degrees, 0);
        if multiplicity == 0 || upper.degrees.points() == 0 {
            return Ok(());
        }
        let Some(lower) = lower.find(self.plan.partner(upper.degrees)) else { return Ok(()) };
        self.renumber_as_upper(lower, scratch);
        self.loops.count(upper, &mut scratch.upper_counts, &mut scratch.spare_counts)?;
        add_products(upper.width, lower, multiplicity, scratch);
        Ok(())
    }

    /// If the lower half is the upper one's image, some of its points are numbered the other way round.
    fn renumber_as_upper(&self, lower: Group, scratch: &mut Scratch) {
        let Scratch { lower_ranks, spare_ranks, .. } = scratch;
        lower_ranks.clear();
        lower_ranks.extend_from_slice(lower.ranks);
        for &slot in &self.swapped_slots {
            if lower.degrees.of(slot) == 1 && lower.degrees.of(slot + 1) == 1 {
                let point = lower.degrees.points_below(slot);
                spare_ranks.clear();
                self.tables.apply(
                    Change::Swap(point, point + 1),
                    lower.degrees.points(),
                    lower_ranks,
                    spare_ranks,
                );
                std::mem::swap(lower_ranks, spare_ranks);
            }
        }
    }
}

/// Multiplies each lower count by the number of upper coverings that it makes a tour with.
fn add_products(upper_width: usize, lower: Group, multiplicity: u64, scratch: &mut Scratch) {
    let places = scratch.products.len().max(upper_width + lower.width);
    scratch.products.resize(places, 0);
    for upper_place in 0..upper_width {
        for lower_place in 0..lower.width {
            let mut sum = 0;
            for (&rank, count) in scratch.lower_ranks.iter().zip(lower.counts.chunks_exact(lower.width)) {
                let upper_digit = scratch.upper_counts[rank as usize * upper_width + upper_place];
                sum += u128::from(upper_digit) * u128::from(count[lower_place]);
            }
            scratch.products[upper_place + lower_place] += sum * u128::from(multiplicity);
        }
    }
}

fn with_carries(products: &[u128]) -> BigUint {
    let mut total = BigUint::ZERO;
    for &product in products.iter().rev() {
        total = (total << Digit::BITS) + product;
    }
    total
}
