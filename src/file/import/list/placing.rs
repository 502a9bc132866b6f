//! From coordinates as the text gives them to the squares of a board.

use std::ops::Range;

use super::header::{self, Axes};
use super::item::{Place, is_move};
use crate::board::{Board, Phrase, Size, Square};
use crate::file::import::reading::{Layout, Reading};
use crate::file::import::source::Source;

/// A list, with what the text before it says.
pub struct List<'a> {
    /// Each has its rank first, or else is in the order of the text.
    pub places: Vec<Place>,
    pub layout: Layout,
    pub span: Range<usize>,
    /// The text since the list before it.
    pub heading: &'a str,
    pub axes: Axes,
    /// The board that a header names.
    pub board: Option<&'a Board>,
}

impl List<'_> {
    /// The list on the board that is given or named, or else on the smallest that holds it.
    pub fn reading(mut self, source: Source) -> Option<Reading> {
        // A closed tour may repeat its start, if it really can move there.
        if let [first, _, _, .., last_but_one, last] = self.places[..]
            && last == first
            && is_move(last_but_one, first)
        {
            self.places.pop();
        }
        if self.axes == Axes::ColumnFirst {
            self.swap_axes();
        }
        match source.given.board.as_ref().or(self.board) {
            Some(board) => self.on_known_board(board, source.given.start),
            None => self.on_smallest_board(),
        }
    }

    fn swap_axes(&mut self) {
        for place in &mut self.places {
            place.reverse();
        }
    }

    fn on_smallest_board(self) -> Option<Reading> {
        let lowest = self.lowest_place()?;
        let size = smallest_size(&self.places, lowest)?;
        let mut reading = self.placed(Board::new(size), lowest);
        if let Some(mentioned) = header::mentioned_size(self.heading)
            && mentioned.area() > size.area()
        {
            let remark =
                format!("The text mentions {mentioned}, but the list reaches only over {size} squares.");
            reading.remarks.push(remark.into());
            reading.proviso = Some(format!("the board is not the {mentioned} that the text mentions").into());
        }
        if lowest == [1, 1] && self.places.len() < size.area() {
            let remark =
                "No coordinate is 0, so they were counted from 1. Counted from 0, the board is larger.";
            reading.remarks.push(remark.into());
        }
        Some(reading)
    }

    /// Pairs count from 0 or 1, and x may be the row or the column: whichever fits the board and the start.
    fn on_known_board(mut self, board: &Board, start: Option<Square>) -> Option<Reading> {
        let lowest = self.lowest_place()?;
        let mut best = self.placed(board.clone(), lowest);
        if self.layout == Layout::Names {
            return Some(best);
        }
        let fit = |reading: &Reading| {
            let on_board = reading.squares.iter().filter(|&&square| board.contains(square)).count();
            (on_board, reading.squares.first().copied() == start)
        };
        let mut counts_from_one = lowest == [1, 1];
        let orders: &[bool] = if self.axes == Axes::XAndY { &[false, true] } else { &[false] };
        for &is_swapped in orders {
            if is_swapped {
                self.swap_axes();
            }
            for first in [lowest[0], 1 - lowest[0]] {
                let mut other = self.placed(board.clone(), [first, first]);
                if fit(&other) > fit(&best) {
                    if is_swapped {
                        other.remarks.push("The first coordinate was read as the column.".into());
                    }
                    counts_from_one = first == 1;
                    best = other;
                }
            }
        }
        if counts_from_one && self.places.len() < board.square_count() {
            best.remarks.push(Phrase::from("The coordinates were counted from 1."));
        }
        Some(best)
    }

    /// Where the coordinates start. Ranks count from 1 and files from 0. Pairs count from 1, unless one has a 0.
    fn lowest_place(&self) -> Option<Place> {
        if self.layout == Layout::Names {
            return Some([1, 0]);
        }
        let first = on_some_board(&self.places).flatten().min()?.min(1);
        Some([first, first])
    }

    fn placed(&self, board: Board, lowest: Place) -> Reading {
        let squares = self.places.iter().map(|&place| self.square(place, lowest, board.size())).collect();
        Reading::new(self.layout, board, squares, self.span.clone())
    }

    fn square(&self, place: Place, lowest: Place, size: Size) -> Square {
        let mut row = i64::from(place[0]) - i64::from(lowest[0]);
        let col = i64::from(place[1]) - i64::from(lowest[1]);
        if self.layout == Layout::Names {
            // Ranks count from the bottom, and rows from the top.
            row = i64::from(size.rows()) - 1 - row;
        }
        // A negative coordinate wraps round as in `Square::after`, so a move off the board is still a move.
        let coordinate = |value: i64| value.clamp(i16::MIN.into(), i16::MAX.into()) as u16;
        Square::new(coordinate(row), coordinate(col))
    }
}

/// The places that could lie on some board: those with no negative coordinate.
fn on_some_board(places: &[Place]) -> impl Iterator<Item = Place> {
    places.iter().copied().filter(|place| place[0] >= 0 && place[1] >= 0)
}

fn smallest_size(places: &[Place], lowest: Place) -> Option<Size> {
    let side = |axis: usize| {
        let highest = on_some_board(places).map(|place| place[axis]).max()?;
        let length = i64::from(highest) - i64::from(lowest[axis]) + 1;
        u64::try_from(length).ok()
    };
    Size::from_wide(side(0)?, side(1)?).ok()
}
