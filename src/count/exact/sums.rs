//! Adding up the counts of frontiers that have come to the same degrees.

use foldhash::HashMap;

use super::layer::{Chunk, Digit, Group};
use super::pairing::{LOOP, Rank, pairings};

/// Ranks of up to this many points are their own places among the sums.
const MOST_INDEXED: usize = 14;

/// The sums for one group. They are all 0 between groups.
#[derive(Default)]
pub struct Sums {
    width: usize,
    /// `width` digits for each place. Carries are put off until the end, so these have room to spare.
    digits: Vec<u64>,
    /// The places in use are the first `len` of these.
    places: Vec<Rank>,
    len: usize,
    /// With more points, each rank that turns up is given the next place.
    is_hashed: bool,
    place_by_rank: HashMap<Rank, Rank>,
    rank_by_place: Vec<Rank>,
}

impl Sums {
    /// Starts on a group of at most `most` frontiers, with so many points, and counts of so many digits.
    #[inline]
    pub fn begin(&mut self, points: usize, width: usize, most: usize) {
        self.width = width;
        self.len = 0;
        self.is_hashed = points > MOST_INDEXED;
        let places = if self.is_hashed { most } else { pairings(points) };
        grow(&mut self.digits, places * width);
        grow(&mut self.places, most);
    }

    /// Adds `weight` times each of the source's counts, under the rank that it has now.
    #[inline]
    pub fn add(&mut self, ranks: impl Iterator<Item = Rank>, source: Group, weight: u64) {
        if self.width == 1 && !self.is_hashed {
            return self.add_single_digits(ranks, source.counts, weight);
        }
        for (rank, count) in ranks.zip(source.counts.chunks_exact(source.width)) {
            if rank == LOOP {
                continue;
            }
            let place = self.place_of(rank);
            let sum = &mut self.digits[place as usize * self.width..][..self.width];
            let mut old_bits = 0;
            for (index, sum) in sum.iter_mut().enumerate() {
                old_bits |= *sum;
                *sum += weight * u64::from(count.get(index).copied().unwrap_or(0));
            }
            self.places[self.len] = place;
            self.len += usize::from(old_bits == 0);
        }
    }

    /// The same for the usual case, which takes most of a count's time.
    #[inline]
    fn add_single_digits(&mut self, ranks: impl Iterator<Item = Rank>, counts: &[Digit], weight: u64) {
        let digits = &mut self.digits[..];
        let places = &mut self.places[..];
        let mut len = self.len;
        for (rank, &count) in ranks.zip(counts) {
            // A loop is out of range.
            let Some(sum) = digits.get_mut(rank as usize) else { continue };
            // Whether a rank is new cannot be predicted, so this is arithmetic, and not a branch.
            places[len] = rank;
            len += usize::from(*sum == 0);
            *sum += weight * u64::from(count);
        }
        self.len = len;
    }

    #[inline]
    fn place_of(&mut self, rank: Rank) -> Rank {
        if !self.is_hashed {
            return rank;
        }
        *self.place_by_rank.entry(rank).or_insert_with(|| {
            self.rank_by_place.push(rank);
            self.rank_by_place.len() as Rank - 1
        })
    }

    /// Moves the sums to the end of a chunk, which is widened if one of them needs that.
    pub fn drain_into(&mut self, chunk: &mut Chunk) {
        let places = &self.places[..self.len];
        if chunk.width == 1 && self.digits_fit() {
            let digits = &mut self.digits[..];
            chunk
                .counts
                .extend(places.iter().map(|&place| std::mem::take(&mut digits[place as usize]) as Digit));
        } else {
            for &place in places {
                push_with_carries(&mut self.digits[place as usize * self.width..][..self.width], chunk);
            }
        }
        if self.is_hashed {
            chunk.ranks.append(&mut self.rank_by_place);
            self.place_by_rank.clear();
        } else {
            chunk.ranks.extend_from_slice(places);
        }
    }

    #[inline]
    fn digits_fit(&self) -> bool {
        let bits = self.places[..self.len].iter().fold(0, |bits, &place| bits | self.digits[place as usize]);
        bits <= u64::from(Digit::MAX)
    }
}

/// Appends a sum to the chunk's counts, and leaves it 0.
#[inline]
fn push_with_carries(sum: &mut [u64], chunk: &mut Chunk) {
    let mut carry = 0;
    for index in 0..chunk.width {
        carry += sum.get_mut(index).map_or(0, std::mem::take);
        chunk.counts.push(carry as Digit);
        carry >>= Digit::BITS;
    }
    // A sum has far fewer than 2³² terms, so one more digit is enough.
    if carry > 0 {
        chunk.widen();
        if let Some(highest) = chunk.counts.last_mut() {
            *highest = carry as Digit;
        }
    }
}

#[inline]
fn grow<T: Clone + Default>(list: &mut Vec<T>, len: usize) {
    if list.len() < len {
        list.resize(len, T::default());
    }
}
