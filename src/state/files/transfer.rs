//! Reading and writing on other threads.

use std::path::{Path, PathBuf};

use super::{Draft, file_name};
use crate::board::Notation;
use crate::file::{self, Document, Format, Options};
use crate::job::{Job, Outbox, Waker};
use crate::state::setup::Opened;

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    Save,
    Export(Format, Options),
}

impl Purpose {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Open | Self::Save => "ron",
            Self::Export(format, _) => format.extension(),
        }
    }

    /// Whether a file of this name can be taken for what is to be written.
    pub(super) fn suits(self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(self.extension()))
    }
}

/// What a transfer has done.
pub enum Done {
    Read(Box<Opened>, Option<PathBuf>),
    Saved(PathBuf, Box<Document>),
    /// With any warning about the file.
    Exported(PathBuf, Option<String>),
    Copied(String),
}

/// What a transfer has done, or the cause of its failure.
type Finished = Result<Done, String>;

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

/// A file, or the clipboard, being read or written.
pub struct Transfer {
    verb: Verb,
    /// What is being read or written, as messages name it.
    pub object: String,
    /// The revision of the board when the transfer began.
    pub revision: u64,
    job: Job<Finished>,
}

impl Transfer {
    fn start(
        verb: Verb,
        object: String,
        waker: &Waker,
        work: impl FnOnce(&mut Outbox<Finished>) -> Finished + Send + 'static,
    ) -> Self {
        Self { verb, object, revision: 0, job: Job::spawn(waker, |outbox| Ok(work(outbox))) }
    }

    pub fn open(path: PathBuf, waker: &Waker) -> Self {
        let path = std::path::absolute(&path).unwrap_or(path);
        Self::start(Verb::Open, file_name(&path), waker, move |outbox| {
            let bytes = file::read_file(&path).map_err(|error| format!("{error} ({})", path.display()))?;
            let opened = Opened::read(file::import(&bytes, outbox), file_name(&path))?;
            Ok(Done::Read(Box::new(opened), Some(path)))
        })
    }

    pub fn paste(text: String, waker: &Waker) -> Self {
        Self::start(Verb::Read, "the pasted text".to_owned(), waker, move |outbox| {
            let opened = Opened::read(file::import(text.as_bytes(), outbox), "Pasted text".to_owned())?;
            Ok(Done::Read(Box::new(opened), None))
        })
    }

    pub fn write(draft: Draft, purpose: Purpose, path: PathBuf, waker: &Waker) -> Self {
        let path = std::path::absolute(&path).unwrap_or(path);
        let (verb, format, options) = match purpose {
            Purpose::Export(format, options) => (Verb::Export, format, options),
            Purpose::Open | Purpose::Save => (Verb::Save, Format::Ron, Options::default()),
        };
        Self::start(verb, file_name(&path), waker, move |outbox| {
            let document = draft.finish().map_err(|fault| fault.to_string())?;
            let written = file::write_atomically(&path, |out| format.write(&document, options, out, outbox));
            written.map_err(|error| file::cause(&error))?;
            if purpose == Purpose::Save {
                return Ok(Done::Saved(path, Box::new(document)));
            }
            let warning = format.remark_on(&path);
            Ok(Done::Exported(path, warning))
        })
    }

    pub fn copy(draft: Draft, format: Format, notation: Notation, waker: &Waker) -> Self {
        Self::start(Verb::Copy, "the tour".to_owned(), waker, move |outbox| {
            let document = draft.finish().map_err(|fault| fault.to_string())?;
            let mut text = Vec::new();
            let options = Options { notation, ..Options::default() };
            let written = format.write(&document, options, &mut text, outbox);
            written.map_err(|error| file::cause(&error))?;
            Ok(Done::Copied(String::from_utf8_lossy(&text).into_owned()))
        })
    }

    /// What is being done, and how much of it is.
    pub fn progress(&self) -> (String, f32) {
        let (_, doing) = self.verb.forms();
        (format!("{doing} {}", self.object), self.job.progress())
    }

    /// Whether its result will replace what is on the board.
    pub fn is_reading(&self) -> bool {
        matches!(self.verb, Verb::Open | Verb::Read)
    }

    /// Once it has ended: what it has done, or a sentence that says why it failed.
    pub fn poll(&self) -> Option<Result<Done, String>> {
        let cause = match self.job.poll()? {
            Ok(Ok(done)) => return Some(Ok(done)),
            Ok(Err(cause)) => cause,
            Err(crash) => crash.to_string(),
        };
        let (verb, _) = self.verb.forms();
        Some(Err(format!("Cannot {verb} {}: {cause}.", self.object)))
    }
}
