//! What the views ask of the state, and what the state asks of the window.

use std::path::PathBuf;

use super::{Calculation, Edit, Entrant, FileAction, Help, Mode, Notice, Purpose, Settings, Tool, Transport};
use crate::board::Square;
use crate::file::{Format, Options};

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
    Mode(Mode),
    Entrants(Vec<Entrant>),
    Transport(Transport),
    Help(Help),
    Count(Calculation),
    /// Continues the path on the board by hand.
    PlayOn,
    Present(bool),
    ShowSums(bool),
    Copy(String),
    File(FileAction),
    /// Opens a box over the window, or closes it.
    Prompt(Option<Prompt>),
    Notify(Option<Notice>),
}

impl From<Edit> for Action {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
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

impl From<Prompt> for Action {
    fn from(prompt: Prompt) -> Self {
        Self::Prompt(Some(prompt))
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

/// A box over the window.
#[derive(Clone)]
pub enum Prompt {
    /// Stands in for a file dialog where the system has none.
    TypePath {
        purpose: Purpose,
        path: String,
    },
    Replace {
        purpose: Purpose,
        path: PathBuf,
    },
    /// Going on with `then` would lose work done by hand.
    Unsaved {
        then: FileAction,
    },
    Notes {
        title: String,
        note: String,
    },
    /// Stands in for the size field while the left panel is away.
    Size(String),
    Export(Format, Options),
    Gallery,
    About,
    Keys,
}

/// Something that only the window can do.
pub enum Request {
    FileDialog { purpose: Purpose, suggestion: PathBuf },
    Copy(String),
    Close,
}
