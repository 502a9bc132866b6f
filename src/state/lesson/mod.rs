//! Lessons: cards above the live board, which set the board up, ask, and then tell.
//!
//! - [`script`] is the file, with its [`view`]s, [`text`]s and [`claim`]s.
//! - A card states no figure itself. It names a [`fact`], and [`findings`] gets that from a real run.
//! - [`staging`] puts a view on the screen.
//! - The [`notebook`] keeps the answers, and [`wording`] keeps English out of lessons in other languages.

mod claim;
mod fact;
mod findings;
mod measures;
mod notebook;
mod progress;
mod script;
mod staging;
#[cfg(test)]
mod tests;
mod text;
mod view;
mod wording;

use std::sync::{Arc, LazyLock};

pub use self::notebook::Notebook;
pub use self::progress::{CardWords, LessonProgress};
pub use self::script::Lesson;
use super::workspace::SetAside;
use super::{Action, FileAction, Loss, Outcome, Refusal, Settings, Status, Tone, Tool, Workspace};
use crate::board::Square;
use crate::words::shortened;

/// The built-in lessons, in order.
pub static COURSE: LazyLock<Vec<Arc<Lesson>>> = LazyLock::new(|| Lesson::built_in().map(Arc::new).collect());

/// Something that the user did about a lesson.
#[derive(Clone)]
pub enum LessonAction {
    Open(Bookmark),
    Back,
    /// Gives the answer away if a question is open, and otherwise goes on.
    Next,
    /// Picks the answer at this place.
    Choose(usize),
    /// Puts the card's view back, after exploring.
    Return,
    Leave,
    /// Puts the student's name on the answers.
    Sign(String),
    SaveAnswers,
    ClearAnswers,
    /// Copies the present view, as a card for a lesson file.
    CopyCard {
        shows_code: bool,
    },
}

/// A place in a lesson.
#[derive(Clone)]
pub struct Bookmark {
    pub lesson: Arc<Lesson>,
    /// The card, from 0. The recap follows the last.
    pub place: usize,
}

impl Bookmark {
    pub fn start_of(lesson: &Arc<Lesson>) -> Self {
        Self { lesson: lesson.clone(), place: 0 }
    }

    /// Such as `Resume Backtracking, card 2`.
    pub fn offer_to_resume(&self) -> String {
        let place =
            if self.is_recap() { "at the recap".to_owned() } else { format!("card {}", self.place + 1) };
        format!("Resume {}, {place}", shortened(&self.lesson.title, 30))
    }

    pub fn is_recap(&self) -> bool {
        self.place == self.lesson.cards.len()
    }

    /// The lesson's place in the course, if it is built in.
    pub fn place_in_course(&self) -> Option<usize> {
        COURSE.iter().position(|lesson| Arc::ptr_eq(lesson, &self.lesson))
    }
}

/// The lesson that is open, or else the one that was left unfinished.
#[derive(Default)]
pub struct Lessons {
    pub progress: Option<LessonProgress>,
    pub left_at: Option<Bookmark>,
    pub notebook: Notebook,
    /// A lesson has documents and settings of its own. The user's wait here.
    pub set_aside: Option<SetAside>,
    /// Goes up whenever the [bookmark](Self::bookmark) moves.
    pub stamp: u64,
}

impl Lessons {
    /// Returns the actions that follow.
    pub fn apply(&mut self, action: LessonAction, workspace: &mut Workspace, agreed: &[Loss]) -> Outcome {
        let mut next = None;
        match (action, &mut self.progress) {
            (LessonAction::Open(at), _) => self.open(at, workspace, agreed)?,
            (LessonAction::CopyCard { shows_code }, _) => {
                return Ok(staging::copy_as_card(workspace, shows_code));
            }
            (_, None) => {}
            (LessonAction::Back, Some(progress)) => next = progress.previous().map(LessonAction::Open),
            (LessonAction::Next, Some(progress)) if progress.is_asking() => {
                progress.give_up(&mut self.notebook);
                next = Some(LessonAction::Return);
            }
            (LessonAction::Next, Some(progress)) => match progress.following() {
                Some(following) => next = Some(LessonAction::Open(following)),
                None => self.leave(None, workspace, agreed)?,
            },
            (LessonAction::Choose(answer), Some(progress)) => {
                if progress.choose(answer, &mut self.notebook) {
                    next = Some(LessonAction::Return);
                }
            }
            (LessonAction::Return, Some(progress)) => staging::stage(&progress.view(), workspace, agreed)?,
            (LessonAction::Sign(name), Some(_)) => self.notebook.sign(&name),
            (LessonAction::SaveAnswers, Some(progress)) => {
                return Ok(vec![FileAction::SaveAnswers(self.notebook.summary(&progress.at.lesson)).into()]);
            }
            (LessonAction::ClearAnswers, Some(progress)) => {
                Loss::LessonAnswers.needs_consent(agreed)?;
                self.notebook.clear(&progress.at.lesson);
            }
            (LessonAction::Leave, Some(progress)) => {
                let at = progress.at.clone();
                self.leave(Some(at), workspace, agreed)?;
            }
        }
        Ok(Vec::from_iter(next.map(Action::from)))
    }

    /// Shows a card. It fails if that would lose work that was done in the lesson.
    pub fn open(&mut self, at: Bookmark, workspace: &mut Workspace, agreed: &[Loss]) -> Result<(), Refusal> {
        if self.set_aside.is_none() {
            self.set_aside = Some(workspace.set_aside());
            workspace.context.settings.sidebar = Some(false);
        }
        let progress = LessonProgress::new(at);
        // The recap leaves the board as the student has it.
        if !progress.at.is_recap() || self.progress.is_none() {
            staging::stage(&progress.view(), workspace, agreed)?;
        }
        self.progress = Some(progress);
        self.left_at = None;
        self.stamp += 1;
        Ok(())
    }

    fn leave(
        &mut self,
        left_at: Option<Bookmark>,
        workspace: &mut Workspace,
        agreed: &[Loss],
    ) -> Result<(), Refusal> {
        workspace.context.documents.check_can_close(agreed)?;
        let settings = self.settings_to_keep(workspace);
        if let Some(own) = self.set_aside.take() {
            workspace.take_back(own);
        }
        workspace.context.settings = settings;
        self.progress = None;
        self.left_at = left_at;
        Ok(())
    }

    /// The card that is shown, or else the one at which a lesson was left.
    pub fn bookmark(&self) -> Option<&Bookmark> {
        self.progress.as_ref().map(|progress| &progress.at).or(self.left_at.as_ref())
    }

    /// The settings, without what a lesson has set.
    pub fn settings_to_keep(&self, workspace: &Workspace) -> Settings {
        let now = workspace.context.settings.clone();
        let Some(own) = &self.set_aside else { return now };
        let Settings { theme, notation, zoom, recent, best_times, .. } = now;
        Settings { theme, notation, zoom, recent, best_times, ..own.settings.clone() }
    }

    /// Whether a lesson is open, and the screen is as its card has it.
    pub fn is_on_script(&self, workspace: &Workspace) -> bool {
        let Some(progress) = &self.progress else { return false };
        progress.at.is_recap() || staging::is_shown(&progress.view(), workspace)
    }

    /// Whether a click on the board would be the answer to the card's question.
    pub fn awaits_a_click(&self, workspace: &Workspace) -> bool {
        let wants_one = self.progress.as_ref().is_some_and(LessonProgress::wants_a_click);
        wants_one && workspace.context.tool == Tool::Start && self.is_on_script(workspace)
    }

    /// Takes a click as an answer, and returns the actions that follow.
    pub fn click(&mut self, square: Square) -> Vec<Action> {
        let is_right =
            self.progress.as_mut().is_some_and(|progress| progress.click(square, &mut self.notebook));
        if is_right { vec![LessonAction::Return.into()] } else { Vec::new() }
    }

    /// Whether the card's facts are still being worked out.
    pub fn is_working(&self) -> bool {
        self.progress.as_ref().is_some_and(LessonProgress::is_working)
    }

    pub fn stop(&mut self) {
        if let Some(progress) = &mut self.progress {
            progress.stop();
        }
    }

    pub fn follow(&mut self, workspace: &mut Workspace) {
        if let Some(progress) = &mut self.progress {
            progress.follow(workspace.context.settings.notation, &workspace.context.waker);
        }
        let is_asking = self.progress.as_ref().is_some_and(LessonProgress::is_asking);
        workspace.hides_the_answer = is_asking && self.is_on_script(workspace);
    }

    /// The words above the board, without what would answer an open question.
    pub fn status(&self, workspace: &Workspace, explaining: bool) -> Status {
        if workspace.description().awaits_a_start && self.is_on_script(workspace) {
            // The card says what to do with the board, so the usual invitation would mislead.
            return Status::new(Tone::Plain, &format!("The {}", workspace.document().setup().board), "", "");
        }
        let mut status = workspace.mode().status(&workspace.context, explaining);
        if workspace.hides_the_answer {
            status.remark.clear();
            status.button = None;
        }
        status
    }
}
