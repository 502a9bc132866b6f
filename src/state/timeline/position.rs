//! What a search has done to the board so far.

use std::sync::Arc;

use crate::board::{Size, Square};
use crate::solve::{Plan, Step};
use crate::tour::Trail;

/// The board after some number of steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub trail: Trail,
    pub placements: u64,
    pub backtracks: u64,
    pub flips: u64,
    /// The tiles of a divided board, how many are laid, and how many are joined to the first.
    pub plan: Option<Arc<Plan>>,
    pub laid: usize,
    pub joined: usize,
}

impl Position {
    pub fn new(size: Size) -> Self {
        Self {
            trail: Trail::new(size),
            placements: 0,
            backtracks: 0,
            flips: 0,
            plan: None,
            laid: 0,
            joined: 0,
        }
    }

    /// Takes a step, and returns roughly how many squares that touched.
    #[inline]
    pub fn apply(&mut self, step: Step) -> usize {
        self.placements += u64::from(step.is_placement());
        match step {
            Step::Start(square) => self.trail.begin(square),
            Step::Place(knight_move) => self.trail.push(knight_move),
            Step::TakeBack(_) => {
                self.trail.pop();
                self.backtracks += 1;
            }
            Step::Flip(pivot) => {
                self.flips += 1;
                return self.flip(pivot);
            }
            Step::Cut(plan) => self.plan = Some(plan),
            Step::Lay => self.laid += 1,
            Step::Join => self.joined += 1,
        }
        1
    }

    /// The opposite of [`Self::apply`].
    #[inline]
    pub fn undo(&mut self, step: Step) -> usize {
        self.placements -= u64::from(step.is_placement());
        match step {
            Step::Start(_) | Step::Place(_) => self.trail.pop(),
            Step::TakeBack(knight_move) => {
                self.trail.push(knight_move);
                self.backtracks -= 1;
            }
            Step::Flip(pivot) => {
                self.flips -= 1;
                return self.flip(pivot);
            }
            Step::Cut(_) => self.plan = None,
            Step::Lay => self.laid -= 1,
            Step::Join => self.joined -= 1,
        }
        1
    }

    fn flip(&mut self, pivot: Square) -> usize {
        self.trail.flip(pivot);
        self.trail.len() - self.trail.number(pivot).unwrap_or(0)
    }
}
