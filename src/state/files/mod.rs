//! The file behind the board, and the questions that keep work from being lost.

pub mod draft;
pub mod gallery;
pub mod info;
pub mod transfer;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::transfer::Transfer;
use super::{DocumentInfo, GalleryItem, Mode, Opened, Prompt, Request, Setup, State};
use crate::board::{Board, Square};
use crate::file::{Format, Options};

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
    pub(crate) fn suits(self, path: &Path) -> bool {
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
    Gallery(GalleryItem),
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

/// The files behind the board, and any reading or writing under way.
#[derive(Default)]
pub struct Files {
    pub tour: DocumentInfo,
    pub game: DocumentInfo,
    /// The board and the game that can be had again, from a file or a menu.
    kept_board: Option<Board>,
    kept_game: Arc<[Square]>,
    pub(crate) folder: Option<PathBuf>,
    /// A file that was refused for its illegal path.
    pub(crate) damaged: Option<(Opened, Option<PathBuf>)>,
    pub(crate) task: Option<Transfer>,
    /// What is to be done once the task has succeeded.
    pub(crate) waiting: Option<FileAction>,
    /// Counts changes, so that a save that ends late does not vouch for newer work.
    pub(crate) revision: u64,
}

impl Files {
    /// What is being done, and how much of it is.
    pub fn progress(&self) -> Option<(String, f32)> {
        self.task.as_ref().map(Transfer::progress)
    }

    fn info_mut(&mut self, mode: Mode) -> &mut DocumentInfo {
        if mode == Mode::Play { &mut self.game } else { &mut self.tour }
    }

    /// Notes a change to what is shown in a mode.
    pub(crate) fn touch(&mut self, mode: Mode) {
        self.info_mut(mode).is_unsaved = true;
        self.revision += 1;
        // A file that is still being opened would wipe out what the user has just done.
        self.task.take_if(|task| task.is_reading());
    }

    pub(crate) fn keep_board(&mut self, board: Board) {
        self.kept_board = Some(board);
    }

    /// Takes on a document that has just been put on the board, to be shown in `mode`.
    pub(crate) fn adopt(&mut self, info: DocumentInfo, setup: &Setup, mode: Mode) {
        self.touch(mode);
        self.keep(setup, info.path.as_deref(), mode);
        self.tour = DocumentInfo::default();
        self.game = DocumentInfo::default();
        *self.info_mut(mode) = info;
    }

    /// Notes that what is shown in `mode` has been saved.
    pub(crate) fn saved(&mut self, path: PathBuf, setup: &Setup, mode: Mode) {
        self.keep(setup, Some(&path), mode);
        self.info_mut(mode).saved_to(path);
    }

    fn keep(&mut self, setup: &Setup, path: Option<&Path>, mode: Mode) {
        if let Some(folder) = path.and_then(Path::parent) {
            self.folder = Some(folder.to_owned());
        }
        self.keep_board(setup.board.clone());
        if mode == Mode::Play {
            self.kept_game = setup.played.clone();
        }
    }
}

impl State {
    /// The game's info in Play, and the tour's everywhere else.
    pub fn info(&self) -> &DocumentInfo {
        if self.mode == Mode::Play { &self.files.game } else { &self.files.tour }
    }

    /// Whether closing would lose work done by hand.
    pub fn is_at_risk(&self) -> bool {
        let painted =
            !self.setup.board.is_full() && self.files.kept_board.as_ref() != Some(&self.setup.board);
        self.files.tour.is_described || painted || self.has_unsaved_game()
    }

    fn has_unsaved_game(&self) -> bool {
        self.files.game.is_described
            || (self.setup.played.len() > 1 && self.setup.played != self.files.kept_game)
    }

    fn describe(&mut self, title: String, note: String) {
        if (&title, &note) == (&self.info().title, &self.info().note) {
            return;
        }
        // If Undo has to bring the opened tour back, it should be under this title.
        if let Some(opened) = self.setup.opened.as_mut().filter(|_| self.mode != Mode::Play) {
            let document = &mut Arc::make_mut(opened).document;
            document.title.clone_from(&title);
            document.note.clone_from(&note);
        }
        self.files.info_mut(self.mode).describe(title, note);
        self.files.touch(self.mode);
    }

    pub(crate) fn apply_to_files(&mut self, action: FileAction) {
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
            FileAction::Open(_) | FileAction::Paste(_) | FileAction::Gallery(_) | FileAction::Quit
                if self.is_at_risk() =>
            {
                self.prompt = Some(Prompt::Unsaved { then: action });
            }
            FileAction::SaveThen(then) => {
                if self.has_unsaved_game() {
                    self.enter(Mode::Play);
                } else if self.files.tour.is_described {
                    self.enter(Mode::Solve);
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
            FileAction::Open(_) | FileAction::Paste(_) | FileAction::Gallery(_) | FileAction::Quit => {
                self.leave(action);
            }
            FileAction::CopyAs(format) => self.copy_as(format),
            FileAction::ShowDamaged => {
                if let Some((opened, path)) = self.files.damaged.take() {
                    self.show(opened, path);
                }
            }
            FileAction::Save => match self.info().own_file() {
                Some(path) => self.write(Purpose::Save, path),
                None => self.apply_to_files(FileAction::Ask(Purpose::Save)),
            },
            FileAction::Describe { title, note } => self.describe(title, note),
        }
    }

    /// Goes on with an action that gives up what is on the board.
    fn leave(&mut self, action: FileAction) {
        match action {
            FileAction::Open(path) => self.open(path),
            FileAction::Paste(text) => self.paste(text),
            FileAction::Gallery(exhibit) => self.exhibit(exhibit),
            _ => self.requests.push(Request::Close),
        }
    }

    fn suggestion(&self, purpose: Purpose) -> PathBuf {
        let folder = self.files.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let size = self.setup.board.size();
        let kind = if self.mode == Mode::Play { "game" } else { "tour" };
        let path = self
            .info()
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
