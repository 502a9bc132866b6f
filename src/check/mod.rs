//! Marking: an assignment, the files that answer it, and the verdict on each answer.

mod mark;
mod walk;

pub use self::mark::{Mark, MarkedAnswer, mark_all, mark_file};
pub use self::walk::Walk;
use crate::board::{Board, Phrase, Square, phrase};
use crate::file::Given;
use crate::solve::Goal;
use crate::tour::Tour;

/// What an answer is worth. Verdicts sort from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// A complete, legal tour that meets the assignment.
    Tour,
    /// A tour of the board, with the wrong start or end, or not closed.
    NotAsAsked,
    /// Legal so far, with squares of the board missing.
    Unfinished,
    /// A wrong move, a repeated square, or a square that is not on the board.
    Illegal,
    /// No answer was recognised, or the file could not be read.
    Unreadable,
}

impl Verdict {
    pub const ALL: [Self; 5] =
        [Self::Tour, Self::NotAsAsked, Self::Unfinished, Self::Illegal, Self::Unreadable];

    /// Its spelling in text, JSON and CSV.
    pub fn word(self) -> &'static str {
        match self {
            Self::Tour => "tour",
            Self::NotAsAsked => "not-as-asked",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
            Self::Unreadable => "unreadable",
        }
    }
}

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
