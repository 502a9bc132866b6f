//! The tour: a problem to be searched, or whatever a file, the clipboard or the gallery put on the board.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Content, Draft, Edit, Label, PathSource, Setup};
use crate::board::{Numbering, Phrase};
use crate::file::{self, Flaw, Import, Origin, ReadError};
use crate::solve::{Method, Setting};
use crate::tour::Transform;

/// What Solve, Compare and Count work on.
#[derive(Clone, PartialEq)]
pub struct TourContent {
    pub setup: Setup,
    /// The seed of Another tour, until anything else is changed.
    pub shuffle: Option<u64>,
    /// What was opened onto the board, until a change calls for a new search.
    pub opened: Option<Arc<Opened>>,
}

impl TourContent {
    pub fn new(setup: Setup) -> Self {
        Self { setup, shuffle: None, opened: None }
    }

    pub fn of(opened: Arc<Opened>) -> Self {
        Self { setup: Setup::of(&opened.document), shuffle: None, opened: Some(opened) }
    }

    /// The method to run. Another tour is Auto's, unless the `chosen` strategy is annealing.
    pub fn method(&self, chosen: Method) -> Method {
        let Some(seed) = self.shuffle else { return chosen };
        if chosen.strategy.reads(Setting::Aim) {
            return chosen.with_seed(seed);
        }
        Method { shuffle: true, seed, ..Method::default() }
    }

    /// What was opened, if its path is to be shown and not searched for afresh.
    pub fn opened_path(&self) -> Option<&Opened> {
        self.opened.as_deref().filter(|opened| opened.showing != Showing::Demonstration)
    }

    /// What is wrong with the tour that was opened, if anything.
    pub fn fault(&self) -> Option<&(Phrase, Flaw)> {
        self.opened.as_ref()?.fault.as_ref()
    }
}

impl Content for TourContent {
    /// Each edit leads to a new search, whose tour must not be saved over the last one.
    const IS_RENEWED_BY_EDITS: bool = true;

    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn with_setup(&self, setup: Setup, _: &Edit) -> Result<Self, Phrase> {
        Ok(Self::new(setup))
    }

    fn bytes(&self) -> usize {
        self.opened.as_ref().map_or(0, |opened| opened.document.tour.len())
    }

    fn noun(&self) -> &'static str {
        "tour"
    }

    fn draft(&self) -> Draft {
        let mut draft = Draft::new(&self.setup);
        if let Some(opened) = self.opened_path() {
            draft.path = PathSource::Known(opened.document.tour.clone());
            draft.origin = opened.document.origin;
        } else if self.shuffle.is_some() {
            draft.origin = Some(Origin { method: self.method(Method::default()), placements: 0 });
        }
        draft
    }
}

/// How a file is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Showing {
    Tour,
    TourWithSums,
    /// The file holds a start and a method, and the search runs afresh, beginning paused.
    Demonstration,
    /// A tour that the user has just made from another.
    Transformed(Transform),
    /// The longest path, in place of a tour that does not exist.
    Longest {
        is_proved: bool,
    },
}

/// A file's contents, and all that was found on reading it.
#[derive(Clone)]
pub struct Opened {
    pub document: file::Document,
    /// What to call it, if it is not from the gallery.
    pub name: Option<String>,
    /// Its file, if Save may write there. It may not to one that was imported, or is only partly shown.
    pub path: Option<PathBuf>,
    pub showing: Showing,
    /// Its own numbering, if it has one. That is shown in place of the chosen one.
    pub numbering: Option<Numbering>,
    /// What had to be assumed to read it.
    pub remarks: Vec<Phrase>,
    /// What is wrong after the legal part, which is all that `document` holds.
    pub fault: Option<(Phrase, Flaw)>,
}

/// Compared by identity: comparing two huge tours would be slow, and opening a file twice is two changes.
impl PartialEq for Opened {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Opened {
    pub fn new(document: file::Document, showing: Showing) -> Self {
        Self { document, name: None, path: None, showing, numbering: None, remarks: Vec::new(), fault: None }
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
                let legal = file::Document::new(flaw.tour.clone());
                Self {
                    numbering: flaw.numbering,
                    fault: Some((message, *flaw)),
                    ..Self::new(legal, Showing::Tour)
                }
            }
        };
        Ok(Self { name: Some(name), ..opened })
    }

    pub fn label(&self) -> Label {
        let file::Document { title, note, .. } = &self.document;
        Label { title: title.clone(), note: note.clone(), source: self.name.clone(), is_typed: false }
    }
}
