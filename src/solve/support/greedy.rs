//! The greedy walk: always make the move that a rule likes best, and never go back.

use super::chooser::Chooser;
use super::grid::Grid;
use crate::solve::outcome::Claim;
use crate::solve::{Method, Observer, Problem, Step};
use crate::stop::Stopped;

pub fn walk(problem: &Problem, method: &Method, observer: &mut impl Observer) -> Result<Claim, Stopped> {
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
