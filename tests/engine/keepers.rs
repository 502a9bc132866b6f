//! Another tour, symmetric tours and annealing, against plain versions of their definitions.

use std::collections::{BTreeSet, HashSet};

use knights_tour::{Board, Document, Problem, Size, Square};
use rand::{RngExt, SeedableRng};

use crate::cli::{json_of, run, run_in};
use crate::reference::{balanced_board, exists_by_search, is_knight_move, is_legal, random_problem};

/// The tour that `solve` prints, after a check that it is one.
#[track_caller]
fn solved(args: &str) -> Vec<Square> {
    let result = run(&format!("solve {args} --format json"));
    assert_eq!(result.code, 0, "{args}: {}", result.err);
    let json = json_of(&result);
    let number = |value: &serde_json::Value| value.as_u64().unwrap() as u16;
    let squares = |key: &str| -> Vec<Square> {
        json[key]
            .as_array()
            .unwrap()
            .iter()
            .map(|pair| Square::new(number(&pair[0]), number(&pair[1])))
            .collect()
    };
    let size = Size::new(number(&json["rows"]), number(&json["cols"])).unwrap();
    let board = Board::with_holes(size, squares("holes")).unwrap();
    let path = squares("path");
    assert!(is_legal(&board, &path) && path.len() == board.square_count(), "{args}");
    path
}

type Point = (i32, i32);

/// The lines of a tour, with the closing one if it is closed.
fn lines(path: &[Square]) -> Vec<[Point; 2]> {
    let point = |square: Square| (i32::from(square.row()), i32::from(square.col()));
    let pairs = path.iter().zip(path.iter().cycle().skip(1));
    pairs
        .filter(|&(&from, &to)| is_knight_move(from, to))
        .map(|(&from, &to)| [point(from), point(to)])
        .collect()
}

fn crossings(path: &[Square]) -> usize {
    let side = |[a, b]: [Point; 2], c: Point| (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0);
    let parts = |one: [Point; 2], other: [Point; 2]| side(one, other[0]) * side(one, other[1]) < 0;
    let lines = lines(path);
    let crossers = |&one| lines.iter().filter(|&&other| parts(one, other) && parts(other, one)).count();
    lines.iter().map(crossers).sum::<usize>() / 2
}

fn turns(closed_tour: &[Square]) -> usize {
    let steps: Vec<Point> = lines(closed_tour).iter().map(|[a, b]| (b.0 - a.0, b.1 - a.1)).collect();
    steps.iter().zip(steps.iter().cycle().skip(1)).filter(|(step, next)| step != next).count()
}

fn is_symmetric(path: &[Square], rows: i32, cols: i32, symmetry: &str) -> bool {
    let turned = |(row, col): Point| {
        if symmetry == "half" { (rows - 1 - row, cols - 1 - col) } else { (col, rows - 1 - row) }
    };
    let drawing: HashSet<BTreeSet<Point>> = lines(path).into_iter().map(BTreeSet::from).collect();
    drawing.len() == path.len()
        && lines(path).into_iter().all(|line| drawing.contains(&line.map(turned).into()))
}

fn arguments(problem: &Problem) -> String {
    let size = problem.board().size();
    let mut args = format!("{}x{} --start {}", size.rows(), size.cols(), size.name(problem.start()));
    for hole in problem.board().holes() {
        args += &format!(" --hole {}", size.name(hole));
    }
    if let Some(end) = problem.end() {
        args += &format!(" --end {}", size.name(end));
    }
    if problem.is_closed() { args + " --closed" } else { args }
}

#[test]
fn each_seed_gives_its_own_tour_of_the_same_problem() {
    let problems = [
        "8 --start e4",
        "8 --closed",
        "6 --start a1 --end a6",
        "8 --hole d4 --hole e4 --end b7 --start a1",
        "3x40 --closed",
        "4x600",
        "10 --symmetry quarter",
        "60 --closed",
    ];
    for problem in problems {
        let plain = solved(problem);
        let mut tours = HashSet::from([plain.clone()]);
        for seed in 0..3 {
            let tour = solved(&format!("{problem} --shuffle --seed {seed}"));
            assert_eq!(tour[0], plain[0], "{problem}");
            assert!(!problem.contains("--end") || tour.last() == plain.last(), "{problem}");
            assert!(
                !problem.contains("--closed") || is_knight_move(tour[0], tour[tour.len() - 1]),
                "{problem}"
            );
            assert!(tours.insert(tour), "{problem}, seed {seed}");
        }
        assert!(tours.contains(&solved(&format!("{problem} --shuffle --seed 1"))), "{problem}");
    }
}

#[test]
fn shuffling_keeps_the_conditions_of_random_problems() {
    let random = &mut rand_pcg::Pcg64Mcg::seed_from_u64(14);
    let mut tours = 0;
    while tours < 40 {
        let board = balanced_board(
            random.random_range(3..6),
            random.random_range(4..6),
            random.random_range(0..5),
            random,
        );
        let problem = random_problem(board, random);
        if exists_by_search(&problem) {
            tours += 1;
            let path = solved(&format!("{} --shuffle --seed {tours}", arguments(&problem)));
            let last = path[path.len() - 1];
            assert!(path[0] == problem.start() && problem.end().is_none_or(|end| end == last), "{problem:?}");
            assert!(!problem.is_closed() || is_knight_move(last, path[0]), "{problem:?}");
        }
    }
}

#[test]
fn shuffling_finds_another_tour_of_a_cramped_problem() {
    for problem in ["3x4 --start a1", "3x7 --start b2", "5 --start a1 --end c3"] {
        let all = run(&format!("list {problem} --prune")).out.lines().count();
        let shuffled: HashSet<_> =
            (0..20).map(|seed| solved(&format!("{problem} --shuffle --seed {seed}"))).collect();
        assert!(shuffled.len() >= all.min(2), "{problem}: {} of {all}", shuffled.len());
    }
}

#[test]
fn symmetric_tours_are_found_from_any_start() {
    let random = &mut rand_pcg::Pcg64Mcg::seed_from_u64(14);
    let mut boards = vec![(6, 6, "quarter"), (10, 10, "quarter"), (22, 22, "quarter"), (6, 60, "half")];
    for _ in 0..12 {
        boards.push((2 * random.random_range(3..16), 2 * random.random_range(3..16), "half"));
    }
    // With one odd side, a tour may also run through the centre. On 5×8 it must.
    boards.extend([(5, 8, "half"), (6, 7, "half"), (3, 10, "half"), (12, 9, "half")]);
    for (rows, cols, symmetry) in boards {
        let start = Square::new(random.random_range(0..rows), random.random_range(0..cols));
        let path =
            solved(&format!("{rows}x{cols} --symmetry {symmetry} --start {},{}", start.row(), start.col()));
        assert!(path[0] == start && is_symmetric(&path, rows.into(), cols.into(), symmetry), "{rows}x{cols}");
    }
    assert!(is_symmetric(&solved("7 --hole d4 --symmetry quarter"), 7, 7, "quarter"));
    let holed = solved("8 --hole d4 --hole d5 --hole e4 --hole e5 --symmetry quarter --start a1 --end b3");
    assert!(is_symmetric(&holed, 8, 8, "quarter") && holed[59] == Square::new(5, 1));
}

#[test]
fn a_symmetry_that_cannot_be_had_gets_its_reason() {
    let cases = [
        ("8 --symmetry quarter", "must have an odd number of moves, not 16"),
        ("6x8 --symmetry quarter", "not square"),
        ("7 --symmetry half", "a loop needs as many of each"),
        ("8 --symmetry half --hole d4 --hole d5", "takes the hole on d5 to e4"),
        ("4x8 --symmetry half", "no closed tour"),
    ];
    for (args, reason) in cases {
        let result = run(&format!("solve {args}"));
        assert!(result.code == 1 && result.err.contains(reason), "{args}: {}", result.err);
    }
}

/// A plain search lists every closed tour, so it knows whether a symmetric one exists.
#[test]
fn undecided_is_never_called_impossible() {
    let mut codes = BTreeSet::new();
    for (rows, cols, holes) in [
        (3, 10, ""),
        (3, 12, ""),
        (5, 6, ""),
        (5, 5, " --hole c3"),
        (3, 3, " --hole b2"),
        (5, 6, " --hole a1 --hole f5"),
        (5, 6, " --hole c2 --hole d4"),
        (5, 6, " --hole a3 --hole f3"),
        (4, 4, " --hole a1 --hole a4 --hole d1 --hole d4"),
    ] {
        let size = Size::new(rows, cols).unwrap();
        let problem = format!("{rows}x{cols}{holes} --start b1");
        let listed = run(&format!("list {problem} --closed --prune")).out;
        let exists = listed.lines().any(|line| {
            let path: Vec<Square> = line.split(' ').map(|name| size.parse_square(name).unwrap()).collect();
            is_symmetric(&path, rows.into(), cols.into(), "half")
        });
        let code = run(&format!("solve {problem} --symmetry half")).code;
        assert_eq!(code == 0, exists, "{problem}");
        codes.insert(code);
    }
    assert_eq!(codes, [0, 1, 3].into());
}

/// The extremes of 6×6 are known from all its 9,862 closed tours, and 45 turns on 8×8 from Knuth's census.
#[test]
fn annealing_reaches_known_extremes() {
    assert_eq!(crossings(&solved("6 --closed --aim fewest-crossings")), 52);
    assert_eq!(crossings(&solved("6 --closed --aim most-crossings")), 66);
    assert_eq!(turns(&solved("6 --closed --aim fewest-turns")), 32);
    let best = run("solve 8 --closed --aim fewest-turns --format none").err;
    assert!(best.contains("45 turns") && best.contains("proved") && best.contains("best possible"), "{best}");
}

#[test]
fn annealing_repeats_by_its_seed_and_keeps_a_symmetry() {
    let tour = |seed| solved(&format!("8 --symmetry half --aim fewest-crossings --start e4 --seed {seed}"));
    assert_eq!(tour(1), tour(1));
    assert!(
        is_symmetric(&tour(2), 8, 8, "half") && crossings(&tour(2)) < crossings(&solved("8 --symmetry half"))
    );
    for limit in ["0", "0.05"] {
        assert!(
            crossings(&solved(&format!("20 --strategy anneal --time-limit {limit}")))
                <= crossings(&solved("20"))
        );
    }
}

#[test]
fn only_a_proved_record_is_called_the_best_possible() {
    for args in ["6 --closed", "10 --symmetry half", "8 --time-limit 0.02"] {
        let summary = run(&format!("solve {args} --aim fewest-turns --format none")).err;
        assert!(summary.contains(" turns and ") && !summary.contains("best possible"), "{summary}");
        assert!(
            !args.starts_with("10") || summary.contains("62 (reported optimal, not peer reviewed"),
            "{summary}"
        );
    }
}

#[test]
fn options_that_cannot_be_honoured_are_refused() {
    for args in [
        "8 --shuffle --strategy warnsdorff",
        "8 --symmetry half --strategy backtracking",
        "8 --aim fewest-turns --strategy auto",
        "8 --aim fewest-turns --prune",
        "8 --aim fewest-turns --tie-break roth",
        "51 --strategy anneal",
        "502 --symmetry half",
        "8 --look line",
        "5 --look regions --format svg",
        "200 --look line --format svg",
    ] {
        let result = run(&format!("solve {args}"));
        assert!(result.code == 2 && result.out.is_empty(), "{args}: {}", result.err);
    }
}

#[test]
fn a_saved_tour_keeps_its_symmetry_its_aim_and_its_seed() {
    let sample = include_str!("../data/version-2-symmetric.ron");
    let mut written = Vec::new();
    Document::from_bytes(sample.as_bytes()).unwrap().write_ron(&mut written).unwrap();
    assert_eq!(String::from_utf8(written).unwrap(), sample);
    assert!(sample.contains(r#"must_have_symmetry: "quarter""#) && sample.contains(r#"aim: "fewest-turns""#));

    let folder = tempfile::tempdir().unwrap();
    run_in(&folder, "solve 8 --shuffle --seed 5 -o tour.ron");
    let saved = std::fs::read_to_string(folder.path().join("tour.ron")).unwrap();
    assert!(["version: 2", "shuffle: true", "seed: 5"].iter().all(|part| saved.contains(part)), "{saved}");
}

#[test]
fn check_gives_the_measures_of_any_tour() {
    let folder = tempfile::tempdir().unwrap();
    for problem in ["9 --shuffle", "6x13 --closed --shuffle", "10 --symmetry quarter"] {
        let path = solved(problem);
        run_in(&folder, &format!("solve {problem} -o tour.txt"));
        let line = run_in(&folder, "check tour.txt --format text").out;
        assert!(line.contains(&format!("It has {} crossings", crossings(&path))), "{line}");
        assert_eq!(line.contains("quarter-turn symmetry"), problem.contains("quarter"), "{line}");
    }
}

#[test]
fn a_poster_has_every_line_and_no_squares_or_numbers() {
    let line = run("solve 8 --closed --look line --format svg").out;
    // Four more lines are the frame.
    assert_eq!(line.matches("<path d=\"M").count(), 64 + 4);
    assert_eq!(line.matches("<text").count(), 1);
    let regions = run("solve 8 --closed --look regions --format svg").out;
    let outline = regions.lines().find(|line| line.contains("evenodd")).unwrap();
    assert_eq!(outline.matches(',').count(), 64);
}
