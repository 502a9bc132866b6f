//! A board and the conditions on its tour, as the user puts them together. Every document has one.

use std::collections::BTreeSet;

use crate::board::{Board, Naming, Phrase, Rotation, Size, Square, phrase};
use crate::file;
use crate::solve::{Goal, Problem};

/// What a click on the board sets.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Start,
    End,
    Hole,
    /// The square on which the closed tour in view is to begin. It lasts for one click.
    NewStart,
}

impl Tool {
    /// The usual tools, each with the words that follow "Click to".
    pub const ALL: &[(Self, &str)] = &[Self::START, Self::END, Self::HOLE];
    pub const START: (Self, &str) = (Self::Start, "choose the start");
    pub const END: (Self, &str) = (Self::End, "choose the end");
    pub const HOLE: (Self, &str) = (Self::Hole, "make holes");
}

/// A change to the set-up.
#[derive(Clone)]
pub enum Edit {
    /// A full board of this size, which keeps the start if that fits.
    Resize(Size),
    Shape(Board),
    /// Another board, start and goal, all at once.
    Whole(Setup),
    ClearHoles,
    Start(Square),
    StartAnywhere,
    End(Option<Square>),
    Closed(bool),
    /// A closed tour with this symmetry.
    Symmetric(Rotation),
    /// Turns squares into holes, or holes back into squares.
    Paint {
        squares: BTreeSet<Square>,
        hole: bool,
    },
    /// Swaps squares and holes, and keeps the start.
    Invert,
}

impl Edit {
    /// Whether it gives up the board, and with that whatever was painted or played on it.
    pub fn replaces_the_board(&self) -> bool {
        matches!(self, Self::Resize(_) | Self::Shape(_) | Self::Whole(_) | Self::ClearHoles)
    }
}

/// A board and the conditions on it. Until it has a start or an end, it is not yet a problem.
#[derive(Clone, PartialEq)]
pub struct Setup {
    pub board: Board,
    /// Whether the holes were made by hand, and not taken from a file or a menu.
    pub is_painted: bool,
    pub start: Option<Square>,
    /// Whether the start was left to the solver, and is not merely yet to be chosen.
    pub starts_anywhere: bool,
    pub goal: Goal,
}

impl Setup {
    pub fn new(board: Board) -> Self {
        Self { board, is_painted: false, start: None, starts_anywhere: false, goal: Goal::default() }
    }

    /// The board, the start and the conditions of a file.
    pub fn of(file: &file::Document) -> Self {
        Self { start: file.tour.start(), goal: file.goal, ..Self::new(file.tour.board().clone()) }
    }

    /// The set-up after an edit, or why the edit cannot be made.
    pub fn edited(&self, edit: &Edit, naming: Naming) -> Result<Self, Phrase> {
        let mut setup = self.clone();
        match *edit {
            Edit::Resize(size) => {
                setup = self.on_another_board(Board::new(size));
                if let Some(start) = self.start {
                    setup.start = carry_over(start, self.board.size(), size, naming);
                }
            }
            Edit::Shape(ref board) => setup = self.on_another_board(board.clone()),
            Edit::Whole(ref whole) => setup = whole.clone(),
            Edit::ClearHoles => setup.board = Board::new(self.board.size()),
            Edit::Start(square) => {
                self.check_not_a_hole(square)?;
                setup.start = Some(square);
                setup.starts_anywhere = false;
            }
            Edit::StartAnywhere => {
                setup.start = None;
                setup.starts_anywhere = true;
            }
            Edit::End(end) => {
                if let Some(square) = end {
                    self.check_not_a_hole(square)?;
                }
                setup.goal.end = end;
            }
            Edit::Closed(closed) => setup.goal = Goal { closed, symmetry: None, ..self.goal },
            Edit::Symmetric(rotation) => {
                setup.goal = Goal { closed: true, symmetry: Some(rotation), ..self.goal }
            }
            Edit::Paint { ref squares, hole } => setup.paint(squares, hole)?,
            Edit::Invert => {
                setup = self.on_another_board(self.board.inverted(self.start)?);
                setup.start = self.start;
                setup.is_painted = true;
            }
        }
        if self.is_painted && setup.board == self.board {
            setup.is_painted = true;
        }
        Ok(setup)
    }

    /// Squares mean nothing on another board, but a wish for a closed or a symmetric tour does.
    fn on_another_board(&self, board: Board) -> Self {
        let mut setup = Self::new(board);
        setup.goal = Goal { end: None, ..self.goal };
        setup
    }

    /// A new hole takes the start or the end that was on it.
    fn paint(&mut self, squares: &BTreeSet<Square>, hole: bool) -> Result<(), Phrase> {
        let mut holes: BTreeSet<Square> = self.board.holes().collect();
        if hole {
            holes.extend(squares);
        } else {
            holes.retain(|old| !squares.contains(old));
        }
        let board = Board::with_holes(self.board.size(), holes)?;
        self.start.take_if(|start| !board.contains(*start));
        self.goal.end.take_if(|end| !board.contains(*end));
        self.is_painted = true;
        self.board = board;
        Ok(())
    }

    pub fn check_not_a_hole(&self, square: Square) -> Result<(), Phrase> {
        if !self.board.contains(square) {
            return Err(phrase![self.board.mention(square), " is a hole"]);
        }
        Ok(())
    }

    /// Whether it has holes that were made by hand, and `other` has not the same.
    pub fn has_painting_missing_from(&self, other: Option<&Self>) -> bool {
        self.is_painted && !self.board.is_full() && other.is_none_or(|other| other.board != self.board)
    }

    /// The same board, and the conditions on the last square. It has no start and no symmetry.
    pub fn conditions(&self) -> Self {
        Self { start: None, starts_anywhere: false, goal: self.goal.without_symmetry(), ..self.clone() }
    }

    /// Whether theory alone tells which squares can start a tour.
    pub fn is_covered_by_theory(&self) -> bool {
        self.board.is_full() && self.goal.end.is_none()
    }

    pub fn problem(&self) -> Option<Problem> {
        if let Some(start) = self.start {
            return self.problem_from(start);
        }
        if !self.is_a_problem() {
            return None;
        }
        let problem = Problem::from_any_start(self.board.clone()).ok()?;
        problem.closed(self.goal.closed).ending_on(self.goal.end).ok()
    }

    /// The problem with its symmetry.
    pub fn problem_to_solve(&self) -> Option<Problem> {
        Some(self.problem()?.with_symmetry(self.goal.symmetry))
    }

    /// Whether it says enough to search for a tour.
    pub fn is_a_problem(&self) -> bool {
        self.start.is_some() || self.starts_anywhere || self.goal.end.is_some()
    }

    pub fn problem_from(&self, start: Square) -> Option<Problem> {
        let problem = Problem::new(self.board.clone(), start).ok()?;
        problem.closed(self.goal.closed).ending_on(self.goal.end).ok()
    }

    /// The problem from some start, for questions that do not depend on which.
    pub fn any_problem(&self) -> Option<Problem> {
        match self.problem() {
            Some(problem) => Some(problem.backwards().unwrap_or(problem)),
            None => self.problem_from(self.board.squares().next()?),
        }
    }
}

/// A corner stays the same corner. Any other square keeps its name, if the new board has that square.
fn carry_over(square: Square, old: Size, new: Size, naming: Naming) -> Option<Square> {
    if let Some(row) = same_edge(square.row(), old.rows(), new.rows())
        && let Some(col) = same_edge(square.col(), old.cols(), new.cols())
    {
        return Some(Square::new(row, col));
    }
    let row = match naming {
        Naming::RowAndColumn => square.row(),
        // Ranks are counted from the bottom, and rows from the top.
        Naming::Chess => new.rows().checked_sub(old.rows() - square.row())?,
    };
    new.square_at(row.into(), square.col().into())
}

/// If a row or column is the first or the last, the first or the last of the new board.
fn same_edge(line: u16, old_count: u16, new_count: u16) -> Option<u16> {
    if line == 0 {
        Some(0)
    } else if line == old_count - 1 {
        Some(new_count - 1)
    } else {
        None
    }
}

/// A named board, drawn with `#` for its holes. Each has closed tours, so any click finds a tour.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub name: &'static str,
    mask: &'static str,
}

impl Shape {
    pub const ALL: [Self; 4] = [
        Self { name: "Cross", mask: include_str!("../../../assets/boards/cross.txt") },
        Self { name: "Ring", mask: include_str!("../../../assets/boards/ring.txt") },
        Self { name: "Heart", mask: include_str!("../../../assets/boards/heart.txt") },
        Self { name: "Castle", mask: include_str!("../../../assets/boards/castle.txt") },
    ];

    pub fn board(self) -> Option<Board> {
        let document = file::Document::from_bytes(self.mask.as_bytes()).ok()?;
        Some(document.tour.board().clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::Method;

    fn from_chessboard(name: &str, size: &str) -> Option<String> {
        let size: Size = size.parse().unwrap();
        let square = carry_over(Size::CHESS.parse_square(name).unwrap(), Size::CHESS, size, Naming::Chess)?;
        Some(size.name(square))
    }

    #[test]
    fn a_corner_stays_a_corner_and_another_square_keeps_its_name() {
        for (before, size, after) in
            [("a8", "5", "a5"), ("h1", "10", "j1"), ("h8", "1", "a1"), ("e4", "5", "e4"), ("b8", "12", "b8")]
        {
            assert_eq!(from_chessboard(before, size).unwrap(), after);
        }
        assert_eq!(from_chessboard("e4", "3x8"), None);
        assert_eq!(from_chessboard("e4", "8x4"), None);

        let square = Square::new(2, 1);
        assert_eq!(carry_over(square, Size::CHESS, "5".parse().unwrap(), Naming::RowAndColumn), Some(square));
    }

    #[test]
    fn every_shape_has_a_closed_tour() {
        for shape in Shape::ALL {
            let board = shape.board().unwrap();
            let start = board.squares().next().unwrap();
            let report = Method::default().solve(&Problem::new(board, start).unwrap().closed(true)).unwrap();
            assert_eq!(report.reason(), None, "{}", shape.name);
        }
    }
}
