//! Joining the halves: two coverings make a tour if they complete each other on the cut, in one loop.

use std::ops::RangeInclusive;

use fearless_simd::{Level, dispatch};
use num_bigint::BigUint;

use super::degrees::{Bounds, Degrees, Slot};
use super::group::{Group, Lists};
use super::layer::{Layer, divide};
use super::loops::{self, Loops, MOST_AT_ONCE};
use super::memory::Budget;
use super::pairing::{Change, Rank, pairings};
use super::plan::Plan;
use super::store::Store;
use super::sums::{Sums, Term, Terms};
use super::tables::Tables;
use crate::count::{CountError, Workers};

/// Upper groups of about this many bytes are a job for one thread.
const BYTES_PER_JOB: usize = 1 << 20;
/// A group goes through the lanes only if at least one rank in this many has a count.
const SPARSEST_AT_ONCE: usize = 50;
/// The room that a group takes while it is divided by its last point's mate, and added up again.
pub const BYTES_PER_DIGIT: usize = 24;

pub struct Joiner<'t, 'a> {
    plan: &'a Plan,
    swapped_slots: Vec<Slot>,
    store: &'t Store<'a>,
    tables: &'t Tables<'a>,
}

/// The joining of one range of upper degrees.
struct Job<'j, 'a> {
    tables: &'j Tables<'a>,
    budget: &'a Budget,
    workers: &'j Workers<'j>,
    sums: Sums,
    loops: Loops,
}

impl<'t, 'a> Joiner<'t, 'a> {
    pub fn new(plan: &'a Plan, store: &'t Store<'a>, tables: &'t Tables<'a>) -> Self {
        Self { plan, swapped_slots: plan.swapped_slots(), store, tables }
    }

    /// The number of tours whose upper degrees lie within some bounds, given the last layers of both halves.
    pub fn join(
        &self,
        layers: [&Layer<'a>; 2],
        bounds: Bounds,
        workers: &Workers,
    ) -> Result<BigUint, CountError> {
        let ranges = divide(bounds.range(), layers[0].samples(bounds), BYTES_PER_JOB);
        let counts = workers
            .map(&ranges, |range| self.store.budget.share(|| self.join_range(layers, range, workers)))?;
        Ok(counts.into_iter().sum())
    }

    fn join_range(
        &self,
        [upper, lower]: [&Layer<'a>; 2],
        range: &RangeInclusive<Degrees>,
        workers: &Workers,
    ) -> Result<BigUint, CountError> {
        let mut job = Job {
            tables: self.tables,
            budget: self.store.budget,
            workers,
            sums: Sums::default(),
            loops: Loops::default(),
        };
        let mut renumbered = Lists::default();
        for stored in upper.within(range) {
            let upper = &self.store.load(&stored.place)?.chunk;
            for upper_index in upper.within(range) {
                let degrees = upper.degrees(upper_index);
                let times = self.plan.multiplicity(degrees, 0);
                if times == 0 || degrees.points() == 0 {
                    continue;
                }
                let partner = self.plan.partner(degrees);
                let Some(stored) = lower.within(&(partner..=partner)).first() else { continue };
                let lower = &self.store.load(&stored.place)?.chunk;
                let Some(lower_index) = lower.within(&(partner..=partner)).next() else { continue };
                let lower = self.numbered_as_upper(lower.group(lower_index), partner, &mut renumbered);
                job.add(upper.group(upper_index), lower, times)?;
            }
        }
        Ok(job.loops.total())
    }

    /// If the lower half is the upper one's image, some of its points may be numbered the other way round.
    fn numbered_as_upper<'g>(&self, lower: Group<'g>, degrees: Degrees, spare: &'g mut Lists) -> Group<'g> {
        spare.ranks.clear();
        for &slot in &self.swapped_slots {
            if degrees.of(slot) == 1 && degrees.of(slot + 1) == 1 {
                let point = degrees.points_below(slot);
                let old = std::mem::take(&mut spare.ranks);
                let group = if old.is_empty() { lower } else { Group { ranks: Some(&old), ..lower } };
                self.tables.apply(Change::Swap(point, point + 1), group, &mut spare.ranks);
            }
        }
        if spare.ranks.is_empty() { lower } else { Group { ranks: Some(&spare.ranks), ..lower } }
    }
}

impl Job<'_, '_> {
    /// Adds the tours of two groups, so many times.
    fn add(&mut self, upper: Group, lower: Group, times: u64) -> Result<(), CountError> {
        let points = upper.points;
        if points <= MOST_AT_ONCE && lower.len() * SPARSEST_AT_ONCE >= pairings(points) {
            self.loops.add(upper, lower, times);
            return Ok(());
        }
        // The lanes would be too long, or nearly empty. Take the lower half's choices for the last point one at a time.
        self.workers.check()?;
        let _copies = self.budget.claim((upper.counts.len() + lower.counts.len()) * BYTES_PER_DIGIT)?;
        let upper_by_mate = by_last_mate(upper);
        let mut linked = Lists::default();
        for (other, lower_rest) in by_last_mate(lower).iter().enumerate() {
            let Some(lower_rest) = lower_rest.only_group(points - 2) else { continue };
            let mut terms = Vec::new();
            for (mate, upper_rest) in upper_by_mate.iter().enumerate() {
                // If the two were mates, there would be a loop too early.
                if mate != other
                    && let Some(group) = upper_rest.only_group(points - 2)
                {
                    terms.push(Term { group, change: loops::exchange(points, mate, other), weight: 1 });
                }
            }
            linked.clear();
            let terms = Terms::new(&terms, points - 2);
            dispatch!(Level::new(), simd => self.sums.add_up(simd, terms, self.tables, &mut linked));
            if let Some(upper_rest) = linked.only_group(points - 2) {
                self.add(upper_rest, lower_rest, times)?;
            }
        }
        Ok(())
    }
}

/// For each mate of the last point, the frontiers that have it, ranked without that pair.
fn by_last_mate(group: Group) -> Vec<Lists> {
    let mates = group.points - 1;
    let mut by_mate = vec![Lists::default(); mates];
    if group.ranks.is_none() && group.width() == 1 {
        for (mate, lists) in by_mate.iter_mut().enumerate() {
            lists.counts.extend(group.counts.chunks_exact(mates).map(|row| row[mate]));
        }
        return by_mate;
    }
    for (rank, count) in group.frontiers() {
        let lists = &mut by_mate[(rank % mates as Rank) as usize];
        lists.ranks.push(rank / mates as Rank);
        lists.counts.extend(count.iter().copied());
    }
    by_mate
}
