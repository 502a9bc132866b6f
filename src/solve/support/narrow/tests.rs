//! The sweep alone, since on small boards Auto's search decides before it.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;
use crate::stop::unwatched;

/// Tries every way to finish a path.
fn can_finish(problem: &Problem, path: &mut Vec<Square>) -> bool {
    let here = path[path.len() - 1];
    if path.len() == problem.board().square_count() {
        return problem.goal().is_met(problem.board(), path[0], here);
    }
    for next in problem.board().neighbours(here) {
        if !path.contains(&next) {
            path.push(next);
            if can_finish(problem, path) {
                return true;
            }
            path.pop();
        }
    }
    false
}

/// The squares of a random walk on a strip, so that tours are common, and perhaps one more. It has empty edges.
fn random_board(random: &mut Pcg64Mcg) -> Board {
    let (width, length) = (random.random_range(2..=4), random.random_range(4..=8));
    let strip = Board::new(Size::new(width, length).unwrap());
    let mut kept = vec![Square::new(0, 0)];
    while kept.len() < 18 {
        let free: Vec<_> = strip.neighbours(kept[kept.len() - 1]).filter(|to| !kept.contains(to)).collect();
        let Some(&next) = free.choose(random) else { break };
        kept.push(next);
    }
    kept.push(Square::new(random.random_range(0..width), random.random_range(0..length)));

    let (margin, is_upright) = (random.random_range(0..3), random.random());
    for square in &mut kept {
        let (row, col) = (square.row() + margin, square.col() + 1);
        *square = if is_upright { Square::new(col, row) } else { Square::new(row, col) };
    }
    let size = Size::new(9, 9).unwrap();
    Board::with_holes(size, size.squares().filter(|square| !kept.contains(square))).unwrap()
}

#[test]
fn the_sweep_decides_as_trying_every_path_does() {
    let random = &mut Pcg64Mcg::seed_from_u64(0);
    // For each kind of problem, how many had no tour and how many had one.
    let mut tally = [[0; 2]; 5];
    for _ in 0..400 {
        let board = random_board(random);
        let squares: Vec<Square> = board.squares().collect();
        let open = Problem::new(board.clone(), *squares.choose(random).unwrap()).unwrap();
        let anywhere = Problem::from_any_start(board).unwrap();
        let to_an_end = open.clone().ending_on(squares.choose(random).copied()).unwrap();
        let problems = [open.clone(), open.closed(true), to_an_end, anywhere.clone(), anywhere.closed(true)];
        for (problem, tally) in problems.iter().zip(&mut tally) {
            let starts = if problem.starts_anywhere() { squares.clone() } else { vec![problem.start()] };
            let exists = starts.iter().any(|&start| can_finish(problem, &mut vec![start]));
            let tour = unwatched(|watch| Strip::of(problem).unwrap().tour(watch));
            assert_eq!(tour.is_some(), exists, "{problem:?}");
            tally[usize::from(exists)] += 1;

            let Some((start, moves)) = tour else { continue };
            let mut path: Vec<Square> = start.path(&moves).collect();
            assert!(starts.contains(&start) && can_finish(problem, &mut path), "{problem:?}");
            assert_eq!(moves.len() + 1, squares.len(), "{problem:?}");
            path.sort();
            assert_eq!(path, squares, "{problem:?}");
        }
    }
    assert!(tally.as_flattened().iter().all(|&problems| problems >= 2), "{tally:?}");
}
