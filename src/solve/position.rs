//! What a search has done to the board so far.

use std::sync::Arc;

use super::{Plan, Snapshot};
use crate::tour::Trail;

/// The board after some number of steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub trail: Trail,
    pub placements: u64,
    pub backtracks: u64,
    pub flips: u64,
    /// How many tours Find all has counted.
    pub tours: u64,
    /// The placements on each square, row by row, or nothing on a large board.
    pub heat: Vec<u64>,
    /// The tiles of a divided board, how many are laid, and how many are joined to the first.
    pub plan: Option<Arc<Plan>>,
    pub laid: usize,
    pub joined: usize,
    pub annealing: Option<Arc<Snapshot>>,
}
