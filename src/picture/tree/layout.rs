//! How large each node is, and where it lies. The start is at the origin, and y points down.
//!
//! Subtrees are pushed together until their outlines touch, as Reingold and Tilford do. A node stands
//! above the child that the path goes on to, and otherwise midway above its children.

use std::collections::VecDeque;
use std::ops::Range;

use super::{Fold, Leaf, Node, Progress, Tree};
use crate::picture::{Point, Rect};
use crate::words::{counted, grouped};

/// The distance between two depths.
pub const ROW: f64 = 26.5;
/// Half the height of a node.
pub const RADIUS: f64 = 10.0;
pub const NAME_SIZE: f64 = 11.0;
pub const LABEL_SIZE: f64 = 12.0;
/// Each of the two lines of a narrow label.
pub const STACKED_SIZE: f64 = 10.5;
/// Between the words of a label, and between the label and its node.
pub const SPACE: f64 = 4.0;
/// The room for the sign that folds a branch again.
const FOLD_SIGN: f64 = 16.0;
/// The least room between neighbours.
const GAP: f64 = 9.0;
/// The path has this much more on either side, and so has every node of a whole tree.
const PATH_MARGIN: f64 = 7.0;
/// Fewer moves than this are not worth leaving out.
const SHORTEST_OMISSION: usize = 3;
/// So many moves before the knight's are always shown.
const LATEST_MOVES: usize = 3;

pub struct Layout {
    /// One for each node, or `None` if it is left out.
    pub places: Vec<Option<Place>>,
    /// The y of each depth, from that of the tree's first node on.
    rows: Vec<f64>,
    first_depth: usize,
    /// The depths that are left out. Each range shares one row.
    pub omissions: Vec<Range<usize>>,
    pub bounds: Rect,
}

/// A node's own rectangle, and the label on its left.
pub struct Place {
    pub body: Rect,
    pub label: Vec<Word>,
    pub label_width: f64,
}

impl Place {
    /// The node with its label.
    pub fn rect(&self) -> Rect {
        Rect { x0: self.body.x0 - self.label_width, ..self.body }
    }
}

impl Layout {
    /// Moves are left out, if the tree allows it, until it has only `wanted_rows`. `kept` stays.
    ///
    /// With `is_narrow`, a folded branch has a slim triangle, and its name over its cost.
    pub fn new(tree: &Tree, wanted_rows: usize, kept: Option<usize>, is_narrow: bool) -> Self {
        let first_depth = tree.nodes[0].depth;
        let last_depth =
            tree.nodes.iter().map(|node| node.depth).fold(tree.reach.max(first_depth + 1), usize::max);
        let omissions = omissions(tree, first_depth + 1..last_depth + 1, wanted_rows, kept);

        let mut rows = vec![-ROW];
        for depth in first_depth + 1..=last_depth {
            let shares_a_row = omissions.iter().any(|range| range.start < depth && depth < range.end);
            rows.push(rows[rows.len() - 1] + if shares_a_row { 0.0 } else { ROW });
        }
        let bounds = Rect::new(0.0, -ROW / 2.0, 0.0, rows[rows.len() - 1] + ROW / 2.0);
        let mut layout = Self { places: Vec::new(), rows, first_depth, omissions, bounds };
        layout.place_nodes(tree, is_narrow);
        layout
    }

    /// The y of a depth's row.
    pub fn row(&self, depth: usize) -> f64 {
        self.rows[depth - self.first_depth]
    }

    /// The depths that have a row.
    pub fn depths(&self) -> Range<usize> {
        self.first_depth + 1..self.first_depth + self.rows.len()
    }

    pub fn is_omitted(&self, depth: usize) -> bool {
        self.omissions.iter().any(|range| range.contains(&depth))
    }

    fn place_nodes(&mut self, tree: &Tree, is_narrow: bool) {
        for node in &tree.nodes {
            let is_shown = node.depth > self.first_depth && !self.is_omitted(node.depth);
            let label = if tree.is_whole { Vec::new() } else { node.label(is_narrow) };
            let label_width = label.iter().map(|word| word.width() + SPACE).sum();
            let centre = Point::new(0.0, self.row(node.depth));
            let body = Rect::from_center_size(centre, (2.0 * node.half_width(is_narrow), 2.0 * RADIUS));
            self.places.push(if is_shown { Some(Place { body, label, label_width }) } else { None });
        }

        // So far each x is measured from the parent.
        let mut xs = offsets(tree, &self.places);
        for (index, node) in tree.nodes.iter().enumerate().skip(1) {
            xs[index] += xs[node.parent];
            if let Some(place) = &mut self.places[index] {
                place.body = place.body + kurbo::Vec2::new(xs[index], 0.0);
                self.bounds = self.bounds.union(place.rect());
            }
        }
    }
}

/// Runs of depths at which nothing was taken back, from the top, until the rest fits `wanted_rows`.
fn omissions(
    tree: &Tree,
    depths: Range<usize>,
    wanted_rows: usize,
    kept: Option<usize>,
) -> Vec<Range<usize>> {
    if tree.is_whole || !tree.may_shorten {
        return Vec::new();
    }
    let mut must_be_shown = vec![false; depths.len()];
    must_be_shown[0] = true;
    for (index, node) in tree.nodes.iter().enumerate().skip(1) {
        if matches!(node.progress, Progress::TakenBack | Progress::Forgotten) || kept == Some(index) {
            let row = node.depth - depths.start;
            must_be_shown[row] = true;
            must_be_shown[row.saturating_sub(1)] = true;
        }
    }

    let end = tree.nodes[tree.knight].depth.saturating_sub(LATEST_MOVES);
    let mut excess = depths.len().saturating_sub(wanted_rows);
    let mut omissions = Vec::new();
    let mut start = depths.start;
    while start < end && excess > 0 {
        let omissible = (start..end).take_while(|depth| !must_be_shown[depth - depths.start]).count();
        if omissible >= SHORTEST_OMISSION {
            let length = (excess + 1).clamp(SHORTEST_OMISSION, omissible);
            omissions.push(start..start + length);
            excess = excess.saturating_sub(length - 1);
        }
        start += omissible + 1;
    }
    omissions
}

/// How far each node lies to the right of its parent.
fn offsets(tree: &Tree, places: &[Option<Place>]) -> Vec<f64> {
    let mut offsets = vec![0.0; tree.nodes.len()];
    let mut outlines: Vec<Outline> = tree.nodes.iter().map(|_| Outline::default()).collect();
    // Children come after their parents, so going backwards finds their outlines ready.
    for (index, node) in tree.nodes.iter().enumerate().rev() {
        let on_path = node.children.iter().position(|&child| tree.nodes[child].progress == Progress::OnPath);
        let straight_below = if tree.is_whole { None } else { on_path };
        let (left, rest) = node.children.split_at(straight_below.unwrap_or(0));

        let mut outline = Outline::default();
        for &child in rest {
            offsets[child] = outline.add_on_the_right(std::mem::take(&mut outlines[child]));
        }
        for &child in left.iter().rev() {
            offsets[child] = outline.add_on_the_left(std::mem::take(&mut outlines[child]));
        }

        if let (Some(&first), Some(&last)) = (rest.first(), rest.last()) {
            outline.root = match straight_below {
                Some(_) => offsets[first],
                None if index == tree.knight && !tree.is_whole => below_the_knight(tree, places, &offsets),
                None => offsets[first].midpoint(offsets[last]),
            };
        }
        for &child in &node.children {
            offsets[child] -= outline.root;
        }
        let mut own = places[index].as_ref().map_or(Rect::ZERO, Place::rect);
        if node.progress == Progress::OnPath || tree.is_whole {
            own = own.inflate(PATH_MARGIN, 0.0);
        }
        outline.rows.push_front(outline.root + own.x0..outline.root + own.x1);
        outlines[index] = outline;
    }
    offsets
}

/// The knight stands above the move that it will try next, or else to the right of all its failures.
fn below_the_knight(tree: &Tree, places: &[Option<Place>], offsets: &[f64]) -> f64 {
    let mut x = 0.0;
    for &child in &tree.nodes[tree.knight].children {
        if tree.nodes[child].progress == Progress::Untried {
            return offsets[child];
        }
        let half_width = places[child].as_ref().map_or(0.0, |place| place.body.x1);
        x = offsets[child] + half_width + GAP + PATH_MARGIN + RADIUS;
    }
    x
}

/// From where to where a subtree reaches at each of its depths, and the x of its root.
#[derive(Default)]
struct Outline {
    rows: VecDeque<Range<f64>>,
    root: f64,
}

impl Outline {
    /// Takes in a subtree, as near on the right as it can be, and returns the x of its root.
    fn add_on_the_right(&mut self, other: Self) -> f64 {
        let clearances = self.rows.iter().zip(&other.rows).map(|(own, new)| own.end + GAP - new.start);
        let shift = clearances.reduce(f64::max);
        self.add(other, shift)
    }

    fn add_on_the_left(&mut self, other: Self) -> f64 {
        let clearances = self.rows.iter().zip(&other.rows).map(|(own, new)| own.start - GAP - new.end);
        let shift = clearances.reduce(f64::min);
        self.add(other, shift)
    }

    /// `shift` is `None` for the first subtree.
    fn add(&mut self, other: Self, shift: Option<f64>) -> f64 {
        let Some(shift) = shift else {
            *self = other;
            return self.root;
        };
        for (depth, new) in other.rows.into_iter().enumerate() {
            let new = new.start + shift..new.end + shift;
            match self.rows.get_mut(depth) {
                Some(own) => *own = own.start.min(new.start)..own.end.max(new.end),
                None => self.rows.push_back(new),
            }
        }
        other.root + shift
    }
}

/// One word of a label.
pub enum Word {
    Name(String),
    Cost(String),
    NameOverCost(String, String),
    Tours(String),
    Reason(String),
    FoldSign,
    /// Room for a second rim.
    Space,
}

impl Word {
    pub fn width(&self) -> f64 {
        match self {
            Self::Name(text) | Self::Tours(text) | Self::Reason(text) => text_width(text, LABEL_SIZE),
            Self::Cost(text) => 1.04 * text_width(text, LABEL_SIZE),
            Self::NameOverCost(name, cost) => {
                text_width(name, STACKED_SIZE).max(1.04 * text_width(cost, STACKED_SIZE))
            }
            Self::FoldSign => FOLD_SIGN - SPACE,
            Self::Space => 0.0,
        }
    }
}

impl Node {
    pub(super) fn is_triangle(&self) -> bool {
        self.fold == Some(Fold::Folded) || self.progress == Progress::Forgotten
    }

    /// A triangle grows with the digits of its cost, and a disc stretches to hold a long name.
    pub(super) fn half_width(&self, is_narrow: bool) -> f64 {
        if self.is_triangle() {
            let growth = if is_narrow { 0.8 } else { 3.6 };
            return 7.0 + growth * (self.cost.max(2) as f64).log10();
        }
        RADIUS.max(text_width(&self.name, NAME_SIZE) / 2.0 + 3.0)
    }

    /// The words on its left, from left to right.
    pub(super) fn label(&self, is_narrow: bool) -> Vec<Word> {
        let mut words = Vec::new();
        if self.is_triangle() {
            words.push(Word::Name(self.name.clone()));
        }
        if self.progress == Progress::Forgotten {
            words.push(Word::Cost("?".to_owned()));
        } else if !self.reason.is_empty() {
            words.push(Word::Reason(self.reason.clone()));
        } else if self.leaf == Some(Leaf::Tour) {
            words.push(Word::Tours("tour".to_owned()));
        } else if self.leaf == Some(Leaf::DeadEnd) && self.progress == Progress::OnPath {
            words.push(Word::Reason("dead end".to_owned()));
        } else if self.fold.is_some() || self.cost == 1 {
            words.push(Word::Cost(grouped(self.cost)));
        }
        if is_narrow && let [Word::Name(name), Word::Cost(cost)] = &words[..] {
            words = vec![Word::NameOverCost(name.clone(), cost.clone())];
        }
        if self.tours > 0 && self.is_triangle() {
            words.push(Word::Tours(format!("({})", counted(self.tours, "tour"))));
        }
        if self.fold == Some(Fold::Unfolded) {
            words.push(Word::FoldSign);
        }
        if self.leaf == Some(Leaf::Tour) || (self.leaf.is_some() && self.progress == Progress::OnPath) {
            words.push(Word::Space);
        }
        words
    }
}

/// An estimate. Measuring hundreds of labels in the font itself would take too long.
fn text_width(text: &str, size: f64) -> f64 {
    let mut width = 0.0;
    for character in text.chars() {
        width += match character {
            ' ' | ',' | 'i' | 'j' | 'l' => 0.27,
            '(' | ')' | 'f' | 'r' | 't' => 0.36,
            '1' => 0.43,
            'm' | 'w' => 0.85,
            _ => 0.6,
        };
    }
    width * size
}
