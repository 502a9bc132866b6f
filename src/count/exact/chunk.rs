//! Some frontiers, each with the number of coverings that leave it.

use std::io::{self, Read};
use std::ops::{Range, RangeInclusive};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use streamvbyte64::{Coder, Coder0124, Coder1234};

use super::degrees::Degrees;
use super::group::{Digit, Group, Lists};
use super::pairing::Rank;

/// Groups in the order of their degrees. One thread makes a chunk, in one go.
#[derive(Default)]
pub struct Chunk {
    degrees: Vec<u64>,
    /// Where each group ends in the lists.
    ends: Vec<[u32; 2]>,
    pub lists: Lists,
}

/// How many groups, ranks and digits a chunk has.
#[derive(Clone, Copy)]
pub struct Lengths {
    groups: usize,
    ranks: usize,
    digits: usize,
}

impl Lengths {
    pub fn bytes(self) -> usize {
        self.groups * (size_of::<u64>() + size_of::<[u32; 2]>())
            + self.ranks * size_of::<Rank>()
            + self.digits * size_of::<Digit>()
    }
}

impl Chunk {
    pub fn copy(&self) -> Self {
        let lists = Lists { ranks: copy(&self.lists.ranks), counts: copy(&self.lists.counts) };
        Self { degrees: copy(&self.degrees), ends: copy(&self.ends), lists }
    }

    pub fn clear(&mut self) {
        self.degrees.clear();
        self.ends.clear();
        self.lists.clear();
    }

    /// Makes a group of the frontiers that were added since the last one, if there are any.
    #[inline]
    pub fn end_group(&mut self, degrees: Degrees) {
        let [_, digits_before] = self.start_of(self.ends.len());
        if self.lists.counts.len() > digits_before {
            self.degrees.push(degrees.0);
            self.ends.push(self.lists.ends().map(|end| end as u32));
        }
    }

    #[inline]
    fn start_of(&self, index: usize) -> [usize; 2] {
        if index == 0 { [0, 0] } else { self.ends[index - 1].map(|end| end as usize) }
    }

    #[inline]
    pub fn degrees(&self, index: usize) -> Degrees {
        Degrees(self.degrees[index])
    }

    #[inline(always)]
    pub fn group(&self, index: usize) -> Group<'_> {
        self.lists.group(self.degrees(index).points(), self.start_of(index), self.start_of(index + 1))
    }

    pub fn len(&self) -> usize {
        self.degrees.len()
    }

    /// The lengths of so many of its first groups.
    #[inline]
    pub fn lengths_of(&self, groups: usize) -> Lengths {
        let [ranks, digits] = self.start_of(groups);
        Lengths { groups, ranks, digits }
    }

    /// The indices of the groups whose degrees lie in a range.
    pub fn within(&self, range: &RangeInclusive<Degrees>) -> Range<usize> {
        let first = self.degrees.partition_point(|&degrees| degrees < range.start().0);
        let end = self.degrees.partition_point(|&degrees| degrees <= range.end().0);
        first..end
    }

    /// From its lowest degrees to its highest, unless it is empty.
    pub fn span(&self) -> Option<RangeInclusive<Degrees>> {
        Some(Degrees(*self.degrees.first()?)..=Degrees(*self.degrees.last()?))
    }

    pub fn lengths(&self) -> Lengths {
        self.lengths_of(self.len())
    }

    /// The chunk in fewer bytes. Only this process reads it, so the order of bytes is the processor's own.
    pub fn packed(&self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.lengths().bytes());
        bytes.extend_from_slice(cast_slice(&self.degrees));
        bytes.extend_from_slice(cast_slice(&self.ends));
        pack(Coder1234::new(), &self.lists.ranks, &mut bytes);
        pack(Coder0124::new(), &self.lists.counts, &mut bytes);
        bytes
    }

    pub fn unpacked(mut bytes: &[u8], lengths: Lengths) -> io::Result<Self> {
        let degrees = read_plain(&mut bytes, lengths.groups)?;
        let ends = read_plain(&mut bytes, lengths.groups)?;
        let ranks = unpack(Coder1234::new(), &mut bytes, lengths.ranks)?;
        let counts = unpack(Coder0124::new(), &mut bytes, lengths.digits)?;
        Ok(Self { degrees, ends, lists: Lists { ranks, counts } })
    }
}

/// The allocator searches its free blocks size by size, so lists are given only a few dozen sizes for each power of two.
fn copy<T: Copy>(list: &[T]) -> Vec<T> {
    let unit = (list.len() / 32).next_power_of_two();
    let mut copy = Vec::with_capacity(list.len().next_multiple_of(unit));
    copy.extend_from_slice(list);
    copy
}

fn read_plain<T: Pod>(bytes: &mut &[u8], len: usize) -> io::Result<Vec<T>> {
    let mut list = vec![T::zeroed(); len];
    bytes.read_exact(cast_slice_mut(&mut list))?;
    Ok(list)
}

/// Most numbers need only a byte or two. Each four get a tag that gives their lengths, and the last few stay plain.
fn pack(coder: impl Coder<Elem = u32>, numbers: &[u32], bytes: &mut Vec<u8>) {
    let (fours, last_few) = numbers.split_at(numbers.len() / 4 * 4);
    bytes.extend_from_slice(cast_slice(last_few));
    let start = bytes.len();
    let tag_count = fours.len() / 4;
    bytes.resize(start + tag_count + size_of_val(fours), 0);
    let (tags, data) = bytes[start..].split_at_mut(tag_count);
    let data_len = coder.encode(fours, tags, data);
    bytes.truncate(start + tag_count + data_len);
}

fn unpack(coder: impl Coder<Elem = u32>, bytes: &mut &[u8], len: usize) -> io::Result<Vec<u32>> {
    let mut numbers = vec![0; len];
    let (fours, last_few) = numbers.split_at_mut(len / 4 * 4);
    bytes.read_exact(cast_slice_mut(last_few))?;
    let (tags, data) = bytes.split_at(len / 4);
    *bytes = &data[coder.decode(tags, data, fours)..];
    Ok(numbers)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_chunk_of_any_length_comes_back_as_it_was() {
        let numbers = [0, 1, 255, 256, 65_535, 65_536, 1 << 24, u32::MAX, 0];
        for len in 1..200 {
            let mut chunk = Chunk::default();
            chunk.lists.ranks.extend(numbers.iter().cycle().take(len / 2));
            chunk.lists.counts.extend(numbers.iter().cycle().skip(len).take(len));
            chunk.end_group(Degrees(u64::MAX));
            let copy = Chunk::unpacked(&chunk.packed(), chunk.lengths()).unwrap();
            assert_eq!((copy.degrees, copy.ends), (chunk.degrees, chunk.ends));
            assert_eq!((copy.lists.ranks, copy.lists.counts), (chunk.lists.ranks, chunk.lists.counts));
        }
    }
}
