//! Joining the halves: two coverings make a tour if they complete each other on the cut, in one loop.

use std::ops::Range;

use num_bigint::BigUint;

use super::cut::Cut;
use super::frontier::{Cell, Frontier, SLOTS, Slot};
use super::loops::{self, POINTS, Pairing};
use super::table::{Ledger, Table, bucket_of};
use crate::count::{CountError, Workers};

/// How many moves each square of the cut has, in two bits, and above them how many ends the half holds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Degrees(u64);

impl Degrees {
    fn of(self, place: usize) -> u64 {
        self.0 >> (2 * place) & 3
    }

    fn ends(self) -> u64 {
        self.of(POINTS)
    }

    /// What the other half must have.
    fn complement(self, cut: &Cut) -> Self {
        let all_twos = (0..cut.halves[0].cut_slots.len()).map(|place| 2 << (2 * place)).sum::<u64>();
        Self((all_twos | u64::from(cut.ends) << (2 * POINTS)) - self.0)
    }

    fn image(self, places: Option<&Vec<usize>>) -> Self {
        let Some(places) = places else { return self };
        let moved = places.iter().enumerate().map(|(from, to)| self.of(from) << (2 * to));
        Self(moved.sum::<u64>() | self.ends() << (2 * POINTS))
    }

    /// The places with one move. Their order numbers the points of a pairing.
    fn loose_ends(self) -> impl Iterator<Item = usize> {
        (0..POINTS).filter(move |&place| self.of(place) == 1)
    }
}

/// A finished half's frontier: its degrees, and in four bits each, the mate of each loose end.
pub struct Shape(Degrees, u64);

impl Shape {
    /// The ends of the tour are joined to each other. If the half holds just one, it is joined to
    /// an extra point, which the other half's is joined to as well.
    pub fn of(frontier: Frontier, cut_slots: &[Slot]) -> Self {
        let (mut degrees, mut mates, mut points) = (0, 0, 0);
        // The point of each slot, and last that of a tour end that is still waiting for the other.
        let mut point_of = [None; SLOTS + 1];
        let mut pair = |one: u64, other: u64| mates |= other << (4 * one) | one << (4 * other);
        for (place, &slot) in cut_slots.iter().enumerate() {
            let (own, wanted) = match frontier.cell(slot) {
                Cell::Untouched => continue,
                Cell::Full => {
                    degrees |= 2 << (2 * place);
                    continue;
                }
                Cell::Mate(mate) => (usize::from(slot), usize::from(mate)),
                Cell::TourEnd => (SLOTS, SLOTS),
            };
            match point_of[wanted].take() {
                Some(mate) => pair(points, mate),
                None => point_of[own] = Some(points),
            }
            degrees |= 1 << (2 * place);
            points += 1;
        }
        if let Some(end) = point_of[SLOTS] {
            pair(end, points);
        }
        Self(Degrees(degrees | u64::from(frontier.ends(true) + frontier.ends(false)) << (2 * POINTS)), mates)
    }

    pub fn key_and_group(self) -> (u128, u128) {
        (u128::from(self.0.0) << 64 | u128::from(self.1), self.0.0.into())
    }
}

fn degrees_of(key: u128) -> Degrees {
    Degrees((key >> 64) as u64)
}

/// The shapes of a half, with those of equal degrees together.
pub struct Groups<'a> {
    buckets: Vec<Bucket<'a>>,
    limbs: usize,
}

struct Bucket<'a> {
    table: Table<'a>,
    /// The degrees of each group, in order, and its first row.
    starts: Vec<(Degrees, usize)>,
}

impl<'a> Groups<'a> {
    pub fn sorted(
        buckets: Vec<Vec<Table<'a>>>,
        limbs: usize,
        ledger: &'a Ledger,
        workers: &Workers,
    ) -> Result<Self, CountError> {
        let sorted =
            workers.share(buckets.into_iter().enumerate().collect(), Vec::new, |done, (index, tables)| {
                let mut rows: Vec<(Degrees, &[u64], u128)> = Vec::new();
                rows.try_reserve_exact(tables.iter().map(Table::len).sum()).map_err(|_| ledger.exceeded())?;
                rows.extend(
                    tables.iter().flat_map(Table::rows).map(|(key, count)| (degrees_of(key), count, key)),
                );
                rows.sort_unstable_by_key(|&(degrees, ..)| degrees);

                let mut bucket = Bucket { table: Table::new(limbs, ledger), starts: Vec::new() };
                bucket.table.reserve(rows.len())?;
                for group in rows.chunk_by(|one, other| one.0 == other.0) {
                    bucket.starts.try_reserve(1).map_err(|_| ledger.exceeded())?;
                    bucket.starts.push((group[0].0, bucket.table.len()));
                    group.iter().try_for_each(|&(_, count, key)| bucket.table.push(key, count))?;
                }
                done.push((index, bucket));
                Ok(())
            })?;
        let mut sorted: Vec<(usize, Bucket)> = sorted.into_iter().flatten().collect();
        sorted.sort_unstable_by_key(|&(index, _)| index);
        Ok(Self { buckets: sorted.into_iter().map(|(_, bucket)| bucket).collect(), limbs })
    }

    fn find(&self, degrees: Degrees) -> Option<(&Table<'a>, Range<usize>)> {
        let bucket = &self.buckets[bucket_of(degrees.0.into(), self.buckets.len())];
        let group = bucket.starts.binary_search_by_key(&degrees, |&(degrees, _)| degrees).ok()?;
        Some((&bucket.table, bucket.rows(group)))
    }
}

impl Bucket<'_> {
    fn rows(&self, group: usize) -> Range<usize> {
        self.starts[group].1..self.starts.get(group + 1).map_or(self.table.len(), |&(_, first)| first)
    }
}

/// The sum, over all pairs of shapes that make one loop, of the product of their counts.
pub fn join(cut: &Cut, halves: &[Groups], workers: &Workers) -> Result<BigUint, CountError> {
    let (upper, lower) = (&halves[0], &halves[halves.len() - 1]);
    let sums = workers.share(upper.buckets.iter().collect(), Sum::default, |sum, bucket| {
        for (group, &(degrees, _)) in bucket.starts.iter().enumerate() {
            // Where the lower half is the upper's image, a partner is found under its image's degrees.
            let partner = degrees.complement(cut).image(cut.swap.as_ref());
            // Groups that the symmetries map onto each other have equal sums, so only the least is joined.
            let twin = if cut.swap.is_some() { partner } else { degrees };
            let mut images =
                [degrees, twin, degrees.image(cut.mirror.as_ref()), twin.image(cut.mirror.as_ref())];
            images.sort_unstable();
            let Some((table, rows)) = (images[0] == degrees).then(|| lower.find(partner)).flatten() else {
                continue;
            };

            sum.load_partners(table, rows, lower.limbs, &renumbering(partner, degrees, cut));
            let weight = images.chunk_by(PartialEq::eq).count() as u32;
            for (index, row) in bucket.rows(group).enumerate() {
                sum.add(bucket.table.row(row), point_count(degrees), weight);
                if index % 256 == 255 {
                    workers.check()?;
                }
            }
        }
        Ok(())
    })?;
    Ok(sums.into_iter().map(Sum::total).sum())
}

fn point_count(degrees: Degrees) -> usize {
    degrees.loose_ends().count().next_multiple_of(2)
}

/// For each point of a partner, the same square's point in the shapes that it is joined to.
fn renumbering(partner: Degrees, degrees: Degrees, cut: &Cut) -> Vec<u8> {
    let point = |place: usize| degrees.loose_ends().take_while(|&earlier| earlier < place).count() as u8;
    let mut points: Vec<u8> = partner
        .loose_ends()
        .map(|place| point(cut.swap.as_ref().map_or(place, |swap| swap[place])))
        .collect();
    points.extend((points.len() % 2 == 1).then_some(points.len() as u8));
    points
}

/// One thread's share of the total, and the partners that it is working against.
#[derive(Default)]
struct Sum {
    partners: Vec<Pairing>,
    /// The partners' counts, limb by limb.
    counts: Vec<Vec<u64>>,
    /// All ones for each partner that makes one loop, and otherwise 0.
    matches: Vec<u64>,
    /// The total in base 2⁶⁴, with carries left for the end.
    columns: Vec<u128>,
}

impl Sum {
    fn load_partners(&mut self, table: &Table, rows: Range<usize>, limbs: usize, renumbering: &[u8]) {
        self.partners.clear();
        self.counts.resize(limbs, Vec::new());
        for counts in &mut self.counts {
            counts.clear();
        }
        for (key, count) in rows.map(|row| table.row(row)) {
            let mut pairing = loops::UNPAIRED;
            for (point, &renumbered) in renumbering.iter().enumerate() {
                pairing[usize::from(renumbered)] = renumbering[(key as u64 >> (4 * point)) as usize & 15];
            }
            self.partners.push(pairing);
            for (counts, &limb) in self.counts.iter_mut().zip(count) {
                counts.push(limb);
            }
        }
    }

    fn add(&mut self, (key, count): (u128, &[u64]), points: usize, weight: u32) {
        let pairing =
            std::array::from_fn(
                |point| if point < points { (key >> (4 * point)) as u8 & 15 } else { point as u8 },
            );
        loops::mark_single_loops(&pairing, points, &self.partners, &mut self.matches);
        self.columns.resize(count.len() + self.counts.len() + 2, 0);
        for (limb, counts) in self.counts.iter().enumerate() {
            let matching = u128::from(weight)
                * counts
                    .iter()
                    .zip(&self.matches)
                    .map(|(count, mask)| u128::from(count & mask))
                    .sum::<u128>();
            for (column, part) in [(limb, matching as u64), (limb + 1, (matching >> 64) as u64)] {
                for (column, &own) in (column..).zip(count) {
                    let product = u128::from(own) * u128::from(part);
                    self.columns[column] += u128::from(product as u64);
                    self.columns[column + 1] += product >> 64;
                }
            }
        }
    }

    fn total(self) -> BigUint {
        self.columns.into_iter().rfold(BigUint::ZERO, |higher, column| (higher << 64_u8) + column)
    }
}
