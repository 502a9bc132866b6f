//! Opening and saving, off the UI thread and without losing work.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::timeline::Walk;
use super::{Ending, Notice, Prompt, Request, Run, Setup, State};
use crate::file::{self, Document, Origin};
use crate::job::{Job, Link};
use crate::stop::{Stopped, Watch};
use crate::tour::{Fault, Tour, Trail};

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
    /// Whether the title or note, or the board, was made by hand and so cannot be had with a click.
    described: bool,
    pub(super) painted: bool,
    origin: Option<Origin>,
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
    Saved(Tour),
}

impl Files {
    /// The title, or else the file's name.
    pub fn heading(&self) -> String {
        if self.title.is_empty() { self.name() } else { self.title.clone() }
    }

    /// Whether closing would lose work done by hand.
    pub fn is_at_risk(&self) -> bool {
        self.described || self.painted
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

    fn settle_on(&mut self, path: PathBuf) {
        self.folder = path.parent().map(Path::to_owned);
        self.path = Some(path);
        (self.unsaved, self.described, self.painted) = Default::default();
    }
}

impl State {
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
            FileAction::Open(_) | FileAction::Quit if self.files.is_at_risk() => {
                self.prompt = Some(Prompt::Unsaved { then: action })
            }
            FileAction::SaveThen(then) => {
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
            FileAction::Open(_) | FileAction::Quit => self.leave(action),
            FileAction::Save => match self.files.path.clone() {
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
            _ => self.requests.push(Request::Close),
        }
    }

    fn suggestion(&self, purpose: Purpose) -> PathBuf {
        let folder = self.files.folder.clone().or_else(|| std::env::current_dir().ok()).unwrap_or_default();
        let size = self.setup.board.size();
        match purpose {
            Purpose::Open => folder.join(""),
            Purpose::Save => self
                .files
                .path
                .clone()
                .unwrap_or_else(|| folder.join(format!("tour-{}x{}.ron", size.rows(), size.cols()))),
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
            Ok(Done::Saved(document.tour))
        });
    }

    /// Makes what is to be saved: the run's result once it is known, and until then the path on
    /// the board. On a huge board that takes a while, so it is left to the caller's thread.
    fn document(&self) -> impl FnOnce() -> Result<Document, Fault> + Send + use<> {
        let (run, board) = (self.run.as_ref(), self.setup.board.clone());
        let position = run.map(|run| run.timeline.position().clone());
        let (known, placements) = match run.and_then(Run::ending) {
            Some(Ending::Opened(tour)) => (Some(tour.clone()), 0),
            Some(Ending::Searched(report)) => (report.outcome.path().cloned(), report.placements),
            _ => (None, position.as_ref().map_or(0, |position| position.placements)),
        };
        let position = position.filter(|_| known.is_none());
        let searched =
            run.and_then(|run| run.search.as_ref()).map(|&(_, method)| Origin { method, placements });
        let blank = Document {
            title: self.files.title.clone(),
            note: self.files.note.clone(),
            goal: self.setup.goal(),
            origin: searched.or(self.files.origin),
            tour: Tour::empty(board.clone()),
        };
        move || {
            let on_the_board = position.map(|position| position.trail.to_tour(&board)).transpose()?;
            Ok(Document { tour: known.or(on_the_board).unwrap_or_else(|| Tour::empty(board)), ..blank })
        }
    }

    pub(super) fn poll_files(&mut self) {
        let Some(result) = self.files.task.as_ref().and_then(|task| task.job.poll()) else { return };
        let Some(Task { purpose, path, revision, .. }) = self.files.task.take() else { return };
        let then = self.files.after_saving.take();
        match result.unwrap_or_else(|crash| Err(crash.to_string())) {
            Ok(Done::Opened(opened)) => {
                let (document, walk) = *opened;
                self.show_document(document, walk);
                self.files.settle_on(path);
            }
            Ok(Done::Saved(tour)) => {
                self.notice = Some(Notice::success(format!("Saved {}: {tour}.", file_name(&path))));
                if revision == self.files.revision {
                    self.files.settle_on(path);
                }
                then.into_iter().for_each(|action| self.apply_to_files(action));
            }
            Err(cause) => {
                let verb = if purpose == Purpose::Open { "open" } else { "save" };
                self.notice = Some(Notice::error(format!("Cannot {verb} {}: {cause}.", file_name(&path))));
            }
        }
    }

    fn show_document(&mut self, document: Document, walk: (Walk, Trail)) {
        self.history.record(std::mem::replace(&mut self.setup, Setup::of(&document)));
        let Document { tour, title, note, origin, .. } = document;
        (self.files.title, self.files.note, self.files.origin) = (title, note, origin);
        self.replace_run((!tour.is_empty()).then(|| Run::replay(tour, walk)));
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
