//! The characters that occur in a stretch of text, as a set.

/// A run of 26 bits.
const ALPHABET: u128 = (1 << 26) - 1;
/// The bit that stands for every character beyond ASCII.
const NOT_ASCII: u8 = 127;

/// A bit for each ASCII character, and one for all others. Spaces and digits are left out.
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

    pub fn letters(self) -> Self {
        Self(self.0 & Self::LETTERS.0)
    }

    pub fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    pub fn has_any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }
}
