//! A document owns a piece of the user's work, and knows whether that is saved.
//!
//! There are two ways to change one. [`Document::edit`] builds on what is there, and can lose nothing.
//! [`Document::replace`] puts something else there, and refuses if that would lose work.

mod any;
mod assignment;
mod class;
mod content;
mod draft;
mod game;
mod set;
mod setup;
mod tour;

use std::any::Any;
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use self::any::AnyDocument;
pub use self::assignment::AssignmentContent;
pub use self::class::{ClassContent, Submission};
use self::content::{Content, Label};
pub use self::draft::{Draft, Extent, Finished, PathSource};
pub use self::game::GameContent;
pub use self::set::{DocumentId, DocumentKind, Documents};
pub use self::setup::{Edit, Setup, Shape, Tool};
pub use self::tour::{Opened, Showing, TourContent};
use super::{Loss, Refusal};

/// Undo goes back this many changes.
const MOST_REVISIONS: usize = 100;
/// Past this many bytes of opened tours, the oldest changes are forgotten. The largest tour takes 100 MB.
const MOST_HISTORY_BYTES: usize = 400 << 20;

/// A document at one moment.
#[derive(Clone)]
struct Revision<T> {
    content: T,
    label: Label,
    /// Whether it took the place of the revision before it, and did not build on that.
    is_replacement: bool,
}

/// The revision that was last saved or opened.
#[derive(Clone)]
struct Saved<T> {
    revision: Revision<T>,
    edition: Edition,
    extent: Extent,
    /// The file that Save writes to. There is none for what came back from the last launch.
    path: Option<PathBuf>,
}

/// A revision on its way into a file. By the time it is there, the user may have gone on.
#[derive(Clone)]
pub struct Saving {
    pub id: DocumentId,
    pub edition: Edition,
    pub path: PathBuf,
    /// A [`Saved`] of the document's own type of content.
    saved: Arc<dyn Any + Send + Sync>,
}

/// Stays the same for as long as a document holds versions of one thing. No two things share one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Edition(u64);

/// A number that no other call has given.
fn unique_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Some content with its undo history, its title and note, its file, and the revision that was saved.
#[derive(Clone)]
pub struct Document<T> {
    id: DocumentId,
    past: VecDeque<Revision<T>>,
    now: Revision<T>,
    future: Vec<Revision<T>>,
    saved: Option<Saved<T>>,
    edition: Edition,
    /// Changes whenever the present revision does.
    stamp: u64,
    /// How much of a search Save would write now. `None` until the search has ended or been stopped.
    extent: Option<Extent>,
}

impl<T: Content> Document<T> {
    fn new(id: DocumentId, content: T) -> Self {
        Self {
            id,
            past: VecDeque::new(),
            now: Revision { content, label: Label::default(), is_replacement: true },
            future: Vec::new(),
            saved: None,
            edition: Edition(unique_number()),
            stamp: unique_number(),
            extent: None,
        }
    }

    pub fn content(&self) -> &T {
        &self.now.content
    }

    /// Makes a change that builds on the content.
    pub fn edit(&mut self, content: T) {
        if T::IS_RENEWED_BY_EDITS {
            self.renew(content, self.label_to_carry_over());
        } else if content != self.now.content {
            self.record(Revision { content, label: self.now.label.clone(), is_replacement: false });
        }
    }

    /// Makes another thing out of the content. It has the same title and note, and no file yet.
    pub fn rework(&mut self, content: T) {
        self.renew(content, Label { source: None, ..self.now.label.clone() });
    }

    /// Shows another part of the same content. That is no change, so Undo passes over it.
    pub fn look_at(&mut self, content: T) {
        self.now.content = content;
    }

    /// Puts other content in place of this. A title and note that are in no file yet stay.
    ///
    /// It fails if work would be lost, unless the user has `agreed` to lose that.
    pub fn replace(&mut self, content: T, agreed: &[Loss]) -> Result<(), Refusal> {
        let present = &self.now.content;
        if self.has_unsaved_work() && present.has_work_missing_from(Some(&content)) {
            Loss::Document(self.id, self.stamp).needs_consent(agreed)?;
        }
        self.renew(content, self.label_to_carry_over());
        Ok(())
    }

    /// Like [`Self::replace`], for content that comes with its own label, and perhaps its own file.
    pub fn open(
        &mut self,
        content: T,
        label: Label,
        path: Option<PathBuf>,
        agreed: &[Loss],
    ) -> Result<(), Refusal> {
        if self.is_unsaved() {
            Loss::Document(self.id, self.stamp).needs_consent(agreed)?;
        }
        self.renew(content, label);
        if path.is_some() {
            self.saved = Some(self.as_saved(path, Extent::Whole));
        }
        Ok(())
    }

    /// Takes the content as given, as by a lesson's card, so that only what is added to it counts as work.
    pub fn take_as_given(&mut self) {
        let mut saved = self.as_saved(None, Extent::Whole);
        saved.revision.label = Label::default();
        self.saved = Some(saved);
    }

    /// Makes one Undo take back both.
    pub fn merge_last_two_changes(&mut self) {
        if self.past.len() > 1
            && let Some(between) = self.past.pop_back()
        {
            self.now.is_replacement |= between.is_replacement;
        }
    }

    /// Begins again with what was there when the program last ended.
    fn recover(&mut self, content: T, label: Label, was_unsaved: bool) {
        *self = Self::new(self.id, content);
        self.now.label = Label { is_typed: true, ..label };
        if !was_unsaved {
            self.saved = Some(self.as_saved(None, Extent::Whole));
        }
    }

    fn renew(&mut self, content: T, label: Label) {
        if content == self.now.content {
            self.now.label = label;
        } else {
            self.record(Revision { content, label, is_replacement: true });
        }
        self.begin_edition();
    }

    fn begin_edition(&mut self) {
        self.edition = Edition(unique_number());
        self.extent = None;
        self.stamp = unique_number();
    }

    fn record(&mut self, next: Revision<T>) {
        self.past.push_back(std::mem::replace(&mut self.now, next));
        self.future.clear();
        self.stamp = unique_number();
        while self.past.len() > MOST_REVISIONS || self.history_bytes() > MOST_HISTORY_BYTES {
            self.past.pop_front();
        }
    }

    fn history_bytes(&self) -> usize {
        self.past.iter().map(|revision| revision.content.bytes()).sum()
    }

    /// Moves to a revision from the history, and returns the one that was left.
    fn go_to(&mut self, mut revision: Revision<T>, is_another_thing: bool) -> Revision<T> {
        if !is_another_thing || self.has_unsaved_label() {
            revision.label = self.now.label.clone();
        }
        if is_another_thing {
            self.begin_edition();
        }
        self.stamp = unique_number();
        std::mem::replace(&mut self.now, revision)
    }

    /// The version that Undo makes up, at the beginning of what is remembered of this content.
    fn made_up_earlier(&self) -> Option<T> {
        if self.now.is_replacement || self.past.is_empty() { self.now.content.earlier() } else { None }
    }

    fn label_to_carry_over(&self) -> Label {
        if self.has_unsaved_label() {
            Label { source: None, ..self.now.label.clone() }
        } else {
            Label::default()
        }
    }

    fn has_unsaved_label(&self) -> bool {
        let label = &self.now.label;
        let is_saved =
            self.saved.as_ref().is_some_and(|saved| label.reads_the_same_as(&saved.revision.label));
        label.is_typed && label.has_title_or_note() && !is_saved
    }

    fn has_unsaved_work(&self) -> bool {
        self.now.content.has_work_missing_from(self.saved.as_ref().map(|saved| &saved.revision.content))
    }

    /// What its own file holds, if it has one.
    fn file(&self) -> Option<&Saved<T>> {
        self.saved.as_ref().filter(|saved| saved.edition == self.edition && saved.path.is_some())
    }

    fn differs_from_file(&self) -> bool {
        let Some(Saved { revision, extent, .. }) = self.file() else { return false };
        !self.now.content.saves_the_same_as(&revision.content)
            || !self.now.label.reads_the_same_as(&revision.label)
            || self.extent.is_some_and(|now| now != *extent)
    }

    fn as_saved(&self, path: Option<PathBuf>, extent: Extent) -> Saved<T> {
        Saved { revision: self.now.clone(), edition: self.edition, extent, path }
    }
}

/// The last part of a path.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
