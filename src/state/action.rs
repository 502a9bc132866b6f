//! What the views ask of the state, and why the state may not do it.

use std::path::PathBuf;
use std::sync::Arc;

use super::{
    Context, CountAction, DocumentId, Edit, FileAction, LessonAction, ModeKind, Modes, Notice, Opened,
    ProgramAction, Prompt, Saving, Settings, Submission, Tool, Transport,
};
use crate::board::{Phrase, Square};
use crate::grade::Assignment;
use crate::picture::Rect;
use crate::solve::Strategy;
use crate::tour::Transform;

/// Something that the user did, or that follows from it.
#[derive(Clone)]
pub enum Action {
    /// Clicked a square.
    Pick(Square),
    /// Changes the set-up of the document in view.
    Edit(Edit),
    /// Goes on with the drag that made the last edit, so that the two are undone together.
    Amend(Edit),
    /// Turns, mirrors, reverses or restarts the tour in view.
    Transform(Transform),
    Describe {
        title: String,
        note: String,
    },
    Undo,
    Redo,
    /// Puts what was opened into its document, and brings that into view.
    Show(Arc<Opened>),
    /// Adds answers to the class, and brings that into view.
    Mark(Vec<Submission>),
    /// Brings an assignment into view, with its file if it has one.
    OpenAssignment(Arc<Assignment>, Option<PathBuf>),
    /// Brings a zip or a folder of programs into view. Nothing is run.
    HandIn(PathBuf),
    Saved(Saving),
    Tool(Tool),
    Configure(Settings),
    /// Chose a strategy, which may be the chosen one, in place of Another tour.
    Choose(Strategy),
    Program(ProgramAction),
    Enter(ModeKind),
    Command(Arc<dyn Command>),
    Transport(Transport),
    Present(bool),
    /// Brought this part of the board into view, or else the whole.
    ZoomedTo(Option<Rect>),
    Copy(String),
    File(FileAction),
    Count(CountAction),
    Lesson(LessonAction),
    /// Opens a box over the window, or closes it.
    Prompt(Option<Prompt>),
    Notify(Option<Notice>),
    OpenManual,
    Quit,
    /// Several actions in order. If one has to wait, so do those after it.
    Sequence(Pending),
}

/// Something that only one mode does. Each mode has its own type of them.
pub trait Command: Send + Sync {
    fn run(&self, modes: &mut Modes, context: &mut Context, agreed: &[Loss]) -> Outcome;
}

/// The actions that follow from one, or why it has not been carried out.
pub type Outcome = Result<Vec<Action>, Refusal>;

/// Why an action has not been carried out. Nothing has changed.
pub enum Refusal {
    /// It cannot be done, for this reason.
    Impossible(Phrase),
    /// The user has to agree first.
    WouldLose(Loss),
    /// Files are still being written.
    Writing,
}

impl From<Phrase> for Refusal {
    fn from(why: Phrase) -> Self {
        Self::Impossible(why)
    }
}

/// Work that an action would throw away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loss {
    /// With the stamp that it had when the user was asked. If it changes, they are asked again.
    Document(DocumentId, u64),
    /// The count that is running.
    LongCount,
    /// A class's marks that have not been exported.
    Marks,
    /// The answers to the open lesson.
    LessonAnswers,
}

impl Loss {
    /// Fails unless it is among those that the user has `agreed` to.
    pub fn needs_consent(self, agreed: &[Self]) -> Result<(), Refusal> {
        if agreed.contains(&self) { Ok(()) } else { Err(Refusal::WouldLose(self)) }
    }
}

/// Actions that are yet to be carried out.
///
/// Agreeing to a loss does nothing by itself. So if a later question is cancelled, all is as it was.
#[derive(Clone)]
pub struct Pending {
    pub actions: Vec<Action>,
    pub agreed: Vec<Loss>,
}

impl Pending {
    /// The answer Discard.
    pub fn agreeing_to(mut self, loss: Loss) -> Action {
        self.agreed.push(loss);
        Action::Sequence(self)
    }

    /// The answer Save. It brings the document into view first.
    pub fn after_saving(self, document: DocumentId) -> Action {
        let agreed = self.agreed.clone();
        let mut actions = Vec::new();
        if !document.is_in_lesson {
            actions.push(LessonAction::Leave.into());
        }
        actions.push(Action::Enter(ModeKind::home_of(document.kind)));
        actions.push(FileAction::SaveThen(self).into());
        Action::Sequence(Self { actions, agreed })
    }
}

impl From<Vec<Action>> for Action {
    fn from(actions: Vec<Self>) -> Self {
        Self::Sequence(Pending { actions, agreed: Vec::new() })
    }
}

impl<C: Command + 'static> From<C> for Action {
    fn from(command: C) -> Self {
        Self::Command(Arc::new(command))
    }
}

/// Lets each of these types stand wherever an action is wanted.
macro_rules! wrap_in_action {
    ($($inner:ty => $variant:ident,)*) => {
        $(impl From<$inner> for Action {
            fn from(inner: $inner) -> Self {
                Self::$variant(inner.into())
            }
        })*
    };
}

wrap_in_action! {
    Edit => Edit,
    Transport => Transport,
    FileAction => File,
    CountAction => Count,
    LessonAction => Lesson,
    Prompt => Prompt,
    Notice => Notify,
}

impl Settings {
    /// The action of changing some settings.
    pub fn changed(&self, change: impl FnOnce(&mut Self)) -> Action {
        let mut settings = self.clone();
        change(&mut settings);
        Action::Configure(settings)
    }
}
