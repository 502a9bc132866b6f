//! Squares as pairs of coordinates, however those are written.
//!
//! Numbers with the same thing between them form a tuple: `3, 4`, `7 3 4` or `row 3, col 4`. Of all
//! the kinds of tuple in a text, the pairs are taken from the kind that makes the most knight's moves.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::char_set::CharSet;
use super::numbers::{Number, numbers};
use super::{Item, Place, is_move};
use crate::stop::{Stopped, Watch};

/// A move number, the pair, and a figure or two more.
const LONGEST_TUPLE: usize = 5;
/// Bounds the memory that arbitrary text takes.
const MOST_KINDS: usize = 10_000;

/// A kind of tuple, and where in it the pair stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TupleKind {
    joint: Gap,
    length: usize,
    offset: usize,
}

/// What stands between two numbers, but for spaces: which marks, and how many.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Gap(CharSet, usize);

struct Score {
    first_seen: usize,
    last: Place,
    score: usize,
}

/// The pairs in the text, each as its row and column.
pub fn items(text: &str, watch: &mut impl Watch) -> Result<Vec<Item>, Stopped> {
    let mut tallies: HashMap<TupleKind, Score> = HashMap::default();
    for_each_pair(text, watch, |kind, [first, second]| {
        let (place, has_room) = ([first.value, second.value], tallies.len() < MOST_KINDS);
        match tallies.entry(kind) {
            Entry::Occupied(entry) => {
                // The usual spelling has a head start, so that even a list with no legal move is read rightly.
                let tally = entry.into_mut();
                tally.score += 2 * usize::from(is_move(tally.last, place)) + usize::from(kind.is_usual());
                tally.last = place;
            }
            Entry::Vacant(entry) if has_room => {
                entry.insert(Score { first_seen: first.start, last: place, score: 0 });
            }
            Entry::Vacant(_) => {}
        }
    })?;
    let best = tallies.iter().max_by_key(|(_, tally)| (tally.score, Reverse(tally.first_seen)));
    let Some((&best, _)) = best.filter(|(_, tally)| tally.score > 0) else { return Ok(Vec::new()) };

    let mut items = Vec::new();
    for_each_pair(text, watch, |kind, [first, second]| {
        if kind == best {
            items.push(Item::new(first.start..second.end, [first.value, second.value]));
        }
    })?;
    Ok(items)
}

impl TupleKind {
    fn is_usual(self) -> bool {
        self.length == 2 && matches!(self.joint.0, CharSet::COMMA | CharSet::NONE)
    }
}

/// Visits every two neighbours in every tuple.
fn for_each_pair(
    text: &str,
    watch: &mut impl Watch,
    mut visit: impl FnMut(TupleKind, [Number; 2]),
) -> Result<(), Stopped> {
    let mut finish = |tuple: &[Number], joint: Gap| {
        if tuple.len() <= LONGEST_TUPLE && joint.0 != CharSet::LINE_END {
            for (offset, pair) in tuple.windows(2).enumerate() {
                visit(TupleKind { joint, length: tuple.len(), offset }, [pair[0], pair[1]]);
            }
        }
    };
    let (mut tuple, mut joint) = (Vec::new(), Gap::default());
    for number in numbers(text) {
        watch.check()?;
        if let Some(&last) = tuple.last() {
            let next_joint = joint_between(text, last, number);
            if next_joint != joint {
                finish(&tuple, joint);
                tuple.drain(..tuple.len() - 1);
                joint = next_joint;
            }
        }
        // Of a tuple that is too long, only the end is still needed.
        tuple.truncate(LONGEST_TUPLE);
        tuple.push(number);
    }
    finish(&tuple, joint);
    Ok(())
}

/// A line may wrap inside a bracketed pair, but elsewhere a line end tells one tuple from the next.
fn joint_between(text: &str, first: Number, second: Number) -> Gap {
    let between = &text[first.end..second.start];
    let count = between.bytes().filter(|byte| byte.is_ascii_punctuation()).count();
    let opens_pair = text[..first.start].trim_end().ends_with(['(', '[', '{']);
    Gap(CharSet::of(between).without(if opens_pair { CharSet::LINE_END } else { CharSet::NONE }), count)
}
