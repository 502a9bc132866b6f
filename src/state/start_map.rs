//! The board as a heat map of tours per start square.

use std::collections::BTreeMap;

use crate::board::Square;
use crate::count::BigUint;
use crate::picture::{Colour, Key, Overlay};
use crate::words::{grouped, rounded};

/// The board, coloured by the number of tours from each square.
pub struct StartMap<'a> {
    pub(super) counts: BTreeMap<Square, &'a BigUint>,
    pub(super) most: &'a BigUint,
    /// Marks the values of an estimate.
    pub(super) prefix: &'static str,
    pub(super) closed: bool,
}

impl StartMap<'_> {
    fn short(&self, count: &BigUint) -> String {
        let digits = count.to_string();
        // One notation for the whole board, or the values could not be compared.
        let short =
            match digits.split_at_checked(1).filter(|(_, rest)| !rest.is_empty() && self.most.bits() > 49) {
                Some((first, rest)) => format!("{first}.{}e{}", &rest[..1], rest.len()),
                None => rounded(digits.parse().unwrap_or_default()),
            };
        format!("{}{short}", self.prefix)
    }
}

impl Overlay for StartMap<'_> {
    fn tint(&self, square: Square) -> Option<(Colour, f32)> {
        let count = *self.counts.get(&square).filter(|&&count| *count != BigUint::ZERO)?;
        let thousandths = u16::try_from(count * 1000_u16 / self.most).unwrap_or(0);
        Some((Colour::heat(f32::from(thousandths) / 1000.0), 0.85))
    }

    fn value(&self, square: Square) -> Vec<String> {
        self.counts.get(&square).map_or(Vec::new(), |&count| {
            vec![format!("{}{}", self.prefix, grouped(count)), self.short(count)]
        })
    }

    fn describe(&self, square: Square) -> Option<String> {
        self.counts.get(&square).map(|count| format!("{}{} tours", self.prefix, grouped(count)))
    }

    fn legend(&self) -> Vec<Key> {
        let meaning = if self.closed {
            "tours through a square: every loop visits them all"
        } else {
            "tours from a square"
        };
        vec![Key::Scale { colour: Colour::heat, low: "0".to_owned(), high: self.short(self.most), meaning }]
    }
}
