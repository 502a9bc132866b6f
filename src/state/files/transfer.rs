//! Reading and writing on other threads, and what becomes of the results.

use std::path::{Path, PathBuf};

use super::info::file_name;
use crate::file::{self, Document, Format, Options};
use crate::job::{Job, Outbox};
use crate::state::{Action, FileAction, Mode, Notice, Opened, Purpose, State};
use crate::words::grouped;

/// The clipboard is no place for more squares than this.
const MOST_COPIED: usize = 1000 * 1000;

/// What a task has done, or the cause of its failure.
type Outcome = Result<Done, String>;

#[derive(Clone, Copy)]
enum Verb {
    Open,
    Read,
    Save,
    Export,
    Copy,
}

impl Verb {
    /// As in "cannot open", and as in "Opening".
    fn forms(self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("open", "Opening"),
            Self::Read => ("read", "Reading"),
            Self::Save => ("save", "Saving"),
            Self::Export => ("export", "Exporting"),
            Self::Copy => ("copy", "Copying"),
        }
    }
}

/// File work in progress.
pub struct Transfer {
    verb: Verb,
    object: String,
    /// The revision of the board when the task began.
    revision: u64,
    job: Job<Outcome>,
}

impl Transfer {
    /// What is being done, and how much of it is.
    pub fn progress(&self) -> (String, f32) {
        (format!("{} {}", self.verb.forms().1, self.object), self.job.progress())
    }

    /// Whether its result will replace what is on the board.
    pub fn is_reading(&self) -> bool {
        matches!(self.verb, Verb::Open | Verb::Read)
    }
}

enum Done {
    Read(Box<Opened>, Option<PathBuf>),
    Saved(PathBuf, Box<Document>),
    /// With any warning about the file.
    Exported(PathBuf, Option<String>),
    Copied(String),
}

impl State {
    fn start_task(
        &mut self,
        verb: Verb,
        object: String,
        work: impl FnOnce(&mut Outbox<Outcome>) -> Outcome + Send + 'static,
    ) {
        let job = Job::spawn(&self.waker, |outbox| Ok(work(outbox)));
        self.notice = None;
        self.files.task = Some(Transfer { verb, object, revision: self.files.revision, job });
    }

    pub(crate) fn open(&mut self, path: PathBuf) {
        let path = std::path::absolute(&path).unwrap_or(path);
        self.start_task(Verb::Open, file_name(&path), move |outbox| {
            let bytes = file::read_file(&path).map_err(|error| format!("{error} ({})", path.display()))?;
            let opened = Opened::read(file::import(&bytes, outbox), file_name(&path))?;
            Ok(Done::Read(Box::new(opened), Some(path)))
        });
    }

    pub(crate) fn paste(&mut self, text: String) {
        self.start_task(Verb::Read, "the pasted text".to_owned(), move |outbox| {
            let opened = Opened::read(file::import(text.as_bytes(), outbox), "Pasted text".to_owned())?;
            Ok(Done::Read(Box::new(opened), None))
        });
    }

    pub(crate) fn write(&mut self, purpose: Purpose, path: PathBuf) {
        let (document, path) = (self.document(), std::path::absolute(&path).unwrap_or(path));
        let (verb, format, options) = match purpose {
            Purpose::Export(format, options) => (Verb::Export, format, options),
            Purpose::Open | Purpose::Save => (Verb::Save, Format::Ron, Options::default()),
        };
        self.start_task(verb, file_name(&path), move |outbox| {
            let document = document().map_err(|fault| fault.to_string())?;
            file::write_atomically(&path, |out| format.write(&document, options, out, outbox))
                .map_err(|error| file::cause(&error))?;
            if purpose == Purpose::Save {
                return Ok(Done::Saved(path, Box::new(document)));
            }
            let warning = format.remark_on(&path);
            Ok(Done::Exported(path, warning))
        });
    }

    pub(crate) fn copy_as(&mut self, format: Format) {
        if self.setup.board.size().area() > MOST_COPIED {
            let refusal =
                format!("Copy takes up to {} squares. Export a file instead.", grouped(MOST_COPIED));
            self.notice = Some(Notice::warning(refusal));
            return;
        }
        let document = self.document();
        self.start_task(Verb::Copy, "the tour".to_owned(), move |outbox| {
            let (document, mut text) = (document().map_err(|fault| fault.to_string())?, Vec::new());
            format
                .write(&document, Options::default(), &mut text, outbox)
                .map_err(|error| file::cause(&error))?;
            Ok(Done::Copied(String::from_utf8_lossy(&text).into_owned()))
        });
    }

    /// Takes in the task's result, if it has one, and goes on with what was waiting for it.
    pub(crate) fn poll_files(&mut self) {
        let Some(result) = self.files.task.as_ref().and_then(|task| task.job.poll()) else { return };
        let Some(task) = self.files.task.take() else { return };
        let waiting = self.files.waiting.take();
        match result.unwrap_or_else(|crash| Err(crash.to_string())) {
            Ok(done) => {
                self.finish_task(&task, done);
                if let Some(action) = waiting {
                    self.apply_to_files(action);
                }
            }
            Err(cause) => {
                let refusal = format!("Cannot {} {}: {cause}.", task.verb.forms().0, task.object);
                self.notice = Some(Notice::error(refusal));
            }
        }
    }

    fn finish_task(&mut self, Transfer { object, revision, .. }: &Transfer, done: Done) {
        match done {
            Done::Read(opened, path) => {
                if let Some(path) = &path {
                    self.settings.remember(path);
                }
                match opened.fault.as_ref().filter(|(_, flaw)| flaw.is_damage) {
                    // What is on the board stays, unless the user asks to see the damage.
                    Some((cause, _)) => {
                        let refusal = Notice::error(format!("Cannot open {object}: {cause}."));
                        self.notice = Some(Notice { offer: Some(FileAction::ShowDamaged), ..refusal });
                        self.files.damaged = Some((*opened, path));
                    }
                    None => self.show(*opened, path),
                }
            }
            Done::Saved(path, document) => {
                self.notice = Some(Notice::success(format!("Saved {object}: {}.", document.tour)));
                self.settings.remember(&path);
                if *revision == self.files.revision {
                    let mode = if document.is_game { Mode::Play } else { Mode::Solve };
                    self.files.saved(path, &self.setup, mode);
                }
            }
            Done::Exported(path, warning) => {
                self.notice = Some(match warning {
                    Some(warning) => Notice::warning(format!("Exported {object}. {warning}")),
                    None => Notice::success(format!("Exported {object}.")),
                });
                self.files.folder = path.parent().map(Path::to_owned);
            }
            Done::Copied(text) => self.apply(Action::Copy(text)),
        }
    }
}
