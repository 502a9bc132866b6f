//! A puzzle's board as a graph, with each set of vertices in the bits of one integer.

use std::ops::{BitAnd, BitOr, Sub};

use crate::board::{Adjacency, Board, Square};

/// The squares of a board of up to [`Bits::CAPACITY`], and the knight's moves between them.
pub struct Graph {
    adjacency: Adjacency,
    neighbours: Vec<Bits>,
}

impl Graph {
    pub fn of(board: &Board) -> Self {
        let adjacency = Adjacency::of(board);
        let neighbours = adjacency.vertices().map(|vertex| Bits::of(adjacency.neighbours(vertex))).collect();
        Self { adjacency, neighbours }
    }

    /// Every vertex.
    pub fn all(&self) -> Bits {
        Bits::below(self.neighbours.len())
    }

    /// The vertex of one of the board's squares.
    pub fn vertex(&self, square: Square) -> usize {
        self.adjacency.squares().partition_point(|&other| other < square)
    }

    pub fn square(&self, vertex: usize) -> Square {
        self.adjacency.squares()[vertex]
    }

    pub fn neighbours(&self, vertex: usize) -> Bits {
        self.neighbours[vertex]
    }

    /// Every vertex that is a move from one of these.
    pub fn neighbours_of_any(&self, vertices: Bits) -> Bits {
        let mut all = Bits::EMPTY;
        for vertex in vertices.iter() {
            all = all | self.neighbours(vertex);
        }
        all
    }

    /// The fewest moves from one square to another, by breadth-first search. `None` if there is no way.
    pub fn distance(&self, from: Square, to: Square) -> Option<usize> {
        let mut reached = Bits::only(self.vertex(from));
        for moves in 0..self.neighbours.len() {
            if reached.contains(self.vertex(to)) {
                return Some(moves);
            }
            reached = reached | self.neighbours_of_any(reached);
        }
        None
    }
}

/// A set of numbers below [`Bits::CAPACITY`]. `&` is intersection, `|` union, and `-` difference.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bits(u128);

impl Bits {
    pub const CAPACITY: usize = u128::BITS as usize;
    pub const EMPTY: Self = Self(0);

    pub fn only(member: usize) -> Self {
        Self(1 << member)
    }

    pub fn of(members: impl Iterator<Item = usize>) -> Self {
        let mut set = Self::EMPTY;
        for member in members {
            set.insert(member);
        }
        set
    }

    /// All numbers below `count`, which is at least 1.
    pub fn below(count: usize) -> Self {
        Self(u128::MAX >> (Self::CAPACITY - count))
    }

    pub fn insert(&mut self, member: usize) {
        self.0 |= 1 << member;
    }

    pub fn contains(self, member: usize) -> bool {
        self.0 & (1 << member) != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether it has two members or more. This is quicker than counting them.
    pub fn has_several(self) -> bool {
        !self.without_lowest().is_empty()
    }

    /// Takes the lowest member out.
    fn pop(&mut self) -> Option<usize> {
        if self.is_empty() {
            return None;
        }
        let lowest = self.0.trailing_zeros() as usize;
        *self = self.without_lowest();
        Some(lowest)
    }

    /// The members, from the lowest up.
    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        std::iter::from_fn(move || self.pop())
    }

    /// Subtracting 1 clears the lowest bit that is set, and changes none above it.
    fn without_lowest(self) -> Self {
        Self(self.0 & self.0.wrapping_sub(1))
    }
}

impl BitAnd for Bits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Bits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Bits {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
