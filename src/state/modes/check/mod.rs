//! Check: a class's answers, marked against its assignment.

mod answer;
mod listing;
mod marking;

use std::sync::Arc;

use self::answer::ShownAnswer;
pub use self::answer::{verdict_name, verdict_tone};
pub use self::listing::{Column, Filter, Listing, Order};
pub use self::marking::{AnswerId, Marking, Row};
use super::derived::Derived;
use super::{About, Description, Mode, Modes, Pane, Sheet};
use crate::board::Notation;
use crate::check::{Conditions, Mark};
use crate::file::Records;
use crate::job::Task;
use crate::state::document::ClassContent;
use crate::state::{
    Action, AnyDocument, Command, Context, DocumentKind, Loss, Outcome, Status, Submission, Tool, Transport,
};

pub const ABOUT: About =
    About { document: DocumentKind::Class, suits_cards: false, ..About::new("Check", "Answers") };

/// Something that the user did in Check.
#[derive(Clone)]
pub enum CheckCommand {
    Clear,
    /// Whether each answer is taken to be on whatever board it suggests.
    AnyBoard(bool),
    Sort(Order),
    Filter(Filter),
    /// Shows an answer, or with none the assignment.
    Select(Option<AnswerId>),
}

impl Command for CheckCommand {
    fn run(&self, modes: &mut Modes, context: &mut Context, _: &[Loss]) -> Outcome {
        let check = &mut modes.check;
        let class = &mut context.documents.class;
        match self.clone() {
            Self::Clear => {
                class.edit(ClassContent { submissions: Arc::default(), ..class.content().clone() });
            }
            Self::AnyBoard(any_board) => {
                class.edit(ClassContent { any_board, ..class.content().clone() });
                context.tool = Tool::Start;
            }
            Self::Sort(order) => {
                check.listing.order = order;
                check.list_again();
            }
            Self::Filter(filter) => {
                check.listing.filter = filter;
                check.list_again();
            }
            Self::Select(id) => check.select(id),
        }
        Ok(Vec::new())
    }
}

/// The mode. Everything is marked again whenever the class changes.
#[derive(Default)]
pub struct Check {
    /// The submissions that the selection is among.
    submissions: Arc<Vec<Submission>>,
    marking: Derived<(Conditions, Arc<Vec<Submission>>), Marking>,
    pub listing: Listing,
    pub selected: Option<AnswerId>,
    /// The submission whose first answer is to be selected, once that has been marked.
    awaited: Option<usize>,
    /// The selected answer is read again to be shown, so the table need hold no paths.
    reading: Derived<(Conditions, AnswerId), Task<ShownAnswer>>,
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

    /// The text of the selected answer, if it could not be read. It is shown in place of the board.
    pub fn unreadable_text(&self) -> Option<&str> {
        self.shown.as_ref()?.text.as_deref()
    }

    fn select(&mut self, id: Option<AnswerId>) {
        self.selected = id;
        self.awaited = None;
    }

    fn list_again(&mut self) {
        let rows = self.marking.get().map_or(&[][..], |marking| &marking.rows);
        self.listing.rebuild(rows);
    }

    fn follow_marking(&mut self, conditions: &Conditions, context: &Context, is_shown: bool) {
        let subject = (conditions.clone(), self.submissions.clone());
        self.marking.follow(subject, is_shown, |(conditions, submissions)| {
            self.listing.rows.clear();
            if submissions.is_empty() {
                return None;
            }
            Some(Marking::start(conditions.clone(), submissions.clone(), &context.waker))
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

    fn follow_selection(&mut self, conditions: Conditions, context: &Context, is_shown: bool) {
        let Some(id) = self.selected.clone() else {
            self.reading.clear();
            self.shown = None;
            return;
        };
        self.reading.follow((conditions, id), is_shown, |subject| {
            let (conditions, id) = subject.clone();
            Some(Task::spawn(&context.waker, move |outbox| Ok(ShownAnswer::read(id, &conditions, outbox)?)))
        });
        if let Some(task) = self.reading.get_mut()
            && task.poll()
        {
            self.shown = task.take_result();
        }
    }

    /// An answer keeps its own numbering, since its fault is named by those numbers.
    fn notation(&self, context: &Context) -> Notation {
        let mut notation = context.settings.notation;
        if let Some(numbering) = self.shown.as_ref().and_then(|shown| shown.numbering) {
            notation.numbering = numbering;
        }
        notation
    }

    /// The table as it is sorted and filtered.
    fn records(&self, context: &Context) -> Option<Records> {
        let mut rows = Vec::new();
        for row in self.listed_rows() {
            rows.push(row.mark.record(&row.id.file.name, row.id.number, context.settings.notation));
        }
        Some(Records::new(Mark::COLUMNS, rows))
    }

    /// The place that a transport key leads to from the selected row. A dead end is an answer that fails.
    fn place_after(&self, transport: Transport) -> Option<usize> {
        let last = self.listing.rows.len().checked_sub(1)?;
        let here = self.selected_place();
        let next = here.map_or(0, |place| place + 1);
        let fails = |&place: &usize| self.row(place).is_some_and(|row| !row.mark.verdict.passes());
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
    fn follow(&mut self, context: &Context, is_shown: bool) {
        let class = context.documents.class.content();
        if !Arc::ptr_eq(&self.submissions, &class.submissions) {
            if class.submissions.is_empty() {
                self.listing = Listing::default();
            }
            self.submissions = class.submissions.clone();
            self.selected = None;
            self.awaited = Some(class.latest);
        }
        let conditions = class.assignment();
        self.follow_marking(&conditions, context, is_shown);
        self.follow_selection(conditions, context, is_shown);
    }

    fn leave(&mut self) {
        if self.marking().is_some_and(Marking::is_running) {
            self.marking.clear();
        }
        self.reading.clear();
        self.shown = None;
    }

    fn control(&mut self, transport: Transport, _: &Context) -> Option<Action> {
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

    fn status(&self, context: &Context, _: bool) -> Status {
        match &self.shown {
            Some(shown) => answer::status_of_answer(shown, self.notation(context)),
            None => answer::status_of_assignment(self, context),
        }
    }

    fn panes<'a>(&'a self, context: &'a Context) -> Vec<Pane<'a>> {
        if self.unreadable_text().is_some() {
            return Vec::new();
        }
        let class = context.documents.class.content();
        let mut scene = context.empty_scene(&class.setup);
        scene.notation = self.notation(context);
        if class.any_board {
            scene.start = None;
            scene.end = None;
        }
        if let Some(shown) = &self.shown {
            scene = shown.scene(scene);
        }
        Pane::alone(scene)
    }

    fn sheet<'a>(&'a self, context: &'a Context) -> Sheet<'a> {
        let mut caption = String::new();
        if let Some(shown) = &self.shown {
            caption =
                format!("{}: {}", shown.id.file.name, shown.mark.reason.written_in(self.notation(context)));
        }
        Sheet { caption, records: self.records(context), ..Sheet::default() }
    }

    fn describe(&self, context: &Context) -> Description {
        let class = &context.documents.class;
        Description {
            notation: self.notation(context),
            tools: if class.content().any_board { &[] } else { Tool::ALL },
            is_working: self.marking().is_some_and(Marking::is_running)
                || self.reading.get().is_some_and(Task::is_running),
            has_records: !self.listing.rows.is_empty(),
            ..Description::of_board(class.setup(), context)
        }
    }
}
