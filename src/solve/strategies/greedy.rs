//! Your own rule: Warnsdorff's walk, with any rule in place of his.

use super::{About, Setting, warnsdorff};
use crate::solve::outcome::Claim;
use crate::solve::support::chooser::Chooser;
use crate::solve::support::grid::Grid;
use crate::solve::{Beat, Method, Observer, Problem, Step};
use crate::stop::Stopped;

pub const ABOUT: About = About {
    key: "greedy",
    name: "Your own rule",
    summary: "Picks each move by a rule of yours",
    settings: &[Setting::MoveOrder, Setting::Rule],
    pseudocode: |_| {
        vec![
            ("go to start; mark it", &[Beat::Start]),
            ("until the tour is done:", &[]),
            ("  if no move is free: give up", &[Beat::DeadEnd, Beat::Fail]),
            ("  score each free move", &[]),
            ("  make the best of them", &[Beat::Place]),
            ("  mark that square", &[Beat::Place]),
            ("return the tour", &[Beat::Succeed]),
        ]
    },
    ..warnsdorff::ABOUT
};

/// Always makes the move that the rule ranks first, and never goes back.
pub fn solve(problem: &Problem, method: &Method, observer: &mut impl Observer) -> Result<Claim, Stopped> {
    let mut chooser = Chooser::new(method);
    let mut grid = Grid::new(problem);
    let mut here = grid.cell(problem.start());
    grid.visit(here);
    observer.step(Step::Start(problem.start()))?;

    let mut moves = Vec::with_capacity(grid.unvisited());
    while let Some(knight_move) = chooser.best(&grid, here) {
        here = grid.after(here, knight_move);
        grid.visit(here);
        moves.push(knight_move);
        observer.step(Step::Place(knight_move))?;
    }
    Ok(if grid.is_toured(here) { Claim::Walked(moves) } else { Claim::Stuck(moves) })
}
