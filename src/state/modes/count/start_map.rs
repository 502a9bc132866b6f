//! The board as a heat map of tours per start square.

use std::collections::{BTreeMap, BTreeSet};

use super::Counts;
use super::unit::Unit;
use crate::board::Square;
use crate::count::{BigUint, Tours};
use crate::picture::{Colour, Key, Overlay};
use crate::words::{grouped, legible, power_of_ten, rounded};

/// The board, coloured by the number of tours from each square.
pub struct StartMap<'a> {
    pub counts: BTreeMap<Square, &'a BigUint>,
    /// The squares that have too few samples for a figure.
    unknown: BTreeSet<Square>,
    most: &'a BigUint,
    /// The unit of the numbers on the board, if they are too long to write in full.
    unit: Option<Unit>,
    is_estimate: bool,
    closed: bool,
}

impl<'a> StartMap<'a> {
    /// The tours from each square, if any are known.
    pub fn of(known: &'a Counts) -> Option<Self> {
        let mut counts: BTreeMap<Square, &BigUint> = BTreeMap::new();
        let mut unknown = BTreeSet::new();
        let mut is_estimate = false;
        if let Some(estimate) = &known.estimate
            && estimate.by_square.values().any(|count| *count != BigUint::ZERO)
            && known.total.is_none()
        {
            counts.extend(estimate.by_square.iter().map(|(square, count)| (*square, count)));
            unknown.extend(known.question.board.squares().filter(|square| !counts.contains_key(square)));
            is_estimate = true;
        } else {
            counts.extend(known.by_square.iter().map(|(square, count)| (*square, count)));
        }
        let most = *counts.values().max()?;
        let closed = known.question.tours == Tours::Closed;
        Some(Self { counts, unknown, most, unit: Unit::suiting(most), is_estimate, closed })
    }

    /// How to read the numbers on the board, unless they are exact and in full.
    fn note(&self) -> Option<String> {
        match (&self.unit, self.is_estimate) {
            (Some(unit), true) => Some(format!("The numbers are estimates, in {}.", unit.plural())),
            (Some(unit), false) => Some(format!("The numbers are in {}.", unit.plural())),
            (None, true) => Some("The numbers are estimates.".to_owned()),
            (None, false) => None,
        }
    }

    /// A count in the map's unit. An estimate has been rounded, so a tenth of 0 is not one of its digits.
    fn in_unit(&self, unit: &Unit, count: &BigUint) -> String {
        let written = unit.write(count);
        if self.is_estimate { written.trim_end_matches(".0").to_owned() } else { written }
    }

    fn scale(&self) -> Key {
        if self.closed {
            let why = "Every loop passes through every square, so all squares have the same count.";
            return Key::Words(why.to_owned());
        }
        let high = match &self.unit {
            Some(unit) => format!("{} {}", self.in_unit(unit, self.most), unit.name()),
            None => grouped(self.most),
        };
        let meaning = if high == "1" { "tour from a square" } else { "tours from a square" };
        Key::Scale { colour: Colour::heat, low: "0".to_owned(), high, meaning }
    }
}

/// A rounded number with only its own digits: `1.2 × 10¹⁵`.
fn without_padding(count: &BigUint) -> String {
    let digits = count.to_string();
    let (units, decimals) = digits.trim_end_matches('0').split_at(1);
    let point = if decimals.is_empty() { "" } else { "." };
    format!("{units}{point}{decimals} × {}", power_of_ten(digits.len() - 1))
}

impl Overlay for StartMap<'_> {
    fn tint(&self, square: Square) -> Option<(Colour, f32)> {
        let count = *self.counts.get(&square)?;
        // Every square has the same number of closed tours, so none is hotter than another.
        if self.closed || *count == BigUint::ZERO {
            return None;
        }
        let thousandths = u16::try_from(count * 1000_u16 / self.most).unwrap_or(0);
        Some((Colour::heat(f32::from(thousandths) / 1000.0), 0.85))
    }

    fn value(&self, square: Square) -> Vec<String> {
        if self.unknown.contains(&square) {
            return vec!["?".to_owned()];
        }
        let Some(count) = self.counts.get(&square) else { return Vec::new() };
        match &self.unit {
            Some(unit) => vec![self.in_unit(unit, count)],
            None if self.is_estimate => vec![grouped(count)],
            None => vec![grouped(count), rounded(u32::try_from(*count).unwrap_or_default().into())],
        }
    }

    fn describe(&self, square: Square) -> Option<String> {
        if self.unknown.contains(&square) {
            return Some("not known yet: too few samples".to_owned());
        }
        let count = *self.counts.get(&square)?;
        let is_long_estimate = self.is_estimate && self.unit.is_some() && *count != BigUint::ZERO;
        let number = if is_long_estimate { without_padding(count) } else { legible(count) };
        let about = if self.is_estimate { "about " } else { "" };
        let noun = if number == "1" { "tour" } else { "tours" };
        Some(format!("{about}{number} {noun}"))
    }

    fn legend(&self) -> Vec<Key> {
        let mut keys = vec![self.scale()];
        if let Some(note) = self.note() {
            keys.push(Key::Words(note));
        }
        if !self.unknown.is_empty() {
            keys.push(Key::Words("? has too few samples for a figure.".to_owned()));
        }
        keys
    }
}
