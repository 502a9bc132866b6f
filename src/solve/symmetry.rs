//! Reasons why no closed tour has a symmetry.
//!
//! A turn that leaves a loop unchanged does one of two things. It moves every square the same number of
//! places along the loop, so that the loop is equal parts in a row. Or it turns the loop over, about
//! two moves or two squares that it leaves in place. Only a half turn can do that, and only about the
//! two moves through the centre, since there is at most one centre square.

use super::{Marked, Problem, Reason};
use crate::board::{Board, Rotation, Square, phrase};
use crate::words::grouped;

/// Why no tour has the symmetry that the problem asks for, if that is plain without a search.
pub fn obstacle(problem: &Problem) -> Option<Reason> {
    let rotation = problem.symmetry()?;
    let board = problem.board();
    let size = board.size();
    let reason = |because, marked| Some(Reason::for_symmetry(rotation, because, marked));
    if !rotation.fits(size) {
        return reason(phrase!["the board is not square"], Marked::Nothing);
    }
    for hole in board.holes() {
        let image = rotation.image(size, hole);
        if board.contains(image) {
            let [hole_name, image_name] = [hole, image].map(|square| board.mention(square));
            let because =
                phrase!["the turn takes the hole on ", hole_name, " to ", image_name, ", which is no hole"];
            return reason(because, Marked::squares([image]));
        }
    }
    let centre = Square::new(size.rows() / 2, size.cols() / 2);
    if board.contains(centre) && rotation.image(size, centre) == centre {
        let and_so = " in its place, so the square half way round the tour would have to stay in place too";
        return reason(
            phrase!["the turn leaves only ", board.mention(centre), and_so],
            Marked::squares([centre]),
        );
    }
    if has_parts_in_a_row(board, rotation) || central_moves(board).is_some() {
        return None;
    }
    let moves = grouped(board.square_count() / rotation.parts());
    let because = format!(
        "the turn swaps light and dark squares, and so does every move, so a {rotation} of the tour must have \
         an odd number of moves, not {moves}"
    );
    reason(because.into(), Marked::Nothing)
}

/// Whether the colours allow a tour of equal parts, each of which leads to the start of the next.
///
/// If the turn keeps colours, each part needs an even number of moves. It then has that anyway, on any
/// board with as many light squares as dark.
pub fn has_parts_in_a_row(board: &Board, rotation: Rotation) -> bool {
    let corner = Square::default();
    let swaps_colours = rotation.image(board.size(), corner).is_light() != corner.is_light();
    let moves_in_a_part = board.square_count() / rotation.parts();
    !swaps_colours || moves_in_a_part % 2 == 1
}

/// One end of each of the two moves that pass through the centre, if the board has them.
/// That takes one odd side and one even.
pub fn central_moves(board: &Board) -> Option<[Square; 2]> {
    let size = board.size();
    let (row, col) = (size.rows() / 2, size.cols() / 2);
    let ends = match (size.rows() % 2, size.cols() % 2) {
        (1, 0) => [Square::new(row.checked_sub(1)?, col), Square::new(row + 1, col)],
        (0, 1) => [Square::new(row, col.checked_sub(1)?), Square::new(row, col + 1)],
        _ => return None,
    };
    if ends.iter().all(|&end| board.contains(end)) { Some(ends) } else { None }
}
