//! What is on the board, as a document to save or export.

use crate::file::{Document, Origin};
use crate::state::{Ending, Mode, Run, State};
use crate::tour::{Fault, Tour};

impl State {
    /// Makes what is to be saved: the game, or the run's result once it is known, and until then
    /// the path on the board. On a huge board that takes a while, so it is left to another thread.
    pub(crate) fn document(&self) -> impl FnOnce() -> Result<Document, Fault> + Send + use<> {
        let (run, board) = (self.run.as_ref().filter(|_| self.mode != Mode::Play), self.setup.board.clone());
        let position = run.map(|run| run.timeline.position().clone());
        let (known, placements) = match run.and_then(Run::ending) {
            Some(Ending::Opened(tour)) => (Some(tour.clone()), 0),
            Some(Ending::Searched(report)) => (report.outcome.path().cloned(), report.placements),
            _ => (None, position.as_ref().map_or(0, |position| position.placements)),
        };
        let position = position.filter(|_| known.is_none());
        let is_game = self.mode == Mode::Play;
        let squares =
            if is_game { self.setup.played.clone() } else { self.setup.start.into_iter().collect() };
        let origin = |run: &Run| match run.search {
            Some((_, method)) => Some(Origin { method, placements }),
            None => self.setup.opened.as_ref()?.document.origin,
        };
        let blank = Document {
            title: self.info().title.clone(),
            note: self.info().note.clone(),
            goal: self.setup.goal,
            origin: run.and_then(origin),
            is_game,
            tour: Tour::empty(board.clone()),
        };
        move || {
            let tour = match (known, position) {
                (Some(tour), _) => tour,
                (None, Some(position)) => position.trail.to_tour(&board)?,
                (None, None) => Tour::from_squares(board, squares.iter().copied())?,
            };
            Ok(Document { tour, ..blank })
        }
    }
}
