//! The board as a heat map of tours per start square, all in one unit.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::Square;
use crate::count::{BigUint, SQUARE_MARGIN, Tours};
use crate::picture::{Colour, Key, Overlay};
use crate::state::Counts;
use crate::words::{grouped, legible, margin, power_of_ten, rounded};

/// The board, coloured by the number of tours from each square.
pub struct StartMap<'a> {
    pub counts: BTreeMap<Square, &'a BigUint>,
    /// The squares that have too few samples for a figure.
    unknown: BTreeSet<Square>,
    most: &'a BigUint,
    /// The unit of the numbers on the board, if they are too long to write in full.
    unit: Option<Unit>,
    is_estimate: bool,
    /// How they are known, if the counts are recorded ones.
    pub source: Option<&'static str>,
    closed: bool,
}

impl<'a> StartMap<'a> {
    /// The tours from each square, if any are known.
    pub fn of(results: &'a Counts) -> Option<Self> {
        let mut counts: BTreeMap<Square, &BigUint> = BTreeMap::new();
        let mut unknown = BTreeSet::new();
        let mut is_estimate = false;
        let mut source = None;
        let closed = results.question.tours == Tours::Closed;
        if let Some(recorded) = &results.recorded_squares
            && results.by_square.is_empty()
        {
            counts.extend(recorded.counts.iter().map(|(square, count)| (*square, count)));
            source = Some(recorded.source);
        } else if let Some(estimate) = &results.estimate
            && estimate.by_square.values().any(|count| *count != BigUint::ZERO)
            && results.total.is_none()
            // Each square has all the loops, so its estimate would only repeat the total, less surely.
            && !closed
        {
            counts.extend(estimate.by_square.iter().map(|(square, count)| (*square, count)));
            unknown.extend(results.question.board.squares().filter(|square| !counts.contains_key(square)));
            is_estimate = true;
        } else {
            counts.extend(results.by_square.iter().map(|(square, count)| (*square, count)));
        }
        let most = *counts.values().max()?;
        Some(Self { counts, unknown, most, unit: Unit::suiting(most), is_estimate, source, closed })
    }

    /// How to read the numbers on the board, unless they are exact and in full.
    fn note(&self) -> Option<String> {
        let within = format!("each within {} before rounding", margin(SQUARE_MARGIN));
        match (&self.unit, self.is_estimate) {
            (Some(unit), true) => Some(format!("Estimates in {}, {within}.", unit.plural())),
            (Some(unit), false) if self.source.is_some() => {
                Some(format!("In {}; not confirmed by others.", unit.plural()))
            }
            (Some(unit), false) => Some(format!("The numbers are in {}.", unit.plural())),
            (None, true) => Some(format!("Estimates, {within}.")),
            (None, false) => None,
        }
    }

    /// The margin of a square's count, if it has one. Only a proof gives 0.
    pub fn margin_of(&self, count: &BigUint) -> Option<String> {
        if self.is_estimate && *count != BigUint::ZERO { Some(margin(SQUARE_MARGIN)) } else { None }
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
        let error = self.margin_of(count);
        let number =
            if error.is_some() && self.unit.is_some() { without_padding(count) } else { legible(count) };
        let noun = if self.closed { "loop" } else { "tour" };
        let ending = if number == "1" { "" } else { "s" };
        Some(match error {
            Some(error) => format!("about {number} {noun}{ending} ± {error}"),
            None => format!("{number} {noun}{ending}"),
        })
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

/// Counts of up to this many digits are written in full.
const MOST_DIGITS_IN_FULL: usize = 6;

/// Thousands, millions, or a higher power of a thousand.
pub struct Unit {
    power: usize,
    /// Whether counts are written to a tenth of the unit.
    has_tenths: bool,
}

impl Unit {
    /// The unit in which `largest` lies between 10 and 10,000. `None` if it is short enough as it is.
    pub fn suiting(largest: &BigUint) -> Option<Self> {
        let digits = largest.to_string().len();
        if digits <= MOST_DIGITS_IN_FULL {
            return None;
        }
        let power = (digits - 2) / 3 * 3;
        Some(Self { power, has_tenths: digits - power == 2 })
    }

    /// A count in this unit, rounded. Only a count of nothing is written as 0.
    pub fn write(&self, count: &BigUint) -> String {
        if *count == BigUint::ZERO {
            return "0".to_owned();
        }
        let step_power = if self.has_tenths { self.power - 1 } else { self.power };
        let step = BigUint::from(10_u8).pow(step_power as u32);
        let steps = (count + &step / 2_u8) / &step;
        match (self.has_tenths, steps == BigUint::ZERO) {
            (true, true) => "<0.1".to_owned(),
            (true, false) => format!("{}.{}", &steps / 10_u8, &steps % 10_u8),
            (false, true) => "<1".to_owned(),
            (false, false) => grouped(steps),
        }
    }

    /// What follows a number in this unit: `million`, or `× 10¹⁵`.
    pub fn name(&self) -> String {
        match self.power {
            3 => "thousand".to_owned(),
            6 => "million".to_owned(),
            9 => "billion".to_owned(),
            12 => "trillion".to_owned(),
            power => format!("× {}", power_of_ten(power)),
        }
    }

    /// The unit in a sentence, after "in": `millions`, `trillions (10¹²)` or `units of 10¹⁵`.
    pub fn plural(&self) -> String {
        match self.power {
            ..=6 => format!("{}s", self.name()),
            7..=12 => format!("{}s ({})", self.name(), power_of_ten(self.power)),
            _ => format!("units of {}", power_of_ten(self.power)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(count: u128, largest: u128) -> String {
        let unit = Unit::suiting(&largest.into()).unwrap();
        format!("{} {}", unit.write(&count.into()), unit.name())
    }

    #[test]
    fn counts_share_the_unit_of_the_largest() {
        assert!(Unit::suiting(&524_486_u32.into()).is_none());
        assert_eq!(written(1_234_567, 1_234_567), "1,235 thousand");
        assert_eq!(written(1_260_000, 45_000_000), "1.3 million");
        assert_eq!(written(83 * 10_u128.pow(12), 12 * 10_u128.pow(14)), "83 trillion");
        assert_eq!(written(5 * 10_u128.pow(30), 10_u128.pow(32)), "5 × 10³⁰");
    }

    #[test]
    fn a_few_tours_are_not_written_as_none() {
        assert_eq!(written(0, 45_000_000), "0 million");
        assert_eq!(written(7, 45_000_000), "<0.1 million");
        assert_eq!(written(7, 450_000_000), "<1 million");
    }
}
