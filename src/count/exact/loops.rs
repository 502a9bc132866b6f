//! For each pairing of the lower half, how many upper coverings make one loop with it.
//!
//! Trying every pair of pairings would take too long. Instead, suppose that the lower half pairs the last
//! point with point j. That links two pieces of each upper pairing, and leaves a pairing of two points
//! fewer. Upper pairings that come out equal are added up, and the same is done for the last point left.
//!
//! All values of j are taken at once. So each round replaces one digit of the ranks: a point's mate in
//! the upper half gives way to its mate in the lower. It costs about k additions for each pairing.

use std::sync::OnceLock;

use super::cut::MOST_SQUARES;
use super::layer::Group;
use super::pairing::{Change, Rank, pairings};
use super::tables::Tables;
use crate::count::CountError;

pub struct Loops<'t, 'a> {
    tables: &'t Tables<'a>,
    /// By the number of pairs.
    rounds: [OnceLock<Result<Round<'t>, CountError>>; MOST_SQUARES / 2 + 1],
}

impl<'t, 'a> Loops<'t, 'a> {
    pub fn new(tables: &'t Tables<'a>) -> Self {
        Self { tables, rounds: Default::default() }
    }

    fn round(&self, points: usize) -> Result<&Round<'t>, CountError> {
        self.rounds[points / 2].get_or_init(|| Round::new(points, self.tables)).as_ref().map_err(Clone::clone)
    }

    /// Fills `counts` with the group's width of digits for each lower rank. They are wide enough to need no carries.
    pub fn count(&self, upper: Group, counts: &mut Vec<u64>, spare: &mut Vec<u64>) -> Result<(), CountError> {
        let points = upper.degrees.points();
        counts.clear();
        if points == 2 {
            counts.extend(upper.counts.iter().map(|&digit| u64::from(digit)));
            return Ok(());
        }
        counts.resize(pairings(points) * upper.width, 0);
        self.round(points)?.add_group(upper, counts);

        let mut block = upper.width * (points - 1);
        for fewer in (4..points).step_by(2).rev() {
            spare.clear();
            spare.resize(counts.len(), 0);
            self.round(fewer)?.add_blocks(counts, block, spare);
            std::mem::swap(counts, spare);
            block *= fewer - 1;
        }
        Ok(())
    }
}

/// What linking the last point to another does to the rank of the rest.
///
/// If the two are mates, there is a loop too early. Otherwise the last point's mate takes the other's
/// place on its piece of path, and it is as if those two had exchanged their numbers.
struct Round<'t> {
    /// For each mate of the last point: every other point, with the table for that exchange.
    exchanges: Vec<Vec<(usize, &'t [Rank])>>,
}

impl<'t> Round<'t> {
    fn new(points: usize, tables: &'t Tables) -> Result<Self, CountError> {
        let rest = points - 2;
        let mut exchanges = vec![Vec::new(); points - 1];
        for (mate, list) in exchanges.iter_mut().enumerate() {
            for other in (0..=rest).filter(|&other| other != mate) {
                // The highest of them takes the other's number in any case.
                let swap = if mate == rest || other == rest {
                    Change::Swap(0, 0)
                } else {
                    Change::Swap(mate, other)
                };
                list.push((other, tables.get(swap, rest)?));
            }
        }
        Ok(Self { exchanges })
    }

    /// The round for the lowest digit, straight from a group. Most groups have few of the possible ranks.
    fn add_group(&self, group: Group, sums: &mut [u64]) {
        let mates = self.exchanges.len();
        for (&rank, count) in group.ranks.iter().zip(group.counts.chunks_exact(group.width)) {
            let mate = (rank % mates as Rank) as usize;
            let rest = (rank / mates as Rank) as usize;
            for (place, &digit) in count.iter().enumerate() {
                for &(other, table) in &self.exchanges[mate] {
                    sums[(table[rest] as usize * mates + other) * group.width + place] += u64::from(digit);
                }
            }
        }
    }

    /// The round for a higher digit. The lower digits make no difference, so a `block` of counts goes together.
    fn add_blocks(&self, counts: &[u64], block: usize, sums: &mut [u64]) {
        let mates = self.exchanges.len();
        for (rest, row) in counts.chunks_exact(mates * block).enumerate() {
            for (counts, exchanges) in row.chunks_exact(block).zip(&self.exchanges) {
                if counts.iter().all(|&count| count == 0) {
                    continue;
                }
                for &(other, table) in exchanges {
                    let first = (table[rest] as usize * mates + other) * block;
                    for (sum, &count) in sums[first..first + block].iter_mut().zip(counts) {
                        *sum += count;
                    }
                }
            }
        }
    }
}
