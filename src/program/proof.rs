//! Proving that a skipped move leads to a tour, within a budget.
//!
//! A program that prunes skips millions of moves, and the solver cannot be asked about each. But if a path
//! leads to no tour, neither does any longer one. So the shortest such beginning of the path is found by
//! halving, and every move that is skipped below it needs no question.

use crate::board::{MoveSet, Square};
use crate::solve::Problem;
use crate::stop::{Allowance, Stopped, Watch};
use crate::tour::Tour;

/// The solver's effort in a whole run: its checks, times the squares of the board.
const BUDGET: usize = 20_000_000;
/// The most checks for one question, so that a hard one leaves some budget for the others.
const MOST_CHECKS: usize = 2000;

enum Answer {
    Tour(Tour),
    NoTour,
    Undecided,
}

/// What is known about the beginnings of a program's path.
pub struct Prover {
    problem: Problem,
    checks_left: usize,
    /// No beginning of up to this length is worth another question.
    asked: usize,
    /// The length of a beginning that leads to no tour.
    hopeless: Option<usize>,
    /// Whether some skipped move could not be decided.
    pub has_given_up: bool,
}

impl Prover {
    pub fn new(problem: &Problem) -> Self {
        let checks_left = BUDGET / problem.board().square_count();
        Self { problem: problem.clone(), checks_left, asked: 0, hopeless: None, has_given_up: false }
    }

    /// The path has been cut back to this length.
    #[inline]
    pub fn shorten(&mut self, length: usize) {
        self.asked = self.asked.min(length);
        self.hopeless.take_if(|hopeless| *hopeless > length);
    }

    /// A tour that begins with `path` and one of these moves, if one can be found.
    pub fn tour_by(
        &mut self,
        path: &[Square],
        moves: MoveSet,
        watch: &mut dyn Watch,
    ) -> Result<Option<Tour>, Stopped> {
        let Some(&from) = path.last() else { return Ok(None) };
        if self.hopeless.is_none() {
            self.look_for_a_hopeless_beginning(path, watch)?;
        }
        if self.hopeless.is_some_and(|hopeless| hopeless <= path.len()) {
            return Ok(None);
        }
        if self.checks_left == 0 {
            self.has_given_up = true;
            return Ok(None);
        }
        for knight_move in moves.iter() {
            match self.ask(&[path, &[from.after(knight_move)]].concat(), watch)? {
                Answer::Tour(tour) => return Ok(Some(tour)),
                Answer::NoTour => {}
                Answer::Undecided => self.has_given_up = true,
            }
        }
        Ok(None)
    }

    fn look_for_a_hopeless_beginning(
        &mut self,
        path: &[Square],
        watch: &mut dyn Watch,
    ) -> Result<(), Stopped> {
        let mut beyond = path.len() + 1;
        while self.asked + 1 < beyond {
            let middle = self.asked.midpoint(beyond);
            if let Answer::NoTour = self.ask(&path[..middle], watch)? {
                self.hopeless = Some(middle);
                beyond = middle;
            } else {
                self.asked = middle;
            }
        }
        Ok(())
    }

    fn ask(&mut self, path: &[Square], watch: &mut dyn Watch) -> Result<Answer, Stopped> {
        let Some(checks) = self.checks_left.checked_sub(1) else { return Ok(Answer::Undecided) };
        let allowed = checks.min(MOST_CHECKS);
        let mut allowance = Allowance::new(allowed, watch);
        let result = self.problem.tour_beginning_with(path, &mut allowance);
        self.checks_left = checks - (allowed - allowance.checks_left());
        match result {
            Ok(Some(tour)) => Ok(Answer::Tour(tour)),
            Ok(None) => Ok(Answer::NoTour),
            // It was either the allowance or the user that stopped it.
            Err(Stopped) => watch.check().map(|()| Answer::Undecided),
        }
    }
}
