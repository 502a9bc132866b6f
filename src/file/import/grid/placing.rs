//! Where a table lies on the board that is given.

use super::table::EntryTable;
use crate::board::{Board, Size, Square};

/// What to add to a cell's row and column to get its square.
///
/// A table of another size lies at the top left, unless its numbers span exactly what the board's squares
/// do. It then has a border of padding, or lacks edges that are all holes.
pub fn shift(table: &EntryTable, size: Size, board: &Board) -> [u16; 2] {
    if size == board.size() {
        return [0, 0];
    }
    let cells = size.squares().zip(table.iter().flatten());
    let numbered = cells.filter(|(_, cell)| cell.number().is_some_and(|number| number > 0));
    let Some([first_cell, last_cell]) = corners(numbered.map(|(square, _)| square)) else { return [0, 0] };
    let board_corners = if board.is_full() {
        Some([[0, 0], [board.size().rows() - 1, board.size().cols() - 1]])
    } else {
        corners(board.squares())
    };
    let Some([first_square, last_square]) = board_corners else { return [0, 0] };

    let shift_of_first = [0, 1].map(|axis| first_square[axis].wrapping_sub(first_cell[axis]));
    let shift_of_last = [0, 1].map(|axis| last_square[axis].wrapping_sub(last_cell[axis]));
    if shift_of_first == shift_of_last { shift_of_first } else { [0, 0] }
}

/// The top left and the bottom right of the smallest rectangle round some squares.
fn corners(squares: impl Iterator<Item = Square>) -> Option<[[u16; 2]; 2]> {
    let mut corners = None;
    for square in squares {
        let place = [square.row(), square.col()];
        let [first, last] = corners.get_or_insert([place, place]);
        for axis in 0..2 {
            first[axis] = first[axis].min(place[axis]);
            last[axis] = last[axis].max(place[axis]);
        }
    }
    corners
}
