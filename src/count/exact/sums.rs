//! Adding up the counts of groups that have come to the same degrees.

use fearless_simd::Simd;

use super::group::{Group, Lists, SPARSEST_FULL};
use super::long_sums::LongSums;
use super::pairing::{Change, Rank, pairings};
use super::short_sums::ShortSums;
use super::tables::Tables;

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

/// Some terms that all come to the same degrees.
#[derive(Clone, Copy)]
pub struct Terms<'a> {
    pub list: &'a [Term<'a>],
    /// How many points those degrees have.
    pub points: usize,
    /// How many counts the terms have between them.
    pub frontiers: usize,
}

/// Room to work in, which is kept from one group to the next.
#[derive(Default)]
pub struct Sums {
    short: ShortSums,
    long: LongSums,
}

impl Sums {
    /// Writes the sum of some terms as one group.
    #[inline(always)]
    pub fn add_up(&mut self, simd: impl Simd, terms: Terms, tables: &Tables, lists: &mut Lists) {
        if let [term] = terms.list
            && term.weight == 1
            && !term.joins_two_pieces()
            && (term.change.is_none() || !terms.may_fill_the_group())
        {
            // The counts stay as they are.
            match term.change {
                Some(change) => tables.apply(change, term.group, &mut lists.ranks),
                None => lists.ranks.extend_from_slice(term.group.ranks.unwrap_or_default()),
            }
            lists.counts.extend_from_slice(term.group.counts);
        } else if terms.are_worth_an_index() && ShortSums::can_add(terms) {
            self.short.add_up(simd, terms, tables, lists);
        } else {
            self.long.add_up(terms, tables, lists);
        }
    }
}

impl Term<'_> {
    /// Appends the rank that each of its counts goes to.
    #[inline(always)]
    pub fn push_new_ranks(&self, tables: &Tables, new_ranks: &mut Vec<Rank>) {
        match (self.change, self.group.ranks) {
            (Some(change), _) => tables.apply(change, self.group, new_ranks),
            (None, Some(ranks)) => new_ranks.extend_from_slice(ranks),
            (None, None) => new_ranks.extend(0..self.group.len() as Rank),
        }
    }

    /// Only then can two of its frontiers become one.
    #[inline]
    pub fn joins_two_pieces(&self) -> bool {
        matches!(self.change, Some(Change::Link(one, other)) if one.is_loose && other.is_loose)
    }
}

impl<'a> Terms<'a> {
    #[inline]
    pub fn new(list: &'a [Term<'a>], points: usize) -> Self {
        Self { list, points, frontiers: list.iter().map(|term| term.group.len()).sum() }
    }

    /// The most digits that any of their counts has.
    #[inline]
    pub fn width(self) -> usize {
        self.list.iter().map(|term| term.group.width()).max().unwrap_or(1)
    }

    #[inline]
    pub fn may_fill_the_group(self) -> bool {
        self.frontiers * SPARSEST_FULL >= pairings(self.points)
    }

    /// Whether to use a list with an entry for every rank.
    #[inline]
    pub fn are_worth_an_index(self) -> bool {
        self.points <= MOST_INDEXED || self.frontiers * SPARSEST_INDEXED >= pairings(self.points)
    }

    /// The most memory that adding them up can take, with the group that they make.
    pub fn bytes_to_add_up(self) -> usize {
        let digits = self.frontiers * self.width();
        // A place takes a sum, a count and a rank, and its share of an index or of a hash table.
        (digits * 88).min(pairings(self.points) * 20 * self.width() + digits * 4)
    }
}

/// Where a rank's sum is if every rank has one. A loop comes to place 0.
#[inline]
pub fn place_of(rank: Rank) -> usize {
    rank.wrapping_add(1) as usize
}
