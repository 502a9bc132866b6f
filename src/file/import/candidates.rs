//! All the readings of a text, and the choice among those that overlap or repeat one another.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashMap;

use super::reading::{Given, Layout, Reading};
use super::source::Source;
use crate::board::Square;
use crate::file::ReadError;
use crate::words::grouped;

/// Bounds the memory that arbitrary text takes. Copies of one reading count once.
pub const MOST_ANSWERS: usize = 250_000;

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
        if index == MOST_ANSWERS {
            return None;
        }
        self.index_by_hash.insert(hash, index);
        self.readings.push(reading);
        Some(index)
    }

    /// The answers in the order of the text. Of readings that overlap, the one with the highest score is kept,
    /// and of equals the one that was offered first.
    pub fn take_answers(&mut self, source: Source) -> Vec<Reading> {
        self.occurrences.sort_by_key(|occurrence| Reverse(occurrence.score));
        let mut chosen: BTreeMap<u32, &Occurrence> = BTreeMap::new();
        for occurrence in &self.occurrences {
            let last_before_end = chosen.range(..occurrence.span.end).next_back();
            if last_before_end.is_none_or(|(_, other)| other.span.end <= occurrence.span.start) {
                chosen.insert(occurrence.span.start, occurrence);
            }
        }

        let mut unused: Vec<Option<Reading>> = self.readings.drain(..).map(Some).collect();
        let mut places = vec![0; unused.len()];
        let mut answers: Vec<Reading> = Vec::new();
        for Occurrence { span, reading, .. } in chosen.into_values() {
            let (index, start) = (*reading as usize, span.start as usize);
            if let Some(mut answer) = unused[index].take() {
                answer.span = start..span.end as usize;
                places[index] = answers.len();
                answers.push(answer);
            } else {
                answers[places[index]].again_on = Some(source.line_at(start));
            }
        }
        if let Some(start) = self.overflow {
            let most = grouped(MOST_ANSWERS);
            let cause = format!("it has more than the limit of {most} answers, so some were not marked");
            answers.push(Reading::refused(ReadError::unreadable(cause), start..start));
        }
        answers
    }
}

/// A shorter path could match the beginning of a turned one by chance.
const SHORTEST_TURNED_PREFIX: usize = 8;

/// The answers, in the same order, without those that repeat another.
pub fn without_repeats(source: Source, answers: Vec<Reading>) -> Vec<Reading> {
    let is_repeat = exact_repeats(source, &answers);
    let mut kept: Vec<Reading> = Vec::new();
    for (answer, is_repeat) in answers.into_iter().zip(is_repeat) {
        if is_repeat {
            continue;
        }
        if let Some(last) = kept.last()
            && is_transformed_copy(&answer, last)
            && !is_a_later_try(source, &answer, last)
            && !says_it_better(source.given, &answer, last)
        {
            continue;
        }
        while kept
            .last()
            .is_some_and(|last| is_transformed_copy(last, &answer) && !is_a_later_try(source, last, &answer))
        {
            kept.pop();
        }
        kept.push(answer);
    }
    kept
}

/// For each answer, whether another has the very same squares, and perhaps more.
fn exact_repeats(source: Source, answers: &[Reading]) -> Vec<bool> {
    // In dictionary order, a path comes right before those that begin with it. Of equals, the last is kept.
    let mut order: Vec<usize> = (0..answers.len()).rev().collect();
    order.sort_by_key(|&index| (&answers[index].squares, answers[index].layout != Layout::Pairs));
    let mut is_repeat = vec![false; answers.len()];
    for pair in order.windows(2) {
        let part = &answers[pair[0]];
        let whole = &answers[pair[1]];
        is_repeat[pair[0]] = could_repeat(part, whole)
            && whole.squares.starts_with(&part.squares)
            && !is_a_later_try(source, part, whole);
    }
    is_repeat
}

/// Whether `part` is shorter than a tour, and comes after it. It is then no step on the way to that tour,
/// which may be only a sample. A few squares in another layout are a mere mention.
fn is_a_later_try(source: Source, part: &Reading, whole: &Reading) -> bool {
    let is_a_mention =
        part.layout != whole.layout && !part.shows_board() && part.squares.len() < SHORTEST_TURNED_PREFIX;
    part.squares.len() < whole.squares.len()
        && !is_a_mention
        && whole.is_whole()
        && part.last_place(source) > whole.last_place(source)
}

/// Whether nothing but its squares could tell `part` from `whole`, or from a prefix of it.
fn could_repeat(part: &Reading, whole: &Reading) -> bool {
    if part.refusal.is_some() || whole.refusal.is_some() || part.miscount.is_some() {
        return false;
    }
    if part.shows_board() && whole.shows_board() && part.board.size() != whole.board.size() {
        return false;
    }
    if part.squares.len() == whole.squares.len() {
        return whole.miscount.is_none() && part.board.size() == whole.board.size();
    }
    // A complete tour is an answer of its own, even if a longer path begins with it.
    let is_whole = part.squares.len() == part.board.square_count() && part.proviso.is_none();
    part.squares.len() < whole.squares.len() && !is_whole
}

/// Whether `part` is `whole`, or a prefix of it, shifted, turned or mirrored.
///
/// A program's list and its grid may disagree on which way is up. Two grids, or two lists, cannot.
fn is_transformed_copy(part: &Reading, whole: &Reading) -> bool {
    let is_prefix = part.squares.len() < whole.squares.len();
    if part.layout == whole.layout {
        // A prefix of a list is read on a smaller board, unless the board is given.
        let may_be_shifted = is_prefix && !part.shows_board();
        return may_be_shifted && could_repeat(part, whole) && begins_with(steps(whole), steps(part));
    }
    let is_comparable = if is_prefix {
        part.squares.len() >= SHORTEST_TURNED_PREFIX && could_repeat(part, whole)
    } else {
        part.squares.len() == whole.squares.len() && part.is_well_numbered() && whole.is_well_numbered()
    };
    is_comparable && begins_with(normalised_steps(whole), normalised_steps(part))
}

/// Of two ways to write one path, the better is the one that fits what is given, or else shows its board.
fn says_it_better(given: &Given, one: &Reading, other: &Reading) -> bool {
    let merit = |reading: &Reading| {
        let fit = given.board.as_ref().map(|board| given.fit(board, &reading.squares));
        (fit, reading.shows_board())
    };
    one.squares.len() == other.squares.len() && merit(one) > merit(other)
}

/// Whether two paths are the same but for a turn or a reflection, as far as the shorter goes.
pub fn are_congruent(one: &Reading, other: &Reading) -> bool {
    begins_with(normalised_steps(one), normalised_steps(other))
}

type Step = [i32; 2];

fn begins_with(whole: impl Iterator<Item = Step>, part: impl Iterator<Item = Step>) -> bool {
    whole.zip(part).all(|(one, other)| one == other)
}

fn steps(reading: &Reading) -> impl Iterator<Item = Step> {
    let step = |from: Square, to: Square| {
        [i32::from(to.row()) - i32::from(from.row()), i32::from(to.col()) - i32::from(from.col())]
    };
    reading.squares.windows(2).map(move |pair| step(pair[0], pair[1]))
}

/// The steps, turned and mirrored so that a first knight's move goes 1 down and 2 to the right.
fn normalised_steps(reading: &Reading) -> impl Iterator<Item = Step> {
    let first = steps(reading).next().unwrap_or_default();
    steps(reading).map(move |[down, across]| {
        let down = if first[0] < 0 { -down } else { down };
        let across = if first[1] < 0 { -across } else { across };
        if first[0].abs() > first[1].abs() { [across, down] } else { [down, across] }
    })
}
