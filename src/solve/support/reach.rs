//! Whether holes cut a board in two.

use std::collections::VecDeque;

use super::grid::Grid;
use crate::board::Move;
use crate::solve::{Marked, Problem, Reason};
use crate::stop::{Stopped, Watch};
use crate::words::counted;

/// A larger part than this is counted, but not marked on the board.
const MOST_MARKED: usize = 1 << 19;
const SQUARES_PER_CHECK: usize = 1 << 14;

/// Why there is no tour, if holes leave some squares that cannot be reached from the start at all.
pub fn cut_off_part(problem: &Problem, watch: &mut impl Watch) -> Result<Option<Reason>, Stopped> {
    if problem.board().is_full() {
        return Ok(None);
    }
    let (board, mut grid) = (problem.board(), Grid::new(problem));
    let start = grid.cell(problem.start());
    let (mut frontier, mut reached) = (VecDeque::from([start]), 0_usize);
    grid.visit(start);
    while let Some(cell) = frontier.pop_front() {
        reached += 1;
        if reached.is_multiple_of(SQUARES_PER_CHECK) {
            watch.check()?;
        }
        for knight_move in Move::ALL {
            let next = grid.after(cell, knight_move);
            if grid.is_free(next) {
                grid.visit(next);
                frontier.push_back(next);
            }
        }
    }

    let missed = board.square_count() - reached;
    let (because, marked) = match reached.min(missed) {
        0 => return Ok(None),
        fewer if fewer > MOST_MARKED => {
            (format!("no move joins {} to the rest", counted(fewer, "square")), Marked::Nothing)
        }
        fewer => {
            let squares =
                board.squares().filter(|&square| grid.is_free(grid.cell(square)) == (fewer == missed));
            (
                format!("no move joins the {} to the rest", counted(fewer, "marked square")),
                Marked::squares(squares),
            )
        }
    };
    Ok(Some(Reason::for_board(problem, &because, marked)))
}
