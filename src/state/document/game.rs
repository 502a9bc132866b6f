//! A free game or a puzzle, on a board of its own.

use std::sync::Arc;

use super::{Content, Draft, Edit, PathSource, Setup};
use crate::board::{Phrase, Square, phrase};
use crate::file;
use crate::puzzle::Puzzle;
use crate::solve::Goal;
use crate::tour::{FaultKind, Tour};

/// The moves are a legal path of the board, and fit any clues.
#[derive(Clone, PartialEq)]
pub struct GameContent {
    /// It has no start. A puzzle has no conditions either.
    pub setup: Setup,
    pub played: Arc<[Square]>,
    pub puzzle: Option<Arc<Puzzle>>,
}

impl GameContent {
    /// A free game, with no move made.
    pub fn new(setup: &Setup) -> Self {
        Self { setup: setup.conditions(), played: Arc::default(), puzzle: None }
    }

    /// The game or puzzle in a file, if it holds one that can be played.
    pub fn of(file: &file::Document) -> Option<Self> {
        let is_game = file.is_game || file.puzzle.is_some();
        if !is_game || !file.tour.board().size().is_small() {
            return None;
        }
        let game = Self::new(&Setup::of(file)).begun_again(file.puzzle.clone());
        if file.tour.is_empty() {
            return Some(game);
        }
        Some(game.with_moves(file.tour.squares().collect()))
    }

    /// The beginning of a puzzle, or else of a free game, on the same board.
    pub fn begun_again(&self, puzzle: Option<Arc<Puzzle>>) -> Self {
        let mut game = Self { puzzle, ..self.clone() };
        if game.puzzle.is_some() {
            game.setup.goal = Goal::default();
        }
        game.played = game.opening();
        game
    }

    /// The moves that it begins with: none, or the knight on a puzzle's first clue.
    pub fn opening(&self) -> Arc<[Square]> {
        self.puzzle.iter().filter_map(|puzzle| puzzle.square_of(1)).collect()
    }

    /// The same game with other moves, which must be legal.
    pub fn with_moves(&self, played: Arc<[Square]>) -> Self {
        Self { played, ..self.clone() }
    }

    /// The game after one more move, or why the knight may not make it.
    pub fn after_move(&self, to: Square) -> Result<Self, Phrase> {
        let board = &self.setup.board;
        let name = board.mention(to);
        let path = [&self.played[..], &[to]].concat();
        if let Err(fault) = Tour::from_squares(board.clone(), path.iter().copied()) {
            return Err(match fault.kind() {
                FaultKind::NoKnightMove { from } => {
                    let rule = "a knight's move goes two squares one way and one across";
                    phrase!["The knight cannot go from ", board.mention(from), " to ", name, ": ", rule]
                }
                FaultKind::VisitedBefore { number } => {
                    phrase![name, " has been visited already, as number ", Phrase::number(number)]
                }
                FaultKind::Hole | FaultKind::OffBoard => fault.phrase(),
            });
        }
        if let Some(objection) = self.puzzle.as_ref().and_then(|puzzle| puzzle.objection(path.len(), to)) {
            return Err(objection);
        }
        if self.setup.goal.reserves(board, to, self.played.len()) {
            return Err(phrase![name, " is the end, so it is kept for the last move"]);
        }
        Ok(self.with_moves(path.into()))
    }
}

impl Content for GameContent {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn with_setup(&self, setup: Setup, edit: &Edit) -> Result<Self, Phrase> {
        if edit.replaces_the_board() {
            return Ok(Self::new(&setup));
        }
        if self.puzzle.is_some() {
            return Err("A puzzle keeps its board, and has no conditions but its clues".into());
        }
        if let Some(&square) = self.played.iter().find(|&&square| !setup.board.contains(square)) {
            return Err(phrase![setup.board.mention(square), " has been visited, so it cannot be a hole"]);
        }
        Ok(Self { setup: setup.conditions(), ..self.clone() })
    }

    /// A knight that has only been put down is not work.
    fn has_work_missing_from(&self, other: Option<&Self>) -> bool {
        let has_these_moves = other.is_some_and(|other| {
            other.played.starts_with(&self.played)
                && other.puzzle == self.puzzle
                && other.setup.board == self.setup.board
        });
        let has_moves_missing = self.played.len() > 1 && !has_these_moves;
        has_moves_missing || self.setup.has_painting_missing_from(other.map(Self::setup))
    }

    fn outlasts_quit(&self) -> bool {
        self.puzzle.is_some()
    }

    /// The moves of an opened game can be taken back too.
    fn earlier(&self) -> Option<Self> {
        if self.played == self.opening() {
            return None;
        }
        let (_, earlier) = self.played.split_last()?;
        Some(self.with_moves(earlier.into()))
    }

    fn noun(&self) -> &'static str {
        if self.puzzle.is_some() { "puzzle" } else { "game" }
    }

    fn draft(&self) -> Draft {
        let mut draft = Draft::new(&self.setup);
        draft.path = PathSource::Squares(self.played.clone());
        draft.is_game = true;
        draft.puzzle.clone_from(&self.puzzle);
        draft
    }
}
