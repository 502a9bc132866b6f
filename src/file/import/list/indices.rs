//! Squares as single numbers, counted row by row on a square board.

use std::ops::Range;

use super::char_set::CharSet;
use super::numbers::numbers;
use crate::board::{Board, Move, Size};
use crate::file::import::reading::Reading;
use crate::file::import::shortlist::Shortlist;
use crate::stop::{Stopped, Watch};

/// No smaller square board has a tour with a move in it.
const SHORTEST_SIDE: usize = 5;

/// Offers each list of numbers that could be a tour. A list may end with its line, or go on up to a word.
pub fn read(text: &str, shortlist: &mut Shortlist, watch: &mut impl Watch) -> Result<(), Stopped> {
    offer_lists(text, CharSet::LINE_END, shortlist, watch)?;
    offer_lists(text, CharSet::LETTERS, shortlist, watch)
}

fn offer_lists(
    text: &str,
    ended_by: CharSet,
    shortlist: &mut Shortlist,
    watch: &mut impl Watch,
) -> Result<(), Stopped> {
    let mut numbers = numbers(text).peekable();
    let mut indices = Vec::new();
    while let Some(first) = numbers.next() {
        let mut end = first.end;
        indices.clear();
        indices.push(first.value);
        while let Some(&next) = numbers.peek() {
            let between = CharSet::of(&text[end..next.start]);
            if between.has_any(ended_by) {
                break;
            }
            watch.check()?;
            indices.push(next.value);
            end = next.end;
            numbers.next();
        }
        if let Some(reading) = reading(&indices, first.start..end) {
            shortlist.offer(reading);
        }
    }
    Ok(())
}

fn reading(mut indices: &[i32], span: Range<usize>) -> Option<Reading> {
    let repeats_start = indices.len() > 1 && indices.first() == indices.last();
    if repeats_start {
        indices = &indices[..indices.len() - 1];
    }
    let side = indices.len().isqrt();
    if side < SHORTEST_SIDE || side * side != indices.len() {
        return None;
    }
    let lowest = *indices.iter().min()?;
    if lowest != 0 && lowest != 1 {
        return None;
    }

    let side = side as u64;
    let size = Size::from_wide(side, side).ok()?;
    let mut squares = Vec::with_capacity(indices.len());
    for index in indices {
        let from_zero = u64::from(index.abs_diff(lowest));
        squares.push(size.square_at(from_zero / side, from_zero % side)?);
    }
    // Only a closed tour may repeat its start.
    let is_closed = Move::between(squares[squares.len() - 1], squares[0]).is_some();
    if repeats_start && !is_closed {
        return None;
    }
    let reading = Reading::new(Board::new(size), squares, span);
    if reading.is_convincing() { Some(reading) } else { None }
}
