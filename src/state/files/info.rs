//! What a tour or a game is called, and the file that holds it.

use std::path::{Path, PathBuf};

use super::{Extent, Purpose};
use crate::file::Document;
use crate::state::setup::{Opened, Setup};
use crate::words::shortened;

/// The two things that can be saved.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DocumentKind {
    Tour,
    Game,
}

impl DocumentKind {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Tour => "tour",
            Self::Game => "game",
        }
    }
}

/// The tour and the game each have one, so neither is ever saved over the other or under its title.
#[derive(Default)]
pub struct DocumentInfo {
    pub title: String,
    pub note: String,
    pub path: Option<PathBuf>,
    /// What to call it, if no file is behind it.
    source: Option<String>,
    /// Whether Save may write to the file. It may not to one that was imported, or is only partly shown.
    owns_file: bool,
    /// Whether it is in no file as it is now, and whether that is so of a typed title or note.
    pub(super) is_unsaved: bool,
    pub(super) is_described: bool,
    /// How much of the search its file holds.
    pub(super) extent: Extent,
    /// Goes up when another document takes its place.
    pub(super) serial: u64,
}

/// What a Save wrote. By the time it is done, the user may have gone on.
#[derive(Clone)]
pub struct Saved {
    pub path: PathBuf,
    pub kind: DocumentKind,
    pub serial: u64,
    pub setup: Setup,
    pub title: String,
    pub note: String,
    pub extent: Extent,
}

impl DocumentInfo {
    /// For something that has just been opened.
    pub fn of(opened: &Opened, path: Option<PathBuf>) -> Self {
        Self {
            title: opened.document.title.clone(),
            note: opened.document.note.clone(),
            source: opened.name.clone(),
            owns_file: opened.fault.is_none()
                && path.as_deref().is_some_and(|path| Purpose::Save.suits(path)),
            is_unsaved: path.is_none() && opened.name.is_some(),
            path,
            ..Self::default()
        }
    }

    /// The title, or else the name.
    pub fn heading(&self) -> String {
        if self.title.is_empty() { self.name() } else { shortened(&self.title, 120) }
    }

    /// As much of the note as a window has use for.
    pub fn note_start(&self) -> String {
        shortened(&self.note, 2000)
    }

    pub fn name(&self) -> String {
        match (&self.path, &self.source) {
            (Some(path), _) => file_name(path),
            (None, Some(source)) => source.clone(),
            (None, None) => "Untitled".to_owned(),
        }
    }

    /// The file that it came from or was saved to, if Save may write there.
    pub(super) fn own_file(&self) -> Option<PathBuf> {
        if self.owns_file { self.path.clone() } else { None }
    }

    /// Gives way to another document. A title and note that were typed and not yet saved stay.
    pub fn give_way_to(&mut self, next: Self) {
        let old = self.replace(next);
        self.is_unsaved = true;
        if old.is_described {
            self.describe(old.title, old.note);
        }
    }

    pub(super) fn replace(&mut self, next: Self) -> Self {
        std::mem::replace(self, Self { serial: self.serial + 1, ..next })
    }

    pub(super) fn describe(&mut self, title: String, note: String) {
        self.title = title;
        self.note = note;
        self.is_described = true;
        self.is_unsaved = true;
    }

    /// Takes a document's title and note as typed, if it has either.
    pub(super) fn describe_unless_blank(&mut self, document: &Document) {
        if !document.title.is_empty() || !document.note.is_empty() {
            self.describe(document.title.clone(), document.note.clone());
        }
    }

    pub(super) fn note_saved(&mut self, saved: &Saved) {
        self.path = Some(saved.path.clone());
        self.owns_file = true;
        self.extent = saved.extent;
        self.is_described = self.title != saved.title || self.note != saved.note;
        self.is_unsaved = self.is_described;
    }
}

/// The last part of a path.
pub fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
