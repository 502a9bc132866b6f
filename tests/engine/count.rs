//! Counts, against published values and plain enumeration.

use knights_tour::{Board, CountError, Counter, Square, TourCount, Tours};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::json;

use crate::cli::{json_of, run};
use crate::reference::*;

fn count(args: &str) -> String {
    let counted = run(&format!("count {args}"));
    assert_eq!(counted.code, 0, "{args}: {}", counted.err);
    counted.out.trim().to_owned()
}

/// The published rows whose short side, long side and closedness pass `wanted`. Returns how many were checked.
fn check_published(wanted: impl Fn(u16, u16, bool) -> bool) -> usize {
    let rows = include_str!("../../assets/published-counts.tsv")
        .lines()
        .skip(2)
        .map(|row| row.split('\t').collect::<Vec<_>>());
    let is_wanted = |row: &Vec<&str>| {
        row[0]
            .split_once('x')
            .is_some_and(|(m, n)| wanted(m.parse().unwrap(), n.parse().unwrap(), row[1] == "closed"))
    };
    let check = |row: &Vec<&str>| {
        let option =
            row[1].replace("all", "--threads 2").replace("closed", "--closed").replace("from", "--start");
        assert_eq!(count(&format!("{} {option}", row[0])), row[2], "{row:?}");
    };
    rows.filter(is_wanted).inspect(check).count()
}

fn is_quick(short: u16, long: u16, closed: bool) -> bool {
    short <= 4
        || (short == 5 && (closed || long <= 11))
        || (short == 6 && long <= if closed { 10 } else { 6 })
}

#[test]
fn quick_published_counts_are_reproduced() {
    assert!(check_published(is_quick) > 100);
}

#[test]
#[ignore = "takes five minutes and 4 GB with --release"]
fn slow_published_counts_are_reproduced() {
    let within_reach = |short, long, closed| {
        short <= 6 || (short == 7 && long <= if closed { 12 } else { 8 }) || (short, long) == (8, 8)
    };
    assert!(
        check_published(
            |short, long, closed| within_reach(short, long, closed) && !is_quick(short, long, closed)
        ) > 20
    );
}

#[test]
#[ignore = "takes a minute and 4 GB with --release"]
fn closed_tours_of_eight_by_nine_and_eight_by_ten_are_as_published() {
    assert_eq!(check_published(|short, long, closed| closed && short == 8 && matches!(long, 9 | 10)), 2);
}

#[test]
#[ignore = "takes twelve minutes of processor time and 4 GB with --release"]
fn the_squares_of_the_chessboard_add_up_to_the_published_total() {
    let by_square = Counter::new().count_by_square(&board(8, 8)).unwrap();
    println!("{by_square:#?}");
    let sum: u128 = by_square.values().map(|count| count.to_u128().unwrap()).sum();
    assert_eq!(sum, 19_591_828_170_979_904);
}

#[test]
fn memory_sets_what_goes_to_the_disk_and_not_the_answer() {
    let count = |megabytes: usize| {
        Counter::new().with_threads(2).with_memory(megabytes * 1_000_000).count(&board(7, 8), Tours::Closed)
    };
    assert_eq!(count(1000), Ok(TourCount::from(34_524_432_316)));
    assert_eq!(count(6), count(1000));
    assert_eq!(count(0), Err(CountError::Memory(0)));
}

/// Boards too large to enumerate, with passes and counts of several digits. Each way of asking
/// takes another route through the counter: other symmetries, other ends, another cut.
#[test]
fn the_squares_add_up_to_the_total_whatever_the_symmetry() {
    for args in ["6x6", "5x9", "5x8 --hole 0,0 --hole 4,7", "5x8 --hole 2,2 --hole 2,5", "3x31 --hole 1,7"] {
        let by_square = json_of(&run(&format!("count {args} --per-square --format json")));
        assert_eq!(by_square["count"], count(args), "{args}");
        assert_ne!(by_square["count"], "0", "{args}");
    }
}

/// The tours from a square, and how many of them are closed.
fn enumerate(board: &Board, start: Square) -> [u64; 2] {
    let [mut all, mut closed] = [0, 0];
    for_each_tour(board, start, &mut |tour| {
        all += 1;
        closed += u64::from(tour.len() > 2 && is_knight_move(tour[tour.len() - 1], start));
    });
    [all, closed]
}

#[test]
fn random_boards_with_holes_agree_with_enumeration() {
    let mut random = Pcg64Mcg::seed_from_u64(5);
    let (mut with_tours, mut with_closed) = (0, 0);
    for round in 0..240 {
        let (rows, cols) = (random.random_range(3..7), random.random_range(3..7));
        let holes = usize::from(rows * cols).saturating_sub(random.random_range(16..22));
        let mut board =
            balanced_board(rows, cols, if round % 4 == 0 { holes } else { holes.div_ceil(2) }, &mut random);
        // Most boards get a symmetry, since each kind takes its own path through the counter.
        let image = |hole: Square| {
            Square::new(
                if round & 1 > 0 { rows - 1 - hole.row() } else { hole.row() },
                if round & 2 > 0 { cols - 1 - hole.col() } else { hole.col() },
            )
        };
        board = Board::with_holes(board.size(), board.holes().flat_map(|hole| [hole, image(hole)])).unwrap();
        if board.square_count() > 24 {
            continue;
        }

        let from = |square| if board.contains(square) { enumerate(&board, square) } else { [0, 0] };
        let table: Vec<Vec<[u64; 2]>> =
            (0..rows).map(|row| (0..cols).map(|col| from(Square::new(row, col))).collect()).collect();
        let [all, closed] = [0, 1].map(|kind| table.iter().flatten().map(|counts| counts[kind]).sum::<u64>());
        if all == 0 && round % 8 > 0 {
            continue;
        }
        let args: String = board.holes().fold(format!("{rows}x{cols}"), |args, hole| {
            format!("{args} --hole {},{}", hole.row(), hole.col())
        });
        let expected: Vec<Vec<String>> =
            table.iter().map(|row| row.iter().map(|counts| counts[0].to_string()).collect()).collect();
        for method in ["auto", "backtracking"] {
            let args = format!("{args} --method {method}");
            assert_eq!(count(&args), all.to_string(), "{args}");
            assert_eq!(
                count(&format!("{args} --closed")),
                (closed / 2 / board.square_count() as u64).to_string(),
                "{args}"
            );
            assert_eq!(
                json_of(&run(&format!("count {args} --per-square --format json")))["per_square"],
                json!(expected),
                "{args}"
            );
        }
        with_tours += usize::from(all > 0);
        with_closed += usize::from(closed > 0);
    }
    assert!(with_tours > 40 && with_closed > 2, "{with_tours}, {with_closed}");
}

#[test]
fn turning_the_board_or_changing_the_threads_changes_nothing() {
    for args in ["5x12 --threads 1", "12x5 --threads 3", "12x5 --threads 8"] {
        assert_eq!(count(&format!("{args} --closed")), "4557702762");
    }
}

#[test]
fn json_has_the_documented_shape() {
    assert_eq!(json_of(&run("count 5 --format json")), json!({"count": "1728", "exact": true}));
    assert_eq!(
        json_of(&run("count 5 --per-square --format json"))["per_square"][0],
        json!(["304", "0", "56", "0", "304"])
    );
    assert_eq!(
        json_of(&run("count 4 --estimate --format json")),
        json!({"count": "0", "exact": true, "low": "0", "high": "0"})
    );
    assert_eq!(count("9999 --closed"), "0");
}

#[test]
fn limits_end_a_count_with_a_reason_and_an_offer() {
    let cases = [
        ("20", "too wide", true),
        ("10 --closed", "on one computer", true),
        ("8 --memory-mb 1", "budget of 1 MB", true),
        ("8 --time-limit 0.05", "time limit", true),
        ("7 --method backtracking --time-limit 0.05", "time limit", true),
        ("10000", "too wide", false),
        ("100 --estimate", "up to 400", false),
    ];
    for (args, cause, offers_estimate) in cases {
        let refused = run(&format!("count {args}"));
        assert!(
            refused.code == 3 && refused.out.is_empty() && refused.err.contains(cause),
            "{args}: {}",
            refused.err
        );
        assert_eq!(refused.err.contains("--estimate"), offers_estimate, "{args}");
    }
}

#[test]
fn an_estimate_is_the_exact_count_where_that_is_quick() {
    for args in ["3x80", "4x13", "4x30 --start a1", "3x40 --closed", "5x12 --hole a1 --hole b1", "3x200"] {
        let truth = count(args);
        let json = json_of(&run(&format!("count {args} --estimate --seed 5 --format json")));
        assert_eq!(json, json!({"count": truth, "exact": true, "low": truth, "high": truth}), "{args}");
    }
    assert_eq!(count("4x13 --per-square --estimate"), count("4x13 --per-square"));
}

#[test]
fn an_estimate_that_cannot_be_trusted_has_no_figure_and_says_what_to_do() {
    let refused = run("count 4x30 --estimate --time-limit 0");
    assert_eq!((refused.code, refused.out.as_str()), (3, ""));
    assert!(
        refused.err.contains("trusted") && refused.err.contains("leave out --estimate"),
        "{}",
        refused.err
    );
}

#[test]
fn an_option_that_would_do_nothing_is_refused() {
    for (args, option) in [
        ("--estimate --method auto", "--method"),
        ("--seed 0", "--seed"),
        ("--method backtracking --memory-mb 100", "--memory-mb"),
        ("--closed --start a1", "--start"),
    ] {
        let refused = run(&format!("count 5 {args}"));
        assert_eq!((refused.code, refused.out.as_str()), (2, ""), "{args}");
        assert!(refused.err.starts_with(&format!("error: {option} ")), "{}", refused.err);
    }
}
