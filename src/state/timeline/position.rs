//! What a search has done to the board so far.

use crate::board::Size;
use crate::solve::Step;
use crate::tour::Trail;

/// The board after some number of steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub trail: Trail,
    pub placements: u64,
    pub backtracks: u64,
}

impl Position {
    pub fn new(size: Size) -> Self {
        Self { trail: Trail::new(size), placements: 0, backtracks: 0 }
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
        }
        1
    }
}
