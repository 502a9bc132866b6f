//! What the user can do about files.

use std::path::PathBuf;

use super::{ClueUse, ExportChoice, GalleryItem, Purpose, file_name};
use crate::file::Format;
use crate::state::{Bookmark, Submission};

/// Something that the user did about files.
#[derive(Clone)]
pub enum FileAction {
    /// Shows a dialog.
    Ask(Purpose),
    /// The dialog found that the system has none.
    NoDialog(Purpose),
    NothingChosen,
    /// `asked` says whether the user has already agreed to replace any file of that name.
    Chose {
        purpose: Purpose,
        path: PathBuf,
        asked: bool,
    },
    Open(PathBuf),
    /// Shows the answer at this place, of a file that holds several.
    ShowAnswer(usize),
    /// Says what a grid with gaps in its numbers is for.
    UseClues(ClueUse),
    /// Goes to Check, and adds these to its table.
    Mark(Vec<Submission>),
    Save,
    Describe {
        title: String,
        note: String,
    },
    Gallery(GalleryItem),
    Lesson(Bookmark),
    Paste(String),
    /// Opens the Export box with these choices, or changes them.
    ChooseExport(ExportChoice),
    /// Copies the path or the table that is on the screen.
    CopyAs(Format),
    CopyPicture(ExportChoice),
    /// Shows a file that was refused for its illegal path, as far as that is right.
    ShowDamaged,
    Quit,
    /// Goes on, after saving or not, with what the question about unsaved work held up.
    SaveThen(Box<FileAction>),
    DiscardThen(Box<FileAction>),
    /// Has the Save that is waiting for a search write the path on the board instead.
    SavePathSoFar,
    /// Cancels the transfer under way.
    Cancel,
}

impl FileAction {
    /// One file is opened. Several files, or a folder, can only be marked.
    pub fn dropped(mut paths: Vec<PathBuf>) -> Self {
        if paths.len() == 1 && !paths[0].is_dir() {
            return Self::Open(paths.remove(0));
        }
        Self::mark(paths)
    }

    pub fn mark(paths: Vec<PathBuf>) -> Self {
        let absolute = paths.into_iter().map(|path| std::path::absolute(&path).unwrap_or(path));
        Self::Mark(absolute.map(Submission::Path).collect())
    }

    /// What the action means in a mode that marks files.
    pub(super) fn for_marking(self) -> Self {
        match self {
            Self::Ask(Purpose::Open) => Self::Ask(Purpose::MarkFiles),
            Self::Open(path) => Self::mark(vec![path]),
            Self::Paste(text) => Self::Mark(vec![Submission::Pasted(text.into())]),
            other => other,
        }
    }

    /// What is waiting to be done, in a few words.
    pub(super) fn to_do(&self) -> String {
        match self {
            Self::Open(path) => format!("open {}", file_name(path)),
            Self::Paste(_) => "read the pasted text".to_owned(),
            Self::Gallery(item) => format!("show {}", item.title()),
            Self::Lesson(_) => "begin the lesson".to_owned(),
            Self::Quit => "quit".to_owned(),
            _ => "go on".to_owned(),
        }
    }

    /// Whether it gives up what is on the board.
    pub(super) fn gives_up_the_board(&self) -> bool {
        matches!(self, Self::Open(_) | Self::Paste(_) | Self::Gallery(_) | Self::Lesson(_) | Self::Quit)
    }
}
