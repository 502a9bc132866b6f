//! Lessons: cards above the live board, which set the board up, ask, and then tell.
//!
//! - [`script`] is the file, with its [`view`]s, [`text`]s and [`claim`]s.
//! - A card states no figure itself. It names a [`fact`], and [`findings`] gets that from a real run.
//! - [`staging`] puts a view on the screen.

mod claim;
mod fact;
mod findings;
mod measures;
mod progress;
mod reasons;
mod script;
mod spoilers;
mod staging;
#[cfg(test)]
mod tests;
mod text;
mod view;

use std::sync::{Arc, LazyLock};

pub use self::progress::{CardWords, LessonProgress};
pub use self::script::Lesson;
use super::{ModeKind, Settings, Setup, State, Tool};
use crate::board::Square;

/// The built-in lessons, in order.
pub static COURSE: LazyLock<Vec<Arc<Lesson>>> = LazyLock::new(|| Lesson::built_in().map(Arc::new).collect());

/// Something that the user did about the lesson that is open.
#[derive(Clone, Copy)]
pub enum LessonAction {
    Back,
    /// Gives the answer away if a question is open, and otherwise goes on.
    Next,
    /// Picks the answer at this place.
    Choose(usize),
    /// Puts the card's view back, after exploring.
    Return,
    Leave,
    /// Copies the present view, as a card for a lesson file.
    CopyCard {
        shows_code: bool,
    },
}

/// A place in a lesson.
#[derive(Clone)]
pub struct Bookmark {
    pub lesson: Arc<Lesson>,
    /// The card, from 0.
    pub place: usize,
}

impl Bookmark {
    pub fn start_of(lesson: &Arc<Lesson>) -> Self {
        Self { lesson: lesson.clone(), place: 0 }
    }

    /// The lesson's place in the course, if it is built in.
    fn place_in_course(&self) -> Option<usize> {
        COURSE.iter().position(|lesson| Arc::ptr_eq(lesson, &self.lesson))
    }
}

/// The lesson that is open, or else the one that was left unfinished.
#[derive(Default)]
pub struct Lessons {
    pub progress: Option<LessonProgress>,
    pub left_at: Option<Bookmark>,
    own: Option<OwnWork>,
}

/// What the user had before the lesson, and gets back after it.
struct OwnWork {
    settings: Settings,
    setup: Setup,
    mode: ModeKind,
}

impl State {
    pub(super) fn open_lesson(&mut self, at: Bookmark) {
        if self.lessons.own.is_none() {
            let own = OwnWork {
                settings: self.settings.clone(),
                setup: self.setup().clone(),
                mode: self.modes.kind(),
            };
            self.lessons.own = Some(own);
            self.settings.sidebar = Some(false);
        }
        self.lessons.left_at = None;
        self.messages.prompt = None;
        let progress = LessonProgress::new(at);
        self.stage(&progress.view());
        self.lessons.progress = Some(progress);
    }

    pub(super) fn apply_to_lesson(&mut self, action: LessonAction) {
        if let LessonAction::CopyCard { shows_code } = action {
            return self.copy_as_card(shows_code);
        }
        let Some(progress) = &mut self.lessons.progress else { return };
        let Bookmark { lesson, place } = progress.at.clone();
        match action {
            LessonAction::Back if place > 0 => self.open_lesson(Bookmark { lesson, place: place - 1 }),
            LessonAction::Next if progress.is_asking() => {
                progress.give_up();
                self.stage_card();
            }
            LessonAction::Next => match progress.following() {
                Some(next) => self.open_lesson(next),
                None => self.leave_lesson(None),
            },
            LessonAction::Choose(answer) => {
                if progress.choose(answer) {
                    self.stage_card();
                }
            }
            LessonAction::Return => self.stage_card(),
            LessonAction::Leave => self.leave_lesson(Some(Bookmark { lesson, place })),
            LessonAction::Back | LessonAction::CopyCard { .. } => {}
        }
    }

    /// Takes a click as an answer, if the card is waiting for one. Returns whether it did.
    pub(super) fn answer_by_click(&mut self, square: Square) -> bool {
        let can_answer = self.is_on_script() && self.editor.tool == Tool::Start;
        let Some(progress) = &mut self.lessons.progress else { return false };
        if !can_answer || !progress.wants_a_click() {
            return false;
        }
        if progress.click(square) {
            self.stage_card();
        }
        true
    }

    /// Puts the card's view on the screen, with whatever its answer has revealed.
    fn stage_card(&mut self) {
        let Some(progress) = &self.lessons.progress else { return };
        let view = progress.view();
        self.stage(&view);
    }

    fn leave_lesson(&mut self, left_at: Option<Bookmark>) {
        self.settings = self.settings_to_keep();
        let own = self.lessons.own.take();
        self.lessons = Lessons { left_at, ..Lessons::default() };
        let Some(OwnWork { setup, mode, .. }) = own else { return };
        self.take_setup(setup);
        self.enter(mode);
    }

    /// The settings, without what a lesson has set.
    pub fn settings_to_keep(&self) -> Settings {
        let Some(OwnWork { settings: own, .. }) = &self.lessons.own else { return self.settings.clone() };
        let Settings { theme, notation, zoom, size, rectangle, .. } = self.settings;
        Settings {
            theme,
            notation,
            zoom,
            size,
            rectangle,
            recent: self.settings.recent.clone(),
            ..own.clone()
        }
    }

    /// Whether the board is empty, and there is nothing else to say about it.
    pub fn offers_first_lesson(&self) -> bool {
        let is_empty =
            self.modes.kind() == ModeKind::Solve && *self.setup() == Setup::new(self.setup().board.clone());
        is_empty && self.setup().board.is_full() && self.lessons.progress.is_none() && !self.presenting
    }

    /// Whether a lesson is open, and the screen is as its card has it.
    pub fn is_on_script(&self) -> bool {
        self.lessons.progress.as_ref().is_some_and(|progress| self.shows(&progress.view()))
    }

    pub(super) fn follow_lesson(&mut self) {
        if let Some(progress) = &mut self.lessons.progress {
            progress.follow(self.settings.notation, &self.waker);
        }
    }
}
