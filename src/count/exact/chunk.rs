//! Some frontiers, each with the number of coverings that leave it.

use std::io::{self, Read, Write};
use std::ops::{Range, RangeInclusive};

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::degrees::Degrees;
use super::group::{Digit, Group, Lists};
use super::pairing::Rank;

/// Groups in the order of their degrees. One thread makes a chunk, in one go.
#[derive(Clone, Default)]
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

    /// Writes the bytes as they are in memory, since only this process reads them.
    pub fn write(&self, file: &mut impl Write) -> io::Result<()> {
        file.write_all(cast_slice(&self.degrees))?;
        file.write_all(cast_slice(&self.ends))?;
        file.write_all(cast_slice(&self.lists.ranks))?;
        file.write_all(cast_slice(&self.lists.counts))
    }

    pub fn read(file: &mut impl Read, lengths: Lengths) -> io::Result<Self> {
        Ok(Self {
            degrees: read_list(file, lengths.groups)?,
            ends: read_list(file, lengths.groups)?,
            lists: Lists { ranks: read_list(file, lengths.ranks)?, counts: read_list(file, lengths.digits)? },
        })
    }
}

fn read_list<T: Pod>(file: &mut impl Read, len: usize) -> io::Result<Vec<T>> {
    let mut list = vec![T::zeroed(); len];
    file.read_exact(cast_slice_mut(&mut list))?;
    Ok(list)
}
