//! The parts of the counter that only wide boards reach.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Barrier;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::{Level, dispatch};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::cut::Cut;
use super::degrees::TIE;
use super::group::{Digit, Group, Lists};
use super::pairing::{Change, Changer, LOOP, MOST_POINTS, Place, Rank, pairings};
use super::records::Records;
use super::sums::{Sums, Term, Terms};
use super::*;
use crate::board::{Board, Square};
use crate::count::{KnownCount, Limits, Tours, published};
use crate::stop::Unwatched;

fn question(size: &str, tours: Tours) -> Question {
    Question { board: Board::new(size.parse().unwrap()), tours }
}

fn count_by(plan: &Plan) -> BigUint {
    let count = |workers: &Workers| with_passes(plan, workers, |passes| passes.count_all(workers));
    plan.tours(Limits::default().run(&mut Unwatched, count).unwrap())
}

/// The count with the cut across the board as it lies, however wide that is.
fn count_across(question: &Question) -> String {
    count_by(&Plan::new(Cut::new(question, false).unwrap()).unwrap()).to_string()
}

fn check_the_long_way(boards: &[(&str, Tours)]) {
    for &(size, tours) in boards {
        let question = question(size, tours);
        assert_eq!(count_across(&question), published(&question).unwrap().0, "{size}");
    }
}

#[test]
fn a_board_that_is_cut_the_long_way_has_its_published_count() {
    check_the_long_way(&[("5x8", Tours::Closed), ("5x7", Tours::All), ("4x6", Tours::All)]);
}

/// 5×9 has the very cut, ends and symmetries of 9×9. Its counts are in no table here, so the short way gives them.
#[test]
#[ignore = "takes minutes with --release"]
fn boards_that_are_cut_nine_and_ten_wide_have_their_published_counts() {
    assert_eq!(count_across(&question("5x9", Tours::All)), count_across(&question("9x5", Tours::All)));
    for (row, col) in [(0, 0), (0, 2), (1, 1), (2, 0), (2, 4)] {
        let long_way = question("5x9", Tours::From(Square::new(row, col)));
        let short_way = question("9x5", Tours::From(Square::new(col, row)));
        assert_eq!(count_across(&long_way), count_across(&short_way));
    }
    check_the_long_way(&[("4x9", Tours::All), ("5x10", Tours::Closed), ("8x9", Tours::Closed)]);
}

/// A plan for all tours that takes its steps in another order than the usual one, and has other parts.
fn second_plan(question: &Question) -> Plan {
    let mut cut = Cut::new(question, false).unwrap();
    cut.may_settle_early = true;
    let plan = Plan::new(cut).unwrap();
    assert_ne!(plan.to_string(), Plan::best(question).unwrap().to_string());
    plan
}

fn check_by_the_second_plan(size: &str) {
    let question = question(size, Tours::All);
    let plan = second_plan(&question);
    assert_eq!(count_by(&plan), KnownCount::of(&question).unwrap().count);
}

#[test]
fn a_second_plan_gives_the_published_count() {
    check_by_the_second_plan("7x5");
}

#[test]
#[ignore = "takes about half an hour with --release"]
fn a_second_plan_gives_the_recorded_count_of_nine_by_nine() {
    check_by_the_second_plan("9");
}

#[test]
fn the_recorded_parts_of_the_second_plan_add_up_to_the_count_of_nine_by_nine() {
    let question = question("9", Tours::All);
    let plan = second_plan(&question);
    let records =
        Records::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/journal"), &plan).unwrap();
    assert_eq!(records.len(), plan.parts().len());
    assert_eq!(plan.tours(records.sum()), KnownCount::of(&question).unwrap().count);
}

#[test]
fn a_count_claims_no_more_memory_than_its_forecast() {
    for (size, tours) in [("6", Tours::All), ("6x7", Tours::From(Square::new(0, 0))), ("7x8", Tours::Closed)]
    {
        let plan = Plan::best(&question(size, tours)).unwrap();
        let budget = Budget::new(1 << 40);
        let bytes = Forecast::of(&plan).bytes as usize;
        let (store, tables) = (Store::new(&budget, bytes), Tables::new(&budget, bytes));
        let passes = Passes::new(&plan, &store, &tables, bytes);
        let limits = Limits { threads: Some(2), memory: None };
        limits.run(&mut Unwatched, |workers| passes.count_all(workers)).unwrap();
        assert!(budget.peak() as f64 <= Forecast::of(&plan).within(budget.limit()).bytes, "{size}");
    }
}

#[test]
fn a_change_gives_the_same_ranks_by_a_smaller_table_as_worked_out_in_full() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let budget = Budget::new(1 << 30);
    let tables = Tables::new(&budget, 1 << 27);
    for _ in 0..2000 {
        let points = 2 * random.random_range(2..10);
        let higher = random.random_range(1..points);
        let lower = random.random_range(0..higher);
        let mut place = |points_below| Place { points_below, is_loose: random.random() };
        let link = Change::Link(place(lower), place(higher));
        let ranks: Vec<Rank> = (0..40).map(|_| random.random_range(0..pairings(points) as Rank)).collect();
        for change in [link, Change::Swap(lower, higher)] {
            let mut changed = Vec::new();
            tables.apply(change, Group { points, ranks: Some(&ranks), counts: &[] }, &mut changed);
            let changer = Changer::new(change, points);
            assert_eq!(changed, Vec::from_iter(ranks.iter().map(|&rank| changer.apply(rank))));
        }
    }
}

/// Some of the pairings of so many points, from very few to all, with counts of about so many bits.
fn random_group(random: &mut Pcg64Mcg, points: usize, bits: u32) -> Lists {
    let share = [1.0, 0.3, 0.002][random.random_range(0..3)];
    let mut lists = Lists::default();
    for rank in 0..pairings(points) as Rank {
        if rank == 0 || random.random_bool(share) {
            lists.ranks.push(rank);
            lists.counts.push((Digit::MAX >> (Digit::BITS - bits)) - random.random_range(0..2));
        }
    }
    if share == 1.0 {
        lists.ranks.clear();
    }
    lists
}

/// The counts are near where their sums need a second digit.
#[test]
fn sums_of_groups_are_those_of_a_plain_map() {
    let mut random = Pcg64Mcg::seed_from_u64(2);
    let budget = Budget::new(1 << 30);
    let tables = Tables::new(&budget, 1 << 27);
    let mut sums = Sums::default();
    for _ in 0..1000 {
        let points = 2 * random.random_range(1..5);
        let bits = [1, 26, 27, 28, 29, 30, 31, 32][random.random_range(0..8)];
        let mut sources = Vec::new();
        for _ in 0..random.random_range(1..4) {
            let loose = |points_below| Place { points_below, is_loose: true };
            let (change, points_before) = match random.random_range(0..3) {
                0 => (None, points),
                1 => (Some(Change::Swap(0, points - 1)), points),
                _ => (Some(Change::Link(loose(0), loose(random.random_range(1..=points)))), points + 2),
            };
            sources.push((random_group(&mut random, points_before, bits), points_before, change));
        }

        let mut terms = Vec::new();
        let mut expected: BTreeMap<Rank, u64> = BTreeMap::new();
        for &(ref lists, points_before, change) in &sources {
            let group = lists.only_group(points_before).unwrap();
            let weight = random.random_range(1..3);
            terms.push(Term { group, change, weight });
            for (rank, count) in group.frontiers() {
                let rank = change.map_or(rank, |change| Changer::new(change, points_before).apply(rank));
                *expected.entry(rank).or_default() += u64::from(count[0]) * u64::from(weight);
            }
        }
        expected.retain(|&rank, count| rank != LOOP && *count > 0);

        let mut lists = Lists::default();
        dispatch!(Level::new(), simd => sums.add_up(simd, Terms::new(&terms, points), &tables, &mut lists));
        let mut found = BTreeMap::new();
        for (rank, digits) in lists.only_group(points).into_iter().flat_map(Group::frontiers) {
            let count = digits.iter().rev().fold(0, |high, &digit| (high << Digit::BITS) + u64::from(digit));
            assert_eq!(found.insert(rank, count), None);
        }
        found.retain(|_, count| *count > 0);
        assert_eq!(found, expected);
    }
}

#[test]
fn jobs_that_do_not_fit_side_by_side_take_turns() {
    let budget = Budget::new(100);
    let both_have_claimed = Barrier::new(2);
    let work = || {
        let is_first_try = AtomicBool::new(true);
        budget.share(|| {
            let claim = budget.claim(60);
            if is_first_try.swap(false, Ordering::Relaxed) {
                both_have_claimed.wait();
            }
            claim.map(drop)
        })
    };
    std::thread::scope(|scope| {
        let other = scope.spawn(work);
        assert_eq!([work(), other.join().unwrap()], [Ok(()), Ok(())]);
    });
    assert_eq!(budget.share(|| budget.claim(101).map(drop)), Err(CountError::Memory(100)));
}

#[test]
fn the_plan_for_ten_by_ten_has_no_group_too_large_for_a_rank_or_for_64_gigabytes() {
    let plan = Plan::best(&question("10", Tours::Closed)).unwrap();
    for step in &plan.halves[0].steps {
        let squares = step.after.decided[..TIE].iter().filter(|&&moves| moves > 0).count();
        // The number of points is even.
        assert!(squares <= MOST_POINTS + 1);
    }
    let budget = Budget::new(64_000_000_000);
    let store = Store::new(&budget, Forecast::of(&plan).bytes as usize);
    assert!(store.reserve >= 2 * pairings(MOST_POINTS) * join::BYTES_PER_DIGIT);
}
