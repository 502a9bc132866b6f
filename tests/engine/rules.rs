//! Rules, pruning, all tours, and a start that is left to the solver.

use std::collections::BTreeSet;

use knights_tour::{Board, Document, Method, Problem, Rule, Strategy, TieBreak};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::cli::{json_of, run};
use crate::reference::*;

const TERMS: [&str; 7] = ["exits", "next-sum", "next-least", "neighbours", "centre", "edge", "random"];

#[test]
fn rules_and_pruning_make_the_placements_of_an_independent_program() {
    let rows = include_str!("../data/rule-runs.tsv").lines().filter(|line| !line.starts_with('#'));
    for row in rows.skip(1) {
        let [strategy, board, start, rule, prune, outcome, placements] =
            row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let rule = if rule.is_empty() { String::new() } else { format!(" --rule={rule}") };
        let prune = if prune == "yes" { " --prune" } else { "" };
        for strategy in [strategy, &strategy.replace("backtracking", "iterative")] {
            let command =
                format!("solve {board} --start {start} --strategy {strategy}{rule}{prune} --format json");
            let result = json_of(&run(&command));
            assert_eq!(result["outcome"], outcome, "{command}");
            assert_eq!(result["placements"].to_string(), placements, "{command}");
        }
    }
}

#[test]
fn warnsdorff_and_its_tie_breaks_are_rules() {
    for (tie_break, rule) in
        [(TieBreak::First, "exits"), (TieBreak::Pohl, "exits,next-sum"), (TieBreak::Roth, "exits,-centre")]
    {
        let greedy = Method::new(Strategy::Greedy).with_rule(rule.parse().unwrap());
        let warnsdorff = Method::new(Strategy::Warnsdorff).with_tie_break(tie_break);
        for problem in every_start(&board(7, 10)) {
            assert_eq!(greedy.solve(&problem), warnsdorff.solve(&problem));
        }
    }
}

/// The board and conditions as arguments, without the start.
fn arguments(problem: &Problem) -> String {
    let size = problem.board().size();
    let mut text = format!("{}x{}", size.rows(), size.cols());
    for hole in problem.board().holes() {
        text += &format!(" --hole {}", size.name(hole));
    }
    if let Some(end) = problem.end() {
        text += &format!(" --end {}", size.name(end));
    }
    if problem.is_closed() {
        text += " --closed";
    }
    text
}

/// Every tour that meets the problem's conditions, whatever its start.
fn tours_from_every_start(problem: &Problem) -> Vec<String> {
    let board = problem.board();
    let mut tours = Vec::new();
    for start in board.squares() {
        for_each_tour(board, start, &mut |tour| {
            let last = tour[tour.len() - 1];
            let closes = is_knight_move(last, start) && tour.len() > 2;
            if problem.end().is_none_or(|end| end == last) && (closes || !problem.is_closed()) {
                let names: Vec<String> = tour.iter().map(|&square| board.size().name(square)).collect();
                tours.push(names.join(" "));
            }
        });
    }
    tours
}

fn small_problem(random: &mut Pcg64Mcg) -> Problem {
    let (rows, cols) = [(3, 4), (3, 5), (3, 6), (4, 4), (4, 5)][random.random_range(0..5)];
    let board: Board = balanced_board(rows, cols, random.random_range(0..5), random);
    random_problem(board, random)
}

#[test]
fn pruning_and_order_never_change_the_set_of_tours() {
    let mut random = Pcg64Mcg::seed_from_u64(12);
    let (mut closed, mut ended) = (0, 0);
    for case in 0.. {
        let problem = small_problem(&mut random);
        // Most of these problems have no tour, and a few of those are enough.
        let is_wanted = if problem.is_closed() { closed < 4 } else { ended < 12 };
        let has_tour = outcome(Strategy::Auto, &problem).path().is_some();
        if !(has_tour && is_wanted) && (case > 200 || case % 20 != 0) {
            continue;
        }
        let expected = tours_from_every_start(&problem);
        let expected: BTreeSet<&str> = expected.iter().map(String::as_str).collect();
        let rule = format!("-{},{}", TERMS[random.random_range(0..7)], TERMS[random.random_range(0..7)]);
        for options in ["", " --prune", &format!(" --rule={rule}"), &format!(" --rule={rule} --prune")] {
            let command = format!("list {}{options}", arguments(&problem));
            let listed = run(&command);
            assert_eq!(listed.out.lines().count(), expected.len(), "{command}");
            assert_eq!(listed.out.lines().collect::<BTreeSet<_>>(), expected, "{command}");
            assert_eq!(listed.code, i32::from(expected.is_empty()), "{command}");
        }
        closed += usize::from(!expected.is_empty() && problem.is_closed());
        ended += usize::from(!expected.is_empty() && problem.end().is_some());
        if closed >= 4 && ended >= 12 {
            break;
        }
    }
}

#[test]
fn list_gives_the_published_counts_in_the_order_of_backtracking() {
    let from_a_corner = run("list 5 --start a5");
    assert_eq!(from_a_corner.out.lines().count(), 304);
    let first = run("solve 5 --start a5 --strategy backtracking --format moves").out;
    assert!(from_a_corner.out.lines().next().unwrap().split(' ').eq(first.split_whitespace()));

    let all = run("list 5 --prune");
    assert_eq!(all.out.lines().count(), 1728);
    assert!(all.out.starts_with(&from_a_corner.out));
    assert_eq!(run("list 8 --prune --limit 3").out.lines().count(), 3);
    assert_eq!(run("list 6 --start a1 --closed --prune").out.lines().count(), 2 * 9862);
}

#[test]
fn a_start_left_to_the_solver_is_found_if_there_is_one() {
    let mut random = Pcg64Mcg::seed_from_u64(13);
    let mut found = 0;
    for _ in 0..60 {
        let problem = small_problem(&mut random);
        let tours = tours_from_every_start(&problem);
        for strategy in ["auto", "backtracking"] {
            let command =
                format!("solve {} --start any --strategy {strategy} --format moves", arguments(&problem));
            let solved = run(&command);
            assert_eq!(solved.code, i32::from(tours.is_empty()), "{command}: {}", solved.err);
            let path = solved
                .out
                .lines()
                .filter(|line| !line.starts_with('#'))
                .flat_map(str::split_whitespace)
                .collect::<Vec<_>>()
                .join(" ");
            assert!(tours.is_empty() || tours.contains(&path), "{command}");
        }
        found += usize::from(!tours.is_empty());
    }
    assert!(found >= 5, "{found}");
    assert!(run("solve 300 --start any --end e4 --strategy divide --format none").err.contains("to e4"));
}

#[test]
fn options_that_cannot_be_honoured_are_refused_with_the_reason() {
    for (options, reason) in [
        ("--strategy greedy --tie-break roth", "is for --strategy warnsdorff and euler"),
        ("--strategy greedy --rule exits,,edge", "is not a term of a rule"),
        ("--strategy greedy --rule exits,edge,centre,random,exits", "at most four"),
    ] {
        let refused = run(&format!("solve 8 {options}"));
        assert_eq!(refused.code, 2, "{options}");
        assert!(refused.err.contains(reason), "{options}: {}", refused.err);
    }
}

#[test]
fn a_rule_is_written_as_it_is_read() {
    for text in ["exits", "-exits", "edge,-centre,next-least,random"] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), text);
    }
}

#[test]
fn only_a_search_with_a_rule_or_pruning_needs_the_second_format() {
    assert!(run("solve 5 --strategy backtracking --format ron").out.contains("version: 1,"));
    let kept = include_str!("../data/version-2-rule.ron");
    assert_eq!(run("solve 5 --strategy iterative --rule exits,-centre --prune --format ron").out, kept);

    let mut saved_again = Vec::new();
    Document::from_bytes(kept.as_bytes()).unwrap().write_ron(&mut saved_again).unwrap();
    assert_eq!(String::from_utf8(saved_again).unwrap(), kept);
}
