//! The search tree of a run: which nodes are on show, and what the user is doing with them.

mod explorer;
mod grow;
#[cfg(test)]
mod tests;

pub use self::explorer::{Explorer, NodeId, Pointed, Preview, TreeAction, name_node};
pub use self::grow::MOST_SEEN_WHOLE;
