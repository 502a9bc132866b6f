//! A node of the tree in words.

use crate::picture::{Fold, Leaf, Node, Progress, Tree};
use crate::words::{counted, grouped};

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
pub fn describe_node(node: &Node, why_pruned: Option<String>) -> String {
    let name = &node.name;
    let cost = counted(node.cost, "placement");
    match (node.progress, node.leaf) {
        (Progress::Untried, _) => format!("{name} has not been tried from here."),
        (Progress::Forgotten, _) => format!("{name} was tried, but those steps are no longer kept."),
        (_, Some(Leaf::Tour)) => format!("{name} completes a tour."),
        (_, Some(Leaf::Pruned)) => format!("{name} is pruned. {}", why_pruned.unwrap_or_default()),
        (_, Some(Leaf::DeadEnd)) => format!("{name} is a dead end."),
        (Progress::OnPath, None) if node.step.is_none() => {
            format!("{name} is on the path, since a step that is no longer kept.")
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
