//! Iterative depth-first search: backtracking with a stack of our own in place of recursion.

use super::{About, CodeLine, backtracking};
use crate::solve::outcome::Claim;
use crate::solve::support::depth_first;
use crate::solve::support::grid::Grid;
use crate::solve::{Beat, Method, Moment, Observer, Problem, Stack, Step};
use crate::stop::Stopped;

pub const ABOUT: About = About {
    key: "iterative",
    name: "Iterative DFS",
    summary: "Backtracking, with a stack and a loop",
    pseudocode,
    declines: |_| None,
    stack,
    ..backtracking::ABOUT
};

pub fn solve(problem: &Problem, method: &Method, observer: &mut impl Observer) -> Result<Claim, Stopped> {
    if method.has_search_options() {
        return depth_first::solve(problem, method, observer);
    }
    let order = method.move_order.moves();
    let mut grid = Grid::new(problem);
    let mut here = grid.cell(problem.start());
    grid.visit(here);
    observer.step(Step::Start(problem.start()))?;

    // All that a recursive call remembers is how far its loop has come. That is `next_try` for
    // the knight's square, and one entry of the stack for each square before it.
    let mut stack: Vec<u8> = Vec::new();
    let mut next_try: u8 = 0;

    while !grid.is_toured(here) {
        if let Some(&knight_move) = order.get(usize::from(next_try)) {
            next_try += 1;
            let next = grid.after(here, knight_move);
            if grid.can_visit(next) {
                grid.visit(next);
                observer.step(Step::Place(knight_move))?;
                stack.push(next_try);
                here = next;
                next_try = 0;
            }
        } else if let Some(resume_at) = stack.pop() {
            let knight_move = order[usize::from(resume_at - 1)];
            grid.leave(here);
            observer.step(Step::TakeBack(knight_move))?;
            here = grid.after(here, knight_move.reversed());
            next_try = resume_at;
        } else {
            return Ok(Claim::Exhausted);
        }
    }
    let moves = stack.into_iter().map(|resume_at| order[usize::from(resume_at - 1)]);
    Ok(Claim::Walked(moves.collect()))
}

/// The tests carry these lines out, and compare each step with the search above.
fn pseudocode(method: &Method) -> Vec<CodeLine> {
    let mut lines: Vec<CodeLine> = vec![
        ("mark start; push (start, 0)", &[Beat::Start]),
        ("while the stack is not empty:", &[]),
        ("  (square, i) = top", &[]),
    ];
    if method.find_all {
        lines.push(("  if tour is done:", &[]));
        lines.push(("    count it; i = 8", &[Beat::Count]));
    } else {
        lines.push(("  if tour is done: return true", &[Beat::Succeed]));
    }
    if method.prune {
        lines.push(("  if hopeless: i = 8", &[Beat::Prune]));
    }
    lines.push(("  if i is 8:", &[Beat::DeadEnd]));
    lines.push(("    unmark square; pop", &[Beat::Retreat]));
    lines.push(("  else:", &[]));
    lines.push(("    i += 1; top = (square, i)", &[]));
    if method.orders_by_rule {
        lines.push(("    next = its i-th best move", &[]));
    } else {
        lines.push(("    next = move i from square", &[]));
    }
    lines.push(("    if next is free:", &[]));
    lines.push(("      mark it; push (next, 0)", &[Beat::Place]));
    lines.push((if method.find_all { "return the count" } else { "return false" }, &[Beat::Fail]));
    lines
}

fn stack(moment: &Moment, depth: usize) -> Option<Stack> {
    Some(depth_first::stack(moment, depth, "Stack", |square, counter| format!("({square}, i={counter})")))
}
