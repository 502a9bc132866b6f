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

use super::bands::{Bands, Cutting};
use super::joint::Side;
use super::pattern::{Role, TileKind};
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
