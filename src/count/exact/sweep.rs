//! Sweeping one half, square by square, and merging the coverings that leave the same frontier.
//!
//! A step changes the number of moves of only a few slots. Frontiers that differ in any other
//! slot's can never merge, so they are kept in separate buckets, each of which fits the cache
//! and is a job for one thread.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::cut::{Half, Step};
use super::frontier::{Cell, Frontier};
use super::join::{Groups, Shape};
use super::table::{Ledger, Table, bucket_of};
use crate::count::{CountError, Workers};

const ROWS_PER_BUCKET: usize = 4096;

/// One step multiplies the sum of all counts by less than 2⁸, so a top limb below this cannot overflow.
const ROOMY_TOP_LIMB: u128 = 1 << 55;

/// Frontiers and how many coverings leave each. A bucket has a table from each thread.
struct Layer<'a> {
    buckets: Vec<Vec<Table<'a>>>,
    rows: usize,
    /// How many words the next layer's counts need.
    limbs: usize,
}

/// What one thread keeps while it works through buckets.
struct Bench<'a> {
    places: HashMap<Frontier, u32>,
    merged: Table<'a>,
    out: Vec<Table<'a>>,
    top_limbs: u128,
}

pub fn sweep<'a>(half: &Half, ledger: &'a Ledger, workers: &Workers) -> Result<Groups<'a>, CountError> {
    let mut nothing_yet = Table::new(1, ledger);
    nothing_yet.push(Frontier::default().0, &[1])?;
    let mut layer = Layer { buckets: vec![vec![nothing_yet]], rows: 1, limbs: 1 };

    // Tables grow for the first rows and then level off, so the early steps count for little.
    let effort = |steps: usize| {
        (0..steps.min(40)).map(|step| 1.4_f32.powi(step as i32 - 40)).sum::<f32>()
            + steps.saturating_sub(40) as f32
    };
    let share = |steps: usize| 0.9 * effort(steps) / effort(half.steps.len());
    for (index, step) in half.steps.iter().enumerate() {
        let workers = &workers.between(share(index), share(index + 1));
        layer = match half.steps.get(index + 1) {
            Some(next) => {
                let changing = Frontier::mask(next.onward.iter().copied().chain([next.slot]));
                advance(layer, step, ledger, workers, |frontier| (frontier.0, frontier.degrees(changing)))?
            }
            None => advance(layer, step, ledger, workers, |frontier| {
                Shape::of(frontier, &half.cut_slots).key_and_group()
            })?,
        };
    }
    Groups::sorted(layer.buckets, layer.limbs, ledger, &workers.between(0.9, 1.0))
}

/// Takes one step from every frontier. `file` gives each result its key, and what decides its bucket.
fn advance<'a>(
    layer: Layer<'a>,
    step: &Step,
    ledger: &'a Ledger,
    workers: &Workers,
    file: impl Fn(Frontier) -> (u128, u128) + Sync,
) -> Result<Layer<'a>, CountError> {
    let (limbs, bucket_count) = (layer.limbs, (layer.rows / ROWS_PER_BUCKET).clamp(4, 4096));
    let table = || Table::new(limbs, ledger);
    let bench = || Bench {
        places: HashMap::default(),
        merged: table(),
        out: (0..bucket_count).map(|_| table()).collect(),
        top_limbs: 0,
    };
    let benches =
        workers.share(layer.buckets, bench, |Bench { places, merged, out, top_limbs }, bucket| {
            for (key, count) in bucket.iter().flat_map(Table::rows) {
                places.try_reserve(64).map_err(|_| ledger.exceeded())?;
                step.successors(Frontier(key), |next| {
                    let new_place = places.len() as u32;
                    match places.entry(next) {
                        Entry::Occupied(place) => merged.add(*place.get() as usize, count),
                        Entry::Vacant(place) => {
                            place.insert(new_place);
                            merged.push(next.0, count)?;
                        }
                    }
                    Ok(())
                })?;
            }
            drop(bucket);
            for (frontier, count) in merged.rows() {
                let (key, group) = file(Frontier(frontier));
                out[bucket_of(group, bucket_count)].push(key, count)?;
                *top_limbs += u128::from(count[limbs - 1]) + 1;
            }
            places.clear();
            merged.clear();
            Ok(())
        })?;

    let is_tight = benches.iter().map(|bench| bench.top_limbs).sum::<u128>() >= ROOMY_TOP_LIMB;
    let mut buckets: Vec<Vec<Table>> = (0..bucket_count).map(|_| Vec::new()).collect();
    for bench in benches {
        for (bucket, table) in buckets.iter_mut().zip(bench.out) {
            bucket.push(table);
        }
    }
    Ok(Layer {
        rows: buckets.iter().flatten().map(Table::len).sum(),
        buckets,
        limbs: limbs + usize::from(is_tight),
    })
}

impl Step {
    /// Every way to give the square its remaining moves. One with a weight of 2 is emitted twice.
    #[inline]
    fn successors(
        &self,
        frontier: Frontier,
        mut emit: impl FnMut(Frontier) -> Result<(), CountError>,
    ) -> Result<(), CountError> {
        let ended = self
            .end
            .filter(|end| frontier.ends(end.light) < end.quota)
            .and_then(|end| frontier.end_at(self.slot, end.light));
        let as_it_is = Some(frontier).filter(|_| self.end.is_none_or(|end| !end.required));
        let twice = ended.filter(|_| self.end.is_some_and(|end| end.doubled));
        for frontier in [as_it_is, ended, twice].into_iter().flatten() {
            let mut offer = |next: Frontier| match (self.on_cut, next.cell(self.slot)) {
                (true, _) => emit(next),
                (false, Cell::Full) => emit(next.forget(self.slot)),
                (false, _) => Ok(()),
            };
            offer(frontier)?;
            for (index, &first) in self.onward.iter().enumerate() {
                let Some(once) = frontier.link(self.slot, first) else { continue };
                offer(once)?;
                if once.cell(self.slot) != Cell::Full {
                    self.onward[..index]
                        .iter()
                        .filter_map(|&second| once.link(self.slot, second))
                        .try_for_each(&mut offer)?;
                }
            }
        }
        Ok(())
    }
}
