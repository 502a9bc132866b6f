//! Auto is never stuck and never wrong.

use std::time::Duration;

use knights_tour::{Board, Method, Outcome, Problem, Size, Square, Strategy};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::cli::{pipe, run};
use crate::reference::*;

#[test]
fn theory_agrees_with_trying_every_path() {
    for (rows, cols) in
        [(1, 1), (1, 3), (2, 5), (3, 3), (3, 4), (3, 5), (6, 3), (3, 7), (8, 3), (4, 4), (4, 5), (5, 5)]
    {
        for problem in every_start(&board(rows, cols)).flat_map(|open| [open.clone().closed(true), open]) {
            assert_eq!(exists_by_theory(&problem), exists_by_search(&problem), "{problem:?}");
        }
    }
}

#[test]
fn every_small_problem_with_a_given_end_is_decided_as_by_trying_every_path() {
    for (rows, cols) in [(3, 4), (3, 7), (3, 8), (4, 5)] {
        let board = board(rows, cols);
        for (open, end) in
            every_start(&board).flat_map(|open| board.squares().map(move |end| (open.clone(), end)))
        {
            let problem = open.ending_on(Some(end)).unwrap();
            assert_eq!(
                is_checked_tour(&problem, &outcome(Strategy::Auto, &problem)),
                exists_by_search(&problem),
                "{problem:?}"
            );
        }
    }
}

#[test]
fn small_boards_with_holes_are_decided_as_by_trying_every_path() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let (mut found, mut searched_in_vain) = (0, 0);
    for _ in 0..1500 {
        let (rows, cols) = (random.random_range(3..7), random.random_range(3..7));
        let holes = usize::from(rows * cols).saturating_sub(26) + random.random_range(0..5);
        let problem = random_problem(balanced_board(rows, cols, holes, &mut random), &mut random);
        let report = Method::default().solve(&problem).unwrap();
        let exists = is_checked_tour(&problem, &report.outcome);
        assert_eq!(exists, exists_by_search(&problem), "{problem:?}");
        found += usize::from(exists);
        searched_in_vain += usize::from(!exists && report.obstacle.is_none());
    }
    assert!(found > 50 && searched_in_vain > 50, "both answers are tested: {found}, {searched_in_vain}");
}

#[test]
fn colour_alone_does_not_promise_a_tour() {
    let problem = problem(5, 6, "2,0").ending_on(Some(Square::new(2, 1))).unwrap();
    assert!(matches!(outcome(Strategy::Auto, &problem), Outcome::Impossible(_)));
}

#[test]
fn any_two_squares_whose_colours_fit_are_joined() {
    let fits = |side: u16, start: Square, end: Square| match side % 2 {
        0 => start.is_light() != end.is_light(),
        _ => start.is_light() && end.is_light() && start != end,
    };
    let check = |side: u16, start, end| {
        let problem = Problem::new(board(side, side), start).unwrap().ending_on(Some(end)).unwrap();
        assert_eq!(
            is_checked_tour(&problem, &outcome(Strategy::Auto, &problem)),
            fits(side, start, end),
            "{problem:?}"
        );
    };
    for side in 6..=9 {
        let board = board(side, side);
        board.squares().for_each(|start| board.squares().for_each(|end| check(side, start, end)));
    }
    let mut random = Pcg64Mcg::seed_from_u64(2);
    for side in (10..=100).flat_map(|side| [side; 3]) {
        let mut square = || Square::new(random.random_range(0..side), random.random_range(0..side));
        check(side, square(), square());
    }
}

#[test]
fn reasons_are_sentences_about_the_cause() {
    let holed = |side, holes: &str| {
        let size = Size::new(side, side).unwrap();
        let board =
            Board::with_holes(size, holes.split(' ').map(|name| size.parse_square(name).unwrap())).unwrap();
        Problem::new(board, size.parse_square("d4").unwrap()).unwrap()
    };
    let cases = [
        (
            problem(5, 5, "b5"),
            "No tour starts on b5: every move changes colour, and the 5×5 board has 13 light squares and 12 dark, so a tour must start on a light one.",
        ),
        (problem(4, 9, "a2"), "the two outer rows hold half the squares"),
        (problem(9, 4, "a1").closed(true), "the two outer columns"),
        (problem(3, 3, "a1"), "no knight's move leads to or from b2"),
        (holed(8, "a1 h8"), "32 light squares and 30 dark"),
        (holed(8, "c2 f7"), "h8 and a1 each have only one neighbour"),
    ];
    for (problem, words) in cases {
        let Outcome::Impossible(reason) = outcome(Strategy::Auto, &problem) else { panic!("{problem:?}") };
        assert!(reason.to_string().contains(words), "{reason}");
    }
}

#[test]
fn a_region_behind_a_wall_is_named() {
    let size = Size::new(6, 12).unwrap();
    let wall = (0..6).flat_map(|row| [Square::new(row, 4), Square::new(row, 5)]);
    let problem = Problem::new(Board::with_holes(size, wall).unwrap(), Square::new(0, 0)).unwrap();
    let Outcome::Impossible(reason) = outcome(Strategy::Auto, &problem) else {
        panic!("the wall is two thick")
    };
    assert_eq!(
        reason.to_string(),
        "This board has no tour: no move joins the 24 marked squares to the rest."
    );
}

#[test]
fn boards_too_large_to_search_are_patched_round_their_holes_and_ends() {
    let mut random = Pcg64Mcg::seed_from_u64(3);
    let mut found = 0;
    for (rows, cols, holes) in
        [(1030, 1030, 0), (1025, 1027, 2), (106, 10_000, 10), (1100, 1000, 60)].repeat(5)
    {
        let problem = random_problem(balanced_board(rows, cols, holes, &mut random), &mut random);
        let report = Method::default().solve(&problem).unwrap();
        assert_eq!(is_checked_tour(&problem, &report.outcome), report.obstacle.is_none());
        found += usize::from(report.obstacle.is_none());
    }
    assert!(found >= 8, "{found}");
}

#[test]
fn plain_obstacles_are_named_on_boards_too_large_to_search_too() {
    let verdict = |start, holes: Vec<Square>| {
        let board = Board::with_holes(Size::new(1026, 1026).unwrap(), holes).unwrap();
        match outcome(Strategy::Auto, &Problem::new(board, start).unwrap()) {
            Outcome::Impossible(reason) => reason.to_string(),
            _ => "no reason".to_owned(),
        }
    };
    let by_the_corner = || vec![Square::new(1, 2), Square::new(9, 9)];
    assert!(verdict(Square::new(2, 1), by_the_corner()).contains("that neighbour is the start"));
    assert!(verdict(Square::new(5, 5), by_the_corner()).contains("the last square is a dark one"));
    let wall = (0..1026).flat_map(|col| [Square::new(100, col), Square::new(101, col)]).collect();
    assert!(verdict(Square::new(5, 5), wall).contains("no move joins the 102,600 marked squares"));
}

#[test]
fn an_undecided_search_is_stopped_and_not_called_impossible() {
    for side in [1000, 1100] {
        let problem = problem(side, side, "a1").ending_on(Some(Square::new(500, 500))).unwrap();
        assert_eq!(
            Method::default().solve_within(&problem, Duration::ZERO).unwrap().outcome,
            Outcome::Stopped
        );
    }
}

#[test]
fn narrow_boards_that_lose_the_search_are_decided() {
    let mask = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/narrow-mask.txt");
    let mask = std::fs::read_to_string(mask).unwrap();
    assert_eq!(pipe(&mask, "solve --mask -").code, 1);
    for (args, code) in [
        ("4x3000 --hole 1,2673 --start 0,2583", 1),
        ("4x400 --hole 1,273 --start any", 1),
        ("4x3000 --hole 2,2 --hole 2,2997 --hole 0,99 --hole 3,99 --start any", 0),
        ("400x4 --hole 273,1 --start 183,0", 1),
        ("4x10000 --hole 2,386 --hole 3,7846 --start 2,4411 --closed", 1),
        ("3x10000 --hole 0,868 --hole 0,2569 --hole 1,6522 --hole 1,9141 --start 1,5144 --end 2,7758", 0),
    ] {
        assert_eq!(run(&format!("solve {args} --format moves")).code, code, "{args}");
    }
}
