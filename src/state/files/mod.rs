//! The files behind the board: opening, saving, exporting, and the gallery.

mod actions;
mod draft;
mod gallery;
mod info;
mod transfer;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::actions::FileAction;
pub use self::draft::{Draft, PathSource};
pub use self::gallery::GalleryItem;
pub use self::info::{DocumentInfo, DocumentKind, file_name};
pub use self::transfer::Purpose;
use self::transfer::Transfer;
use super::Setup;
use super::setup::Opened;
use crate::board::{Board, Square};

/// The files behind the board, and any reading or writing under way.
#[derive(Default)]
pub struct Files {
    pub tour: DocumentInfo,
    pub game: DocumentInfo,
    /// The board and the game that can be had again, from a file or a menu.
    kept_board: Option<Board>,
    kept_game: Arc<[Square]>,
    /// The folder last used.
    folder: Option<PathBuf>,
    /// A file that was refused for its illegal path.
    damaged: Option<(Opened, Option<PathBuf>)>,
    transfer: Option<Transfer>,
    /// What is to be done once the transfer has succeeded.
    waiting: Option<FileAction>,
    /// Counts changes, so that a save that ends late does not mark newer work as saved.
    revision: u64,
}

impl Files {
    /// What is being done, and how much of it is.
    pub fn progress(&self) -> Option<(String, f32)> {
        self.transfer.as_ref().map(Transfer::progress)
    }

    pub fn info(&self, kind: DocumentKind) -> &DocumentInfo {
        match kind {
            DocumentKind::Tour => &self.tour,
            DocumentKind::Game => &self.game,
        }
    }

    fn info_mut(&mut self, kind: DocumentKind) -> &mut DocumentInfo {
        match kind {
            DocumentKind::Tour => &mut self.tour,
            DocumentKind::Game => &mut self.game,
        }
    }

    /// Whether closing would lose work done by hand.
    pub fn is_at_risk(&self, setup: &Setup) -> bool {
        let is_painted = !setup.board.is_full() && self.kept_board.as_ref() != Some(&setup.board);
        self.tour.is_described || is_painted || self.has_unsaved_game(setup)
    }

    fn has_unsaved_game(&self, setup: &Setup) -> bool {
        self.game.is_described || (setup.played.len() > 1 && setup.played != self.kept_game)
    }

    /// Notes a change to the tour or the game.
    pub(super) fn touch(&mut self, kind: DocumentKind) {
        self.info_mut(kind).is_unsaved = true;
        self.revision += 1;
        // A file that is still being opened would wipe out what the user has just done.
        self.transfer.take_if(|transfer| transfer.is_reading());
    }

    pub(super) fn keep_board(&mut self, board: Board) {
        self.kept_board = Some(board);
    }

    /// Takes on a document that has just been put on the board.
    pub(super) fn adopt(&mut self, kind: DocumentKind, info: DocumentInfo, setup: &Setup) {
        self.touch(kind);
        self.keep(kind, setup, info.path.as_deref());
        self.tour = DocumentInfo::default();
        self.game = DocumentInfo::default();
        *self.info_mut(kind) = info;
    }

    fn note_saved(&mut self, kind: DocumentKind, path: PathBuf, setup: &Setup) {
        self.keep(kind, setup, Some(&path));
        self.info_mut(kind).saved_to(path);
    }

    fn keep(&mut self, kind: DocumentKind, setup: &Setup, path: Option<&Path>) {
        if let Some(folder) = path.and_then(Path::parent) {
            self.folder = Some(folder.to_owned());
        }
        self.keep_board(setup.board.clone());
        if kind == DocumentKind::Game {
            self.kept_game = setup.played.clone();
        }
    }
}
