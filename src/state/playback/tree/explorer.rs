//! What the user has unfolded, zoomed to and pointed at, and the words for a node.

use std::ops::RangeInclusive;

use super::grow::Unfolded;
use crate::board::{Notation, Square};
use crate::picture::{Fold, Framing, Leaf, Node, Part, Progress, Tree, TreeFigure};
use crate::solve::{Hopeless, hopeless};
use crate::state::playback::Run;
use crate::tour::Trail;
use crate::words::{counted, grouped};

/// Something that the user does to the tree. Going to a step is an ordinary jump of the timeline.
#[derive(Clone)]
pub enum TreeAction {
    /// Moved the pointer onto something, or off it.
    Point(Option<Pointed>),
    /// Moved the keyboard to a node, or out of the tree.
    Select(Option<NodeId>),
    /// Unfolds the branch that begins with this step, or folds it again.
    Toggle(NodeId, u64),
    UnfoldAll,
    FoldAll,
    /// Brings back the moves that were left out to save room.
    ShowEveryMove,
    Frame(Framing),
    /// Zooms the strip to so many steps from the first on.
    ShowSteps {
        first: u64,
        count: u64,
    },
}

/// What stays the same about a node while the tree changes round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId {
    parent_step: Option<u64>,
    depth: usize,
    square: Square,
}

impl NodeId {
    pub fn of(tree: &Tree, index: usize) -> Self {
        let node = &tree.nodes[index];
        Self { parent_step: tree.nodes[node.parent].step, depth: node.depth, square: node.square }
    }

    fn find(self, tree: &Tree) -> Option<usize> {
        (1..tree.nodes.len()).find(|&index| Self::of(tree, index) == self)
    }
}

/// What lies under the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pointed {
    Node(NodeId),
    Handle(NodeId),
    Omission,
    /// A step of the strip.
    Step(u64),
}

/// A position that the board shows in place of the present one.
#[derive(Clone)]
pub struct Preview {
    pub trail: Trail,
    /// The step at which the search is in this position, if there is one.
    pub step: Option<u64>,
    pub is_dead_end: bool,
    pub doomed: Vec<Square>,
    pub remark: String,
}

/// The user's view of the tree. The tree itself is read from the run whenever it is wanted.
#[derive(Clone, Default)]
pub struct Explorer {
    unfolded: Unfolded,
    shows_every_move: bool,
    framing: Framing,
    /// The steps that the strip is zoomed in to, and the step at which the run was last seen.
    zoomed: Option<RangeInclusive<u64>>,
    cursor: u64,
    selected: Option<NodeId>,
    pointed: Option<Pointed>,
    preview: Option<Preview>,
}

impl Explorer {
    pub fn preview(&self) -> Option<&Preview> {
        self.preview.as_ref()
    }

    pub fn pointed(&self) -> Option<Pointed> {
        self.pointed
    }

    pub fn is_strip_zoomed(&self) -> bool {
        self.zoomed.is_some()
    }

    /// Whether anything is shown that "Fold all" would put away.
    pub fn has_unfolded(&self) -> bool {
        self.unfolded.all || !self.unfolded.branches.is_empty() || self.shows_every_move
    }

    /// Forgets all that belongs to one run. A tree that was seen whole stays so.
    pub fn start_over(&mut self) {
        let all = self.unfolded.all;
        *self = Self::default();
        self.unfolded.all = all;
    }

    /// Makes the board show the present step again.
    pub fn end_preview(&mut self) {
        self.selected = None;
        self.pointed = None;
        self.preview = None;
    }

    /// Keeps a zoomed strip on steps that are kept, and turns it on when the run moves out of it.
    pub fn follow(&mut self, run: &Run) {
        let now = run.timeline.cursor();
        let has_moved = std::mem::replace(&mut self.cursor, now) != now;
        let Some(steps) = &self.zoomed else { return };
        let count = steps.end() - steps.start() + 1;
        let has_left = has_moved && !steps.contains(&now);
        let first = if has_left { now.saturating_sub(count / 4) } else { *steps.start() };
        self.zoomed = run.zoomed_steps(first, count);
    }

    /// The picture of the run at its present step.
    pub fn figure(&self, run: &Run, notation: Notation) -> Option<TreeFigure> {
        let mut tree = run.tree(notation, &self.unfolded)?;
        tree.may_shorten = !self.shows_every_move;
        let mut strip = run.strip(self.zoomed.clone(), tree.squares);
        let pointed = match self.pointed {
            Some(Pointed::Node(id)) => id.find(&tree).map(Part::Node),
            Some(Pointed::Handle(id)) => id.find(&tree).map(Part::Handle),
            Some(Pointed::Omission) => Some(Part::Omission),
            Some(Pointed::Step(step)) => {
                strip.pointed = Some(step);
                None
            }
            None => None,
        };
        let selected = self.selected.and_then(|id| id.find(&tree));
        Some(TreeFigure { tree, strip, framing: self.framing, selected, pointed })
    }

    pub fn apply(&mut self, action: TreeAction, run: &Run, notation: Notation) {
        match action {
            TreeAction::Point(pointed) => {
                self.pointed = pointed;
                self.preview = match pointed {
                    Some(Pointed::Node(id) | Pointed::Handle(id)) => {
                        self.preview_of(id, false, run, notation)
                    }
                    Some(Pointed::Step(step)) => preview_of_step(step, run),
                    Some(Pointed::Omission) | None => None,
                };
            }
            TreeAction::Select(selected) => {
                self.selected = selected;
                self.preview = selected.and_then(|id| self.preview_of(id, true, run, notation));
            }
            TreeAction::Toggle(id, step) => {
                if !self.unfolded.branches.remove(&step) {
                    self.unfolded.branches.insert(step);
                }
                self.end_preview();
                self.selected = Some(id);
            }
            TreeAction::UnfoldAll | TreeAction::FoldAll => {
                let all = matches!(action, TreeAction::UnfoldAll);
                *self = Self { zoomed: self.zoomed.take(), cursor: self.cursor, ..Self::default() };
                self.unfolded.all = all;
            }
            TreeAction::ShowEveryMove => self.shows_every_move = true,
            TreeAction::Frame(framing) => self.framing = framing,
            TreeAction::ShowSteps { first, count } => self.zoomed = run.zoomed_steps(first, count),
        }
    }

    fn preview_of(&self, id: NodeId, by_keyboard: bool, run: &Run, notation: Notation) -> Option<Preview> {
        let board = run.problem()?.board();
        let tree = run.tree(notation, &self.unfolded)?;
        let index = id.find(&tree)?;
        let node = &tree.nodes[index];
        let trail = run.trail_to(&tree, index);
        let why = if node.leaf == Some(Leaf::Pruned) { hopeless(board, run.goal(), &trail) } else { None };
        let why_pruned = why.map(|why| why.sentence(|square| notation.square(board.size(), square)));
        Some(Preview {
            trail,
            step: node.step,
            is_dead_end: node.leaf == Some(Leaf::DeadEnd),
            doomed: why.map(Hopeless::squares).unwrap_or_default(),
            remark: format!("{} {}", describe_node(node, why_pruned), hint(node, by_keyboard)),
        })
    }
}

fn preview_of_step(step: u64, run: &Run) -> Option<Preview> {
    if step <= run.timeline.first() || step > run.timeline.last() {
        return None;
    }
    Some(Preview {
        trail: run.timeline.trail_at(step),
        step: Some(step),
        is_dead_end: false,
        doomed: Vec::new(),
        remark: "Click or drag to go there. The mouse wheel zooms this chart.".to_owned(),
    })
}

/// A node's short name, for screen readers: `Move 8, d1: failed after 1,826 placements`.
pub fn name_node(tree: &Tree, index: usize) -> String {
    let node = &tree.nodes[index];
    let cost = counted(node.cost, "placement");
    let standing = match (node.progress, node.leaf) {
        (Progress::Untried, _) => tree.untried().to_owned(),
        (Progress::Ahead, _) => "tried later".to_owned(),
        (Progress::Forgotten, _) => "tried, and no longer kept".to_owned(),
        (_, Some(Leaf::Tour)) => "a tour".to_owned(),
        (_, Some(Leaf::Pruned)) if node.reason.is_empty() => "pruned".to_owned(),
        (_, Some(Leaf::Pruned)) => format!("pruned, {}", node.reason),
        (_, Some(Leaf::DeadEnd)) => "a dead end".to_owned(),
        (Progress::OnPath, None) => "on the path".to_owned(),
        (Progress::TakenBack, None) if node.tours > 0 => format!("{} in {cost}", counted(node.tours, "tour")),
        (Progress::TakenBack, None) => format!("failed after {cost}"),
    };
    format!("Move {}, {}: {standing}", grouped(tree.notation.number(node.depth)), node.name)
}

/// What became of a move. `why_pruned` is a sentence.
fn describe_node(node: &Node, why_pruned: Option<String>) -> String {
    let name = &node.name;
    let cost = counted(node.cost, "placement");
    match (node.progress, node.leaf) {
        (Progress::Untried, _) => format!("{name} has not been tried from here."),
        (Progress::Forgotten, _) => format!("{name} was tried, but those steps are no longer kept."),
        (_, Some(Leaf::Tour)) => format!("{name} completes a tour."),
        (_, Some(Leaf::Pruned)) => format!("{name} is pruned. {}", why_pruned.unwrap_or_default()),
        (_, Some(Leaf::DeadEnd)) => format!("{name} is a dead end."),
        (Progress::OnPath, None) if node.step.is_none() => {
            format!("{name} is on the path. The step that put it there is no longer kept.")
        }
        (Progress::OnPath, None) => format!("{name} is on the path."),
        (Progress::Ahead, None) => format!("The search comes to {name} later."),
        (Progress::TakenBack, None) if node.tours > 0 => {
            format!("The search from {name} found {} in {cost}.", counted(node.tours, "tour"))
        }
        (Progress::TakenBack, None) => format!("The search from {name} failed after {cost}."),
    }
}

/// What can be done with a node, by keyboard or else with the pointer.
pub fn hint(node: &Node, by_keyboard: bool) -> &'static str {
    match (node.fold, by_keyboard) {
        (Some(Fold::Folded), true) => "Enter goes there, and U unfolds it.",
        (Some(Fold::Unfolded), true) => "Enter goes there, and U folds it.",
        (Some(Fold::Folded), false) => "Click its name to go there, or its triangle to unfold it.",
        (Some(Fold::Unfolded), false) => "Click it to go there, or its minus to fold it.",
        (None, _) if node.step.is_none() => "",
        (None, true) => "Enter goes there.",
        (None, false) => "Click to go there.",
    }
}
