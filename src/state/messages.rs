//! What the state says to the user, and what it asks of the window.

use std::path::PathBuf;
use std::sync::Arc;

use super::files::{Answers, ClueGrid};
use super::{Action, Loss, Pending, Purpose};
use crate::board::{Phrase, phrase};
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
    /// Gives news of work in the background. An earlier failure stays in view beside it.
    pub fn report(&mut self, notice: Notice) {
        match &mut self.notice {
            Some(earlier) if earlier.tone == Tone::Refusal => earlier.text.push(phrase![" ", notice.text]),
            _ => self.notice = Some(notice),
        }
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
    pub button: Option<Button>,
}

/// What the user may want to do about a message.
#[derive(Clone)]
pub struct Button {
    pub name: &'static str,
    pub action: Box<Action>,
}

impl Button {
    pub fn new(name: &'static str, action: impl Into<Action>) -> Self {
        Self { name, action: Box::new(action.into()) }
    }
}

impl Status {
    pub fn new(tone: Tone, headline: &str, facts: impl Into<String>, remark: impl Into<String>) -> Self {
        Self { tone, headline: headline.to_owned(), facts: facts.into(), remark: remark.into(), button: None }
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
    pub button: Option<Button>,
}

impl Notice {
    pub fn new(tone: Tone, text: impl Into<Phrase>) -> Self {
        Self { tone, text: text.into(), button: None }
    }

    pub fn success(text: impl Into<Phrase>) -> Self {
        Self::new(Tone::Success, text)
    }

    pub fn warning(text: impl Into<Phrase>) -> Self {
        Self::new(Tone::Warning, text)
    }

    pub fn error(text: impl Into<Phrase>) -> Self {
        Self::new(Tone::Refusal, text)
    }
}

/// A box over the window.
#[derive(Clone)]
pub enum Prompt {
    /// Asks for a path without a file dialog.
    TypePath {
        purpose: Purpose,
        path: String,
    },
    Replace {
        purpose: Purpose,
        path: PathBuf,
    },
    /// Asks whether `pending` may go on, though that would lose something.
    Confirm {
        loss: Loss,
        pending: Pending,
    },
    /// What is typed goes straight into the document. These are its title and note from before.
    Notes {
        old_title: String,
        old_note: String,
    },
    /// Stands in for the size field while the left panel is away.
    Size(String),
    /// Stands in for the whole left panel during a presentation.
    Setup,
    Export,
    /// Which of a file's answers to show.
    Answers(Arc<Answers>),
    /// What a grid with gaps in its numbers is for.
    Clues(Arc<ClueGrid>),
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
    Manual,
    Close,
}
