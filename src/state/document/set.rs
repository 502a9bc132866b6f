//! The documents that are open at once.

use std::path::PathBuf;
use std::sync::Arc;

use super::{
    AnyDocument, AssignmentContent, ClassContent, Document, GameContent, Opened, Saving, Setup, Showing,
    Submission, TourContent,
};
use crate::board::{Board, Size};
use crate::file;
use crate::grade::Assignment;
use crate::state::{Loss, Refusal};

/// The tour, the game or puzzle, the class whose answers are being marked, and the assignment for programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DocumentKind {
    Tour,
    Game,
    Class,
    Assignment,
}

impl DocumentKind {
    pub const ALL: [Self; 4] = [Self::Tour, Self::Game, Self::Class, Self::Assignment];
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
    pub assignment: Document<AssignmentContent>,
}

impl Documents {
    /// Empty boards of this size. A game that could not be played on it gets the chessboard, and the
    /// assignment is the first of the ready ones.
    pub fn new(size: Size, is_in_lesson: bool) -> Self {
        let id = |kind| DocumentId { kind, is_in_lesson };
        let setup = |size| Setup::new(Board::new(size));
        let game_size = if size.is_small() { size } else { Size::CHESS };
        let ready = Assignment::ready().into_iter().find_map(|ready| AssignmentContent::of(ready, false));
        let (content, label) = ready.unwrap_or_else(|| unreachable!("the ready assignments are tested"));
        let mut assignment = Document::new(id(DocumentKind::Assignment), content);
        assignment.now.label = label;
        Self {
            assignment,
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
            DocumentKind::Assignment => &self.assignment,
        }
    }

    pub fn get_mut(&mut self, kind: DocumentKind) -> &mut dyn AnyDocument {
        match kind {
            DocumentKind::Tour => &mut self.tour,
            DocumentKind::Game => &mut self.game,
            DocumentKind::Class => &mut self.class,
            DocumentKind::Assignment => &mut self.assignment,
        }
    }

    pub fn all(&self) -> [&dyn AnyDocument; 4] {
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

    /// `path` is its file, unless it is a ready one or was pasted.
    pub fn open_assignment(
        &mut self,
        assignment: Assignment,
        path: Option<PathBuf>,
        agreed: &[Loss],
    ) -> Result<(), Refusal> {
        let (content, label) = AssignmentContent::of(assignment, false)
            .ok_or(Refusal::Impossible("The assignment has no cases".into()))?;
        self.assignment.open(content, label, path, agreed)
    }

    /// Brings back an unsaved assignment from the last launch.
    pub fn recover_assignment(&mut self, assignment: Assignment) {
        if let Some((content, label)) = AssignmentContent::of(assignment, true) {
            self.assignment.recover(content, label, true);
        }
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
                let has_own_clues =
                    was_unsaved && game.puzzle.as_ref().is_some_and(|puzzle| puzzle.seed.is_none());
                self.game.recover(
                    GameContent { setup: setup.conditions(), has_own_clues, ..game },
                    label,
                    was_unsaved,
                );
            }
            DocumentKind::Class => {
                let class = ClassContent { setup, ..self.class.content().clone() };
                self.class.recover(class, label, was_unsaved);
            }
            // Its file is of another kind.
            DocumentKind::Assignment => {}
        }
    }

    /// Brings back the answers that were being marked at the last launch.
    pub fn recover_answers(&mut self, submissions: Vec<Submission>, any_board: bool) {
        let class = &mut self.class.now.content;
        *class = ClassContent { any_board, ..class.with_added(submissions) };
    }
}
