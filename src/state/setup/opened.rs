//! What a file, the clipboard or the gallery put on the board.

use crate::board::{Numbering, Phrase};
use crate::file::{Document, Flaw, Import, ReadError};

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
    /// Its own numbering, if it has one. That is shown in place of the chosen one.
    pub numbering: Option<Numbering>,
    /// What had to be assumed to read it.
    pub remarks: Vec<Phrase>,
    /// What is wrong after the legal part, which is all that the document holds.
    pub fault: Option<(Phrase, Flaw)>,
}

/// Compared by identity: comparing two huge tours would be slow, and opening a file twice is two changes.
impl PartialEq for Opened {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Opened {
    pub fn new(document: Document, showing: Showing) -> Self {
        Self { document, name: None, showing, numbering: None, remarks: Vec::new(), fault: None }
    }

    /// What the reader found. A wrong tour is kept as far as it is right.
    pub fn read(result: Result<Import, ReadError>, name: String) -> Result<Self, String> {
        let opened = match result {
            Ok(Import { document, numbering, remarks }) => {
                Self { numbering, remarks, ..Self::new(document, Showing::Tour) }
            }
            Err(error) => {
                let message = error.message;
                let Some(flaw) = error.flaw else { return Err(message.to_string()) };
                let legal = Document::new(flaw.tour.clone());
                Self {
                    numbering: flaw.numbering,
                    fault: Some((message, *flaw)),
                    ..Self::new(legal, Showing::Tour)
                }
            }
        };
        Ok(Self { name: Some(name), ..opened })
    }

    pub fn can_be_recalled(&self) -> bool {
        self.document.tour.len() <= MOST_RECALLED
    }
}
