//! All the frontiers after some step, as a list of chunks.
//!
//! A chunk belongs to the passes and jobs that still need it, and is freed when the last of them is done.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::chunk::Chunk;
use super::degrees::{Bounds, Degrees};
use super::memory::Claim;
use super::store::{Packing, Place, Store};
use crate::count::CountError;

/// A sample stands for groups of about this many bytes.
const BYTES_PER_SAMPLE: usize = 1 << 13;

/// The degrees of one group, which stands for those since the last sample.
#[derive(Clone, Copy)]
pub struct Sample {
    pub degrees: Degrees,
    /// Their memory, which also measures the work on them.
    pub bytes: usize,
}

/// A finished chunk, and what is known of it without reading it.
pub struct Stored<'a> {
    pub place: Place<'a>,
    span: RangeInclusive<Degrees>,
    samples: Vec<Sample>,
    _claim: Claim<'a>,
}

impl<'a> Stored<'a> {
    /// `None` if the chunk is empty.
    pub fn copy_of(
        chunk: &Chunk,
        store: &Store<'a>,
        packing: Packing,
    ) -> Result<Option<Arc<Self>>, CountError> {
        let Some(span) = chunk.span() else { return Ok(None) };
        let mut samples = Vec::with_capacity(chunk.lengths().bytes() / BYTES_PER_SAMPLE + 1);
        let mut sampled = 0;
        for index in 0..chunk.len() {
            let bytes = chunk.lengths_of(index + 1).bytes() - sampled;
            if bytes >= BYTES_PER_SAMPLE || index + 1 == chunk.len() {
                samples.push(Sample { degrees: chunk.degrees(index), bytes });
                sampled += bytes;
            }
        }
        samples.shrink_to_fit();
        let claim = store.budget.claim(size_of::<Self>() + size_of_val(&samples[..]))?;
        let place = store.keep(chunk, packing)?;
        Ok(Some(Arc::new(Self { place, span, samples, _claim: claim })))
    }
}

/// Chunks in the order of their degrees.
#[derive(Clone, Default)]
pub struct Layer<'a> {
    pub chunks: Vec<Arc<Stored<'a>>>,
}

impl<'a> Layer<'a> {
    /// Before the first step there is one covering, with no move in it.
    pub fn first(store: &Store<'a>) -> Result<Self, CountError> {
        let mut chunk = Chunk::default();
        chunk.lists.counts.push(1);
        chunk.end_group(Degrees::default());
        let stored = Stored::copy_of(&chunk, store, Packing::IfShortOfRoom)?;
        Ok(Self { chunks: Vec::from_iter(stored) })
    }

    /// The chunks that may have degrees in a range.
    pub fn within(&self, range: &RangeInclusive<Degrees>) -> &[Arc<Stored<'a>>] {
        let first = self.chunks.partition_point(|stored| stored.span.end() < range.start());
        let end = self.chunks.partition_point(|stored| stored.span.start() <= range.end());
        &self.chunks[first..end.max(first)]
    }

    /// The samples that lie within some bounds, in order.
    pub fn samples(&self, bounds: Bounds) -> impl Iterator<Item = Sample> {
        let samples = self.within(&bounds.range()).iter().flat_map(|stored| &stored.samples);
        samples.copied().filter(move |sample| bounds.allow(sample.degrees))
    }

    /// Roughly the memory that the frontiers within some bounds take.
    pub fn bytes_within(&self, bounds: Bounds) -> usize {
        self.samples(bounds).map(|sample| sample.bytes).sum()
    }
}

/// Cuts a range into consecutive ones, each with about so many of the bytes of some sorted samples.
pub fn divide(
    range: RangeInclusive<Degrees>,
    samples: impl IntoIterator<Item = Sample>,
    bytes_per_part: usize,
) -> Vec<RangeInclusive<Degrees>> {
    let (mut low, high) = range.into_inner();
    let mut parts = Vec::new();
    let mut bytes = 0;
    for sample in samples {
        bytes += sample.bytes;
        if bytes >= bytes_per_part && low <= sample.degrees && sample.degrees < high {
            parts.push(low..=sample.degrees);
            low = Degrees(sample.degrees.0 + 1);
            bytes = 0;
        }
    }
    parts.push(low..=high);
    parts
}
