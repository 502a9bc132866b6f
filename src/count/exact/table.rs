//! Keys with counts of any length, in memory that is accounted for.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::count::CountError;

/// The memory that all tables of a count hold between them.
pub struct Ledger {
    budget: usize,
    spent: AtomicUsize,
}

impl Ledger {
    pub fn new(budget: usize) -> Self {
        Self { budget, spent: AtomicUsize::new(0) }
    }

    pub fn exceeded(&self) -> CountError {
        CountError::Memory(self.budget)
    }
}

/// Rows of a 128-bit key and a count. The count is `limbs` words, the lowest first.
pub struct Table<'a> {
    words: Vec<u64>,
    stride: usize,
    ledger: &'a Ledger,
}

impl<'a> Table<'a> {
    pub fn new(limbs: usize, ledger: &'a Ledger) -> Self {
        Self { words: Vec::new(), stride: 2 + limbs, ledger }
    }

    pub fn len(&self) -> usize {
        self.words.len() / self.stride
    }

    #[inline]
    pub fn row(&self, index: usize) -> (u128, &[u64]) {
        split(&self.words[index * self.stride..][..self.stride])
    }

    pub fn rows(&self) -> impl Iterator<Item = (u128, &[u64])> {
        self.words.chunks_exact(self.stride).map(split)
    }

    pub fn clear(&mut self) {
        self.words.clear();
    }

    /// Adds a row. A count that is shorter than the table's is padded.
    #[inline]
    pub fn push(&mut self, key: u128, count: &[u64]) -> Result<(), CountError> {
        if self.words.capacity() - self.words.len() < self.stride {
            self.reserve((self.len() / 4).max(32))?;
        }
        self.words.extend([key as u64, (key >> 64) as u64]);
        // Most counts are one word, for which a general copy would be slow.
        match (count, self.stride) {
            (&[word], 3) => self.words.push(word),
            _ => self.words.extend((0..self.stride - 2).map(|limb| count.get(limb).copied().unwrap_or(0))),
        }
        Ok(())
    }

    /// Makes room for more rows, if the budget and the system allow it.
    #[cold]
    pub fn reserve(&mut self, rows: usize) -> Result<(), CountError> {
        let (before, ledger) = (self.words.capacity(), self.ledger);
        let wanted = (self.words.len() + rows * self.stride).saturating_sub(before) * size_of::<u64>();
        if ledger.spent.load(Ordering::Relaxed) + wanted > ledger.budget
            || self.words.try_reserve_exact(rows * self.stride).is_err()
        {
            return Err(ledger.exceeded());
        }
        ledger.spent.fetch_add((self.words.capacity() - before) * size_of::<u64>(), Ordering::Relaxed);
        Ok(())
    }

    /// Adds to a row's count. The caller sees to it that there is room for the sum.
    #[inline]
    pub fn add(&mut self, index: usize, count: &[u64]) {
        let mut carry = false;
        for (limb, sum) in
            self.words[index * self.stride + 2..(index + 1) * self.stride].iter_mut().enumerate()
        {
            (*sum, carry) = sum.carrying_add(count.get(limb).copied().unwrap_or(0), carry);
        }
        debug_assert!(!carry);
    }
}

impl Drop for Table<'_> {
    fn drop(&mut self) {
        self.ledger.spent.fetch_sub(self.words.capacity() * size_of::<u64>(), Ordering::Relaxed);
    }
}

#[inline]
fn split(row: &[u64]) -> (u128, &[u64]) {
    (u128::from(row[0]) | u128::from(row[1]) << 64, &row[2..])
}

/// Spreads keys over a number of buckets.
#[inline]
pub fn bucket_of(key: u128, buckets: usize) -> usize {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = ((key as u64).wrapping_mul(ODD).rotate_left(29) ^ (key >> 64) as u64).wrapping_mul(ODD);
    ((u128::from(mixed) * buckets as u128) >> 64) as usize
}
