//! A question as a graph, with the squares numbered in order.

use crate::board::Square;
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
        let board = &question.board;
        let mut graph = Self {
            squares: board.squares().collect(),
            neighbours: Vec::new(),
            starts: Vec::new(),
            closed: question.tours == Tours::Closed,
        };
        for square in board.squares() {
            let indices = board.neighbours(square).filter_map(|next| graph.index_of(next));
            let neighbours = indices.map(|index| index as u16).collect();
            graph.neighbours.push(neighbours);
        }
        graph.starts = question.starts().into_iter().filter_map(|start| graph.index_of(start)).collect();
        graph
    }

    pub fn index_of(&self, square: Square) -> Option<usize> {
        self.squares.binary_search(&square).ok()
    }

    /// How many neighbours each square has.
    pub fn degrees(&self) -> Vec<u8> {
        self.neighbours.iter().map(|neighbours| neighbours.len() as u8).collect()
    }
}
