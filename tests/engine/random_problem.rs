//! Random problems, for tests and benchmarks.

use knights_tour::{Board, Problem};
use rand::{Rng, RngExt};

use super::random::random_square;

/// Any start, and perhaps a closed tour, a given end, or both.
pub fn random_problem(board: Board, random: &mut impl Rng) -> Problem {
    let (start, end) = (random_square(&board, random), random_square(&board, random));
    let problem = Problem::new(board, start).unwrap().closed(random.random_bool(0.25));
    problem.ending_on(random.random_bool(0.4).then_some(end)).unwrap()
}
