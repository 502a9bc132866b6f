//! One interface to documents of every kind, for the menus, the title bar and saving.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::content::{Content, Label};
use super::{
    Document, DocumentId, Draft, Edit, Edition, Extent, Revision, Saved, Saving, Setup, file_name,
    unique_number,
};
use crate::board::Naming;
use crate::state::{Loss, Refusal};
use crate::words::shortened;

/// All that can be done with a document without knowing what it holds.
pub trait AnyDocument {
    fn id(&self) -> DocumentId;
    fn edition(&self) -> Edition;
    /// Changes whenever its content or its label does.
    fn stamp(&self) -> u64;
    fn setup(&self) -> &Setup;
    fn label(&self) -> &Label;
    fn noun(&self) -> &'static str;
    /// The file that it came from or was saved to, if Save may write there.
    fn path(&self) -> Option<&Path>;

    /// Whether it has work that is in no file, or differs from its own file.
    ///
    /// The star in the window's title, the question before quitting and the recovery copy all go by this.
    fn is_unsaved(&self) -> bool;
    /// See [`Content::outlasts_quit`].
    fn outlasts_quit(&self) -> bool;

    /// Changes the board or its conditions. An edit that `amends` is undone together with the last one.
    fn edit_setup(
        &mut self,
        edit: &Edit,
        amends: bool,
        naming: Naming,
        agreed: &[Loss],
    ) -> Result<(), Refusal>;
    fn describe(&mut self, title: String, note: String);
    fn set_extent(&mut self, extent: Option<Extent>);

    fn can_undo(&self) -> bool;
    fn can_redo(&self) -> bool;
    fn undo(&mut self);
    fn redo(&mut self);

    /// Its content, title and note, short of anything that has to be searched for.
    fn draft(&self) -> Draft;
    /// The file that Save writes to without asking. Part of a search never replaces a finished tour unasked.
    fn path_to_save_over(&self) -> Option<&Path>;
    /// The present revision, to be given to [`Self::finish_saving`] once it is in the file.
    fn begin_saving(&self, path: PathBuf, extent: Extent) -> Saving;
    /// Takes note of a file that has been written, by this document or by another.
    fn finish_saving(&mut self, saving: &Saving);

    /// The name of its file, or else of where it came from.
    fn name(&self) -> Option<String> {
        self.path().map(file_name).or(self.label().source.clone())
    }

    /// The title, or else the name.
    fn heading(&self) -> String {
        if self.label().title.is_empty() {
            return self.name().unwrap_or("Untitled".to_owned());
        }
        shortened(&self.label().title, 120)
    }
}

impl<T: Content> AnyDocument for Document<T> {
    fn id(&self) -> DocumentId {
        self.id
    }

    fn edition(&self) -> Edition {
        self.edition
    }

    fn stamp(&self) -> u64 {
        self.stamp
    }

    fn setup(&self) -> &Setup {
        self.now.content.setup()
    }

    fn label(&self) -> &Label {
        &self.now.label
    }

    fn noun(&self) -> &'static str {
        self.now.content.noun()
    }

    fn path(&self) -> Option<&Path> {
        self.file()?.path.as_deref()
    }

    fn is_unsaved(&self) -> bool {
        self.has_unsaved_work() || self.has_unsaved_label() || self.differs_from_file()
    }

    fn outlasts_quit(&self) -> bool {
        self.now.content.outlasts_quit()
    }

    fn edit_setup(
        &mut self,
        edit: &Edit,
        amends: bool,
        naming: Naming,
        agreed: &[Loss],
    ) -> Result<(), Refusal> {
        let mut base = self.setup();
        // A size takes the place of the last size, so a start outlasts the small boards that a drag passes.
        if amends
            && matches!(edit, Edit::Resize(_))
            && let Some(previous) = self.past.back()
        {
            base = previous.content.setup();
        }
        let content = self.now.content.with_setup(base.edited(edit, naming)?, edit)?;
        let is_a_change = content != self.now.content;
        if edit.replaces_the_board() && T::HAS_ONE_BOARD {
            self.replace(content, agreed)?;
        } else {
            let loses_painting = self.setup().has_painting_missing_from(Some(content.setup()));
            if edit.replaces_the_board() && loses_painting && self.has_unsaved_work() {
                Loss::Document(self.id, self.stamp).needs_consent(agreed)?;
            }
            self.edit(content);
        }
        if amends && is_a_change {
            self.merge_last_two_changes();
        }
        Ok(())
    }

    fn describe(&mut self, title: String, note: String) {
        let label = &mut self.now.label;
        if title != label.title || note != label.note {
            *label = Label { title, note, is_typed: true, source: label.source.take() };
            self.stamp = unique_number();
        }
    }

    fn set_extent(&mut self, extent: Option<Extent>) {
        self.extent = extent;
    }

    fn can_undo(&self) -> bool {
        !self.past.is_empty() || self.made_up_earlier().is_some()
    }

    fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    fn undo(&mut self) {
        if let Some(content) = self.made_up_earlier() {
            self.past.push_back(Revision { content, ..self.now.clone() });
            self.now.is_replacement = false;
        }
        if let Some(previous) = self.past.pop_back() {
            let undone = self.go_to(previous, self.now.is_replacement);
            self.future.push(undone);
        }
    }

    fn redo(&mut self) {
        if let Some(next) = self.future.pop() {
            let is_replacement = next.is_replacement;
            let previous = self.go_to(next, is_replacement);
            self.past.push_back(previous);
        }
    }

    fn draft(&self) -> Draft {
        let mut draft = self.now.content.draft();
        draft.title.clone_from(&self.now.label.title);
        draft.note.clone_from(&self.now.label.note);
        draft
    }

    fn path_to_save_over(&self) -> Option<&Path> {
        let is_a_part = self.extent.is_some_and(|extent| extent != Extent::Whole);
        if is_a_part && self.file()?.extent == Extent::Whole {
            return None;
        }
        self.path()
    }

    fn begin_saving(&self, path: PathBuf, extent: Extent) -> Saving {
        let saved = Arc::new(self.as_saved(Some(path.clone()), extent));
        Saving { id: self.id, edition: self.edition, path, saved }
    }

    fn finish_saving(&mut self, saving: &Saving) {
        if saving.id == self.id
            && let Some(saved) = saving.saved.downcast_ref::<Saved<T>>()
        {
            self.saved = Some(saved.clone());
        } else {
            // Another document has been written over this one's file.
            self.saved.take_if(|saved| saved.path.as_ref() == Some(&saving.path));
        }
    }
}
