//! The frontiers that can be reached, column by column, and the way back through them.
//!
//! There are only some tens of thousands of frontiers, however long the strip is. So each gets a
//! number, and what a kind of square does to it is worked out once.

use std::rc::Rc;

use foldhash::HashMap;

use crate::stop::{Stopped, Watch};

/// The squares across the strip.
pub type Column = [Kind; WIDTH];

/// The links that each square takes in some tour, if there is one.
pub fn choose_links(
    columns: &[Column],
    free_ends: u8,
    watch: &mut dyn Watch,
) -> Result<Option<Vec<Links>>, Stopped> {
    let mut sweep = Sweep::default();
    let mut sets = Numbering::default();
    sweep.frontiers[0].number(Frontier::first(free_ends));
    let mut reached = sets.number(Set::packed(&[true]));

    // Along a plain stretch the sets soon repeat, and then a column costs one look-up.
    let mut remembered = HashMap::default();
    let mut reached_before = Vec::with_capacity(columns.len());
    for column in columns {
        watch.check()?;
        reached_before.push(reached);
        let next = remembered.entry((reached, column));
        reached = *next.or_insert_with(|| sets.number(sweep.cross(&sets.items[reached], column)));
    }

    let mut frontier = sweep.frontiers[0].number(Frontier::last());
    if !sets.items[reached].contains(frontier) {
        return Ok(None);
    }
    for table in sweep.tables.values_mut() {
        watch.check()?;
        table.transitions.sort_unstable_by_key(|transition| (transition.to, transition.from));
    }
    let mut chosen = Vec::new();
    for (column, &before) in columns.iter().zip(&reached_before).rev() {
        watch.check()?;
        let earlier = sweep.way_back(column, frontier, &sets.items[before], &mut chosen);
        frontier = earlier.unwrap_or_else(|| unreachable!("each frontier was reached from an earlier one"));
    }
    chosen.reverse();
    Ok(Some(chosen))
}

/// Gives each different item the next free number.
struct Numbering<T> {
    items: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: HashMap::default() }
    }
}

impl<T: Clone + Eq + std::hash::Hash> Numbering<T> {
    fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

/// Some frontiers, at a bit for each number. The last byte is never 0, so that equal sets look alike.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Set(Rc<[u8]>);

impl Set {
    fn packed(members: &[bool]) -> Self {
        let length = members.iter().rposition(|&is_member| is_member).map_or(0, |last| last + 1);
        let byte = |bits: &[bool]| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit));
        Self(members[..length].chunks(8).map(byte).collect())
    }

    fn contains(&self, number: usize) -> bool {
        self.0.get(number / 8).is_some_and(|byte| byte >> (number % 8) & 1 == 1)
    }
}

/// One way past a square, from frontier to frontier.
struct Transition {
    from: u32,
    to: u32,
}

/// What one kind of square, in one row, does to frontiers.
#[derive(Default)]
struct Table {
    transitions: Vec<Transition>,
    /// For each frontier, whether its transitions are listed yet.
    is_listed: Vec<bool>,
}

#[derive(Default)]
struct Sweep {
    /// The frontiers that have been met before a square of each row.
    frontiers: [Numbering<Frontier>; WIDTH],
    tables: HashMap<(usize, Kind), Table>,
}

impl Sweep {
    /// The frontiers that can be reached after a column.
    fn cross(&mut self, before: &Set, column: &Column) -> Set {
        let numbers = 0..self.frontiers[0].items.len();
        let mut reached: Vec<bool> = numbers.map(|number| before.contains(number)).collect();
        for (row, &kind) in column.iter().enumerate() {
            reached = self.pass(row, kind, &reached);
        }
        Set::packed(&reached)
    }

    /// For each frontier, whether it can be reached after one more square.
    fn pass(&mut self, row: usize, kind: Kind, reached: &[bool]) -> Vec<bool> {
        let next_row = (row + 1) % WIDTH;
        let table = self.tables.entry((row, kind)).or_default();
        table.is_listed.resize(reached.len(), false);
        for (from, (&is_reached, is_listed)) in reached.iter().zip(&mut table.is_listed).enumerate() {
            if is_reached & !*is_listed {
                *is_listed = true;
                let frontier = self.frontiers[row].items[from];
                for next in kind.moves.choices().filter_map(|links| frontier.after(kind.role, links)) {
                    let to = self.frontiers[next_row].number(next);
                    table.transitions.push(Transition { from: from as u32, to: to as u32 });
                }
            }
        }

        let mut reached_next = vec![false; self.frontiers[next_row].items.len()];
        for transition in &table.transitions {
            reached_next[transition.to as usize] |= reached[transition.from as usize];
        }
        reached_next
    }

    /// A frontier in `before` from which these first squares of a column lead to the frontier `to`.
    ///
    /// Their links are added to `chosen`, last square first. The transitions must be sorted by `to`.
    fn way_back(&self, squares: &[Kind], to: usize, before: &Set, chosen: &mut Vec<Links>) -> Option<usize> {
        let Some((&kind, earlier_squares)) = squares.split_last() else {
            return if before.contains(to) { Some(to) } else { None };
        };
        let row = earlier_squares.len();
        let target = self.frontiers[(row + 1) % WIDTH].items[to];
        let transitions = &self.tables[&(row, kind)].transitions;
        let first = transitions.partition_point(|transition| (transition.to as usize) < to);
        for transition in transitions[first..].iter().take_while(|transition| transition.to as usize == to) {
            let from = transition.from as usize;
            let frontier = self.frontiers[row].items[from];
            chosen
                .push(kind.moves.choices().find(|&links| frontier.after(kind.role, links) == Some(target))?);
            if let Some(found) = self.way_back(earlier_squares, from, before, chosen) {
                return Some(found);
            }
            chosen.pop();
        }
        None
    }
}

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

/// The state of the next few squares, which is all that the swept ones mean for those still to come.
/// The one to be swept next is in slot 0.
///
/// The links chosen so far form pieces of path. How a piece runs no longer matters, only where it ends.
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
