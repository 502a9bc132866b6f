//! The search tree of a run: which nodes are on show, and what the user is doing with them.

mod explorer;
mod grow;
#[cfg(test)]
mod tests;

pub use self::explorer::{Explorer, NodeId, Pointed, Preview, TreeAction, name_node};
pub use self::grow::MOST_SEEN_WHOLE;

/// The tree is read afresh for each frame, with a copy of the path, on boards of up to this area.
pub const MOST_WITH_A_TREE: usize = 200 * 200;
