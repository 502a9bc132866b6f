//! The squares of a list before its board is known, and the gaps between them, which are alike along one list.

use std::ops::Range;

use super::numbers::numbers;
use crate::file::import::source::{ALREADY_READ, line_ends};

/// Two coordinates as the text gives them.
pub type Place = [i32; 2];

/// One square in the text. There may be millions, so it is kept small.
#[derive(Clone)]
pub struct Item {
    pub start: u32,
    pub end: u32,
    pub place: Place,
}

impl Item {
    pub fn new(span: Range<usize>, place: Place) -> Self {
        Self { start: span.start as u32, end: span.end as u32, place }
    }

    /// Where it stands in the text, in bytes.
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Whether two places are a knight's move apart: one way by 1, and the other by 2.
pub fn is_move(from: Place, to: Place) -> bool {
    let down = from[0].abs_diff(to[0]);
    let across = from[1].abs_diff(to[1]);
    matches!((down, across), (1, 2) | (2, 1))
}

/// How many of the steps from one item to the next a knight could make.
pub fn knight_moves(items: &[Item]) -> usize {
    items.windows(2).filter(|pair| is_move(pair[0].place, pair[1].place)).count()
}

/// Whether there are enough places to fill the smallest rectangle round them.
pub fn fills_its_rectangle(places: &[Place]) -> bool {
    rectangle_area(places) <= places.len() as u64
}

/// Whether there are about as many places as their rectangle has squares, as in a try at a tour.
pub fn fills_half_its_rectangle(places: &[Place]) -> bool {
    let count = places.len() as u64;
    let area = rectangle_area(places);
    area <= 2 * count && count <= 2 * area && rectangle_sides(places).iter().all(|&side| side >= 3)
}

fn rectangle_area(places: &[Place]) -> u64 {
    let [height, width] = rectangle_sides(places);
    height.saturating_mul(width)
}

/// The height and the width of the smallest rectangle round some places.
pub fn rectangle_sides(places: &[Place]) -> [u64; 2] {
    [0, 1].map(|axis| {
        let lowest = places.iter().map(|place| place[axis]).min().unwrap_or(0);
        let highest = places.iter().map(|place| place[axis]).max().unwrap_or(0);
        u64::from(highest.abs_diff(lowest)) + 1
    })
}

/// A gap is compared with so many on each side of it.
const NEIGHBOURS: usize = 4;

/// The text between two items.
pub fn between<'a>(text: &'a str, one: &Item, next: &Item) -> &'a str {
    text.get(one.span().end..next.span().start).unwrap_or_default()
}

/// The text between the item at `index` and the one before it.
pub fn text_before<'a>(text: &'a str, items: &[Item], index: usize) -> &'a str {
    between(text, &items[index - 1], &items[index])
}

/// The text before the first of some items on its line, and that after the last on its line.
pub fn text_beside<'a>(text: &'a str, items: &[Item]) -> (&'a str, &'a str) {
    let before = text[..items[0].span().start].rsplit('\n').next();
    let after = text[items[items.len() - 1].span().end..].split('\n').next();
    (before.unwrap_or_default(), after.unwrap_or_default())
}

/// How the text before one item differs from that before its neighbours.
#[derive(Default)]
pub struct Gap<'a> {
    pub text: &'a str,
    pub line_ends: usize,
    /// The characters that its neighbours do not have.
    unusual: CharSet,
    has_more_numbers: bool,
    has_more_lines: bool,
}

impl<'a> Gap<'a> {
    /// The gap before the item at `index`, which is not the first.
    pub fn before(text: &'a str, items: &[Item], index: usize) -> Self {
        let text_before = |index: usize| text_before(text, items, index);
        let own = text_before(index);
        let mut gap = Self { text: own, line_ends: line_ends(own.as_bytes()), ..Self::default() };
        let is_like =
            |other: usize| (1..items.len()).contains(&other) && have_one_form(own, text_before(other));
        if is_like(index - 1) || is_like(index + 1) {
            return gap;
        }

        let near = index.saturating_sub(NEIGHBOURS).max(1)..items.len().min(index + NEIGHBOURS + 1);
        let neighbours = near.filter(|&other| other != index).map(text_before);
        let count = neighbours.clone().count();
        let mut once = CharSet::NONE;
        let mut twice = CharSet::LINE_END;
        for characters in neighbours.clone().map(CharSet::of) {
            twice = twice.union(once.intersection(characters));
            once = once.union(characters);
        }
        // A short list has too few gaps for its punctuation to repeat.
        let punctuation = if count == 0 { CharSet::of(own) } else { once }.without(CharSet::LETTERS);
        let usual = if count < NEIGHBOURS { twice.union(punctuation) } else { twice };
        gap.unusual = CharSet::of(own).without(usual);

        let own_numbers = numbers(own).count();
        let with_as_many_numbers = neighbours.clone().filter(|other| numbers(other).count() >= own_numbers);
        gap.has_more_numbers = count > 0 && with_as_many_numbers.count() < count.min(2);
        let with_as_many_lines = neighbours.filter(|other| line_ends(other.as_bytes()) >= gap.line_ends);
        gap.has_more_lines = gap.line_ends > 1 && with_as_many_lines.count() < 2;
        gap
    }

    pub fn is_usual(&self) -> bool {
        self.unusual == CharSet::NONE && !self.has_more_numbers && !self.has_more_lines
    }

    /// Whether it holds another answer, or a table, which no list goes on past.
    pub fn is_barrier(&self) -> bool {
        const MOST_NUMBERS: usize = 12;
        self.text.len() > MOST_NUMBERS
            && (self.text.contains(ALREADY_READ)
                || (self.line_ends > 1 && numbers(self.text).nth(MOST_NUMBERS).is_some()))
    }

    pub fn has_unusual_letters(&self) -> bool {
        self.unusual.has_any(CharSet::LETTERS)
    }

    /// Whether it has words that the list does not, as a title has.
    pub fn has_unusual_words(&self) -> bool {
        let is_unusual_word = |word: &str| word.len() >= 3 && CharSet::of(word).has_any(self.unusual);
        self.text.split(|c: char| !c.is_ascii_alphabetic()).any(is_unusual_word)
    }

    /// Whether it has what could be the remains of a square, such as `(3, ?)`, `c` or `44`.
    pub fn has_broken_square(&self) -> bool {
        let has_marks =
            self.has_more_numbers || self.has_unusual_letters() || self.unusual.has_any(CharSet::of("?"));
        has_marks && !self.has_unusual_words()
    }

    pub fn has_ellipsis(&self) -> bool {
        let has_dots = self.text.contains("..") || self.text.contains(['…', '⋮']);
        has_dots && !self.is_usual() && !self.has_unusual_words()
    }

    pub fn has_blank_line(&self) -> bool {
        let mut inner_lines = self.text.split('\n').skip(1).take(self.line_ends.saturating_sub(1));
        inner_lines.any(|line| line.trim().is_empty())
    }
}

/// Whether two gaps are the same but for their digits, or each leads to one new line with the same first word.
fn have_one_form(one: &str, other: &str) -> bool {
    if one == other {
        return true;
    }
    let form = |gap: &'_ str| (CharSet::of(gap), line_ends(gap.as_bytes()), numbers(gap).count());
    form(one) == form(other) || (first_word(one).is_some() && first_word(one) == first_word(other))
}

/// The first word after the gap's only line end.
fn first_word(gap: &str) -> Option<&str> {
    let (_, line) = gap.split_once('\n')?;
    if line.contains('\n') {
        return None;
    }
    line.split(|c: char| !c.is_alphabetic()).find(|word| !word.is_empty())
}

/// A run of 26 bits.
const ALPHABET: u128 = (1 << 26) - 1;
/// The bit that stands for every character beyond ASCII.
const NOT_ASCII: u8 = 127;

/// The characters that occur in a stretch of text.
/// It has a bit for each ASCII character, and one for all others. Spaces and digits are left out.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CharSet(u128);

impl CharSet {
    pub const NONE: Self = Self(0);
    pub const COMMA: Self = Self(1 << b',');
    pub const LINE_END: Self = Self(1 << b'\n');
    pub const LETTERS: Self = Self(ALPHABET << b'a' | ALPHABET << b'A');

    pub fn of(text: &str) -> Self {
        let mut bits = 0;
        for byte in text.bytes() {
            if !matches!(byte, b' ' | b'\t' | b'0'..=b'9') {
                bits |= 1 << byte.min(NOT_ASCII);
            }
        }
        Self(bits)
    }

    /// The characters that occur in at least `least(character)` of these sets.
    pub fn common(sets: impl Iterator<Item = Self>, least: impl Fn(Self) -> usize) -> Self {
        let mut counts = [0; 128];
        for Self(mut bits) in sets {
            while bits != 0 {
                counts[bits.trailing_zeros() as usize] += 1;
                // This clears the lowest bit that is set.
                bits &= bits - 1;
            }
        }
        let mut common = Self::NONE;
        for (bit, count) in counts.into_iter().enumerate() {
            let character = Self(1 << bit);
            if count >= least(character) {
                common = common.union(character);
            }
        }
        common
    }

    pub fn union(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn intersection(self, others: Self) -> Self {
        Self(self.0 & others.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn has_any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }
}
