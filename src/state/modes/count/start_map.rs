//! The board as a heat map of tours per start square.

use std::collections::BTreeMap;

use crate::board::Square;
use crate::count::BigUint;
use crate::picture::{Colour, Key, Overlay};
use crate::words::{grouped, leading_digits, legible, rounded};

/// The board, coloured by the number of tours from each square.
pub struct StartMap<'a> {
    pub(crate) counts: BTreeMap<Square, &'a BigUint>,
    pub(crate) most: &'a BigUint,
    /// Marks the values of an estimate.
    pub(crate) prefix: &'static str,
    pub(crate) closed: bool,
}

impl StartMap<'_> {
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
        let count = *self.counts.get(&square).filter(|&&count| *count != BigUint::ZERO)?;
        if self.closed {
            // Every square has the same count, so none is hotter than another.
            return None;
        }
        let thousandths = u16::try_from(count * 1000_u16 / self.most).unwrap_or(0);
        Some((Colour::heat(f32::from(thousandths) / 1000.0), 0.85))
    }

    fn value(&self, square: Square) -> Vec<String> {
        self.counts.get(&square).map_or(Vec::new(), |&count| {
            vec![format!("{}{}", self.prefix, grouped(count)), self.short(count)]
        })
    }

    fn describe(&self, square: Square) -> Option<String> {
        let count = legible(self.counts.get(&square)?);
        Some(format!("{}{count} {}", self.prefix, if count == "1" { "tour" } else { "tours" }))
    }

    fn legend(&self) -> Vec<Key> {
        if self.closed {
            return vec![Key::Words(
                "Every loop passes through every square, so all squares have the same count.",
            )];
        }
        let high = self.short(self.most);
        vec![Key::Scale { colour: Colour::heat, low: "0".to_owned(), high, meaning: "tours from a square" }]
    }
}
