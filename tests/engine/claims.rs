//! Answers that are no single tour: that there is none, all of them, or their number.

use knights_tour::Square;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

use crate::check::verdicts;
use crate::cli::{json_of, pipe, run, run_in};
use crate::outputs::{Walk, marks_of};
use crate::reference::{board, for_each_tour, is_knight_move};

const TOUR: &str = "1 4 7 10\n12 9 2 5\n3 6 11 8\n";

/// The verdicts on each text, with spaces between them.
fn verdicts_of(texts: &[impl AsRef<[u8]>], options: &str) -> Vec<String> {
    marks_of(texts, options).into_iter().map(|answers| verdicts(&Value::from(answers)).join(" ")).collect()
}

/// Every tour, by the reference search.
fn all_tours(rows: u16, cols: u16) -> Vec<Walk> {
    let mut tours = Vec::new();
    for start in board(rows, cols).squares() {
        for_each_tour(&board(rows, cols), start, &mut |path| {
            tours.push(Walk { rows, cols, path: path.to_vec() });
        });
    }
    tours
}

#[test]
fn the_word_that_there_is_none_is_read_in_many_wordings() {
    let claims = [
        "No solution",
        "NO SOLUTION FOUND!",
        "Solution does not exist",
        "A solution doesn't exist.",
        "There is no knight's tour on a 4x4 board.",
        "Sorry, no valid tour could be found from (0, 0)",
        "No such tour.",
        "Impossible",
        "It is not possible to visit every square.",
        "The knight cannot complete the tour",
        "Could not find a solution",
        "Unable to solve this board",
        "Failed to find a path",
        "Tour not found",
        "Not found",
        "Solution exists: false",
        "Found 0 solutions",
        "Tours: 0",
        "Keine Lösung",
        "{\"result\": \"no_solution\"}",
        "None",
        "False",
        "no",
        "-1",
    ];
    let surroundings = [
        "#",
        "Enter the size: #\n",
        "Knight's tour, homework 3\nStart: 0 0\n#\nTime: 0.02 s\n",
        "knight 0 0 1\nknight 1 2 2\nknight 2 1 2\n#\n",
        "1 -1 -1 -1\n-1 -1 -1 -1\n-1 -1 -1 -1\n-1 -1 -1 -1\n#\n",
        "Trying (0, 0)\nTrying (1, 2)\nTrying (3, 3)\nTrying (2, 1)\nDead end\nTrying (3, 1)\n#\n",
    ];
    let texts: Vec<String> =
        surroundings.iter().flat_map(|text| claims.map(|claim| text.replace('#', claim))).collect();
    for (options, verdict) in
        [("--board 4", "no-tour"), ("--board 5 --start 0,1", "no-tour"), ("--board 6", "missed")]
    {
        for (text, verdicts) in texts.iter().zip(verdicts_of(&texts, options)) {
            assert_eq!(verdicts, verdict, "{text}");
        }
    }
    assert_eq!(pipe("No solution", "check -").code, 2, "with no board, it cannot be marked");
}

#[test]
fn other_words_are_not_taken_for_it() {
    let others = [
        "No more moves",
        "No possible moves from here",
        "No such file or directory",
        "sh: knight: command not found",
        "Solution found",
        "Prints a tour, or no solution if there is none",
        "No closed tour exists",
        "The tour is not closed",
        "No solution yet",
        "print(\"No solution\")",
        "Segmentation fault",
        "0",
    ];
    for (text, verdicts) in others.iter().zip(verdicts_of(&others, "--board 4")) {
        assert!(!verdicts.contains("no-tour"), "{text}");
    }
    let beside_a_tour = [
        (format!("Warnsdorff found no tour.\n{TOUR}"), "tour"),
        (format!("{TOUR}No more solutions.\nNone\n"), "tour"),
        (format!("{TOUR}No tour from (0, 1)\n"), "tour"),
        (format!("{TOUR}No solution\n"), "tour missed"),
        ("1 4 7 10\n12 8 2 5\n3 6 11 9\nNo solution".to_owned(), "illegal missed"),
    ];
    let (texts, expected): (Vec<String>, Vec<&str>) = beside_a_tour.into_iter().unzip();
    assert_eq!(verdicts_of(&texts, "--board 3x4"), expected);
}

#[test]
fn the_engine_agrees_with_a_plain_search_under_every_condition() {
    let random = &mut rand_pcg::Pcg64Mcg::seed_from_u64(1759);
    for (rows, cols) in [(3, 4), (3, 10)] {
        let tours = all_tours(rows, cols);
        for round in 0..18 {
            let sample = &tours[random.random_range(0..tours.len())].path;
            let start = [Some(sample[0]), None, Some(Square::new(1, 1))][round % 3];
            let end = Some(sample[sample.len() - 1]).filter(|_| round % 2 == 0);
            let kind = ["", " --open", " --closed"][round / 6];
            let fits = |tour: &&Walk| {
                let (first, last) = (tour.path[0], tour.path[tour.path.len() - 1]);
                let is_of_the_kind = kind.is_empty() || is_knight_move(first, last) == (kind == " --closed");
                start.is_none_or(|start| start == first)
                    && end.is_none_or(|end| end == last)
                    && is_of_the_kind
            };
            let count = tours.iter().filter(fits).count();
            let mut options = format!("--board {rows}x{cols}{kind}");
            for (option, square) in [("start", start), ("end", end)] {
                options.extend(square.map(|square| format!(" --{option} {},{}", square.row(), square.col())));
            }

            let counts = [count.to_string(), (count + 1).to_string()];
            assert_eq!(
                verdicts_of(&counts, &format!("{options} --count")),
                ["right-count", "wrong-count"],
                "{options}"
            );
            let claim = &json_of(&pipe("No tour", &format!("check - {options} --format json")))[0];
            assert_eq!(claim["verdict"], if count == 0 { "no-tour" } else { "missed" }, "{options}");
            if let Some(reason) = claim["reason"].as_str() {
                assert!(
                    tours.iter().filter(fits).any(|tour| reason.ends_with(tour.names(" ").trim())),
                    "{reason}"
                );
            }
        }
    }
}

#[test]
fn a_count_is_found_among_words_and_other_numbers() {
    let outputs = [
        "#",
        "Enter the size: #",
        "5\n#\n",
        "There are # tours on a 5x5 board.",
        "Found # distinct knight's tours in 1.728 s",
        "Number of tours for n = 5: #\nTime: 1728 ms",
        "Solutions: #\nNodes visited: 1728",
        "Board 5 x 5, start (0, 0): #",
        "(0, 0): 304 tours\n(0, 2): 56 tours\nTotal: #\n",
        "Tours: #, closed: 0",
        "Found 1000 tours so far\n#",
        "{\"count\": \"#\", \"exact\": true}",
        "knight 0 0 1\n#\nknight 1 2 2",
    ];
    let right = ["1728", "1,728", "1.728", "1 728", "1'728", "1_728"];
    let wrong = ["1729", "728", "1,728,000", "17280", "-1728", "0"];
    for (numbers, verdict) in [(right, "right-count"), (wrong, "wrong-count")] {
        let texts: Vec<String> =
            outputs.iter().flat_map(|text| numbers.map(|number| text.replace('#', number))).collect();
        for (text, verdicts) in texts.iter().zip(verdicts_of(&texts, "--board 5 --count")) {
            assert_eq!(verdicts, verdict, "{text}");
        }
    }
    let none = ["Size: 4\nNo tours.", "Start 0 0: 12 tours", "Hello"];
    assert_eq!(verdicts_of(&none, "--board 4 --count"), ["right-count", "wrong-count", "unreadable"]);
    assert_eq!(
        verdicts_of(&["9,862", "19,724"], "--board 6 --closed --count"),
        ["right-count", "wrong-count"]
    );
    assert_eq!(pipe("1", "check - --board 20 --count").code, 2);
}

#[test]
fn all_tours_pass_only_if_each_is_there_once() {
    let random = &mut rand_pcg::Pcg64Mcg::seed_from_u64(1759);
    let mut tours = all_tours(3, 7);
    let layouts: [fn(&Walk) -> String; 5] = [
        |tour| tour.names(" "),
        |tour| tour.pairs(", "),
        |tour| tour.grid(""),
        |tour| format!("Tour:\n{}", tour.pairs("\n")),
        |tour| format!("{}{}\n", tour.names(" "), tour.grid("")),
    ];
    for write in layouts {
        tours.shuffle(random);
        let odd_one = random.random_range(0..tours.len());
        let (mut short, mut long) = (tours.clone(), tours.clone());
        short.remove(odd_one);
        long.insert([odd_one, 0, tours.len()][odd_one % 3], tours[odd_one].clone());
        let texts = [&tours, &short, &long].map(|tours| tours.iter().map(write).collect::<String>());
        let faults = marks_of(&texts, "--board 3x7 --all").into_iter().map(|mut answers| {
            answers.retain(|answer| answer["verdict"] != "tour");
            answers
        });
        let faults: Vec<Vec<Value>> = faults.collect();
        assert_eq!(faults.iter().map(Vec::len).collect::<Vec<_>>(), [0, 1, 1], "{}", texts[0]);
        for (fault, word) in [(&faults[1][0], "missing"), (&faults[2][0], "repeated")] {
            let reason = fault["reason"].as_str().unwrap();
            assert!(reason.contains(word) && reason.ends_with(tours[odd_one].names(" ").trim()), "{reason}");
        }
    }
    assert_eq!(verdicts_of(&["", "No tours"], "--board 4 --all"), ["no-tour", "no-tour"]);
    assert_eq!((pipe(TOUR, "check - --all").code, pipe(TOUR, "check - --board 8 --all").code), (2, 2));
}

#[test]
fn closed_tours_may_be_listed_as_loops_or_from_every_start() {
    let check = |tours: &str| pipe(tours, "check - --board 3x10 --closed --all").code;
    let loops = run("list 3x10 --closed --start a1 --end b3").out;
    assert_eq!((loops.lines().count(), check(&loops)), (16, 0));
    assert_eq!(check(&run("list 3x10 --closed --prune").out), 0);
    assert_eq!(check(&run("list 3x10 --closed --start a1").out), 1, "each loop is there twice");
}

#[test]
fn what_list_writes_in_any_format_is_all_the_tours() {
    for format in ["moves", "grid", "json"] {
        let listed = run(&format!("list 3x4 --format {format}")).out;
        let checked = pipe(&listed, "check - --board 3x4 --all");
        assert_eq!((checked.code, checked.err.as_str()), (0, "1 file: 16 tour.\n"), "{listed}");
    }
    for (args, count) in [("3x4", 16), ("3x4 --limit 3", 3), ("4", 0), ("5 --start 0,1", 0)] {
        assert_eq!(json_of(&run(&format!("list {args} --format json"))).as_array().unwrap().len(), count);
    }
}

#[test]
fn a_tour_must_keep_the_clues() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("clues", "1 . . .\n. . . .\n. . 11 .\n"),
        ("right", TOUR),
        ("other", "1 4 7 10\n8 11 2 5\n3 6 9 12\n"),
        ("none", "No solution"),
    ];
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let answers = json_of(&run_in(&folder, "check right other none clues --clues clues --format json"));
    assert_eq!(verdicts(&answers)[..3], ["tour", "not-as-asked", "missed"]);
    assert_ne!(answers[3]["verdict"], "tour");
    assert!(answers[1]["reason"].as_str().unwrap().ends_with("its 11 is on b2, and the clue is on c1"));
    assert_eq!(run_in(&folder, "check right --clues clues --all").code, 0);
    assert_eq!(run_in(&folder, "check right --clues clues --board 5").code, 2);
}
