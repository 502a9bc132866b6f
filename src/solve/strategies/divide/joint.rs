//! Where a tile's tour is spliced into its parent's.
//!
//! ```text
//!   parent | child      The parent's move a–b gives way to a–A,
//!    . . . | A . .      the child's tour from A to B, and B–b.
//!    . a . | . . .
//!    . . . | . B .
//!    . . b | . . .
//! ```

use crate::board::{Size, Square};

/// A side of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Right,
    Bottom,
    Left,
    Top,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Right, Self::Bottom, Self::Left, Self::Top];

    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    fn length(self, size: Size) -> u16 {
        if matches!(self, Self::Right | Self::Left) { size.rows() } else { size.cols() }
    }
}

/// A distance along a side, and a distance in from it.
type Offset = (u16, i16);

/// A joint on one side of a tile, at one end of that side or the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Joint {
    pub side: Side,
    /// Whether it is at the bottom or right end of the side.
    pub far: bool,
}

impl Joint {
    /// The joints by which a child hangs from this side of a tile. Each side uses a different
    /// corner. A board four wide needs two, one for each half of its tour.
    pub fn on(side: Side, size: Size) -> impl Iterator<Item = Self> {
        let far = matches!(side, Side::Bottom | Side::Left);
        let ends = if side.length(size) == 4 { 0..2 } else { u8::from(far)..u8::from(far) + 1 };
        ends.map(move |end| Self { side, far: end == 1 })
    }

    /// The same joint, as the tile across it sees it.
    pub fn facing(self) -> Self {
        Self { side: self.side.opposite(), ..self }
    }

    /// In a parent: `a` and `b`, the move that gives way.
    pub fn cut(self, size: Size) -> [Square; 2] {
        self.shape(size).0.map(|(along, depth)| self.square(size, along, depth))
    }

    /// In a child: `A` and `B`, the ends of its tour.
    pub fn ends(self, size: Size) -> [Square; 2] {
        self.shape(size).1.map(|(along, depth)| self.square(size, along, depth))
    }

    /// In a parent: where `A` and `B` lie beyond its edge. Negative places wrap round.
    pub fn ends_beyond(self, size: Size) -> [Square; 2] {
        self.shape(size).1.map(|(along, depth)| self.square(size, along, -1 - depth))
    }

    /// The cut and the ends.
    fn shape(self, size: Size) -> ([Offset; 2], [Offset; 2]) {
        match self.side.length(size) {
            3 => ([(2, 0), (0, 1)], [(0, 0), (1, 0)]),
            _ => ([(1, 1), (3, 0)], [(0, 0), (2, 1)]),
        }
    }

    fn square(self, size: Size, along: u16, depth: i16) -> Square {
        let along = if self.far { self.side.length(size) - 1 - along } else { along };
        match self.side {
            Side::Right => Square::new(along, (size.cols() - 1).wrapping_add_signed(-depth)),
            Side::Bottom => Square::new((size.rows() - 1).wrapping_add_signed(-depth), along),
            Side::Left => Square::new(along, depth.cast_unsigned()),
            Side::Top => Square::new(depth.cast_unsigned(), along),
        }
    }
}
