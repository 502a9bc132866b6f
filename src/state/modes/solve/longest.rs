//! The longest path, which is offered once a search has shown that there is no tour.

use std::sync::Arc;

use super::{Solve, SolveCommand, notation};
use crate::board::Phrase;
use crate::file::Document;
use crate::job::Task;
use crate::solve::{Goal, Outcome};
use crate::state::playback::Ending;
use crate::state::{Action, AnyDocument, Button, Context, Notice, Opened, Run, Showing, Status, Tone};
use crate::words::{counted, grouped};

impl Solve {
    /// Why there is no tour, if the board is showing that.
    fn reason_shown(&self) -> Option<Phrase> {
        let Ending::Searched(report) = self.run()?.ending_shown()? else { return None };
        let Outcome::Impossible(reason) = &report.outcome else { return None };
        Some(reason.sentence())
    }

    pub fn offers_longest(&self) -> bool {
        self.reason_shown().is_some() && !self.is_seeking_longest()
    }

    pub(super) fn is_seeking_longest(&self) -> bool {
        self.longest.get().is_some_and(Task::is_running)
    }

    pub(super) fn seek_longest(&mut self, context: &Context) {
        let Some(reason) = self.reason_shown() else { return };
        let Some(problem) = self.run().and_then(Run::problem).cloned() else { return };
        self.longest.clear();
        self.longest.follow(context.documents.tour.edition(), true, |_| {
            Some(Task::spawn(&context.waker, move |outbox| {
                let longest = problem.longest_path(outbox);
                let mut remarks = vec![longest.sentence(&problem)];
                if problem.goal() != Goal::default() {
                    remarks.push("It may end anywhere.".into());
                }
                remarks.push(reason);
                let showing = Showing::Longest { is_proved: longest.is_proved() };
                Ok(Arc::new(Opened { remarks, ..Opened::new(Document::new(longest.path), showing) }))
            }))
        });
    }

    /// The action of showing the longest path, once it has been found.
    pub(super) fn take_longest(&mut self) -> Option<Action> {
        let task = self.longest.get_mut()?;
        if !task.poll() {
            return None;
        }
        match task.take_result() {
            Some(path) => Some(SolveCommand::ShowLongest(path).into()),
            None => Some(Notice::error(task.failure()?).into()),
        }
    }

    /// Adds the offer to the status of a search, or says that it has been taken up.
    pub(super) fn offer_longest(&self, status: &mut Status) {
        if self.is_seeking_longest() {
            status.remark = "Looking for the longest path. Esc stops the search.".to_owned();
        } else if self.offers_longest() {
            status.button = Some(Button::new("Longest path", SolveCommand::SeekLongest));
        }
    }

    /// The status, if the board shows the whole of a longest path.
    pub(super) fn status_of_longest(&self, context: &Context) -> Option<Status> {
        let opened = context.tour().opened.as_ref()?;
        let Showing::Longest { is_proved } = opened.showing else { return None };
        self.run()?.ending_shown()?;
        let path = &opened.document.tour;
        let facts = format!("{} of {}", grouped(path.len()), counted(path.board().square_count(), "square"));
        let remarks: Vec<String> =
            opened.remarks.iter().map(|remark| remark.written_in(notation(context))).collect();
        let (tone, headline) =
            if is_proved { (Tone::Success, "Longest path") } else { (Tone::Warning, "Longest found") };
        Some(Status::new(tone, headline, facts, remarks.join(" ")))
    }
}
