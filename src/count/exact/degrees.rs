//! How many moves each square of a frontier has so far.

use std::ops::RangeInclusive;

/// A place in a frontier. A square holds one from its first move until it is finished.
pub type Slot = usize;

pub const SLOTS: usize = 32;

/// Two slots count the tour's ends, by their kind. See [`Ends`](super::cut::Ends).
pub const ENDS: [Slot; 2] = [31, 30];
/// An extra square that both ends of an open tour have a move to, which makes the tour a loop.
pub const TIE: Slot = 29;
/// The squares of the cut have the slots from here downwards.
pub const FIRST_OF_CUT: Slot = 28;

/// The lower bit of every slot.
const LOW_BITS: u64 = u64::MAX / 3;

/// A number from 0 to 2 for each slot, in two bits. The highest slot is the first to be compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Degrees(pub u64);

impl Degrees {
    pub fn of(self, slot: Slot) -> u64 {
        (self.0 >> (2 * slot)) & 3
    }

    pub fn plus(self, slot: Slot, moves: u64) -> Self {
        Self(self.0 + (moves << (2 * slot)))
    }

    /// The same, with 0 in every slot below `slot`.
    pub fn down_to(self, slot: Slot) -> Self {
        Self(self.0 & u64::MAX.unbounded_shl(2 * slot as u32))
    }

    /// The same, with 0 in every slot from `slot` up.
    pub fn below(self, slot: Slot) -> Self {
        Self(self.0 - self.down_to(slot).0)
    }

    /// How many loose ends there are: squares with one move, where a piece of path stops.
    #[inline]
    pub fn points(self) -> usize {
        self.points_below(ENDS[1])
    }

    /// Loose ends are numbered from the lowest slot up, so this is the number of the one in `slot`.
    #[inline]
    pub fn points_below(self, slot: Slot) -> usize {
        let below = (1 << (2 * slot)) - 1;
        (self.0 & LOW_BITS & below).count_ones() as usize
    }
}

/// The least and the most that each slot may have.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub least: Degrees,
    pub most: Degrees,
}

impl Bounds {
    /// A range that holds all the degrees within them, among others.
    pub fn range(self) -> RangeInclusive<Degrees> {
        self.least..=self.most
    }

    /// Whether every slot is within its bounds.
    ///
    /// It tests every second slot at once, in fields of four bits. A field's third bit is set
    /// beforehand, and a subtraction borrows that bit only if its result is negative.
    #[inline]
    pub fn allow(self, degrees: Degrees) -> bool {
        const FIELDS: u64 = 0x3333_3333_3333_3333;
        const GUARDS: u64 = 0x4444_4444_4444_4444;
        let at_least = |high: u64, low: u64| ((high & FIELDS) | GUARDS) - (low & FIELDS);
        let within = |shift: u32| {
            at_least(degrees.0 >> shift, self.least.0 >> shift)
                & at_least(self.most.0 >> shift, degrees.0 >> shift)
        };
        within(0) & within(2) & GUARDS == GUARDS
    }
}
