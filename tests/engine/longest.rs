//! The longest path, against a search that tries every path.

use knights_tour::{Board, Size, Square};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::Value;

use crate::cli::run;
use crate::reference::{board, is_knight_move, is_legal, random_square};

/// The most squares of any path that begins with `path`.
fn plain_longest(squares: &[Square], path: &mut Vec<Square>) -> usize {
    let mut longest = path.len();
    for &next in squares {
        if is_knight_move(path[path.len() - 1], next) && !path.contains(&next) {
            path.push(next);
            longest = longest.max(plain_longest(squares, path));
            path.pop();
        }
    }
    longest
}

/// The length of the path that `solve --longest` gives, which must be legal, and whether it is proved.
fn longest(board: &Board, start: Option<Square>) -> (usize, bool) {
    let size = board.size();
    let name = start.map_or("any".to_owned(), |start| size.name(start));
    let mut args = format!("solve {}x{} --longest --format json --start {name}", size.rows(), size.cols());
    for hole in board.holes() {
        args += &format!(" --hole {}", size.name(hole));
    }
    let answer = run(&args);
    assert_eq!(answer.code, 0, "{args}: {}", answer.err);
    let json: Value = serde_json::from_str(&answer.out).unwrap();
    let pairs: Vec<(u16, u16)> = serde_json::from_value(json["path"].clone()).unwrap();
    let path: Vec<Square> = pairs.into_iter().map(|(row, col)| Square::new(row, col)).collect();
    assert!(is_legal(board, &path) && start.is_none_or(|start| path[0] == start), "{args}");
    (path.len(), json["proved"].as_bool().unwrap())
}

fn assert_is_longest(board: &Board, start: Option<Square>) {
    let squares: Vec<Square> = board.squares().collect();
    let starts = squares.iter().filter(|&&square| start.is_none_or(|start| start == square));
    let most = starts.map(|&first| plain_longest(&squares, &mut vec![first])).max().unwrap();
    assert_eq!(longest(board, start), (most, true), "{board:?} from {start:?}");
}

#[test]
fn small_boards_agree_with_a_plain_search_from_every_start() {
    for (rows, cols) in [(1, 1), (1, 3), (2, 7), (3, 3), (3, 4), (3, 5), (3, 6), (4, 4)] {
        let board = board(rows, cols);
        assert_is_longest(&board, None);
        for start in board.squares() {
            assert_is_longest(&board, Some(start));
        }
    }
}

#[test]
fn boards_with_random_holes_agree_with_a_plain_search() {
    let mut random = Pcg64Mcg::seed_from_u64(22);
    for round in 0..120 {
        let size = Size::new(random.random_range(3..=5), random.random_range(4..=6)).unwrap();
        let full = Board::new(size);
        let holes: Vec<Square> = (0..size.area() / 3).map(|_| random_square(&full, &mut random)).collect();
        let board = Board::with_holes(size, holes).unwrap();
        let start = if round % 6 == 0 { None } else { Some(random_square(&board, &mut random)) };
        assert_is_longest(&board, start);
    }
}

#[test]
fn a_wrong_start_on_a_large_board_leaves_one_square_out() {
    for (rows, cols, row, col) in
        [(5, 5, 0, 1), (9, 9, 4, 3), (101, 101, 50, 7), (4, 60, 1, 30), (3, 41, 1, 0)]
    {
        let board = board(rows, cols);
        assert_eq!(longest(&board, Some(Square::new(row, col))), (board.square_count() - 1, true));
    }
    assert_eq!(longest(&board(8, 8), Some(Square::new(0, 0))), (64, true));
}

#[test]
fn the_summary_says_whether_it_is_proved_and_conditions_are_refused() {
    assert!(run("solve 3 --longest").err.contains("from a3 has 8 of 9 squares. That is proved."));
    assert!(run("solve 4 --longest").err.contains("has 15 of 16 squares"));
    assert!(!run("solve 5 --format json").out.contains("proved"));
    let stopped = run("solve 2001 --start 0,1 --longest --time-limit 0.000001 --format none");
    assert!(stopped.code == 0 && stopped.err.contains("not proved"), "{}", stopped.err);
    for option in ["--closed", "--end b1", "--strategy euler", "--symmetry half"] {
        assert_eq!(run(&format!("solve 4 --longest {option}")).code, 2);
    }
}
