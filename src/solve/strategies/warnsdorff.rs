//! Warnsdorff's rule (1823): always move to the square with the fewest exits, and never go back.

use super::{About, Approach, Setting};
use crate::solve::outcome::Claim;
use crate::solve::support::grid::Grid;
use crate::solve::support::rule::{self, Rule};
use crate::solve::{Beat, Method, Observer, Problem, Step};
use crate::stop::Stopped;

pub const ABOUT: About = About {
    key: "warnsdorff",
    name: "Warnsdorff",
    summary: "Fewest onward moves first",
    approach: Approach::Walks,
    settings: &[Setting::MoveOrder, Setting::TieBreak],
    pseudocode: &[
        ("put the knight on the start", Some(Beat::Start)),
        ("while a square is unvisited:", None),
        ("  count each move's exits", None),
        ("  if there is no move: stuck", Some(Beat::Fail)),
        ("  go where they are fewest", Some(Beat::Place)),
        ("the tour is complete", Some(Beat::Succeed)),
    ],
    cost: "time O(N) · space O(N)",
    declines: |_| None,
    sentences: rule::sentences,
    marks: rule::marks,
    stack: |_, _| None,
};

pub fn solve(problem: &Problem, method: &Method, observer: &mut impl Observer) -> Result<Claim, Stopped> {
    let mut rule = Rule::new(problem, method);
    let mut grid = Grid::new(problem);
    let mut here = grid.cell(problem.start());
    grid.visit(here);
    observer.step(Step::Start(problem.start()))?;

    let mut moves = Vec::new();
    while let Some(knight_move) = rule.choose(&grid, here) {
        here = grid.after(here, knight_move);
        grid.visit(here);
        moves.push(knight_move);
        observer.step(Step::Place(knight_move))?;
    }
    Ok(if grid.is_toured(here) { Claim::Walked(moves) } else { Claim::Stuck(moves) })
}
