//! What is to be counted.

use std::fmt;

use crate::board::{Board, Size, Square};
use crate::solve::{Problem, obstacle};

/// Which tours count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tours {
    /// Move sequences from every start, closed ones among them.
    All,
    /// Cycles, each once, whatever its start and direction.
    Closed,
    /// Move sequences from one square.
    From(Square),
}

/// A board, and the tours of it to count.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Question {
    pub board: Board,
    pub tours: Tours,
}

/// A way to turn or flip a rectangle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Symmetry {
    pub flip_rows: bool,
    pub flip_cols: bool,
    pub transpose: bool,
}

impl Symmetry {
    pub fn apply(self, size: Size, square: Square) -> Square {
        let flip = |flipped: bool, place: u16, side: u16| if flipped { side - 1 - place } else { place };
        let (row, col) = (
            flip(self.flip_rows, square.row(), size.rows()),
            flip(self.flip_cols, square.col(), size.cols()),
        );
        if self.transpose { Square::new(col, row) } else { Square::new(row, col) }
    }

    pub fn preserves(self, board: &Board) -> bool {
        let size = board.size();
        (!self.transpose || size.rows() == size.cols())
            && board.holes().all(|hole| !board.contains(self.apply(size, hole)))
    }
}

impl Question {
    /// The squares that these tours are walked from. A cycle can be walked from any one.
    pub(super) fn starts(&self) -> Vec<Square> {
        match self.tours {
            Tours::All => self.board.squares().collect(),
            Tours::Closed => self
                .board
                .squares()
                .min_by_key(|&square| self.board.neighbours(square).count())
                .into_iter()
                .collect(),
            Tours::From(start) => vec![start],
        }
    }

    pub(super) fn problem_from(&self, start: Square) -> Option<Problem> {
        Problem::new(self.board.clone(), start)
            .ok()
            .map(|problem| problem.closed(self.tours == Tours::Closed))
    }

    /// Whether theory says at once that there are none.
    pub(super) fn is_plainly_zero(&self) -> bool {
        let (light, dark) = self.board.colour_counts();
        let start = match self.tours {
            Tours::From(start) => Some(start),
            Tours::All if !self.board.is_full() => return light.abs_diff(dark) > 1 || light + dark == 0,
            // If any square of a full board starts a tour, its corner does.
            Tours::All | Tours::Closed => self.board.squares().next(),
        };
        start.and_then(|start| self.problem_from(start)).is_none_or(|problem| obstacle(&problem).is_some())
    }

    /// The squares, in groups that the board's symmetries map onto each other.
    pub fn square_classes(&self) -> Vec<Vec<Square>> {
        let all = (0..8).map(|bits| Symmetry {
            flip_rows: bits & 1 > 0,
            flip_cols: bits & 2 > 0,
            transpose: bits & 4 > 0,
        });
        let symmetries: Vec<Symmetry> = all.filter(|symmetry| symmetry.preserves(&self.board)).collect();
        let class = |square: Square| {
            let mut images: Vec<Square> =
                symmetries.iter().map(|symmetry| symmetry.apply(self.board.size(), square)).collect();
            images.sort();
            images.dedup();
            (images[0] == square).then_some(images)
        };
        self.board.squares().filter_map(class).collect()
    }
}

/// Says what is counted, to follow a number.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = &self.board;
        match self.tours {
            Tours::All => write!(f, "tours of the {board}, counting every start and both directions"),
            Tours::Closed => {
                write!(f, "closed tours of the {board}, each loop once, whatever its start and direction")
            }
            Tours::From(start) => write!(f, "tours of the {board} from {}", board.name(start)),
        }
    }
}
