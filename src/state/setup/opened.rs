//! What a file, the clipboard or the gallery put on the board.

use std::path::PathBuf;
use std::sync::Arc;

use crate::file::{Document, Flaw, Import, ReadError};
use crate::state::{DocumentInfo, Mode, Setup, State, Tool};

/// Undo brings back an opened tour of up to this many squares. Larger ones would fill the memory.
const MOST_RECALLED: usize = 1000 * 1000;

/// How a document is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Showing {
    Tour,
    TourWithSums,
    /// The document holds a start and a method, and the search runs afresh, beginning paused.
    Demonstration,
}

/// A document, and all that was found on reading it.
#[derive(Clone)]
pub struct Opened {
    pub document: Document,
    /// What to call it, if it is not from the gallery.
    pub name: Option<String>,
    pub showing: Showing,
    /// What had to be assumed to read it.
    pub remarks: Vec<String>,
    /// What is wrong after the legal part, which is all that the document holds.
    pub fault: Option<(String, Flaw)>,
}

/// Each opening is an event of its own, whatever it holds.
impl PartialEq for Opened {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Opened {
    pub fn new(document: Document, showing: Showing) -> Self {
        Self { document, name: None, showing, remarks: Vec::new(), fault: None }
    }

    /// What the reader found. A wrong tour is kept as far as it is right.
    pub fn read(result: Result<Import, ReadError>, name: String) -> Result<Self, String> {
        let opened = match result {
            Ok(Import { document, remarks }) => Self { remarks, ..Self::new(document, Showing::Tour) },
            Err(error) => {
                let message = error.to_string();
                let Some(flaw) = error.flaw else { return Err(message) };
                let legal = Document::new(flaw.tour.clone());
                Self { fault: Some((message, *flaw)), ..Self::new(legal, Showing::Tour) }
            }
        };
        Ok(Self { name: Some(name), ..opened })
    }

    pub fn can_be_recalled(&self) -> bool {
        self.document.tour.len() <= MOST_RECALLED
    }
}

impl State {
    /// Puts a document on the board: a game in Play, and anything else in Solve.
    pub(crate) fn show(&mut self, opened: Opened, path: Option<PathBuf>) {
        let opened = Arc::new(opened);
        self.change_setup(Setup::of(&opened));
        let mode = if self.setup.played.is_empty() { Mode::Solve } else { Mode::Play };
        if mode == Mode::Play {
            // Undo then takes the game's own moves back.
            self.history = Default::default();
        }
        self.files.adopt(DocumentInfo::of(&opened, path), &self.setup, mode);
        self.begin_showing(mode);
    }

    /// Shows what has just been opened, or what Undo has brought back.
    pub(crate) fn begin_showing(&mut self, mode: Mode) {
        let opened = self.setup.opened.as_deref();
        self.show_sums = opened.is_some_and(|opened| opened.showing == Showing::TourWithSums);
        let demonstration = opened.filter(|opened| opened.showing == Showing::Demonstration);
        if let Some(origin) = demonstration.and_then(|opened| opened.document.origin) {
            self.settings.method = origin.method;
        }
        self.mode = mode;
        self.tool = Tool::Start;
        self.notice = None;
        self.search(false);
        self.restart_race();
    }
}
