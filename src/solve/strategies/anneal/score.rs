//! The score of a drawing, kept up to date as lines come and go.
//!
//! Crossings are pairs of lines that cross. Turns are what is left when the pairs that go straight on
//! are taken away. So either score is a count of pairs, and a line changes it only through its few
//! *partners*: the lines that it would pair with.

use foldhash::{HashMap, HashMapExt};

use crate::board::Size;
use crate::solve::Aim;
use crate::solve::support::flips::{FoldedBoard, Node};
use crate::tour::Line;

/// The number of a line. Under a symmetry, its turned copies have the same.
pub type LineId = usize;

/// What drawing a line, with its copies, adds to the score.
struct Price {
    alone: i32,
    for_each_partner: i32,
    partners: Vec<u32>,
}

/// All that can be worked out before the search. Every chain reads the same.
pub struct PriceList {
    prices: Vec<Price>,
    /// For each node, its neighbours, and the line to each.
    lines: Vec<[(Node, u32); 8]>,
    /// The score before any line is drawn.
    empty_score: i32,
}

impl PriceList {
    pub fn new(board: &FoldedBoard, size: Size, aim: Aim) -> Self {
        let mut ids: HashMap<Line, u32> = HashMap::new();
        let mut copies_by_id = Vec::new();
        let mut lines = vec![[(Node::MAX, 0); 8]; board.node_count()];
        for node in 0..board.node_count() as Node {
            for (exit, &neighbour) in board.neighbours(node).iter().enumerate() {
                let copies = copies_of(board, node, neighbour);
                let line = Line::new(board.square(node), board.square(neighbour));
                if !ids.contains_key(&line) {
                    for &copy in &copies {
                        ids.insert(copy, copies_by_id.len() as u32);
                    }
                    copies_by_id.push(copies);
                }
                lines[node as usize][exit] = (neighbour, ids[&line]);
            }
        }
        let prices = copies_by_id.iter().map(|copies| price_of(copies, &ids, size, aim)).collect();
        let empty_score = if aim == Aim::FewestTurns { -(board.node_count() as i32) } else { 0 };
        Self { prices, lines, empty_score }
    }

    /// The line between two nodes, if they are a move apart.
    #[inline]
    pub fn line(&self, from: Node, to: Node) -> Option<LineId> {
        let &(_, id) = self.lines[from as usize].iter().find(|&&(neighbour, _)| neighbour == to)?;
        Some(id as LineId)
    }
}

/// The line between two nodes, and its turned copies.
fn copies_of(board: &FoldedBoard, from: Node, to: Node) -> Vec<Line> {
    let mut copies = Vec::new();
    for turns in 0..board.parts() {
        let copy = Line::new(board.square(board.turned(from, turns)), board.square(board.turned(to, turns)));
        // A line through the centre is its own copy.
        if !copies.contains(&copy) {
            copies.push(copy);
        }
    }
    copies
}

/// The price of a line and its copies.
///
/// A square with two lines is a turn, unless they go straight on. Counting 2 for each line and −1 for
/// each square gives the number of squares that have two. The −1s are in the score of the empty drawing.
fn price_of(copies: &[Line], ids: &HashMap<Line, u32>, size: Size, aim: Aim) -> Price {
    let (for_each_line, for_each_pair, possible_partners) = match aim {
        Aim::FewestCrossings | Aim::MostCrossings => (0, 1, copies[0].crossing_lines(size)),
        Aim::FewestTurns => (2, -1, copies[0].continuations(size)),
    };
    let mut partners = Vec::new();
    let mut own_copies = 0;
    for partner in possible_partners {
        if copies.contains(&partner) {
            own_copies += 1;
        } else if let Some(&id) = ids.get(&partner) {
            partners.push(id);
        }
    }
    let count = copies.len() as i32;
    let pairs_among_copies = count * own_copies / 2;
    Price {
        alone: count * for_each_line + pairs_among_copies * for_each_pair,
        for_each_partner: count * for_each_pair,
        partners,
    }
}

/// Some lines, and their score.
pub struct Sketch<'a> {
    list: &'a PriceList,
    is_drawn: Vec<bool>,
    score: i32,
}

impl<'a> Sketch<'a> {
    pub fn new(list: &'a PriceList) -> Self {
        Self { list, is_drawn: vec![false; list.prices.len()], score: list.empty_score }
    }

    #[inline]
    pub fn score(&self) -> i32 {
        self.score
    }

    /// What a line adds to the score of the others.
    #[inline]
    pub fn price(&self, line: LineId) -> i32 {
        let price = &self.list.prices[line];
        let mut drawn_partners = 0;
        for &partner in &price.partners {
            drawn_partners += i32::from(self.is_drawn[partner as usize]);
        }
        price.alone + drawn_partners * price.for_each_partner
    }

    /// Draws a line, unless it is there already.
    pub fn draw(&mut self, line: LineId) {
        if !self.is_drawn[line] {
            self.score += self.price(line);
            self.is_drawn[line] = true;
        }
    }

    pub fn erase(&mut self, line: LineId) {
        if self.is_drawn[line] {
            self.score -= self.price(line);
            self.is_drawn[line] = false;
        }
    }

    /// By how much the score would rise if `new` took the place of `old`.
    #[inline]
    pub fn rise(&mut self, old: LineId, new: LineId) -> i32 {
        self.is_drawn[old] = false;
        let rise = self.price(new) - self.price(old);
        self.is_drawn[old] = true;
        rise
    }

    /// Makes the exchange that [`Self::rise`] has priced.
    #[inline]
    pub fn exchange(&mut self, old: LineId, new: LineId, rise: i32) {
        self.is_drawn[old] = false;
        self.is_drawn[new] = true;
        self.score += rise;
    }
}
