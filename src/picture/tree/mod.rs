//! A search tree as a picture: the tree itself, and below it the strip of the whole search.
//!
//! A [`Tree`] says which nodes there are, a `Layout` where they lie, and a `Viewport` which part is in view.

mod edges;
mod figure;
mod layout;
mod margins;
mod nodes;
mod strip;
mod viewport;

pub use self::figure::{Arrangement, Part, TreeFigure};
pub use self::strip::{Depth, Strip};
pub use self::viewport::Framing;
use crate::board::{Notation, Square};

/// The nodes of a search that are on show.
pub struct Tree {
    /// Each parent stands before its children. The first node is not drawn: it is the empty board,
    /// or the move below which a very long path is shown.
    pub nodes: Vec<Node>,
    /// The node that the knight is on.
    pub knight: usize,
    /// Room is reserved down to this depth, so that the tree does not move with every step of a running search.
    pub reach: usize,
    /// Whether every branch is unfolded. Otherwise the path is a straight line down the picture.
    pub is_whole: bool,
    /// Whether the search ends here, so that the moves which are untried stay so.
    pub is_final: bool,
    /// Whether moves with no failure beside them may be left out to save room.
    pub may_shorten: bool,
    /// The length of a tour.
    pub squares: usize,
    pub notation: Notation,
}

/// One move, made or not.
#[derive(Default)]
pub struct Node {
    pub square: Square,
    pub name: String,
    /// The square's place in the path, from 1.
    pub depth: usize,
    pub parent: usize,
    /// In the order in which the search tries them.
    pub children: Vec<usize>,
    pub progress: Progress,
    pub leaf: Option<Leaf>,
    /// Set if the user can fold or unfold it.
    pub fold: Option<Fold>,
    /// The step that makes the move, and which placement that is, if the timeline has it.
    pub step: Option<u64>,
    pub placement: Option<u64>,
    /// The placements and the tours in its branch, once the search has left that.
    pub cost: u64,
    pub tours: u64,
    /// A few words on why it was pruned.
    pub reason: String,
}

/// How far the search is with a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    #[default]
    Untried,
    /// A later step makes it.
    Ahead,
    OnPath,
    TakenBack,
    /// Taken back, after steps that the timeline no longer keeps.
    Forgotten,
}

/// Why the search goes no deeper from a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaf {
    DeadEnd,
    Pruned,
    Tour,
}

/// Whether a branch is one triangle, or shows its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Folded,
    Unfolded,
}

impl Tree {
    /// What an untried move is called.
    pub fn untried(&self) -> &'static str {
        if self.is_final { "never tried" } else { "still to try" }
    }

    /// The nodes from this one up to the top, without the first node.
    pub fn ancestors(&self, mut index: usize) -> Vec<usize> {
        let mut ancestors = Vec::new();
        while index > 0 {
            ancestors.push(index);
            index = self.nodes[index].parent;
        }
        ancestors
    }
}
