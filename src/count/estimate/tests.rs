//! Sampling alone, against exact counts. The library would count most of these boards instead.

use super::*;
use crate::board::{Board, Size};
use crate::count::{CountMethod, Limits, published};
use crate::stop::Unwatched;

/// A board, its holes, and `all`, `closed` or a start.
type Shape = (&'static str, &'static str, &'static str);

fn question((size, holes, tours): Shape) -> Question {
    let size: Size = size.parse().unwrap();
    let holes = holes.split_whitespace().map(|name| size.parse_square(name).unwrap());
    let tours = match tours {
        "all" => Tours::All,
        "closed" => Tours::Closed,
        start => Tours::From(size.parse_square(start).unwrap()),
    };
    Question { board: Board::with_holes(size, holes).unwrap(), tours }
}

fn with_workers<T>(work: impl FnOnce(&Workers) -> Result<T, CountError>) -> T {
    Limits::default().run(&mut Unwatched, work).unwrap()
}

fn float(count: &BigUint) -> f64 {
    count.to_string().parse().unwrap()
}

/// How many seeds give an estimate within so many moves, and how many of those intervals hold the true count.
///
/// Each is the first estimate of its seed, which is the least certain. None may be far off.
fn coverage(shape: Shape, seeds: u64, moves: u64) -> (usize, usize) {
    let question = question(shape);
    with_workers(|workers| {
        let truth = match published(&question) {
            Some((digits, _source)) => digits.parse().unwrap(),
            None => CountMethod::Auto.count(&question, workers)?,
        };
        let goes_on = |estimator: &Estimator| estimator.latest.is_none() && estimator.moves_made() < moves;
        let (mut given, mut held) = (0, 0);
        for seed in 0..seeds {
            let Ok(estimate) = Estimator::sample_while(&question, seed, workers, goes_on) else { continue };
            let miss = (float(&estimate.count) - float(&truth)).abs();
            assert!(miss <= float(&estimate.high) - float(&estimate.low), "{shape:?} {seed}: {estimate:?}");
            given += 1;
            held += usize::from(estimate.low <= truth && truth <= estimate.high);
        }
        Ok((given, held))
    })
}

#[test]
fn intervals_mostly_hold_the_exact_count_whatever_the_shape() {
    let shapes = [
        ("6", "", "all"),
        ("6", "", "closed"),
        ("6", "", "b2"),
        ("3x12", "", "all"),
        ("4x7", "", "a1"),
        ("5x7", "a1", "closed"),
        ("6", "c3 c4", "all"),
    ];
    let mut all_held = 0;
    for shape in shapes {
        let (given, held) = coverage(shape, 3, MOVES_ENOUGH);
        assert_eq!(given, 3, "{shape:?}");
        all_held += held;
    }
    assert!(all_held >= 17, "{all_held} of 21");
}

#[test]
fn uneven_swarms_give_no_estimate() {
    for shape in [("4x13", "", "all"), ("4x18", "", "all")] {
        assert_eq!(coverage(shape, 1, 4_000_000), (0, 0), "{shape:?}");
    }
}

#[test]
fn a_square_gets_a_figure_only_when_it_is_right_to_its_last_digit() {
    let question = question(("6", "", "all"));
    with_workers(|workers| {
        let first = Estimator::sample_while(&question, 0, workers, |estimator| estimator.latest.is_none())?;
        assert!(first.by_square.len() < 36);

        let lacks_some = |estimator: &Estimator| {
            estimator.latest.as_ref().is_none_or(|latest| latest.by_square.len() < 36)
        };
        let last = Estimator::sample_while(&question, 0, workers, lacks_some)?;
        let count = |question: &Question, workers: &Workers| CountMethod::Auto.count(question, workers);
        question.count_by_square(count, workers, |squares, truth| {
            let figure = &last.by_square[&squares[0]];
            assert!((float(figure) / float(&truth) - 1.0).abs() < 0.15, "{figure} for {truth}");
            assert!(figure.to_string().trim_end_matches('0').len() <= 3, "{figure}");
            Ok(())
        })
    });
}

#[test]
#[ignore = "takes a few minutes with --release; --nocapture shows the figures"]
fn intervals_hold_95_times_in_100_or_are_not_given() {
    let shapes = [
        ("7", "", "all"),
        ("8", "", "all"),
        ("8", "", "closed"),
        ("7", "", "c3"),
        ("5x18", "", "all"),
        ("8x14", "", "all"),
        ("3x20", "", "all"),
        ("3x30", "", "all"),
        ("3x40", "", "closed"),
        ("4x12", "", "all"),
        ("4x13", "", "all"),
        ("4x13", "", "a1"),
        ("3x20", "0,15 0,18", "all"),
        ("4x12", "0,5 1,9", "all"),
        ("5x12", "0,7 1,5 1,11 3,5 3,6 4,11", "all"),
        ("7", "0,2 0,6 1,2 4,3 4,6 5,2 6,3 6,6", "all"),
    ];
    let (mut all_given, mut all_held) = (0, 0);
    for shape in shapes {
        let (given, held) = coverage(shape, 20, 30_000_000);
        println!("{shape:?}: {given} intervals, {held} held");
        all_given += given;
        all_held += held;
    }
    assert!(all_given >= 200 && all_held * 100 >= all_given * 90, "{all_held} of {all_given}");
}
