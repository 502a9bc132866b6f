//! Check: the set-up is an assignment, and files are marked against it.

mod answer;
mod listing;
mod marking;
mod status;

use std::sync::Arc;

use self::answer::ShownAnswer;
pub use self::listing::{Column, Filter, Listing, Order};
pub use self::marking::{AnswerId, Marking, Row, Submission};
pub use self::status::{verdict_name, verdict_tone};
use super::derived::Derived;
use super::{Mode, ModeAction, ModeContext, Pane};
use crate::board::Notation;
use crate::check::{Assignment, Mark, Verdict};
use crate::file::Records;
use crate::job::Job;
use crate::solve::Goal;
use crate::state::{Action, Status, Tool, Transport};

/// Something that the user did in Check.
#[derive(Clone)]
pub enum CheckAction {
    Add(Vec<Submission>),
    Clear,
    /// Whether each answer is taken to be on whatever board it suggests.
    AnyBoard(bool),
    Sort(Order),
    Filter(Filter),
    /// Shows an answer, or with none the assignment.
    Select(Option<AnswerId>),
}

impl From<CheckAction> for Action {
    fn from(action: CheckAction) -> Self {
        ModeAction::Check(action).into()
    }
}

/// The mode. Its files stay until they are cleared, and are marked again whenever the assignment changes.
#[derive(Default)]
pub struct Check {
    submissions: Arc<Vec<Submission>>,
    pub any_board: bool,
    marking: Derived<(Assignment, Arc<Vec<Submission>>), Marking>,
    pub listing: Listing,
    pub selected: Option<AnswerId>,
    /// The submission whose first answer is to be selected, once that has been marked.
    awaited: Option<usize>,
    /// The selected answer is read again to be shown, so the table need hold no paths.
    reading: Derived<(Assignment, AnswerId), Job<ShownAnswer>>,
    /// It stays until the next one has been read, so that the board does not flicker.
    shown: Option<ShownAnswer>,
}

impl Check {
    /// `None` until there is something to mark.
    pub fn marking(&self) -> Option<&Marking> {
        self.marking.get()
    }

    /// The row at a place in the table as it is sorted and filtered.
    pub fn row(&self, place: usize) -> Option<&Row> {
        self.marking()?.rows.get(*self.listing.rows.get(place)?)
    }

    fn listed_rows(&self) -> impl Iterator<Item = &Row> {
        (0..self.listing.rows.len()).filter_map(|place| self.row(place))
    }

    /// The place in the table of the selected answer.
    pub fn selected_place(&self) -> Option<usize> {
        let selected = self.selected.as_ref()?;
        self.listed_rows().position(|row| row.id == *selected)
    }

    fn assignment(&self, context: &ModeContext) -> Assignment {
        let setup = context.setup;
        if self.any_board {
            // A square means nothing without its board.
            return Assignment {
                board: None,
                start: None,
                goal: Goal { closed: setup.goal.closed, ..Goal::default() },
            };
        }
        Assignment {
            board: Some(setup.board.clone()),
            start: setup.start,
            goal: setup.goal.without_symmetry(),
        }
    }

    pub(super) fn apply(&mut self, action: CheckAction) {
        match action {
            CheckAction::Add(new) => self.add(new),
            CheckAction::Clear => *self = Self { any_board: self.any_board, ..Self::default() },
            CheckAction::AnyBoard(any_board) => self.any_board = any_board,
            CheckAction::Sort(order) => {
                self.listing.order = order;
                self.list_again();
            }
            CheckAction::Filter(filter) => {
                self.listing.filter = filter;
                self.list_again();
            }
            CheckAction::Select(id) => self.select(id),
        }
    }

    /// Everything is marked again, since a file that is added twice may have changed.
    fn add(&mut self, new: Vec<Submission>) {
        let submissions = Arc::make_mut(&mut self.submissions);
        submissions.retain(|old| !new.contains(old));
        self.awaited = Some(submissions.len());
        submissions.extend(new);
        self.marking.clear();
        self.reading.clear();
    }

    fn select(&mut self, id: Option<AnswerId>) {
        self.selected = id;
        self.awaited = None;
    }

    fn list_again(&mut self) {
        let rows = self.marking.get().map_or(&[][..], |marking| &marking.rows);
        self.listing.rebuild(rows);
    }

    fn follow_marking(&mut self, assignment: &Assignment, context: &ModeContext, is_shown: bool) {
        let subject = (assignment.clone(), self.submissions.clone());
        self.marking.follow(subject, is_shown, |(assignment, submissions)| {
            self.listing.rows.clear();
            if submissions.is_empty() {
                return None;
            }
            Some(Marking::start(assignment.clone(), submissions.clone(), context.waker))
        });
        let Some(marking) = self.marking.get_mut() else { return self.listing.rows.clear() };
        let known = marking.rows.len();
        let was_running = marking.is_running();
        marking.poll();
        // Rows that come in go to the end, so that the table does not jump while it fills.
        self.listing.append(&marking.rows, known);
        if was_running && !marking.is_running() {
            self.listing.rebuild(&marking.rows);
        }
        if let Some(awaited) = self.awaited
            && let Some(row) = marking.rows[known..].iter().find(|row| row.submission == awaited)
        {
            let id = row.id.clone();
            self.select(Some(id));
        }
    }

    fn follow_selection(&mut self, assignment: Assignment, context: &ModeContext, is_shown: bool) {
        let Some(id) = self.selected.clone() else {
            self.reading.clear();
            self.shown = None;
            return;
        };
        self.reading.follow((assignment, id), is_shown, |subject| {
            let (assignment, id) = subject.clone();
            Some(Job::spawn(context.waker, move |outbox| ShownAnswer::read(id, &assignment, outbox)))
        });
        if let Some(result) = self.reading.get().and_then(Job::poll) {
            self.shown = result.ok();
            self.reading.replace(None);
        }
    }

    /// The place that a transport key leads to from the selected row. A dead end is an answer that fails.
    fn place_after(&self, transport: Transport) -> Option<usize> {
        let last = self.listing.rows.len().checked_sub(1)?;
        let here = self.selected_place();
        let next = here.map_or(0, |place| place + 1);
        let fails = |&place: &usize| self.row(place).is_some_and(|row| row.mark.verdict != Verdict::Tour);
        match transport {
            Transport::Back => Some(here?.saturating_sub(1)),
            Transport::Forward => Some(next.min(last)),
            Transport::Jump(number) => Some((number.saturating_sub(1) as usize).min(last)),
            Transport::PreviousDeadEnd => (0..here?).rfind(fails),
            Transport::NextDeadEnd => (next..=last).find(fails),
            Transport::PlayOrPause | Transport::PreviousTour | Transport::NextTour | Transport::Stop => None,
        }
    }
}

impl Mode for Check {
    fn follow(&mut self, context: &ModeContext, is_shown: bool) {
        let assignment = self.assignment(context);
        self.follow_marking(&assignment, context, is_shown);
        self.follow_selection(assignment, context, is_shown);
    }

    fn leave(&mut self) {
        if self.marking().is_some_and(Marking::is_running) {
            self.marking.clear();
        }
        self.reading.clear();
        self.shown = None;
    }

    fn control(&mut self, transport: Transport, _: &ModeContext) -> Option<Action> {
        if transport == Transport::Stop {
            self.reading.replace(None);
            self.marking.get_mut()?.stop();
        } else if transport == Transport::PlayOrPause {
            self.marking.clear();
            self.reading.clear();
        } else {
            let id = self.row(self.place_after(transport)?)?.id.clone();
            self.select(Some(id));
        }
        None
    }

    fn status(&self, context: &ModeContext, _: bool) -> Status {
        match &self.shown {
            Some(shown) => status::of_answer(shown, self.notation(context)),
            None => status::of_assignment(self, context),
        }
    }

    fn panes<'a>(&'a self, context: &ModeContext<'a>) -> Vec<Pane<'a>> {
        let mut scene = context.empty_scene();
        scene.notation = self.notation(context);
        if self.any_board {
            scene.start = None;
            scene.end = None;
        }
        if let Some(shown) = &self.shown {
            scene = shown.scene(scene);
        }
        Pane::alone(scene)
    }

    fn caption(&self, context: &ModeContext) -> String {
        let Some(shown) = &self.shown else { return String::new() };
        format!("{}: {}", shown.id.file.name, shown.mark.reason.written_in(self.notation(context)))
    }

    fn has_background_work(&self) -> bool {
        self.marking().is_some_and(Marking::is_running) || self.reading.get().is_some()
    }

    /// An answer keeps its own numbering, since its fault is named by those numbers.
    fn notation(&self, context: &ModeContext) -> Notation {
        let mut notation = context.settings.notation;
        if let Some(numbering) = self.shown.as_ref().and_then(|shown| shown.numbering) {
            notation.numbering = numbering;
        }
        notation
    }

    fn tools(&self) -> &'static [(Tool, &'static str)] {
        if self.any_board { &[] } else { Tool::ALL }
    }

    fn marks_files(&self) -> bool {
        true
    }

    fn has_records(&self) -> bool {
        !self.listing.rows.is_empty()
    }

    /// The table as it is sorted and filtered.
    fn records(&self, context: &ModeContext) -> Option<Records> {
        let mut rows = Vec::new();
        for row in self.listed_rows() {
            rows.push(row.mark.record(&row.id.file.name, row.id.number, context.settings.notation));
        }
        Some(Records { columns: Mark::COLUMNS, rows })
    }
}
