//! Divide and conquer answers every start of every full board.

use knights_tour::{Outcome, Problem, Square, Strategy};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::reference::*;

fn check(open: Problem) {
    let closed = open.clone().closed(true);
    for problem in [&open, &closed] {
        let outcome = outcome(Strategy::Divide, problem);
        assert_eq!(is_checked_tour(problem, &outcome), exists_by_theory(problem), "{problem:?}");
        if let Outcome::Found(tour) = outcome {
            assert_eq!(tour.is_closed(), exists_by_theory(&closed), "{problem:?}");
        }
    }
}

fn check_all(longest: u16) {
    std::thread::scope(|scope| {
        for first in [1, 2] {
            let sizes = (first..=longest)
                .step_by(2)
                .flat_map(move |rows| (1..=longest).map(move |cols| (rows, cols)));
            scope.spawn(|| sizes.for_each(|(rows, cols)| every_start(&board(rows, cols)).for_each(check)));
        }
    });
}

#[test]
fn every_start_up_to_20x20() {
    check_all(20);
}

#[test]
#[ignore = "takes about a quarter of an hour with --release"]
fn every_start_up_to_60x60() {
    check_all(60);
}

#[test]
fn random_large_and_long_boards() {
    let mut random = Pcg64Mcg::seed_from_u64(3);
    let troublesome = [41, 52, 59, 60, 66, 74, 200, 201].map(|side| (side, side));
    let large: Vec<_> =
        (0..25).map(|_| (random.random_range(21..400), random.random_range(21..400))).collect();
    let long = (0..120).map(|round| (3 + round % 6, random.random_range(21..=10_000))).chain([
        (3, 10_000),
        (4, 10_000),
        (5, 9999),
    ]);
    let long: Vec<_> = long.flat_map(|(short, long)| [(short, long), (long, short)]).collect();
    for (rows, cols) in [&troublesome[..], &large, &long].concat() {
        let start = Square::new(random.random_range(0..rows), random.random_range(0..cols));
        check(Problem::new(board(rows, cols), start).unwrap());
    }
}

#[test]
fn auto_gives_the_same_construction() {
    for problem in every_start(&board(7, 13)) {
        assert_eq!(outcome(Strategy::Auto, &problem), outcome(Strategy::Divide, &problem));
    }
}
