//! The knight walking a path that is already known: one that was built, or opened from a file.

use crate::board::{Move, Square};
use crate::solve::Step;
use crate::stop::{Stopped, Watch};
use crate::tour::{Tour, Trail};

/// A square is remembered this often, so that finding any other takes a few microseconds.
const MILESTONE_EVERY: usize = 4096;

/// A path in which any square can be found at once.
pub struct Walk {
    tour: Tour,
    milestones: Vec<Square>,
}

impl Walk {
    /// The walk, and its trail with nothing yet revealed. This is slow on a huge board.
    pub fn prepare(tour: Tour, watch: &mut impl Watch) -> Result<(Self, Trail), Stopped> {
        let mut trail = Trail::of(&tour, watch)?;
        trail.reveal(0, Square::default());
        let mut milestones = Vec::from_iter(tour.start());
        for stretch in tour.moves().chunks_exact(MILESTONE_EVERY) {
            watch.check()?;
            milestones.push(follow(milestones[milestones.len() - 1], stretch));
        }
        Ok((Self { tour, milestones }, trail))
    }

    pub fn len(&self) -> usize {
        self.tour.len()
    }

    /// Where the knight stands after `steps` steps.
    pub fn head(&self, steps: usize) -> Square {
        let Some(moves) = steps.checked_sub(1) else { return Square::default() };
        let milestone = moves / MILESTONE_EVERY;
        follow(self.milestones[milestone], &self.tour.moves()[milestone * MILESTONE_EVERY..moves])
    }

    /// The step with this many before it.
    pub fn step(&self, index: usize) -> Option<Step> {
        match index.checked_sub(1) {
            None => self.tour.start().map(Step::Start),
            Some(index) => self.tour.moves().get(index).copied().map(Step::Place),
        }
    }
}

fn follow(from: Square, moves: &[Move]) -> Square {
    moves.iter().fold(from, |square, &knight_move| square.after(knight_move))
}
