//! Seeing that a path can never become a tour, long before the knight is stuck.
//!
//! An unvisited square's *ways* are its unvisited neighbours, and the knight if it is a move away.
//! A tour needs two ways to pass through a square, and one to end on it. So a path is hopeless if a
//! square has no way, or if two have one each, since both would have to be last.

use super::grid::{Cell, Grid};
use crate::board::{Board, Move, Square};
use crate::solve::{Goal, Problem};
use crate::stop::{Stopped, Watch};
use crate::tour::Trail;

/// Keeps count of the ways, at a fixed cost for each move.
pub struct Pruner<'a> {
    problem: &'a Problem,
    /// For each cell, how many of its neighbours are unvisited or hold the knight.
    ways: Vec<u8>,
    /// How many unvisited squares could only be last, and how many not even that.
    must_be_last: usize,
    cut_off: usize,
    /// The start, if the tour has to come back to it.
    home: Option<Cell>,
}

impl<'a> Pruner<'a> {
    /// For a grid on which only the start is visited.
    pub fn new(problem: &'a Problem, grid: &Grid, watch: &mut dyn Watch) -> Result<Self, Stopped> {
        let start = grid.cell(problem.start());
        let home = if problem.is_closed() { Some(start) } else { None };
        let mut pruner = Self { problem, ways: vec![0; grid.len()], must_be_last: 0, cut_off: 0, home };
        for square in problem.board().squares() {
            if square.col() == 0 {
                watch.check()?;
            }
            let cell = grid.cell(square);
            let is_by_the_knight = Move::between(square, problem.start()).is_some();
            pruner.ways[cell] = grid.exits(cell).count() as u8 + u8::from(is_by_the_knight);
            if grid.is_free(cell) {
                pruner.tally(grid, cell, 1);
            }
        }
        Ok(pruner)
    }

    /// Whether no tour can follow from the path on the grid.
    #[inline]
    pub fn is_hopeless(&self, grid: &Grid) -> bool {
        if self.cut_off > 0 || self.must_be_last > 1 {
            return true;
        }
        self.home.is_some_and(|home| grid.unvisited() > 0 && grid.exits(home).next().is_none())
    }

    /// The knight has just moved. The square that it left is no longer a way for its neighbours.
    #[inline]
    pub fn note_move(&mut self, grid: &Grid, from: Cell, to: Cell) {
        self.tally(grid, to, -1);
        self.change_ways_round(grid, from, -1);
    }

    /// The opposite of [`Self::note_move`], while `to` is still visited.
    #[inline]
    pub fn note_take_back(&mut self, grid: &Grid, from: Cell, to: Cell) {
        self.change_ways_round(grid, from, 1);
        self.tally(grid, to, 1);
    }

    #[inline]
    fn change_ways_round(&mut self, grid: &Grid, cell: Cell, change: i8) {
        for neighbour in grid.exits(cell) {
            self.tally(grid, neighbour, -1);
            self.ways[neighbour] = self.ways[neighbour].wrapping_add_signed(change);
            self.tally(grid, neighbour, 1);
        }
    }

    /// Adds a cell to the count that it belongs in, or takes it out.
    #[inline]
    fn tally(&mut self, grid: &Grid, cell: Cell, change: isize) {
        let count = match self.ways[cell] {
            1 if self.problem.may_end_on(grid.square(cell)) => &mut self.must_be_last,
            0 | 1 => &mut self.cut_off,
            _ => return,
        };
        *count = count.wrapping_add_signed(change);
    }
}

/// Why a path can never become a tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hopeless {
    /// This square has no way.
    CutOff(Square),
    /// These two have one way each.
    BothLast(Square, Square),
    /// This square has one way, and the tour may not end there.
    WrongEnd(Square),
    /// The tour must be closed, and every neighbour of this start is visited.
    NoWayHome(Square),
}

impl Hopeless {
    /// The squares that it is about.
    pub fn squares(self) -> Vec<Square> {
        match self {
            Self::CutOff(square) | Self::WrongEnd(square) | Self::NoWayHome(square) => vec![square],
            Self::BothLast(one, other) => vec![one, other],
        }
    }

    /// The reason in a few words.
    pub fn label(self, name: impl Fn(Square) -> String) -> String {
        match self {
            Self::CutOff(square) => format!("cuts off {}", name(square)),
            Self::BothLast(one, other) => format!("would miss {} or {}", name(one), name(other)),
            Self::WrongEnd(square) => format!("would end on {}", name(square)),
            Self::NoWayHome(start) => format!("no way back to {}", name(start)),
        }
    }

    /// The reason as a sentence, in which `name` names the squares.
    pub fn sentence(self, name: impl Fn(Square) -> String) -> String {
        match self {
            Self::CutOff(square) => format!("{} is cut off: no move can reach it any more.", name(square)),
            Self::BothLast(one, other) => {
                format!(
                    "{} and {} each have a way in but none out, and only one can be last.",
                    name(one),
                    name(other)
                )
            }
            Self::WrongEnd(square) => {
                format!("{} has a way in but none out, and the tour must end elsewhere.", name(square))
            }
            Self::NoWayHome(start) => {
                format!("Every neighbour of {} is visited, so the tour cannot close.", name(start))
            }
        }
    }
}

/// What the [`Pruner`] would see in a path, worked out afresh. Past 200×200 there is no answer.
pub fn hopeless(board: &Board, goal: Goal, trail: &Trail) -> Option<Hopeless> {
    if !board.size().is_small() || trail.len() == board.square_count() {
        return None;
    }
    let start = trail.start()?;
    let is_unvisited = |square: Square| trail.number(square).is_none();
    let is_way = |square: Square| is_unvisited(square) || trail.head() == Some(square);

    let mut with_one_way = Vec::new();
    for square in board.squares().filter(|&square| is_unvisited(square)) {
        match board.neighbours(square).filter(|&next| is_way(next)).count() {
            0 => return Some(Hopeless::CutOff(square)),
            1 => with_one_way.push(square),
            _ => {}
        }
    }
    match with_one_way[..] {
        [one, other, ..] => Some(Hopeless::BothLast(one, other)),
        [last] if !goal.is_met(board, start, last) => Some(Hopeless::WrongEnd(last)),
        _ if goal.closed && !board.neighbours(start).any(is_unvisited) => Some(Hopeless::NoWayHome(start)),
        _ => None,
    }
}
