//! What several strategies are built from.

pub mod grid;
pub mod links;
pub mod reach;
