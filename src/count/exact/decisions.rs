//! The order in which a half decides its moves.
//!
//! It works row by row from its far edge. In its last row, it settles the squares of the cut in their
//! order instead, since a pass can set aside all other frontiers as soon as a square is settled.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::cut::{Cut, Ends, Side};
use crate::board::Square;

/// What a move can lead to.
#[derive(Clone, Copy)]
pub enum Neighbour {
    Square(Square),
    /// The tie. A move there makes an end of the tour, of this kind and weight.
    Tie {
        kind: usize,
        weight: u64,
    },
}

/// What one step decides.
pub enum Decision {
    /// Gives a square all the moves that it still lacks, to any of these.
    Finish(Square, Vec<Neighbour>),
    /// Makes one move, or does not.
    Optional(Square, Neighbour),
    Forced(Square, Neighbour),
}

impl Decision {
    pub fn square(&self) -> Square {
        match *self {
            Self::Finish(square, _) | Self::Optional(square, _) | Self::Forced(square, _) => square,
        }
    }

    pub fn neighbours(&self) -> &[Neighbour] {
        match self {
            Self::Finish(_, neighbours) => neighbours,
            Self::Optional(_, neighbour) | Self::Forced(_, neighbour) => std::slice::from_ref(neighbour),
        }
    }

    /// Every square that it may give a move.
    pub fn squares(&self) -> Vec<Square> {
        let mut squares = vec![self.square()];
        for &neighbour in self.neighbours() {
            if let Neighbour::Square(square) = neighbour {
                squares.push(square);
            }
        }
        squares
    }
}

/// The decisions of one half, which settles the cut in the order of `settled`.
pub fn of(cut: &Cut, side: Side, settled: &[Square]) -> Vec<Decision> {
    let last_col = cut.board.size().cols() - 1;
    let is_inside = |square: &Square| cut.side_of(*square) == side && !cut.squares.contains(square);
    let is_on_edge = |square: &Square| square.col() == 0 || square.col() == last_col;
    let mut inside: Vec<Square> = cut.board.squares().filter(is_inside).collect();
    // A square on the edge has so few choices that finishing it leaves fewer frontiers than before.
    inside.sort_by_key(|square| (Reverse(cut.distance_to(*square)), !is_on_edge(square)));
    let last_row = inside.last().map(|square| square.row());
    let (far, near) = inside.split_at(inside.partition_point(|square| Some(square.row()) != last_row));

    let mut list = List { cut, side, finished: BTreeSet::new(), decisions: Vec::new() };
    for &square in far {
        list.finish(square, list.end_on(square));
    }

    // The ends are settled first, while the layers are small.
    for &square in near.iter().chain(settled) {
        if let Some(end) = list.end_on(square) {
            list.decisions.push(Decision::Optional(square, end));
        }
    }
    for &square in near.iter().filter(|square| is_on_edge(square)) {
        list.finish(square, None);
    }
    for column in settled.chunk_by(|one, other| one.col() == other.col()) {
        list.settle(column, near);
    }
    for &square in near {
        list.finish(square, None);
    }
    list.tie_the_start();
    list.decisions
}

struct List<'a> {
    cut: &'a Cut,
    side: Side,
    /// The squares whose moves in this half are all decided.
    finished: BTreeSet<Square>,
    decisions: Vec<Decision>,
}

impl List<'_> {
    fn end_on(&self, square: Square) -> Option<Neighbour> {
        if self.cut.side_of(square) != self.side {
            return None;
        }
        let kind = self.cut.ends.kind_on(square)?;
        Some(Neighbour::Tie { kind, weight: self.cut.weight_of_an_end(square) })
    }

    fn unfinished_neighbours(&self, square: Square) -> Vec<Square> {
        self.cut.board.neighbours(square).filter(|next| !self.finished.contains(next)).collect()
    }

    fn finish(&mut self, square: Square, end: Option<Neighbour>) {
        if self.finished.insert(square) {
            let neighbours = self.unfinished_neighbours(square).into_iter().map(Neighbour::Square);
            self.decisions.push(Decision::Finish(square, neighbours.chain(end).collect()));
        }
    }

    /// Decides every move of some squares of the cut. Moves within the cut only add frontiers, so they come last.
    fn settle(&mut self, squares: &[Square], near: &[Square]) {
        for &square in squares {
            let neighbours = self.unfinished_neighbours(square);
            for &next in near.iter().filter(|next| neighbours.contains(next)) {
                self.finish(next, None);
            }
        }
        for &square in squares {
            for next in self.unfinished_neighbours(square) {
                if self.cut.owner(square, next) == Some(self.side) {
                    self.decisions.push(Decision::Optional(square, Neighbour::Square(next)));
                }
            }
            self.finished.insert(square);
        }
    }

    /// Ties a given start before it can get any other move.
    fn tie_the_start(&mut self) {
        if let Ends::Start { start, .. } = self.cut.ends
            && self.cut.side_of(start) == self.side
        {
            let first_move = self.decisions.iter().position(|decision| decision.squares().contains(&start));
            let tie = Decision::Forced(start, Neighbour::Tie { kind: 0, weight: 1 });
            self.decisions.insert(first_move.unwrap_or(0), tie);
        }
    }
}
