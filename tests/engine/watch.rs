//! Watching programs. `tests/languages.sh` does the same with real compilers.

use knights_tour::Square;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use crate::cli::{Run, command, finish, json_of, pipe, run_in};
use crate::reference::{board, is_legal};
use crate::student::{Cell, Pruning, Rule, Slip, Student};

fn watch_trace(trace: &str, options: &str) -> Value {
    json_of(&pipe(trace, &format!("watch {options} --format json -")))
}

/// Watches a program that prints this text, and ends well.
fn watch_program(text: &str, options: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("text"), text).unwrap();
    let print = if cfg!(windows) { "cmd /C type" } else { "cat" };
    run_in(&folder, &format!("watch {options} --format json -- {print} text"))
}

fn random_student(random: &mut Pcg64Mcg) -> Student {
    let (rows, cols, closed) = *[
        (3, 4, false),
        (4, 4, false),
        (4, 5, false),
        (5, 4, false),
        (3, 7, false),
        (5, 5, false),
        (3, 10, true),
    ]
    .choose(random)
    .unwrap();
    let mut student = Student { closed, ..Student::plain(rows, cols) };
    student.moves.shuffle(random);
    student.rule =
        *[Rule::InOrder, Rule::InOrder, Rule::FewestExits, Rule::Scrambled].choose(random).unwrap();
    // The other starts of the larger boards take too long.
    if rows * cols < 25 {
        student.start = (random.random_range(0..rows), random.random_range(0..cols));
    }
    student
}

/// Runs the student's program, in one of the ways of counting, and holds the result to the plain account.
fn watch_student(student: &Student, random: &mut Pcg64Mcg) -> Value {
    let record = student.run();
    let trace = record.trace(random.random_range(0..=2), random.random_range(0..=1));
    let (row, col) = student.start;
    let closed = if student.closed { " --closed" } else { "" };
    let run =
        watch_program(&trace, &format!("{}x{} --start {row},{col}{closed}", student.rows, student.cols));
    let json = json_of(&run);
    let longest = record.placements.iter().map(|&(_, place)| place).max();
    assert_eq!(
        [&json["placements"], &json["longest"], &json["tours"]],
        [&json!(record.placements.len()), &json!(longest), &json!(record.tours.len())],
        "{student:?}"
    );

    let fault = &json["fault"];
    let Some((placement, path)) = record.missed else {
        assert_eq!((run.code, fault), (0, &Value::Null), "{student:?}");
        return json;
    };
    assert_eq!(
        (run.code, &fault["kind"], &fault["placement"]),
        (1, &json!("missed-tour"), &json!(placement)),
        "{student:?}"
    );
    let tour: Vec<Cell> = serde_json::from_value(fault["tour"].clone()).unwrap();
    let squares = Vec::from_iter(tour.iter().map(|&(row, col)| Square::new(row as u16, col as u16)));
    assert!(is_legal(&board(student.rows as u16, student.cols as u16), &squares) && student.is_a_tour(&tour));
    assert!(tour.starts_with(&path) && json!(tour[path.len()]) == fault["square"], "{student:?}");
    json
}

#[test]
fn a_sound_program_is_never_accused() {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    for _ in 0..60 {
        let mut student = random_student(&mut random);
        let prunings = [Pruning::None, Pruning::AfterTheMove, Pruning::BeforeTheMove, Pruning::Perfect];
        student.pruning = *prunings[usize::from(student.closed)..].choose(&mut random).unwrap();
        student.lists_all = student.rows * student.cols < 25 && random.random();
        let json = watch_student(&student, &mut random);
        assert!(
            json["fault"].is_null() && !json["summary"].as_str().unwrap().contains("budget"),
            "{student:?}: {json}"
        );
    }
}

#[test]
fn each_slip_is_found_where_it_first_loses_a_tour() {
    let mut random = Pcg64Mcg::seed_from_u64(2);
    for (slip, cause) in [
        (Slip::StopsShort, "stops-short"),
        (Slip::ReturnsInTheLoop, "never-backtracks"),
        (Slip::NeverClears, "not-taken-back"),
        (Slip::AvoidsTheLastRow, "edge-never-entered"),
        (Slip::LacksAMove, "move-never-made"),
    ] {
        let mut named = 0;
        for _ in 0..16 {
            let student = Student { slip, ..random_student(&mut random) };
            // With a slip, the larger boards are searched whole.
            if student.rows * student.cols >= 25 && slip == Slip::LacksAMove || student.closed {
                continue;
            }
            let json = watch_student(&student, &mut random);
            named += usize::from(json["fault"]["cause"] == cause);
        }
        assert!(named >= 2, "{cause} was named {named} times");
    }
}

#[test]
fn a_trace_that_is_cut_short_gets_a_true_forecast_and_no_blame() {
    let mut random = Pcg64Mcg::seed_from_u64(3);
    let mut forecasts = 0;
    for _ in 0..30 {
        let mut student = Student::plain(5, 5);
        student.moves.shuffle(&mut random);
        let mut record = student.run();
        let needs = record.placements.len();
        record.placements.truncate(random.random_range(100..3000));
        // One square short, it could not be told from a program that stops there.
        if record.placements.last().is_some_and(|&(_, place)| place >= 24) {
            continue;
        }
        let trace = record.trace(0, 1);
        let json = watch_trace(&trace[..trace.len() - random.random_range(0..3)], "5");
        assert!(
            json["fault"].is_null() && (json["needs"].is_null() || json["needs"] == needs),
            "{student:?}: {json}"
        );
        forecasts += usize::from(json["needs"] == needs);
    }
    assert!(forecasts >= 10, "{forecasts}");
}

#[test]
fn an_illegal_line_is_named_by_the_first_rule_that_it_breaks() {
    for (last_line, kind, square) in [
        ("9 9 5", "bad-number", [9, 9]),
        ("0 4 0", "bad-number", [0, 4]),
        ("-1 3 3", "off-board", [-1, 3]),
        ("3 3 3", "off-board", [3, 3]),
        ("0 0 3", "revisit", [0, 0]),
        ("1 2 3", "not-a-move", [1, 2]),
        ("0 4 2", "not-a-move", [0, 4]),
    ] {
        let json = watch_trace(
            &format!("knight 0 0 1\nknight 1 2 2\nknight {last_line}\nknight 0 0 1\n"),
            "5 --hole 3,3",
        );
        let fault = &json["fault"];
        assert_eq!(
            [&fault["kind"], &fault["placement"], &fault["square"]],
            [&json!(kind), &json!(3), &json!(square)]
        );
    }
}

#[test]
fn other_habits_of_printing_are_no_fault() {
    let record = Student::plain(3, 4).run();
    let trace = record.trace(0, 1);
    let mut again_on_coming_back = String::new();
    let mut path: Vec<String> = Vec::new();
    for (line, &(_, place)) in trace.lines().zip(&record.placements) {
        while path.len() >= place {
            path.pop();
            again_on_coming_back += &path[path.len() - 1];
        }
        path.push(format!("{line}\n"));
        again_on_coming_back += &path[place - 1];
    }
    let restarted = format!("knight 0 0 1\nknight 1 2 2\n{trace}");
    let chatty = format!("Size? {}done", trace.replace('\n', "\r\n1 2 3\r\n"));
    for text in [again_on_coming_back, restarted, chatty] {
        let json = json_of(&watch_program(&text, "3x4 --start a3"));
        assert_eq!((&json["fault"], &json["tours"]), (&Value::Null, &json!(1)), "{json}");
    }

    let closed = Student { closed: true, pruning: Pruning::Perfect, ..Student::plain(3, 10) };
    let json = watch_trace(&(closed.run().trace(0, 1) + "knight 0 0 31\n"), "3x10 --closed");
    assert_eq!((&json["fault"], &json["placements"]), (&Value::Null, &json!(30)));
}

#[test]
fn a_trace_that_powershell_saved_reads_the_same() {
    let trace = Student { slip: Slip::NeverClears, ..Student::plain(5, 5) }.run().trace(0, 1);
    let utf_16 = format!("\u{feff}{}", trace.replace('\n', "\r\n"));
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("trace.txt"),
        Vec::from_iter(utf_16.encode_utf16().flat_map(u16::to_le_bytes)),
    )
    .unwrap();
    let json = json_of(&run_in(&folder, "watch 5 --format json trace.txt"));
    assert_eq!(json, watch_trace(&trace, "5"));
    assert_eq!(json["fault"]["cause"], "not-taken-back");
}

#[test]
fn a_trace_from_another_start_is_not_guessed_at() {
    let run = pipe("knight 2 1 1\nknight 4 2 2\n", "watch 5 --start a5 -");
    assert!(run.code == 2 && run.err.contains("the start is a5"), "{}", run.err);
    let ignores_its_input = watch_trace(&Student::plain(5, 5).run().trace(0, 1), "5 --start c3");
    assert!(ignores_its_input["summary"].as_str().unwrap().ends_with("It starts on a5, and not on c3."));
}

#[test]
fn the_same_placements_over_and_over_are_endless() {
    let record = Student { slip: Slip::ReturnsInTheLoop, ..Student::plain(5, 5) }.run();
    for round in [
        "knight 0 0 1\n".to_owned(),
        record.trace(0, 1),
        "knight 0 0 1\nknight 1 2 2\nknight 0 0 1\nknight 2 1 2\n".to_owned(),
    ] {
        let json = watch_trace(&round.repeat(5000), "5");
        assert_eq!((&json["ending"], &json["fault"]), (&json!("repeats"), &Value::Null), "{round}");
    }
}

#[test]
fn output_with_no_trace_meets_a_limit_and_gets_the_line_to_add() {
    let run = pipe("No solution\n", "watch 5 -");
    assert!(run.code == 2 && run.err.contains(r#"print("knight", row, col, number)"#), "{}", run.err);
    let run = pipe(&"\0".repeat(2 << 20), "watch 5 -");
    assert!(run.code == 2 && run.err.contains("limit of 1 MiB"), "{}", run.err);
    let run = pipe(&("x".repeat(999) + "\n").repeat(70_000), "watch 5 -");
    assert!(run.code == 2 && run.err.contains("limit of 64 MiB"), "{}", run.err);
}

#[test]
fn a_missing_compiler_is_named() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("Tour.java"), "").unwrap();
    let run = finish(command("watch 5 Tour.java").current_dir(&folder).env("PATH", ""), "");
    assert!(run.code == 2 && run.err.contains("needs javac"), "{}", run.err);
}

/// The program is this test, which starts itself once more. That child holds a lock for as long as it lives.
#[test]
fn no_child_outlives_the_run_however_that_ends() {
    const NAME: &str = "watch::no_child_outlives_the_run_however_that_ends";
    let this = std::env::current_exe().unwrap();
    let pause = || std::thread::sleep(std::time::Duration::from_millis(10));
    if let Ok(role) = std::env::var("WATCHED_ROLE") {
        if role == "child" {
            let lock = std::fs::File::create("lock").unwrap();
            lock.lock().unwrap();
            std::fs::write("ready", "").unwrap();
            std::thread::sleep(std::time::Duration::from_secs(100));
            return;
        }
        let mut child =
            std::process::Command::new(this).arg(NAME).env("WATCHED_ROLE", "child").spawn().unwrap();
        while !std::path::Path::new("ready").exists() {
            pause();
        }
        match role.as_str() {
            "exits" => std::process::exit(0),
            "errs" => std::io::Write::write_all(&mut std::io::stderr(), b"knight 9 9 1\n").unwrap(),
            _ => {}
        }
        child.wait().unwrap();
        return;
    }

    for role in ["exits", "errs", "waits"] {
        let folder = tempfile::tempdir().unwrap();
        let mut watch = command("watch 5 --");
        let mut watch =
            watch.arg(&this).arg(NAME).env("WATCHED_ROLE", role).current_dir(&folder).spawn().unwrap();
        while !folder.path().join("ready").exists() {
            pause();
        }
        if role == "waits" {
            watch.kill().unwrap();
        }
        watch.wait().unwrap();
        let lock = std::fs::File::open(folder.path().join("lock")).unwrap();
        let is_free = (0..3000).any(|_| {
            pause();
            lock.try_lock().is_ok()
        });
        assert!(is_free, "a child lived on after a program that {role}");
    }
}
