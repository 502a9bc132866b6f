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

fn pseudocode(method: &Method) -> Vec<CodeLine> {
    let mut lines =
        vec![("push (start, move 1)", Some(Beat::Start)), ("while the stack is not empty:", None)];
    if method.find_all {
        lines.push(("  if all are visited: count it", Some(Beat::Count)));
    } else {
        lines.push(("  if all are visited: done", Some(Beat::Succeed)));
    }
    if method.prune {
        lines.push(("  if it is hopeless: pop", Some(Beat::Prune)));
    }
    lines.push(("  if the top has a free move:", None));
    if method.orders_by_rule {
        lines.push(("    go to the best; push it", Some(Beat::Place)));
    } else {
        lines.push(("    go; push (it, move 1)", Some(Beat::Place)));
    }
    lines.push(("  else: pop, and take back", Some(Beat::Retreat)));
    if method.find_all {
        lines.push(("there are no more tours", Some(Beat::Fail)));
    } else {
        lines.push(("there is no tour", Some(Beat::Fail)));
    }
    lines
}

fn stack(moment: &Moment, depth: usize) -> Option<Stack> {
    Some(depth_first::stack(moment, depth, "Stack", |square, next| format!("({square}, {next})")))
}
