//! The problem as the user puts it together.

mod actions;
mod editor;
mod history;
mod opened;
mod puzzle;
mod resize;
mod shapes;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use self::editor::{Edition, Editor};
pub use self::opened::{Opened, Showing};
pub use self::shapes::Shape;
use crate::board::{Board, BoardError, Notation, Phrase, Rotation, Size, Square, phrase};
use crate::file::Flaw;
use crate::puzzle::Puzzle;
use crate::solve::{Goal, Method, Problem, Setting};
use crate::tour::{FaultKind, Tour};

/// Each move of a game takes a search, so games are kept to boards of this area.
pub const MOST_PLAYED: usize = 200 * 200;

/// What a click on the board sets.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Start,
    End,
    Hole,
}

impl Tool {
    /// Every tool, with its usual name.
    pub const ALL: &[(Self, &str)] = &[(Self::Start, "Start"), (Self::End, "End"), (Self::Hole, "Hole")];
}

/// A change to the set-up.
#[derive(Clone)]
pub enum Edit {
    /// A full board of this size, which keeps the start if that fits.
    Resize(Size),
    Shape(Board),
    /// Another board, start and goal, all at once.
    Problem(Problem),
    Start(Square),
    StartAnywhere,
    End(Option<Square>),
    Closed(bool),
    /// A closed tour with this symmetry.
    Symmetric(Rotation),
    /// Another tour of the same problem, from this seed.
    Shuffle(u64),
    /// Turns squares into holes, or holes back into squares.
    Paint {
        squares: BTreeSet<Square>,
        hole: bool,
    },
    ClearHoles,
    /// Swaps squares and holes, and keeps the start.
    Invert,
    /// One move of a game.
    Move(Square),
    /// Replaces all the moves of a game with a legal path.
    Played(Arc<[Square]>),
    /// Begins a puzzle, or a free game.
    Puzzle(Option<Arc<Puzzle>>),
    /// Nothing but a new search, in place of what was opened.
    SearchAgain,
}

impl Edit {
    /// Whether it changes only the moves of the game, so that no search has to start again.
    pub fn is_of_game(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Played(_))
    }
}

/// A board and the conditions on it. Until it has a start or an end, it is not yet a problem.
#[derive(Clone, PartialEq)]
pub struct Setup {
    pub board: Board,
    pub start: Option<Square>,
    /// Whether the start was left to the solver, and is not merely yet to be chosen.
    pub starts_anywhere: bool,
    pub goal: Goal,
    /// The seed of Another tour, until anything else is changed.
    pub shuffle: Option<u64>,
    /// The moves made in Play.
    pub played: Arc<[Square]>,
    /// The clues that those moves have to fit, if they are made in a puzzle.
    pub puzzle: Option<Arc<Puzzle>>,
    /// What was opened onto the board, until a change calls for a new search.
    pub opened: Option<Arc<Opened>>,
}

impl Setup {
    pub fn new(board: Board) -> Self {
        Self {
            board,
            start: None,
            starts_anywhere: false,
            goal: Goal::default(),
            shuffle: None,
            played: Arc::default(),
            puzzle: None,
            opened: None,
        }
    }

    /// A game becomes moves to play on from, if its board is small enough for that.
    pub fn of(opened: &Arc<Opened>) -> Self {
        let tour = &opened.document.tour;
        let setup =
            Self { start: tour.start(), goal: opened.document.goal, ..Self::new(tour.board().clone()) };
        if let Some(puzzle) = &opened.document.puzzle {
            return setup.in_puzzle(puzzle.clone(), tour);
        }
        if opened.document.is_game && tour.board().size().area() <= MOST_PLAYED {
            Self { played: tour.squares().collect(), ..setup }
        } else {
            Self { opened: Some(opened.clone()), ..setup }
        }
    }

    /// The set-up after an edit, or why the edit cannot be made.
    pub fn edited(&self, edit: Edit, notation: Notation) -> Result<Self, Phrase> {
        let mut setup = self.clone();
        if !edit.is_of_game() {
            setup.opened = None;
            setup.shuffle = None;
        }
        match edit {
            Edit::Resize(size) => setup = self.resized(size, notation.naming),
            Edit::Shape(board) => setup = self.on_another_board(board),
            Edit::Problem(problem) => {
                setup = Self::new(problem.board().clone());
                setup.start = Some(problem.start());
                setup.goal = problem.goal();
            }
            Edit::Start(square) => {
                self.check_not_a_hole(square)?;
                setup.start = Some(square);
                setup.starts_anywhere = false;
            }
            Edit::End(end) => {
                if let Some(square) = end {
                    self.check_not_a_hole(square)?;
                }
                setup.goal.end = end;
            }
            Edit::StartAnywhere => {
                setup.start = None;
                setup.starts_anywhere = true;
            }
            Edit::Invert => {
                setup = self.on_another_board(self.board.inverted(self.start)?);
                setup.start = self.start;
            }
            Edit::Closed(closed) => setup.goal = Goal { closed, symmetry: None, ..self.goal },
            Edit::Symmetric(rotation) => {
                setup.goal = Goal { closed: true, symmetry: Some(rotation), ..self.goal }
            }
            Edit::Shuffle(seed) => setup.shuffle = Some(seed),
            Edit::Paint { squares, hole } => setup.paint(&squares, hole)?,
            Edit::ClearHoles => setup.board = Board::new(self.board.size()),
            Edit::Move(square) => {
                self.check_not_a_hole(square)?;
                setup.played = self.played_on_to(square)?;
            }
            Edit::Played(played) => setup.played = played,
            Edit::Puzzle(puzzle) => setup.begin_game(puzzle),
            Edit::SearchAgain => {}
        }
        setup.end_puzzle_that_no_longer_fits();
        Ok(setup)
    }

    /// Squares mean nothing on another board, but a wish for a closed or a symmetric tour does.
    fn on_another_board(&self, board: Board) -> Self {
        let mut setup = Self::new(board);
        setup.goal = Goal { end: None, ..self.goal };
        setup
    }

    /// A new hole takes the start or the end that was on it, and the game from there on.
    fn paint(&mut self, squares: &BTreeSet<Square>, hole: bool) -> Result<(), BoardError> {
        let mut holes: BTreeSet<Square> = self.board.holes().collect();
        if hole {
            holes.extend(squares);
        } else {
            holes.retain(|old| !squares.contains(old));
        }
        let board = Board::with_holes(self.board.size(), holes)?;
        self.start.take_if(|start| !board.contains(*start));
        self.goal.end.take_if(|end| !board.contains(*end));
        self.played = self.played.iter().copied().take_while(|&square| board.contains(square)).collect();
        self.board = board;
        Ok(())
    }

    fn check_not_a_hole(&self, square: Square) -> Result<(), Phrase> {
        if !self.board.contains(square) {
            return Err(phrase![self.board.mention(square), " is a hole"]);
        }
        Ok(())
    }

    /// The game after one more move, or why the knight may not make it.
    fn played_on_to(&self, to: Square) -> Result<Arc<[Square]>, Phrase> {
        let name = self.board.mention(to);
        let path = [&self.played[..], &[to]].concat();
        if let Err(fault) = Tour::from_squares(self.board.clone(), path.iter().copied()) {
            return Err(match fault.kind() {
                FaultKind::NoKnightMove { from } => {
                    let rule = "a knight's move goes two squares one way and one across";
                    phrase!["The knight cannot go from ", self.board.mention(from), " to ", name, ": ", rule]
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
        if self.goal.reserves(&self.board, to, self.played.len()) {
            return Err(phrase![name, " is the end, so it is kept for the last move"]);
        }
        Ok(path.into())
    }

    /// The same board and conditions, with no start and no moves, and nothing that only Solve asks for.
    pub fn conditions(&self) -> Self {
        Self { goal: self.goal.without_symmetry(), ..Self::new(self.board.clone()) }
    }

    /// What a game's file holds: the board, the conditions, any clues and the moves.
    pub fn game(&self) -> Self {
        Self { played: self.played.clone(), puzzle: self.puzzle.clone(), ..self.conditions() }
    }

    /// Whether the two are the same in everything but, perhaps, the moves played and their clues.
    pub fn is_same_but_for_moves(&self, other: &Self) -> bool {
        *self == Self { played: self.played.clone(), puzzle: self.puzzle.clone(), ..other.clone() }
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

    /// The method that Solve runs. Another tour is Auto's, unless the `chosen` strategy is annealing.
    pub fn method(&self, chosen: Method) -> Method {
        let Some(seed) = self.shuffle else { return chosen };
        if chosen.strategy.reads(Setting::Aim) {
            return chosen.with_seed(seed);
        }
        Method { shuffle: true, seed, ..Method::default() }
    }

    /// The problem with its symmetry, which only Solve looks for.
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

    /// What is wrong with the tour that was opened, if anything.
    pub fn fault(&self) -> Option<&(Phrase, Flaw)> {
        self.opened.as_ref()?.fault.as_ref()
    }
}
