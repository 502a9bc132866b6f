//! All that the rest of the board needs to know about the part that has been swept.

/// A place in a frontier. A square holds one from its first move until it is finished.
pub type Slot = u8;

pub const SLOTS: usize = 24;

const UNTOUCHED: u8 = 0;
/// Codes from here on name the slot at the other end of a piece of path.
const FIRST_MATE: u8 = 1;
const TOUR_END: u8 = 30;
const FULL: u8 = 31;

/// The lowest bit of every slot.
const LOW_BITS: u128 = ((1 << (5 * SLOTS)) - 1) / 31;

/// What a square on the frontier has so far.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cell {
    Untouched,
    /// One move, on a piece of path that ends in this other slot.
    Mate(Slot),
    /// One move, on a piece of path that leads to an end of the tour.
    TourEnd,
    Full,
}

/// Five bits for each slot, and above them how many of the tour's ends are dark, and how many light.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Frontier(pub u128);

impl Frontier {
    #[inline]
    fn code(self, slot: Slot) -> u8 {
        (self.0 >> (5 * slot)) as u8 & 31
    }

    #[inline]
    fn with(self, slot: Slot, code: u8) -> Self {
        Self(self.0 ^ u128::from(self.code(slot) ^ code) << (5 * slot))
    }

    #[inline]
    pub fn cell(self, slot: Slot) -> Cell {
        match self.code(slot) {
            UNTOUCHED => Cell::Untouched,
            TOUR_END => Cell::TourEnd,
            FULL => Cell::Full,
            mate => Cell::Mate(mate - FIRST_MATE),
        }
    }

    /// Where the piece of path that reaches this slot has its other end. An untouched square is a piece by itself.
    #[inline]
    fn far_end(self, slot: Slot) -> u8 {
        match self.code(slot) {
            UNTOUCHED => FIRST_MATE + slot,
            code => code,
        }
    }

    /// Makes two far ends each other's mates.
    #[inline]
    fn tie(self, one: u8, other: u8) -> Self {
        let point = |frontier: Self, from: u8, to: u8| {
            if from == TOUR_END { frontier } else { frontier.with(from - FIRST_MATE, to) }
        };
        point(point(self, one, other), other, one)
    }

    /// Adds a move between two squares, unless one is full, or it would close a loop or finish the tour early.
    #[inline]
    pub fn link(self, one: Slot, other: Slot) -> Option<Self> {
        let (far, other_far) = (self.far_end(one), self.far_end(other));
        let refused = far == FULL || other_far == FULL || far == FIRST_MATE + other || far == other_far;
        (!refused).then(|| self.with(one, FULL).with(other, FULL).tie(far, other_far))
    }

    /// Makes a square an end of the tour, which stands in for one of its two moves.
    #[inline]
    pub fn end_at(self, slot: Slot, light: bool) -> Option<Self> {
        let far = self.far_end(slot);
        (far < TOUR_END)
            .then(|| Self(self.with(slot, FULL).tie(far, TOUR_END).0 + (1 << Self::ends_shift(light))))
    }

    /// How many ends of the tour lie on squares of this colour.
    #[inline]
    pub fn ends(self, light: bool) -> u8 {
        (self.0 >> Self::ends_shift(light)) as u8 & 3
    }

    fn ends_shift(light: bool) -> usize {
        5 * SLOTS + 2 * usize::from(light)
    }

    /// Frees the slot of a finished square.
    #[inline]
    pub fn forget(self, slot: Slot) -> Self {
        self.with(slot, UNTOUCHED)
    }

    /// How many moves each slot has, for the slots not in `ignored`. Who is whose mate does not show.
    #[inline]
    pub fn degrees(self, ignored: u128) -> u128 {
        let any = |bits: u128| (bits | bits >> 1 | bits >> 2 | bits >> 3 | bits >> 4) & LOW_BITS & !ignored;
        any(self.0) | any(!self.0) << 1
    }

    /// Some slots, as [`Self::degrees`] takes them.
    pub fn mask(slots: impl Iterator<Item = Slot>) -> u128 {
        slots.fold(0, |mask, slot| mask | 1 << (5 * slot))
    }
}
