//! One unit for all the counts on a board, so that they are short and can be compared.

use crate::count::BigUint;
use crate::words::{grouped, power_of_ten};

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
