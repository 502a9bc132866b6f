//! What a tour must be like to count as an answer.

use std::sync::Arc;

use super::Verdict;
use crate::board::{Board, Phrase, Square, phrase};
use crate::file::Given;
use crate::puzzle::Puzzle;
use crate::solve::Goal;
use crate::tour::Tour;

/// The conditions that a tour must meet. By default, any tour of any board will do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conditions {
    /// The board, whatever a file suggests.
    pub board: Option<Board>,
    pub start: Option<Square>,
    pub goal: Goal,
    /// Whether the tour must not be closed.
    pub open: bool,
    /// Numbers that are given on some squares of the board.
    pub clues: Option<Arc<Puzzle>>,
}

impl Conditions {
    /// What the reader need not guess.
    pub fn given(&self) -> Given {
        let first_clue = self.clues.as_ref().and_then(|puzzle| puzzle.square_of(1));
        let start = self.start.or(first_clue);
        Given { board: self.board.clone(), start, end: self.goal.end, is_marking: true }
    }

    /// The verdict on a legal path, and the reason for it.
    pub fn judge(&self, tour: &Tour) -> (Verdict, Phrase) {
        if !tour.is_complete() {
            return (Verdict::Unfinished, tour.description());
        }
        let unmet = self.unmet_by(tour);
        if unmet.is_empty() {
            return (Verdict::Tour, tour.description());
        }
        let mut reason = Phrase::from(format!("a tour of the {}", tour.board()));
        for (index, condition) in unmet.into_iter().enumerate() {
            reason.push(if index == 0 { ", but " } else { "; and " });
            reason.push(condition);
        }
        (Verdict::NotAsAsked, reason)
    }

    /// Whether a complete tour meets them all.
    pub(super) fn are_met_by(&self, tour: &Tour) -> bool {
        self.unmet_by(tour).is_empty()
    }

    /// The first square of a complete tour that breaks a condition, if any does.
    pub fn wrong_square(&self, tour: &Tour) -> Option<Square> {
        self.unmet_on_squares(tour).first().map(|&(square, _)| square)
    }

    /// Whether they ask for closed tours and fix no square's number, so that a tour is a loop with no start.
    pub(super) fn ask_for_loops(&self) -> bool {
        self.goal.closed && self.start.is_none() && self.goal.end.is_none() && self.clues.is_none()
    }

    fn unmet_by(&self, tour: &Tour) -> Vec<Phrase> {
        self.unmet_on_squares(tour).into_iter().map(|(_, condition)| condition).collect()
    }

    /// Each condition that a complete tour does not meet: the square that breaks it, and how.
    fn unmet_on_squares(&self, tour: &Tour) -> Vec<(Square, Phrase)> {
        let name = |square| tour.board().mention(square);
        let mut unmet = Vec::new();
        let (Some(start), Some(end)) = (tour.start(), tour.end()) else { return unmet };
        if let Some(asked) = self.start
            && asked != start
        {
            unmet.push((start, phrase!["it starts on ", name(start), ", not on ", name(asked)]));
        }
        if let Some(asked) = self.goal.end
            && asked != end
        {
            unmet.push((end, phrase!["it ends on ", name(end), ", not on ", name(asked)]));
        }
        if self.goal.closed && !tour.is_closed() {
            let ends = phrase![name(end), " is no knight's move from ", name(start)];
            unmet.push((end, phrase!["it is not closed, since ", ends]));
        }
        if self.open && tour.is_closed() {
            let ends = phrase![name(end), " is a knight's move from ", name(start)];
            unmet.push((end, phrase!["it is not open, since ", ends]));
        }
        if let Some(puzzle) = &self.clues {
            for (number, square) in (1..).zip(tour.squares()) {
                if let Some(given) = puzzle.square_of(number)
                    && given != square
                {
                    let place = phrase![Phrase::number(number), " is on ", name(square)];
                    unmet.push((square, phrase!["its ", place, ", and the clue is on ", name(given)]));
                    break;
                }
            }
        }
        unmet
    }
}
