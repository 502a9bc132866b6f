//! The knight walking a path that is already known: one that was built, or opened from a file.

use crate::board::{Rotation, Square};
use crate::solve::Step;
use crate::stop::{Stopped, Watch};
use crate::tour::{Tour, Trail};

/// A square is remembered this often, so that finding any other takes a few microseconds.
const MILESTONE_EVERY: usize = 4096;

/// A path in which any square can be found at once.
#[derive(Clone)]
pub struct Walk {
    tour: Tour,
    milestones: Vec<Square>,
    /// The symmetry that it is shown with. Its parts then grow together, which takes fewer steps.
    rotation: Option<Rotation>,
    steps: usize,
}

impl Walk {
    /// The walk, and its trail with nothing yet revealed. This is slow on a huge board.
    pub fn prepare(
        tour: Tour,
        rotation: Option<Rotation>,
        watch: &mut impl Watch,
    ) -> Result<(Self, Trail), Stopped> {
        let mut trail = Trail::of(&tour, watch)?;
        trail.reveal(0, Square::default());
        let mut milestones = Vec::from_iter(tour.start());
        for stretch in tour.moves().chunks_exact(MILESTONE_EVERY) {
            watch.check()?;
            milestones.push(milestones[milestones.len() - 1].after_all(stretch));
        }
        // A file may claim a symmetry that its tour lacks.
        let rotation = rotation.filter(|&rotation| tour.is_unchanged_by(rotation));
        let steps = rotation.map_or(tour.len(), |rotation| tour.squares_that_determine(rotation) + 1);
        Ok((Self { tour, milestones, rotation, steps }, trail))
    }

    /// How many steps it takes.
    pub fn len(&self) -> usize {
        self.steps
    }

    pub fn rotation(&self) -> Option<Rotation> {
        self.rotation
    }

    /// How much of the path is shown after so many steps. The last step shows it all.
    pub fn squares_after(&self, steps: usize) -> usize {
        if steps == self.steps { self.tour.len() } else { steps }
    }

    /// The last of the path's first so many squares.
    pub fn head(&self, squares: usize) -> Square {
        let Some(moves) = squares.checked_sub(1) else { return Square::default() };
        let milestone = moves / MILESTONE_EVERY;
        self.milestones[milestone].after_all(&self.tour.moves()[milestone * MILESTONE_EVERY..moves])
    }

    /// The step with this many before it.
    pub fn step(&self, index: usize) -> Option<Step> {
        match self.squares_after(index + 1).checked_sub(2) {
            None => self.tour.start().map(Step::Start),
            Some(index) => self.tour.moves().get(index).copied().map(Step::Place),
        }
    }
}
