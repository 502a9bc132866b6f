//! What was asked for.

use super::Verdict;
use crate::board::{Board, Phrase, Square, phrase};
use crate::file::Given;
use crate::solve::Goal;
use crate::tour::Tour;

/// The conditions that an answer must meet. By default, any tour of any board will do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assignment {
    /// The board, whatever a file suggests.
    pub board: Option<Board>,
    pub start: Option<Square>,
    pub goal: Goal,
}

impl Assignment {
    /// What the reader need not guess.
    pub fn given(&self) -> Given {
        Given { board: self.board.clone(), start: self.start }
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

    /// Each condition that a complete tour does not meet, in words.
    fn unmet_by(&self, tour: &Tour) -> Vec<Phrase> {
        let board = tour.board();
        let mut unmet = Vec::new();
        let (Some(start), Some(end)) = (tour.start(), tour.end()) else { return unmet };
        if let Some(asked) = self.start
            && asked != start
        {
            unmet.push(phrase!["it starts on ", board.mention(start), ", not on ", board.mention(asked)]);
        }
        if let Some(asked) = self.goal.end
            && asked != end
        {
            unmet.push(phrase!["it ends on ", board.mention(end), ", not on ", board.mention(asked)]);
        }
        if self.goal.closed && !tour.is_closed() {
            let ends = phrase![board.mention(end), " is no knight's move from ", board.mention(start)];
            unmet.push(phrase!["it is not closed, since ", ends]);
        }
        unmet
    }
}
