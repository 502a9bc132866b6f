//! From what is on the board to a document, and back.

use std::path::PathBuf;

use super::timeline::Walk;
use super::{Ending, Mode, Run, Setup, State, Tool};
use crate::file::{Document, Origin};
use crate::tour::{Fault, Tour, Trail};

impl State {
    /// Makes what is to be saved: the game, or the run's result once it is known, and until then
    /// the path on the board. On a huge board that takes a while, so it is left to another thread.
    pub(super) fn document(&self) -> impl FnOnce() -> Result<Document, Fault> + Send + use<> {
        let (run, board) = (self.run.as_ref().filter(|_| self.mode == Mode::Solve), self.setup.board.clone());
        let position = run.map(|run| run.timeline.position().clone());
        let (known, placements) = match run.and_then(Run::ending) {
            Some(Ending::Opened(tour)) => (Some(tour.clone()), 0),
            Some(Ending::Searched(report)) => (report.outcome.path().cloned(), report.placements),
            _ => (None, position.as_ref().map_or(0, |position| position.placements)),
        };
        let position = position.filter(|_| known.is_none());
        let played = (self.mode == Mode::Play).then(|| self.setup.played.clone());
        let origin = |run: &Run| {
            run.search.as_ref().map(|&(_, method)| Origin { method, placements }).or(self.files.origin)
        };
        let blank = Document {
            title: self.files.title.clone(),
            note: self.files.note.clone(),
            goal: self.setup.goal(),
            origin: run.and_then(origin),
            is_game: played.is_some(),
            tour: Tour::empty(board.clone()),
        };
        move || {
            let tour = match (known, position) {
                (Some(tour), _) => tour,
                (None, Some(position)) => position.trail.to_tour(&board)?,
                (None, None) => Tour::from_squares(board, played.unwrap_or_default().iter().copied())?,
            };
            Ok(Document { tour, ..blank })
        }
    }

    /// Puts a document on the board: a game in Play, and anything else in Solve.
    pub(super) fn show_document(&mut self, document: Document, walk: (Walk, Trail), path: Option<PathBuf>) {
        let setup = Setup::of(&document);
        let is_game = !setup.played.is_empty();
        let old = std::mem::replace(&mut self.setup, setup);
        if is_game {
            // Undo then takes the game's own moves back.
            self.history = Default::default();
        } else if old != self.setup {
            self.history.record(old);
        }
        self.files.adopt(&document, &self.setup, path);
        (self.mode, self.tool) = (if is_game { Mode::Play } else { Mode::Solve }, Tool::Start);
        (self.race, self.notice, self.show_sums) = (None, None, false);
        self.replace_run((!document.tour.is_empty() && !is_game).then(|| Run::replay(document.tour, walk)));
    }
}
