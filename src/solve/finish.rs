//! Finishing a path that somebody else has begun.

use super::{Method, Outcome, Problem};
use crate::board::{Board, Square};
use crate::stop::{Stopped, Watch};
use crate::tour::Tour;

impl Problem {
    /// A tour that begins with `path`, whatever the problem's own start, or `None` if there is none.
    /// It fails if that stays undecided.
    pub(crate) fn tour_beginning_with(
        &self,
        path: &[Square],
        watch: &mut dyn Watch,
    ) -> Result<Option<Tour>, Stopped> {
        let Some((&head, behind)) = path.split_last() else { return Ok(None) };
        let board = self.board();
        let whole = self.starting_on(path[0]);
        let Ok(rest) = Board::with_holes(board.size(), board.holes().chain(behind.iter().copied())) else {
            return Err(Stopped);
        };
        // What is left is a tour of the remaining squares. To close, it must end next to the first square.
        let ends: Vec<Option<Square>> = if self.is_closed() {
            board.neighbours(path[0]).filter(|&end| whole.may_end_on(end)).map(Some).collect()
        } else {
            vec![self.end()]
        };
        for end in ends {
            let Ok(problem) = Self::new(rest.clone(), head).and_then(|problem| problem.ending_on(end)) else {
                continue;
            };
            let Ok(report) = Method::default().solve_under(&problem, watch) else {
                return Err(Stopped);
            };
            match report.outcome {
                Outcome::Found(tail) => {
                    let squares = behind.iter().copied().chain(tail.squares());
                    return Tour::from_squares(board.clone(), squares).map(Some).map_err(|_| Stopped);
                }
                Outcome::Impossible(_) => {}
                Outcome::Stuck(_) | Outcome::Stopped => return Err(Stopped),
            }
        }
        Ok(None)
    }
}
