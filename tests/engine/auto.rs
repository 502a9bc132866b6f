//! Auto is never stuck and never wrong.

use knights_tour::{Outcome, Strategy};

use crate::reference::*;

#[test]
fn every_start_of_every_small_board_is_answered_as_theory_says() {
    for (rows, cols) in (1..=12).flat_map(|rows| (1..=12).map(move |cols| (rows, cols))) {
        for problem in every_start(&board(rows, cols)).flat_map(|open| [open.clone().closed(true), open]) {
            let found = is_checked_tour(&problem, &outcome(Strategy::Auto, &problem));
            assert_eq!(found, exists_by_theory(&problem), "{problem:?}");
        }
    }
}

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
fn the_wrong_colour_is_explained_with_the_counts() {
    let Outcome::Impossible(reason) = outcome(Strategy::Auto, &problem(5, 5, "b5")) else {
        panic!("b5 is dark")
    };
    assert_eq!(
        reason.to_string(),
        "No tour starts on b5: every move changes colour, and the 5×5 board has 13 light squares and 12 dark, \
         so a tour must start on a light one."
    );
}
