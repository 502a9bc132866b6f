//! Plain versions of the rules, which share no code with the engine.

use std::collections::HashSet;

pub use crate::random::*;
pub use crate::random_problem::random_problem;
use knights_tour::{Board, Method, Outcome, Problem, Size, Square, Strategy, Tour};
use proptest::test_runner::{Config, RngSeed};

/// Property tests that run the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1759), failure_persistence: None, ..Config::default() }
}

pub fn board(rows: u16, cols: u16) -> Board {
    Board::new(Size::new(rows, cols).unwrap())
}

pub fn problem(rows: u16, cols: u16, start: &str) -> Problem {
    let board = board(rows, cols);
    let start = board.size().parse_square(start).unwrap();
    Problem::new(board, start).unwrap()
}

pub fn every_start(board: &Board) -> impl Iterator<Item = Problem> {
    board.squares().map(|start| Problem::new(board.clone(), start).unwrap())
}

pub fn outcome(strategy: Strategy, problem: &Problem) -> Outcome {
    Method::new(strategy).solve(problem).unwrap().outcome
}

pub fn tour(rows: u16, cols: u16) -> Tour {
    outcome(Strategy::Auto, &problem(rows, cols, "0,0")).path().unwrap().clone()
}

pub fn is_knight_move(from: Square, to: Square) -> bool {
    u32::from(from.row().abs_diff(to.row())) * u32::from(from.col().abs_diff(to.col())) == 2
}

/// Whether the squares are all different, on the board, and a knight's move apart.
pub fn is_legal(board: &Board, path: &[Square]) -> bool {
    let (rows, cols) = (board.size().rows(), board.size().cols());
    let holes: HashSet<Square> = board.holes().collect();
    let mut seen = vec![false; usize::from(rows) * usize::from(cols)];
    let mut is_new = |square: &Square| {
        !std::mem::replace(
            &mut seen[usize::from(square.row()) * usize::from(cols) + usize::from(square.col())],
            true,
        )
    };
    path.iter()
        .all(|square| square.row() < rows && square.col() < cols && !holes.contains(square) && is_new(square))
        && path.windows(2).all(|pair| is_knight_move(pair[0], pair[1]))
}

fn finishes_well(problem: &Problem, last: Square) -> bool {
    problem.end().is_none_or(|end| end == last)
        && (!problem.is_closed() || is_knight_move(last, problem.start()))
}

/// Whether the outcome is a tour, which is then checked in full, or a proof that there is none.
#[track_caller]
pub fn is_checked_tour(problem: &Problem, outcome: &Outcome) -> bool {
    match outcome {
        Outcome::Found(tour) => {
            let (board, path) = (problem.board(), tour.squares().collect::<Vec<_>>());
            assert_eq!(path.len(), board.size().area() - board.holes().len(), "{problem:?}");
            assert_eq!(path[0], problem.start(), "{problem:?}");
            assert!(is_legal(board, &path) && finishes_well(problem, path[path.len() - 1]), "{problem:?}");
            true
        }
        Outcome::Impossible(_) => false,
        undecided => panic!("{problem:?} gave {undecided:?}"),
    }
}

/// The members of a set of numbers that are the bits of a `u64`, from the lowest up.
pub fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros() as usize;
        set ^= 1 << lowest;
        Some(lowest)
    })
}

/// For each of up to 64 squares, the set of those that are a knight's move away.
pub fn neighbour_sets(squares: &[Square]) -> Vec<u64> {
    let mut sets = vec![0; squares.len()];
    for (set, &from) in sets.iter_mut().zip(squares) {
        for (index, &to) in squares.iter().enumerate() {
            if is_knight_move(from, to) {
                *set |= 1 << index;
            }
        }
    }
    sets
}

/// Whether two free squares lack a way in or a way out. Only the last square can do without.
pub fn has_two_dead_ends(neighbours: &[u64], here: usize, free: u64) -> bool {
    let ways = free | (1 << here);
    let mut dead_ends = 0;
    for square in members(free) {
        if (neighbours[square] & ways).count_ones() < 2 {
            dead_ends += 1;
        }
    }
    dead_ends > 1
}

/// Calls `found` with each tour from `start`.
pub fn for_each_tour(board: &Board, start: Square, found: &mut dyn FnMut(&[Square])) {
    struct Search<'a> {
        squares: Vec<Square>,
        neighbours: Vec<u64>,
        path: Vec<Square>,
        found: &'a mut dyn FnMut(&[Square]),
    }
    impl Search<'_> {
        fn visit(&mut self, here: usize, free_before: u64) {
            let free = free_before ^ (1 << here);
            self.path.push(self.squares[here]);
            if free == 0 {
                (self.found)(&self.path);
            } else if !has_two_dead_ends(&self.neighbours, here, free) {
                for next in members(self.neighbours[here] & free) {
                    self.visit(next, free);
                }
            }
            self.path.pop();
        }
    }
    let squares: Vec<Square> = board.squares().collect();
    let first = squares.iter().position(|&square| square == start).unwrap();
    let all = (1 << squares.len()) - 1;
    Search { neighbours: neighbour_sets(&squares), squares, path: Vec::new(), found }.visit(first, all);
}

/// Whether a tour exists, by trying every path that could become one.
pub fn exists_by_search(problem: &Problem) -> bool {
    let mut exists = false;
    for_each_tour(problem.board(), problem.start(), &mut |tour| {
        exists |= finishes_well(problem, tour[tour.len() - 1]);
    });
    exists
}

/// Whether a full board has the tour, by Schwenk's theorem and the table of starting squares.
pub fn exists_by_theory(problem: &Problem) -> bool {
    let (size, start) = (problem.board().size(), problem.start());
    let ((m, row), (n, col)) = {
        let (down, across) = ((size.rows(), start.row()), (size.cols(), start.col()));
        (down.min(across), down.max(across))
    };
    let (odd, light) = (m % 2 == 1 && n % 2 == 1, (row + col) % 2 == 0);
    if problem.is_closed() {
        return !(odd || matches!((m, n), (1 | 2 | 4, _) | (3, 4 | 6 | 8)));
    }
    match (m, n) {
        (1, 1) => true,
        (1 | 2, _) | (3, 3 | 5 | 6) | (4, 4) => false,
        (3, 4) => col == 0 || col == 3,
        (3, 7) => light && (row, col) != (1, 3),
        (3, 8) => (row, col) != (1, 2) && (row, col) != (1, 5),
        (4, _) => row == 0 || row == 3,
        _ => light || !odd,
    }
}
