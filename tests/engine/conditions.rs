//! Every strategy with closed tours, given ends and holes.

use std::collections::HashSet;

use knights_tour::{Method, Outcome, SolveError, Square, Strategy};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::reference::*;

#[test]
fn no_strategy_ignores_a_condition() {
    let mut random = Pcg64Mcg::seed_from_u64(4);
    let mut tours = 0;
    let mut heuristics = HashSet::new();
    let mut provers = HashSet::new();
    for case in 0..1500 {
        let board = balanced_board(
            random.random_range(3..5),
            random.random_range(3..7),
            random.random_range(0..4),
            &mut random,
        );
        let problem = random_problem(board, &mut random);
        let exists = exists_by_search(&problem);
        tours += usize::from(exists);
        for &strategy in Strategy::ALL {
            // Annealing goes on long after it has a tour.
            if strategy == Strategy::Anneal && case % 10 != 0 {
                continue;
            }
            match Method::new(strategy).solve(&problem).map(|report| report.outcome) {
                Ok(Outcome::Stuck(path)) => {
                    assert!(is_legal(problem.board(), &path.squares().collect::<Vec<_>>()));
                    heuristics.insert(strategy);
                }
                Ok(decided) => {
                    assert_eq!(is_checked_tour(&problem, &decided), exists, "{strategy}: {problem:?}");
                    if !exists {
                        provers.insert(strategy);
                    }
                }
                Err(error) => assert!(matches!(error, SolveError::Declined(_)), "{strategy}: {error}"),
            }
        }
    }
    assert!(tours > 50, "{tours}");
    assert!(heuristics.is_disjoint(&provers), "a strategy that can get stuck proves nothing");
    assert_eq!(heuristics.len() + provers.len(), Strategy::ALL.len());
}

#[test]
fn euler_rescues_warnsdorff_and_closes_or_steers_its_tours() {
    let stuck = [
        problem(6, 6, "3,3"),
        problem(7, 7, "2,4"),
        problem(8, 8, "e6"),
        problem(64, 64, "0,0"),
        problem(100, 100, "0,0"),
    ];
    let steered = problem(30, 30, "a1").ending_on(Some(Square::new(15, 15))).unwrap();
    let chessboard = board(8, 8);
    for problem in
        stuck.into_iter().chain([steered]).chain(every_start(&chessboard).map(|open| open.closed(true)))
    {
        assert!(is_checked_tour(&problem, &outcome(Strategy::Euler, &problem)));
    }
}

#[test]
fn two_squares_are_no_loop_for_any_strategy() {
    let board = "solve 2x3 --hole a2 --hole b2 --hole b1 --hole c1";
    assert!(crate::cli::run(board).err.starts_with("Found an open tour"));
    for strategy in Strategy::ALL {
        let closed = crate::cli::run(&format!("{board} --closed --strategy {strategy}"));
        assert!(closed.code != 0 && !closed.err.contains("bug"), "{strategy}: {}", closed.err);
    }
    assert_eq!(crate::cli::run(&format!("{board} --closed")).code, 1);
}
