//! Divide: the ways of cutting a board into tiles, and which tile hangs from which.
//!
//! The tiles form a tree. The root's row is a spine, from which columns hang up and down.
//! Each arrow leads from a parent to its child:
//!
//! ```text
//!   .      .      .
//!   ↑      ↑      ↑
//!   .  ←  root →  .
//!   ↓      ↓      ↓
//!   .      .      .
//! ```

use std::cmp::Ordering;
use std::ops::Range;

use super::pattern::{Role, Side, TileKind};
use crate::board::{Size, Square};
use crate::solve::{Problem, obstacle};

/// A tile, by its band down the board and its band across.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    pub down: usize,
    pub across: usize,
}

impl Tile {
    /// The tile across one side, where there must be one.
    pub(super) fn beside(self, side: Side) -> Self {
        match side {
            Side::Right => Self { across: self.across + 1, ..self },
            Side::Bottom => Self { down: self.down + 1, ..self },
            Side::Left => Self { across: self.across - 1, ..self },
            Side::Top => Self { down: self.down - 1, ..self },
        }
    }
}

/// One way of cutting a board into tiles.
#[derive(Debug, PartialEq)]
pub struct Division {
    pub rows: Bands,
    pub cols: Bands,
    pub size: Size,
    start: Square,
    /// The tour is made closed whenever the board has a closed one.
    pub closed: bool,
}

impl Division {
    /// Every way of cutting the board, those with the usual size of root first.
    pub fn all(problem: &Problem) -> impl Iterator<Item = Self> + use<> {
        let size = problem.board().size();
        let start = problem.start();
        let closed = obstacle(&problem.clone().closed(true)).is_none();
        let row_cuts = Cutting::of(size.rows(), size.cols()).ways(size.rows(), start.row());
        let col_cuts = Cutting::of(size.cols(), size.rows()).ways(size.cols(), start.col());
        row_cuts.flat_map(move |rows| {
            col_cuts.clone().map(move |cols| Self { rows: rows.clone(), cols, size, start, closed })
        })
    }

    pub fn tile_count(&self) -> usize {
        self.rows.len() * self.cols.len()
    }

    /// The tile's place when they are counted row by row.
    pub fn index(&self, tile: Tile) -> usize {
        tile.down * self.cols.len() + tile.across
    }

    /// The tile that holds the start.
    pub fn root(&self) -> Tile {
        Tile { down: self.rows.root, across: self.cols.root }
    }

    /// A tile's rows and columns.
    pub fn spans(&self, tile: Tile) -> (Range<u16>, Range<u16>) {
        (self.rows.span(tile.down), self.cols.span(tile.across))
    }

    /// All that the tile's tour depends on.
    pub fn kind(&self, tile: Tile) -> Option<TileKind> {
        let (rows, cols) = self.spans(tile);
        let size = Size::new(rows.end - rows.start, cols.end - cols.start).ok()?;
        let children = Side::ALL.map(|side| self.has_child(tile, side));
        Some(TileKind { size, role: self.role(tile), children })
    }

    fn role(&self, tile: Tile) -> Role {
        let root = self.root();
        match (tile.down.cmp(&root.down), tile.across.cmp(&root.across)) {
            (Ordering::Greater, _) => Role::Child(Side::Bottom),
            (Ordering::Less, _) => Role::Child(Side::Top),
            (Ordering::Equal, Ordering::Greater) => Role::Child(Side::Right),
            (Ordering::Equal, Ordering::Less) => Role::Child(Side::Left),
            (Ordering::Equal, Ordering::Equal) => {
                let (rows, cols) = self.spans(root);
                let start = Square::new(self.start.row() - rows.start, self.start.col() - cols.start);
                Role::Root { start, closed: self.closed }
            }
        }
    }

    #[inline]
    fn has_child(&self, tile: Tile, side: Side) -> bool {
        let root = self.root();
        let is_on_spine = tile.down == root.down;
        match side {
            Side::Right => is_on_spine && tile.across >= root.across && tile.across + 1 < self.cols.len(),
            Side::Left => is_on_spine && tile.across <= root.across && tile.across > 0,
            Side::Bottom => tile.down >= root.down && tile.down + 1 < self.rows.len(),
            Side::Top => tile.down <= root.down && tile.down > 0,
        }
    }
}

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

    /// The lengths that the root's band may have, in the order to try them.
    fn root_lengths(self) -> &'static [u16] {
        match self {
            Self::Whole => &[1, 2, 3, 4],
            Self::Fours => &[7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17],
            Self::Threes => &[5, 6, 7, 8, 9, 10],
            Self::Evens => &[8, 7, 6, 9, 10, 11, 5, 12, 13, 14, 15, 16, 17],
        }
    }

    /// The lengths that fill a stretch beside the root's band, if any do.
    fn fill(self, stretch: u16) -> Option<Vec<u16>> {
        match self {
            Self::Whole if stretch == 0 => Some(Vec::new()),
            Self::Whole => None,
            Self::Fours => fill_with(stretch, 4, &[]),
            Self::Threes => fill_with(stretch, 3, &[]),
            Self::Evens => match stretch % 8 {
                2 => fill_with(stretch, 8, &[10]),
                4 => fill_with(stretch, 8, &[6, 6]),
                6 => fill_with(stretch, 8, &[6]),
                _ => fill_with(stretch, 8, &[]),
            },
        }
    }

    /// Every way to cut a side so that the root's band holds `start`. Each is made only when it is asked for.
    pub fn ways(self, length: u16, start: u16) -> impl Iterator<Item = Bands> + Clone {
        self.root_lengths().iter().flat_map(move |&root_length| {
            let earliest = (start + 1).saturating_sub(root_length);
            (earliest..=start).filter_map(move |first| self.with_root(length, first..first + root_length))
        })
    }

    /// The side with this band for the root, if that fits and the rest can be filled.
    fn with_root(self, length: u16, root: Range<u16>) -> Option<Bands> {
        let before = self.fill(root.start)?;
        let after = self.fill(length.checked_sub(root.end)?)?;
        let root_length = root.end - root.start;

        let mut edge = 0;
        let mut edges = vec![edge];
        for band_length in before.iter().chain(&[root_length]).chain(&after) {
            edge += band_length;
            edges.push(edge);
        }
        Some(Bands { edges, root: before.len() })
    }
}

/// Bands of the `usual` length and then the `last` ones, if they can add up to `stretch`.
fn fill_with(stretch: u16, usual: u16, last: &[u16]) -> Option<Vec<u16>> {
    let rest = stretch.checked_sub(last.iter().sum())?;
    if !rest.is_multiple_of(usual) {
        return None;
    }
    let mut lengths = vec![usual; usize::from(rest / usual)];
    lengths.extend_from_slice(last);
    Some(lengths)
}

/// One side of the board, cut into bands.
///
/// One band, the root's, holds the start. The stretches before and after it are filled with bands
/// of the usual length. For example, a side of 27 with the start at 12 can be cut as 8 + 7 + 6 + 6.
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

    /// Every band, in order of [`Self::rank`].
    pub fn root_first(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.len()).map(|rank| self.with_rank(rank))
    }

    /// The opposite of [`Self::rank`].
    pub fn with_rank(&self, rank: usize) -> usize {
        if self.root + rank < self.len() { self.root + rank } else { self.len() - 1 - rank }
    }
}
