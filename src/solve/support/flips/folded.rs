//! A board on which the squares that a rotation maps onto each other count as one.
//!
//! Such squares are an *orbit*. A path that visits one square of each orbit, together with its turned
//! copies, visits every square once. With no rotation, each square is an orbit by itself.

use foldhash::{HashMap, HashMapExt};

use super::{FlipPath, Random};
use crate::board::{Rotation, Size, Square};
use crate::solve::Goal;

/// A square's number: its orbit's, followed by up to two bits for how often it has been turned.
pub type Node = u32;

/// A square, and the squares a knight's move away.
struct Site {
    square: Square,
    neighbour_count: u32,
    neighbours: [Node; 8],
}

/// Some squares, numbered orbit by orbit.
pub struct FoldedBoard {
    sites: Vec<Site>,
    nodes: HashMap<Square, Node>,
    turn_bits: u32,
}

impl FoldedBoard {
    /// The rotation must map `squares` onto themselves, and leave none in its place.
    pub fn new(size: Size, squares: impl IntoIterator<Item = Square>, rotation: Option<Rotation>) -> Self {
        let turn_bits = rotation.map_or(0, |rotation| rotation.parts().ilog2());
        let mut board = Self { sites: Vec::new(), nodes: HashMap::new(), turn_bits };
        for square in squares {
            if board.nodes.contains_key(&square) {
                continue;
            }
            let Some(rotation) = rotation else {
                board.add(square);
                continue;
            };
            for image in rotation.images(size, square) {
                board.add(image);
            }
        }
        for site in &mut board.sites {
            for neighbour in size.neighbours(site.square) {
                if let Some(&node) = board.nodes.get(&neighbour) {
                    site.neighbours[site.neighbour_count as usize] = node;
                    site.neighbour_count += 1;
                }
            }
        }
        board
    }

    fn add(&mut self, square: Square) {
        self.nodes.insert(square, self.sites.len() as Node);
        self.sites.push(Site { square, neighbour_count: 0, neighbours: [0; 8] });
    }

    /// How many squares an orbit has.
    #[inline]
    pub fn parts(&self) -> u32 {
        1 << self.turn_bits
    }

    pub fn node_count(&self) -> usize {
        self.sites.len()
    }

    pub fn orbit_count(&self) -> usize {
        self.sites.len() >> self.turn_bits
    }

    #[inline]
    pub fn orbit(&self, node: Node) -> usize {
        (node >> self.turn_bits) as usize
    }

    /// The node of one of the board's own squares.
    pub fn node(&self, square: Square) -> Node {
        self.nodes[&square]
    }

    #[inline]
    pub fn square(&self, node: Node) -> Square {
        self.sites[node as usize].square
    }

    #[inline]
    pub fn neighbours(&self, node: Node) -> &[Node] {
        let site = &self.sites[node as usize];
        &site.neighbours[..site.neighbour_count as usize]
    }

    /// Where so many turns take a node.
    #[inline]
    pub fn turned(&self, node: Node, turns: u32) -> Node {
        let mask = self.parts() - 1;
        (node & !mask) | ((node + turns) & mask)
    }

    /// How many turns take one node to another of its orbit.
    #[inline]
    pub fn turns_between(&self, from: Node, to: Node) -> u32 {
        to.wrapping_sub(from) & (self.parts() - 1)
    }

    /// The square of the distance between two nodes. A knight's move has 5.
    #[inline]
    pub fn squared_distance(&self, one: Node, other: Node) -> u32 {
        let down = u32::from(self.square(one).row().abs_diff(self.square(other).row()));
        let across = u32::from(self.square(one).col().abs_diff(self.square(other).col()));
        down * down + across * across
    }
}

/// The squared length of a knight's move.
const ONE_MOVE: u32 = 5;

/// How a path through all orbits makes a tour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    /// The first square stays, and the path may end anywhere.
    Open,
    /// The end is a move from the start of the next part. With only one part, that is its own start.
    ///
    /// A tour between two given squares is a loop too, in which a tie stands for the way back.
    Loop,
    /// The tour crosses the centre of the board twice, and its second half is the first, turned and
    /// walked backwards. In the path, a tie between these two nodes stands for the second half.
    ThroughCentre([Node; 2]),
}

impl Form {
    /// Turns a tour of all the board's squares into a path whose flips lead to tours with the same goal.
    /// The board must have at least [`FEWEST_ORBITS`](super::FEWEST_ORBITS) orbits.
    pub fn fold<'a>(
        board: &'a FoldedBoard,
        tour: &[Square],
        goal: Goal,
        random: &mut Random,
    ) -> (Self, FlipPath<'a>) {
        let mut nodes: Vec<Node> = tour.iter().map(|&square| board.node(square)).collect();
        let ends = [nodes[0], nodes[nodes.len() - 1]];
        let mut form = if goal.closed || goal.end.is_some() { Self::Loop } else { Self::Open };

        // A move through the centre joins a square to its own image.
        let is_central = |pair: &[Node]| board.orbit(pair[0]) == board.orbit(pair[1]);
        if let Some(place) = nodes.windows(2).position(is_central) {
            nodes.rotate_left(place + 1);
            form = Self::ThroughCentre([nodes[0], nodes[board.orbit_count() - 1]]);
        }
        let mut path = FlipPath::new(board, nodes[..board.orbit_count()].iter().copied());
        if let Self::ThroughCentre([one, other]) = form {
            path.tie(one, other);
        }
        if goal.end.is_some() {
            path.tie(ends[0], ends[1]);
        }
        // Tied nodes must be next to each other, so the loop must not be open between them.
        if path.is_tied(path.end(), path.first()) {
            let has_next_part = form == Self::Loop && board.parts() > 1;
            let closing = if has_next_part { nodes[board.orbit_count()] } else { path.first() };
            path.reopen(closing, path.random_cut(random));
        }
        (form, path)
    }

    /// The copies of the first node that the end may be joined to. Both may be the same.
    #[inline]
    pub fn closing_candidates(self, path: &FlipPath) -> [Node; 2] {
        let board = path.board();
        // The next part of a loop lies one turn on, in either direction.
        let turns = match self {
            Self::Open | Self::Loop => [1, board.parts() - 1],
            Self::ThroughCentre(_) => [0, 1],
        };
        turns.map(|turns| board.turned(path.first(), turns))
    }

    /// The node that the end is a move from, if the path can be closed now.
    #[inline]
    pub fn closing(self, path: &FlipPath) -> Option<Node> {
        let is_a_move_away = |&node: &Node| path.board().squared_distance(path.end(), node) == ONE_MOVE;
        self.closing_candidates(path).into_iter().find(is_a_move_away)
    }

    /// The tour that a path stands for, from `start`. Unless the form is open, the path must be closable.
    /// If a tie keeps the tour's last square, that is `end`.
    pub fn unfold(self, path: &FlipPath, start: Square, end: Option<Square>) -> Vec<Square> {
        let board = path.board();
        let closing = self.closing(path).unwrap_or(path.first());
        let mut nodes = Vec::with_capacity(board.node_count());
        if let Self::ThroughCentre(tied) = self {
            let half = cut_at_the_centre(path, closing, tied);
            nodes.extend(&half);
            nodes.extend(half.iter().rev().map(|&node| board.turned(node, 1)));
        } else {
            let turns = board.turns_between(path.first(), closing);
            for part in 0..board.parts() {
                nodes.extend(path.nodes().iter().map(|&node| board.turned(node, part * turns)));
            }
        }

        let mut squares: Vec<Square> = nodes.into_iter().map(|node| board.square(node)).collect();
        let start_place = squares.iter().position(|&square| square == start).unwrap_or(0);
        squares.rotate_left(start_place);
        // The end is next to the start on the loop, but it may be on the wrong side.
        if end.is_some() && squares.last() != end.as_ref() {
            squares[1..].reverse();
        }
        squares
    }
}

/// The half of a tour that lies between its two moves through the centre.
fn cut_at_the_centre(path: &FlipPath, closing: Node, tied: [Node; 2]) -> Vec<Node> {
    let board = path.board();
    let is_tied = |&node: &Node| tied.iter().any(|&own| board.orbit(own) == board.orbit(node));
    let mut half = path.clone();
    if let Some(place) = path.nodes().iter().position(is_tied) {
        half.reopen(closing, place + 1);
    }
    half.nodes().to_vec()
}
