//! One step of a sweep: from each frontier, every choice of the next square's moves.
//!
//! A choice adds a constant to the degrees, so it keeps groups in order. The groups that lead into any
//! range of new degrees are therefore a few runs of the old layer, and each range is a job for one thread.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use super::degrees::{Bounds, Degrees};
use super::half::{Choice, Step};
use super::layer::{Chunk, Group, Layer, Stored, divide};
use super::memory::Budget;
use super::pairing::{Change, MOST_POINTS, Rank};
use super::sums::Sums;
use super::tables::Tables;
use crate::count::{CountError, Workers};

/// About this many old frontiers lead into one new chunk.
const FRONTIERS_PER_CHUNK: usize = 1 << 16;

/// What a thread keeps from one chunk to the next, so as not to allocate it again.
#[derive(Default)]
struct Scratch {
    chunk: Chunk,
    sums: Sums,
    ranks: Vec<Rank>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// An old group, and a choice that takes it to some new degrees.
struct Source<'a> {
    target: Degrees,
    chunk: &'a Chunk,
    index: u32,
    choice: u32,
}

/// A step that is being taken.
pub struct Advance<'s, 'a> {
    pub old: &'s Layer<'a>,
    /// The degrees that are wanted before the step, and after it.
    pub before: Bounds,
    pub after: Bounds,
    pub step: &'s Step,
    pub tables: &'s Tables<'a>,
    pub budget: &'a Budget,
}

impl<'a> Advance<'_, 'a> {
    pub fn run(&self, workers: &Workers) -> Result<Layer<'a>, CountError> {
        let chunks = workers.map(&self.ranges(), |range| {
            SCRATCH.with_borrow_mut(|scratch| {
                self.fill_chunk(range, scratch)?;
                Stored::copy_of(&scratch.chunk, self.budget)
            })
        })?;
        Ok(Layer::new(chunks))
    }

    /// Ranges of new degrees that take about equal work, judged by where a sample of the old ones go.
    fn ranges(&self) -> Vec<RangeInclusive<Degrees>> {
        const SAMPLES_PER_CHUNK: usize = 8;
        let old_range = self.before.least..=self.before.most;
        let frontiers: usize = self.old.runs(old_range.clone()).map(|run| run.frontiers()).sum();
        // Even a small layer is shared among a few threads.
        let per_chunk = (frontiers / 4).clamp(FRONTIERS_PER_CHUNK / 16, FRONTIERS_PER_CHUNK);
        let mut targets = Vec::new();
        for degrees in self.old.samples(old_range, per_chunk / SAMPLES_PER_CHUNK) {
            for choice in &self.step.choices {
                if let Some(target) = self.target(degrees, choice) {
                    targets.push(target);
                }
            }
        }
        targets.sort_unstable();
        let starts = targets.into_iter().skip(SAMPLES_PER_CHUNK).step_by(SAMPLES_PER_CHUNK);
        divide(self.after.least..=self.after.most, starts)
    }

    #[inline]
    fn target(&self, degrees: Degrees, choice: &Choice) -> Option<Degrees> {
        if degrees.0 & self.step.finished != choice.removes {
            return None;
        }
        let target = Degrees(degrees.0 - choice.removes + choice.adds);
        if self.after.allow(target) { Some(target) } else { None }
    }

    /// All that leads into a range, in the order of the new degrees.
    fn sources(&self, range: &RangeInclusive<Degrees>) -> Vec<Source<'_>> {
        let mut sources = Vec::new();
        for (number, choice) in (0..).zip(&self.step.choices) {
            let Some(high) = (range.end().0 + choice.removes).checked_sub(choice.adds) else { continue };
            let low = (range.start().0 + choice.removes).saturating_sub(choice.adds);
            for run in
                self.old.runs(Degrees(low).max(self.before.least)..=Degrees(high).min(self.before.most))
            {
                for (index, &degrees) in (run.first as u32..).zip(&run.chunk.degrees()[run.first..run.end]) {
                    if let Some(target) = self.target(degrees, choice) {
                        sources.push(Source { target, chunk: run.chunk, index, choice: number });
                    }
                }
            }
        }
        // This sort merges the runs that are in order already.
        sources.sort_by_key(|source| source.target);
        sources
    }

    fn fill_chunk(&self, range: &RangeInclusive<Degrees>, scratch: &mut Scratch) -> Result<(), CountError> {
        let sources = self.sources(range);
        let width = sources.iter().map(|source| source.chunk.width).max().unwrap_or(1);
        scratch.chunk.reset(width);
        for sources in sources.chunk_by(|one, other| one.target == other.target) {
            let target = sources[0].target;
            let points = target.points();
            if points > MOST_POINTS {
                let why = "the board is too wide to count exactly: too many pieces of path cross it at once";
                return Err(CountError::OutOfReach(why.to_owned()));
            }
            if let [source] = sources
                && self.try_to_copy(source, &mut scratch.chunk)
            {
                scratch.chunk.end_group(target);
                continue;
            }
            let frontiers = sources.iter().map(|source| source.group().ranks.len()).sum();
            scratch.sums.begin(points, width, frontiers);
            for source in sources {
                self.add(source, scratch);
            }
            scratch.sums.drain_into(&mut scratch.chunk);
            scratch.chunk.end_group(target);
        }
        Ok(())
    }

    /// A group's only source keeps its counts as they are, unless two of its frontiers can become one.
    fn try_to_copy(&self, source: &Source, chunk: &mut Chunk) -> bool {
        let choice = &self.step.choices[source.choice as usize];
        let group = source.group();
        if choice.weight > 1 || group.width < chunk.width {
            return false;
        }
        match choice.change(group.degrees) {
            Some(Change::Link(one, other)) if one.is_loose && other.is_loose => return false,
            Some(change) => self.tables.apply(change, group.degrees.points(), group.ranks, &mut chunk.ranks),
            None => chunk.ranks.extend_from_slice(group.ranks),
        }
        chunk.counts.extend_from_slice(group.counts);
        true
    }

    fn add(&self, source: &Source, scratch: &mut Scratch) {
        let choice = &self.step.choices[source.choice as usize];
        let group = source.group();
        let Some(change) = choice.change(group.degrees) else {
            return scratch.sums.add(group.ranks.iter().copied(), group, choice.weight);
        };
        let points = group.degrees.points();
        if let Some(table) = self.tables.made(change, points) {
            return scratch.sums.add(
                group.ranks.iter().map(|&rank| table[rank as usize]),
                group,
                choice.weight,
            );
        }
        scratch.ranks.clear();
        self.tables.apply(change, points, group.ranks, &mut scratch.ranks);
        scratch.sums.add(scratch.ranks.iter().copied(), group, choice.weight);
    }
}

impl<'a> Source<'a> {
    #[inline]
    fn group(&self) -> Group<'a> {
        self.chunk.group(self.index as usize)
    }
}
