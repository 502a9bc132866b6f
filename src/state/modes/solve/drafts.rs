//! What Solve gives to Save and Export.

use super::Solve;
use crate::file::Origin;
use crate::solve::Method;
use crate::state::files::{DocumentKind, Draft, Extent, PathSource};
use crate::state::playback::Ending;
use crate::state::{ModeContext, Run, Showing};

impl Solve {
    /// What Save writes: the finished tour, or the path on the board if the user stopped the search,
    /// or has come to one of the tours of Find all.
    pub(in crate::state) fn draft(&self, context: &ModeContext) -> Draft {
        if self.extent() != Extent::Whole {
            return self.draft_so_far(context);
        }
        self.finished_draft(context)
    }

    /// The tour that was opened, or the one that the search comes to.
    pub(in crate::state) fn finished_draft(&self, context: &ModeContext) -> Draft {
        if let Some(opened) = &context.setup.opened
            && opened.showing != Showing::Demonstration
        {
            let mut draft =
                Draft::new(DocumentKind::Tour, PathSource::Known(opened.document.tour.clone()), context);
            draft.origin = opened.document.origin;
            return draft;
        }
        let Some(problem) = context.setup.problem_to_solve() else { return Draft::of_start(context) };
        let method = self.run().and_then(Run::method).unwrap_or(context.method());
        // Of all the tours, one is saved, so there is no need to wait for the others.
        let until_a_tour = Method { find_all: false, ..method };
        let mut draft = Draft::new(DocumentKind::Tour, PathSource::Search(problem, until_a_tour), context);
        if let Some(Ending::Searched(report)) = self.run().and_then(Run::ending) {
            draft.take_result(method, report);
        }
        draft
    }

    /// All that the search has to offer yet: the path on the board, or annealing's best tour so far.
    pub(in crate::state) fn draft_so_far(&self, context: &ModeContext) -> Draft {
        let mut draft = self.shown_draft(context);
        if let Some(snapshot) = self.run().and_then(Run::annealing)
            && draft.extent != Extent::Whole
        {
            draft.take_path(snapshot.best.clone());
        }
        draft
    }

    /// The path on the board at this step. Before the knight has moved, that is its start.
    pub(in crate::state) fn shown_draft(&self, context: &ModeContext) -> Draft {
        let Some(run) = self.run() else { return Draft::of_start(context) };
        if matches!(run.ending_shown(), Some(Ending::Searched(_) | Ending::Opened(_))) {
            return self.finished_draft(context);
        }
        let position = run.timeline.position();
        let mut draft = Draft::of_start(context);
        if position.trail.len() > 0 {
            draft = Draft::new(DocumentKind::Tour, PathSource::Shown(position.clone()), context);
        }
        if run.is_stopped()
            && let Some(best) = run.tour()
        {
            draft.take_path(best.clone());
        }
        draft.extent = match run.number_of_tour_shown() {
            Some(number) => Extent::OneOfMany(number),
            None => Extent::UpToStep(run.timeline.cursor()),
        };
        draft.origin = run.method().map(|method| Origin { method, placements: position.placements });
        draft
    }

    /// How much of the search Save would write.
    pub(in crate::state) fn extent(&self) -> Extent {
        let Some(run) = self.run() else { return Extent::Whole };
        if let Some(number) = run.number_of_tour_shown() {
            return Extent::OneOfMany(number);
        }
        if run.has_been_stopped() {
            return Extent::UpToStep(run.timeline.cursor());
        }
        Extent::Whole
    }

    /// Whether the search has come to a tour, or to a path that is stuck.
    pub(in crate::state) fn has_result(&self) -> bool {
        matches!(self.run().and_then(Run::ending), Some(Ending::Searched(report)) if report.outcome.path().is_some())
    }
}
