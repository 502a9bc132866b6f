//! Another tour of the same problem, made from a known one by random flips.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::flips::{FEWEST_ORBITS, FoldedBoard, Form, Random};
use super::links;
use crate::board::{Move, Square};
use crate::solve::outcome::Claim;
use crate::solve::{Goal, Method, Problem};
use crate::stop::{Allowance, Stopped, Watch};

/// A flip costs up to the length of the path, so a longer tour is shuffled only in some stretches.
const LONGEST_WHOLE: usize = 2500;
const LONGEST_STRETCH: usize = 800;
const MOST_STRETCHES: usize = 16;
const FLIPS_FOR_EACH_SQUARE: usize = 40;
/// How strongly the two ends of a loop are drawn together: just enough for it to close again.
const PULL: f32 = 0.3;

/// Shuffles the tour that has been built, if there is one and the method says so.
pub fn if_asked(
    method: &Method,
    problem: &Problem,
    claim: Claim,
    watch: &mut dyn Watch,
) -> Result<Claim, Stopped> {
    match claim {
        Claim::Built(tour) if method.shuffle => {
            Ok(Claim::Built(shuffled(problem, tour, method.seed, watch)?))
        }
        claim => Ok(claim),
    }
}

/// The moves of a tour that depends on the seed. If the problem has few tours, it may be the same one.
fn shuffled(
    problem: &Problem,
    mut moves: Vec<Move>,
    seed: u64,
    watch: &mut dyn Watch,
) -> Result<Vec<Move>, Stopped> {
    let mut random = Random::seed_from_u64(seed);
    if let Some(rotation) = problem.symmetry() {
        // The search for a symmetric tour has used the seed already, so a long one can stay as it is.
        if moves.len() < LONGEST_WHOLE * rotation.parts() {
            shuffle(problem, problem.start(), &mut moves, problem.goal(), &mut random, watch)?;
        }
        return Ok(moves);
    }

    let has_changed = if moves.len() < LONGEST_WHOLE {
        shuffle(problem, problem.start(), &mut moves, problem.goal(), &mut random, watch)?
    } else {
        shuffle_stretches(problem, &mut moves, &mut random, watch)?
    };
    // On a cramped board flips may lead nowhere. Half of the seeds then search for another tour, and
    // the other half keep this one.
    if !has_changed && random.random_bool(0.5) {
        return Ok(with_another_move(problem, &moves, &mut random, watch)?.unwrap_or(moves));
    }
    Ok(moves)
}

/// Shuffles stretches from all along the tour. Each keeps its squares and its two ends. Returns whether any changed.
fn shuffle_stretches(
    problem: &Problem,
    moves: &mut [Move],
    random: &mut Random,
    watch: &mut dyn Watch,
) -> Result<bool, Stopped> {
    let share = moves.len().div_ceil(MOST_STRETCHES).max(LONGEST_STRETCH);
    let mut here = problem.start();
    let mut has_changed = false;
    for section in moves.chunks_mut(share) {
        let length = section.len().min(LONGEST_STRETCH);
        let (before, rest) = section.split_at_mut(random.random_range(0..=section.len() - length));
        let (stretch, after) = rest.split_at_mut(length);
        let first = here.after_all(before);
        let last = first.after_all(stretch);
        let goal = Goal { end: Some(last), ..Goal::default() };
        has_changed |= shuffle(problem, first, stretch, goal, random, watch)?;
        here = last.after_all(after);
    }
    Ok(has_changed)
}

/// Replaces a path from `first` by another through the same squares, which meets `goal`.
/// Returns whether it differs.
fn shuffle(
    problem: &Problem,
    first: Square,
    moves: &mut [Move],
    goal: Goal,
    random: &mut Random,
    watch: &mut dyn Watch,
) -> Result<bool, Stopped> {
    let squares: Vec<Square> = first.path(moves).collect();
    let board = FoldedBoard::new(problem.board().size(), squares.iter().copied(), goal.symmetry);
    if board.orbit_count() < FEWEST_ORBITS {
        return Ok(false);
    }
    let (form, mut path) = Form::fold(&board, &squares, goal, random);
    let pull = if form == Form::Open { 0.0 } else { PULL };
    let mut last_closed = path.clone();
    for _ in 0..FLIPS_FOR_EACH_SQUARE {
        watch.check()?;
        // Even a small board gets enough flips to be unlike the tour it began with.
        for _ in 0..board.orbit_count().max(100) {
            let has_flipped = path.flip_towards(form.closing_candidates(&path), pull, random);
            if has_flipped
                && form != Form::Open
                && let Some(closing) = form.closing(&path)
            {
                last_closed = path.clone();
                path.reopen(closing, path.random_cut(random));
            }
        }
    }
    let path = if form == Form::Open { path } else { last_closed };
    let new_squares = form.unfold(&path, first, goal.end);
    moves.copy_from_slice(&Move::along(&new_squares));
    Ok(new_squares != squares)
}

/// Searches for a tour that makes some move which this one does not.
fn with_another_move(
    problem: &Problem,
    tour: &[Move],
    random: &mut Random,
    watch: &mut dyn Watch,
) -> Result<Option<Vec<Move>>, Stopped> {
    /// Each try takes a pass over the board, and all the passes together may cover this many squares.
    const MOST_SQUARES_PASSED: usize = 500_000;
    const CHECKS_FOR_EACH_TRY: usize = 200;
    let board = problem.board();
    if board.size().area() > MOST_SQUARES_PASSED {
        return Ok(None);
    }
    let squares: Vec<Square> = problem.start().path(tour).collect();
    let mut unused = Vec::new();
    for (place, &from) in squares.iter().enumerate() {
        let before = squares[(place + squares.len() - 1) % squares.len()];
        let after = squares[(place + 1) % squares.len()];
        for to in board.neighbours(from) {
            if from < to && to != before && to != after {
                unused.push([from, to]);
            }
        }
    }
    unused.shuffle(random);

    for &forced in unused.iter().take(MOST_SQUARES_PASSED / board.size().area()) {
        let mut allowance = Allowance::new(CHECKS_FOR_EACH_TRY, watch);
        let suggested = squares.array_windows().copied();
        match links::solve(problem, &[forced], suggested, &mut allowance) {
            Ok(Claim::Built(moves)) => return Ok(Some(moves)),
            Err(Stopped) if !allowance.is_used_up() => return Err(Stopped),
            Ok(_) | Err(Stopped) => {}
        }
    }
    Ok(None)
}
