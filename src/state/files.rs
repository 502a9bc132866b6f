//! Opening and saving, off the UI thread and without losing work.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::timeline::Walk;
use super::{Exhibit, Mode, Notice, Prompt, Request, Setup, State};
use crate::board::{Board, Square};
use crate::file::{self, Document, Origin};
use crate::job::{Job, Link};
use crate::stop::{Stopped, Watch};
use crate::tour::Trail;

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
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
    /// The file holds a game, so a search must not be saved over it, and the other way round.
    holds_game: bool,
    pub(super) origin: Option<Origin>,
    folder: Option<PathBuf>,
    task: Option<Task>,
    after_saving: Option<FileAction>,
    /// Counts changes, so that a save that ends late does not vouch for newer work.
    revision: u64,
}

struct Task {
    purpose: Purpose,
    path: PathBuf,
    revision: u64,
    job: Job<Result<Done, String>>,
}

enum Done {
    Opened(Box<(Document, (Walk, Trail))>),
    Saved(Box<Document>),
}

impl Files {
    /// The title, or else the file's name.
    pub fn heading(&self) -> String {
        if self.title.is_empty() { self.name() } else { self.title.chars().take(120).collect() }
    }

    /// As much of the note as a window has use for.
    pub fn note_start(&self) -> String {
        self.note.chars().take(2000).collect()
    }

    pub fn name(&self) -> String {
        self.path.as_deref().map_or_else(|| "Untitled".to_owned(), file_name)
    }

    /// What is being done, and how much of it is.
    pub fn progress(&self) -> Option<(String, f32)> {
        let task = self.task.as_ref()?;
        let verb = if task.purpose == Purpose::Open { "Opening" } else { "Saving" };
        Some((format!("{verb} {}", file_name(&task.path)), task.job.progress()))
    }

    /// A new search is not the old file's tour, so Save must not write over that file.
    pub(super) fn begin_new_document(&mut self) {
        (self.path, self.origin) = (None, None);
        if !self.described {
            (self.title, self.note) = Default::default();
        }
        self.touch();
    }

    pub(super) fn touch(&mut self) {
        self.unsaved = true;
        self.revision += 1;
        // A file that is still being opened would wipe out what the user has just done.
        self.task.take_if(|task| task.purpose == Purpose::Open);
    }

    pub(super) fn keep_board(&mut self, board: Board) {
        self.kept_board = Some(board);
    }

    /// Takes on a document that has just been put on the board.
    pub(super) fn adopt(&mut self, document: &Document, setup: &Setup, path: Option<PathBuf>) {
        (self.title, self.note, self.origin) =
            (document.title.clone(), document.note.clone(), document.origin);
        self.touch();
        self.settle_on(path, setup, !setup.played.is_empty());
    }

    fn settle_on(&mut self, path: Option<PathBuf>, setup: &Setup, holds_game: bool) {
        self.folder = path.as_deref().and_then(Path::parent).map(Path::to_owned).or(self.folder.take());
        (self.path, self.holds_game, self.unsaved, self.described) = (path, holds_game, false, false);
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
        self.files.path.clone().filter(|_| {
            if self.files.holds_game { self.mode == Mode::Play } else { self.mode == Mode::Solve }
        })
    }

    pub(super) fn apply_to_files(&mut self, action: FileAction) {
        self.prompt = None;
        let writing = self.files.task.as_ref().is_some_and(|task| task.purpose != Purpose::Open);
        match action {
            FileAction::Cancel => (self.files.task, self.files.after_saving) = (None, None),
            FileAction::NothingChosen => self.files.after_saving = None,
            // One thing at a time: starting another task would cancel the write.
            FileAction::Open(_) | FileAction::Quit | FileAction::Save | FileAction::Chose { .. }
                if writing =>
            {
                self.files.after_saving = Some(action);
            }
            FileAction::Open(_) | FileAction::Exhibit(_) | FileAction::Quit if self.is_at_risk() => {
                self.prompt = Some(Prompt::Unsaved { then: action })
            }
            FileAction::SaveThen(then) => {
                if self.has_unsaved_game() {
                    self.enter(Mode::Play);
                }
                self.apply_to_files(FileAction::Save);
                self.files.after_saving = Some(*then);
            }
            FileAction::DiscardThen(then) => self.leave(*then),
            FileAction::Ask(purpose) => {
                self.requests.push(Request::FileDialog { purpose, suggestion: self.suggestion(purpose) })
            }
            FileAction::NoDialog(purpose) => {
                self.prompt =
                    Some(Prompt::TypePath { purpose, path: self.suggestion(purpose).display().to_string() });
            }
            FileAction::Chose { purpose: Purpose::Open, path, .. } => {
                self.apply_to_files(FileAction::Open(path))
            }
            FileAction::Chose { purpose, path, asked } => self.save_as(purpose, path, asked),
            FileAction::Open(_) | FileAction::Exhibit(_) | FileAction::Quit => self.leave(action),
            FileAction::Save => match self.own_file() {
                Some(path) => self.save(path),
                None => self.apply_to_files(FileAction::Ask(Purpose::Save)),
            },
            FileAction::Describe { title, note } => {
                if (&title, &note) != (&self.files.title, &self.files.note) {
                    (self.files.title, self.files.note) = (title, note);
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
            FileAction::Exhibit(exhibit) => self.exhibit(exhibit),
            _ => self.requests.push(Request::Close),
        }
    }

    fn suggestion(&self, purpose: Purpose) -> PathBuf {
        let folder = self.files.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let size = self.setup.board.size();
        match purpose {
            Purpose::Open => folder.join(""),
            Purpose::Save => {
                let kind = if self.mode == Mode::Play { "game" } else { "tour" };
                self.own_file()
                    .unwrap_or_else(|| folder.join(format!("{kind}-{}x{}.ron", size.rows(), size.cols())))
            }
        }
    }

    fn start_task(
        &mut self,
        purpose: Purpose,
        path: PathBuf,
        work: impl FnOnce(&Path, &mut Link<Result<Done, String>>) -> Result<Done, String> + Send + 'static,
    ) {
        let path = std::path::absolute(&path).unwrap_or(path);
        let job = Job::spawn(&self.waker, {
            let path = path.clone();
            move |link| Ok(work(&path, link))
        });
        self.notice = None;
        self.files.task = Some(Task { purpose, path, revision: self.files.revision, job });
    }

    fn open(&mut self, path: PathBuf) {
        self.start_task(Purpose::Open, path, |path, link| {
            let document = Document::open(path).map_err(|error| error.to_string())?;
            let walk = Walk::prepare(document.tour.clone(), link).map_err(|Stopped| "it was stopped")?;
            Ok(Done::Opened(Box::new((document, walk))))
        });
    }

    fn save_as(&mut self, purpose: Purpose, mut path: PathBuf, mut asked: bool) {
        if !path.is_dir() && !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        {
            // Any question that the dialog asked was about another file.
            path.add_extension("ron");
            asked = false;
        }
        if !asked && path.is_file() {
            self.prompt = Some(Prompt::Replace { purpose, path });
        } else {
            self.save(path);
        }
    }

    fn save(&mut self, path: PathBuf) {
        let document = self.document();
        self.start_task(Purpose::Save, path, |path, link| {
            let document = document().map_err(|fault| fault.to_string())?;
            let expected = document.tour.len();
            let write =
                |out: &mut dyn Write| document.write_ron(Watched { out, watch: link, written: 0, expected });
            file::write_atomically(path, write).map_err(|error| file::cause(&error))?;
            Ok(Done::Saved(Box::new(document)))
        });
    }

    pub(super) fn poll_files(&mut self) {
        let Some(result) = self.files.task.as_ref().and_then(|task| task.job.poll()) else { return };
        let Some(Task { purpose, path, revision, .. }) = self.files.task.take() else { return };
        let then = self.files.after_saving.take();
        match result.unwrap_or_else(|crash| Err(crash.to_string())) {
            Ok(Done::Opened(opened)) => {
                let (document, walk) = *opened;
                self.show_document(document, walk, Some(path));
            }
            Ok(Done::Saved(document)) => {
                self.notice =
                    Some(Notice::success(format!("Saved {}: {}.", file_name(&path), document.tour)));
                if revision == self.files.revision {
                    self.files.settle_on(Some(path), &self.setup, document.is_game);
                }
                then.into_iter().for_each(|action| self.apply_to_files(action));
            }
            Err(cause) => {
                let verb = if purpose == Purpose::Open { "open" } else { "save" };
                self.notice = Some(Notice::error(format!("Cannot {verb} {}: {cause}.", file_name(&path))));
            }
        }
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// A writer that reports progress, and fails once it is stopped, so that nothing is put in place.
struct Watched<'a, W> {
    out: &'a mut dyn Write,
    watch: &'a mut W,
    written: usize,
    expected: usize,
}

impl<W: Watch> Write for Watched<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.written += bytes.len();
        let done = self.written as f32 / self.expected.max(self.written).max(1) as f32;
        self.watch.progress(done).map_err(|Stopped| io::Error::other("it was stopped"))?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
