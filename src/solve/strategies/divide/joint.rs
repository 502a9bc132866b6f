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
        match self {
            Self::Right => Self::Left,
            Self::Bottom => Self::Top,
            Self::Left => Self::Right,
            Self::Top => Self::Bottom,
        }
    }

    fn length(self, size: Size) -> u16 {
        match self {
            Self::Right | Self::Left => size.rows(),
            Self::Bottom | Self::Top => size.cols(),
        }
    }
}

/// A square, as seen from a joint's corner.
#[derive(Clone, Copy)]
struct Offset {
    along: u16,
    /// How far it is in from the side. It is negative beyond the side.
    depth: i16,
}

/// Where a joint's four squares lie, each within its own tile.
struct Shape {
    cut: [Offset; 2],
    ends: [Offset; 2],
}

/// The shape in the picture above.
const USUAL_SHAPE: Shape = Shape {
    cut: [Offset { along: 1, depth: 1 }, Offset { along: 3, depth: 0 }],
    ends: [Offset { along: 0, depth: 0 }, Offset { along: 2, depth: 1 }],
};

/// The shape for a side of three, which has no room for the usual one.
const NARROW_SHAPE: Shape = Shape {
    cut: [Offset { along: 2, depth: 0 }, Offset { along: 0, depth: 1 }],
    ends: [Offset { along: 0, depth: 0 }, Offset { along: 1, depth: 0 }],
};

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
        let far_choices: &[bool] = match side {
            _ if side.length(size) == 4 => &[false, true],
            Side::Right | Side::Top => &[false],
            Side::Bottom | Side::Left => &[true],
        };
        far_choices.iter().map(move |&far| Self { side, far })
    }

    /// The same joint, as the tile across it sees it.
    pub fn facing(self) -> Self {
        Self { side: self.side.opposite(), ..self }
    }

    /// In a parent: `a` and `b`, the move that gives way.
    pub fn cut(self, size: Size) -> [Square; 2] {
        self.shape(size).cut.map(|offset| self.square(size, offset))
    }

    /// In a child: `A` and `B`, the ends of its tour.
    pub fn ends(self, size: Size) -> [Square; 2] {
        self.shape(size).ends.map(|offset| self.square(size, offset))
    }

    /// In a parent: where `A` and `B` lie beyond its edge. Negative places wrap round.
    pub fn ends_beyond(self, size: Size) -> [Square; 2] {
        let mirrored = |offset: Offset| Offset { depth: -1 - offset.depth, ..offset };
        self.shape(size).ends.map(|offset| self.square(size, mirrored(offset)))
    }

    fn shape(self, size: Size) -> Shape {
        if self.side.length(size) == 3 { NARROW_SHAPE } else { USUAL_SHAPE }
    }

    fn square(self, size: Size, Offset { along, depth }: Offset) -> Square {
        let along = if self.far { self.side.length(size) - 1 - along } else { along };
        match self.side {
            Side::Right => Square::new(along, (size.cols() - 1).wrapping_add_signed(-depth)),
            Side::Bottom => Square::new((size.rows() - 1).wrapping_add_signed(-depth), along),
            Side::Left => Square::new(along, depth.cast_unsigned()),
            Side::Top => Square::new(depth.cast_unsigned(), along),
        }
    }
}
