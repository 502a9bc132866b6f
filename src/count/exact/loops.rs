//! The sum of the products of an upper and a lower count, over the pairings that make one loop.
//!
//! Trying every pair of pairings would take too long. Instead, suppose that the lower half pairs the last
//! point with point j. That links two pieces of each upper pairing, and leaves a pairing of two points
//! fewer. Upper pairings that come out equal are added up, and the same is done for the last point left.
//!
//! All values of j are taken at once. So each *round* replaces one digit of the ranks: a point's mate in
//! the upper half gives way to its mate in the lower. It costs about k additions for each pairing.
//! They are the same for all groups of k points, so several groups go through side by side, in *lanes*.

use std::sync::OnceLock;

use fearless_simd::{Level, dispatch};
use num_bigint::BigUint;

use super::group::{Digit, Group};
use super::pairing::{Change, Changer, Rank, pairings};

/// The lanes of this many points still fit the processor's cache.
pub const MOST_AT_ONCE: usize = 12;
/// One vector instruction adds so many counts.
const LANES: usize = 4;

type Lanes = [u64; LANES];

/// The tours of the groups that have been added so far.
#[derive(Default)]
pub struct Loops {
    /// By the number of pairs.
    batches: [Batch; MOST_AT_ONCE / 2 + 1],
    spare: Vec<Lanes>,
    /// A sum of products for each place of a digit.
    products: Vec<u128>,
}

/// Groups that wait for the lanes to be filled. A lane holds one digit of each upper and lower count, by rank.
#[derive(Default)]
struct Batch {
    upper: Vec<Lanes>,
    lower: Vec<[Digit; LANES]>,
    /// The place of each lane's products, and how many times they count.
    uses: Vec<(usize, u64)>,
}

impl Loops {
    /// Adds the tours of two groups, so many times.
    pub fn add(&mut self, upper: Group, lower: Group, times: u64) {
        for upper_place in 0..upper.width() {
            for lower_place in 0..lower.width() {
                let batch = &mut self.batches[upper.points / 2];
                let lane = batch.uses.len();
                batch.upper.resize(pairings(upper.points), [0; LANES]);
                batch.lower.resize(pairings(upper.points), [0; LANES]);
                for (rank, count) in upper.frontiers() {
                    batch.upper[rank as usize][lane] = count[upper_place].into();
                }
                for (rank, count) in lower.frontiers() {
                    batch.lower[rank as usize][lane] = count[lower_place];
                }
                batch.uses.push((upper_place + lower_place, times));
                if batch.uses.len() == LANES {
                    self.run_batch(upper.points);
                }
            }
        }
    }

    pub fn total(mut self) -> BigUint {
        for points in (2..=MOST_AT_ONCE).step_by(2) {
            if !self.batches[points / 2].uses.is_empty() {
                self.run_batch(points);
            }
        }
        let mut total = BigUint::ZERO;
        for &product in self.products.iter().rev() {
            total = (total << Digit::BITS) + product;
        }
        total
    }

    fn run_batch(&mut self, points: usize) {
        let Batch { upper, lower, uses } = &mut self.batches[points / 2];
        let mut block = 1;
        for left in (4..=points).rev().step_by(2) {
            self.spare.resize(upper.len(), [0; LANES]);
            dispatch!(Level::new(), _ => round(left, block, upper, &mut self.spare));
            std::mem::swap(upper, &mut self.spare);
            block *= left - 1;
        }
        // Now `upper` says, for each lower rank, how many upper coverings make one loop with it.
        let mut sums = [0_u128; LANES];
        for (upper, lower) in upper.iter().zip(&*lower) {
            for lane in 0..LANES {
                sums[lane] += u128::from(upper[lane]) * u128::from(lower[lane]);
            }
        }
        for (sum, (place, times)) in sums.into_iter().zip(uses.drain(..)) {
            if self.products.len() <= place {
                self.products.resize(place + 1, 0);
            }
            self.products[place] += sum * u128::from(times);
        }
        upper.clear();
        lower.clear();
    }
}

/// The round for the last of so many points. The digits of earlier rounds make no difference, so the
/// `block` of counts that differ only in those goes the same way.
#[inline(always)]
fn round(points: usize, block: usize, counts: &[Lanes], sums: &mut [Lanes]) {
    for (sums, sources) in sums.chunks_exact_mut(block).zip(sources(points).chunks_exact(points - 2)) {
        for (offset, sum) in sums.iter_mut().enumerate() {
            let mut lanes = [0; LANES];
            for &source in sources {
                let count = counts[usize::from(source) * block + offset];
                for lane in 0..LANES {
                    lanes[lane] += count[lane];
                }
            }
            *sum = lanes;
        }
    }
}

/// For each rank after a round, the `points - 2` ranks that come to it.
fn sources(points: usize) -> &'static [u16] {
    static SOURCES: [OnceLock<Vec<u16>>; MOST_AT_ONCE / 2 + 1] = [const { OnceLock::new() }; _];
    SOURCES[points / 2].get_or_init(|| {
        let mates = points - 1;
        let mut lists = vec![Vec::new(); pairings(points)];
        for mate in 0..mates {
            for other in (0..mates).filter(|&other| other != mate) {
                let changer = exchange(points, mate, other).map(|change| Changer::new(change, points - 2));
                for rest in 0..pairings(points - 2) {
                    let new_rest =
                        changer.as_ref().map_or(rest, |changer| changer.apply(rest as Rank) as usize);
                    lists[new_rest * mates + other].push((rest * mates + mate) as u16);
                }
            }
        }
        lists.concat()
    })
}

/// What linking the last point to `other` does to the rank of the rest, if it has a different `mate`.
///
/// The mate takes the other's place on its piece of path, and it is as if those two had exchanged their numbers.
pub fn exchange(points: usize, mate: usize, other: usize) -> Option<Change> {
    // The highest point that is left takes the other's number in any case.
    let highest = points - 2;
    if mate == highest || other == highest { None } else { Some(Change::Swap(mate, other)) }
}
