//! Adding up counts whose sums have one digit each, which takes most of a count's time.
//!
//! There is a sum for every rank, and all are 0 between groups. So each count is added in one go, and what
//! remains is to find the sums that are no longer 0.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use super::group::{Digit, Lists, SPARSEST_FULL};
use super::pairing::{LOOP, Rank, pairings};
use super::sums::{Term, Terms, place_of};
use super::tables::Tables;

/// One vector instruction takes so many sums.
const LANES: usize = 8;
/// Looking through all the sums pays if there is a count for one rank in this many.
const SPARSEST_SCANNED: usize = 32;

#[derive(Default)]
pub struct ShortSums {
    /// By place. Place 0 collects the loops, so it alone may wrap.
    sums: Vec<Digit>,
    /// The new ranks of one term.
    changed: Vec<Rank>,
    /// These two begin with the frontiers that have a sum.
    ranks: Vec<Rank>,
    counts: Vec<Digit>,
}

impl ShortSums {
    /// Whether the sums of some terms are sure to have one digit each.
    #[inline(always)]
    pub fn can_add(terms: Terms) -> bool {
        let mut bound = 0;
        for term in terms.list {
            if term.group.width() > 1 {
                return false;
            }
            let all_bits = term.group.counts.iter().fold(0, |bits, count| bits | count);
            // Either end of any other piece may have been the far end of the first of the two.
            let most_that_merge = if term.joins_two_pieces() { term.group.points - 2 } else { 1 };
            bound += u64::from(all_bits) * u64::from(term.weight) * most_that_merge as u64;
        }
        bound <= Digit::MAX.into()
    }

    #[inline(always)]
    pub fn add_up(&mut self, simd: impl Simd, terms: Terms, tables: &Tables, lists: &mut Lists) {
        let all_ranks = pairings(terms.points);
        lengthen(&mut self.sums, 1 + all_ranks + LANES);
        lengthen(&mut self.ranks, terms.frontiers.min(all_ranks) + LANES);
        lengthen(&mut self.counts, terms.frontiers.min(all_ranks) + LANES);
        if terms.frontiers * SPARSEST_SCANNED < all_ranks {
            self.add_up_a_few(terms, tables, lists);
            return;
        }
        for term in terms.list {
            // A weight is rare, and small.
            for _ in 0..term.weight {
                self.add(term, tables);
            }
        }
        let sums = &self.sums[1..=all_ranks];
        if terms.may_fill_the_group() && count_occurring(sums) * SPARSEST_FULL >= all_ranks {
            lists.counts.extend_from_slice(sums);
        } else {
            let len = self.scan(simd, all_ranks);
            lists.ranks.extend_from_slice(&self.ranks[..len]);
            lists.counts.extend_from_slice(&self.counts[..len]);
        }
        self.sums[..=all_ranks].fill(0);
    }

    /// Adds each of a term's counts to the sum of its new rank.
    #[inline(always)]
    fn add(&mut self, term: &Term, tables: &Tables) {
        let (sums, group) = (&mut self.sums[..], term.group);
        match (term.change, group.ranks) {
            (None, None) => {
                for (sum, count) in sums[1..].iter_mut().zip(group.counts) {
                    *sum = sum.wrapping_add(*count);
                }
            }
            (None, Some(ranks)) => scatter(sums, ranks, group.counts, |rank| rank),
            (Some(change), Some(ranks)) if let Some(table) = tables.made(change, group.points) => {
                scatter(sums, ranks, group.counts, |rank| table[rank as usize]);
            }
            (Some(change), _) => {
                scatter(sums, tables.changed(change, group, &mut self.changed), group.counts, |rank| rank);
            }
        }
    }

    /// Lists the sums that are not 0 with their ranks, and returns how many there are.
    #[inline(always)]
    fn scan(&mut self, simd: impl Simd, all_ranks: usize) -> usize {
        let (kept_ranks, kept_counts) = (&mut self.ranks[..], &mut self.counts[..]);
        let mut len = 0;
        let mut ranks = u32x8::from_fn(simd, |lane| lane as Rank);
        for sums in self.sums[1..=all_ranks.next_multiple_of(LANES)].chunks_exact(LANES) {
            let sums = u32x8::from_slice(simd, sums);
            let occurring = sums.simd_ne(0);
            ranks.compress(occurring).store_slice(&mut kept_ranks[len..len + LANES]);
            sums.compress(occurring).store_slice(&mut kept_counts[len..len + LANES]);
            len += occurring.to_bitmask().count_ones() as usize;
            ranks += LANES as Rank;
        }
        len
    }

    /// For a few counts among many ranks. A rank is listed when its sum gets the first of them.
    #[inline(always)]
    fn add_up_a_few(&mut self, terms: Terms, tables: &Tables, lists: &mut Lists) {
        let (sums, ranks) = (&mut self.sums[..], &mut self.ranks[..]);
        let mut len = 0;
        for term in terms.list {
            self.changed.clear();
            term.push_new_ranks(tables, &mut self.changed);
            for (&rank, &count) in self.changed.iter().zip(term.group.counts) {
                let sum = &mut sums[place_of(rank)];
                // Whether a rank is new cannot be predicted, so this goes by arithmetic, and not by a branch.
                ranks[len] = rank;
                len += usize::from((*sum == 0) & (count != 0) & (rank != LOOP));
                *sum = sum.wrapping_add(count.wrapping_mul(term.weight));
            }
        }
        lists.ranks.extend_from_slice(&ranks[..len]);
        lists.counts.extend(ranks[..len].iter().map(|&rank| std::mem::take(&mut sums[place_of(rank)])));
    }
}

/// Adds each count to the sum of the new rank that its rank goes to.
#[inline(always)]
fn scatter(sums: &mut [Digit], ranks: &[Rank], counts: &[Digit], new_rank: impl Fn(Rank) -> Rank) {
    let mut add_each = |ranks: &[Rank], counts: &[Digit]| {
        for (&rank, &count) in ranks.iter().zip(counts) {
            let sum = &mut sums[place_of(new_rank(rank))];
            *sum = sum.wrapping_add(count);
        }
    };
    // The compiler unrolls a loop of a known length.
    let (fours_of_ranks, last_ranks) = ranks.as_chunks::<4>();
    let (fours_of_counts, last_counts) = counts.as_chunks::<4>();
    for (ranks, counts) in fours_of_ranks.iter().zip(fours_of_counts) {
        add_each(ranks, counts);
    }
    add_each(last_ranks, last_counts);
}

#[inline(always)]
fn count_occurring(sums: &[Digit]) -> usize {
    sums.iter().map(|&sum| u32::from(sum != 0)).sum::<u32>() as usize
}

#[inline(always)]
fn lengthen(list: &mut Vec<u32>, len: usize) {
    if list.len() < len {
        list.resize(len, 0);
    }
}
