//! The classic strategies with closed tours, given ends and holes.

use knights_tour::{Outcome, Square, Strategy};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::reference::*;

#[test]
fn no_strategy_ignores_a_condition() {
    let mut random = Pcg64Mcg::seed_from_u64(4);
    let mut tours = 0;
    for _ in 0..1500 {
        let board = balanced_board(
            random.random_range(3..5),
            random.random_range(3..7),
            random.random_range(0..4),
            &mut random,
        );
        let problem = random_problem(board, &mut random);
        let exists = exists_by_search(&problem);
        tours += usize::from(exists);
        for strategy in [Strategy::Backtracking, Strategy::Iterative] {
            assert_eq!(is_checked_tour(&problem, &outcome(strategy, &problem)), exists, "{problem:?}");
        }
        for strategy in [Strategy::Warnsdorff, Strategy::Euler] {
            match outcome(strategy, &problem) {
                Outcome::Stuck(path) => {
                    assert!(is_legal(problem.board(), &path.squares().collect::<Vec<_>>()));
                }
                other => {
                    assert!(is_checked_tour(&problem, &other), "a heuristic proves nothing: {problem:?}");
                }
            }
        }
    }
    assert!(tours > 50, "{tours}");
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
    for strategy in ["auto", "backtracking", "iterative"] {
        assert_eq!(crate::cli::run(&format!("{board} --closed --strategy {strategy}")).code, 1, "{strategy}");
    }
}
