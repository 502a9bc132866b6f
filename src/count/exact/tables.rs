//! What each change does to every rank. One table serves all groups with that many points.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::memory::{Budget, Claim};
use super::pairing::{Change, Changer, Rank, pairings};
use crate::count::CountError;

/// Pairings of more points are too many to list.
const MOST_TABLED: usize = 14;
/// A point's number is below this.
const NUMBERS: usize = MOST_TABLED + 1;
/// A swap, or a link of two squares that are each loose or not.
const KINDS: usize = 5;
/// Tables that only save time may take one part in this many of the memory.
const SHARE_OF_MEMORY: usize = 8;

pub struct Tables<'a> {
    entries: Vec<Entry<'a>>,
    budget: &'a Budget,
    bytes: AtomicUsize,
    most_bytes: usize,
}

#[derive(Default)]
struct Entry<'a> {
    table: OnceLock<Result<(Vec<Rank>, Claim<'a>), CountError>>,
    /// How many ranks have been changed without the table.
    uses: AtomicUsize,
}

impl<'a> Tables<'a> {
    pub fn new(budget: &'a Budget) -> Self {
        let count = (MOST_TABLED / 2 + 1) * NUMBERS * NUMBERS * KINDS;
        let entries = (0..count).map(|_| Entry::default()).collect();
        Self { entries, budget, bytes: AtomicUsize::new(0), most_bytes: budget.left() / SHARE_OF_MEMORY }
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

    /// The new rank for each rank of up to 14 points.
    pub fn get(&self, change: Change, points: usize) -> Result<&[Rank], CountError> {
        let make = || {
            let bytes = pairings(points) * size_of::<Rank>();
            let claim = self.budget.claim(bytes)?;
            self.bytes.fetch_add(bytes, Ordering::Relaxed);
            let changer = Changer::new(change, points);
            let table = (0..pairings(points) as Rank).map(|rank| changer.apply(rank)).collect();
            Ok((table, claim))
        };
        match self.entry(change, points).table.get_or_init(make) {
            Ok((table, _)) => Ok(table),
            Err(error) => Err(error.clone()),
        }
    }

    /// The table for a change, if it has been made.
    #[inline]
    pub fn made(&self, change: Change, points: usize) -> Option<&[Rank]> {
        if points > MOST_TABLED {
            return None;
        }
        let (table, _) = self.entry(change, points).table.get()?.as_ref().ok()?;
        Some(table)
    }

    /// Appends what a change makes of each of some ranks.
    #[inline]
    pub fn apply(&self, change: Change, points: usize, ranks: &[Rank], changed: &mut Vec<Rank>) {
        match self.made(change, points) {
            Some(table) => changed.extend(ranks.iter().map(|&rank| table[rank as usize])),
            None => self.apply_without_table(change, points, ranks, changed),
        }
    }

    /// Once doing without a table has cost as much as making it would, it is made for next time.
    fn apply_without_table(&self, change: Change, points: usize, ranks: &[Rank], changed: &mut Vec<Rank>) {
        let changer = Changer::new(change, points);
        changed.extend(ranks.iter().map(|&rank| changer.apply(rank)));
        if points > MOST_TABLED {
            return;
        }
        let uses = self.entry(change, points).uses.fetch_add(ranks.len(), Ordering::Relaxed) + ranks.len();
        // The smaller tables are of most use, and take little room.
        let has_room = points < MOST_TABLED || self.bytes.load(Ordering::Relaxed) < self.most_bytes;
        if uses >= pairings(points) && has_room {
            // If memory runs out, the next layer will say so.
            let _ = self.get(change, points);
        }
    }
}
