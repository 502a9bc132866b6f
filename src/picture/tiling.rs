//! How far divide and conquer has got.

use super::Colour;
use super::view::SquareRange;
use crate::board::Square;
use crate::solve::{Plan, Tile};

/// A plan, and how far it has been carried out.
#[derive(Clone, Copy)]
pub struct Tiling<'a> {
    pub plan: &'a Plan,
    /// How many tiles have their tour.
    pub laid: usize,
    /// How many tiles have been joined to the first.
    pub joined: usize,
}

impl Tiling<'_> {
    /// Loose tiles have colours of their own, and take on the first one's as they are joined.
    pub(super) fn colour(&self, tile: Tile) -> Option<Colour> {
        let rank = self.plan.rank(tile);
        if rank >= self.laid {
            None
        } else if rank <= self.joined {
            Some(Colour::along_path(0.0))
        } else {
            // Four colours in a 2×2 pattern keep neighbours apart.
            Some(Colour::LOOSE_TILES[(tile.down % 2) * 2 + tile.across % 2])
        }
    }

    /// The tiles that cover some squares, row by row.
    pub(super) fn tiles(&self, squares: &SquareRange) -> impl Iterator<Item = Tile> + use<> {
        let first = self.plan.tile_at(Square::new(squares.rows.start, squares.cols.start));
        let last = self.plan.tile_at(Square::new(squares.rows.end - 1, squares.cols.end - 1));
        let row_of_tiles = move |down| (first.across..=last.across).map(move |across| Tile { down, across });
        (first.down..=last.down).flat_map(row_of_tiles)
    }
}
