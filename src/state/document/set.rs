//! The documents that are open at once.

use std::sync::Arc;

use super::{
    AnyDocument, ClassContent, Document, GameContent, Opened, Saving, Setup, Showing, Submission, TourContent,
};
use crate::board::{Board, Size};
use crate::file;
use crate::state::{Loss, Refusal};

/// The tour, the game or puzzle, and the class that is being marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DocumentKind {
    Tour,
    Game,
    Class,
}

impl DocumentKind {
    pub const ALL: [Self; 3] = [Self::Tour, Self::Game, Self::Class];
}

/// Which document of which set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DocumentId {
    pub kind: DocumentKind,
    /// A lesson has a set of its own.
    pub is_in_lesson: bool,
}

/// One document of each kind.
#[derive(Clone)]
pub struct Documents {
    pub tour: Document<TourContent>,
    pub game: Document<GameContent>,
    pub class: Document<ClassContent>,
}

impl Documents {
    /// Empty boards of this size. A game that could not be played on it gets the chessboard.
    pub fn new(size: Size, is_in_lesson: bool) -> Self {
        let id = |kind| DocumentId { kind, is_in_lesson };
        let setup = |size| Setup::new(Board::new(size));
        let game_size = if size.is_small() { size } else { Size::CHESS };
        Self {
            tour: Document::new(id(DocumentKind::Tour), TourContent::new(setup(size))),
            game: Document::new(id(DocumentKind::Game), GameContent::new(&setup(game_size))),
            class: Document::new(id(DocumentKind::Class), ClassContent::new(setup(size))),
        }
    }

    pub fn get(&self, kind: DocumentKind) -> &dyn AnyDocument {
        match kind {
            DocumentKind::Tour => &self.tour,
            DocumentKind::Game => &self.game,
            DocumentKind::Class => &self.class,
        }
    }

    pub fn get_mut(&mut self, kind: DocumentKind) -> &mut dyn AnyDocument {
        match kind {
            DocumentKind::Tour => &mut self.tour,
            DocumentKind::Game => &mut self.game,
            DocumentKind::Class => &mut self.class,
        }
    }

    pub fn all(&self) -> [&dyn AnyDocument; 3] {
        DocumentKind::ALL.map(|kind| self.get(kind))
    }

    /// Takes note of a file that has been written.
    pub fn finish_saving(&mut self, saving: &Saving) {
        for kind in DocumentKind::ALL {
            self.get_mut(kind).finish_saving(saving);
        }
    }

    /// Fails if any is unsaved, unless the user has `agreed` to lose it.
    pub fn check_can_close(&self, agreed: &[Loss]) -> Result<(), Refusal> {
        for document in self.all() {
            if document.is_unsaved() {
                Loss::Document(document.id(), document.stamp()).needs_consent(agreed)?;
            }
        }
        Ok(())
    }

    /// Puts what was opened into the document that it belongs in, and says which that is.
    pub fn open(&mut self, opened: &Arc<Opened>, agreed: &[Loss]) -> Result<DocumentKind, Refusal> {
        if let Some(game) = GameContent::of(&opened.document) {
            self.game.open(game, opened.label(), opened.path.clone(), agreed)?;
            return Ok(DocumentKind::Game);
        }
        self.tour.open(TourContent::of(opened.clone()), opened.label(), opened.path.clone(), agreed)?;
        Ok(DocumentKind::Tour)
    }

    /// Brings back a document from the last launch. If it `was_unsaved`, it is so again.
    pub fn recover(&mut self, kind: DocumentKind, file: file::Document, was_unsaved: bool) {
        let opened = Opened::new(file, Showing::Tour);
        let label = opened.label();
        let setup = Setup { is_painted: true, ..Setup::of(&opened.document) };
        match kind {
            DocumentKind::Tour => {
                let mut tour = TourContent::new(setup);
                // A search is run again from its start.
                if opened.document.tour.len() > 1 {
                    tour.opened = Some(Arc::new(opened));
                } else if let Some(origin) = opened.document.origin
                    && origin.method.shuffle
                {
                    tour.shuffle = Some(origin.method.seed);
                }
                self.tour.recover(tour, label, was_unsaved);
            }
            DocumentKind::Game => {
                let game = GameContent::of(&opened.document).unwrap_or(GameContent::new(&setup));
                self.game.recover(GameContent { setup: setup.conditions(), ..game }, label, was_unsaved);
            }
            DocumentKind::Class => {
                let class = ClassContent { setup, ..self.class.content().clone() };
                self.class.recover(class, label, was_unsaved);
            }
        }
    }

    /// Brings back the answers that were being marked at the last launch.
    pub fn recover_answers(&mut self, submissions: Vec<Submission>, any_board: bool) {
        let class = &mut self.class.now.content;
        *class = ClassContent { any_board, ..class.with_added(submissions) };
    }
}
