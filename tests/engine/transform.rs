//! `convert` with `--turn`, `--mirror`, `--reverse` and `--start`.

use crate::cli::run_in;

const GRID: &str = "1 4 7 10\n12 9 2 5\n3 6 11 8\n";

fn numbers(text: &str) -> String {
    text.lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect::<Vec<_>>()
        .join("/")
}

#[test]
fn a_grid_is_turned_clockwise_then_mirrored_then_reversed() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("grid.txt"), GRID).unwrap();
    for (options, expected) in [
        ("--turn 90", "3 12 1/6 9 4/11 2 7/8 5 10"),
        ("--turn 180", "8 11 6 3/5 2 9 12/10 7 4 1"),
        ("--turn 270", "10 5 8/7 2 11/4 9 6/1 12 3"),
        ("--mirror", "10 7 4 1/5 2 9 12/8 11 6 3"),
        ("--reverse", "12 9 6 3/1 4 11 8/10 7 2 5"),
        ("--mirror --turn 90", "1 12 3/4 9 6/7 2 11/10 5 8"),
    ] {
        let run = run_in(&folder, &format!("convert grid.txt {options}"));
        assert_eq!((numbers(&run.out).as_str(), run.code), (expected, 0), "{options}");
    }
    for (options, why) in
        [("--start b2", "Only a closed tour"), ("--start e9", "e9"), ("--turn 45", "90, 180, 270")]
    {
        let run = run_in(&folder, &format!("convert grid.txt {options}"));
        assert!(run.code == 2 && run.out.is_empty() && run.err.contains(why), "{options}: {}", run.err);
    }
}

#[test]
fn a_saved_tour_with_holes_and_an_end_is_changed_and_still_opens() {
    let folder = tempfile::tempdir().unwrap();
    let solve = "solve 6x7 --hole a1 --hole b1 --closed --start c3 --end d5 -o first.ron";
    assert_eq!(run_in(&folder, solve).code, 0);
    let run = run_in(&folder, "convert first.ron --turn 90 --reverse --start e4 -o second.ron");
    assert!(run.err.contains("closed tour of the 7×6 board with 2 holes, from e4"), "{}", run.err);
    assert_eq!(run_in(&folder, "check second.ron").code, 0);
    assert!(run_in(&folder, "convert second.ron --start a7").err.contains("a7 is a hole"));

    let back = run_in(&folder, "convert second.ron --turn 270 --reverse --start c3");
    assert_eq!(back.out, run_in(&folder, "convert first.ron").out);
}
