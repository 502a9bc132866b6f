//! Plain recursive backtracking: try each move in order, and take it back if it leads nowhere.

use super::{About, Approach, CodeLine, Setting};
use crate::board::Move;
use crate::solve::outcome::Claim;
use crate::solve::support::depth_first;
use crate::solve::support::grid::{Cell, Grid};
use crate::solve::{Beat, Method, Moment, Observer, Problem, Stack, Step};
use crate::stop::Stopped;

/// There is one call for each square, and this many calls fit a 1 MB stack with room to spare.
const MAX_SQUARES: usize = 2500;

pub const ABOUT: About = About {
    key: "backtracking",
    name: "Backtracking",
    summary: "Takes a move back at each dead end",
    approach: Approach::Walks,
    settings: &[Setting::MoveOrder, Setting::DepthFirst],
    pseudocode,
    cost: "time exponential, with up to 7 choices at each move · space O(N)",
    declines,
    sentences: depth_first::sentences,
    marks: depth_first::marks,
    stack,
};

pub fn solve(problem: &Problem, method: &Method, observer: &mut impl Observer) -> Result<Claim, Stopped> {
    if method.has_search_options() {
        return depth_first::solve(problem, method, observer);
    }
    let mut grid = Grid::new(problem);
    let moves = &grid.moves_by_cell(method.move_order);
    let start = grid.cell(problem.start());
    grid.visit(start);
    observer.step(Step::Start(problem.start()))?;

    let mut search = Search { grid, moves, way_back: Vec::new(), observer };
    if search.extend(start)? {
        search.way_back.reverse();
        Ok(Claim::Walked(search.way_back))
    } else {
        Ok(Claim::Exhausted)
    }
}

struct Search<'a, O> {
    grid: Grid<'a>,
    /// For each cell, the moves that stay on the board, in move order, and where they land.
    moves: &'a [Vec<(Move, Cell)>],
    /// The moves of the tour, last first: each call adds its own as it returns with success.
    way_back: Vec<Move>,
    observer: &'a mut O,
}

impl<O: Observer> Search<'_, O> {
    /// Whether the path that ends on `here` can be extended to a tour.
    fn extend(&mut self, here: Cell) -> Result<bool, Stopped> {
        if self.grid.is_toured(here) {
            return Ok(true);
        }
        for &(knight_move, next) in &self.moves[here] {
            if self.grid.can_visit(next) {
                self.grid.visit(next);
                self.observer.step(Step::Place(knight_move))?;
                if self.extend(next)? {
                    self.way_back.push(knight_move);
                    return Ok(true);
                }
                self.grid.leave(next);
                self.observer.step(Step::TakeBack(knight_move))?;
            }
        }
        Ok(false)
    }
}

/// The tests carry these lines out, and compare each step with the search above.
fn pseudocode(method: &Method) -> Vec<CodeLine> {
    let mut lines: Vec<CodeLine> =
        vec![("mark start; extend(start)", &[Beat::Start]), ("extend(square):", &[])];
    if method.find_all {
        lines.push(("  if tour is done: count it", &[Beat::Count]));
    } else {
        lines.push(("  if tour is done: return true", &[Beat::Succeed]));
    }
    if method.prune && method.find_all {
        lines.push(("  if hopeless: return", &[Beat::Prune]));
    } else if method.prune {
        lines.push(("  if hopeless: return false", &[Beat::Prune]));
    }
    if method.orders_by_rule {
        lines.push(("  for next in ranked(square):", &[]));
    } else {
        lines.push(("  for next in moves(square):", &[]));
    }
    lines.push(("    if next is free:", &[]));
    lines.push(("      mark next", &[Beat::Place]));
    if method.find_all {
        lines.push(("      extend(next)", &[Beat::Place]));
    } else {
        lines.push(("      if extend(next):", &[Beat::Place]));
        lines.push(("        return true", &[]));
    }
    lines.push(("      unmark next", &[Beat::Retreat]));
    let last = if method.find_all { "  return" } else { "  return false" };
    lines.push((last, &[Beat::DeadEnd, Beat::Fail]));
    lines
}

fn stack(moment: &Moment, depth: usize) -> Option<Stack> {
    Some(depth_first::stack(moment, depth, "Call stack", |square, _| format!("extend({square})")))
}

fn declines(problem: &Problem) -> Option<&'static str> {
    if problem.board().square_count() > MAX_SQUARES {
        return Some("Recursion stops at 2,500 squares. Iterative DFS is the same search at any size.");
    }
    None
}
