//! Squares as pairs of coordinates, however those are written.
//!
//! Numbers with the same thing between them form a tuple: `3, 4`, `7 3 4` or `row 3, col 4`. Pairs
//! are taken from each kind of tuple that makes a few knight's moves in a row.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::item::{CharSet, Item, Place, is_move};
use super::numbers::{Number, numbers};
use crate::stop::{Stopped, Watch};

/// A move number, the pair, and a figure or two more.
const LONGEST_TUPLE: usize = 5;
/// Bounds the memory that arbitrary text takes.
const MOST_KINDS: usize = 10_000;

/// So many kinds of pair are read, at most.
const MOST_READ: usize = 12;
/// The offset of a kind whose tuples end in two pairs: where a move begins, and where it ends.
const BOTH_ENDS: usize = usize::MAX;

/// A kind of tuple, and where in it the pair stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TupleKind {
    gap: Gap,
    length: usize,
    offset: usize,
}

impl TupleKind {
    /// Whether it is two numbers with only a comma or spaces between them.
    fn is_usual(self) -> bool {
        self.length == 2 && matches!(self.gap.characters, CharSet::COMMA | CharSet::NONE)
    }
}

/// What stands between two numbers, but for spaces.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Gap {
    characters: CharSet,
    punctuation_count: usize,
}

impl Gap {
    fn between(text: &str, first: Number, second: Number) -> Self {
        let between = &text[first.end..second.start];
        let mut characters = CharSet::of(between);
        // A line may wrap inside a bracketed pair, but elsewhere a line end tells one tuple from the next.
        let is_in_brackets = text[..first.start].trim_end().ends_with(['(', '[', '{']);
        if is_in_brackets {
            characters = characters.without(CharSet::LINE_END);
        }
        let punctuation_count = between.bytes().filter(u8::is_ascii_punctuation).count();
        Self { characters, punctuation_count }
    }
}

/// How much the pairs of one kind look like a path.
#[derive(Default)]
struct Score {
    /// Where the first pair stands, in bytes.
    first_seen: usize,
    last: Place,
    points: usize,
    /// How many of the last steps were knight's moves, and how many went to the next column.
    moves_in_a_row: usize,
    columns_in_a_row: usize,
    /// Whether either has been too many for chance.
    has_a_pattern: bool,
}

impl Score {
    fn add(&mut self, kind: TupleKind, place: Place) {
        if is_move(self.last, place) {
            self.points += 2;
            self.moves_in_a_row += 1;
        } else {
            self.moves_in_a_row = 0;
        }
        if place == [self.last[0], self.last[1].wrapping_add(1)] {
            self.columns_in_a_row += 1;
        } else {
            self.columns_in_a_row = 0;
        }
        // The usual spelling earns a point anyway, so that even a list with no legal move is read rightly.
        if kind.is_usual() {
            self.points += 1;
        }
        self.has_a_pattern |= self.moves_in_a_row >= 3 || self.columns_in_a_row >= 3;
        self.last = place;
    }
}

/// For each kind that could be a list, its pairs in the order of the text.
pub fn items_by_kind(text: &str, watch: &mut impl Watch) -> Result<Vec<Vec<Item>>, Stopped> {
    let kinds = likely_kinds(text, watch)?;
    let mut items = vec![Vec::new(); kinds.len()];
    if kinds.is_empty() {
        return Ok(items);
    }
    for_each_pair(text, watch, |kind, [first, second]| {
        if let Some(index) = kinds.iter().position(|&likely| likely == kind) {
            items[index].push(Item::new(first.start..second.end, [first.value, second.value]));
        }
    })?;
    Ok(items)
}

/// The kind with the most points, and the others that have a pattern. Of equals, the earliest comes first.
fn likely_kinds(text: &str, watch: &mut impl Watch) -> Result<Vec<TupleKind>, Stopped> {
    let mut scores: HashMap<TupleKind, Score> = HashMap::default();
    for_each_pair(text, watch, |kind, [first, second]| {
        let place = [first.value, second.value];
        if let Some(score) = scores.get_mut(&kind) {
            // A move that begins where the last one ended does not break a row of moves.
            if place != score.last || score.moves_in_a_row == 0 {
                score.add(kind, place);
            }
        } else if scores.len() < MOST_KINDS {
            scores.insert(kind, Score { first_seen: first.start, last: place, ..Score::default() });
        }
    })?;
    let mut ranked: Vec<(TupleKind, Score)> = scores.into_iter().collect();
    ranked.sort_by_key(|(kind, score)| (Reverse(score.points), score.first_seen, kind.offset));
    let mut kinds = Vec::new();
    for (rank, (kind, score)) in ranked.into_iter().enumerate() {
        if score.has_a_pattern || (rank == 0 && score.points > 0) {
            kinds.push(kind);
        }
    }
    kinds.truncate(MOST_READ);
    Ok(kinds)
}

/// Visits every two neighbours in every tuple.
fn for_each_pair(
    text: &str,
    watch: &mut impl Watch,
    mut visit: impl FnMut(TupleKind, [Number; 2]),
) -> Result<(), Stopped> {
    let mut visit_tuple = |tuple: &[Number], gap: Gap| {
        if tuple.len() > LONGEST_TUPLE || gap.characters == CharSet::LINE_END {
            return;
        }
        for (offset, pair) in tuple.windows(2).enumerate() {
            visit(TupleKind { gap, length: tuple.len(), offset }, [pair[0], pair[1]]);
        }
        if let [.., from_row, from_col, to_row, to_col] = *tuple {
            let kind = TupleKind { gap, length: tuple.len(), offset: BOTH_ENDS };
            visit(kind, [from_row, from_col]);
            visit(kind, [to_row, to_col]);
        }
    };
    let mut tuple = Vec::new();
    let mut gap = Gap::default();
    for number in numbers(text) {
        watch.check()?;
        if let Some(&last) = tuple.last() {
            let next_gap = Gap::between(text, last, number);
            if next_gap != gap {
                visit_tuple(&tuple, gap);
                // The last number of one tuple is also the first of the next.
                tuple.clear();
                tuple.push(last);
                gap = next_gap;
            }
        }
        // Of a tuple that is too long, only the last number is still needed.
        tuple.truncate(LONGEST_TUPLE);
        tuple.push(number);
    }
    visit_tuple(&tuple, gap);
    Ok(())
}
