//! Squares as pairs of coordinates, however those are written.
//!
//! Numbers with the same thing between them form a tuple: `3, 4`, `7 3 4` or `row 3, col 4`. Of all
//! the kinds of tuple in a text, the pairs are taken from the kind that makes the most knight's moves.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::char_set::CharSet;
use super::item::{Item, Place, is_move};
use super::numbers::{Number, numbers};
use crate::stop::{Stopped, Watch};

/// A move number, the pair, and a figure or two more.
const LONGEST_TUPLE: usize = 5;
/// Bounds the memory that arbitrary text takes.
const MOST_KINDS: usize = 10_000;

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
struct Score {
    /// Where the first pair stands, in bytes.
    first_seen: usize,
    last: Place,
    points: usize,
}

/// The pairs in the text, each as its row and column.
pub fn items(text: &str, watch: &mut impl Watch) -> Result<Vec<Item>, Stopped> {
    let mut items = Vec::new();
    let Some(best) = best_kind(text, watch)? else { return Ok(items) };
    for_each_pair(text, watch, |kind, [first, second]| {
        if kind == best {
            items.push(Item::new(first.start..second.end, [first.value, second.value]));
        }
    })?;
    Ok(items)
}

/// The kind with the most points, if any has one. Of equals, it is the earliest in the text.
fn best_kind(text: &str, watch: &mut impl Watch) -> Result<Option<TupleKind>, Stopped> {
    let mut scores: HashMap<TupleKind, Score> = HashMap::default();
    for_each_pair(text, watch, |kind, [first, second]| {
        let place = [first.value, second.value];
        if let Some(score) = scores.get_mut(&kind) {
            if is_move(score.last, place) {
                score.points += 2;
            }
            // The usual spelling earns a point anyway, so that even a list with no legal move is read rightly.
            if kind.is_usual() {
                score.points += 1;
            }
            score.last = place;
        } else if scores.len() < MOST_KINDS {
            scores.insert(kind, Score { first_seen: first.start, last: place, points: 0 });
        }
    })?;
    let with_points = scores.into_iter().filter(|(_, score)| score.points > 0);
    let best = with_points.max_by_key(|(_, score)| (score.points, Reverse(score.first_seen)));
    Ok(best.map(|(kind, _)| kind))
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
