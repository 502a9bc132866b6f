//! A board on which the squares that a rotation maps onto each other count as one.
//!
//! Such squares are an *orbit*. A path that visits one square of each orbit, together with its turned
//! copies, visits every square once. With no rotation, each square is an orbit by itself.

use foldhash::{HashMap, HashMapExt};

use crate::board::{Rotation, Size, Square};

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
