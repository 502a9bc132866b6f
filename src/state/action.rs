//! What the views ask of the state.

use super::{
    CountAction, Edit, ExperimentAction, FileAction, LessonAction, ModeAction, ModeKind, Notice, Prompt,
    Settings, Tool, Transport, TreeAction,
};
use crate::board::Square;
use crate::picture::Rect;
use crate::solve::Strategy;

/// Something that the user did.
#[derive(Clone)]
pub enum Action {
    /// Clicked a square.
    Pick(Square),
    Edit(Edit),
    /// Goes on with the drag that made the last edit, so that the two are undone together.
    Amend(Edit),
    Undo,
    Redo,
    Tool(Tool),
    Configure(Settings),
    Enter(ModeKind),
    InMode(ModeAction),
    Transport(Transport),
    /// Chose a strategy, which may be the chosen one, in place of Another tour.
    Choose(Strategy),
    AnotherTour,
    /// Continues the path on the board by hand.
    PlayOn,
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
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<ModeAction> for Action {
    fn from(action: ModeAction) -> Self {
        Self::InMode(action)
    }
}

impl From<ExperimentAction> for Action {
    fn from(action: ExperimentAction) -> Self {
        ModeAction::Experiment(action).into()
    }
}

impl From<TreeAction> for Action {
    fn from(action: TreeAction) -> Self {
        ModeAction::Tree(action).into()
    }
}

impl From<Transport> for Action {
    fn from(transport: Transport) -> Self {
        Self::Transport(transport)
    }
}

impl From<FileAction> for Action {
    fn from(action: FileAction) -> Self {
        Self::File(action)
    }
}

impl From<CountAction> for Action {
    fn from(action: CountAction) -> Self {
        Self::Count(action)
    }
}

impl From<LessonAction> for Action {
    fn from(action: LessonAction) -> Self {
        Self::Lesson(action)
    }
}

impl From<Prompt> for Action {
    fn from(prompt: Prompt) -> Self {
        Self::Prompt(Some(prompt))
    }
}

impl From<Notice> for Action {
    fn from(notice: Notice) -> Self {
        Self::Notify(Some(notice))
    }
}

impl Settings {
    /// The action of changing some settings.
    pub fn changed(&self, change: impl FnOnce(&mut Self)) -> Action {
        let mut settings = self.clone();
        change(&mut settings);
        Action::Configure(settings)
    }
}
