//! Everything that the window shows, and what each action does to it. It knows nothing of egui.

mod action;
mod files;
mod lesson;
mod messages;
mod modes;
mod playback;
mod settings;
mod setup;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use self::action::Action;
pub use self::files::{
    ClueUse, DocumentInfo, DocumentKind, ExportChoice, FileAction, Files, GalleryItem, Preview, Progress,
    Purpose, Source, file_name,
};
pub use self::lesson::{Bookmark, COURSE, CardWords, LessonAction, LessonProgress, Lessons};
pub use self::messages::{Messages, Notice, Prompt, Request, Status, Tone};
pub use self::modes::{
    Caption, Chart, CheckAction, Column, CountAction, CountProgress, Counts, Design, ExperimentAction, Help,
    LongCounts, Marking, Mode, ModeAction, ModeContext, ModeKind, Modes, Offer, Order, Pane, PuzzleAction,
    Race, ReadyExperiment, Row, Submission, Table, verdict_name, verdict_tone,
};
pub use self::playback::{MOST_SEEN_WHOLE, NodeId, Playback, Pointed, Run, Transport, TreeAction, name_node};
pub use self::settings::{Layer, Settings, Speed, Theme, ZoomLevel};
pub use self::setup::{Edit, Editor, Setup, Shape, Showing, Tool};
use crate::board::{Board, Notation};
use crate::job::Waker;
use crate::picture::Rect;
use crate::solve::Strategy;

/// The whole program, but for its looks.
pub struct State {
    pub settings: Settings,
    pub editor: Editor,
    pub modes: Modes,
    pub files: Files,
    pub long_counts: LongCounts,
    pub lessons: Lessons,
    pub messages: Messages,
    pub presenting: bool,
    /// The part of the board that is in view, in board coordinates, if the user has zoomed in.
    pub zoomed_part: Option<Rect>,
    waker: Waker,
}

impl State {
    /// An empty board in Solve. `waker` is called whenever another thread has news.
    pub fn new(settings: Settings, waker: Waker) -> Self {
        Self {
            editor: Editor::new(Setup::new(Board::new(settings.size))),
            settings,
            modes: Modes::default(),
            files: Files::default(),
            long_counts: LongCounts::default(),
            lessons: Lessons::default(),
            messages: Messages::default(),
            presenting: false,
            zoomed_part: None,
            waker,
        }
    }

    /// Does what the user asked for.
    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Pick(square) => {
                if !self.answer_by_click(square) {
                    self.pick(square);
                }
            }
            Action::Edit(edit) => self.edit(edit),
            Action::Amend(edit) => self.amend(edit),
            Action::Undo => self.undo(),
            Action::Redo => self.redo(),
            Action::Tool(tool) => self.editor.tool = tool,
            Action::Configure(settings) => self.configure(settings),
            Action::Enter(kind) => self.enter(kind),
            Action::InMode(action) => {
                let (modes, context) = self.modes_mut();
                modes.apply(action, &context);
            }
            Action::Transport(transport) => self.control(transport),
            Action::Choose(strategy) => self.choose(strategy),
            Action::AnotherTour => self.another_tour(),
            Action::PlayOn => self.play_on(),
            Action::Present(presenting) => self.presenting = presenting,
            Action::ZoomedTo(part) => self.zoomed_part = part,
            Action::File(action) => self.apply_to_files(action),
            Action::Count(action) => self.apply_to_long_counts(action),
            Action::Lesson(action) => self.apply_to_lesson(action),
            Action::Copy(text) => self.messages.copy(text),
            Action::Prompt(prompt) => self.messages.prompt = prompt,
            Action::Notify(notice) => self.messages.notice = notice,
        }
        self.follow_setup();
        self.follow_lesson();
        self.update_recovery();
    }

    /// Lets `time` pass, and takes in the news from other threads.
    pub fn tick(&mut self, time: Duration) {
        self.poll_files();
        if let Some(ending) = self.long_counts.poll() {
            self.report(ending);
        }
        self.update_recovery();
        self.follow_setup();
        if self.is_choosing_an_export() {
            return;
        }
        let (modes, context) = self.modes_mut();
        if let Some(action) = modes.shown_mut().advance(time, &context) {
            self.apply(action);
        }
        self.follow_lesson();
    }

    /// The board and the conditions on it.
    pub fn setup(&self) -> &Setup {
        self.editor.setup()
    }

    /// The mode that is shown.
    pub fn mode(&self) -> &dyn Mode {
        self.modes.shown()
    }

    /// The notation of what is on the board, for showing, copying and exporting it.
    pub fn notation(&self) -> Notation {
        self.mode().notation(&self.context())
    }

    /// Whether anything will change even if the user does nothing.
    pub fn is_working(&self) -> bool {
        let is_counting = self.long_counts.running().is_some();
        let is_busy_with_a_card = self.lessons.progress.as_ref().is_some_and(LessonProgress::is_working);
        self.mode().is_moving()
            || is_busy_with_a_card
            || is_counting
            || self.modes.has_background_work()
            || self.files.is_busy()
    }

    /// What a mode needs to answer a question.
    pub fn context(&self) -> ModeContext<'_> {
        ModeContext::new(&self.editor, &self.settings, &self.files, &self.long_counts, &self.waker)
    }

    fn modes_mut(&mut self) -> (&mut Modes, ModeContext<'_>) {
        (
            &mut self.modes,
            ModeContext::new(&self.editor, &self.settings, &self.files, &self.long_counts, &self.waker),
        )
    }

    fn follow_setup(&mut self) {
        let (modes, context) = self.modes_mut();
        modes.follow(&context);
    }

    fn enter(&mut self, kind: ModeKind) {
        if kind != self.modes.kind() {
            self.modes.show(kind);
            self.messages.notice = None;
            self.editor.tool = Tool::Start;
            self.follow_setup();
        }
    }

    fn configure(&mut self, settings: Settings) {
        let method_changed = settings.method != self.settings.method;
        self.settings = settings;
        if method_changed {
            self.edit(Edit::SearchAgain);
        }
    }

    fn choose(&mut self, strategy: Strategy) {
        if strategy != self.settings.method.strategy || self.setup().shuffle.is_some() {
            self.settings.method.strategy = strategy;
            self.edit(Edit::SearchAgain);
        }
    }

    fn another_tour(&mut self) {
        let (modes, context) = self.modes_mut();
        if let Some(action) = modes.solve.ask_for_another(&context) {
            self.apply(action);
        }
    }

    fn control(&mut self, transport: Transport) {
        self.messages.notice = None;
        if transport == Transport::Stop
            && let Some(progress) = &mut self.lessons.progress
        {
            progress.stop();
        }
        let (modes, context) = self.modes_mut();
        if let Some(action) = modes.shown_mut().control(transport, &context) {
            self.apply(action);
        }
    }
}
