//! The characters that occur in a stretch of text, as a set.

/// A bit for each ASCII character, and one for all others. Spaces and digits are left out.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct CharSet(u128);

impl CharSet {
    pub const NONE: Self = Self(0);
    pub const COMMA: Self = Self(1 << b',');
    pub const LINE_END: Self = Self(1 << b'\n');
    pub const LETTERS: Self = Self(((1 << 26) - 1) * (1 << b'a' | 1 << b'A'));

    pub fn of(text: &str) -> Self {
        let marks = text.bytes().filter(|byte| !matches!(byte, b' ' | b'\t' | b'0'..=b'9'));
        Self(marks.fold(0, |bits, byte| bits | 1 << byte.min(127)))
    }

    /// The marks that occur in at least `least(mark)` of these sets.
    pub fn common(sets: impl Iterator<Item = Self>, least: impl Fn(Self) -> usize) -> Self {
        let mut tally = [0; 128];
        for Self(mut bits) in sets {
            while bits != 0 {
                tally[bits.trailing_zeros() as usize] += 1;
                bits &= bits - 1;
            }
        }
        Self((0..128).filter(|&bit| tally[bit] >= least(Self(1 << bit))).map(|bit| 1 << bit).sum())
    }

    pub fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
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
