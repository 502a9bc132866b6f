//! Reading and writing on other threads, and what becomes of the results.

use std::path::{Path, PathBuf};

use super::files::file_name;
use super::timeline::Walk;
use super::{Action, FileAction, Notice, Purpose, State};
use crate::file::{self, Document, Flaw, Format, Import, Options, ReadError};
use crate::job::{Job, Link};
use crate::stop::Stopped;
use crate::tour::Trail;
use crate::words::grouped;

/// The clipboard is no place for more squares than this.
const MOST_COPIED: usize = 1000 * 1000;

type Outcome = Result<Done, String>;

/// File work in progress.
pub struct FileTask {
    /// Such as `open` and `Opening`, and what.
    verbs: [&'static str; 2],
    object: String,
    pub is_reading: bool,
    revision: u64,
    job: Job<Outcome>,
}

impl FileTask {
    /// What is being done, and how much of it is.
    pub fn progress(&self) -> (String, f32) {
        (format!("{} {}", self.verbs[1], self.object), self.job.progress())
    }
}

enum Done {
    Read(Box<Read>),
    Saved(PathBuf, Box<Document>),
    /// With any warning about the file.
    Exported(PathBuf, Option<String>),
    Copied(String),
}

/// Something read, and ready for the board.
pub struct Read {
    import: Import,
    walk: (Walk, Trail),
    /// What is wrong after the legal part, which is all that the document holds.
    fault: Option<(String, Flaw)>,
    path: Option<PathBuf>,
}

impl State {
    fn start_task(
        &mut self,
        verbs: [&'static str; 2],
        object: String,
        is_reading: bool,
        work: impl FnOnce(&mut Link<Outcome>) -> Outcome + Send + 'static,
    ) {
        let job = Job::spawn(&self.waker, |link| Ok(work(link)));
        self.notice = None;
        self.files.task = Some(FileTask { verbs, object, is_reading, revision: self.files.revision, job });
    }

    pub(super) fn open(&mut self, path: PathBuf) {
        self.start_task(["open", "Opening"], file_name(&path), true, move |link| {
            let import = file::read_file(&path).and_then(|bytes| file::import(&bytes, link));
            prepare(import, Some(std::path::absolute(&path).unwrap_or(path)), link)
        });
    }

    pub(super) fn paste(&mut self, text: String) {
        self.start_task(["read", "Reading"], "the pasted text".to_owned(), true, move |link| {
            let import = file::import(text.as_bytes(), link);
            prepare(import, None, link)
        });
    }

    pub(super) fn write(&mut self, purpose: Purpose, path: PathBuf) {
        let (document, path) = (self.document(), std::path::absolute(&path).unwrap_or(path));
        let (verbs, format, options) = match purpose {
            Purpose::Export(format, options) => (["export", "Exporting"], format, options),
            Purpose::Open | Purpose::Save => (["save", "Saving"], Format::Ron, Options::default()),
        };
        self.start_task(verbs, file_name(&path), false, move |link| {
            let document = document().map_err(|fault| fault.to_string())?;
            file::write_atomically(&path, |out| format.write(&document, options, out, link))
                .map_err(|error| file::cause(&error))?;
            Ok(if purpose == Purpose::Save {
                Done::Saved(path, Box::new(document))
            } else {
                let warning = format.remark_on(&path);
                Done::Exported(path, warning)
            })
        });
    }

    pub(super) fn copy_as(&mut self, format: Format) {
        if self.setup.board.size().area() > MOST_COPIED {
            return self.notice = Some(Notice::warning(format!(
                "Copy takes up to {} squares. Export a file instead.",
                grouped(MOST_COPIED)
            )));
        }
        let document = self.document();
        self.start_task(["copy", "Copying"], "the tour".to_owned(), false, move |link| {
            let (document, mut text) = (document().map_err(|fault| fault.to_string())?, Vec::new());
            format
                .write(&document, Options::default(), &mut text, link)
                .map_err(|error| file::cause(&error))?;
            Ok(Done::Copied(String::from_utf8_lossy(&text).into_owned()))
        });
    }

    pub(super) fn poll_files(&mut self) {
        let Some(result) = self.files.task.as_ref().and_then(|task| task.job.poll()) else { return };
        let Some(FileTask { verbs, object, revision, .. }) = self.files.task.take() else { return };
        let then = self.files.waiting.take();
        match result.unwrap_or_else(|crash| Err(crash.to_string())) {
            Ok(Done::Read(read)) => match read.fault.as_ref().filter(|(_, flaw)| flaw.is_damage) {
                // What is on the board stays, unless the user asks to see the damage.
                Some((cause, _)) => {
                    let refusal = Notice::error(format!("Cannot open {object}: {cause}."));
                    self.notice = Some(Notice { offer: Some(FileAction::ShowDamaged), ..refusal });
                    self.files.damaged = Some(read);
                }
                None => self.show_read(*read),
            },
            Ok(Done::Saved(path, document)) => {
                self.notice = Some(Notice::success(format!("Saved {object}: {}.", document.tour)));
                self.settings.remember(&path);
                if revision == self.files.revision {
                    self.files.settle_on(Some(path), &self.setup, document.is_game);
                }
            }
            Ok(Done::Exported(path, warning)) => {
                self.notice = Some(match warning {
                    Some(warning) => Notice::warning(format!("Exported {object}. {warning}")),
                    None => Notice::success(format!("Exported {object}.")),
                });
                self.files.folder = path.parent().map(Path::to_owned);
            }
            Ok(Done::Copied(text)) => self.apply(Action::Copy(text)),
            Err(cause) => {
                return self.notice = Some(Notice::error(format!("Cannot {} {object}: {cause}.", verbs[0])));
            }
        }
        then.into_iter().for_each(|action| self.apply_to_files(action));
    }

    pub(super) fn show_read(&mut self, Read { import, walk, fault, path }: Read) {
        path.iter().for_each(|path| self.settings.remember(path));
        self.show_document(import.document, walk, path.clone());
        self.files.unsaved = path.is_none();
        self.files.source = path.is_none().then_some("Pasted text");
        if fault.is_some() {
            // The board holds only the legal part, which must not be saved over the whole.
            self.files.protect_file();
        }
        self.fault = fault;
        self.remarks = import.remarks;
    }
}

/// Readies what was read for the board. A wrong tour is shown as far as it is right.
fn prepare(import: Result<Import, ReadError>, path: Option<PathBuf>, link: &mut Link<Outcome>) -> Outcome {
    let (import, fault) = match import {
        Ok(import) => (import, None),
        Err(error) => {
            let (message, flaw) = (error.to_string(), error.flaw);
            let flaw = *flaw.ok_or_else(|| message.clone())?;
            (Document::new(flaw.tour.clone()).into(), Some((message, flaw)))
        }
    };
    let walk = Walk::prepare(import.document.tour.clone(), link).map_err(|Stopped| "it was stopped")?;
    Ok(Done::Read(Box::new(Read { import, walk, fault, path })))
}
