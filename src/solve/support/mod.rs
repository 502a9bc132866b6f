//! What several strategies are built from.

pub mod depth_first;
pub mod grid;
pub mod links;
pub mod reach;
pub mod rule;
