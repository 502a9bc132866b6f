//! The words, marks and stack of a depth-first search. Backtracking and Iterative DFS make the same steps.

use crate::board::Move;
use crate::solve::{Marks, Moment, Stack, Standing, Step};

/// What the step did and why, and then what comes next.
pub fn sentences(moment: &Moment) -> Vec<String> {
    let mut sentences = vec![match moment.step {
        Step::Place(last_move) => why_this_move(moment, last_move),
        Step::TakeBack(undone) => why_taken_back(moment, undone),
        _ => moment.plain_sentence(),
    }];
    if let Some(next) = moment.what_is_next() {
        sentences.push(next);
    } else if matches!(moment.next_step, Some(Step::TakeBack(_))) {
        sentences.push(format!("Every move from {} has been tried.", moment.name(moment.here())));
    }
    sentences
}

fn why_this_move(moment: &Moment, last_move: Move) -> String {
    let went = moment.went(last_move);
    if moment.earlier_candidates(last_move).len() == 1 {
        return format!("{went}, its only move.");
    }
    let place = moment.method.move_order.rank(last_move) + 1;
    format!("{went}: move {place} in the order, and the first free one that it had not tried.")
}

fn why_taken_back(moment: &Moment, undone: Move) -> String {
    let failed = moment.name(moment.here().after(undone));
    let here = moment.name(moment.here());
    format!("No tour goes on from {failed}, so that move is taken back, and the knight is on {here} again.")
}

/// The open moves, with those that have failed already crossed out.
pub fn marks(moment: &Moment) -> Marks {
    let mut marks = moment.marks();
    for candidate in &mut marks.candidates {
        if moment.method.move_order.rank(candidate.knight_move) < moves_considered(moment) {
            candidate.standing = Standing::Tried;
        }
    }
    marks
}

/// How many of the eight moves the knight's own square has considered.
fn moves_considered(moment: &Moment) -> usize {
    if let Step::TakeBack(undone) = moment.step {
        return moment.method.move_order.rank(undone) + 1;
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
            considered = moment.method.move_order.rank(arrival) + 1;
        }
    }
    Stack { heading, more: trail.len() - lines.len(), lines }
}
