//! All that the swept squares mean for those still to come.
//!
//! The links chosen so far form pieces of path. How a piece runs no longer matters, only where it ends.

/// The squares are numbered across the strip, four to a column. A narrower board is filled up with holes.
pub const WIDTH: usize = 4;
/// How far ahead in that numbering each of the four forward moves lands.
const AHEAD: [usize; 4] = [WIDTH - 2, WIDTH + 2, 2 * WIDTH - 1, 2 * WIDTH + 1];
/// The next square, and all that a move from it can reach.
const SLOTS: usize = 2 * WIDTH + 2;

/// Some of the forward moves of a square: a bit for each entry of [`AHEAD`].
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Links(u8);

impl Links {
    /// The moves for which `is_wanted` holds, given how far ahead they land.
    pub fn all_that(is_wanted: impl Fn(usize) -> bool) -> Self {
        let mut bits = 0;
        for (bit, ahead) in AHEAD.into_iter().enumerate() {
            bits |= u8::from(is_wanted(ahead)) << bit;
        }
        Self(bits)
    }

    /// How far ahead each of the moves lands.
    pub fn distances(self) -> impl Iterator<Item = usize> {
        (0..AHEAD.len()).filter(move |bit| self.0 >> bit & 1 == 1).map(|bit| AHEAD[bit])
    }

    /// Every choice among the moves that one square could make.
    pub fn choices(self) -> impl Iterator<Item = Self> {
        (0..=self.0).filter(move |bits| bits & !self.0 == 0 && bits.count_ones() <= 2).map(Self)
    }
}

/// What a square can be in the tour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Role {
    Hole,
    /// It has one link.
    End,
    /// It has two links.
    Passed,
    /// It has two links, or uses up one of the tour's free ends.
    EndOrPassed,
}

/// All that the sweep needs to know of a square.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Kind {
    pub role: Role,
    /// The forward moves that stay on the board.
    pub moves: Links,
}

/// The links that a square has so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Slot {
    Unlinked,
    /// It has one, and its piece leads to the square in this slot.
    LeadsTo(u8),
    /// It has one, and its piece leads to an end of the tour.
    LeadsToEnd,
    Full,
}

/// The state of the next few squares. The one to be swept next is in slot 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Frontier {
    slots: [Slot; SLOTS],
    /// How many of the tour's ends are still to be chosen.
    free_ends: u8,
    /// Whether one piece runs from end to end, so that there can be no more links.
    is_complete: bool,
}

impl Frontier {
    /// Before the first square.
    pub fn first(free_ends: u8) -> Self {
        Self { slots: [Slot::Unlinked; SLOTS], free_ends, is_complete: false }
    }

    /// After the last square of a tour.
    pub fn last() -> Self {
        Self { is_complete: true, ..Self::first(0) }
    }

    /// The frontier once the next square has taken these links, if a tour allows that.
    pub fn after(mut self, role: Role, links: Links) -> Option<Self> {
        for ahead in links.distances() {
            self.link_to(ahead)?;
        }
        match (role, self.slots[0]) {
            (Role::Hole, _) | (Role::Passed | Role::EndOrPassed, Slot::Full) => {}
            (Role::End, Slot::LeadsTo(_) | Slot::LeadsToEnd) => self.end_here()?,
            (Role::EndOrPassed, Slot::LeadsTo(_) | Slot::LeadsToEnd) => {
                self.free_ends = self.free_ends.checked_sub(1)?;
                self.end_here()?;
            }
            _ => return None,
        }
        self.move_on();
        Some(self)
    }

    /// Links the next square to a later one. It fails on a third link, or on a loop.
    fn link_to(&mut self, ahead: usize) -> Option<()> {
        if self.is_complete || self.slots[ahead] == Slot::LeadsTo(0) {
            return None;
        }
        let one = self.extend(0)?;
        let other = self.extend(ahead)?;
        self.join(one, other);
        Some(())
    }

    /// Makes the next square an end of the tour.
    fn end_here(&mut self) -> Option<()> {
        let far_end = self.extend(0)?;
        self.join(far_end, Slot::LeadsToEnd);
        Some(())
    }

    /// Gives a square one more link, and says where its piece leads from there.
    fn extend(&mut self, slot: usize) -> Option<Slot> {
        match self.slots[slot] {
            Slot::Full => None,
            Slot::Unlinked => Some(Slot::LeadsTo(slot as u8)),
            far_end => {
                self.slots[slot] = Slot::Full;
                Some(far_end)
            }
        }
    }

    /// Tells each end of a new piece about the other.
    fn join(&mut self, one: Slot, other: Slot) {
        if let Slot::LeadsTo(slot) = one {
            self.slots[usize::from(slot)] = other;
        }
        if let Slot::LeadsTo(slot) = other {
            self.slots[usize::from(slot)] = one;
        }
        self.is_complete = one == Slot::LeadsToEnd && other == Slot::LeadsToEnd;
    }

    /// Drops slot 0, and moves the others up.
    fn move_on(&mut self) {
        self.slots[0] = Slot::Unlinked;
        self.slots.rotate_left(1);
        for slot in &mut self.slots {
            if let Slot::LeadsTo(far_end) = slot {
                *far_end -= 1;
            }
        }
    }
}
