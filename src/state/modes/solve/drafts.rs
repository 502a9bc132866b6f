//! What Solve gives to Save and Export.

use super::Solve;
use crate::file::Origin;
use crate::solve::Method;
use crate::state::document::{Draft, Extent, PathSource};
use crate::state::playback::Ending;
use crate::state::{AnyDocument, Context, Run};

impl Solve {
    /// The tour that was opened, or the one that the search comes to. A program may come to none.
    pub(super) fn finished_draft(&self, context: &Context) -> Option<Draft> {
        let mut draft = context.documents.tour.draft();
        if context.program_in_use().is_some() {
            let (tour, _) = self.diagnosis()?.first_tour.clone()?;
            draft.path = PathSource::Known(tour);
            return Some(draft);
        }
        let problem = context.tour().setup.problem_to_solve()?;
        if context.tour().opened_path().is_some() {
            return Some(draft);
        }
        let method = self.run().and_then(Run::method).unwrap_or(context.method());
        // Of all the tours, one is saved, so there is no need to wait for the others.
        draft.path = PathSource::Search(problem, Method { find_all: false, ..method });
        if let Some(Ending::Searched(report)) = self.run().and_then(Run::ending) {
            draft.take_result(method, report);
        }
        Some(draft)
    }

    /// All that the search has to offer yet: the path on the board, or annealing's best tour so far.
    pub(super) fn draft_so_far(&self, context: &Context) -> Draft {
        let mut draft = self.shown_draft(context);
        if let Some(snapshot) = self.run().and_then(Run::annealing)
            && draft.extent != Extent::Whole
        {
            draft.path = PathSource::Known(snapshot.best.clone());
        }
        draft
    }

    /// The path on the board at this step. Before the knight has moved, that is its start.
    pub(super) fn shown_draft(&self, context: &Context) -> Draft {
        let mut draft = context.documents.tour.draft();
        let Some(run) = self.run() else { return draft };
        if matches!(run.ending_shown(), Some(Ending::Searched(_) | Ending::Opened(_))) {
            return self.finished_draft(context).unwrap_or(draft);
        }
        let position = run.timeline.position();
        if position.trail.len() > 0 {
            draft.path = PathSource::Shown(position.clone());
        }
        if run.is_stopped()
            && let Some(best) = run.tour()
        {
            draft.path = PathSource::Known(best.clone());
        }
        if let Some(missed) = self.missed_tour_shown() {
            draft.path = PathSource::Known(missed.clone());
        }
        draft.extent = match self.number_of_tour_shown() {
            Some(number) => Extent::OneOfMany(number),
            None => Extent::UpToStep(run.timeline.cursor()),
        };
        draft.origin = run.method().map(|method| Origin { method, placements: position.placements });
        draft
    }

    /// Which of several tours is on the board. The one that a program missed comes before all that it found.
    fn number_of_tour_shown(&self) -> Option<u64> {
        if self.missed_trail.is_some() { Some(0) } else { self.run()?.number_of_tour_shown() }
    }

    /// How much of the search Save would write. `None` while there is more to come.
    pub(super) fn extent(&self) -> Option<Extent> {
        let run = self.run()?;
        if let Some(number) = self.number_of_tour_shown() {
            return Some(Extent::OneOfMany(number));
        }
        if let Some(diagnosis) = run.diagnosis() {
            let has_a_tour = diagnosis.first_tour.is_some();
            return Some(if has_a_tour { Extent::Whole } else { Extent::UpToStep(run.timeline.cursor()) });
        }
        match run.ending()? {
            Ending::Stopped => Some(Extent::UpToStep(run.timeline.cursor())),
            Ending::Searched(_) | Ending::Opened(_) | Ending::Watched | Ending::Failed(_) => {
                Some(Extent::Whole)
            }
        }
    }
}
