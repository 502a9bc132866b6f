//! The tour of one kind of tile, found by search under forced moves.

use crate::board::{Board, Move, Size, Square};
use crate::solve::outcome::Claim;
use crate::solve::support::links;
use crate::solve::{Marked, Problem, obstacle};
use crate::stop::{Stopped, Watch};

/// Everything that a tile's tour depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileKind {
    pub size: Size,
    pub role: Role,
    /// Whether a child hangs from each of [`Side::ALL`].
    pub children: [bool; 4],
}

/// How the knight comes into a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// It holds the start, which is given in the tile's own coordinates.
    Root { start: Square, closed: bool },
    /// It hangs from this side of its parent.
    Child(Side),
}

/// The tour of one kind of tile.
#[derive(Debug, PartialEq)]
pub struct Pattern {
    pub kind: TileKind,
    /// One, or two for a child on a board four wide.
    pub strands: Vec<Strand>,
}

/// One path through a tile.
#[derive(Debug, PartialEq)]
pub struct Strand {
    /// In the tile's own coordinates. A closed root has its start at both ends.
    pub squares: Vec<Square>,
    /// The strand as moves, from its first square.
    pub forwards: Vec<Leg>,
    /// The strand as moves, from its last square.
    pub backwards: Vec<Leg>,
}

/// Moves to copy, and then perhaps a child to visit.
#[derive(Debug, PartialEq)]
pub struct Leg {
    pub moves: Vec<Move>,
    pub then_visit: Option<ChildVisit>,
}

/// A visit to one strand of a child.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChildVisit {
    pub side: Side,
    pub strand: usize,
    pub backwards: bool,
}

impl Pattern {
    /// A tour of such a tile that makes all the moves its children need, if there is one.
    pub fn search(kind: TileKind, watch: &mut dyn Watch) -> Result<Option<Self>, Stopped> {
        let Some(problems) = kind.strand_problems() else { return Ok(None) };
        let mut strands = Vec::new();
        for problem in &problems {
            let Some(strand) = Strand::search(kind, problem, watch)? else { return Ok(None) };
            strands.push(strand);
        }
        Ok(Some(Self { kind, strands }))
    }
}

impl Strand {
    fn search(kind: TileKind, problem: &Problem, watch: &mut dyn Watch) -> Result<Option<Self>, Stopped> {
        if obstacle(problem).is_some() {
            return Ok(None);
        }
        let mut forced = Vec::new();
        for (joint, _) in kind.joints() {
            let [from, to] = joint.cut(kind.size);
            if problem.board().contains(from) {
                forced.push([from, to]);
            }
        }
        let Claim::Built(moves) = links::solve(problem, &forced, [], watch)? else { return Ok(None) };

        let mut squares: Vec<Square> = problem.start().path(&moves).collect();
        if problem.is_closed() {
            squares.push(problem.start());
        }
        let reversed: Vec<Square> = squares.iter().rev().copied().collect();
        Ok(Some(Self { forwards: kind.legs(&squares), backwards: kind.legs(&reversed), squares }))
    }
}

impl TileKind {
    /// The joints that children hang from, each with the index of the child's strand that it leads to.
    pub fn joints(self) -> Vec<(Joint, usize)> {
        let mut joints = Vec::new();
        for (side, has_child) in Side::ALL.into_iter().zip(self.children) {
            if has_child {
                for (strand, joint) in Joint::on(side, self.size).enumerate() {
                    joints.push((joint, strand));
                }
            }
        }
        joints
    }

    /// One problem for each strand.
    fn strand_problems(self) -> Option<Vec<Problem>> {
        match self.role {
            Role::Root { start, closed } => {
                let problem = Problem::new(Board::new(self.size), start).ok()?;
                Some(vec![problem.closed(closed)])
            }
            Role::Child(side) => {
                let has_two_strands = Joint::on(side, self.size).count() == 2;
                let mut problems = Vec::new();
                for joint in Joint::on(side, self.size) {
                    let [first, last] = joint.facing().ends(self.size);
                    let board =
                        if has_two_strands { half_with(first, self.size)? } else { Board::new(self.size) };
                    let problem = Problem::new(board, first).ok()?;
                    problems.push(problem.ending_on(Some(last)).ok()?);
                }
                Some(problems)
            }
        }
    }

    /// The moves through `squares`, with a visit to a child in place of each move that gives way to one.
    fn legs(self, squares: &[Square]) -> Vec<Leg> {
        let joints = self.joints();
        let mut legs = Vec::new();
        let mut moves = Vec::new();
        for &[from, to] in squares.array_windows() {
            let cuts_here = |joint: Joint| {
                let cut = joint.cut(self.size);
                cut == [from, to] || cut == [to, from]
            };
            let Some(&(joint, strand)) = joints.iter().find(|&&(joint, _)| cuts_here(joint)) else {
                push_move(&mut moves, from, to);
                continue;
            };

            let backwards = joint.cut(self.size) == [to, from];
            let [first, last] = joint.ends_beyond(self.size);
            let [entry, exit] = if backwards { [last, first] } else { [first, last] };
            push_move(&mut moves, from, entry);
            let visit = ChildVisit { side: joint.side, strand, backwards };
            legs.push(Leg { moves, then_visit: Some(visit) });

            moves = Vec::new();
            push_move(&mut moves, exit, to);
        }
        legs.push(Leg { moves, then_visit: None });
        legs
    }
}

/// The half of a tile four wide that `square` is in, with holes for the other half.
///
/// One half is the light outer squares and the dark inner ones. A move between an outer line and
/// an inner one changes colour too, so it stays within its half.
fn half_with(square: Square, size: Size) -> Option<Board> {
    let outer_lines = Marked::OuterLines(size);
    let half_of = |square: Square| outer_lines.contains(square) == square.is_light();
    let other_half = size.squares().filter(|&other| half_of(other) != half_of(square));
    Board::with_holes(size, other_half).ok()
}

/// Adds the move between two squares. Unlike [`Move::between`], it takes squares that have wrapped round.
fn push_move(moves: &mut Vec<Move>, from: Square, to: Square) {
    if let Some(knight_move) = Move::ALL.into_iter().find(|&knight_move| from.after(knight_move) == to) {
        moves.push(knight_move);
    }
}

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

/// The shape in the picture at [`Joint`].
const USUAL_SHAPE: Shape = Shape {
    cut: [Offset { along: 1, depth: 1 }, Offset { along: 3, depth: 0 }],
    ends: [Offset { along: 0, depth: 0 }, Offset { along: 2, depth: 1 }],
};

/// The shape for a side of three, which has no room for the usual one.
const NARROW_SHAPE: Shape = Shape {
    cut: [Offset { along: 2, depth: 0 }, Offset { along: 0, depth: 1 }],
    ends: [Offset { along: 0, depth: 0 }, Offset { along: 1, depth: 0 }],
};

/// Where a tile's tour is spliced into its parent's: on one side of the tile, at either end of that side.
///
/// ```text
///   parent | child      The parent's move a–b gives way to a–A,
///    . . . | A . .      the child's tour from A to B, and B–b.
///    . a . | . . .
///    . . . | . B .
///    . . b | . . .
/// ```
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
