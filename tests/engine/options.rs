//! An option is accepted only where it can have its effect.

use crate::cli::{Run, pipe, run};

#[track_caller]
fn assert_refused(run: &Run, option: &str, args: &str) {
    let name = option.split(' ').next().unwrap();
    assert_eq!((run.code, run.out.as_str()), (2, ""), "{args}");
    assert!(run.err.contains(name), "{args}: {}", run.err);
}

#[test]
fn each_strategy_takes_only_the_options_that_it_reads() {
    let walkers = "backtracking iterative warnsdorff euler greedy";
    let options = [
        ("--move-order 2,-1_1,-2_-1,-2_-2,-1_-2,1_-1,2_1,2_2,1", walkers),
        // Even the default is refused.
        ("--move-order 2,1_1,2_-1,2_-2,1_-2,-1_-1,-2_1,-2_2,-1", walkers),
        ("--tie-break first", "warnsdorff euler"),
        ("--tie-break random --seed 1", "warnsdorff euler"),
        ("--rule edge", "greedy backtracking iterative"),
        ("--rule random --seed 1", "greedy backtracking iterative"),
        ("--prune", "backtracking iterative"),
        ("--shuffle --seed 1", "auto anneal"),
        ("--aim fewest-turns", "anneal"),
        ("--seed 0", "anneal"),
    ];
    for strategy in knights_tour::Strategy::ALL {
        for (option, takers) in options {
            // This board has no tour, so no search takes long.
            for command in ["solve", "experiment"] {
                let args = format!("{command} 3 --strategy {strategy} {option}");
                let run = run(&args);
                if takers.contains(&strategy.to_string()) {
                    assert_ne!(run.code, 2, "{args}: {}", run.err);
                } else {
                    assert_refused(&run, option, &args);
                }
            }
        }
    }
}

#[test]
fn an_option_of_the_output_changes_it_or_is_refused() {
    let tour = run("solve 3x4 --format ron").out;
    for (command, input) in [("solve 3x4", ""), ("convert -", &tour), ("puzzle 3x4", "")] {
        for format in ["grid", "moves", "json", "csv", "ron", "svg", "pdf", "none"] {
            let plain = pipe(input, &format!("{command} --format {format}"));
            if plain.code == 2 {
                assert_eq!((command, format), ("puzzle 3x4", "moves"));
                continue;
            }
            for option in [
                "--first 0",
                "--picture-size 200",
                "--print",
                "--look line",
                "--paper letter",
                "--title Mine",
            ] {
                let args = format!("{command} --format {format} {option}");
                let run = pipe(input, &args);
                if run.code == 0 {
                    assert_ne!(run.out, plain.out, "{args}");
                } else {
                    assert_refused(&run, option, &args);
                }
            }
        }
    }
}

#[test]
fn other_options_that_would_do_nothing_are_refused() {
    for (command, option) in [
        ("list 3x4", "--seed 1"),
        ("list 3x4 --rule exits", "--seed 1"),
        ("solve 5 --format svg --look line", "--first 0"),
        ("solve 5 --format svg", "--palette forest"),
        ("solve 5 --format svg --look line --print", "--palette forest"),
        ("puzzle 5 --format svg", "--count 2"),
        ("experiment 5", "--paper letter"),
        ("solve 5 --format none", "--output tour.txt"),
        ("solve 5", "--invert-mask"),
        ("solve --clues -", "--invert-mask"),
        ("check -", "--invert-mask"),
        ("experiment 5", "--spread"),
        ("experiment 5 --runs 25", "--spread"),
    ] {
        let args = format!("{command} {option}");
        assert_refused(&run(&args), option, &args);
    }
    for args in ["list 3x4 --rule random --seed 1", "experiment 5 6 --runs 25 --spread"] {
        assert_eq!(run(args).code, 0, "{args}");
    }
}
