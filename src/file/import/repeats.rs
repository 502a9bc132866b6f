//! Answers that count as one: the same tour again, and any beginning of it.

use super::reading::{Layout, Reading};
use crate::board::Square;

/// A shorter path could match the beginning of a turned one by chance.
const SHORTEST_TURNED_PREFIX: usize = 8;

/// The answers, in the same order, without those that repeat another.
pub fn without_repeats(answers: Vec<Reading>) -> Vec<Reading> {
    let is_repeat = exact_repeats(&answers);
    let mut kept: Vec<Reading> = Vec::new();
    for (answer, is_repeat) in answers.into_iter().zip(is_repeat) {
        if is_repeat {
            continue;
        }
        if let Some(last) = kept.last()
            && is_transformed_copy(&answer, last)
            && !adds_board(&answer, last)
        {
            continue;
        }
        while kept.last().is_some_and(|last| is_transformed_copy(last, &answer)) {
            kept.pop();
        }
        kept.push(answer);
    }
    kept
}

/// For each answer, whether another has the very same squares, and perhaps more.
fn exact_repeats(answers: &[Reading]) -> Vec<bool> {
    // In dictionary order, a path comes right before those that begin with it. Of equals, the last is kept.
    let mut order: Vec<usize> = (0..answers.len()).rev().collect();
    order.sort_by_key(|&index| (&answers[index].squares, answers[index].layout != Layout::Pairs));
    let mut is_repeat = vec![false; answers.len()];
    for pair in order.windows(2) {
        let part = &answers[pair[0]];
        let whole = &answers[pair[1]];
        is_repeat[pair[0]] = could_repeat(part, whole) && whole.squares.starts_with(&part.squares);
    }
    is_repeat
}

/// Whether nothing but its squares could tell `part` from `whole`, or from a prefix of it.
fn could_repeat(part: &Reading, whole: &Reading) -> bool {
    if part.refusal.is_some() || whole.refusal.is_some() || part.miscount.is_some() {
        return false;
    }
    if part.shows_board() && whole.shows_board() && part.board.size() != whole.board.size() {
        return false;
    }
    if part.squares.len() == whole.squares.len() {
        return whole.miscount.is_none() && part.board.size() == whole.board.size();
    }
    // A complete tour is an answer of its own, even if a longer path begins with it.
    let is_whole = part.squares.len() == part.board.square_count() && part.proviso.is_none();
    part.squares.len() < whole.squares.len() && !is_whole
}

/// Whether `part` is `whole`, or a prefix of it, shifted, turned or mirrored.
///
/// A program's list and its grid may disagree on which way is up. Two grids, or two lists, cannot.
fn is_transformed_copy(part: &Reading, whole: &Reading) -> bool {
    let is_prefix = part.squares.len() < whole.squares.len();
    if part.layout == whole.layout {
        // A prefix of a list is read on a smaller board, unless the board is given.
        let may_be_shifted = is_prefix && !part.shows_board();
        return may_be_shifted && could_repeat(part, whole) && begins_with(steps(whole), steps(part));
    }
    let is_comparable = if is_prefix {
        part.squares.len() >= SHORTEST_TURNED_PREFIX && could_repeat(part, whole)
    } else {
        let is_well_numbered = |reading: &Reading| reading.refusal.is_none() && reading.miscount.is_none();
        part.squares.len() == whole.squares.len() && is_well_numbered(part) && is_well_numbered(whole)
    };
    is_comparable && begins_with(normalised_steps(whole), normalised_steps(part))
}

/// Whether `one` is the same length as `other` and also shows its board, as a grid does.
fn adds_board(one: &Reading, other: &Reading) -> bool {
    one.squares.len() == other.squares.len() && one.shows_board() && !other.shows_board()
}

/// Whether two paths are the same but for a turn or a reflection, as far as the shorter goes.
pub fn are_congruent(one: &Reading, other: &Reading) -> bool {
    begins_with(normalised_steps(one), normalised_steps(other))
}

type Step = [i32; 2];

fn begins_with(whole: impl Iterator<Item = Step>, part: impl Iterator<Item = Step>) -> bool {
    whole.zip(part).all(|(one, other)| one == other)
}

fn steps(reading: &Reading) -> impl Iterator<Item = Step> {
    let step = |from: Square, to: Square| {
        [i32::from(to.row()) - i32::from(from.row()), i32::from(to.col()) - i32::from(from.col())]
    };
    reading.squares.windows(2).map(move |pair| step(pair[0], pair[1]))
}

/// The steps, turned and mirrored so that a first knight's move goes 1 down and 2 to the right.
fn normalised_steps(reading: &Reading) -> impl Iterator<Item = Step> {
    let first = steps(reading).next().unwrap_or_default();
    steps(reading).map(move |[down, across]| {
        let down = if first[0] < 0 { -down } else { down };
        let across = if first[1] < 0 { -across } else { across };
        if first[0].abs() > first[1].abs() { [across, down] } else { [down, across] }
    })
}
