//! The set-up while it is being edited: its undo history, and the tool in hand.

use super::history::History;
use super::{Setup, Tool};

/// Goes up each time that searches have to start again, which they may with the set-up unchanged.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Edition(u64);

/// The one thing that the user edits.
pub struct Editor {
    setup: Setup,
    pub tool: Tool,
    history: History<Setup>,
    edition: Edition,
}

impl Editor {
    pub fn new(setup: Setup) -> Self {
        Self { setup, tool: Tool::default(), history: History::default(), edition: Edition::default() }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn edition(&self) -> Edition {
        self.edition
    }

    /// The set-up as it was before the last change.
    pub(super) fn previous_setup(&self) -> &Setup {
        self.history.previous().unwrap_or(&self.setup)
    }

    /// Makes every search start again.
    pub(super) fn begin_edition(&mut self) {
        self.edition.0 += 1;
    }

    /// Replaces the set-up, and remembers the old one for Undo.
    pub(super) fn replace(&mut self, setup: Setup) {
        let mut old = std::mem::replace(&mut self.setup, setup);
        old.opened.take_if(|opened| !opened.can_be_recalled());
        if old != self.setup {
            self.history.record(old);
        }
    }

    /// Replaces the set-up as part of the last change, unless that would wipe out a game for good.
    pub(super) fn amend(&mut self, setup: Setup) {
        if setup.played == self.setup.played {
            self.setup = setup;
        } else {
            self.replace(setup);
        }
    }

    /// Gives the opened tour a title and a note, so that Undo brings it back under those.
    pub fn describe_opened(&mut self, title: &str, note: &str) {
        if let Some(opened) = &mut self.setup.opened {
            let document = &mut std::sync::Arc::make_mut(opened).document;
            document.title = title.to_owned();
            document.note = note.to_owned();
        }
    }

    pub(super) fn forget_history(&mut self) {
        self.history = History::default();
    }

    pub(super) fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Goes back one change, or to `earlier` if none is remembered. Returns whether it went back.
    pub(super) fn undo(&mut self, earlier: Option<Setup>) -> bool {
        if let Some(earlier) = earlier {
            self.history.extend_past(earlier);
        }
        self.history.undo(&mut self.setup)
    }

    /// Returns whether there was a change to make again.
    pub(super) fn redo(&mut self) -> bool {
        self.history.redo(&mut self.setup)
    }
}
