//! The frontiers that have the same degrees, and so differ only in their pairings.

use super::pairing::{Rank, pairings};

/// A count is written in digits of this type, the lowest first, and in as many as it needs.
pub type Digit = u32;

/// A group is kept full if at least one rank in this many has a count. It is then no larger, and much quicker.
pub const SPARSEST_FULL: usize = 2;

/// Some pairings of so many points, each with the number of coverings that leave it.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub points: usize,
    /// `None` if the group is *full*: it has a count for every rank, in order, though some may be 0.
    pub ranks: Option<&'a [Rank]>,
    /// Equally many digits for each rank.
    pub counts: &'a [Digit],
}

impl<'a> Group<'a> {
    /// How many counts it has.
    #[inline]
    pub fn len(self) -> usize {
        self.ranks.map_or(pairings(self.points), <[Rank]>::len)
    }

    /// How many digits each count has.
    #[inline]
    pub fn width(self) -> usize {
        // Nearly always 1, and a division is slow.
        if self.counts.len() == self.len() { 1 } else { self.counts.len() / self.len() }
    }

    /// Each rank, with its count.
    #[inline]
    pub fn frontiers(self) -> impl Iterator<Item = (Rank, &'a [Digit])> {
        let rank_at = move |index: usize| self.ranks.map_or(index as Rank, |ranks| ranks[index]);
        self.counts.chunks_exact(self.width()).enumerate().map(move |(index, count)| (rank_at(index), count))
    }
}

/// The lists that groups are written to, one after another.
#[derive(Clone, Default)]
pub struct Lists {
    pub ranks: Vec<Rank>,
    pub counts: Vec<Digit>,
}

impl Lists {
    pub fn clear(&mut self) {
        self.ranks.clear();
        self.counts.clear();
    }

    /// How far each list has been filled.
    #[inline]
    pub fn ends(&self) -> [usize; 2] {
        [self.ranks.len(), self.counts.len()]
    }

    /// The group between two places in the lists. One with no ranks written is full.
    #[inline(always)]
    pub fn group(&self, points: usize, start: [usize; 2], end: [usize; 2]) -> Group<'_> {
        let ranks = &self.ranks[start[0]..end[0]];
        let counts = &self.counts[start[1]..end[1]];
        Group { points, ranks: if ranks.is_empty() { None } else { Some(ranks) }, counts }
    }

    /// All that has been written, as one group, unless that is nothing.
    pub fn only_group(&self, points: usize) -> Option<Group<'_>> {
        if self.counts.is_empty() { None } else { Some(self.group(points, [0, 0], self.ends())) }
    }
}
