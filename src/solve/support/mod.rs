//! What several strategies are built from.

pub mod choice;
pub mod chooser;
pub mod depth_first;
pub mod flips;
pub mod grid;
pub mod links;
pub mod narrow;
pub mod pruning;
pub mod shuffle;
pub mod symmetric;
