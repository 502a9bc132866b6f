//! What a run is doing and why, read off its real steps.

use super::{Ending, Run};
use crate::board::{Board, Move, Square};
use crate::picture::{Candidate, Standing};
use crate::solve::{Beat, Method, Outcome, Problem, Step, TieBreak};
use crate::tour::Trail;
use crate::words::{counted, grouped, listed};

/// One entry of a depth-first search's stack.
pub struct Frame {
    pub number: usize,
    pub square: Square,
    /// How many of the eight moves it has already considered.
    pub tried: usize,
}

/// A run at its present step.
pub struct Moment<'a> {
    run: &'a Run,
    board: &'a Board,
    trail: &'a Trail,
    step: Step,
    /// The problem and method of a strategy that chooses its own moves.
    classic: Option<&'a (Problem, Method)>,
}

impl Run {
    pub fn moment<'a>(&'a self, board: &'a Board) -> Option<Moment<'a>> {
        Some(Moment {
            run: self,
            board,
            trail: &self.timeline.position().trail,
            step: self.timeline.step(self.timeline.cursor())?,
            classic: self.search.as_ref().filter(|(_, method)| method.strategy.about().classic),
        })
    }

    /// The line of pseudocode to light.
    pub fn beat(&self) -> Option<Beat> {
        Some(match (self.ending_shown(), self.timeline.step(self.timeline.cursor())) {
            (Some(Ending::Searched(report)), _) if matches!(report.outcome, Outcome::Found(_)) => {
                Beat::Succeed
            }
            (Some(Ending::Searched(_)), _) => Beat::Fail,
            (Some(_), None) => return None,
            (None, None) => Beat::Think,
            (_, Some(Step::Start(_))) if !self.timeline.is_walking() => Beat::Start,
            (_, Some(Step::Start(_) | Step::Place(_))) => Beat::Place,
            (_, Some(Step::TakeBack(_) | Step::Flip(_))) => Beat::Retreat,
            (_, Some(Step::Cut(_))) => Beat::Cut,
            (_, Some(Step::Lay)) => Beat::Lay,
            (_, Some(Step::Join)) => Beat::Join,
        })
    }
}

/// The moves from `from` when only the first `len` squares of the trail are visited, with their exits.
pub fn moves_from(
    board: &Board,
    trail: &Trail,
    len: usize,
    from: Square,
    end: Option<Square>,
) -> Vec<Candidate> {
    let is_free = |square: &Square| trail.number(*square).is_none_or(|number| number > len);
    let allowed = |square: &Square| Some(*square) != end || len + 1 == board.square_count();
    let candidate = |square| Candidate {
        square,
        exits: Some(board.neighbours(square).filter(is_free).count()),
        standing: Standing::Open,
    };
    board.neighbours(from).filter(is_free).filter(allowed).map(candidate).collect()
}

impl Moment<'_> {
    fn name(&self, square: Square) -> String {
        self.board.name(square)
    }

    fn next_step(&self) -> Option<Step> {
        self.run.timeline.step(self.run.timeline.cursor() + 1)
    }

    /// How many moves the knight's square has already considered.
    fn tried_here(&self, method: &Method) -> usize {
        match self.step {
            Step::TakeBack(knight_move) => method.move_order.rank(knight_move) + 1,
            _ => 0,
        }
    }

    /// The moves open to the knight now, and what becomes of each.
    pub fn candidates(&self) -> Vec<Candidate> {
        let (Some((problem, method)), Some(head)) = (self.classic, self.trail.head()) else {
            return Vec::new();
        };
        let mut candidates = moves_from(self.board, self.trail, self.trail.len(), head, problem.end());
        let fewest = candidates.iter().filter_map(|candidate| candidate.exits).min();
        let next_step = self.next_step();
        for candidate in &mut candidates {
            let Some(knight_move) = Move::between(head, candidate.square) else { continue };
            if next_step == Some(Step::Place(knight_move)) {
                candidate.standing = Standing::Chosen;
            } else if method.move_order.rank(knight_move) < self.tried_here(method) {
                candidate.standing = Standing::Tried;
            } else if method.strategy.about().breaks_ties && candidate.exits == fewest {
                candidate.standing = Standing::Tied;
            }
        }
        candidates
    }

    /// Whether the knight has no move at all, and no tour either.
    pub fn is_dead_end(&self) -> bool {
        let is_toured = |(problem, _): &(Problem, Method)| {
            self.trail.len() == self.board.square_count()
                && self.trail.head().is_some_and(|head| problem.may_end_on(head))
        };
        self.classic.is_some_and(|search| !is_toured(search)) && self.candidates().is_empty()
    }

    /// The stack of a depth-first search, from its top.
    pub fn stack(&self) -> impl Iterator<Item = Frame> + '_ {
        self.classic.into_iter().flat_map(move |(_, method)| {
            let tried = self
                .trail
                .backwards()
                .map_while(|square| self.trail.arrival(square))
                .map(|onward| method.move_order.rank(onward) + 1);
            let tried = [self.tried_here(method)].into_iter().chain(tried);
            let numbers = (1..=self.trail.len()).rev();
            self.trail.backwards().zip(numbers).zip(tried).map(|((square, number), tried)| Frame {
                number,
                square,
                tried,
            })
        })
    }

    /// What the step did and why, and then what comes next, where the board shows that.
    pub fn explanation(&self) -> Vec<String> {
        [self.sentence()].into_iter().chain(self.outlook()).collect()
    }

    fn sentence(&self) -> String {
        let position = self.run.timeline.position();
        let here = self.trail.head().unwrap_or_default();
        match &self.step {
            Step::Start(square) => format!("The knight starts on {}.", self.name(*square)),
            Step::Place(knight_move) => self.why_this_move(here.after(knight_move.reversed()), *knight_move),
            Step::TakeBack(knight_move) => {
                format!(
                    "No tour goes on from {}, so that move is taken back, and the knight is on {} again.",
                    self.name(here.after(*knight_move)),
                    self.name(here)
                )
            }
            Step::Flip(pivot) => {
                let old_end = self.name(self.trail.next(*pivot).unwrap_or(here));
                format!(
                    "The path could not go on from {old_end}. It is linked to {} instead, \
                     and the part after that is reversed, so the end is now {}.",
                    self.name(*pivot),
                    self.name(here)
                )
            }
            Step::Cut(plan) if plan.tile_count() == 1 => {
                "This board is small enough to be a single tile. Try 16×16 or larger.".to_owned()
            }
            Step::Cut(plan) => format!(
                "The board is cut into {}, each small enough to tour at once.",
                counted(plan.tile_count(), "tile")
            ),
            Step::Lay if position.laid == 1 => {
                "The tile round the start gets a tour, with the moves that its neighbours will need."
                    .to_owned()
            }
            Step::Lay => format!(
                "Tile {} gets a tour of its own. Tiles of the same kind share one search.",
                grouped(position.laid)
            ),
            Step::Join => {
                let seams =
                    position.plan.iter().flat_map(|plan| plan.seams(plan.tile_with_rank(position.joined)));
                let cuts = listed(
                    seams.map(|seam| format!("{}–{}", self.name(seam.cut[0]), self.name(seam.cut[1]))),
                );
                format!(
                    "Where the tour went {cuts}, it now crosses into tile {}, goes round that, and comes back.",
                    grouped(position.joined + 1)
                )
            }
        }
    }

    fn why_this_move(&self, from: Square, knight_move: Move) -> String {
        let to = from.after(knight_move);
        let went = format!("From {} the knight went to {}", self.name(from), self.name(to));
        let Some((problem, method)) = self.classic else {
            let source = if self.run.search.is_some() {
                "the tour that was built"
            } else {
                "the path that was opened"
            };
            return format!("{went}, following {source}.");
        };
        let moves = moves_from(self.board, self.trail, self.trail.len() - 1, from, problem.end());
        if moves.len() == 1 {
            return format!("{went}, its only move.");
        }
        if !method.strategy.about().breaks_ties {
            return format!(
                "{went}: move {} in the order, and the first free one that it had not tried.",
                method.move_order.rank(knight_move) + 1
            );
        }
        let exits = moves.iter().find(|candidate| candidate.square == to).and_then(|chosen| chosen.exits);
        let rivals: Vec<String> = moves
            .iter()
            .filter(|other| other.exits == exits && other.square != to)
            .map(|other| self.name(other.square))
            .collect();
        let fewest = format!(
            "{went}: of its {} moves, that had the fewest exits ({}).",
            moves.len(),
            exits.unwrap_or(0)
        );
        let rule = match method.tie_break {
            _ if rivals.is_empty() => return fewest,
            TieBreak::First => "the move order",
            TieBreak::Pohl => "Pohl's look at the exits' own exits",
            TieBreak::Roth => "Roth's preference for the edge",
            TieBreak::Random => "chance",
        };
        format!("{fewest} It tied with {}, and {rule} decided.", listed(rivals))
    }

    fn outlook(&self) -> Option<String> {
        let (here, candidates) = (self.name(self.trail.head()?), self.candidates());
        if self.is_dead_end() {
            return Some(if self.trail.len() == self.board.square_count() {
                format!("Every square is visited, but the tour may not end on {here}.")
            } else {
                format!("{here} is a dead end: it has no move left.")
            });
        }
        match candidates.iter().find(|candidate| candidate.standing == Standing::Chosen) {
            Some(next) => Some(format!("Next: {}.", self.name(next.square))),
            None => matches!(self.next_step()?, Step::TakeBack(_))
                .then(|| format!("Every move from {here} has been tried.")),
        }
    }
}
