//! A number of tours, with how it is known. An estimate is never put into words without its margin.

use crate::count::{BigUint, Estimate, KnownCount, Tours};
use crate::words::{grouped, legible, margin, scientific};

/// A number, with where it comes from. The surest kind is first.
#[derive(Clone, Copy)]
pub enum Total<'a> {
    Computed(&'a BigUint),
    Known(&'a KnownCount),
    Estimated(&'a Estimate),
}

impl<'a> Total<'a> {
    /// An estimate is exact if a search has shown that there is no tour.
    pub fn of_estimate(estimate: &'a Estimate) -> Self {
        if estimate.is_exact() { Self::Computed(&estimate.count) } else { Self::Estimated(estimate) }
    }

    pub fn count(self) -> &'a BigUint {
        match self {
            Self::Computed(count) => count,
            Self::Known(known) => &known.count,
            Self::Estimated(estimate) => &estimate.count,
        }
    }

    /// For a table: `9,862`, or `1.96 × 10¹⁶ ± 1.3%`.
    pub fn brief(self) -> String {
        match self {
            Self::Estimated(estimate) => {
                format!("{} ± {}", scientific(&estimate.count), margin(estimate.error))
            }
            _ => grouped(self.count()),
        }
    }

    /// With every digit that is known: `1,728`, `9,862 loops`, `About 45,100 loops ± 1.3%`.
    pub fn headline(self, tours: Tours) -> String {
        match self {
            Self::Estimated(_) => self.written(self.count(), self.noun(tours)).replacen("about", "About", 1),
            _ => format!("{}{}", grouped(self.count()), self.noun(tours)),
        }
    }

    /// Closed tours are given both as loops and as walks.
    pub fn in_a_sentence(self, tours: Tours) -> String {
        let number = self.written(self.count(), self.noun(tours));
        match self.walks_from_a_square(tours) {
            Some(walks) => format!("{number}, or {walks}"),
            None => number,
        }
    }

    /// What a program finds that counts closed tours from one square: each loop twice.
    pub fn walks_from_a_square(self, tours: Tours) -> Option<String> {
        if tours != Tours::Closed || *self.count() == BigUint::ZERO {
            return None;
        }
        let walks = self.written(&(self.count() * 2_u8), "");
        Some(format!("{walks} from a square, counting both directions"))
    }

    fn noun(self, tours: Tours) -> &'static str {
        match tours {
            Tours::Closed if *self.count() == BigUint::from(1_u8) => " loop",
            Tours::Closed => " loops",
            _ => "",
        }
    }

    /// A number that is as sure as this one.
    fn written(self, number: &BigUint, noun: &str) -> String {
        match self {
            Self::Estimated(estimate) => {
                format!("about {}{noun} ± {}", legible(number), margin(estimate.error))
            }
            _ => format!("{}{noun}", legible(number)),
        }
    }
}
