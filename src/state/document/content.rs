//! What a document holds, and what is said about it.

use super::{Draft, Edit, Setup};
use crate::board::Phrase;
use crate::words::shortened;

/// What a document holds.
pub trait Content: Clone + PartialEq + Send + Sync + 'static {
    /// Its board, and the conditions on a tour of that.
    fn setup(&self) -> &Setup;

    /// The content once `edit` has led to `setup`, or why it cannot take that edit.
    fn with_setup(&self, setup: Setup, edit: &Edit) -> Result<Self, Phrase>;

    /// Whether it has something that was made by hand, and that `other` lacks.
    fn has_work_missing_from(&self, other: Option<&Self>) -> bool {
        self.setup().has_painting_missing_from(other.map(Self::setup))
    }

    /// Whether Save would write the same for both.
    fn saves_the_same_as(&self, other: &Self) -> bool {
        self == other
    }

    /// Whether any edit makes it another thing than its file holds, and not a later version of that.
    const IS_RENEWED_BY_EDITS: bool = false;

    /// Whether a new board makes it another thing. If not, that is an edit like any other.
    const HAS_ONE_BOARD: bool = true;

    /// Whether it should come back at the next launch, even with nothing unsaved in it.
    fn outlasts_quit(&self) -> bool {
        false
    }

    /// What Undo goes back to when it remembers no earlier version of this content.
    fn earlier(&self) -> Option<Self> {
        None
    }

    /// Roughly how much memory it keeps alive.
    fn bytes(&self) -> usize {
        0
    }

    /// What it is, in a word.
    fn noun(&self) -> &'static str;

    /// What a file would hold, short of anything that has to be searched for.
    fn draft(&self) -> Draft;
}

/// What a document is called, and what is said about it.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Label {
    pub title: String,
    pub note: String,
    /// What to call it while it has no file, such as `Pasted text`.
    pub source: Option<String>,
    /// Whether the user wrote the title or the note, as opposed to opening them.
    pub is_typed: bool,
}

impl Label {
    pub fn has_title_or_note(&self) -> bool {
        !self.title.is_empty() || !self.note.is_empty()
    }

    pub(super) fn reads_the_same_as(&self, other: &Self) -> bool {
        self.title == other.title && self.note == other.note
    }

    /// As much of the note as a window has use for.
    pub fn note_start(&self) -> String {
        shortened(&self.note, 2000)
    }
}
