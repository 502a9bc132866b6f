//! The order in which a half decides its moves.
//!
//! It works row by row from its far edge. Near the cut, it settles the squares of the cut in their order
//! instead, since a pass can set aside all other frontiers as soon as a square is settled.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::cut::{Cut, Side};
use crate::board::Square;

/// What a move can lead to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Node {
    Square(Square),
    /// A move between the tie and a square makes that square an end of the tour.
    Tie,
}

/// What one step decides: which of some moves are made, all of them from one node.
pub struct Decision {
    pub from: Node,
    pub to: Vec<Node>,
    pub rule: Rule,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// The node gets all the moves that it still lacks, and leaves the frontier.
    Finish,
    /// It gets none, one or two of them.
    Any,
    /// The tie gets exactly one, which leads to the tour's start.
    Start,
}

impl Decision {
    /// Every square that it may give a move.
    pub fn squares(&self) -> Vec<Square> {
        let mut squares = Vec::new();
        for &node in self.to.iter().chain([&self.from]) {
            if let Node::Square(square) = node {
                squares.push(square);
            }
        }
        squares
    }

    /// How many of its moves a square has.
    pub fn moves_of(&self, square: Square) -> u64 {
        let node = Node::Square(square);
        if self.from == node { self.to.len() as u64 } else { self.to.contains(&node).into() }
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
    let (early, late) = settled.split_at(settled.partition_point(|&square| cut.settles_early(square)));
    let is_in_last_row = |square: &Square| cut.distance_to(*square) <= 3;
    let is_near = |square: &Square| cut.distance_to(*square) <= if early.is_empty() { 3 } else { 4 };
    let (far, near) = inside.split_at(inside.partition_point(|square| !is_near(square)));
    let (last_but_one, last) = near.split_at(near.partition_point(|square| !is_in_last_row(square)));

    let mut list = List { cut, side, finished: BTreeSet::new(), decisions: Vec::new() };
    for &square in far {
        list.finish(square, list.may_end_on(square));
    }

    // The ends are settled first, while the layers are small.
    let ends = near.iter().chain(settled).filter(|&&square| list.may_end_on(square));
    list.offer(Node::Tie, ends.copied().map(Node::Square).collect());
    for (row, of_cut) in [(last_but_one, early), (last, late)] {
        for &square in row.iter().filter(|square| is_on_edge(square)) {
            list.finish(square, false);
        }
        for column in of_cut.chunk_by(|one, other| one.col() == other.col()) {
            list.settle(column, row);
        }
        for &square in row {
            list.finish(square, false);
        }
    }
    list.tie_a_start();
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
    fn may_end_on(&self, square: Square) -> bool {
        self.cut.may_end_on(square, self.side)
    }

    fn unfinished_neighbours(&self, square: Square) -> Vec<Square> {
        self.cut.board.neighbours(square).filter(|next| !self.finished.contains(next)).collect()
    }

    fn finish(&mut self, square: Square, may_be_an_end: bool) {
        if self.finished.insert(square) {
            let mut to: Vec<Node> =
                self.unfinished_neighbours(square).into_iter().map(Node::Square).collect();
            if may_be_an_end {
                to.push(Node::Tie);
            }
            self.decisions.push(Decision { from: Node::Square(square), to, rule: Rule::Finish });
        }
    }

    fn offer(&mut self, from: Node, to: Vec<Node>) {
        if !to.is_empty() {
            self.decisions.push(Decision { from, to, rule: Rule::Any });
        }
    }

    /// Decides every move of some squares of the cut. Moves within the cut only add frontiers, so they come last.
    fn settle(&mut self, squares: &[Square], row: &[Square]) {
        for &square in squares {
            let neighbours = self.unfinished_neighbours(square);
            for &next in row.iter().filter(|next| neighbours.contains(next)) {
                self.finish(next, false);
            }
        }
        for &square in squares {
            let mut to = self.unfinished_neighbours(square);
            to.retain(|&next| self.cut.owner(square, next) == Some(self.side));
            self.offer(Node::Square(square), to.into_iter().map(Node::Square).collect());
            self.finished.insert(square);
        }
    }

    /// Ties one of the starts before it can get any other move, and before the ends are settled.
    fn tie_a_start(&mut self) {
        if self.cut.side_of_start() != Some(self.side) {
            return;
        }
        let starts = self.cut.starts();
        let must_follow = |decision: &Decision| {
            decision.from == Node::Tie || decision.squares().iter().any(|square| starts.contains(square))
        };
        let first_move = self.decisions.iter().position(must_follow);
        let to = starts.into_iter().map(Node::Square).collect();
        self.decisions.insert(first_move.unwrap_or(0), Decision { from: Node::Tie, to, rule: Rule::Start });
    }
}
