//! The files behind the board: opening, saving, exporting, and the gallery.

mod action;
mod answers;
mod clue_grid;
mod draft;
mod export;
mod flow;
mod gallery;
mod info;
mod queue;
mod recovery;
mod transfer;

use std::path::{Path, PathBuf};

pub use self::action::FileAction;
use self::answers::Answers;
use self::clue_grid::ClueGrid;
pub use self::clue_grid::ClueUse;
pub use self::draft::{Draft, Extent, PathSource};
use self::export::{Export, Previewer};
pub use self::export::{ExportChoice, Preview, Source};
pub use self::gallery::GalleryItem;
use self::info::Saved;
pub use self::info::{DocumentInfo, DocumentKind, file_name};
pub use self::queue::Progress;
use self::queue::Queue;
use self::recovery::Recovery;
pub use self::transfer::Purpose;
use super::Setup;
use super::setup::Opened;
use crate::board::Board;

/// The files behind the board, and any reading or writing under way.
#[derive(Default)]
pub struct Files {
    pub tour: DocumentInfo,
    pub game: DocumentInfo,
    /// The board and the game that can be had again, from a file or a menu.
    kept_board: Option<Board>,
    kept_game: Option<Setup>,
    /// The folder last used.
    folder: Option<PathBuf>,
    /// A file that was refused for its illegal path.
    damaged: Option<(Opened, Option<PathBuf>)>,
    /// A file of which the user is choosing an answer.
    pub several: Option<Answers>,
    /// A grid about which the user is being asked.
    pub clue_grid: Option<ClueGrid>,
    queue: Queue,
    recovery: Option<Recovery>,
    /// The Export box's choices, which are kept for next time.
    pub export_choice: ExportChoice,
    /// What the open Export box shows.
    previewer: Option<Previewer>,
    /// The export for which a file is being chosen.
    export_to_write: Option<Export>,
}

impl Files {
    /// Whether anything is being read or written.
    pub fn is_busy(&self) -> bool {
        self.queue.current().is_some()
    }

    /// What the Export box would write, once that has been worked out.
    pub fn preview(&self) -> Option<&Preview> {
        self.previewer.as_ref()?.preview.as_ref()
    }

    /// What is being done, and how much of it is.
    pub fn progress(&self) -> Option<Progress> {
        let transfer = self.queue.current()?;
        // Once another search is on the board, this one has no path so far.
        let saves_this_search = transfer.saves.as_ref().is_some_and(|saved| saved.serial == self.tour.serial);
        Some(Progress {
            text: self.queue.describe()?,
            done: if transfer.is_held_up() { None } else { Some(transfer.progress()) },
            can_settle: transfer.is_held_up() && saves_this_search,
        })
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
    fn has_unsaved_handiwork(&self, setup: &Setup) -> bool {
        let is_painted = !setup.board.is_full() && self.kept_board.as_ref() != Some(&setup.board);
        self.tour.is_described || is_painted || self.has_unsaved_game(setup)
    }

    /// A knight that has only been put down is not worth a question.
    fn has_unsaved_game(&self, setup: &Setup) -> bool {
        self.game.is_described || (setup.played.len() > 1 && self.game_has_changed(setup))
    }

    fn game_has_changed(&self, setup: &Setup) -> bool {
        self.kept_game.as_ref() != Some(&setup.game())
    }

    /// Notes a change on the board. A file that is still being opened would wipe that out, so it is not opened.
    pub(super) fn note_change(&mut self) {
        self.queue.cancel_reading();
    }

    pub(super) fn keep_board(&mut self, board: Board) {
        self.kept_board = Some(board);
    }

    /// Takes on a document that has just been put on the board.
    pub(super) fn adopt(&mut self, kind: DocumentKind, info: DocumentInfo, setup: &Setup) {
        self.keep(kind, setup, info.path.as_deref());
        self.tour.replace(DocumentInfo::default());
        self.game.replace(DocumentInfo::default());
        self.info_mut(kind).replace(info);
    }

    fn note_saved(&mut self, saved: &Saved) {
        self.keep(saved.kind, &saved.setup, Some(&saved.path));
        let info = self.info_mut(saved.kind);
        if info.serial == saved.serial {
            info.note_saved(saved);
        }
    }

    fn keep(&mut self, kind: DocumentKind, setup: &Setup, path: Option<&Path>) {
        if let Some(folder) = path.and_then(Path::parent) {
            self.folder = Some(folder.to_owned());
        }
        self.keep_board(setup.board.clone());
        if kind == DocumentKind::Game {
            self.kept_game = Some(setup.game());
        }
    }
}
