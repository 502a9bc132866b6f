//! Programs: an assignment's cases, and a class's programs marked on them.

mod class;
mod status;

use std::sync::Arc;

pub use self::class::Class;
use super::derived::Derived;
use super::{About, Description, Mode, Modes, Pane, Sheet};
use crate::check::{Asks, Conditions, Expected, Undecided};
use crate::grade::{Assignment, CaseResult, Gradebook, Marks, Picture};
use crate::job::Task;
use crate::state::document::{AssignmentContent, Edition};
use crate::state::workspace::HandedIn;
use crate::state::{
    Action, AnyDocument, Command, Context, DocumentKind, Loss, Outcome, Status, Tool, Transport,
};
use crate::stop::unwatched;
use crate::tour::Trail;

pub const ABOUT: About =
    About { document: DocumentKind::Assignment, suits_cards: false, ..About::new("Check", "Programs") };

/// One student's run on one case, by their places in the gradebook.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RunId {
    pub student: usize,
    pub case: usize,
}

/// Something that the user did in Programs.
#[derive(Clone)]
pub enum ProgramsCommand {
    /// Puts a case on the board.
    ChooseCase(usize),
    /// Adds a copy of the case on the board.
    AddCase,
    RemoveCase,
    /// Sets whether that case's tour must be closed, and whether open.
    Kind {
        closed: bool,
        open: bool,
    },
    Asks(Asks),
    Points(f64),
    Input(String),
    Arguments(Vec<String>),
    First(u16),
    Seconds(f64),
    /// Agrees to run the class's programs.
    Mark,
    /// Reads the hand-ins afresh, and looks for a sandbox again.
    ReadAgain,
    /// Shows a run, or with none the case.
    Select(Option<RunId>),
}

impl Command for ProgramsCommand {
    fn run(&self, modes: &mut Modes, context: &mut Context, _: &[Loss]) -> Outcome {
        let programs = &mut modes.programs;
        let document = &mut context.documents.assignment;
        let content = document.content();
        let chosen = content.chosen();
        let changed = match self.clone() {
            Self::AddCase => {
                let added =
                    content.changed(|assignment| assignment.cases.insert(chosen, content.case().clone()));
                added.map(|content| content.choosing(chosen + 1))
            }
            Self::RemoveCase => content.changed(|assignment| drop(assignment.cases.remove(chosen))),
            Self::Kind { closed, open } => {
                let mut conditions = Conditions { open, ..content.case().conditions() };
                conditions.goal.closed = closed;
                content.with_conditions(&conditions)
            }
            Self::Asks(asks) => content.changed(|assignment| assignment.cases[chosen].asks = asks),
            Self::Points(points) => content.changed(|assignment| assignment.cases[chosen].points = points),
            Self::Input(input) => content.changed(|assignment| assignment.input = input),
            Self::Arguments(arguments) => content.changed(|assignment| assignment.arguments = arguments),
            Self::First(first) => content.changed(|assignment| assignment.first = first),
            Self::Seconds(seconds) => content.changed(|assignment| assignment.seconds = seconds),
            Self::ChooseCase(index) => {
                document.look_at(content.choosing(index));
                programs.selected = None;
                return Ok(Vec::new());
            }
            Self::Mark => return Ok(Vec::from_iter(programs.control(Transport::PlayOrPause, context))),
            Self::ReadAgain => {
                programs.class.clear();
                return Ok(Vec::new());
            }
            Self::Select(run) => {
                programs.selected = run;
                if let Some(run) = run {
                    document.look_at(content.choosing(run.case));
                }
                return Ok(Vec::new());
            }
        };
        document.edit(changed?);
        Ok(Vec::new())
    }
}

/// The mode. Marking goes on behind other tabs, and an edit leaves its marks alone.
#[derive(Default)]
pub struct Programs {
    class: Derived<HandedIn, Class>,
    pub selected: Option<RunId>,
    /// The path of the selected run, once that has one.
    trail: Derived<(RunId, bool), Trail>,
    /// The right answer to the case on the board.
    answer: Derived<(Conditions, Asks), Task<Result<Expected, Undecided>>>,
    /// The assignment as it was when last seen.
    seen: Option<(Edition, Arc<Assignment>)>,
}

impl Programs {
    pub fn class(&self) -> Option<&Class> {
        self.class.get()
    }

    pub fn gradebook(&self) -> Option<&Arc<Gradebook>> {
        self.class()?.gradebook.as_ref()
    }

    fn selected_marks(&self) -> Option<&Marks> {
        self.gradebook()?.students.get(self.selected?.student)
    }

    pub fn selected_result(&self) -> Option<&CaseResult> {
        self.selected_marks()?.cases.get(self.selected?.case)?.as_ref()
    }

    /// Whether the marks are of the assignment as it was before some edit.
    pub fn is_outdated(&self, context: &Context) -> bool {
        let Some(gradebook) = self.gradebook() else { return false };
        let unlabelled =
            Assignment { title: String::new(), note: String::new(), ..gradebook.assignment.clone() };
        self.class().is_some_and(|class| class.has_begun) && unlabelled != **content(context).assignment()
    }

    /// The run so many students further down, and so many cases to the right.
    pub fn run_beside(&self, down: isize, right: isize) -> Option<RunId> {
        let gradebook = self.gradebook()?;
        let Some(RunId { student, case }) = self.selected else { return Some(RunId::default()) };
        Some(RunId {
            student: student.saturating_add_signed(down).min(gradebook.students.len().checked_sub(1)?),
            case: case.saturating_add_signed(right).min(gradebook.case_names.len().checked_sub(1)?),
        })
    }

    /// Each run that has failed, and the first of each student who is not marked, in the table's order.
    fn failures(&self) -> Vec<(usize, usize)> {
        let mut failures = Vec::new();
        for (student, marks) in self.gradebook().iter().flat_map(|book| &book.students).enumerate() {
            for (case, result) in marks.cases.iter().enumerate() {
                let has_failed = result.as_ref().is_some_and(|result| !result.passed());
                if has_failed || (case == 0 && marks.unmarked.is_some()) {
                    failures.push((student, case));
                }
            }
        }
        failures
    }
}

fn content(context: &Context) -> &AssignmentContent {
    context.documents.assignment.content()
}

impl Mode for Programs {
    fn follow(&mut self, context: &Context, is_shown: bool) {
        let assignment = content(context).assignment();
        if let Some(handed_in) = &context.handed_in {
            self.class.follow(handed_in.clone(), is_shown, |handed_in| {
                self.selected = None;
                Some(Class::read(handed_in.path.clone(), &context.waker))
            });
        }
        if let Some(class) = self.class.get_mut() {
            class.poll(assignment);
        }
        // The board shows whatever has just been edited.
        let now = (context.documents.assignment.edition(), assignment.clone());
        if self.seen.as_ref().is_some_and(|(edition, seen)| *edition != now.0 || !Arc::ptr_eq(seen, &now.1)) {
            self.selected = None;
        }
        self.seen = Some(now);

        let path = self.selected_result().and_then(Picture::of).map(|picture| picture.path.clone());
        self.trail.follow((self.selected.unwrap_or_default(), path.is_some()), true, |_| {
            path.map(|path| unwatched(|watch| Trail::of(&path, watch)))
        });
        let case = content(context).case();
        if !is_shown {
            return self.answer.clear();
        }
        self.answer.follow((case.conditions(), case.asks), true, |question| {
            let (conditions, asks) = question.clone();
            Some(Task::spawn(&context.waker, move |outbox| Ok(Expected::of(&conditions, asks, outbox))))
        });
        if let Some(task) = self.answer.get_mut() {
            task.poll();
        }
    }

    fn control(&mut self, transport: Transport, context: &Context) -> Option<Action> {
        let here = self.selected.map(|run| (run.student, run.case));
        let run = match transport {
            Transport::Stop => {
                self.answer.replace(None);
                self.class.get_mut()?.stop();
                return None;
            }
            Transport::PlayOrPause => {
                let class = self.class.get_mut().filter(|class| class.can_be_marked())?;
                class.mark(context.documents.assignment.draft().labelled_assignment()?, &context.waker);
                self.selected = None;
                return None;
            }
            Transport::Back => self.run_beside(0, -1).map(|run| (run.student, run.case)),
            Transport::Forward => self.run_beside(0, 1).map(|run| (run.student, run.case)),
            Transport::NextDeadEnd => self.failures().into_iter().find(|&run| Some(run) > here),
            Transport::PreviousDeadEnd => self.failures().into_iter().rfind(|&run| Some(run) < here),
            Transport::Jump(_) | Transport::PreviousTour | Transport::NextTour => None,
        };
        let (student, case) = run?;
        Some(ProgramsCommand::Select(Some(RunId { student, case })).into())
    }

    fn status(&self, context: &Context, _: bool) -> Status {
        status::of_run(self).unwrap_or_else(|| status::of_case(self, context))
    }

    fn panes<'a>(&'a self, context: &'a Context) -> Vec<Pane<'a>> {
        let mut scene = context.empty_scene(context.documents.assignment.setup());
        let case =
            self.gradebook().zip(self.selected).and_then(|(book, run)| book.assignment.cases.get(run.case));
        if let Some(case) = case {
            let conditions = case.conditions();
            scene.board = case.problem().board();
            scene.start = conditions.start;
            scene.end = conditions.goal.end;
        }
        if let Some(result) = self.selected_result() {
            scene.notation = result.notation();
            if let (Some(picture), Some(trail), Some(case)) = (Picture::of(result), self.trail.get(), case) {
                scene = picture.scene(trail, case);
            }
        }
        Pane::alone(scene)
    }

    fn sheet<'a>(&'a self, context: &'a Context) -> Sheet<'a> {
        let status = self.status(context, false);
        let gradebook =
            self.class().filter(|class| class.has_begun).and_then(|class| class.gradebook.clone());
        Sheet {
            title: context.documents.assignment.label().title.clone(),
            caption: format!("{}: {}", status.headline, status.facts),
            records: gradebook.as_ref().map(|gradebook| gradebook.records()),
            gradebook,
            ..Sheet::default()
        }
    }

    fn describe(&self, context: &Context) -> Description {
        let class = self.class();
        Description {
            notation: self.selected_result().map_or(context.settings.notation, CaseResult::notation),
            tools: if self.selected.is_some() { &[] } else { Tool::ALL },
            is_working: class.is_some_and(Class::is_working)
                || self.answer.get().is_some_and(Task::is_running),
            has_records: class.is_some_and(|class| class.has_begun && !class.is_marking()),
            ..Description::of_board(context.documents.assignment.setup(), context)
        }
    }
}
