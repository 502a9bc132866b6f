//! The words, marks and stack of a depth-first search. Backtracking and Iterative DFS make the same steps.

use crate::board::Move;
use crate::solve::{Badge, Marks, Moment, Stack, Standing, Step};
use crate::words::ordinal;

/// What the marks show: the move that was just taken back, if any, and the move to try next.
pub fn sentences(moment: &Moment) -> Vec<String> {
    let mut sentences = Vec::new();
    if let Step::Start(_) = moment.step {
        sentences.push(moment.plain_sentence());
    }
    if let Step::TakeBack(undone) = moment.step {
        let failed = moment.name(moment.here().after(undone));
        sentences.push(format!("No tour goes on from {failed}, so that move is taken back."));
    }
    sentences.push(next_move(moment));
    sentences
}

fn next_move(moment: &Moment) -> String {
    let candidates = marks(moment).candidates;
    if candidates.is_empty() {
        return moment.why_no_move();
    }
    let here = moment.name(moment.here());
    let untried = candidates.iter().filter(|candidate| candidate.standing != Standing::Tried);
    let Some(next) = untried.min_by_key(|candidate| place_in_order(moment, candidate.knight_move)) else {
        return format!("Every move from {here} has been tried.");
    };
    let which = if moves_considered(moment) == 0 { "first" } else { "next" };
    let square = moment.name(next.square);
    let place = ordinal(place_in_order(moment, next.knight_move));
    format!("From {here} the knight will try the {which} free square, {square}: {place} in the move order.")
}

/// The open moves with their places in the move order. Those that have failed are crossed out.
pub fn marks(moment: &Moment) -> Marks {
    let mut marks = moment.marks();
    for candidate in &mut marks.candidates {
        let place = place_in_order(moment, candidate.knight_move);
        candidate.badge = Badge::PlaceInOrder(place);
        if place <= moves_considered(moment) {
            candidate.standing = Standing::Tried;
        }
    }
    marks
}

/// From 1 to 8.
fn place_in_order(moment: &Moment, knight_move: Move) -> usize {
    moment.method.move_order.rank(knight_move) + 1
}

/// How many of the eight moves the knight's own square has considered.
fn moves_considered(moment: &Moment) -> usize {
    if let Step::TakeBack(undone) = moment.step {
        return place_in_order(moment, undone);
    }
    0
}

/// The top `depth` entries. `entry` words one, from its square and the move that it will try next.
pub fn stack(moment: &Moment, depth: usize, heading: &'static str, entry: fn(&str, &str) -> String) -> Stack {
    let trail = moment.trail();
    let mut lines = Vec::new();
    let mut considered = moves_considered(moment);
    for square in trail.backwards().take(depth) {
        let next = if considered < Move::ALL.len() {
            format!("next: move {}", considered + 1)
        } else {
            "no move left".to_owned()
        };
        let number = moment.notation.number(trail.len() - lines.len());
        let arguments = moment.notation.arguments(trail.size(), square);
        lines.push(format!("{number:>3} {}", entry(&arguments, &next)));
        // The entry below has come as far as the move that led here.
        if let Some(arrival) = trail.arrival(square) {
            considered = place_in_order(moment, arrival);
        }
    }
    Stack { heading, more: trail.len() - lines.len(), lines }
}
