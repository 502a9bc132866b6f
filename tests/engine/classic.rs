//! Backtracking, Iterative DFS and Warnsdorff.

use std::time::Duration;

use knights_tour::{
    Board, Method, Move, MoveOrder, Outcome, Problem, Size, SolveError, Square, Strategy, TieBreak,
};
use proptest::prelude::{Just, Strategy as _, prop_assert_eq, proptest};

use crate::reference::*;

#[test]
fn known_runs_come_out_exactly() {
    let rows: Vec<&str> = include_str!("../data/known-runs.tsv").lines().skip(2).collect();
    assert_eq!(rows.len(), 17);
    for row in rows {
        let field: Vec<&str> = row.split('\t').collect();
        let side = field[1].parse().unwrap();
        let problem = problem(side, side, field[2]);
        let strategy = field[0].parse().unwrap();
        for strategy in std::iter::once(strategy)
            .chain((strategy == Strategy::Backtracking).then_some(Strategy::Iterative))
        {
            let mut method = Method::new(strategy);
            if let Some(order) = field.get(5).filter(|order| !order.is_empty()) {
                method.move_order = order.parse().unwrap();
            }
            let report = method.solve(&problem).unwrap();
            let outcome = match &report.outcome {
                Outcome::Stuck(_) => "stuck",
                decided if is_checked_tour(&problem, decided) => "found",
                _ => "impossible",
            };
            assert_eq!(
                (outcome, report.placements.to_string().as_str()),
                (field[3], field[4]),
                "{strategy}: {row}"
            );
        }
    }
}

/// Knuth, TAOCP pre-fascicle 8A: from a random start, with random ties, 97.9%.
#[test]
fn random_ties_complete_as_often_as_knuth_found() {
    let mut method = Method::new(Strategy::Warnsdorff);
    method.tie_break = TieBreak::Random;
    let starts: Vec<Problem> = every_start(&board(8, 8)).collect();
    let runs = 64_000;
    let completes = |(seed, problem)| {
        method.seed = seed;
        matches!(method.solve(problem).unwrap().outcome, Outcome::Found(_))
    };
    let found = (0..runs).zip(starts.iter().cycle()).map(completes).filter(|&found| found).count();
    let percent = 100.0 * found as f64 / runs as f64;
    assert!((percent - 97.9).abs() < 0.2, "{percent}");
}

#[test]
fn a_seed_reproduces_a_random_run() {
    let run = |seed| {
        let mut method = Method::new(Strategy::Warnsdorff);
        (method.tie_break, method.seed) = (TieBreak::Random, seed);
        method.solve(&problem(8, 8, "d4")).unwrap()
    };
    assert_eq!(run(7), run(7));
    assert_ne!(run(7), run(8));
}

#[test]
fn backtracking_fits_a_small_stack_and_declines_past_its_limit() {
    // The squares are one zigzag, so the search has to go to the full depth of its limit.
    let size = Size::new(2, 5000).unwrap();
    let full = Board::new(size);
    let holes = full.squares().filter(|square| square.col() % 4 != 2 * square.row());
    let zigzag = Problem::new(Board::with_holes(size, holes).unwrap(), Square::new(0, 0)).unwrap();
    let deep = move || outcome(Strategy::Backtracking, &zigzag);
    let found = std::thread::Builder::new().stack_size(1 << 20).spawn(deep).unwrap().join().unwrap();
    assert!(matches!(found, Outcome::Found(tour) if tour.len() == 2500));

    let declined = Method::new(Strategy::Backtracking).solve(&problem(50, 51, "a1"));
    assert!(matches!(declined, Err(SolveError::Declined(why)) if why.contains("Iterative DFS")));
    let report = Method::new(Strategy::Iterative).solve_within(&problem(1000, 1000, "a1"), Duration::ZERO);
    assert_eq!(report.unwrap().outcome, Outcome::Stopped);
}

/// Warnsdorff's rule as it is stated, with no care for speed.
fn plain_warnsdorff(problem: &Problem, order: MoveOrder, tie_break: TieBreak) -> Vec<Square> {
    let size = problem.board().size();
    let mut path = vec![problem.start()];
    loop {
        let exits = |from: Square| -> Vec<Square> {
            order.moves().iter().filter_map(|&m| size.step(from, m)).filter(|to| !path.contains(to)).collect()
        };
        let off_centre = |place: u16, side: u16| f64::from(place) - f64::from(side - 1) / 2.0;
        let score = |&square: &Square| {
            let tie = match tie_break {
                TieBreak::Pohl => exits(square).into_iter().map(|exit| exits(exit).len() as f64).sum(),
                TieBreak::Roth => {
                    -off_centre(square.row(), size.rows()).powi(2)
                        - off_centre(square.col(), size.cols()).powi(2)
                }
                _ => 0.0,
            };
            (exits(square).len(), tie)
        };
        let best = exits(path[path.len() - 1])
            .into_iter()
            .reduce(|best, next| if score(&next) < score(&best) { next } else { best });
        let Some(next) = best else { return path };
        path.push(next);
    }
}

fn any_order() -> impl proptest::strategy::Strategy<Value = MoveOrder> {
    let words = Move::ALL.map(|knight_move| knight_move.to_string()).to_vec();
    Just(words).prop_shuffle().prop_map(|words| words.join(" ").parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn warnsdorff_follows_its_rule(rows in 1..11_u16, cols in 1..11_u16, start in 0..100_usize, order in any_order(), tie in 0..3_usize) {
        let problem = every_start(&board(rows, cols)).nth(start % usize::from(rows * cols)).unwrap();
        let mut method = Method::new(Strategy::Warnsdorff);
        (method.move_order, method.tie_break) = (order, TieBreak::ALL[tie]);
        let path: Vec<Square> = method.solve(&problem).unwrap().outcome.path().unwrap().squares().collect();
        prop_assert_eq!(path, plain_warnsdorff(&problem, order, method.tie_break));
    }

    #[test]
    fn recursion_and_iteration_agree(rows in 1..5_u16, cols in 1..7_u16, start in 0..24_usize, order in any_order()) {
        let problem = every_start(&board(rows, cols)).nth(start % usize::from(rows * cols)).unwrap();
        let [recursive, iterative] = [Strategy::Backtracking, Strategy::Iterative].map(|strategy| {
            let mut method = Method::new(strategy);
            method.move_order = order;
            method.solve(&problem).unwrap()
        });
        prop_assert_eq!(is_checked_tour(&problem, &recursive.outcome), exists_by_theory(&problem));
        prop_assert_eq!(recursive, iterative);
    }
}
