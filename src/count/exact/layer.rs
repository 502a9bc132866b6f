//! All the frontiers after some step, each with the number of coverings that leave it.

use std::ops::RangeInclusive;

use super::degrees::{Bounds, Degrees};
use super::memory::{Budget, Claim};
use super::pairing::Rank;
use crate::count::CountError;

/// A count is written in digits of this type, the lowest first, and in as many as it needs.
pub type Digit = u32;

/// The frontiers that have the same degrees, and so differ only in their pairings.
#[derive(Clone, Copy)]
pub struct Group<'a> {
    pub degrees: Degrees,
    pub ranks: &'a [Rank],
    /// `width` digits for each rank.
    pub counts: &'a [Digit],
    pub width: usize,
}

/// Groups in the order of their degrees. One thread makes a chunk, in one go.
#[derive(Clone, Default)]
pub struct Chunk {
    degrees: Vec<Degrees>,
    /// For each group, how many frontiers there are up to its end.
    ends: Vec<u32>,
    pub ranks: Vec<Rank>,
    pub counts: Vec<Digit>,
    pub width: usize,
}

impl Chunk {
    /// Empties it, for counts of this many digits.
    pub fn reset(&mut self, width: usize) {
        self.degrees.clear();
        self.ends.clear();
        self.ranks.clear();
        self.counts.clear();
        self.width = width;
    }

    /// Makes a group of the frontiers that were added since the last one, if there are any.
    pub fn end_group(&mut self, degrees: Degrees) {
        if self.ranks.len() > self.start_of(self.ends.len()) {
            self.degrees.push(degrees);
            self.ends.push(self.ranks.len() as u32);
        }
    }

    /// Gives every count one more digit.
    pub fn widen(&mut self) {
        let mut wider = Vec::with_capacity(2 * self.counts.len());
        for count in self.counts.chunks(self.width) {
            wider.extend_from_slice(count);
            wider.push(0);
        }
        self.counts = wider;
        self.width += 1;
    }

    fn start_of(&self, index: usize) -> usize {
        if index == 0 { 0 } else { self.ends[index - 1] as usize }
    }

    pub fn degrees(&self) -> &[Degrees] {
        &self.degrees
    }

    #[inline(always)]
    pub fn group(&self, index: usize) -> Group<'_> {
        let start = self.start_of(index);
        let end = self.ends[index] as usize;
        let counts = &self.counts[start * self.width..end * self.width];
        Group { degrees: self.degrees[index], ranks: &self.ranks[start..end], counts, width: self.width }
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.degrees[..])
            + size_of_val(&self.ends[..])
            + size_of_val(&self.ranks[..])
            + size_of_val(&self.counts[..])
    }
}

/// A finished chunk, which takes no more memory than it has claimed.
pub struct Stored<'a> {
    chunk: Chunk,
    _claim: Claim<'a>,
}

impl<'a> Stored<'a> {
    pub fn copy_of(chunk: &Chunk, budget: &'a Budget) -> Result<Self, CountError> {
        let claim = budget.claim(chunk.bytes())?;
        Ok(Self { chunk: chunk.clone(), _claim: claim })
    }
}

/// Some groups in a row, from one chunk.
#[derive(Clone, Copy)]
pub struct Run<'a> {
    pub chunk: &'a Chunk,
    pub first: usize,
    pub end: usize,
}

impl<'a> Run<'a> {
    pub fn groups(self) -> impl Iterator<Item = Group<'a>> {
        (self.first..self.end).map(|index| self.chunk.group(index))
    }

    pub fn frontiers(self) -> usize {
        self.chunk.start_of(self.end) - self.chunk.start_of(self.first)
    }
}

/// Chunks in the order of their degrees.
pub struct Layer<'a> {
    chunks: Vec<Stored<'a>>,
}

impl<'a> Layer<'a> {
    /// Before the first step there is one covering, with no move in it.
    pub fn first(budget: &'a Budget) -> Result<Self, CountError> {
        let mut chunk = Chunk { ranks: vec![0], counts: vec![1], width: 1, ..Chunk::default() };
        chunk.end_group(Degrees::default());
        Ok(Self::new(vec![Stored::copy_of(&chunk, budget)?]))
    }

    pub fn new(mut chunks: Vec<Stored<'a>>) -> Self {
        chunks.retain(|stored| !stored.chunk.degrees.is_empty());
        Self { chunks }
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// The groups whose degrees lie in a range.
    pub fn runs(&self, range: RangeInclusive<Degrees>) -> impl Iterator<Item = Run<'_>> {
        let (low, high) = range.into_inner();
        let first = self.chunks.partition_point(|stored| stored.chunk.degrees[0] <= low).saturating_sub(1);
        let chunks = self.chunks[first..].iter().map(|stored| &stored.chunk);
        chunks.take_while(move |chunk| chunk.degrees[0] <= high).map(move |chunk| {
            let first = chunk.degrees.partition_point(|&degrees| degrees < low);
            let end = chunk.degrees.partition_point(|&degrees| degrees <= high);
            Run { chunk, first, end: end.max(first) }
        })
    }

    /// The memory that the frontiers within some bounds take.
    pub fn bytes_within(&self, bounds: Bounds) -> usize {
        let mut bytes = 0;
        for run in self.runs(bounds.least..=bounds.most) {
            let mut frontiers = 0;
            for index in run.first..run.end {
                if bounds.allow(run.chunk.degrees[index]) {
                    frontiers += run.chunk.ends[index] as usize - run.chunk.start_of(index);
                }
            }
            bytes += frontiers * (size_of::<Rank>() + run.chunk.width * size_of::<Digit>());
        }
        bytes
    }

    pub fn find(&self, degrees: Degrees) -> Option<Group<'_>> {
        self.runs(degrees..=degrees).next()?.groups().next()
    }

    /// Degrees from the range, in order, with about `spacing` frontiers from each to the next.
    pub fn samples(&self, range: RangeInclusive<Degrees>, spacing: usize) -> Vec<Degrees> {
        let mut samples = Vec::new();
        let mut until_next = spacing;
        for run in self.runs(range) {
            let mut passed = run.chunk.start_of(run.first);
            let end = run.chunk.start_of(run.end);
            while passed + until_next < end {
                passed += until_next;
                until_next = spacing;
                samples
                    .push(run.chunk.degrees[run.chunk.ends.partition_point(|&end| end as usize <= passed)]);
            }
            until_next -= end - passed;
        }
        samples
    }
}

/// Cuts a range into consecutive ones. Each of the sorted `starts` that lies inside it begins one.
pub fn divide(
    range: RangeInclusive<Degrees>,
    starts: impl IntoIterator<Item = Degrees>,
) -> Vec<RangeInclusive<Degrees>> {
    let (mut low, high) = range.into_inner();
    let mut parts = Vec::new();
    for start in starts {
        if low < start && start <= high {
            parts.push(low..=Degrees(start.0 - 1));
            low = start;
        }
    }
    parts.push(low..=high);
    parts
}
