//! Sampling cannot tell no tours from very few. Only theory or a search can show that a count is 0.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::MAX_SQUARES;
use crate::board::Square;
use crate::count::{Question, Tours, Workers};
use crate::solve::{Method, Outcome, Problem};
use crate::stop::{Allowance, Stopped};

/// The checks that a search may take to show that there is no tour at all, or none from one square.
const CHECKS_FOR_THE_TOTAL: usize = 20_000;
const CHECKS_FOR_A_SQUARE: usize = 32;

/// Whether theory or a search of bounded length rules out every start.
pub fn has_no_tour(question: &Question, workers: &Workers) -> bool {
    if question.is_plainly_zero() {
        return true;
    }
    let problem = match question.tours {
        Tours::All => Problem::from_any_start(question.board.clone()).ok(),
        _ => question.starts().first().and_then(|&start| question.problem_from(start)),
    };
    problem.is_none_or(|problem| is_impossible(&problem, CHECKS_FOR_THE_TOTAL, workers))
}

/// A 0 for each square from which a short search shows that there is no tour.
pub fn proved_zeros(question: &Question, workers: &Workers) -> Result<BTreeMap<Square, BigUint>, Stopped> {
    let mut zeros = BTreeMap::new();
    if question.tours == Tours::Closed || question.board.square_count() > MAX_SQUARES {
        return Ok(zeros);
    }
    for class in question.square_classes() {
        workers.check()?;
        let problem = question.problem_from(class[0]);
        if problem.is_none_or(|problem| is_impossible(&problem, CHECKS_FOR_A_SQUARE, workers)) {
            zeros.extend(class.into_iter().map(|square| (square, BigUint::ZERO)));
        }
    }
    Ok(zeros)
}

fn is_impossible(problem: &Problem, checks: usize, mut workers: &Workers) -> bool {
    let report = Method::default().solve_under(problem, &mut Allowance::new(checks, &mut workers));
    report.is_ok_and(|report| matches!(report.outcome, Outcome::Impossible(_)))
}
