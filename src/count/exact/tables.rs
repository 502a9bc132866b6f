//! What each change does to every rank. One table serves all groups with that many points.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::group::Group;
use super::memory::{Budget, Claim};
use super::pairing::{Change, Changer, Rank, pairings};

/// Pairings of more points are too many to list.
const MOST_TABLED: usize = 16;
/// A rank of fewer points is as quickly worked out in one go.
const FEWEST_TO_SHORTEN: usize = 8;
/// A point's number is below this.
const NUMBERS: usize = MOST_TABLED + 1;
/// A swap, or a link of two squares that are each loose or not.
const KINDS: usize = 5;
/// The tables may take one part in this many of the memory.
const SHARE_OF_MEMORY: usize = 8;

pub struct Tables<'a> {
    entries: Vec<Entry<'a>>,
    budget: &'a Budget,
    bytes: AtomicUsize,
    most_bytes: usize,
}

#[derive(Default)]
struct Entry<'a> {
    table: OnceLock<(Vec<Rank>, Claim<'a>)>,
    /// How many ranks have been changed without the table.
    uses: AtomicUsize,
}

impl<'a> Tables<'a> {
    /// For a count that should take so many bytes.
    pub fn new(budget: &'a Budget, bytes_of_count: usize) -> Self {
        let count = (MOST_TABLED / 2 + 1) * NUMBERS * NUMBERS * KINDS;
        let entries = (0..count).map(|_| Entry::default()).collect();
        Self {
            entries,
            budget,
            bytes: AtomicUsize::new(0),
            most_bytes: budget.left().min(bytes_of_count) / SHARE_OF_MEMORY,
        }
    }

    #[inline]
    fn entry(&self, change: Change, points: usize) -> &Entry<'a> {
        let (one, other, kind) = match change {
            Change::Link(one, other) => (
                one.points_below,
                other.points_below,
                2 * usize::from(one.is_loose) + usize::from(other.is_loose),
            ),
            Change::Swap(one, other) => (one.min(other), one.max(other), KINDS - 1),
        };
        &self.entries[((points / 2 * NUMBERS + one) * NUMBERS + other) * KINDS + kind]
    }

    /// The table for a change, if it has been made.
    #[inline]
    pub fn made(&self, change: Change, points: usize) -> Option<&[Rank]> {
        if points > MOST_TABLED {
            return None;
        }
        let (table, _) = self.entry(change, points).table.get()?;
        Some(table)
    }

    /// What a change makes of each of a group's ranks. For a full group, that is the table itself.
    #[inline(always)]
    pub fn changed<'r>(&'r self, change: Change, group: Group, spare: &'r mut Vec<Rank>) -> &'r [Rank] {
        if group.ranks.is_none()
            && let Some(table) = self.made(change, group.points)
        {
            return table;
        }
        spare.clear();
        self.apply(change, group, spare);
        spare
    }

    /// Appends what a change makes of each of a group's ranks.
    #[inline(always)]
    pub fn apply(&self, change: Change, group: Group, changed: &mut Vec<Rank>) {
        match (self.made(change, group.points), group.ranks) {
            (Some(table), Some(ranks)) => changed.extend(ranks.iter().map(|&rank| table[rank as usize])),
            (Some(table), None) => changed.extend_from_slice(table),
            (None, Some(ranks)) => self.apply_without_table(change, group.points, ranks, changed),
            (None, None) => self.apply_without_table(change, group.points, &all_ranks(group.points), changed),
        }
    }

    fn apply_without_table(&self, change: Change, points: usize, ranks: &[Rank], changed: &mut Vec<Rank>) {
        self.work_out(change, points, ranks, changed);
        self.note_use(change, points, ranks.len());
    }

    /// Most changes spare the last two points, and then a smaller table does most of the work.
    fn work_out(&self, change: Change, points: usize, ranks: &[Rank], changed: &mut Vec<Rank>) {
        let changer = Changer::new(change, points);
        if points < FEWEST_TO_SHORTEN || !changer.spares_the_last_two() {
            changed.extend(ranks.iter().map(|&rank| changer.apply(rank)));
            return;
        }
        let mates = points as Rank - 1;
        let rests: Vec<Rank> = ranks.iter().map(|rank| rank / mates).collect();
        let start = changed.len();
        self.apply(change, Group { points: points - 2, ranks: Some(&rests), counts: &[] }, changed);
        for ((new, &rank), rest) in changed[start..].iter_mut().zip(ranks).zip(rests) {
            *new = changer.apply_to_last_digit(rank, rank - rest * mates, *new);
        }
    }

    /// Once doing without a table has cost as much as making it would, it is made, if there is room.
    fn note_use(&self, change: Change, points: usize, uses: usize) {
        if points > MOST_TABLED {
            return;
        }
        let entry = self.entry(change, points);
        let uses_before = entry.uses.fetch_add(uses, Ordering::Relaxed);
        if uses_before >= pairings(points) || uses_before + uses < pairings(points) {
            return;
        }
        let bytes = pairings(points) * size_of::<Rank>();
        // The smaller tables are of most use, so the largest leave room for them.
        let room = if points < MOST_TABLED { self.most_bytes } else { self.most_bytes / 4 * 3 };
        if self.bytes.load(Ordering::Relaxed) + bytes <= room
            && let Ok(claim) = self.budget.claim(bytes)
        {
            self.bytes.fetch_add(bytes, Ordering::Relaxed);
            let mut table = Vec::with_capacity(pairings(points));
            self.work_out(change, points, &all_ranks(points), &mut table);
            entry.table.get_or_init(|| (table, claim));
        }
    }
}

fn all_ranks(points: usize) -> Vec<Rank> {
    (0..pairings(points) as Rank).collect()
}
