//! Answers that count as one: the same tour again, and a tour's own earlier stages.

use super::reading::{Layout, Reading};
use crate::board::Square;

/// A shorter path could match the beginning of a turned one by chance.
const FEWEST_OF_A_TURNED_STAGE: usize = 8;

/// The answers, in the same order, without those that repeat another.
pub fn without_repeats(answers: Vec<Reading>) -> Vec<Reading> {
    let is_repeat = exact_repeats(&answers);
    let mut kept: Vec<Reading> = Vec::new();
    for (answer, is_repeat) in answers.into_iter().zip(is_repeat) {
        if is_repeat {
            continue;
        }
        if let Some(last) = kept.last()
            && is_retold(&answer, last)
            && !is_better_witness(&answer, last)
        {
            continue;
        }
        while kept.last().is_some_and(|last| is_retold(last, &answer)) {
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

/// Whether nothing but its squares could tell `part` from `whole`, or from a stage of it.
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
    // A whole tour is no stage of anything.
    let is_whole = part.squares.len() == part.board.square_count() && part.proviso.is_none();
    part.squares.len() < whole.squares.len() && !is_whole
}

/// Whether `part` is `whole`, or a stage of it, in other coordinates.
///
/// A program's list and its grid may disagree on which way is up. Two grids, or two lists, cannot.
fn is_retold(part: &Reading, whole: &Reading) -> bool {
    let is_stage = part.squares.len() < whole.squares.len();
    if part.layout == whole.layout {
        // The stages of a list lie on smaller boards, unless the board is given.
        let may_be_shifted = is_stage && !part.shows_board();
        return may_be_shifted && could_repeat(part, whole) && begins_with(steps(whole), steps(part));
    }
    let is_comparable = if is_stage {
        part.squares.len() >= FEWEST_OF_A_TURNED_STAGE && could_repeat(part, whole)
    } else {
        let is_sound = |reading: &Reading| reading.refusal.is_none() && reading.miscount.is_none();
        part.squares.len() == whole.squares.len() && is_sound(part) && is_sound(whole)
    };
    is_comparable && begins_with(upright_steps(whole), upright_steps(part))
}

/// Of two tellings of one path, a grid leaves the least doubt about where the squares are.
fn is_better_witness(one: &Reading, other: &Reading) -> bool {
    one.squares.len() == other.squares.len() && one.shows_board() && !other.shows_board()
}

/// Whether two paths are the same but for a turn or a reflection, as far as the shorter goes.
pub fn have_one_shape(one: &Reading, other: &Reading) -> bool {
    begins_with(upright_steps(one), upright_steps(other))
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
fn upright_steps(reading: &Reading) -> impl Iterator<Item = Step> {
    let first = steps(reading).next().unwrap_or_default();
    steps(reading).map(move |[down, across]| {
        let down = if first[0] < 0 { -down } else { down };
        let across = if first[1] < 0 { -across } else { across };
        if first[0].abs() > first[1].abs() { [across, down] } else { [down, across] }
    })
}
