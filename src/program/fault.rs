//! What a program is proved to have done wrong, and the words for it.

use super::trace::Line;
use crate::board::{Board, Phrase, Size, Square, phrase};
use crate::tour::Tour;
use crate::words::grouped;

/// The first thing wrong with a trace.
#[derive(Clone, Debug)]
pub struct Fault {
    pub kind: FaultKind,
    /// The line at fault. A missed tour has none.
    pub line: Option<Line>,
    /// Of the square that the line names, or of the one that was skipped. They count from 0.
    pub row_and_column: [i64; 2],
    /// The number of that line, or of the last before the square was left.
    pub placement: u64,
    /// After this many steps, the knight is on the square from which it goes wrong.
    pub step: u64,
}

/// The first four are tested in this order.
#[derive(Clone, Debug)]
pub enum FaultKind {
    /// With the highest number that the line could have had.
    BadNumber {
        highest: i64,
    },
    /// Beyond the edge, or on a hole.
    OffBoard,
    NotAMove {
        from: Square,
    },
    Revisit,
    /// The program left a square, or ended, with a move untried by which this tour goes on.
    MissedTour {
        from: Square,
        at_the_end: bool,
        tour: Tour,
    },
}

impl Fault {
    /// The name of its kind, in JSON and in lessons.
    pub fn key(&self) -> &'static str {
        match self.kind {
            FaultKind::BadNumber { .. } => "bad-number",
            FaultKind::OffBoard => "off-board",
            FaultKind::NotAMove { .. } => "not-a-move",
            FaultKind::Revisit => "revisit",
            FaultKind::MissedTour { .. } => "missed-tour",
        }
    }

    /// The square at fault, unless it lies beyond the board's edges.
    pub fn square(&self, size: Size) -> Option<Square> {
        let [row, col] = self.row_and_column;
        let square = Square::new(row.try_into().ok()?, col.try_into().ok()?);
        if size.contains(square) { Some(square) } else { None }
    }

    pub fn missed_tour(&self) -> Option<&Tour> {
        match &self.kind {
            FaultKind::MissedTour { tour, .. } => Some(tour),
            _ => None,
        }
    }

    /// What happened. An illegal line also gets a question, as a missed tour does from its cause.
    pub fn sentence(&self, board: &Board) -> Phrase {
        let placement = grouped(self.placement);
        let line = self.line.map(|line| line.to_string()).unwrap_or_default();
        let at = format!("At placement {placement} your program ");
        let on_the_board = self.square(board.size());
        let square = on_the_board.map(|square| board.mention(square)).unwrap_or_default();
        match &self.kind {
            FaultKind::BadNumber { .. } if self.placement == 1 => phrase![
                at,
                format!("printed \"{line}\", but the first number must be 0 or 1. "),
                "Is the line printed for the start too, with the number last?"
            ],
            FaultKind::BadNumber { highest } => phrase![
                at,
                format!("printed \"{line}\", but the next number was {highest}, or an earlier one. "),
                "Is the line printed at every placement, and is the number lowered when a move is taken back?"
            ],
            FaultKind::OffBoard if on_the_board.is_some() => {
                phrase![at, "went to ", square, ", which is a hole. Does it know where the holes are?"]
            }
            FaultKind::OffBoard => phrase![
                at,
                format!("printed \"{line}\", which is off the {} board. ", board.size()),
                "Does it use that size, and test all four bounds before it moves?"
            ],
            FaultKind::NotAMove { from } => phrase![
                at,
                "went from ",
                board.mention(*from),
                " to ",
                square,
                ", which is no knight's move. Is its list of moves right, and does it go on from the right square?"
            ],
            FaultKind::Revisit => phrase![
                at,
                "went to ",
                square,
                ", which is on its path already. Does it mark each square, the start too, and test for the mark?"
            ],
            FaultKind::MissedTour { from, at_the_end: false, .. } => phrase![
                at,
                "left ",
                board.mention(*from),
                " without trying ",
                square,
                ", and a tour goes on from there."
            ],
            FaultKind::MissedTour { from, at_the_end: true, .. } => phrase![
                at,
                "ended without trying ",
                square,
                " from ",
                board.mention(*from),
                ", and a tour goes on from there."
            ],
        }
    }
}
