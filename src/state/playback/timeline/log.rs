//! The steps of a search, at about a byte each, with a digest of each stretch.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use crate::board::Move;
use crate::solve::Step;

/// How far a search had come at some step.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// The length of the path.
    pub depth: u32,
    pub placements: u64,
    /// The tours that Find all has counted. Only differences are used, so it may wrap.
    pub tours: u32,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, step: &Step) {
        let placed = step.is_placement();
        self.placements += u64::from(placed);
        self.depth = self.depth + u32::from(placed) - u32::from(step.is_removal());
        self.tours = self.tours.wrapping_add(matches!(step, Step::Tour).into());
    }

    /// The opposite of [`Self::add`].
    #[inline]
    pub fn remove(&mut self, step: &Step) {
        let placed = step.is_placement();
        self.placements -= u64::from(placed);
        self.depth = self.depth + u32::from(step.is_removal()) - u32::from(placed);
        self.tours = self.tours.wrapping_sub(matches!(step, Step::Tour).into());
    }
}

/// A summary of up to [`Digest::STEPS`] steps, so that millions can be plotted or searched without reading each.
#[derive(Clone, Copy)]
pub struct Digest {
    pub before: Tally,
    pub shallowest: u32,
    pub deepest: u32,
    pub has_retreat: bool,
    pub tours: u8,
}

impl Digest {
    pub const STEPS: usize = 256;

    /// Sums up some steps, and adds them to `tally`.
    pub fn of(steps: impl Iterator<Item = Step>, tally: &mut Tally) -> Self {
        let mut digest =
            Self { before: *tally, shallowest: u32::MAX, deepest: 0, has_retreat: false, tours: 0 };
        for step in steps {
            tally.add(&step);
            digest.shallowest = digest.shallowest.min(tally.depth);
            digest.deepest = digest.deepest.max(tally.depth);
            digest.has_retreat |= step.is_retreat();
            digest.tours += u8::from(step == Step::Tour);
        }
        digest
    }
}

/// Codes 0 to 7 are moves made, the next eight are moves taken back, and the next are moves pruned.
const TAKE_BACK: u8 = 8;
const PRUNE: u8 = 16;
const LAY: u8 = 24;
const JOIN: u8 = 25;
const TOUR: u8 = 26;
/// The remaining codes index a batch's other steps.
const FIRST_OTHER: u8 = 27;
const MOST_STEPS: usize = 16_384;

/// Steps in a row, as the solver sends them.
#[derive(Default)]
pub struct Batch {
    codes: Vec<u8>,
    others: Vec<Step>,
}

impl Batch {
    #[inline]
    pub fn push(&mut self, step: Step) {
        let code = match step {
            Step::Place(knight_move) => knight_move.index() as u8,
            Step::TakeBack(knight_move) => TAKE_BACK + knight_move.index() as u8,
            Step::Prune(knight_move) => PRUNE + knight_move.index() as u8,
            Step::Tour => TOUR,
            Step::Lay => LAY,
            Step::Join => JOIN,
            other => {
                self.others.push(other);
                FIRST_OTHER + (self.others.len() - 1) as u8
            }
        };
        self.codes.push(code);
    }

    #[inline]
    pub fn step(&self, index: usize) -> Step {
        match self.codes[index] {
            code @ ..TAKE_BACK => Step::Place(Move::from_bits(code)),
            code @ TAKE_BACK..PRUNE => Step::TakeBack(Move::from_bits(code)),
            code @ PRUNE..LAY => Step::Prune(Move::from_bits(code)),
            TOUR => Step::Tour,
            LAY => Step::Lay,
            JOIN => Step::Join,
            code => self.others[usize::from(code - FIRST_OTHER)].clone(),
        }
    }

    pub fn len(&self) -> usize {
        self.codes.len()
    }

    #[inline]
    pub fn is_full(&self) -> bool {
        self.codes.len() == MOST_STEPS || self.others.len() > usize::from(u8::MAX - FIRST_OTHER)
    }
}

/// A batch, and where it stands in the search.
pub struct Entry {
    /// How many steps came before it.
    pub first: u64,
    pub batch: Batch,
    /// The path's shortest and longest length in it.
    pub shallowest: u32,
    pub deepest: u32,
    digests: Vec<Digest>,
}

impl Entry {
    pub fn end(&self) -> u64 {
        self.first + self.batch.len() as u64
    }

    /// The tally before its first step.
    pub fn before(&self) -> Tally {
        self.digests[0].before
    }

    pub fn pieces(&self) -> impl DoubleEndedIterator<Item = Piece<'_>> {
        self.pieces_before(self.end())
    }

    /// The pieces that hold any of the search's first so many steps.
    pub fn pieces_before(&self, steps: u64) -> impl DoubleEndedIterator<Item = Piece<'_>> {
        let count = (steps.min(self.end()) - self.first).div_ceil(Piece::STEPS) as usize;
        self.digests[..count].iter().enumerate().map(|(index, digest)| Piece {
            entry: self,
            offset: index * Digest::STEPS,
            digest,
        })
    }

    fn bytes(&self) -> usize {
        let Batch { codes, others } = &self.batch;
        size_of::<Self>()
            + codes.capacity()
            + others.capacity() * size_of::<Step>()
            + size_of_val(&self.digests[..])
    }
}

/// A few steps of an entry, with their summary.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    entry: &'a Entry,
    offset: usize,
    pub digest: &'a Digest,
}

impl<'a> Piece<'a> {
    pub const STEPS: u64 = Digest::STEPS as u64;

    /// For each of its steps, how many came before.
    pub fn indices(self) -> Range<u64> {
        let first = self.entry.first + self.offset as u64;
        first..self.entry.end().min(first + Self::STEPS)
    }

    /// The number of each step, counted from 1, and the tally after it.
    pub fn tallies(self) -> impl Iterator<Item = (u64, Tally)> + use<'a> {
        self.indices().scan(self.digest.before, move |tally, index| {
            tally.add(&self.entry.batch.step((index - self.entry.first) as usize));
            Some((index + 1, *tally))
        })
    }
}

/// A stretch of steps, of which the oldest can be dropped.
#[derive(Clone, Default)]
pub struct Log {
    /// Shared, so that a copy of the log is cheap.
    entries: VecDeque<Arc<Entry>>,
    end: u64,
    tally: Tally,
    bytes: usize,
}

impl Log {
    pub fn append(&mut self, batch: Batch) {
        let mut digests = Vec::with_capacity(batch.len().div_ceil(Digest::STEPS));
        for first in (0..batch.len()).step_by(Digest::STEPS) {
            let end = batch.len().min(first + Digest::STEPS);
            let steps = (first..end).map(|index| batch.step(index));
            digests.push(Digest::of(steps, &mut self.tally));
        }
        let shallowest = digests.iter().map(|digest| digest.shallowest).min().unwrap_or(0);
        let deepest = digests.iter().map(|digest| digest.deepest).max().unwrap_or(0);
        let entry = Entry { first: self.end, batch, shallowest, deepest, digests };
        self.bytes += entry.bytes();
        self.end = entry.end();
        self.entries.push_back(Arc::new(entry));
    }

    /// How many steps have been dropped.
    pub fn first(&self) -> u64 {
        self.entries.front().map_or(self.end, |entry| entry.first)
    }

    /// How many steps there have been.
    pub fn end(&self) -> u64 {
        self.end
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The entries that hold any of these steps.
    pub fn entries(&self, indices: Range<u64>) -> impl DoubleEndedIterator<Item = &Entry> {
        let first = self.entries.partition_point(|entry| entry.end() <= indices.start);
        let end = self.entries.partition_point(|entry| entry.first < indices.end).max(first);
        self.entries.range(first..end).map(Arc::as_ref)
    }

    /// The entry that holds the step with this many before it.
    pub fn entry(&self, index: u64) -> Option<&Entry> {
        let entry = self.entries.get(self.entries.partition_point(|entry| entry.end() <= index))?;
        if entry.first <= index { Some(entry) } else { None }
    }

    pub fn step(&self, index: u64) -> Option<Step> {
        self.entry(index).map(|entry| entry.batch.step((index - entry.first) as usize))
    }

    /// The tally after the last step.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The pieces that hold any of these steps.
    pub fn pieces(&self, indices: Range<u64>) -> impl DoubleEndedIterator<Item = Piece<'_>> {
        let overlaps =
            move |piece: &Piece| piece.indices().start < indices.end && piece.indices().end > indices.start;
        self.entries(indices).flat_map(Entry::pieces).filter(overlaps)
    }

    /// The piece in which the `count`th placement is made.
    pub fn piece_with_placement(&self, count: u64) -> Option<Piece<'_>> {
        let after = self.entries.partition_point(|entry| entry.before().placements < count);
        let entry = self.entries.get(after.checked_sub(1)?)?;
        entry.pieces().rfind(|piece| piece.digest.before.placements < count)
    }

    /// Drops the oldest batch, if all of it comes before `keep_from`.
    pub fn forget_oldest(&mut self, keep_from: u64) -> bool {
        let Some(oldest) = self.entries.pop_front_if(|entry| entry.end() < keep_from) else { return false };
        self.bytes -= oldest.bytes();
        true
    }
}
