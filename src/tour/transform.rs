//! Making one tour from another: turned, mirrored, reversed, or begun elsewhere.

use std::sync::Arc;

use super::Tour;
use crate::board::{Board, Move, Phrase, Size, Square, phrase};

/// A change that leaves a legal path legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// A quarter turn clockwise, with the board and its holes.
    Turn,
    /// Left and right are exchanged, with the holes.
    Mirror,
    Reverse,
    /// A closed tour is opened at this square, and keeps its direction.
    StartOn(Square),
}

impl Transform {
    /// Where it takes a square of a board of this size.
    pub fn image(self, size: Size, square: Square) -> Square {
        match self {
            Self::Turn => Square::new(square.col(), size.rows() - 1 - square.row()),
            Self::Mirror => Square::new(square.row(), size.cols() - 1 - square.col()),
            Self::Reverse | Self::StartOn(_) => square,
        }
    }
}

impl Tour {
    /// The path after a change, or why it cannot have that.
    pub(crate) fn transformed(&self, transform: Transform) -> Result<Self, Phrase> {
        let size = self.board.size();
        match transform {
            Transform::Turn => self.moved(transform, Size::new(size.cols(), size.rows())?, Move::turned),
            Transform::Mirror => self.moved(transform, size, Move::mirrored),
            Transform::Reverse => Ok(self.reversed()),
            Transform::StartOn(square) => self.started_on(square),
        }
    }

    /// Whether the two make the same drawing, once one of them is turned or mirrored as need be.
    #[cfg(feature = "gui")]
    pub(crate) fn is_congruent_to(&self, other: &Self) -> bool {
        use Transform::{Mirror, Turn};
        let wanted = other.lines();
        let mut image = self.clone();
        // This passes through all eight ways of laying a board down.
        for transform in [Turn, Turn, Turn, Mirror, Turn, Turn, Turn, Mirror] {
            if image.board == other.board && image.lines() == wanted {
                return true;
            }
            let Ok(next) = image.transformed(transform) else { return false };
            image = next;
        }
        false
    }

    /// The lines of its drawing, in order.
    #[cfg(feature = "gui")]
    fn lines(&self) -> Vec<super::Line> {
        let mut squares: Vec<Square> = self.squares().collect();
        if self.is_closed() {
            squares.extend(self.start());
        }
        let mut lines: Vec<_> =
            squares.array_windows().map(|&[from, to]| super::Line::new(from, to)).collect();
        lines.sort_unstable();
        lines
    }

    /// The board and the path together, on a rectangle of `new_size`.
    fn moved(
        &self,
        transform: Transform,
        new_size: Size,
        new_move: impl Fn(Move) -> Move,
    ) -> Result<Self, Phrase> {
        let image = |square| transform.image(self.board.size(), square);
        Ok(Self {
            board: Board::with_holes(new_size, self.board.holes().map(image))?,
            ends: self.ends.map(|(start, end)| (image(start), image(end))),
            moves: Arc::new(self.moves.iter().copied().map(new_move).collect()),
        })
    }

    fn started_on(&self, square: Square) -> Result<Self, Phrase> {
        let closing_move = match self.ends {
            Some((start, end)) if self.is_closed() => Move::between(end, start),
            _ => None,
        };
        let Some(closing_move) = closing_move else {
            return Err("Only a closed tour can start on another square".into());
        };
        let Some(place) = self.squares().position(|other| other == square) else {
            return Err(phrase![self.board.mention(square), " is a hole"]);
        };
        if place == 0 {
            return Ok(self.clone());
        }
        // The move onto the new start is left out, since it now closes the tour.
        let moves = [&self.moves[place..], &[closing_move], &self.moves[..place - 1]].concat();
        let end = square.after(self.moves[place - 1].reversed());
        Ok(Self { board: self.board.clone(), ends: Some((square, end)), moves: Arc::new(moves) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::{Method, Problem};

    /// Open and closed, square and not, and with holes that have no symmetry.
    fn samples() -> Vec<Tour> {
        let holes = [Square::new(0, 0), Square::new(0, 1)];
        let mut tours = Vec::new();
        for (size, holes, closed) in [("5", &[][..], false), ("3x10", &[], true), ("6x7", &holes, true)] {
            let board = Board::with_holes(size.parse().unwrap(), holes.iter().copied()).unwrap();
            let problem = Problem::new(board, Square::new(2, 2)).unwrap().closed(closed);
            tours.push(Method::default().solve(&problem).unwrap().outcome.path().unwrap().clone());
        }
        tours
    }

    #[test]
    fn every_result_passes_the_verifier_and_has_each_number_where_it_belongs() {
        for tour in samples() {
            let squares: Vec<Square> = tour.squares().collect();
            let size = tour.board().size();
            let mut cases = Vec::new();
            for transform in [Transform::Turn, Transform::Mirror] {
                cases
                    .push((transform, squares.iter().map(|&square| transform.image(size, square)).collect()));
            }
            cases.push((Transform::Reverse, squares.iter().rev().copied().collect()));
            if tour.is_closed() {
                for place in 0..squares.len() {
                    let restarted = [&squares[place..], &squares[..place]].concat();
                    cases.push((Transform::StartOn(squares[place]), restarted));
                }
            }
            for (transform, expected) in cases {
                let result = tour.transformed(transform).unwrap();
                assert_eq!(Tour::from_squares(result.board().clone(), expected).unwrap(), result);
                assert!(result.is_complete());
                #[cfg(feature = "gui")]
                assert!(result.is_congruent_to(&tour));
            }
        }
    }
}
