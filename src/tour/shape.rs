//! How a path looks when it is drawn: its crossings, its turns and its symmetry.
//!
//! The move that closes a closed tour counts like any other.

use super::Tour;
use crate::board::{Move, Size, Square};

/// A turn or a reflection of the board that leaves a tour's drawing as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    Quarter,
    Half,
    Mirror,
}

impl Symmetry {
    /// Its spelling in JSON.
    pub fn word(self) -> &'static str {
        match self {
            Self::Quarter => "quarter",
            Self::Half => "half",
            Self::Mirror => "mirror",
        }
    }
}

/// The lines of a path: for each square, the move that leaves it.
pub struct Shape<'a> {
    tour: &'a Tour,
    size: Size,
    exits: Vec<Option<Move>>,
}

impl<'a> Shape<'a> {
    pub fn of(tour: &'a Tour) -> Self {
        let size = tour.board().size();
        let mut exits = vec![None; size.area()];
        for (square, &knight_move) in tour.squares().zip(tour.moves()) {
            exits[size.index(square)] = Some(knight_move);
        }
        if tour.is_closed()
            && let (Some(start), Some(end)) = (tour.start(), tour.end())
        {
            exits[size.index(end)] = Move::between(end, start);
        }
        Self { tour, size, exits }
    }

    fn exit(&self, square: Square) -> Option<Move> {
        if self.size.contains(square) { self.exits[self.size.index(square)] } else { None }
    }

    /// Each move, as the squares at its ends.
    fn lines(&self) -> impl Iterator<Item = [Square; 2]> {
        self.tour.squares().filter_map(|square| self.line_from(square))
    }

    fn line_from(&self, square: Square) -> Option<[Square; 2]> {
        Some([square, square.after(self.exit(square)?)])
    }

    /// How many pairs of moves meet at a point that is an end of neither.
    pub fn crossings(&self) -> usize {
        /// Two moves that cross begin at most so many rows and columns apart.
        const REACH: u16 = 3;
        let mut crossings = 0;
        for line in self.lines() {
            let from = line[0];
            for row in from.row()..=from.row() + REACH {
                for col in from.col().saturating_sub(REACH)..=from.col() + REACH {
                    let near = Square::new(row, col);
                    // Each pair is counted at the move that begins on the earlier square.
                    if near > from
                        && let Some(other) = self.line_from(near)
                        && separates(line, other)
                        && separates(other, line)
                    {
                        crossings += 1;
                    }
                }
            }
        }
        crossings
    }

    /// On how many squares the path does not go straight on. The ends of an open path are no turns.
    pub fn turns(&self) -> usize {
        let mut turns = 0;
        for [from, to] in self.lines() {
            let onward = self.exit(to);
            if onward.is_some() && onward != self.exit(from) {
                turns += 1;
            }
        }
        turns
    }

    /// The first of a quarter turn, a half turn and a reflection that a complete tour has.
    pub fn symmetry(&self) -> Option<Symmetry> {
        if !self.tour.is_complete() || self.tour.len() == 1 {
            return None;
        }
        let bottom = self.size.rows() - 1;
        let right = self.size.cols() - 1;
        let is_square = bottom == right;
        if is_square && self.is_kept_by(|row, col| (col, right - row)) {
            return Some(Symmetry::Quarter);
        }
        if self.is_kept_by(|row, col| (bottom - row, right - col)) {
            return Some(Symmetry::Half);
        }
        let is_mirrored = self.is_kept_by(|row, col| (bottom - row, col))
            || self.is_kept_by(|row, col| (row, right - col))
            || (is_square && self.is_kept_by(|row, col| (col, row)))
            || (is_square && self.is_kept_by(|row, col| (right - col, bottom - row)));
        if is_mirrored { Some(Symmetry::Mirror) } else { None }
    }

    /// Whether the image of every move is a move of the path too, in either direction.
    fn is_kept_by(&self, image: impl Fn(u16, u16) -> (u16, u16)) -> bool {
        let image_of = |square: Square| {
            let (row, col) = image(square.row(), square.col());
            Square::new(row, col)
        };
        self.lines().all(|line| {
            let [one, other] = line.map(image_of);
            self.line_from(one) == Some([one, other]) || self.line_from(other) == Some([other, one])
        })
    }
}

/// Whether the two squares lie strictly on opposite sides of the straight line through `line`.
fn separates(line: [Square; 2], [one, other]: [Square; 2]) -> bool {
    side(line, one) * side(line, other) < 0
}

/// A cross product: positive on one side of the line, negative on the other, and 0 on it.
fn side([from, to]: [Square; 2], square: Square) -> i32 {
    let down = |end: Square| i32::from(end.row()) - i32::from(from.row());
    let across = |end: Square| i32::from(end.col()) - i32::from(from.col());
    down(to) * across(square) - across(to) * down(square)
}
