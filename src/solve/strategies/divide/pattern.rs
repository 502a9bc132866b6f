//! The tour of one kind of tile, found by search under forced moves.

use super::joint::{Joint, Side};
use crate::board::{Board, Move, Size, Square};
use crate::solve::outcome::Claim;
use crate::solve::support::links;
use crate::solve::{Marked, Problem, obstacle};
use crate::stop::{Stopped, Watch};

/// Everything that a tile's tour depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kind {
    pub size: Size,
    pub role: Role,
    /// Whether a child hangs from each of [`Side::ALL`].
    pub children: [bool; 4],
}

/// How the knight comes into a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Root {
        start: Square,
        closed: bool,
    },
    /// It hangs from this side of its parent.
    Child(Side),
}

/// One path through a tile. A tile has one strand, or two on a board four wide.
#[derive(Debug, PartialEq)]
pub struct Strand {
    /// In the tile's own coordinates. A closed root has its start at both ends.
    pub squares: Vec<Square>,
    /// The strand as moves, forwards and backwards.
    pub routes: [Vec<Leg>; 2],
}

/// Moves to copy, and then perhaps a child to visit.
#[derive(Debug, Default, PartialEq)]
pub struct Leg {
    pub moves: Vec<Move>,
    pub detour: Option<Detour>,
}

/// A visit to one strand of a child.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detour {
    pub side: Side,
    pub strand: usize,
    pub backwards: bool,
}

impl Kind {
    /// The strands of such a tile, if it has any that make all the moves its children need.
    pub fn search(self, watch: &mut impl Watch) -> Result<Option<Vec<Strand>>, Stopped> {
        let mut strands = Vec::new();
        for problem in self.problems() {
            let Some(problem) = problem.filter(|problem| obstacle(problem).is_none()) else {
                return Ok(None);
            };
            let cuts = self.joints().map(|(joint, _)| joint.cut(self.size));
            let forced: Vec<[Square; 2]> = cuts.filter(|cut| problem.board().contains(cut[0])).collect();
            let Claim::Built(moves) = links::solve(&problem, &forced, [], watch)? else { return Ok(None) };

            let mut squares: Vec<Square> = problem.start().path(&moves).collect();
            squares.extend(problem.is_closed().then_some(problem.start()));
            let routes = [self.route(squares.iter().copied()), self.route(squares.iter().rev().copied())];
            strands.push(Strand { squares, routes });
        }
        Ok(Some(strands))
    }

    /// One problem for each strand.
    fn problems(self) -> Vec<Option<Problem>> {
        let size = self.size;
        match self.role {
            Role::Root { start, closed } => {
                vec![Problem::new(Board::new(size), start).ok().map(|open| open.closed(closed))]
            }
            Role::Child(side) => {
                let joints: Vec<Joint> = Joint::on(side, size).collect();
                // Four wide, a move between an outer line and an inner one never changes this.
                let half = |square: Square| {
                    joints.len() == 2 && Marked::OuterLines(size).contains(square) == square.is_light()
                };
                let problem = |joint: &Joint| {
                    let [first, last] = joint.facing().ends(size);
                    let board =
                        Board::with_holes(size, size.squares().filter(|&square| half(square) != half(first)))
                            .ok()?;
                    Problem::new(board, first).ok()?.ending_on(Some(last)).ok()
                };
                joints.iter().map(problem).collect()
            }
        }
    }

    /// The joints that children hang from, each with the child's strand that it leads to.
    pub fn joints(self) -> impl Iterator<Item = (Joint, usize)> {
        let sides = Side::ALL.into_iter().filter(move |&side| self.children[side as usize]);
        sides.flat_map(move |side| Joint::on(side, self.size).zip(0..))
    }

    /// The moves through `squares`, with a detour in place of each move that gives way to a child.
    fn route(self, squares: impl Iterator<Item = Square> + Clone) -> Vec<Leg> {
        let hop = |from: Square, to: Square| {
            Move::ALL.into_iter().find(|&knight_move| from.after(knight_move) == to)
        };
        let (mut legs, mut moves) = (Vec::new(), Vec::new());
        for (from, to) in squares.clone().zip(squares.skip(1)) {
            let is_cut =
                |(joint, _): &(Joint, usize)| [[from, to], [to, from]].contains(&joint.cut(self.size));
            let Some((joint, strand)) = self.joints().find(is_cut) else {
                moves.extend(hop(from, to));
                continue;
            };
            let (backwards, ends) = (joint.cut(self.size)[0] == to, joint.ends_beyond(self.size));
            moves.extend(hop(from, ends[usize::from(backwards)]));
            legs.push(Leg { moves, detour: Some(Detour { side: joint.side, strand, backwards }) });
            moves = Vec::from_iter(hop(ends[usize::from(!backwards)], to));
        }
        legs.push(Leg { moves, detour: None });
        legs
    }
}
