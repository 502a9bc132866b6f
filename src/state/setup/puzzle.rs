//! A puzzle as part of the set-up. It lasts as long as its clues are all that a tour has to meet.

use std::sync::Arc;

use super::Setup;
use crate::board::Square;
use crate::puzzle::Puzzle;
use crate::solve::Goal;
use crate::tour::Tour;

impl Setup {
    /// The moves that a game begins with: none, or the knight on a puzzle's first clue.
    pub fn opening(&self) -> Arc<[Square]> {
        self.puzzle.iter().filter_map(|puzzle| puzzle.square_of(1)).collect()
    }

    /// Puts a puzzle, or a free game, in place of the present game.
    pub(super) fn begin_game(&mut self, puzzle: Option<Arc<Puzzle>>) {
        if puzzle.is_some() {
            self.goal = Goal::default();
        }
        self.puzzle = puzzle;
        self.played = self.opening();
    }

    /// The same board, with a puzzle and the progress that has been made in it.
    pub(super) fn in_puzzle(mut self, puzzle: Arc<Puzzle>, progress: &Tour) -> Self {
        self.begin_game(Some(puzzle));
        if !progress.is_empty() {
            self.played = progress.squares().collect();
        }
        self
    }

    /// Another board, a condition or a path from elsewhere makes the game a free one.
    pub(super) fn end_puzzle_that_no_longer_fits(&mut self) {
        let Some(puzzle) = &self.puzzle else { return };
        let has_its_moves =
            (1..).zip(self.played.iter()).all(|(number, &square)| puzzle.allows(number, square));
        if *puzzle.board() != self.board || self.goal != Goal::default() || !has_its_moves {
            self.puzzle = None;
        }
    }
}
