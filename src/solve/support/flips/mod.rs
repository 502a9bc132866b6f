//! Changing a path by flips, without ever losing a square.
//!
//! A flip links the path's end to an earlier square, and reverses all that came after that square.
//! If E is a move from B, then A B C D E becomes A B E D C. Graph theory calls it a Pósa rotation.
//!
//! - [`folded`] is the board that the path lies on. Under a symmetry, it is one part of the real one.
//! - [`FlipPath`] makes the flips.
//! - [`Form`] says which paths are tours, and turns the one into the other.

mod folded;

use rand::RngExt;

pub use self::folded::{FoldedBoard, Form, Node};
use crate::board::Square;

/// The smallest board to flip on. A shorter path may have no move that a flip could exchange.
pub const FEWEST_ORBITS: usize = 4;

/// The random numbers of all work by flips. They are the same on every machine.
pub type Random = rand_pcg::Pcg64Mcg;

/// Metropolis's rule: the chance of making a change with this loss, once that is divided by the temperature.
///
/// The system's `exp` differs between platforms in its last bit, which would send a seed another way.
/// libm's does not, and rounding its 64-bit result gives the nearest `f32`.
#[inline]
pub fn chance(loss: f32) -> f32 {
    if loss <= 0.0 { 1.0 } else { libm::exp(-f64::from(loss)) as f32 }
}

const UNVISITED: u32 = u32::MAX;

/// A path that visits each orbit at most once.
#[derive(Clone)]
pub struct FlipPath<'a> {
    board: &'a FoldedBoard,
    nodes: Vec<Node>,
    /// For each orbit, its place in the path.
    places: Vec<u32>,
    /// Pairs of orbits that must stay next to each other, whether or not a move joins them.
    ties: Vec<[usize; 2]>,
}

/// One possible flip. It exchanges the move from `pivot` to `follower` for one from `end` to `linked`.
#[derive(Clone, Copy)]
pub struct Flip {
    pub end: Node,
    /// The pivot, or under a symmetry perhaps a turned copy of it.
    pub linked: Node,
    pub pivot: Node,
    pub follower: Node,
    /// The follower, turned as the whole reversed part will be.
    pub new_end: Node,
    pivot_place: usize,
}

impl<'a> FlipPath<'a> {
    /// `nodes` must not be empty.
    pub fn new(board: &'a FoldedBoard, nodes: impl IntoIterator<Item = Node>) -> Self {
        let places = vec![UNVISITED; board.orbit_count()];
        let mut path = Self { board, nodes: Vec::new(), places, ties: Vec::new() };
        for node in nodes {
            path.push(node);
        }
        path
    }

    pub fn board(&self) -> &'a FoldedBoard {
        self.board
    }

    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    pub fn squares(&self) -> Vec<Square> {
        self.nodes.iter().map(|&node| self.board.square(node)).collect()
    }

    #[inline]
    pub fn first(&self) -> Node {
        self.nodes[0]
    }

    #[inline]
    pub fn end(&self) -> Node {
        self.nodes[self.nodes.len() - 1]
    }

    /// Whether it visits the node, or a turned copy of it.
    pub fn visits(&self, node: Node) -> bool {
        self.places[self.board.orbit(node)] != UNVISITED
    }

    pub fn is_complete(&self) -> bool {
        self.nodes.len() == self.board.orbit_count()
    }

    pub fn push(&mut self, node: Node) {
        self.places[self.board.orbit(node)] = self.nodes.len() as u32;
        self.nodes.push(node);
    }

    /// From now on, nothing will cut the path between these two.
    pub fn tie(&mut self, one: Node, other: Node) {
        self.ties.push([self.board.orbit(one), self.board.orbit(other)]);
    }

    #[inline]
    pub fn is_tied(&self, one: Node, other: Node) -> bool {
        let [one, other] = [self.board.orbit(one), self.board.orbit(other)];
        self.ties.iter().any(|&tie| tie == [one, other] || tie == [other, one])
    }

    /// The flip that links the end to a random neighbour, if that makes one.
    #[inline]
    pub fn random_flip(&self, random: &mut Random) -> Option<Flip> {
        let end = self.end();
        let neighbours = self.board.neighbours(end);
        // `share` is a fraction of 2³², so this scales it to the number of neighbours, with no division.
        let share = u64::from(random.random::<u32>());
        let choice = (share * neighbours.len() as u64) >> 32;
        let linked = *neighbours.get(choice as usize)?;

        // An unvisited neighbour has no place in the path, and the end has no follower.
        let pivot_place = self.places[self.board.orbit(linked)] as usize;
        let pivot = *self.nodes.get(pivot_place)?;
        let follower = *self.nodes.get(pivot_place + 1)?;
        let changes_nothing = follower == end && linked == pivot;
        if changes_nothing || self.is_tied(pivot, follower) {
            return None;
        }
        let new_end = self.board.turned(follower, self.board.turns_between(linked, pivot));
        Some(Flip { end, linked, pivot, follower, new_end, pivot_place })
    }

    /// Makes a flip that [`Self::random_flip`] has just given.
    #[inline]
    pub fn make(&mut self, flip: Flip) {
        let tail = flip.pivot_place + 1;
        self.nodes[tail..].reverse();
        self.turn(tail..self.nodes.len(), self.board.turns_between(flip.linked, flip.pivot));
        self.renumber_from(tail);
    }

    /// Makes the first square the end, so that the next flips move that.
    pub fn turn_round(&mut self) {
        self.nodes.reverse();
        self.renumber_from(0);
    }

    /// A random place before which the path may be cut. The path must have a move that is not tied.
    pub fn random_cut(&self, random: &mut Random) -> usize {
        loop {
            let place = random.random_range(1..self.nodes.len());
            if !self.is_tied(self.nodes[place - 1], self.nodes[place]) {
                return place;
            }
        }
    }

    /// Joins the end to `closing`, which is the first node or a turned copy, and cuts before `place` instead.
    pub fn reopen(&mut self, closing: Node, place: usize) {
        self.turn(0..place, self.board.turns_between(self.first(), closing));
        self.nodes.rotate_left(place);
        self.renumber_from(0);
    }

    /// How many squares farther from the nearer of two goals a flip would take the end.
    #[inline]
    pub fn retreat(&self, flip: Flip, [one, other]: [Node; 2]) -> f32 {
        let distance = |node| {
            let squared =
                self.board.squared_distance(node, one).min(self.board.squared_distance(node, other));
            (squared as f32).sqrt()
        };
        distance(flip.new_end) - distance(flip.end)
    }

    /// Tries one random flip. One that takes the end away from the goals is made the less often, the
    /// stronger the `pull`. Returns whether the path changed.
    pub fn flip_towards(&mut self, goals: [Node; 2], pull: f32, random: &mut Random) -> bool {
        let Some(flip) = self.random_flip(random) else { return false };
        let loss = self.retreat(flip, goals);
        if loss > 0.0 && random.random::<f32>() > chance(pull * loss) {
            return false;
        }
        self.make(flip);
        true
    }

    #[inline]
    fn turn(&mut self, places: std::ops::Range<usize>, turns: u32) {
        if turns != 0 {
            for node in &mut self.nodes[places] {
                *node = self.board.turned(*node, turns);
            }
        }
    }

    #[inline]
    fn renumber_from(&mut self, first_place: usize) {
        for (place, &node) in (first_place as u32..).zip(&self.nodes[first_place..]) {
            self.places[self.board.orbit(node)] = place;
        }
    }
}
