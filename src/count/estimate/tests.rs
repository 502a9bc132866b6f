//! How often an interval holds the true count.

use super::*;
use crate::board::{Board, Size};
use crate::count::{CountMethod, Limits, published};
use crate::stop::Unwatched;

fn question(size: &str, holes: &str, tours: Tours) -> Question {
    let size: Size = size.parse().unwrap();
    let holes = holes.split_whitespace().map(|name| size.parse_square(name).unwrap());
    Question { board: Board::with_holes(size, holes).unwrap(), tours }
}

/// The first interval, which is the least certain, unless there is none after `swarms` swarms.
fn first_interval(question: &Question, seed: u64, swarms: u64, workers: &Workers) -> Option<Interval> {
    let mut estimator = Estimator::new(question, seed, workers).unwrap();
    while estimator.spread.swarms < swarms {
        if let Some(Estimate { interval: Some(interval), .. }) = estimator.refine(workers).unwrap() {
            return Some(interval);
        }
    }
    None
}

/// In how many of `seeds` runs an interval is given, and in how many it holds the true count.
fn coverage(question: &Question, seeds: u64, swarms: u64) -> (usize, usize) {
    let tally = Limits::default().run(&mut Unwatched, |workers| {
        let truth = match published(question) {
            Some((digits, _source)) => digits.parse().unwrap(),
            None => CountMethod::Auto.count(question, workers)?,
        };
        let given: Vec<_> =
            (0..seeds).filter_map(|seed| first_interval(question, seed, swarms, workers)).collect();
        let held = given.iter().filter(|interval| interval.low <= truth && truth <= interval.high).count();
        Ok((given.len(), held))
    });
    tally.unwrap()
}

#[test]
fn intervals_mostly_hold_the_published_count() {
    let (given, held) = coverage(&question("6", "", Tours::All), 60, FEWEST_SWARMS);
    assert!(given == 60 && (51..60).contains(&held));
}

#[test]
fn a_few_lucky_swarms_give_no_interval() {
    assert_eq!(coverage(&question("4x18", "", Tours::All), 2, FEWEST_SWARMS), (0, 0));
}

#[test]
#[ignore = "takes a few minutes with --release; --nocapture shows the figures"]
fn intervals_hold_published_counts_95_times_in_100() {
    let cases = [
        ("6", Tours::All),
        ("7", Tours::All),
        ("8", Tours::All),
        ("8", Tours::Closed),
        ("5x18", Tours::All),
        ("8x14", Tours::All),
    ];
    for (size, tours) in cases {
        let (given, held) = coverage(&question(size, "", tours), 200, 256);
        println!("{size} {tours:?}: {held} of {given}");
        assert!(given == 200 && (178..=198).contains(&held));
    }
}

#[test]
#[ignore = "takes a minute with --release; --nocapture shows the figures"]
fn intervals_on_narrow_and_holed_boards_hold_or_are_not_given() {
    let cases = [
        ("3x20", "", Tours::All, 20),
        ("3x30", "", Tours::All, 10),
        ("3x40", "", Tours::Closed, 3),
        ("3x80", "", Tours::All, 1),
        ("4x12", "", Tours::All, 20),
        ("4x20", "", Tours::All, 3),
        ("3x20", "0,15 0,18", Tours::All, 20),
        ("4x12", "0,5 1,9", Tours::All, 20),
        ("4x20", "0,13 3,17", Tours::Closed, 3),
        ("5x12", "0,7 1,5 1,11 3,5 3,6 4,11", Tours::All, 20),
        ("7", "0,2 0,6 1,2 4,3 4,6 5,2 6,3 6,6", Tours::All, 20),
    ];
    let (mut all_given, mut all_held) = (0, 0);
    for (size, holes, tours, seeds) in cases {
        let (given, held) = coverage(&question(size, holes, tours), seeds, 64);
        println!("{size} without [{holes}] {tours:?}: {seeds} runs, {given} intervals, {held} held");
        all_given += given;
        all_held += held;
    }
    assert!(all_given >= 100 && all_held * 100 >= all_given * 88, "{all_held} of {all_given}");
}
