//! All the readings of a text, and the choice among those that overlap.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashMap;

use super::reading::Reading;
use crate::file::ReadError;
use crate::words::grouped;

/// Bounds the memory that arbitrary text takes. Copies of one reading count once.
const MOST_READINGS: usize = 250_000;

/// One place in the text at which a reading stands. There may be millions, so it is kept small.
struct Occurrence {
    span: Range<u32>,
    score: i32,
    /// An index into [`Candidates::readings`].
    reading: u32,
}

/// The readings that have been offered.
#[derive(Default)]
pub struct Candidates {
    /// Those that count as answers even beside others, each once.
    readings: Vec<Reading>,
    index_by_hash: HashMap<u64, usize>,
    occurrences: Vec<Occurrence>,
    /// The spans of the readings that are certain. Their text is not read in any other way.
    pub certain: Vec<Range<u32>>,
    /// Where the first reading begins that there was no room for.
    overflow: Option<usize>,
    /// Of the rest, the one with the most knight's moves, and the first error.
    pub best_doubtful: Option<Reading>,
    pub first_error: Option<ReadError>,
}

impl Candidates {
    pub fn offer(&mut self, reading: Reading) {
        if !reading.is_an_answer() {
            return self.offer_doubtful(reading);
        }
        let span = reading.span.start as u32..reading.span.end as u32;
        let score = reading.score();
        if reading.is_certain() {
            self.certain.push(span.clone());
        }
        match self.index_of(reading) {
            Some(index) => self.occurrences.push(Occurrence { span, score, reading: index as u32 }),
            None => self.overflow = self.overflow.or(Some(span.start as usize)),
        }
    }

    fn offer_doubtful(&mut self, reading: Reading) {
        let is_better = |best: &Reading| reading.knight_moves() > best.knight_moves();
        if reading.squares.is_empty() {
            self.first_error = self.first_error.take().or(reading.refusal);
        } else if self.best_doubtful.as_ref().is_none_or(is_better) {
            self.best_doubtful = Some(reading);
        }
    }

    /// Stores a reading unless it is a copy, and returns its index if there was room.
    fn index_of(&mut self, reading: Reading) -> Option<usize> {
        let hash = self.index_by_hash.hasher().hash_one((&reading.squares, reading.board.size()));
        if let Some(&index) = self.index_by_hash.get(&hash)
            && self.readings[index].is_copy_of(&reading)
        {
            return Some(index);
        }
        let index = self.readings.len();
        if index == MOST_READINGS {
            return None;
        }
        self.index_by_hash.insert(hash, index);
        self.readings.push(reading);
        Some(index)
    }

    /// The answers in the order of the text. Of readings that overlap, the one with the highest score is kept,
    /// and of equals the one that was offered first.
    pub fn take_answers(&mut self) -> Vec<Reading> {
        self.occurrences.sort_by_key(|occurrence| Reverse(occurrence.score));
        let mut chosen: BTreeMap<u32, &Occurrence> = BTreeMap::new();
        for occurrence in &self.occurrences {
            let last_before_end = chosen.range(..occurrence.span.end).next_back();
            if last_before_end.is_none_or(|(_, other)| other.span.end <= occurrence.span.start) {
                chosen.insert(occurrence.span.start, occurrence);
            }
        }

        let mut unused: Vec<Option<Reading>> = self.readings.drain(..).map(Some).collect();
        let mut answers = Vec::new();
        for Occurrence { span, reading, .. } in chosen.into_values() {
            if let Some(mut answer) = unused[*reading as usize].take() {
                answer.span = span.start as usize..span.end as usize;
                answers.push(answer);
            }
        }
        if let Some(start) = self.overflow {
            let most = grouped(MOST_READINGS);
            let cause = format!("it has more than the limit of {most} answers, so some were not marked");
            answers.push(Reading::refused(ReadError::unreadable(cause), start..start));
        }
        answers
    }
}
