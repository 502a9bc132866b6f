//! Depth-first search with its options: an order by rule, pruning, and going on past each tour.
//!
//! Backtracking and Iterative DFS make the same steps, so they share this. It keeps nothing but the
//! path: back on a square, it ranks the moves again and takes the one after that which failed.

use super::chooser::Chooser;
use super::grid::{Cell, Grid};
use super::pruning::Pruner;
use crate::board::Move;
use crate::solve::outcome::Claim;
use crate::solve::{Method, Observer, Problem, Step};
use crate::stop::Stopped;

/// With Find all, the claim is the first tour.
pub fn solve(problem: &Problem, method: &Method, observer: &mut impl Observer) -> Result<Claim, Stopped> {
    let mut chooser = Chooser::new(method);
    let mut grid = Grid::new(problem);
    let start = grid.cell(problem.start());
    grid.visit(start);
    observer.step(Step::Start(problem.start()))?;

    let pruner = if method.prune { Some(Pruner::new(problem, &grid, observer)?) } else { None };
    let mut path = Path { grid, pruner, here: start, moves: Vec::new() };
    if path.is_hopeless() {
        return Ok(Claim::Exhausted);
    }

    let mut first_tour = None;
    let mut just_undone = None;
    loop {
        if path.grid.is_toured(path.here) {
            if !method.find_all {
                return Ok(Claim::Walked(path.moves));
            }
            observer.step(Step::Tour)?;
            first_tour.get_or_insert_with(|| path.moves.clone());
        }

        let next = match just_undone.take() {
            None => chooser.best(&path.grid, path.here),
            Some(undone) => chooser.best_after(&path.grid, path.here, undone),
        };
        if let Some(knight_move) = next {
            path.go(knight_move);
            observer.step(Step::Place(knight_move))?;
            if path.is_hopeless() {
                just_undone = path.take_back();
                observer.step(Step::Prune(knight_move))?;
            }
        } else if let Some(undone) = path.take_back() {
            just_undone = Some(undone);
            observer.step(Step::TakeBack(undone))?;
        } else {
            return Ok(first_tour.map_or(Claim::Exhausted, Claim::Walked));
        }
    }
}

/// The knight's path, and all that has to change with it.
struct Path<'a> {
    grid: Grid<'a>,
    pruner: Option<Pruner<'a>>,
    here: Cell,
    moves: Vec<Move>,
}

impl Path<'_> {
    #[inline]
    fn go(&mut self, knight_move: Move) {
        let next = self.grid.after(self.here, knight_move);
        self.grid.visit(next);
        if let Some(pruner) = &mut self.pruner {
            pruner.note_move(&self.grid, self.here, next);
        }
        self.moves.push(knight_move);
        self.here = next;
    }

    /// Undoes the last move, and returns it. On the start there is none.
    #[inline]
    fn take_back(&mut self) -> Option<Move> {
        let undone = self.moves.pop()?;
        let previous = self.grid.after(self.here, undone.reversed());
        if let Some(pruner) = &mut self.pruner {
            pruner.note_take_back(&self.grid, previous, self.here);
        }
        self.grid.leave(self.here);
        self.here = previous;
        Some(undone)
    }

    #[inline]
    fn is_hopeless(&self) -> bool {
        self.pruner.as_ref().is_some_and(|pruner| pruner.is_hopeless(&self.grid))
    }
}
