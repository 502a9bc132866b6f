//! Marking: no wrong answer passes, and no right one fails.

use std::fs;

use knights_tour::{Method, Problem, Square};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::cli::{json_of, pipe, run, run_in};
use crate::reference::{board, is_legal};

pub fn verdicts(answers: &Value) -> Vec<&str> {
    answers.as_array().unwrap().iter().map(|answer| answer["verdict"].as_str().unwrap()).collect()
}

#[test]
fn the_samples_get_their_verdicts() {
    let samples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/answers");
    let folder = tempfile::tempdir().unwrap();
    let cases: Value = serde_json::from_str(include_str!("../data/answers/expected.json")).unwrap();
    for (name, case) in cases.as_object().unwrap() {
        fs::copy(samples.join(name), folder.path().join(name)).unwrap();
        let args = format!("check {name} --format json {}", case["options"].as_str().unwrap());
        let answers = json_of(&run_in(&folder, args.trim()));
        if case["or_unreadable"] == true && verdicts(&answers) == ["unreadable"] {
            continue;
        }
        assert_eq!(Value::from(verdicts(&answers)), case["verdicts"], "{name}");
        assert!(case["path"].is_null() || case["path"] == answers[0]["path"], "{name}");
        if let Some(words) = case["says"].as_str() {
            assert!(answers[0]["reason"].as_str().unwrap().contains(words), "{name}");
        }
    }
}

#[test]
fn a_bad_file_never_stops_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("=1+1"), "1 4 7 10\n12 9 2 5\n3 6 11 8\n").unwrap();
    fs::write(folder.path().join("binary"), [0, 1, 2]).unwrap();
    fs::write(folder.path().join("junk"), "{\"").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(".", folder.path().join("loop")).unwrap();
    let run = run_in(&folder, "check . --board 3x4 --start a1 --format json");
    assert_eq!(verdicts(&json_of(&run)), ["not-as-asked", "unreadable", "unreadable"]);
    assert_eq!(run.code, 2);
    assert!(run_in(&folder, "check =1+1 --format csv").out.contains("\n'=1+1,1,1,tour,"));
}

/// A folder `hw` in which these files hold a tour.
fn class_of(names: &[&str]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for name in names {
        let path = folder.path().join("hw").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "1 4 7 10\n12 9 2 5\n3 6 11 8\n").unwrap();
    }
    folder
}

#[test]
fn a_file_is_marked_once_by_however_many_paths() {
    let folder = class_of(&["a/out.txt", "b.txt"]);
    #[cfg(unix)]
    for (target, link) in [("b.txt", "hw/link.txt"), ("a", "hw/linked")] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    for paths in ["hw", "hw hw/a", "hw/a hw", "hw ./hw/", "hw/b.txt hw/a/../b.txt hw/a/out.txt hw/a"] {
        let run = run_in(&folder, &format!("check {paths}"));
        assert_eq!((run.code, run.err.as_str()), (0, "2 files: 2 tour.\n"), "{paths}");
    }
}

#[test]
fn what_systems_leave_in_a_folder_is_not_marked() {
    let clutter =
        [".DS_Store", "._a.txt", "__MACOSX/hw/a.txt", "Desktop.ini", "b/Thumbs.db", ".git/HEAD", "~$a.docx"];
    let folder = class_of(&[&clutter[..], &["a.txt"]].concat());
    for paths in ["hw", "hw/a.txt hw/Desktop.ini hw/~$a.docx"] {
        let run = run_in(&folder, &format!("check {paths}"));
        assert_eq!((run.code, run.err.as_str()), (0, "1 file: 1 tour.\n"), "{paths}");
    }
    assert_eq!(run_in(&folder, "check hw/.git").code, 0, "a hidden folder is marked if it is named");
    for nothing in ["hw/b", "hw/Desktop.ini"] {
        assert_eq!(run_in(&folder, &format!("check {nothing}")).code, 2, "{nothing}");
    }
}

#[test]
fn a_csv_file_has_a_byte_order_mark_and_standard_output_has_none() {
    let folder = class_of(&["José;=1+1;.txt"]);
    for args in ["check hw", "experiment 5", "solve 5"] {
        let printed = run_in(&folder, &format!("{args} --format csv")).out;
        assert!(printed.starts_with(|first: char| first.is_ascii()), "{printed}");
        assert_eq!(run_in(&folder, &format!("{args} --format csv -o -")).out, printed);
        // After the first time, the file lies among the answers.
        for _ in 0..2 {
            assert_eq!(run_in(&folder, &format!("{args} -o hw/out.csv")).code, 0);
            assert_eq!(
                fs::read_to_string(folder.path().join("hw/out.csv")).unwrap(),
                format!("\u{feff}{printed}")
            );
        }
    }
    assert_eq!(run_in(&folder, "convert hw/out.csv").out, run("solve 5").out);
    assert!(run_in(&folder, "check hw --format csv").out.contains("José;=1+1;.txt\",1,1,tour,"));
}

/// The figures are from an enumeration by another program. Jelliss has the same symmetric tours.
#[test]
fn the_closed_tours_of_six_by_six_have_their_known_shapes() {
    let tours = run("list 6 --start a1 --end b3 --closed --prune").out;
    let answers = json_of(&pipe(&tours, "check - --board 6 --format json"));
    let answers = answers.as_array().unwrap();
    assert_eq!(answers.len(), 9862);

    let all = |key: &'static str| answers.iter().map(move |answer| answer[key].as_u64().unwrap());
    assert_eq!((all("crossings").min(), all("crossings").max()), (Some(52), Some(66)));
    assert_eq!(all("turns").min(), Some(32));
    let with = |symmetry: &str| answers.iter().filter(|answer| answer["symmetry"] == symmetry).count();
    assert_eq!([with("quarter"), with("quarter") + with("half"), with("mirror")], [10, 78, 0]);
}

const SIDE: u16 = 6;

/// The path in one of eight layouts.
fn written(path: &[Square], layout: usize) -> String {
    let cell = |row, col| match path.iter().position(|&square| square == Square::new(row, col)) {
        Some(index) => format!("{:>3}", index + 1),
        None => "  -".to_owned(),
    };
    let row = |row, gap: &str| (0..SIDE).map(|col| cell(row, col)).collect::<Vec<_>>().join(gap);
    let grid = |open: &str, gap: &str, close: &str| -> String {
        (0..SIDE).map(|index| format!("{open}{}{close}\n", row(index, gap))).collect()
    };
    let names: Vec<String> = path.iter().map(|&square| board(SIDE, SIDE).size().name(square)).collect();
    let pairs: Vec<(u16, u16)> = path.iter().map(|square| (square.row(), square.col())).collect();
    match layout {
        0 => grid("", "", ""),
        1 => grid("|", " |", " |"),
        2 => grid("[", ",", "]"),
        3 => grid("[INFO] ", " ", ""),
        4 => names.join(" ") + "\n",
        5 => format!("{pairs:?}\n"),
        6 => (1..).zip(&pairs).map(|(step, (row, col))| format!("Step {step}: {row} {col}\n")).collect(),
        _ => names.windows(2).map(|pair| format!("{} -> {}\n", pair[0], pair[1])).collect(),
    }
}

#[test]
fn with_the_assignment_stated_only_right_answers_pass() {
    let random = &mut rand_pcg::Pcg64Mcg::seed_from_u64(1759);
    let board = board(SIDE, SIDE);
    let squares: Vec<Square> = board.squares().collect();
    let chatter = ["\n", "\nAnother attempt:\n", "\nDone in 0.25 s\n\n", "\n--- Solution 2 ---\n"];
    for _ in 0..150 {
        let mut text = String::from("Knight's tour, homework 3\n");
        let mut expected = Vec::new();
        // Tours that are turned copies of each other could count as one, so no two starts are alike.
        let starts = [(0, 0), (0, 1), (0, 2), (1, 1), (1, 2), (2, 2)].map(|(row, col)| Square::new(row, col));
        let count = random.random_range(1..=4);
        let first = random.random_range(0..starts.len());
        for &start in starts.iter().cycle().skip(first).take(count) {
            let report = Method::default().solve(&Problem::new(board.clone(), start).unwrap()).unwrap();
            let mut path: Vec<Square> = report.outcome.path().unwrap().squares().collect();
            match random.random_range(0..4) {
                0 => path.truncate(random.random_range(12..squares.len())),
                1 => path.swap(random.random_range(3..15), random.random_range(15..squares.len())),
                _ => {}
            }
            expected.push(path.len() == squares.len() && is_legal(&board, &path));
            text += &written(&path, random.random_range(0..8));
            text += *chatter.choose(random).unwrap();
        }
        let answers = json_of(&pipe(&text, "check - --board 6 --format json"));
        let passed: Vec<bool> = verdicts(&answers).into_iter().map(|verdict| verdict == "tour").collect();
        assert_eq!(passed, expected, "{text}");
    }
}
