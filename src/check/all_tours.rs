//! Whether some answers are all the tours, each once.

use foldhash::HashMap;

use super::{Conditions, MarkedAnswer, Verdict};
use crate::board::Square;
use crate::tour::Tour;
use crate::words::{counted, grouped};

/// A mark for the first tour that is repeated, and one for the first that is missing.
///
/// Loops may be given once each, from any start, or else from every start in both directions.
pub fn faults(marked: &[MarkedAnswer], conditions: &Conditions, all: &[Tour]) -> Vec<MarkedAnswer> {
    let given = || marked.iter().filter(|answer| answer.mark.verdict == Verdict::Tour);
    // The list has each loop in both directions.
    let is_each_loop_once = conditions.ask_for_loops() && given().count() <= all.len();
    let key = |tour: &Tour| if is_each_loop_once { as_loop(tour) } else { tour.squares().collect() };

    let mut lines: HashMap<Vec<Square>, usize> = HashMap::default();
    let mut repeat = None;
    for answer in given() {
        let (Some(tour), Some(line)) = (answer.legal_path(), answer.mark.line) else { continue };
        let earlier = lines.insert(key(tour), line);
        if repeat.is_none() {
            let pair = earlier.map(|earlier| (earlier, line)).or(answer.again_on.map(|again| (line, again)));
            repeat = pair.map(|(first, again)| repeated(first, again, tour));
        }
    }

    let (starts, total) = match all.first() {
        Some(_) if is_each_loop_once => (1, all.len() / 2),
        Some(tour) if conditions.ask_for_loops() => (tour.len(), all.len() * tour.len()),
        _ => (1, all.len()),
    };
    let mut wanted = all.iter().flat_map(|tour| (0..starts).filter_map(move |start| rotated(tour, start)));
    let missing = wanted.find(|tour| !lines.contains_key(&key(tour))).map(|tour| {
        let reason = format!(
            "it has {} of the {}, and this one is missing",
            grouped(lines.len()),
            counted(total, "tour")
        );
        MarkedAnswer::naming(None, Verdict::Missed, reason.into(), &tour)
    });
    let is_read = marked.iter().any(|answer| answer.mark.verdict != Verdict::Unreadable);
    let mut faults = Vec::from_iter(repeat);
    if is_read {
        faults.extend(missing);
    }
    faults
}

fn repeated(first_line: usize, line: usize, tour: &Tour) -> MarkedAnswer {
    let reason = format!("the tour of line {first_line} is repeated on line {line}");
    MarkedAnswer::naming(Some(line), Verdict::NotAsAsked, reason.into(), tour)
}

/// A closed tour's squares in an order that does not depend on its start or its direction.
fn as_loop(tour: &Tour) -> Vec<Square> {
    let mut squares: Vec<Square> = tour.squares().collect();
    let first = (0..squares.len()).min_by_key(|&index| squares[index]).unwrap_or(0);
    squares.rotate_left(first);
    if squares.get(1) > squares.last() {
        squares[1..].reverse();
    }
    squares
}

/// A closed tour, begun so many squares later.
fn rotated(tour: &Tour, squares_later: usize) -> Option<Tour> {
    let squares = tour.squares().skip(squares_later).chain(tour.squares().take(squares_later));
    Tour::from_squares(tour.board().clone(), squares).ok()
}
