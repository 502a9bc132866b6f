//! The command line, run as a script would run it.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

pub fn command(args: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_knights-tour-cli"));
    command.args(args.split(' ').map(|arg| arg.replace('_', " ")));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn finish(command: &mut Command, input: &str) -> Run {
    let mut child = command.spawn().unwrap();
    // A program that refuses its arguments ends without reading.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    Run { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

/// Runs with arguments split at spaces; an underscore is a space within one.
pub fn run(args: &str) -> Run {
    pipe("", args)
}

pub fn pipe(input: &str, args: &str) -> Run {
    finish(&mut command(args), input)
}

pub fn run_in(folder: &tempfile::TempDir, args: &str) -> Run {
    finish(command(args).current_dir(folder), "")
}

pub fn json_of(run: &Run) -> Value {
    serde_json::from_str(&run.out).unwrap()
}

#[test]
fn solve_prints_a_grid_or_moves_and_a_summary() {
    let solved = run("solve 3x4 --strategy backtracking");
    assert_eq!((solved.code, solved.out.as_str()), (0, " 1  4  7 10\n12  9  2  5\n 3  6 11  8\n"));
    assert!(solved.err.starts_with("Found an open tour of the 3×4 board, from a3 to a2."), "{}", solved.err);
    assert!(run("solve 3x4 --strategy iterative --first 0").out.starts_with(" 0  3  6  9\n"));
    assert_eq!(
        run("solve 3x4 --strategy iterative --format moves").out,
        "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2\n"
    );
    assert_eq!(run("solve 8 --format none").out, "");
}

#[test]
fn json_and_the_exit_code_tell_the_four_outcomes_apart() {
    let cases = [
        ("5 --strategy backtracking", 0, "found", 25, Some(8840)),
        ("5 --start b5", 1, "impossible", 0, Some(0)),
        ("4 --strategy iterative", 1, "impossible", 0, Some(2223)),
        ("8 --strategy warnsdorff --start E6", 3, "stuck", 60, Some(60)),
        (
            "8 --strategy warnsdorff --start 2,3 --move-order 2,-1_1,-2_-1,-2_-2,-1_-2,1_-1,2_1,2_2,1",
            3,
            "stuck",
            60,
            Some(60),
        ),
        ("20 --strategy iterative --time-limit 0.01", 3, "stopped", 0, None),
    ];
    for (args, code, outcome, length, placements) in cases {
        let solved = run(&format!("solve {args} --format json"));
        let json = json_of(&solved);
        assert_eq!((solved.code, &json["outcome"]), (code, &json!(outcome)), "{args}");
        assert_eq!(json["path"].as_array().unwrap().len(), length, "{args}");
        assert_eq!(json["reason"].is_null(), outcome == "found", "{args}");
        assert!(placements.is_none_or(|placements| json["placements"] == placements), "{args}");
    }
}

#[test]
fn a_saved_tour_is_checked_and_converted() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(&folder, "solve 6x7 --start c3 -o tour.RON").code, 0);
    assert_eq!(run_in(&folder, "check tour.RON").code, 0);
    assert_eq!(run_in(&folder, "convert tour.RON").out, run("solve 6x7 --start c3").out);

    let stuck = run("solve 8 --strategy warnsdorff --start e6 --format ron").out;
    let checked = pipe(&stuck, "check -");
    assert_eq!(checked.code, 1);
    assert!(checked.out.starts_with("-:1: unfinished: legal, but 4 squares are missing"), "{}", checked.out);
    assert_eq!(json_of(&pipe(&stuck, "convert - --format json"))["path"][0], json!([2, 4]));
    assert_eq!(pipe(&stuck.replace("e6", "a1"), "check -").code, 1);
}

#[test]
fn trouble_exits_with_2_and_names_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        ("solve 10001", "from 1 to 10,000"),
        ("solve 3,100", "write 3100 or 3x100"),
        ("experiment 5,6", "5x6 for one board, or 5 6 for two"),
        ("solve 8 --start j9", "off the 8×8 board"),
        ("solve 8 --strategy magic", "warnsdorff"),
        ("solve 8 --time-limit -1", "number of seconds"),
        ("solve 8 --time-limit nan", "number of seconds"),
        ("solve 60 --strategy backtracking", "Iterative DFS"),
        ("solve 8 -o nowhere/tour.ron", "there is no folder"),
        ("solve 8 -o .", "cannot write"),
        ("convert missing.ron", "missing.ron"),
        ("convert -", "empty"),
    ];
    for (args, cause) in cases {
        let failed = run_in(&folder, args);
        assert!(
            failed.code == 2 && failed.out.is_empty() && failed.err.contains(cause),
            "{args}: {}",
            failed.err
        );
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    // Each of these writes more than a pipe holds.
    let formats =
        ["grid", "moves", "json", "csv", "ron", "svg"].map(|format| format!("400 --format {format}"));
    let pictures = ["png", "gif"].map(|format| format!("100 --format {format} --picture-size 400"));
    for args in formats.iter().chain(&pictures) {
        let mut child =
            command(&format!("solve {args} --strategy warnsdorff --tie-break roth")).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{args}: {}", String::from_utf8_lossy(&output.stderr));
    }
}

#[test]
fn conditions_are_honoured_or_declined() {
    let json = json_of(&run("solve 6 --closed --format json"));
    assert_eq!(json["closed"], true);
    let json = json_of(&run("solve 5 --hole a5 --hole 0,1 --end e1 --format json"));
    assert_eq!(
        (&json["holes"], &json["path"][0], &json["path"][22]),
        (&json!([[0, 0], [0, 1]]), &json!([0, 2]), &json!([4, 4]))
    );
    assert_eq!(run("solve 3 --hole b2 --strategy iterative").out, "1 6 3\n4 # 8\n7 2 5\n");

    for args in [
        "8 --strategy divide --end h8",
        "8 --strategy divide --hole d4",
        "8 --start d4 --hole d4",
        "1 --hole a1",
    ] {
        assert_eq!(run(&format!("solve {args}")).code, 2, "{args}");
    }
}

#[test]
fn a_picture_is_numbered_from_the_first_number() {
    let from_one = run("solve 3x4 --format svg").out;
    assert!(from_one.contains(">12<") && !from_one.contains(">0<"));
    let from_zero = run("solve 3x4 --format svg --first 0").out;
    assert!(from_zero.contains(">0<") && !from_zero.contains(">12<"));
}

#[test]
fn closed_tours_are_counted_as_loops_and_as_walks() {
    let said = run("count 6 --closed").err;
    assert!(
        said.contains("9,862 loops on the 6×6 board, or 19,724 from a square, counting both directions"),
        "{said}"
    );
}

#[test]
fn one_tour_is_not_plural() {
    for args in ["count 1", "count 1 --estimate"] {
        assert!(run(args).err.contains(" 1 tour of the 1×1 board"), "{args}");
    }
}

#[test]
fn a_file_too_large_to_open_again_is_refused_before_it_is_written() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old"), "kept").unwrap();
    for args in ["solve 3000 -o old", "solve 2500 --format json -o old"] {
        let refused = run_in(&folder, args);
        assert!(refused.code == 2 && refused.err.contains("over 64 MiB"), "{args}: {}", refused.err);
        assert!(refused.err.contains("save it as RON"));
    }
    assert_eq!(std::fs::read_to_string(folder.path().join("old")).unwrap(), "kept");
}
