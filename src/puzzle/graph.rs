//! A puzzle's board as a graph, whose vertices are its squares in row order.

use super::bits::Bits;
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

    /// The fewest moves from one square to another, by breadth-first search. `None` if there is no way.
    pub fn distance(&self, from: Square, to: Square) -> Option<usize> {
        let mut reached = Bits::only(self.vertex(from));
        for moves in 0..self.neighbours.len() {
            if reached.contains(self.vertex(to)) {
                return Some(moves);
            }
            for vertex in reached.iter() {
                reached = reached | self.neighbours(vertex);
            }
        }
        None
    }
}
