//! The board as a heat map of tours per start square.

use std::collections::BTreeMap;

use super::Counts;
use crate::board::Square;
use crate::count::{BigUint, Tours};
use crate::picture::{Colour, Key, Overlay};
use crate::words::{grouped, leading_digits, legible, rounded};

/// A looser estimate than this is not shared out among the squares: their shares would be mostly chance.
const LOOSEST_MAPPED: f64 = 0.05;

/// The board, coloured by the number of tours from each square.
pub struct StartMap<'a> {
    counts: BTreeMap<Square, &'a BigUint>,
    most: &'a BigUint,
    /// Marks the values of an estimate.
    prefix: &'static str,
    closed: bool,
}

impl<'a> StartMap<'a> {
    /// The tours from each square, if any are known.
    pub fn of(known: &'a Counts) -> Option<Self> {
        let mut counts: BTreeMap<Square, &BigUint> = BTreeMap::new();
        let mut prefix = "";
        if let Some(estimate) = &known.estimate
            && estimate.error <= LOOSEST_MAPPED
            && known.total.is_none()
        {
            counts.extend(estimate.by_square.iter().map(|(square, count)| (*square, count)));
            prefix = "≈";
        } else {
            counts.extend(known.by_square.iter().map(|(square, count)| (*square, count)));
        }
        let most = *counts.values().max()?;
        Some(Self { counts, most, prefix, closed: known.question.tours == Tours::Closed })
    }

    fn short(&self, count: &BigUint) -> String {
        let digits = count.to_string();
        // One notation for the whole board, or the values could not be compared.
        let short = if digits.len() > 1 && self.most.bits() > 49 {
            let (leading, power) = leading_digits(&digits, 2);
            format!("{leading}e{power}")
        } else {
            rounded(digits.parse().unwrap_or_default())
        };
        format!("{}{short}", self.prefix)
    }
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
        let Some(count) = self.counts.get(&square) else { return Vec::new() };
        vec![format!("{}{}", self.prefix, grouped(count)), self.short(count)]
    }

    fn describe(&self, square: Square) -> Option<String> {
        let count = legible(self.counts.get(&square)?);
        let noun = if count == "1" { "tour" } else { "tours" };
        Some(format!("{}{count} {noun}", self.prefix))
    }

    fn legend(&self) -> Vec<Key> {
        if self.closed {
            let why = "Every loop passes through every square, so all squares have the same count.";
            return vec![Key::Words(why)];
        }
        let high = self.short(self.most);
        vec![Key::Scale { colour: Colour::heat, low: "0".to_owned(), high, meaning: "tours from a square" }]
    }
}
