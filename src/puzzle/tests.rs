//! Each hint is read back from its words, and held to a plain search that shares no code with it.

use std::collections::{BTreeMap, BTreeSet};

use super::*;
use crate::board::Size;
use crate::stop::Unwatched;

/// The squares that each number could have by rule 1 alone. `placed` has the square of each placed number.
fn pencil_marks(board: &Board, placed: &BTreeMap<usize, Square>) -> BTreeMap<usize, BTreeSet<Square>> {
    let empty: BTreeSet<Square> =
        board.squares().filter(|square| !placed.values().any(|other| other == square)).collect();
    let first_marks = |number| placed.get(&number).map_or(empty.clone(), |&square| [square].into());
    let mut marks: BTreeMap<_, _> =
        (1..=board.square_count()).map(|number| (number, first_marks(number))).collect();
    loop {
        let old = marks.clone();
        for (&number, squares) in &mut marks {
            squares.retain(|&square| {
                // `None` stands for the way in to the first number, or out of the last.
                let ways = |other: usize| match old.get(&other) {
                    Some(its) => {
                        board.neighbours(square).filter(|next| its.contains(next)).map(Some).collect()
                    }
                    None => vec![None],
                };
                ways(number - 1).iter().any(|way_in| ways(number + 1).iter().any(|way_out| way_in != way_out))
            });
        }
        if marks == old {
            return marks;
        }
    }
}

/// Every way of making so many moves from a square, over squares that are `allowed` at each move.
fn walks(
    board: &Board,
    from: Square,
    moves: usize,
    allowed: &dyn Fn(usize, Square) -> bool,
) -> Vec<Vec<Square>> {
    let mut walks = vec![vec![from]];
    for step in 1..=moves {
        let mut longer = Vec::new();
        for walk in walks {
            let onward =
                board.neighbours(walk[step - 1]).filter(|&next| allowed(step, next) && !walk.contains(&next));
            longer.extend(onward.map(|next| [&walk[..], &[next]].concat()));
        }
        walks = longer;
    }
    walks
}

/// Returns the words that tell the kind of hint.
fn assert_is_true(hint: &Hint, board: &Board, placed: &BTreeMap<usize, Square>) -> &'static str {
    let text = hint.sentence.to_string();
    let is_empty = |square: Square| !placed.values().any(|&other| other == square);
    let ends: Vec<(usize, Square)> = placed
        .iter()
        .map(|(&number, &square)| (number, square))
        .filter(|(_, square)| hint.rests_on.contains(square))
        .collect();
    let (number, square) = hint.numbers[0];
    assert!(
        hint.numbers.iter().all(|&(_, square)| is_empty(square) && text.contains(&board.name(square))),
        "{text}"
    );
    let kinds =
        ["is a move from", "Only one way", "Over empty squares", "is left for", "can be on", "must be tried"];
    let kind = kinds.into_iter().find(|kind| text.contains(kind)).unwrap();
    match kind {
        "is a move from" | "Only one way" => {
            assert!(ends.iter().all(|(number, _)| text.contains(&format!(" {number}"))), "{text}");
            let moves = hint.numbers.len() + ends.len() - 1;
            let allowed =
                |step, next| if step > hint.numbers.len() { next == ends[1].1 } else { is_empty(next) };
            assert_eq!(walks(board, ends[0].1, moves, &allowed).len(), 1, "{text}");
        }
        "Over empty squares" => {
            let mut left: BTreeSet<Square> = board.squares().collect();
            for &(end_number, end) in &ends {
                let moves = end_number.abs_diff(number);
                assert!(text.contains(&format!("{} from {end_number}", counted(moves, "move"))), "{text}");
                let mut reached = BTreeSet::from([end]);
                for _ in 0..moves {
                    reached = reached
                        .iter()
                        .flat_map(|&at| board.neighbours(at))
                        .filter(|&next| is_empty(next))
                        .collect();
                }
                left = &left & &reached;
            }
            assert_eq!(left, [square].into(), "{text}");
        }
        "is left for" => assert_eq!(pencil_marks(board, placed)[&number], [square].into(), "{text}"),
        "can be on" => {
            let marks = pencil_marks(board, placed);
            assert!(
                marks.iter().all(|(&other, squares)| squares.contains(&square) == (other == number)),
                "{text}"
            );
        }
        _ => assert!(
            pencil_marks(board, placed)[&number].iter().all(|&left| text.contains(&board.name(left))),
            "{text}"
        ),
    }
    kind
}

/// Follows the hints to the end, and returns the kinds that were given.
fn solve_by_hints(side: u16, level: Level, seed: u64) -> BTreeSet<&'static str> {
    let board = Board::new(Size::new(side, side).unwrap());
    let Ok(Made { puzzle, .. }) = make(&board, None, level, seed, &mut Unwatched) else {
        panic!("no puzzle")
    };
    let solutions = puzzle.solve(&mut Unwatched).unwrap();
    let mut placed: BTreeMap<usize, Square> = puzzle.clues().collect();
    let mut entries = Entries::default();
    let mut kinds = BTreeSet::new();
    while let Some(advice) = puzzle.advise(&entries, &solutions, &mut Unwatched).unwrap() {
        let Advice::Open { hint, .. } = advice else { panic!("a hint was a mistake") };
        kinds.insert(assert_is_true(&hint, &board, &placed));
        placed.extend(hint.numbers.clone());
        entries.write_all(&puzzle, hint.numbers);
    }
    assert_eq!(Numbers::of(&puzzle, &entries).tour().as_ref(), solutions.tour());
    kinds
}

#[test]
fn true_hints_alone_solve_each_puzzle_by_the_rules_of_its_level() {
    // For a longer run: `SEEDS=200 cargo test true_hints`.
    let seeds = std::env::var("SEEDS").map_or(10, |seeds| seeds.parse().unwrap());
    let mut in_easy = BTreeSet::new();
    let mut in_medium = BTreeSet::new();
    for seed in 0..seeds {
        for side in 5..=8 {
            in_easy.extend(solve_by_hints(side, Level::Easy, seed));
            in_medium.extend(solve_by_hints(side, Level::Medium, seed));
        }
        assert!(solve_by_hints(5, Level::Hard, seed).contains("must be tried"));
    }
    assert_eq!(in_easy, ["is a move from", "Only one way"].into());
    assert!(in_medium.len() == 5 && !in_medium.contains("must be tried"), "{in_medium:?}");
}

#[test]
fn a_number_is_a_mistake_only_if_no_tour_has_it() {
    let board = Board::new(Size::new(3, 4).unwrap());
    let corner = Square::new(0, 0);
    let tours = walks(&board, corner, 11, &|_, _| true);
    let mut puzzle = Puzzle::new(board.clone()).unwrap();
    puzzle.give(1, corner).unwrap();
    let solutions = puzzle.solve(&mut Unwatched).unwrap();
    assert_eq!(tours.len(), 2);
    for square in board.squares().skip(1) {
        for number in 1..=12 {
            let entries = Entries { numbers: [(square, number)].into(), ..Entries::default() };
            let advice = puzzle.advise(&entries, &solutions, &mut Unwatched).unwrap();
            let fits = tours.iter().any(|tour| tour[number - 1] == square);
            assert_eq!(matches!(advice, Some(Advice::Open { .. })), fits);
            assert!(!fits || Numbers::of(&puzzle, &entries).clashes().is_empty());
        }
    }
}
