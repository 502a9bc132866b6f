//! Adding up the counts of groups that have come to the same degrees.
//!
//! Each new rank has a *place* in a list of sums. If there are counts enough to fill a good part of the
//! group, every rank gets one. Otherwise only those that occur do. Place 0 collects the loops.

use foldhash::HashMap;

use super::group::{Digit, Group, Lists};
use super::pairing::{Change, LOOP, Rank, pairings};
use super::tables::Tables;

/// A group is kept full if at least one rank in this many has a count. It is then no larger, and much quicker.
const SPARSEST_FULL: usize = 2;
/// A list with an entry for every rank of this many points still fits the processor's cache.
const MOST_INDEXED: usize = 14;
/// With more points, such a list is worth making only if there is a count for one rank in this many.
const SPARSEST_INDEXED: usize = 16;

/// A group to be added in, after a change to its pairings.
#[derive(Clone, Copy)]
pub struct Term<'a> {
    pub group: Group<'a>,
    pub change: Option<Change>,
    pub weight: u32,
}

/// Room to work in, which is kept from one group to the next.
#[derive(Default)]
pub struct Sums {
    /// The digits of each place. Carries are put off until the end, so these have room to spare.
    digits: Vec<u64>,
    /// The new ranks of some terms, in their order.
    changed: Vec<Rank>,
    /// The ranks that occur, each once.
    distinct: Vec<Rank>,
    /// The place of each of those, by its place in a full group. They are all 0 between groups.
    places: Vec<u32>,
}

impl Sums {
    /// The most memory that adding up some terms can take, with the group that they make.
    pub fn bytes_for(terms: &[Term], points: usize) -> usize {
        let digits: usize = terms.iter().map(|term| term.group.counts.len()).sum();
        let width = terms.iter().map(|term| term.group.width()).max().unwrap_or(1);
        // A place takes a sum, a count and a rank, and its share of an index or of a hash table.
        (digits * 88).min(pairings(points) * 20 * width + digits * 4)
    }

    /// Writes the sum of some terms, which all come to so many points, as one group.
    #[inline(always)]
    pub fn add_up(&mut self, terms: &[Term], points: usize, tables: &Tables, lists: &mut Lists) {
        let frontiers: usize = terms.iter().map(|term| term.group.len()).sum();
        let width = terms.iter().map(|term| term.group.width()).max().unwrap_or(1);
        let is_dense = frontiers * SPARSEST_FULL >= pairings(points);
        if let [term] = terms
            && term.keeps_counts()
            && (term.change.is_none() || !is_dense)
        {
            match term.change {
                Some(change) => tables.apply(change, term.group, &mut lists.ranks),
                None => lists.ranks.extend_from_slice(term.group.ranks.unwrap_or_default()),
            }
            lists.counts.extend_from_slice(term.group.counts);
        } else if is_dense {
            self.add_in_full(terms, pairings(points), width, tables);
            self.write(None, width, lists);
        } else {
            self.add_sparsely(terms, points, width, tables);
            let distinct = std::mem::take(&mut self.distinct);
            self.write(Some(&distinct[1..]), width, lists);
            self.distinct = distinct;
        }
    }

    #[inline(always)]
    fn add_in_full(&mut self, terms: &[Term], ranks: usize, width: usize, tables: &Tables) {
        self.digits.clear();
        self.digits.resize((1 + ranks) * width, 0);
        for term in terms {
            let ranks = match term.change {
                Some(change) => Some(tables.changed(change, term.group, &mut self.changed)),
                None => term.group.ranks,
            };
            match ranks {
                Some(ranks) => term.add_to(&mut self.digits, width, ranks.iter().map(|&rank| place_of(rank))),
                None => term.add_to(&mut self.digits, width, 1..1 + term.group.len()),
            }
        }
    }

    #[inline(always)]
    fn add_sparsely(&mut self, terms: &[Term], points: usize, width: usize, tables: &Tables) {
        self.changed.clear();
        for term in terms {
            match (term.change, term.group.ranks) {
                (Some(change), _) => tables.apply(change, term.group, &mut self.changed),
                (None, Some(ranks)) => self.changed.extend_from_slice(ranks),
                (None, None) => self.changed.extend(0..term.group.len() as Rank),
            }
        }
        if points <= MOST_INDEXED || self.changed.len() * SPARSEST_INDEXED >= pairings(points) {
            self.give_places_by_index(pairings(points));
        } else {
            self.give_places_by_hash();
        }
        self.digits.clear();
        self.digits.resize(self.distinct.len() * width, 0);
        let mut places = &self.changed[..];
        for term in terms {
            let (own, rest) = places.split_at(term.group.len());
            term.add_to(&mut self.digits, width, own.iter().map(|&place| place as usize));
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

    /// Writes the sums, which are those of some ranks or of all, as a group.
    #[inline(always)]
    fn write(&mut self, ranks: Option<&[Rank]>, width: usize, lists: &mut Lists) {
        let sums = &mut self.digits[width..];
        let len = if width == 1 { sums.len() } else { sums.len() / width };
        let start = lists.counts.len();
        let width = push_with_carries(sums, width, &mut lists.counts);
        let counts = &mut lists.counts[start..];
        let occurring = if width == 1 {
            counts.iter().map(|&count| u32::from(count != 0)).sum::<u32>() as usize
        } else {
            counts.chunks_exact(width).filter(|count| !is_zero(count)).count()
        };
        match ranks {
            None if occurring * SPARSEST_FULL >= len => return,
            None => keep_occurring(counts, width, 0..len as Rank, &mut lists.ranks),
            Some(ranks) if occurring == len => lists.ranks.extend_from_slice(ranks),
            Some(ranks) => keep_occurring(counts, width, ranks.iter().copied(), &mut lists.ranks),
        }
        lists.counts.truncate(start + occurring * width);
    }
}

impl Term<'_> {
    /// The counts stay as they are, unless they get a weight, or two frontiers can become one.
    #[inline]
    fn keeps_counts(&self) -> bool {
        let joins_two_pieces =
            matches!(self.change, Some(Change::Link(one, other)) if one.is_loose && other.is_loose);
        self.weight == 1 && !joins_two_pieces
    }

    /// Adds each count to the sum in its place. A sum has `width` digits.
    #[inline(always)]
    fn add_to(&self, sums: &mut [u64], width: usize, places: impl Iterator<Item = usize>) {
        let weight = u64::from(self.weight);
        // This case takes most of a count's time.
        if width == 1 {
            for (place, &count) in places.zip(self.group.counts) {
                sums[place] += u64::from(count) * weight;
            }
            return;
        }
        for (place, count) in places.zip(self.group.counts.chunks_exact(self.group.width())) {
            for (sum, &digit) in sums[place * width..].iter_mut().zip(count) {
                *sum += u64::from(digit) * weight;
            }
        }
    }
}

/// Where a rank's sum is if every rank has one. A loop comes to place 0.
#[inline]
fn place_of(rank: Rank) -> usize {
    rank.wrapping_add(1) as usize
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
    let start = kept.len();
    kept.extend(ranks);
    let ranks = &mut kept[start..];
    let mut len = 0;
    for index in 0..ranks.len() {
        ranks[len] = ranks[index];
        if width == 1 {
            counts[len] = counts[index];
            len += usize::from(counts[index] != 0);
        } else if !is_zero(&counts[index * width..][..width]) {
            counts.copy_within(index * width..(index + 1) * width, len * width);
            len += 1;
        }
    }
    kept.truncate(start + len);
}

/// Appends sums as counts, and returns how many digits those have: `width`, or one more if any needs that.
#[inline(always)]
fn push_with_carries(sums: &mut [u64], width: usize, counts: &mut Vec<Digit>) -> usize {
    let mut highest_bits = 0;
    if width == 1 {
        highest_bits = sums.iter().fold(0, |bits, sum| bits | sum);
    } else {
        for sum in sums.chunks_exact_mut(width) {
            for index in 1..width {
                sum[index] += sum[index - 1] >> Digit::BITS;
            }
            highest_bits |= sum[width - 1];
        }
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
