//! The file behind the board, and the questions that keep work from being lost.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::tasks::FileTask;
use super::{Exhibit, Mode, Opened, Prompt, Request, Setup, State};
use crate::board::{Board, Square};
use crate::file::{Format, Options};
use crate::words::shortened;

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
    Export(Format, Options),
}

impl Purpose {
    pub fn extension(self) -> &'static str {
        if let Self::Export(format, _) = self { format.extension() } else { "ron" }
    }

    /// Whether a file of this name can be taken for what is to be written.
    fn suits(self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(self.extension()))
    }
}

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
    Save,
    Describe {
        title: String,
        note: String,
    },
    Exhibit(Exhibit),
    Paste(String),
    CopyAs(Format),
    /// Shows a file that was refused for its illegal path, as far as that is right.
    ShowDamaged,
    Quit,
    /// Goes on, after saving or not, with what the question about unsaved work held up.
    SaveThen(Box<FileAction>),
    DiscardThen(Box<FileAction>),
    Cancel,
}

/// The file behind the board, and any reading or writing under way.
#[derive(Default)]
pub struct Files {
    pub path: Option<PathBuf>,
    pub title: String,
    pub note: String,
    /// Whether there is something on the board that no file holds.
    pub unsaved: bool,
    /// Whether the title or note has been changed by hand.
    described: bool,
    /// The board and the game that can be had again, from a file or a menu.
    kept_board: Option<Board>,
    kept_game: Arc<[Square]>,
    /// The mode in which Save writes to the file. A search is not saved over a game, nor a game over
    /// a search, and nothing over a file that was imported or only partly shown.
    saves_in: Option<Mode>,
    /// What to call the board, if no file is behind it.
    source: Option<String>,
    pub(super) folder: Option<PathBuf>,
    /// A file that was refused for its illegal path.
    pub(super) damaged: Option<(Opened, Option<PathBuf>)>,
    pub(super) task: Option<FileTask>,
    /// What is to be done once the task has succeeded.
    pub(super) waiting: Option<FileAction>,
    /// Counts changes, so that a save that ends late does not vouch for newer work.
    pub(super) revision: u64,
}

impl Files {
    /// The title, or else the file's name.
    pub fn heading(&self) -> String {
        if self.title.is_empty() { self.name() } else { shortened(&self.title, 120) }
    }

    /// As much of the note as a window has use for.
    pub fn note_start(&self) -> String {
        shortened(&self.note, 2000)
    }

    pub fn name(&self) -> String {
        self.path.as_deref().map(file_name).or(self.source.clone()).unwrap_or("Untitled".to_owned())
    }

    pub(super) fn describes_game(&self) -> bool {
        self.described || (self.path.is_some() && self.saves_in == Some(Mode::Play))
    }

    /// What is being done, and how much of it is.
    pub fn progress(&self) -> Option<(String, f32)> {
        self.task.as_ref().map(FileTask::progress)
    }

    /// A new search is not the old file's tour, so Save must not write over that file.
    pub(super) fn begin_new_document(&mut self) {
        self.path = None;
        self.source = None;
        if !self.described {
            self.title.clear();
            self.note.clear();
        }
        self.touch();
    }

    pub(super) fn touch(&mut self) {
        self.unsaved = true;
        self.revision += 1;
        // A file that is still being opened would wipe out what the user has just done.
        self.task.take_if(|task| task.is_reading());
    }

    pub(super) fn keep_board(&mut self, board: Board) {
        self.kept_board = Some(board);
    }

    /// Takes on a document that has just been put on the board.
    pub(super) fn adopt(&mut self, opened: &Opened, setup: &Setup, path: Option<PathBuf>) {
        self.described = false;
        self.recall(opened);
        self.settle_on(path, setup, !setup.played.is_empty());
        self.unsaved = self.path.is_none() && opened.name.is_some();
        if opened.fault.is_some() {
            // The board holds only the legal part, which must not be saved over the whole.
            self.saves_in = None;
        }
    }

    /// Takes a document back after an undo. Its file may have changed since, so Save will ask.
    pub(super) fn recall(&mut self, opened: &Opened) {
        self.begin_new_document();
        self.source = opened.name.clone();
        if !self.described {
            self.title = opened.document.title.clone();
            self.note = opened.document.note.clone();
        }
    }

    pub(super) fn settle_on(&mut self, path: Option<PathBuf>, setup: &Setup, holds_game: bool) {
        self.folder = path.as_deref().and_then(Path::parent).map(Path::to_owned).or(self.folder.take());
        let mode = if holds_game { Mode::Play } else { Mode::Solve };
        self.saves_in = path.as_deref().is_some_and(|path| Purpose::Save.suits(path)).then_some(mode);
        self.path = path;
        self.unsaved = false;
        self.described = false;
        self.keep_board(setup.board.clone());
        if holds_game {
            self.kept_game = setup.played.clone();
        }
    }
}

impl State {
    /// Whether closing would lose work done by hand.
    pub fn is_at_risk(&self) -> bool {
        let painted =
            !self.setup.board.is_full() && self.files.kept_board.as_ref() != Some(&self.setup.board);
        self.files.described || painted || self.has_unsaved_game()
    }

    fn has_unsaved_game(&self) -> bool {
        self.setup.played.len() > 1 && self.setup.played != self.files.kept_game
    }

    /// The file that Save would write to.
    fn own_file(&self) -> Option<PathBuf> {
        self.files.path.clone().filter(|_| self.files.saves_in == Some(self.mode))
    }

    pub(super) fn apply_to_files(&mut self, action: FileAction) {
        // Closing the window or dropping a file keeps a note that is being typed.
        if let (Some(Prompt::Notes { title, note }), false) =
            (self.prompt.take(), matches!(action, FileAction::Describe { .. }))
        {
            self.apply_to_files(FileAction::Describe { title, note });
        }
        let writing = self.files.task.as_ref().is_some_and(|task| !task.is_reading());
        match action {
            FileAction::Cancel => (self.files.task, self.files.waiting) = (None, None),
            FileAction::NothingChosen => self.files.waiting = None,
            // One thing at a time: starting another task would cancel the write.
            FileAction::Open(_)
            | FileAction::Paste(_)
            | FileAction::CopyAs(_)
            | FileAction::Quit
            | FileAction::Save
            | FileAction::Chose { .. }
                if writing =>
            {
                self.files.waiting = Some(action);
            }
            FileAction::Open(_) | FileAction::Paste(_) | FileAction::Exhibit(_) | FileAction::Quit
                if self.is_at_risk() =>
            {
                self.prompt = Some(Prompt::Unsaved { then: action });
            }
            FileAction::SaveThen(then) => {
                if self.has_unsaved_game() {
                    self.enter(Mode::Play);
                }
                self.apply_to_files(FileAction::Save);
                self.files.waiting = Some(*then);
            }
            FileAction::DiscardThen(then) => self.leave(*then),
            FileAction::Ask(purpose) => {
                self.requests.push(Request::FileDialog { purpose, suggestion: self.suggestion(purpose) });
            }
            FileAction::NoDialog(purpose) => {
                self.prompt =
                    Some(Prompt::TypePath { purpose, path: self.suggestion(purpose).display().to_string() });
            }
            FileAction::Chose { purpose: Purpose::Open, path, .. } => {
                self.apply_to_files(FileAction::Open(path));
            }
            FileAction::Chose { purpose, path, asked } => self.save_as(purpose, path, asked),
            FileAction::Open(_) | FileAction::Paste(_) | FileAction::Exhibit(_) | FileAction::Quit => {
                self.leave(action);
            }
            FileAction::CopyAs(format) => self.copy_as(format),
            FileAction::ShowDamaged => {
                if let Some((opened, path)) = self.files.damaged.take() {
                    self.show(opened, path);
                }
            }
            FileAction::Save => match self.own_file() {
                Some(path) => self.write(Purpose::Save, path),
                None => self.apply_to_files(FileAction::Ask(Purpose::Save)),
            },
            FileAction::Describe { title, note } => {
                if (title.clone(), note.clone()) != self.description() {
                    self.files.title = title;
                    self.files.note = note;
                    self.files.described = true;
                    self.files.touch();
                }
            }
        }
    }

    /// Goes on with an action that gives up what is on the board.
    fn leave(&mut self, action: FileAction) {
        match action {
            FileAction::Open(path) => self.open(path),
            FileAction::Paste(text) => self.paste(text),
            FileAction::Exhibit(exhibit) => self.exhibit(exhibit),
            _ => self.requests.push(Request::Close),
        }
    }

    fn suggestion(&self, purpose: Purpose) -> PathBuf {
        let folder = self.files.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let size = self.setup.board.size();
        let kind = if self.mode == Mode::Play { "game" } else { "tour" };
        let path = self
            .own_file()
            .unwrap_or_else(|| folder.join(format!("{kind}-{}x{}.ron", size.rows(), size.cols())));
        if purpose == Purpose::Open { folder.join("") } else { path.with_extension(purpose.extension()) }
    }

    fn save_as(&mut self, purpose: Purpose, mut path: PathBuf, mut asked: bool) {
        if !path.is_dir() && !purpose.suits(&path) {
            // Any question that the dialog asked was about another file.
            path.add_extension(purpose.extension());
            asked = false;
        }
        if !asked && path.is_file() {
            self.prompt = Some(Prompt::Replace { purpose, path });
        } else {
            self.write(purpose, path);
        }
    }
}

pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
