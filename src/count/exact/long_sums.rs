//! Adding up counts of any length.
//!
//! Each new rank has a *place* in a list of sums. If there are counts enough to fill a good part of the
//! group, every rank gets one. Otherwise only those that occur do. Place 0 collects the loops.

use foldhash::HashMap;

use super::group::{Digit, Lists, SPARSEST_FULL};
use super::pairing::{LOOP, Rank, pairings};
use super::sums::{Term, Terms, place_of};
use super::tables::Tables;

#[derive(Default)]
pub struct LongSums {
    /// The digits of each place. Carries are put off until the end, so these have room to spare.
    digits: Vec<u64>,
    /// The new ranks of some terms, in their order.
    changed: Vec<Rank>,
    /// The ranks that occur, each once.
    distinct: Vec<Rank>,
    /// The place of each of those, by its place in a full group. They are all 0 between groups.
    places: Vec<u32>,
}

impl LongSums {
    #[inline(always)]
    pub fn add_up(&mut self, terms: Terms, tables: &Tables, lists: &mut Lists) {
        let width = terms.width();
        if terms.may_fill_the_group() {
            self.add_in_full(terms, width, tables);
            write(&mut self.digits[width..], None, width, lists);
        } else {
            self.add_sparsely(terms, width, tables);
            write(&mut self.digits[width..], Some(&self.distinct[1..]), width, lists);
        }
    }

    #[inline(always)]
    fn add_in_full(&mut self, terms: Terms, width: usize, tables: &Tables) {
        self.digits.clear();
        self.digits.resize((1 + pairings(terms.points)) * width, 0);
        for term in terms.list {
            let ranks = match term.change {
                Some(change) => Some(tables.changed(change, term.group, &mut self.changed)),
                None => term.group.ranks,
            };
            match ranks {
                Some(ranks) => add(&mut self.digits, width, term, ranks.iter().map(|&rank| place_of(rank))),
                None => add(&mut self.digits, width, term, 1..1 + term.group.len()),
            }
        }
    }

    #[inline(always)]
    fn add_sparsely(&mut self, terms: Terms, width: usize, tables: &Tables) {
        self.changed.clear();
        for term in terms.list {
            term.push_new_ranks(tables, &mut self.changed);
        }
        if terms.are_worth_an_index() {
            self.give_places_by_index(pairings(terms.points));
        } else {
            self.give_places_by_hash();
        }
        self.digits.clear();
        self.digits.resize(self.distinct.len() * width, 0);
        let mut places = &self.changed[..];
        for term in terms.list {
            let (own, rest) = places.split_at(term.group.len());
            add(&mut self.digits, width, term, own.iter().map(|&place| place as usize));
            places = rest;
        }
    }

    /// Lists the distinct ranks, and replaces each changed rank by its place in that list.
    #[inline(always)]
    fn give_places_by_index(&mut self, ranks: usize) {
        if self.places.len() <= ranks {
            self.places.resize(1 + ranks, 0);
        }
        self.distinct.clear();
        self.distinct.resize(1 + self.changed.len(), LOOP);
        let mut last = 0;
        for entry in &mut self.changed {
            // Whether a rank is new cannot be predicted, so this goes by arithmetic, and not by a branch.
            let rank = *entry;
            let place = &mut self.places[place_of(rank)];
            let is_new = u32::from((*place == 0) & (rank != LOOP));
            last += is_new;
            *place += is_new * last;
            self.distinct[*place as usize] = rank;
            *entry = *place;
        }
        self.distinct.truncate(1 + last as usize);
        for &rank in &self.distinct {
            self.places[place_of(rank)] = 0;
        }
    }

    /// The same, for ranks that are too many to index.
    fn give_places_by_hash(&mut self) {
        let mut places = HashMap::default();
        places.reserve(self.changed.len());
        places.insert(LOOP, 0);
        self.distinct.clear();
        self.distinct.push(LOOP);
        for entry in &mut self.changed {
            let next = self.distinct.len() as u32;
            let place = *places.entry(*entry).or_insert(next);
            if place == next {
                self.distinct.push(*entry);
            }
            *entry = place;
        }
    }
}

/// Adds each of a term's counts to the sum in its place. A sum has `width` digits.
#[inline(always)]
fn add(sums: &mut [u64], width: usize, term: &Term, places: impl Iterator<Item = usize>) {
    let weight = u64::from(term.weight);
    for (place, count) in places.zip(term.group.counts.chunks_exact(term.group.width())) {
        for (sum, &digit) in sums[place * width..].iter_mut().zip(count) {
            *sum += u64::from(digit) * weight;
        }
    }
}

/// Writes the sums, which are those of some ranks or of all, as a group.
#[inline(always)]
fn write(sums: &mut [u64], ranks: Option<&[Rank]>, width: usize, lists: &mut Lists) {
    let len = sums.len() / width;
    let start = lists.counts.len();
    let width = push_with_carries(sums, width, &mut lists.counts);
    let counts = &mut lists.counts[start..];
    let occurring = counts.chunks_exact(width).filter(|count| !is_zero(count)).count();
    match ranks {
        None if occurring * SPARSEST_FULL >= len => return,
        None => keep_occurring(counts, width, 0..len as Rank, &mut lists.ranks),
        Some(ranks) if occurring == len => lists.ranks.extend_from_slice(ranks),
        Some(ranks) => keep_occurring(counts, width, ranks.iter().copied(), &mut lists.ranks),
    }
    lists.counts.truncate(start + occurring * width);
}

fn is_zero(count: &[Digit]) -> bool {
    count.iter().all(|&digit| digit == 0)
}

/// Moves the counts that are not 0 to the front, and appends their ranks to a list.
#[inline(always)]
fn keep_occurring(
    counts: &mut [Digit],
    width: usize,
    ranks: impl Iterator<Item = Rank>,
    kept: &mut Vec<Rank>,
) {
    let mut len = 0;
    for (index, rank) in ranks.enumerate() {
        let digits = index * width..(index + 1) * width;
        if !is_zero(&counts[digits.clone()]) {
            counts.copy_within(digits, len * width);
            kept.push(rank);
            len += 1;
        }
    }
}

/// Appends sums as counts, and returns how many digits those have: `width`, or one more if any needs that.
#[inline(always)]
fn push_with_carries(sums: &mut [u64], width: usize, counts: &mut Vec<Digit>) -> usize {
    let mut highest_bits = 0;
    for sum in sums.chunks_exact_mut(width) {
        for index in 1..width {
            sum[index] += sum[index - 1] >> Digit::BITS;
        }
        highest_bits |= sum[width - 1];
    }
    if highest_bits >> Digit::BITS == 0 {
        counts.extend(sums.iter().map(|&digit| digit as Digit));
        return width;
    }
    for sum in sums.chunks_exact(width) {
        counts.extend(sum.iter().map(|&digit| digit as Digit));
        counts.push((sum[width - 1] >> Digit::BITS) as Digit);
    }
    width + 1
}
