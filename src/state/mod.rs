//! Everything that the window shows, and what each action does to it. It knows nothing of egui.

mod action;
mod counting;
mod document;
mod files;
mod lesson;
mod messages;
pub mod modes;
mod playback;
mod program;
mod recovery;
mod settings;
#[cfg(test)]
mod tests;
mod workspace;

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub use self::action::{Action, Command, Loss, Outcome, Pending, Refusal};
pub use self::counting::{CountAction, CountProgress, Counts, LongCounts, Offer};
pub use self::document::{
    AnyDocument, DocumentId, DocumentKind, Edit, GameContent, Opened, Saving, Setup, Shape, Showing,
    Submission, Tool, TourContent, file_name,
};
pub use self::files::{
    Answers, ClueGrid, ExportChoice, FileAction, Files, GalleryItem, Preview, Progress, Purpose, Source,
};
pub use self::lesson::{Bookmark, COURSE, CardWords, LessonAction, LessonProgress, Lessons, Notebook};
pub use self::messages::{Button, Messages, Notice, Prompt, Request, Status, Tone};
pub use self::modes::{Caption, Description, Details, Mode, ModeKind, Modes, Pane, Table};
pub use self::playback::{MOST_SEEN_WHOLE, NodeId, Playback, Pointed, Run, Transport, TreeAction, name_node};
pub use self::program::{ProgramAction, ProgramChoice};
use self::recovery::Recovery;
pub use self::settings::{Layer, Settings, Speed, Theme, ZoomLevel};
pub use self::workspace::{Context, Workspace};
use crate::board::phrase;
use crate::job::Waker;

/// All that the window shows. It hands each action to the part that the action is for.
pub struct State {
    pub workspace: Workspace,
    pub files: Files,
    pub lessons: Lessons,
    pub messages: Messages,
    pub presenting: bool,
    recovery: Option<Recovery>,
}

impl State {
    /// Empty boards. `waker` is called whenever another thread has news.
    pub fn new(settings: Settings, waker: Waker) -> Self {
        Self {
            workspace: Workspace::new(settings, waker),
            files: Files::default(),
            lessons: Lessons::default(),
            messages: Messages::default(),
            presenting: false,
            recovery: None,
        }
    }

    /// Brings back what the last launch left under `folder`, and from now on keeps a copy of work there.
    pub fn recover_from(&mut self, folder: &Path) {
        self.recovery = Recovery::claim(folder);
        if let Some(recovery) = &mut self.recovery {
            self.messages.notice = recovery.restore(&mut self.workspace, &mut self.lessons);
        }
        self.follow();
    }

    /// Does what the user asked for, and all that follows from it.
    pub fn apply(&mut self, action: Action) {
        let mut actions = VecDeque::from([action]);
        let mut agreed = Vec::new();
        while let Some(action) = actions.pop_front() {
            match self.route(action.clone(), &mut agreed) {
                Ok(next) => actions = next.into_iter().chain(actions).collect(),
                Err(refusal) => {
                    actions.push_front(action);
                    return self.hold_back(Pending { actions: actions.into(), agreed }, refusal);
                }
            }
            self.follow();
        }
    }

    /// Lets `time` pass, and takes in the news from other threads.
    pub fn tick(&mut self, time: Duration) {
        for action in self.files.poll(&mut self.workspace, &mut self.messages) {
            self.apply(action);
        }
        if let Some(ending) = self.workspace.context.long_counts.poll() {
            self.messages.report(ending);
        }
        // Playback holds still under the Export box, so that every choice is of the same step.
        let is_held = matches!(self.messages.prompt, Some(Prompt::Export));
        if !is_held && let Some(action) = self.workspace.advance(time) {
            self.apply(action);
        }
        self.follow();
    }

    /// Whether anything will change even if the user does nothing.
    pub fn is_working(&self) -> bool {
        self.shown().is_moving
            || self.shown().is_working
            || self.context().long_counts.running().is_some()
            || self.lessons.is_working()
            || self.files.is_busy()
    }

    pub fn context(&self) -> &Context {
        &self.workspace.context
    }

    pub fn settings(&self) -> &Settings {
        &self.context().settings
    }

    /// The document in view.
    pub fn document(&self) -> &dyn AnyDocument {
        self.workspace.document()
    }

    /// The board of the document in view, and the conditions on it.
    pub fn setup(&self) -> &Setup {
        self.document().setup()
    }

    /// What the mode in view shows and offers.
    pub fn shown(&self) -> &Description {
        self.workspace.description()
    }

    fn route(&mut self, action: Action, agreed: &mut Vec<Loss>) -> Outcome {
        let view_before = self.workspace.stamp();
        let Self { workspace, files, lessons, messages, .. } = self;
        let mut next = Vec::new();
        match action {
            Action::Pick(square) if lessons.awaits_a_click(workspace) => next = lessons.click(square),
            Action::Pick(square) => next = workspace.pick(square)?,
            Action::Edit(edit) => workspace.edit(&edit, false, agreed)?,
            Action::Amend(edit) => workspace.edit(&edit, true, agreed)?,
            Action::Transform(transform) => workspace.transform(transform)?,
            Action::Describe { title, note } => workspace.document_mut().describe(title, note),
            Action::Undo => workspace.undo(),
            Action::Redo => workspace.redo(),
            Action::Show(opened) => {
                workspace.show(&opened, agreed)?;
                messages.prompt = None;
            }
            Action::Mark(submissions) => {
                next = workspace.mark(submissions);
                messages.prompt = None;
            }
            Action::OpenAssignment(assignment, path) => {
                workspace.context.documents.open_assignment(
                    Arc::unwrap_or_clone(assignment),
                    path,
                    agreed,
                )?;
                workspace.enter(ModeKind::home_of(DocumentKind::Assignment));
            }
            Action::HandIn(path) => {
                files.check_marks_are_kept(&workspace.modes, &workspace.context, agreed)?;
                workspace.hand_in(path);
            }
            Action::Saved(saving) => {
                workspace.context.documents.finish_saving(&saving);
                if let Some(own) = &mut lessons.set_aside {
                    own.documents.finish_saving(&saving);
                }
            }
            Action::Tool(tool) => workspace.context.tool = tool,
            Action::Configure(settings) => workspace.configure(settings),
            Action::Choose(strategy) => workspace.choose(strategy),
            Action::Program(action) => workspace.change_program(action),
            Action::Enter(kind) => workspace.enter(kind),
            Action::Command(command) => {
                next = command.run(&mut workspace.modes, &mut workspace.context, agreed)?;
            }
            Action::Transport(transport) => {
                messages.notice = None;
                if transport == Transport::Stop {
                    lessons.stop();
                }
                next.extend(workspace.control(transport));
            }
            Action::Present(presenting) => self.presenting = presenting,
            Action::ZoomedTo(part) => workspace.context.zoomed_part = part,
            Action::Copy(text) => {
                messages.requests.push(Request::Copy(text));
                messages.notice = Some(Notice::success("Copied."));
            }
            Action::File(action) => next = files.apply(action, workspace, messages),
            Action::Count(action) => {
                let context = &mut workspace.context;
                messages.notice = context.long_counts.apply(action, &context.waker);
            }
            Action::Lesson(action) => {
                next = lessons.apply(action, workspace, agreed)?;
                messages.prompt = None;
            }
            Action::Prompt(prompt) => messages.prompt = prompt,
            Action::Notify(notice) => messages.notice = notice,
            Action::OpenManual => messages.requests.push(Request::Manual),
            Action::Quit => self.quit(agreed)?,
            Action::Sequence(pending) => {
                agreed.extend(pending.agreed);
                next = pending.actions;
            }
        }
        // A message is about what was on the screen.
        if self.workspace.stamp() != view_before {
            self.messages.notice = None;
        }
        Ok(next)
    }

    /// Says why the first of some actions was refused, or keeps them all until it can go on.
    fn hold_back(&mut self, pending: Pending, refusal: Refusal) {
        match refusal {
            Refusal::Impossible(why) => self.messages.notice = Some(Notice::warning(phrase![why, "."])),
            Refusal::Writing => self.files.after_writing(pending),
            Refusal::WouldLose(Loss::Document(id, _)) if self.files.is_saving(id) => {
                self.files.after_writing(pending);
            }
            Refusal::WouldLose(loss) => self.messages.prompt = Some(Prompt::Confirm { loss, pending }),
        }
    }

    /// Brings everything that is derived from the documents up to date.
    fn follow(&mut self) {
        self.workspace.follow();
        self.lessons.follow(&mut self.workspace);
        if let Some(recovery) = &mut self.recovery
            && let Some(failure) = recovery.follow(&self.workspace, &self.lessons)
        {
            self.messages.notice = Some(failure);
        }
    }

    fn quit(&mut self, agreed: &[Loss]) -> Result<(), Refusal> {
        if self.files.is_writing() {
            return Err(Refusal::Writing);
        }
        if self.context().long_counts.running().is_some() {
            Loss::LongCount.needs_consent(agreed)?;
        }
        self.context().documents.check_can_close(agreed)?;
        self.files.check_marks_are_kept(&self.workspace.modes, self.context(), agreed)?;
        if let Some(own) = &self.lessons.set_aside {
            own.documents.check_can_close(agreed)?;
            self.files.check_marks_are_kept(&own.modes, self.context(), agreed)?;
        }
        if let Some(recovery) = self.recovery.take() {
            recovery.end(&self.workspace, &self.lessons);
        }
        self.messages.requests.push(Request::Close);
        Ok(())
    }
}
