//! A question as a graph, with the squares numbered in order.

use crate::board::{Adjacency, Square};
use crate::count::{Question, Tours};

/// The board's squares and the moves between them. A square is known by its index in `squares`.
#[derive(Default)]
pub struct Graph {
    pub squares: Vec<Square>,
    /// For each square, the squares a knight's move away.
    pub neighbours: Vec<Vec<u16>>,
    /// The squares that tours are walked from.
    pub starts: Vec<usize>,
    pub closed: bool,
}

impl Graph {
    pub fn new(question: &Question) -> Self {
        let adjacency = Adjacency::of(&question.board);
        let neighbours_of = |vertex| adjacency.neighbours(vertex).map(|next| next as u16).collect();
        Self {
            squares: adjacency.squares().to_vec(),
            neighbours: adjacency.vertices().map(neighbours_of).collect(),
            starts: question.starts().into_iter().filter_map(|start| adjacency.vertex(start)).collect(),
            closed: question.tours == Tours::Closed,
        }
    }

    pub fn index_of(&self, square: Square) -> Option<usize> {
        self.squares.binary_search(&square).ok()
    }

    /// How many neighbours each square has.
    pub fn degrees(&self) -> Vec<u8> {
        self.neighbours.iter().map(|neighbours| neighbours.len() as u8).collect()
    }
}
