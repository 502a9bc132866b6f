//! Whether holes cut a board in two.

use std::collections::VecDeque;

use super::grid::Grid;
use crate::board::{Move, Square};
use crate::solve::{Marked, Problem, Reason};
use crate::stop::{Stopped, Watch};
use crate::words::counted;

/// A larger part than this is counted, but not marked on the board.
const MOST_MARKED: usize = 1 << 19;
const SQUARES_PER_CHECK: usize = 1 << 14;

/// Why there is no tour, if holes leave some squares that cannot be reached from the start at all.
pub fn cut_off_part(problem: &Problem, watch: &mut dyn Watch) -> Result<Option<Reason>, Stopped> {
    if problem.board().is_full() {
        return Ok(None);
    }
    let board = problem.board();
    let mut grid = Grid::new(problem);
    let reached = flood_fill(&mut grid, problem.start(), watch)?;
    let missed = board.square_count() - reached;
    if missed == 0 {
        return Ok(None);
    }

    // The reason speaks of the smaller part.
    let smaller = reached.min(missed);
    if smaller > MOST_MARKED {
        let because = format!("no move joins {} to the rest", counted(smaller, "square"));
        return Ok(Some(Reason::for_board(problem, because, Marked::Nothing)));
    }
    let marks_missed = smaller == missed;
    let is_missed = |square: Square| grid.is_free(grid.cell(square));
    let marked = board.squares().filter(|&square| is_missed(square) == marks_missed);
    let because = format!("no move joins the {} to the rest", counted(smaller, "marked square"));
    Ok(Some(Reason::for_board(problem, because, Marked::squares(marked))))
}

/// Visits every square that can be reached from `start`, breadth first, and returns how many there are.
fn flood_fill(grid: &mut Grid, start: Square, watch: &mut dyn Watch) -> Result<usize, Stopped> {
    let start = grid.cell(start);
    grid.visit(start);
    let mut queue = VecDeque::from([start]);
    let mut reached: usize = 0;
    while let Some(cell) = queue.pop_front() {
        reached += 1;
        if reached.is_multiple_of(SQUARES_PER_CHECK) {
            watch.check()?;
        }
        for knight_move in Move::ALL {
            let next = grid.after(cell, knight_move);
            if grid.is_free(next) {
                grid.visit(next);
                queue.push_back(next);
            }
        }
    }
    Ok(reached)
}
