//! Watching a search and counting tours, as a user of the library does them.

use std::ops::ControlFlow;

use knights_tour::{
    Board, CountError, Counter, Method, MoveOrder, Outcome, Problem, SearchEvent, Square, Strategy, TieBreak,
    TourCount, Tours,
};

use crate::reference::{board, is_knight_move, problem};

fn with_holes(rows: u16, cols: u16, holes: &[(u16, u16)]) -> Board {
    let holes = holes.iter().map(|&(row, col)| Square::new(row, col));
    Board::with_holes(board(rows, cols).size(), holes).unwrap()
}

fn break_if(condition: bool) -> ControlFlow<()> {
    if condition { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
}

#[test]
fn builders_set_what_the_fields_do() {
    let order: MoveOrder = "1,2 2,1 -1,2 -2,1 -2,-1 -1,-2 1,-2 2,-1".parse().unwrap();
    let mut by_fields = Method::new(Strategy::Euler);
    by_fields.tie_break = TieBreak::Random;
    by_fields.move_order = order;
    by_fields.seed = 9;
    let built =
        Method::new(Strategy::Euler).with_tie_break(TieBreak::Random).with_move_order(order).with_seed(9);
    assert_eq!(built, by_fields);
}

/// Applies an event as the documentation says, and checks that it makes sense there.
fn replay(path: &mut Vec<Square>, event: SearchEvent) {
    match event {
        SearchEvent::Placed(square) => {
            assert!(!path.contains(&square));
            assert!(path.last().is_none_or(|&last| is_knight_move(last, square)));
            path.push(square);
        }
        SearchEvent::TakenBack(square) => assert_eq!(path.pop(), Some(square)),
        SearchEvent::Flipped(pivot) => {
            assert!(is_knight_move(pivot, *path.last().unwrap()));
            let place = path.iter().position(|&square| square == pivot).unwrap();
            path[place + 1..].reverse();
        }
        _ => {}
    }
}

/// Small enough for every strategy. Some have no tour, and some get a heuristic stuck.
fn small_problems() -> Vec<Problem> {
    let ring = with_holes(3, 3, &[(1, 1)]);
    vec![
        problem(1, 1, "a1"),
        problem(4, 4, "a1"),
        problem(3, 7, "a1"),
        problem(4, 5, "a1"),
        problem(5, 5, "c3"),
        problem(3, 10, "a1").closed(true),
        problem(3, 10, "e2").closed(true),
        problem(5, 5, "a1").ending_on(Some(Square::new(2, 2))).unwrap(),
        Problem::new(ring, Square::new(0, 0)).unwrap(),
    ]
}

#[test]
fn replaying_the_events_gives_the_path_of_every_strategy() {
    let mut flips = 0;
    let mut stuck = 0;
    for &strategy in Strategy::ALL {
        let method = Method::new(strategy);
        let mut paths_compared = 0;
        for problem in small_problems() {
            let mut path = Vec::new();
            let watched = method.solve_watched(&problem, |event| {
                replay(&mut path, event);
                flips += usize::from(matches!(event, SearchEvent::Flipped(_)));
                ControlFlow::Continue(())
            });
            assert_eq!(watched, method.solve(&problem), "{strategy} {problem:?}");

            let Ok(report) = watched else { continue };
            stuck += usize::from(matches!(report.outcome, Outcome::Stuck(_)));
            if let Some(tour) = report.outcome.path() {
                assert_eq!(path, tour.squares().collect::<Vec<_>>(), "{strategy} {problem:?}");
                paths_compared += 1;
            }
        }
        assert!(paths_compared >= 5, "{strategy}");
    }
    assert!(flips > 0 && stuck > 0);
}

#[test]
fn a_search_can_be_cancelled_at_any_event() {
    for &strategy in Strategy::ALL {
        for problem in small_problems() {
            for last_event in 1..=60 {
                let mut events = 0;
                let result = Method::new(strategy).solve_watched(&problem, |_| {
                    events += 1;
                    break_if(events == last_event)
                });
                let is_stopped = result.is_ok_and(|report| report.outcome == Outcome::Stopped);
                assert!(events <= last_event, "{strategy} {problem:?}");
                assert_eq!(is_stopped, events == last_event, "{strategy} {problem:?}");
            }
        }
    }
}

#[test]
fn auto_can_be_cancelled_before_it_places_anything() {
    for board in [board(500, 500), with_holes(500, 500, &[(7, 7), (300, 301)])] {
        let problem = Problem::new(board, Square::new(0, 0)).unwrap();
        let mut events = 0;
        let report = Method::default().solve_watched(&problem, |event| {
            assert_eq!(event, SearchEvent::Working);
            events += 1;
            break_if(events == 50)
        });
        assert_eq!(report.unwrap().outcome, Outcome::Stopped);
    }
}

/// The last square of every tour from `here`, by trying every path.
fn ends_of_tours(here: Square, free: &[Square]) -> Vec<Square> {
    if free.is_empty() {
        return vec![here];
    }
    let mut ends = Vec::new();
    for (index, &next) in free.iter().enumerate() {
        if is_knight_move(here, next) {
            let mut rest = free.to_vec();
            rest.remove(index);
            ends.extend(ends_of_tours(next, &rest));
        }
    }
    ends
}

#[test]
fn counts_agree_with_trying_every_path() {
    let number = |count: usize| TourCount::from(count as u128);
    let boards =
        [board(3, 4), board(3, 7), board(4, 4), with_holes(3, 3, &[(1, 1)]), with_holes(4, 5, &[(0, 0)])];
    let mut counter = Counter::new().with_threads(2);
    for board in boards {
        let by_square = counter.count_by_square(&board).unwrap();
        assert_eq!(by_square.len(), board.square_count());
        let mut all = 0;
        for start in board.squares() {
            let others: Vec<Square> = board.squares().filter(|&square| square != start).collect();
            let ends = ends_of_tours(start, &others);
            let closing = ends.iter().filter(|&&end| is_knight_move(end, start)).count();
            assert_eq!(by_square[&start], number(ends.len()));
            assert_eq!(counter.count(&board, Tours::From(start)), Ok(number(ends.len())));
            assert_eq!(counter.count(&board, Tours::Closed), Ok(number(closing / 2)));
            all += ends.len();
        }
        assert_eq!(counter.count(&board, Tours::All), Ok(number(all)));
    }
}

#[test]
fn a_count_converts_compares_and_pads() {
    let count = Counter::new().count(&board(6, 6), Tours::Closed).unwrap();
    assert_eq!(count.to_u128(), Some(9862));
    assert_eq!(format!("{count:>6}"), "  9862");
    assert!(count < TourCount::from(10_000));
}

#[test]
fn each_failure_of_a_count_has_its_kind() {
    let mut counter = Counter::new();
    let ring = with_holes(3, 3, &[(1, 1)]);
    for start in [Square::new(1, 1), Square::new(9, 9)] {
        assert!(matches!(counter.count(&ring, Tours::From(start)), Err(CountError::BadStart(_))));
        assert!(matches!(counter.estimate(&ring, Tours::From(start)), Err(CountError::BadStart(_))));
    }
    assert!(matches!(counter.count(&board(50, 50), Tours::All), Err(CountError::OutOfReach(_))));
    assert!(matches!(counter.estimate(&board(50, 50), Tours::All), Err(CountError::OutOfReach(_))));
    assert!(matches!(counter.count_by_square(&board(2000, 2000)), Err(CountError::OutOfReach(_))));
    assert_eq!(counter.with_memory(1000).count(&board(7, 7), Tours::All), Err(CountError::Memory(1000)));
}

#[test]
fn progress_rises_from_zero_to_one() {
    let mut shares = Vec::new();
    let mut counter = Counter::new().with_progress(|done| {
        shares.push(done);
        ControlFlow::Continue(())
    });
    counter.count_by_square(&board(5, 6)).unwrap();
    drop(counter);
    assert!(shares.is_sorted());
    assert_eq!(shares[0], 0.0);
    assert!((0.9..=1.0).contains(shares.last().unwrap()));
}

#[test]
fn a_cancelled_count_is_not_heard_of_again() {
    for last_call in [1, 2, 10] {
        let mut calls = 0;
        let cancel = |_| {
            calls += 1;
            break_if(calls == last_call)
        };
        let result = Counter::new().with_threads(4).with_progress(cancel).count(&board(6, 6), Tours::All);
        assert_eq!(result, Err(CountError::Stopped));
        assert_eq!(calls, last_call);
    }
}

#[test]
fn an_estimate_of_a_narrow_board_is_exact() {
    let estimate = Counter::new().estimate(&board(3, 80), Tours::All).unwrap();
    let count = Counter::new().count(&board(3, 80), Tours::All).unwrap();
    assert!(estimate.is_exact());
    assert_eq!(estimate.interval(), Some(count.clone()..=count));
}

#[test]
fn a_cancelled_estimate_gives_what_it_has_whatever_the_threads() {
    let cancelled_at = |share: f32, threads, seed| {
        let counter = Counter::new().with_threads(threads).with_seed(seed);
        counter.with_progress(|done| break_if(done >= share)).estimate(&board(8, 8), Tours::All)
    };
    assert_eq!(cancelled_at(0.0, 1, 3), Err(CountError::Stopped));
    let estimate = cancelled_at(0.02, 1, 3).unwrap();
    assert!(!estimate.is_exact());
    assert!(estimate.interval().unwrap().contains(&TourCount::from(19_591_828_170_979_904)));
    assert_eq!(cancelled_at(0.02, 3, 3), Ok(estimate.clone()));
    assert_ne!(cancelled_at(0.02, 2, 4), Ok(estimate));
}
