//! Puzzles, against a plain search and plain reasoning.

use std::collections::{BTreeMap, BTreeSet};

use knights_tour::{Board, Document, Size, Square};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::json;

use crate::cli::{json_of, pipe, run};
use crate::reference::*;

/// A grid of clues, as the command line prints it.
struct Grid {
    board: Board,
    clues: BTreeMap<usize, Square>,
}

impl Grid {
    fn parse(text: &str) -> Self {
        let mut holes = Vec::new();
        let mut clues = BTreeMap::new();
        let mut last = Square::new(0, 0);
        for (row, line) in (0..).zip(text.lines()) {
            for (col, cell) in (0..).zip(line.split_whitespace()) {
                last = Square::new(row, col);
                match cell {
                    "." => {}
                    "#" => holes.push(last),
                    number => assert_eq!(clues.insert(number.parse().unwrap(), last), None),
                }
            }
        }
        let size = Size::new(last.row() + 1, last.col() + 1).unwrap();
        Self { board: Board::with_holes(size, holes).unwrap(), clues }
    }

    fn made(args: &str) -> Self {
        let made = run(&format!("puzzle {args}"));
        assert_eq!(made.code, 0, "{}", made.err);
        Self::parse(&made.out)
    }

    fn text(&self) -> String {
        let size = self.board.size();
        let mut cells = vec![vec![".".to_owned(); size.cols().into()]; size.rows().into()];
        let holes = self.board.holes().map(|hole| (hole, "#".to_owned()));
        for (square, mark) in holes.chain(self.clues.iter().map(|(n, &square)| (square, n.to_string()))) {
            cells[usize::from(square.row())][usize::from(square.col())] = mark;
        }
        cells.iter().map(|row| row.join(" ") + "\n").collect()
    }

    /// Every way of going on from `path` until it has `length` squares.
    fn extensions(&self, path: &mut Vec<Square>, length: usize, found: &mut Vec<Vec<Square>>) {
        if path.len() == length {
            return found.push(path.clone());
        }
        let number = path.len() + 1;
        let squares: Vec<Square> = match path.last() {
            Some(&here) => self.board.neighbours(here).collect(),
            None => self.board.squares().collect(),
        };
        for square in squares {
            if !path.contains(&square) && self.allows(number, square) {
                path.push(square);
                self.extensions(path, length, found);
                path.pop();
            }
        }
    }

    fn allows(&self, number: usize, square: Square) -> bool {
        self.clues.iter().all(|(&given, &place)| (given == number) == (place == square))
    }

    fn solutions(&self) -> Vec<Vec<Square>> {
        let mut search = PlainSearch::new(self);
        search.extend(u64::MAX >> (64 - self.board.square_count()));
        search.found
    }

    /// Whether a player who looks at most four moves ahead, to the next clue, never has a choice.
    fn is_forced_clue_by_clue(&self) -> bool {
        let mut path = Vec::new();
        for length in self.clues.keys().copied().chain([self.board.square_count()]) {
            if length > path.len() + 4 {
                return false;
            }
            let mut ways = Vec::new();
            self.extensions(&mut path, length, &mut ways);
            if ways.len() != 1 {
                return false;
            }
            path = ways.remove(0);
        }
        true
    }

    /// Whether pencil marks, struck out by the three rules in the manual, leave one square for each number.
    fn needs_no_guess(&self) -> bool {
        let numbers = 1..=self.board.square_count();
        let mut marks = BTreeSet::new();
        for number in numbers.clone() {
            let squares = self.board.squares();
            let allowed = squares.filter(|square| self.clues.get(&number).is_none_or(|clue| clue == square));
            marks.extend(allowed.map(|square| (number, square)));
        }
        loop {
            let old = marks.clone();
            marks.retain(|&(number, square)| {
                let beside = |other: usize| -> Vec<Option<Square>> {
                    if !numbers.contains(&other) {
                        return vec![None];
                    }
                    self.board
                        .neighbours(square)
                        .filter(|&next| old.contains(&(other, next)))
                        .map(Some)
                        .collect()
                };
                let ways_out = beside(number + 1);
                beside(number - 1).iter().any(|way_in| ways_out.iter().any(|way_out| way_in != way_out))
            });
            for &(number, square) in &old {
                let is_only_square = self.board.squares().all(|s| s == square || !old.contains(&(number, s)));
                let is_only_number = numbers.clone().all(|n| n == number || !old.contains(&(n, square)));
                if is_only_square || is_only_number {
                    marks.retain(|&(n, s)| (n == number) == (s == square));
                }
            }
            if marks == old {
                return marks.len() == self.board.square_count();
            }
        }
    }
}

/// Backtracking from the 1 on. Squares are the bits of a `u64`.
struct PlainSearch {
    squares: Vec<Square>,
    neighbours: Vec<u64>,
    /// For each place in the path, the squares from which the clues after it are in reach.
    allowed: Vec<u64>,
    path: Vec<usize>,
    found: Vec<Vec<Square>>,
}

impl PlainSearch {
    fn new(grid: &Grid) -> Self {
        let squares: Vec<Square> = grid.board.squares().collect();
        let count = squares.len();
        let set = |is_member: &dyn Fn(usize) -> bool| -> u64 {
            (0..count).filter(|&index| is_member(index)).map(|index| 1 << index).sum()
        };
        let neighbours = neighbour_sets(&squares);
        let mut allowed: Vec<u64> =
            (1..=count).map(|number| set(&|index| grid.allows(number, squares[index]))).collect();
        for place in (1..count).rev() {
            allowed[place - 1] &= set(&|index| neighbours[index] & allowed[place] != 0);
        }
        Self { squares, neighbours, allowed, path: Vec::new(), found: Vec::new() }
    }

    fn extend(&mut self, free: u64) {
        if free == 0 {
            return self.found.push(self.path.iter().map(|&index| self.squares[index]).collect());
        }
        let mut next = free & self.allowed[self.path.len()];
        if let Some(&here) = self.path.last() {
            next &= self.neighbours[here];
            if has_two_dead_ends(&self.neighbours, here, free) {
                return;
            }
        }
        for index in members(next) {
            self.path.push(index);
            self.extend(free & !(1 << index));
            self.path.pop();
        }
    }
}

fn path_in(text: &str) -> Vec<Square> {
    Document::from_bytes(text.as_bytes()).unwrap().tour.squares().collect()
}

#[test]
fn one_tour_fits_each_puzzle_and_its_level_is_what_it_takes() {
    for (board, seeds) in [("5", 4), ("6", 2), ("5x7", 1), ("6 --hole c3 --hole d3", 1), ("7", 1), ("8", 1)] {
        for seed in 0..seeds {
            for level in ["easy", "medium", "hard"] {
                let args = format!("{board} --level {level} --seed {seed}");
                let grid = Grid::made(&args);
                assert_eq!(grid.is_forced_clue_by_clue(), level == "easy", "{args}");
                assert_eq!(grid.needs_no_guess(), level != "hard", "{args}");
                // The ignored test has the hard ones of 8×8.
                if level != "hard" || board != "8" {
                    let solved = pipe(&grid.text(), "solve --clues -");
                    assert_eq!(grid.solutions(), [path_in(&solved.out)], "{args}");
                    assert!(solved.err.contains("Exactly one tour fits"), "{}", solved.err);
                }
            }
        }
    }
}

#[test]
#[ignore = "a plain search of a hard puzzle on 8×8 takes seconds"]
fn one_tour_fits_the_hard_puzzles_of_the_chessboard() {
    for seed in 0..20 {
        assert_eq!(Grid::made(&format!("8 --level hard --seed {seed}")).solutions().len(), 1);
    }
}

#[test]
fn any_clues_are_said_to_have_none_one_or_several_as_a_plain_search_finds() {
    let random = &mut Pcg64Mcg::seed_from_u64(1);
    let tours = Grid { board: board(4, 5), clues: BTreeMap::new() }.solutions();
    let mut seen = BTreeSet::new();
    for _ in 0..60 {
        let mut clues: Vec<(usize, Square)> =
            (1..).zip(tours[random.random_range(0..tours.len())].clone()).collect();
        clues.shuffle(random);
        if random.random() {
            clues[0].1 = clues[19].1;
        }
        clues.truncate(random.random_range(0..6));
        let grid = Grid { board: board(4, 5), clues: clues.into_iter().collect() };
        let fits =
            |tour: &&Vec<Square>| grid.clues.iter().all(|(number, &square)| tour[number - 1] == square);
        let solutions: Vec<&Vec<Square>> = tours.iter().filter(fits).collect();

        let solved = pipe(&grid.text(), "solve --clues -");
        let (code, words) = match solutions.len() {
            0 => (1, "No tour"),
            1 => (0, "Exactly one tour"),
            _ => (0, "More than one tour"),
        };
        assert!(solved.code == code && solved.err.contains(words), "{}{}", grid.text(), solved.err);
        assert!(code == 1 || solutions.contains(&&path_in(&solved.out)));
        seen.insert(words);
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn a_seed_repeats_its_puzzle_and_others_differ() {
    let puzzles: BTreeSet<String> =
        [0, 1, 2, 3, 0].map(|seed| run(&format!("puzzle 8 --seed {seed}")).out).into();
    assert_eq!(puzzles.len(), 4);
}

#[test]
fn a_mask_gives_the_shape_and_the_start() {
    let made = pipe("#....#\n......\n..S...\n......\n......\n#....#\n", "puzzle --mask - --level medium");
    let grid = Grid::parse(&made.out);
    assert_eq!((grid.board.holes().len(), grid.clues[&1], grid.solutions().len()), (4, Square::new(2, 2), 1));
}

#[test]
fn what_cannot_be_made_is_said() {
    for (args, code, words) in [
        ("puzzle 4", 1, "This board has no tour"),
        ("puzzle 12", 2, "a puzzle has 1 to 128 squares, and this board has 144"),
        ("puzzle 6 --format moves", 2, "no moves yet"),
        ("puzzle 3 --hole b2 --level hard", 0, "No hard puzzle was found on this board"),
        ("puzzle 6 --format svg --look line", 2, "no path yet"),
        ("puzzle 1", 0, "1 clue"),
        ("solve", 2, "required"),
    ] {
        let made = run(args);
        assert!(made.code == code && made.err.contains(words), "{args}: {}", made.err);
    }
}

#[test]
fn a_puzzle_is_solved_from_each_form_that_it_is_written_in() {
    let solution = pipe(&run("puzzle 6 --level hard").out, "solve --clues -").out;
    for output in ["--format csv", "--format ron", "--first 0"] {
        let puzzle = run(&format!("puzzle 6 --level hard {output}")).out;
        assert_eq!(pipe(&puzzle, "solve 6 --clues -").out, solution, "{puzzle}");
    }
    let grid = Grid::made("6 --level hard");
    let clues: Vec<_> = grid
        .clues
        .iter()
        .map(|(n, square)| json!({"number": n, "square": [square.row(), square.col()]}))
        .collect();
    assert_eq!(json_of(&run("puzzle 6 --level hard --format json"))["clues"], json!(clues));

    let worksheet = run("puzzle 6 --level hard --format svg").out;
    assert!(worksheet.contains("Hard puzzle, seed 0") && worksheet.contains("Fill in 1 to 36"));
    for number in 7..=36 {
        assert_eq!(worksheet.contains(&format!(">{number}<")), grid.clues.contains_key(&number), "{number}");
    }
}

#[test]
fn clues_are_read_as_people_write_them() {
    for text in [
        "Puzzle one\n\n 1 . . .\n12 . . .\n . . . .\n\nGood luck!\n",
        "1,,,\r\n12,,,\r\n,,,\r\n",
        "1\t\t\t\n12\t\t\t\n\t\t\t\n",
        "1 - - -\n12 _ _ _\n- - - -\n",
        "[[1, 0, 0, 0],\n [12, 0, 0, 0],\n [0, 0, 0, 0]]\n",
        "+----+--+--+--+\n|  1 |  |  |  |\n| 12 |  |  |  |\n|    |  |  |  |\n+----+--+--+--+\n",
        "3  1 . . .\n2 12 . . .\n1  . . . .\n   a b c d\n",
        "0 ? ? ?\n11 ? ? ?\n? ? ? ?\n",
    ] {
        let solved = pipe(text, "solve --clues -");
        assert_eq!(solved.out, " 1  4  7 10\n12  9  2  5\n 3  6 11  8\n", "{text}{}", solved.err);
    }
}

#[test]
fn bad_clues_and_options_are_named() {
    let good = "1 . . .\n. . . .\n. . . .\n";
    for (text, options, code, words) in [
        ("1 . . .\n. 1 . .\n. . . .\n", "", 2, "line 2, column 3: a3 and b2 are given the same number"),
        ("1 . . .\n. 13 . .\n. . . .\n", "", 2, "the number on b2 is out of range for a tour of 12 squares"),
        ("1 . . .\n. . .\n. . . .\n", "", 2, "line 2: this row has 3 cells"),
        ("1 . . .\n. l2 . .\n. . . .\n", "", 2, "line 2, column 3: a cell must be a number"),
        ("no grid here", "", 2, "no grid of clues"),
        (
            "1 2 . .\n. . . .\n. . . .\n",
            "",
            1,
            "1 on a3 cannot reach 2 on b3 in 1 move, since it takes at least 3",
        ),
        ("1 . . 9\n. . . .\n. . . .\n", "", 1, "every move changes colour"),
        (good, " 5", 2, "the grid of clues is 3×4, not 5×5"),
        (good, " --start b1", 2, "with this --start, a3 and b1 are given the same number"),
        (good, " --end a2", 0, "from a3 to a2.\nExactly one"),
        (&". . . . . . . .\n".repeat(8), " --time-limit 0", 3, "stopped"),
    ] {
        let solved = pipe(text, &format!("solve --clues -{options}"));
        assert!(solved.code == code && solved.err.contains(words), "{text}{}", solved.err);
    }
    for option in ["--closed", "--strategy euler", "--seed 1", "--hole a1", "--prune"] {
        let refused = run(&format!("solve --clues - {option}"));
        assert!(refused.code == 2 && refused.err.contains("cannot be used with"), "{}", refused.err);
    }
}

#[test]
fn a_saved_puzzle_keeps_its_clues_and_its_progress() {
    let kept = include_str!("../data/version-2-puzzle.ron");
    let document = Document::from_bytes(kept.as_bytes()).unwrap();
    let mut saved_again = Vec::new();
    document.write_ron(&mut saved_again).unwrap();
    assert_eq!((document.tour.len(), String::from_utf8(saved_again).unwrap().as_str()), (3, kept));

    for (old, new, words) in [
        ("(12, \"a2\")", "(2, \"b1\")", "line 11, column 12: 2 is given on b1, but the path has 2 on c2"),
        ("(12, \"a2\")", "(12, \"a1\")", "12 is given on a1, but the path has 3 on a1"),
        ("(12, \"a2\")", "(0, \"a2\")", "out of range"),
        ("game: true", "must_close: true", "a puzzle cannot have must_close"),
    ] {
        let error = Document::from_bytes(kept.replace(old, new).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn converting_a_puzzle_is_a_success() {
    let converted = crate::cli::pipe(include_str!("../data/version-2-puzzle.ron"), "convert - --format svg");
    assert!(converted.code == 0 && converted.err.starts_with("A puzzle on the"), "{}", converted.err);
}

#[test]
fn loose_numbers_and_pencil_marks_are_kept_and_checked() {
    let kept = include_str!("../data/version-3-puzzle.ron");
    let mut saved_again = Vec::new();
    Document::from_bytes(kept.as_bytes()).unwrap().write_ron(&mut saved_again).unwrap();
    assert_eq!(String::from_utf8(saved_again).unwrap(), kept);
    let grid = crate::cli::pipe(kept, "convert -").out;
    assert!(grid.split_whitespace().eq("1 . . 10 12 . 2 . 3 . 11 .".split(' ')), "{grid}");

    for (old, new, words) in [
        ("(10, \"d3\")", "(10, \"c2\")", "line 14, column 13: c2 has two numbers"),
        ("(10, \"d3\")", "(10, \"a2\")", "a2 has a clue"),
        ("(4, \"b3\")", "(13, \"b3\")", "out of range"),
        ("hints: 1", "being_set: true", "no clues and no path"),
    ] {
        let error = Document::from_bytes(kept.replace(old, new).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
