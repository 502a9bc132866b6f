//! Cutting one side of the board into bands.

use std::ops::Range;

/// The lengths that tiles may have along a side. That depends on how wide the board is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cutting {
    /// The short side of a narrow board is not cut.
    Whole,
    /// Along a board three wide. A 3×4 tile has a path with both ends at one edge.
    Fours,
    /// Along a board four wide. A 4×3 tile is two loops, one for each half of the tour.
    Threes,
    /// Even lengths from 6 up, which have closed tours. Only the root's band may be odd.
    Evens,
}

impl Cutting {
    /// How to cut a side of `length`, when the other side is `width`.
    pub fn of(length: u16, width: u16) -> Self {
        match width {
            _ if length <= 4 => Self::Whole,
            3 => Self::Fours,
            4 => Self::Threes,
            _ => Self::Evens,
        }
    }

    fn root_lengths(self) -> &'static [u16] {
        match self {
            Self::Whole => &[1, 2, 3, 4],
            Self::Fours => &[7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17],
            Self::Threes => &[5, 6, 7, 8, 9, 10],
            Self::Evens => &[8, 7, 6, 9, 10, 11, 5, 12, 13, 14, 15, 16, 17],
        }
    }

    /// The lengths that fill a stretch beside the root's band.
    fn fill(self, stretch: u16) -> Option<Vec<u16>> {
        let (usual, odd_ones): (u16, &[u16]) = match (self, stretch % 8) {
            (Self::Whole, _) => return (stretch == 0).then(Vec::new),
            (Self::Fours, _) => (4, &[]),
            (Self::Threes, _) => (3, &[]),
            (Self::Evens, 2) => (8, &[10]),
            (Self::Evens, 4) => (8, &[6, 6]),
            (Self::Evens, 6) => (8, &[6]),
            (Self::Evens, _) => (8, &[]),
        };
        let rest = stretch.checked_sub(odd_ones.iter().sum()).filter(|rest| rest.is_multiple_of(usual))?;
        Some([&vec![usual; usize::from(rest / usual)], odd_ones].concat())
    }

    /// Every way to cut a side so that the root's band holds `start`.
    pub fn ways(self, length: u16, start: u16) -> impl Iterator<Item = Bands> + Clone {
        let roots = self.root_lengths().iter().flat_map(move |&root| {
            ((start + 1).saturating_sub(root)..=start).map(move |before| (before, root))
        });
        roots.filter_map(move |(before, root)| {
            let (before, after) = (self.fill(before)?, self.fill(length.checked_sub(before + root)?)?);
            let mut edges = vec![0];
            for length in before.iter().chain(&[root]).chain(&after) {
                edges.push(edges[edges.len() - 1] + length);
            }
            Some(Bands { edges, root: before.len() })
        })
    }
}

/// One side, cut up.
#[derive(Clone, Debug, PartialEq)]
pub struct Bands {
    /// Where each band begins, and where the last one ends.
    edges: Vec<u16>,
    /// The band that holds the start.
    pub root: usize,
}

impl Bands {
    pub fn len(&self) -> usize {
        self.edges.len() - 1
    }

    pub fn span(&self, band: usize) -> Range<u16> {
        self.edges[band]..self.edges[band + 1]
    }

    pub fn band_of(&self, place: u16) -> usize {
        self.edges.partition_point(|&edge| edge <= place) - 1
    }

    /// Counts outwards from the root: first to the far end, then back towards 0.
    pub fn rank(&self, band: usize) -> usize {
        if band >= self.root { band - self.root } else { self.len() - 1 - band }
    }

    /// The opposite of [`Self::rank`].
    pub fn with_rank(&self, rank: usize) -> usize {
        if self.root + rank < self.len() { self.root + rank } else { self.len() - 1 - rank }
    }
}
