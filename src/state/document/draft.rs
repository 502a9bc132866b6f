//! What is on the board, on its way into a file.

use std::sync::Arc;

use super::Setup;
use crate::board::{Board, Phrase, Square};
use crate::file::{Document, Origin};
use crate::grade::Assignment;
use crate::puzzle::{Progress, Puzzle};
use crate::solve::{Goal, Method, Outcome, Position, Problem, Report};
use crate::stop::Watch;
use crate::tour::Tour;

/// Where a draft's path comes from.
#[derive(Clone)]
pub enum PathSource {
    Known(Tour),
    /// The path on the board in mid-search.
    Shown(Arc<Position>),
    Squares(Arc<[Square]>),
    /// The result of a search that has not ended. It is run again, ahead of the animation.
    Search(Problem, Method),
}

/// How much of a search a path stands for.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Extent {
    #[default]
    Whole,
    UpToStep(u64),
    /// The tour that Find all counts under this number.
    OneOfMany(u64),
}

/// All that a file is made of. It is cheap to take, and finished on another thread,
/// since finding or verifying a huge path takes longer than a frame.
#[derive(Clone)]
pub struct Draft {
    board: Board,
    start: Option<Square>,
    goal: Goal,
    pub is_game: bool,
    pub puzzle: Option<Arc<Puzzle>>,
    /// If it is an assignment, that is all that its file holds, besides the title and the note.
    pub assignment: Option<Arc<Assignment>>,
    pub progress: Progress,
    pub title: String,
    pub note: String,
    pub path: PathSource,
    pub origin: Option<Origin>,
    pub extent: Extent,
    /// Why there is no path but the start, if the search has shown that already.
    pub no_tour: Option<Phrase>,
}

/// A finished draft.
pub struct Finished {
    pub document: Document,
    /// Why the document holds no path but its start, if a search found none.
    pub no_tour: Option<Phrase>,
}

impl Draft {
    /// The board and its conditions, with the start if there is one, and no move.
    pub fn new(setup: &Setup) -> Self {
        Self {
            board: setup.board.clone(),
            start: setup.start,
            goal: setup.goal,
            is_game: false,
            puzzle: None,
            assignment: None,
            progress: Progress::default(),
            title: String::new(),
            note: String::new(),
            path: just(setup.start),
            origin: None,
            extent: Extent::Whole,
            no_tour: None,
        }
    }

    /// Takes the path and the placements of a search that has ended.
    pub fn take_result(&mut self, method: Method, report: &Report) {
        self.origin = Some(Origin { method, placements: report.placements });
        match report.outcome.path() {
            Some(tour) => self.path = PathSource::Known(tour.clone()),
            None => {
                self.path = just(self.start);
                self.no_tour = report.reason();
            }
        }
    }

    /// The assignment with its title and note, if it is one.
    pub fn labelled_assignment(&self) -> Option<Assignment> {
        let assignment = Assignment::clone(self.assignment.as_ref()?);
        Some(Assignment { title: self.title.clone(), note: self.note.clone(), ..assignment })
    }

    /// Whether finishing it means waiting for a search.
    pub fn needs_search(&self) -> bool {
        matches!(self.path, PathSource::Search(..))
    }

    /// Ends any search, verifies the path, and makes the document.
    pub fn finish(mut self, watch: &mut dyn Watch) -> Result<Finished, String> {
        let tour = match self.path.clone() {
            PathSource::Known(tour) => Ok(tour),
            PathSource::Shown(position) => position.trail.to_tour(&self.board),
            PathSource::Squares(squares) => Tour::from_squares(self.board.clone(), squares.iter().copied()),
            PathSource::Search(problem, method) => {
                match method.solve_under(&problem, watch) {
                    Ok(report) if report.outcome == Outcome::Stopped && !report.gave_up => {
                        return Err("it was stopped".to_owned());
                    }
                    Ok(report) => self.take_result(method, &report),
                    Err(declined) => {
                        self.path = just(self.start);
                        self.no_tour = Some(declined.to_string().into());
                    }
                }
                return self.finish(watch);
            }
        };
        let mut document = Document::new(tour.map_err(|fault| fault.to_string())?);
        document.title = self.title;
        document.note = self.note;
        document.goal = self.goal;
        document.origin = self.origin;
        document.puzzle = self.puzzle;
        document.progress = self.progress;
        document.is_game = self.is_game;
        Ok(Finished { document, no_tour: self.no_tour })
    }
}

fn just(start: Option<Square>) -> PathSource {
    PathSource::Squares(start.into_iter().collect())
}
