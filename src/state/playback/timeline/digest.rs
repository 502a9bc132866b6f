//! A summary of a stretch of steps, so that millions can be plotted or searched without reading each.

use crate::solve::Step;

/// How far a search had come at some step.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    /// The length of the path.
    pub depth: u32,
    pub placements: u64,
    /// The tours that Find all has counted. Only differences are used, so it may wrap.
    pub tours: u32,
}

impl Tally {
    #[inline]
    pub fn add(&mut self, step: &Step) {
        let placed = step.is_placement();
        self.placements += u64::from(placed);
        self.depth = self.depth + u32::from(placed) - u32::from(step.is_removal());
        self.tours = self.tours.wrapping_add(matches!(step, Step::Tour).into());
    }

    /// The opposite of [`Self::add`].
    #[inline]
    pub fn remove(&mut self, step: &Step) {
        let placed = step.is_placement();
        self.placements -= u64::from(placed);
        self.depth = self.depth + u32::from(step.is_removal()) - u32::from(placed);
        self.tours = self.tours.wrapping_sub(matches!(step, Step::Tour).into());
    }
}

/// Up to [`Digest::STEPS`] steps in a row.
#[derive(Clone, Copy)]
pub struct Digest {
    pub before: Tally,
    pub shallowest: u32,
    pub deepest: u32,
    pub has_retreat: bool,
    pub tours: u8,
}

impl Digest {
    pub const STEPS: usize = 256;

    /// Sums up some steps, and adds them to `tally`.
    pub fn of(steps: impl Iterator<Item = Step>, tally: &mut Tally) -> Self {
        let mut digest =
            Self { before: *tally, shallowest: u32::MAX, deepest: 0, has_retreat: false, tours: 0 };
        for step in steps {
            tally.add(&step);
            digest.shallowest = digest.shallowest.min(tally.depth);
            digest.deepest = digest.deepest.max(tally.depth);
            digest.has_retreat |= step.is_retreat();
            digest.tours += u8::from(step == Step::Tour);
        }
        digest
    }
}
