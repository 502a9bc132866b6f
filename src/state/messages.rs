//! What the state says to the user, and what it asks of the window.

use std::path::PathBuf;

use super::{FileAction, Purpose};
use crate::board::Phrase;
use crate::picture::Bitmap;
use crate::words::grouped;

/// All that is being said or asked, apart from the status.
#[derive(Default)]
pub struct Messages {
    pub notice: Option<Notice>,
    pub prompt: Option<Prompt>,
    /// What only the window can do, and has yet to.
    pub requests: Vec<Request>,
}

impl Messages {
    /// Puts text on the clipboard, and says so.
    pub fn copy(&mut self, text: String) {
        self.requests.push(Request::Copy(text));
        self.notice = Some(Notice::success("Copied."));
    }
}

/// The mood of a message. Each has its own colour and its own sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Success,
    Warning,
    Refusal,
    Stopped,
}

/// The words above the board.
pub struct Status {
    pub tone: Tone,
    pub headline: String,
    /// Short facts, beside the headline.
    pub facts: String,
    /// A sentence below them.
    pub remark: String,
}

impl Status {
    pub fn new(tone: Tone, headline: &str, facts: impl Into<String>, remark: impl Into<String>) -> Self {
        Self { tone, headline: headline.to_owned(), facts: facts.into(), remark: remark.into() }
    }

    /// Says that `what` takes boards of up to `most` squares.
    pub fn too_large(what: &str, most: usize) -> Self {
        let remark = format!("{what} takes boards of up to {} squares.", grouped(most));
        Self::new(Tone::Refusal, "Too large", "", remark)
    }
}

/// A passing message, such as the result of saving.
#[derive(Clone)]
pub struct Notice {
    pub tone: Tone,
    pub text: Phrase,
    /// What a "Show it" button does.
    pub offer: Option<FileAction>,
}

impl Notice {
    pub fn success(text: impl Into<Phrase>) -> Self {
        Self { tone: Tone::Success, text: text.into(), offer: None }
    }

    pub fn warning(text: impl Into<Phrase>) -> Self {
        Self { tone: Tone::Warning, text: text.into(), offer: None }
    }

    pub fn error(text: impl Into<Phrase>) -> Self {
        Self { tone: Tone::Refusal, text: text.into(), offer: None }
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
    /// Quitting would lose a long count.
    StillCounting,
    Notes {
        title: String,
        note: String,
    },
    /// Stands in for the size field while the left panel is away.
    Size(String),
    Export,
    /// Which of a file's answers to show.
    Answers,
    /// What a grid with gaps in its numbers is for.
    Clues,
    /// The lessons and the gallery.
    Learn,
    About,
    Keys,
}

/// Something that only the window can do.
pub enum Request {
    FileDialog { purpose: Purpose, suggestion: PathBuf },
    Copy(String),
    CopyPicture(Bitmap),
    Close,
}
