//! How a search can end.

use std::collections::BTreeSet;
use std::fmt;

use super::Problem;
use crate::board::{Move, Phrase, Rotation, Size, Square, phrase};
use crate::tour::Tour;
use crate::words::{counted, grouped};

/// The four ways in which a search ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A verified tour that meets every condition.
    Found(Tour),
    /// No such tour exists.
    Impossible(Reason),
    /// A heuristic gave up with this path. That alone proves nothing: a tour may exist.
    Stuck(Tour),
    /// The user or a limit ended the search.
    Stopped,
}

impl Outcome {
    /// The tour that was found, or the path that got stuck.
    pub fn path(&self) -> Option<&Tour> {
        match self {
            Self::Found(path) | Self::Stuck(path) => Some(path),
            Self::Impossible(_) | Self::Stopped => None,
        }
    }
}

/// What a search came to, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// How it ended.
    pub outcome: Outcome,
    /// How often the knight was put on a square, the start included.
    pub placements: u64,
    /// Why no tour exists, if theory said so before the search began.
    pub obstacle: Option<Reason>,
    /// How many tours Find all counted.
    pub(crate) tours: u64,
    /// Whether it was the strategy's own limit that stopped it.
    pub(crate) gave_up: bool,
}

impl Report {
    /// The report of a search that has made no placement.
    pub(super) fn of(outcome: Outcome) -> Self {
        Self { outcome, placements: 0, obstacle: None, tours: 0, gave_up: false }
    }

    /// Why there is no tour to show, in a sentence or two.
    pub(crate) fn reason(&self) -> Option<Phrase> {
        let what_happened = match &self.outcome {
            Outcome::Found(_) => return None,
            Outcome::Impossible(reason) => return Some(reason.sentence()),
            Outcome::Stuck(path) => stuck_sentence(path),
            Outcome::Stopped if self.gave_up => {
                return Some("The search gave up, which proves nothing: such a tour may still exist.".into());
            }
            Outcome::Stopped => {
                format!("The search was stopped after {}.", counted(self.placements, "placement")).into()
            }
        };
        Some(match &self.obstacle {
            Some(obstacle) => phrase![what_happened, " ", obstacle.sentence()],
            None => phrase![what_happened, " A tour may still exist."],
        })
    }
}

fn stuck_sentence(path: &Tour) -> Phrase {
    let board = path.board();
    let last = path.end().map(|last| board.mention(last)).unwrap_or_default();
    if path.is_complete() {
        phrase!["The knight visited every square, but ", last, " is not where the tour must finish."]
    } else {
        let visited = grouped(path.len());
        let all = grouped(board.square_count());
        phrase!["The knight is stuck on ", last, format!(" after {visited} of {all} squares.")]
    }
}

/// Why no tour exists. It shows as a sentence that a class can follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    sentence: Phrase,
    marked: Marked,
    /// Whether it holds wherever the tour starts and ends.
    pub(super) is_for_board: bool,
}

impl Reason {
    /// A reason that holds wherever the tour starts.
    pub(super) fn for_board(problem: &Problem, because: impl Into<Phrase>, marked: Marked) -> Self {
        let closed = if problem.is_closed() { "closed " } else { "" };
        Self {
            sentence: phrase!["This board has no ", closed, "tour: ", because, "."],
            marked,
            is_for_board: true,
        }
    }

    /// A reason why no tour at all has a symmetry.
    pub(super) fn for_symmetry(rotation: Rotation, because: Phrase, marked: Marked) -> Self {
        let opening = format!("No tour of this board is unchanged by a {rotation} turn: ");
        Self { sentence: phrase![opening, because, "."], marked, is_for_board: true }
    }

    /// A reason that depends on the problem's start or end.
    pub(super) fn for_ends(problem: &Problem, because: impl Into<Phrase>, marked: Marked) -> Self {
        let closed = if problem.is_closed() { "closed " } else { "" };
        let start = problem.board().mention(problem.start());
        let route = match problem.end() {
            Some(end) => phrase!["leads from ", start, " to ", problem.board().mention(end)],
            None => phrase!["starts on ", start],
        };
        Self {
            sentence: phrase!["No ", closed, "tour ", route, ": ", because, "."],
            marked,
            is_for_board: false,
        }
    }

    /// The reason why no tour ends on a square, given that none starts there.
    pub(super) fn backwards(mut self) -> Self {
        if !self.is_for_board {
            self.sentence = phrase![self.sentence, " So none ends there, since a tour backwards is a tour."];
        }
        self
    }

    /// The reason of a search that has failed from every start.
    pub(super) fn no_start(problem: &Problem) -> Self {
        let Some(end) = problem.end() else {
            return Self::for_board(problem, "there is none from any of its squares", Marked::Nothing);
        };
        let sentence = phrase!["No tour of this kind ends on ", problem.board().mention(end), "."];
        Self { sentence, marked: Marked::Nothing, is_for_board: false }
    }

    /// The reason of a search that has tried everything.
    pub(super) fn exhausted(problem: &Problem) -> Self {
        Self::for_ends(problem, "a complete search tried every way, and each one fails", Marked::Nothing)
    }

    pub(crate) fn sentence(&self) -> Phrase {
        self.sentence.clone()
    }

    pub(crate) fn marked(&self) -> &Marked {
        &self.marked
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sentence.fmt(f)
    }
}

/// The squares that a reason is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Marked {
    Nothing,
    Squares(BTreeSet<Square>),
    /// Squares without which the board falls apart, and the pieces that are left.
    Cut {
        squares: BTreeSet<Square>,
        pieces: Vec<BTreeSet<Square>>,
    },
    /// All light squares, or all dark ones.
    Colour {
        light: bool,
    },
    /// The two outer lines of a board that is four wide.
    OuterLines(Size),
}

impl Marked {
    pub fn squares(squares: impl IntoIterator<Item = Square>) -> Self {
        Self::Squares(squares.into_iter().collect())
    }

    pub fn contains(&self, square: Square) -> bool {
        match self {
            Self::Nothing => false,
            Self::Squares(squares) | Self::Cut { squares, .. } => squares.contains(&square),
            Self::Colour { light } => square.is_light() == *light,
            Self::OuterLines(size) => {
                let line = if size.rows() == 4 { square.row() } else { square.col() };
                line == 0 || line == 3
            }
        }
    }
}

/// What a strategy claims, before its moves from the start are verified.
pub enum Claim {
    /// The knight has walked this tour, step by step.
    Walked(Vec<Move>),
    /// This tour was put together without the knight, which has not walked it.
    Built(Vec<Move>),
    /// The knight has walked this far, and the strategy gives up.
    Stuck(Vec<Move>),
    /// The strategy gives up, with no path to show.
    Undecided,
    /// Every possibility fails.
    Exhausted,
    /// There is no tour, for a reason that can be shown.
    Impossible(Reason),
}
