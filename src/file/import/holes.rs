//! A mask above a tour gives its holes.

use super::mask;
use super::reading::{Layout, Reading};
use crate::board::Board;

/// Only this much of the text before an answer is searched for a mask.
const LONGEST_MASK: usize = 1 << 16;

/// Puts each answer that leaves squares out on the last mask above it, if it fits that mask.
pub fn take_from_masks(text: &str, answers: &mut [Reading]) {
    let mut last_mask: Option<Board> = None;
    let mut previous_end = 0;
    for answer in answers {
        let start = answer.span.start;
        let from = text.ceil_char_boundary(previous_end.max(start.saturating_sub(LONGEST_MASK)));
        previous_end = answer.span.end;
        if answer.layout == Layout::Own || answer.squares.len() >= answer.board.size().area() {
            continue;
        }
        if let Some(above) = text.get(from..start)
            && let Ok(Some(mask)) = mask::read(above)
            && !mask.board.is_full()
        {
            last_mask = Some(mask.board);
        }
        if let Some(mask) = &last_mask
            && let Some(board) = fitting_board(mask, answer)
        {
            // What was assumed about marks in the answer itself no longer holds.
            answer.remarks = vec!["The holes were taken from the mask above it.".into()];
            if board != answer.board {
                answer.proviso = Some("the drawing above it is its board".into());
            }
            answer.board = board;
        }
    }
}

/// The mask or its inverse, whichever has all the squares of the answer.
fn fitting_board(mask: &Board, answer: &Reading) -> Option<Board> {
    if mask.size() != answer.board.size() {
        return None;
    }
    let fits = |board: &Board| answer.squares.iter().all(|&square| board.contains(square));
    if fits(mask) {
        return Some(mask.clone());
    }
    mask.inverted(answer.squares.first().copied()).ok().filter(fits)
}
