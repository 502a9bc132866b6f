//! What a strategy needs to explain its steps: the moment that it is at, and the forms of its answers.

use super::{Goal, Method, Position, Score, Step, Term, moves_in_order};
use crate::board::{Board, Move, Notation, Square};
use crate::tour::Trail;
use crate::words::grouped;

/// What a line of pseudocode can be seen to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    /// Works, with no step to show yet.
    Think,
    Start,
    Place,
    /// Finds that the knight has no move.
    DeadEnd,
    /// Takes a move back, or flips the path.
    Retreat,
    /// Gives up a hopeless path.
    Prune,
    /// Counts a tour, and goes on.
    Count,
    Cut,
    Lay,
    Join,
    /// Lowers the temperature.
    Cool,
    Succeed,
    Fail,
}

/// A square that the knight could move to.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub square: Square,
    /// The move that leads there.
    pub knight_move: Move,
    pub badge: Badge,
    /// Its score by the term that settled its tie, if one did.
    pub tie_score: Option<Score>,
    pub standing: Standing,
}

/// The number that a candidate shows: the one that the choice depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Badge {
    Blank,
    /// Its exits, or whatever else a rule looks at first.
    Score(Score),
    /// The move's place in the move order, from 1.
    PlaceInOrder(usize),
}

/// What becomes of a candidate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    Open,
    Chosen,
    /// As good as the chosen one, but it lost the tie-break.
    Tied,
    /// Backtracking has been there, and come back.
    Tried,
}

/// What a strategy draws round the knight.
#[derive(Default)]
pub struct Marks {
    pub candidates: Vec<Candidate>,
    pub dead_end: bool,
    /// The squares that make the path hopeless.
    pub doomed: Vec<Square>,
}

/// The top of a strategy's stack.
pub struct Stack {
    pub heading: &'static str,
    /// The topmost first.
    pub lines: Vec<String>,
    /// How many entries lie below those.
    pub more: usize,
}

impl Stack {
    /// The entries and a line for those below, padded so that a box for `depth` entries keeps its height.
    pub fn padded_lines(&self, depth: usize) -> Vec<String> {
        let mut lines = self.lines.clone();
        if self.more > 0 {
            lines.push(format!("    and {} more below", grouped(self.more)));
        }
        lines.resize(depth + 1, String::new());
        lines
    }
}

/// A search just after one of its steps.
pub struct Moment<'a> {
    pub board: &'a Board,
    pub goal: Goal,
    pub method: Method,
    pub notation: Notation,
    pub position: &'a Position,
    pub step: Step,
    /// The step after this one, if there is one and it is known.
    pub next_step: Option<Step>,
}

impl Moment<'_> {
    /// A square's name, as sentences give it.
    pub fn name(&self, square: Square) -> String {
        self.notation.square(self.board.size(), square)
    }

    /// The path so far.
    pub fn trail(&self) -> &Trail {
        &self.position.trail
    }

    /// The knight's square, once it has one.
    pub fn here(&self) -> Square {
        self.trail().head().unwrap_or_default()
    }

    /// The moves that are open now. The one that the next step makes is marked as chosen.
    pub fn candidates(&self) -> Vec<Candidate> {
        let mut candidates = open_moves(self.board, self.goal, self.trail());
        for candidate in &mut candidates {
            if self.next_step == Some(Step::Place(candidate.knight_move)) {
                candidate.standing = Standing::Chosen;
            }
        }
        candidates
    }

    /// The moves that are open now, in the order in which the method ranks them.
    pub fn moves_in_order(&self) -> Vec<Move> {
        moves_in_order(self.board, self.goal, &self.method, self.trail())
    }

    /// The open moves with their exits, and a dead end if there is neither a move nor a tour.
    pub fn marks(&self) -> Marks {
        let candidates = self.candidates();
        let dead_end = candidates.is_empty() && !self.is_toured();
        Marks { candidates, dead_end, doomed: Vec::new() }
    }

    fn has_visited_all(&self) -> bool {
        self.trail().len() == self.board.square_count()
    }

    /// Whether the path is a tour of the kind that is wanted.
    pub fn is_toured(&self) -> bool {
        let Some(start) = self.trail().start() else { return false };
        self.has_visited_all() && self.goal.is_met(self.board, start, self.here())
    }

    /// The opening of a sentence about the last move.
    fn went(&self, last_move: Move) -> String {
        let from = self.here().after(last_move.reversed());
        format!("From {} the knight went to {}", self.name(from), self.name(self.here()))
    }

    /// What the step did, with no reason given. It is true of any strategy.
    pub fn plain_sentence(&self) -> String {
        match self.step {
            Step::Start(square) => format!("The knight starts on {}.", self.name(square)),
            Step::Place(last_move) => format!("{}.", self.went(last_move)),
            Step::TakeBack(_) | Step::Prune(_) => {
                format!("The knight goes back to {}.", self.name(self.here()))
            }
            Step::Tour => "The tour is counted.".to_owned(),
            Step::Lift(start) => format!("Everything from {} has been tried.", self.name(start)),
            Step::Reverse => {
                format!(
                    "The search ran backwards, so its tour is reversed to end on {}.",
                    self.name(self.here())
                )
            }
            Step::Flip(pivot) => format!("The path is reversed after {}.", self.name(pivot)),
            Step::Cut(_) => "The board is cut into tiles.".to_owned(),
            Step::Lay => "A tile gets its tour.".to_owned(),
            Step::Join => "A tile is joined to the rest.".to_owned(),
            Step::Anneal(_) => "The tour is changed.".to_owned(),
        }
    }

    /// The step, for a knight that only follows a path that is known already.
    pub fn following(&self, path: &str) -> String {
        if let Step::Place(last_move) = self.step {
            return format!("{}, following {path}.", self.went(last_move));
        }
        self.plain_sentence()
    }

    /// Why a knight with no open move goes no further.
    pub fn why_no_move(&self) -> String {
        let here = self.name(self.here());
        if self.is_toured() {
            return format!("The knight is on {here}, and the tour is complete.");
        }
        if self.has_visited_all() {
            return format!("Every square is visited, but {here} is not where the tour must end.");
        }
        format!("{here} is a dead end: it has no move left.")
    }
}

/// The moves from the end of the trail, each with its exits.
pub fn open_moves(board: &Board, goal: Goal, trail: &Trail) -> Vec<Candidate> {
    let Some(from) = trail.head() else { return Vec::new() };
    let is_free = |square: Square| trail.number(square).is_none();
    let mut candidates = Vec::new();
    for knight_move in Move::ALL {
        let square = from.after(knight_move);
        if board.contains(square) && is_free(square) && !goal.reserves(board, square, trail.len()) {
            let exits = board.neighbours(square).filter(|&exit| is_free(exit)).count();
            let badge = Badge::Score(Score { term: Term::Exits, value: exits as u32 });
            candidates.push(Candidate {
                square,
                knight_move,
                badge,
                tie_score: None,
                standing: Standing::Open,
            });
        }
    }
    candidates
}
