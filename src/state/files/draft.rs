//! What is on the board, on its way to becoming a document.

use std::sync::Arc;

use super::DocumentKind;
use crate::board::{Board, Square};
use crate::file::{Document, Origin};
use crate::solve::{Goal, Position};
use crate::state::ModeContext;
use crate::tour::{Fault, Tour};

/// Where a draft's path comes from.
pub enum PathSource {
    Known(Tour),
    /// The path on the board in mid-search.
    Shown(Arc<Position>),
    Squares(Arc<[Square]>),
}

/// All that a document is made of. It is cheap to take, and finished on another thread,
/// since verifying a huge path takes longer than a frame.
pub struct Draft {
    kind: DocumentKind,
    board: Board,
    goal: Goal,
    title: String,
    note: String,
    path: PathSource,
    pub origin: Option<Origin>,
}

impl Draft {
    /// The board, conditions, title and note in `context`, with this path.
    pub fn new(kind: DocumentKind, path: PathSource, context: &ModeContext) -> Self {
        let info = context.files.info(kind);
        Self {
            kind,
            board: context.setup.board.clone(),
            goal: context.setup.goal,
            title: info.title.clone(),
            note: info.note.clone(),
            path,
            origin: None,
        }
    }

    /// Verifies the path, and makes the document.
    pub fn finish(self) -> Result<Document, Fault> {
        let tour = match self.path {
            PathSource::Known(tour) => tour,
            PathSource::Shown(position) => position.trail.to_tour(&self.board)?,
            PathSource::Squares(squares) => Tour::from_squares(self.board, squares.iter().copied())?,
        };
        let mut document = Document::new(tour);
        document.title = self.title;
        document.note = self.note;
        document.goal = self.goal;
        document.origin = self.origin;
        document.is_game = self.kind == DocumentKind::Game;
        Ok(document)
    }
}
