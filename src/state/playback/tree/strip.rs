//! Reads the strip out of a run's timeline.

use std::ops::RangeInclusive;

use crate::picture::Strip;
use crate::solve::Outcome;
use crate::state::playback::{Ending, Run};
use crate::words::{counted, grouped};

/// The steps on show are summed up in about this many stretches.
const STRETCHES: u64 = 800;

impl Run {
    /// So many steps from about `first` on, moved to lie within those that are kept. `None` is all of them.
    pub(super) fn zoomed_steps(&self, first: u64, count: u64) -> Option<RangeInclusive<u64>> {
        let (earliest, latest) = self.timeline.kept_steps().into_inner();
        let count = count.max(Strip::FEWEST_STEPS);
        if count > latest.saturating_sub(earliest) {
            return None;
        }
        let first = first.clamp(earliest, latest + 1 - count);
        Some(first..=first + count - 1)
    }

    /// The strip of some steps, or else of all that are kept.
    pub(super) fn strip(&self, zoomed: Option<RangeInclusive<u64>>, squares: usize) -> Strip {
        let heading = self.strip_heading(zoomed.as_ref());
        let steps = zoomed.unwrap_or(self.timeline.kept_steps());
        let now = self.timeline.cursor();
        let nearest = now.clamp(*steps.start(), *steps.end());
        let ends_on_a_tour = matches!(self.ending(),
            Some(Ending::Searched(report)) if matches!(report.outcome, Outcome::Found(_)) && report.tours == 0);
        Strip {
            heading,
            depths: self.timeline.depths(steps.clone(), STRETCHES),
            now,
            pointed: None,
            path_depth: self.shallowest(now.min(nearest)..=now.max(nearest)),
            tour_depth: if ends_on_a_tour { self.shallowest(*steps.end()..=self.timeline.last()) } else { 0 },
            squares,
            steps,
        }
    }

    fn shallowest(&self, steps: RangeInclusive<u64>) -> u32 {
        self.timeline.depths(steps, 1).iter().map(|depth| depth.shallowest).min().unwrap_or(0)
    }

    /// Which part of the search the strip shows.
    fn strip_heading(&self, zoomed: Option<&RangeInclusive<u64>>) -> String {
        let timeline = &self.timeline;
        let placements = timeline.placements();
        if let Some(steps) = zoomed {
            let first = timeline.mark(steps.start() - 1).tally.placements + 1;
            let last = timeline.mark(*steps.end()).tally.placements.max(first);
            return format!("Placements {} to {} of {}", grouped(first), grouped(last), grouped(placements));
        }
        if timeline.first() > 0 {
            let first = timeline.mark(timeline.first()).tally.placements + 1;
            return format!("Only placements {} to {} are still kept", grouped(first), grouped(placements));
        }
        let part = match self.ending() {
            Some(Ending::Searched(_)) => "The whole search",
            Some(_) => "The search until it stopped",
            None => "The search so far",
        };
        format!("{part} · {}", counted(placements, "placement"))
    }
}
