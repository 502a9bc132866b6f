//! One step of a sweep: from each frontier, every choice of the next square's moves.
//!
//! A choice adds a constant to the degrees, so it keeps groups in order. The groups that lead into any
//! range of new degrees are therefore a few runs of the old layer, and each range is a job for one thread.

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::sync::Arc;

use fearless_simd::{Level, Simd, dispatch};

use super::chunk::Chunk;
use super::degrees::{Bounds, Degrees};
use super::half::{Choice, Step};
use super::layer::{Layer, Sample, Stored, divide};
use super::memory::Claim;
use super::pairing::MOST_POINTS;
use super::store::{Loaded, Packing, Store};
use super::sums::{Sums, Term, Terms};
use super::tables::Tables;
use crate::count::{CountError, Workers};

/// The groups that lead into one new chunk have about this many bytes.
const BYTES_PER_JOB: usize = 1 << 20;
/// Jobs are larger if there would be more than this many, as long as that many of them would fit the budget.
const MOST_JOBS: usize = 1 << 8;
const JOBS_IN_THE_BUDGET: usize = 1 << 11;
/// A thread's buffers take a few times a job, and must stay a small part of the budget.
const JOBS_IN_A_THREADS_SHARE: usize = 64;
const FEWEST_BYTES_PER_JOB: usize = 1 << 15;
const SAMPLES_PER_JOB: usize = 8;
/// Only groups with many points can need more room than a thread keeps.
const FEWEST_POINTS_TO_CLAIM: usize = 14;

/// What a thread keeps from one chunk to the next, so as not to allocate it again.
#[derive(Default)]
struct Scratch {
    chunk: Chunk,
    sums: Sums,
}

thread_local! {
    static SCRATCH: Cell<Scratch> = Cell::default();
}

/// The making of one new chunk.
struct Job<'s, 'a> {
    runs: Vec<Run<'s, 'a>>,
}

/// The groups of an old chunk that one choice may take into a job's range.
struct Run<'s, 'a> {
    stored: Arc<Stored<'a>>,
    range: RangeInclusive<Degrees>,
    choice: &'s Choice,
}

/// An old group, and the new degrees that it comes to.
#[derive(Clone, Copy, Default)]
struct Source {
    target: Degrees,
    run: u32,
    index: u32,
}

/// A step that is being taken.
pub struct Advance<'s, 'a> {
    /// The degrees that are wanted before the step, and after it.
    pub before: Bounds,
    pub after: Bounds,
    pub step: &'s Step,
    pub packing: Packing,
    pub tables: &'s Tables<'a>,
    pub store: &'s Store<'a>,
}

impl<'s, 'a> Advance<'s, 'a> {
    pub fn run(&self, old: Layer<'a>, workers: &Workers) -> Result<Layer<'a>, CountError> {
        let old_bytes = old.bytes_within(self.before);
        let jobs: Vec<Job> = self
            .ranges(&old, bytes_per_job(old_bytes, workers))
            .iter()
            .map(|range| self.job(&old, range))
            .collect();
        // From now on only the jobs hold the old chunks, so the old layer shrinks as the new one grows.
        drop(old);
        let most_bytes_kept = most_bytes_of_a_job(workers);
        let chunks =
            workers.map(jobs, |job| self.store.budget.share(|| self.make_chunk(&job, most_bytes_kept)))?;
        Ok(Layer { chunks: chunks.into_iter().flatten().collect() })
    }

    /// A thread keeps its buffers from one job to the next, unless a group has needed more than so many bytes.
    fn make_chunk(
        &self,
        job: &Job<'s, 'a>,
        most_bytes_kept: usize,
    ) -> Result<Option<Arc<Stored<'a>>>, CountError> {
        let mut scratch = SCRATCH.take();
        // The work is compiled for each family of processors, with its own vector instructions.
        let room =
            dispatch!(Level::new(), simd => self.fill_chunk(simd, job, most_bytes_kept, &mut scratch))?;
        let stored = Stored::copy_of(&scratch.chunk, self.store, self.packing);
        if room.is_none() {
            SCRATCH.set(scratch);
        }
        stored
    }

    /// Ranges of new degrees that take about equal work, judged by where a sample of the old ones go.
    fn ranges(&self, old: &Layer, per_job: usize) -> Vec<RangeInclusive<Degrees>> {
        let mut targets = Vec::new();
        let mut bytes = 0;
        for sample in old.samples(self.before) {
            bytes += sample.bytes;
            if bytes < per_job / SAMPLES_PER_JOB {
                continue;
            }
            for choice in &self.step.choices {
                if self.allows(sample.degrees, choice) {
                    targets.push(Sample { degrees: choice.apply(sample.degrees), bytes });
                }
            }
            bytes = 0;
        }
        targets.sort_unstable_by_key(|target| target.degrees);
        divide(self.after.range(), targets, per_job)
    }

    #[inline]
    fn allows(&self, degrees: Degrees, choice: &Choice) -> bool {
        // Without a branch, since neither test can be predicted.
        choice.fits(degrees) & self.after.allow(choice.apply(degrees))
    }

    fn job(&self, old: &Layer<'a>, new_range: &RangeInclusive<Degrees>) -> Job<'s, 'a> {
        let mut runs = Vec::new();
        for choice in &self.step.choices {
            let Some((low, high)) = choice.undo(new_range).map(RangeInclusive::into_inner) else { continue };
            let range = low.max(self.before.least)..=high.min(self.before.most);
            for stored in old.within(&range) {
                runs.push(Run { stored: stored.clone(), range: range.clone(), choice });
            }
        }
        Job { runs }
    }

    /// All that leads into a job's range, in the order of the new degrees.
    #[inline(always)]
    fn sources(&self, job: &Job, loaded: &[Arc<Loaded>]) -> Vec<Source> {
        let mut sources = Vec::new();
        for (number, (run, old)) in (0..).zip(job.runs.iter().zip(loaded)) {
            let indices = old.chunk.within(&run.range);
            let mut len = sources.len();
            sources.resize(len + indices.len(), Source::default());
            for index in indices {
                let degrees = old.chunk.degrees(index);
                sources[len] = Source { target: run.choice.apply(degrees), run: number, index: index as u32 };
                len += usize::from(self.allows(degrees, run.choice));
            }
            sources.truncate(len);
        }
        // This sort merges the runs that are in order already.
        sources.sort_by_key(|source| source.target);
        sources
    }

    /// If a group needed more room than a thread keeps, it returns the claim for that.
    #[inline(always)]
    fn fill_chunk(
        &self,
        simd: impl Simd,
        job: &Job<'s, 'a>,
        most_bytes_kept: usize,
        scratch: &mut Scratch,
    ) -> Result<Option<Claim<'a>>, CountError> {
        let mut loaded = Vec::new();
        for run in &job.runs {
            loaded.push(self.store.load(&run.stored.place)?);
        }
        let Scratch { chunk, sums } = scratch;
        let mut terms = Vec::new();
        let mut room = None;
        chunk.clear();
        for sources in self.sources(job, &loaded).chunk_by(|one, other| one.target == other.target) {
            let target = sources[0].target;
            if target.points() > MOST_POINTS {
                let why = "the board is too wide to count exactly: too many pieces of path cross it at once";
                return Err(CountError::OutOfReach(why.to_owned()));
            }
            terms.clear();
            for source in sources {
                let old = &loaded[source.run as usize].chunk;
                let choice = job.runs[source.run as usize].choice;
                let index = source.index as usize;
                let change = choice.change(old.degrees(index));
                terms.push(Term { group: old.group(index), change, weight: choice.weight });
            }
            let terms = Terms::new(&terms, target.points());
            if terms.points >= FEWEST_POINTS_TO_CLAIM {
                let bytes = terms.bytes_to_add_up();
                if bytes > room.as_ref().map_or(most_bytes_kept, Claim::bytes) {
                    room = Some(self.store.budget.claim(bytes)?);
                }
            }
            sums.add_up(simd, terms, self.tables, &mut chunk.lists);
            chunk.end_group(target);
        }
        Ok(room)
    }
}

fn bytes_per_job(old_bytes: usize, workers: &Workers) -> usize {
    // Even a small layer is shared among a few threads. A huge one would burden the allocator with its chunks.
    let usual = (old_bytes / 4).min(BYTES_PER_JOB);
    let large = (old_bytes / MOST_JOBS).min(workers.budget / JOBS_IN_THE_BUDGET);
    usual.max(large).min(most_bytes_of_a_job(workers)).max(FEWEST_BYTES_PER_JOB)
}

fn most_bytes_of_a_job(workers: &Workers) -> usize {
    workers.budget / workers.threads() / JOBS_IN_A_THREADS_SHARE
}
