//! A sweep that decides any problem on a board up to four wide, in time linear in its length.
//!
//! It goes along the board square by square, and gives each its links to later squares in every way.
//! Two ways that leave the same *frontier* can be finished alike, so [`sweep`] only notes which
//! frontiers can be reached. If the frontier of a finished tour is among the last, the way back gives the tour.

mod sweep;

use self::sweep::{Kind, Links, Role, WIDTH, choose_links};
use crate::board::{Board, Move, Size, Square};
use crate::solve::Problem;
use crate::stop::{Allowance, Stopped, Watch};

/// A search gets this many checks divided by the area, since checks are farther apart on a larger board.
const SEARCH_CHECKS_BY_AREA: usize = 200_000_000;
const MOST_SEARCH_CHECKS: usize = 5000;

/// The part of a narrow board that has its squares. They are known by their places in the sweep.
pub struct Strip<'a> {
    problem: &'a Problem,
    top_left: Square,
    /// Whether it runs down the board, and not across.
    is_upright: bool,
    length: usize,
}

impl<'a> Strip<'a> {
    /// The strip, if the board is narrow enough once its empty edges are trimmed.
    pub fn of(problem: &'a Problem) -> Option<Self> {
        let board = problem.board();
        if !(2..=WIDTH * usize::from(Size::MAX_SIDE)).contains(&board.square_count()) {
            return None;
        }
        let (top, rows) = extent(board, Square::row);
        let (left, cols) = extent(board, Square::col);
        if rows.min(cols) > WIDTH {
            return None;
        }
        let top_left = Square::new(top, left);
        Some(Self { problem, top_left, is_upright: rows > cols, length: rows.max(cols) })
    }

    /// How long a search may go on before the sweep takes over. A search is mostly quicker, and can give a reason.
    pub fn search_allowance<'w>(&self, watch: &'w mut dyn Watch) -> Allowance<'w> {
        let checks = SEARCH_CHECKS_BY_AREA / self.problem.board().size().area();
        Allowance::new(checks.min(MOST_SEARCH_CHECKS), watch)
    }

    /// The first square and the moves of a tour, or `None` if there is no tour.
    pub fn tour(&self, watch: &mut dyn Watch) -> Result<Option<(Square, Vec<Move>)>, Stopped> {
        let mut columns = Vec::with_capacity(self.length);
        for column in 0..self.length {
            columns.push(std::array::from_fn(|row| self.kind(column * WIDTH + row)));
        }
        let free_ends = if self.start().is_some() { 1 } else { 2 };
        let links = choose_links(&columns, free_ends, watch)?;
        Ok(links.and_then(|links| self.follow(&links)))
    }

    /// The start, unless it is free. A closed tour can start on any square, so it takes the problem's own.
    fn start(&self) -> Option<Square> {
        let is_free = self.problem.starts_anywhere() && !self.problem.is_closed();
        if is_free { None } else { Some(self.problem.start()) }
    }

    /// The square at a place, unless that is a hole or off the board.
    fn square(&self, place: usize) -> Option<Square> {
        let along = (place / WIDTH) as u16;
        let across = (place % WIDTH) as u16;
        let (down, right) = if self.is_upright { (along, across) } else { (across, along) };
        let square = Square::new(self.top_left.row() + down, self.top_left.col() + right);
        if self.problem.board().contains(square) { Some(square) } else { None }
    }

    fn kind(&self, place: usize) -> Kind {
        let Some(square) = self.square(place) else {
            return Kind { role: Role::Hole, moves: Links::default() };
        };
        let is_move =
            |ahead| self.square(place + ahead).is_some_and(|to| Move::between(square, to).is_some());
        Kind { role: self.role(square), moves: Links::all_that(is_move) }
    }

    fn role(&self, square: Square) -> Role {
        let Some(start) = self.start() else { return Role::EndOrPassed };
        if square == start {
            Role::End
        } else if square.is_light() == self.problem.ends_light() && self.problem.may_end_on(square) {
            Role::EndOrPassed
        } else {
            Role::Passed
        }
    }

    /// Walks the links of a tour from its start, or else from the first of its ends.
    fn follow(&self, links: &[Links]) -> Option<(Square, Vec<Move>)> {
        let mut linked = vec![Vec::new(); links.len()];
        for (place, links) in links.iter().enumerate() {
            for ahead in links.distances() {
                linked[place].push(place + ahead);
                linked[place + ahead].push(place);
            }
        }
        let may_start = |place| self.start().is_none() || self.square(place) == self.start();
        let first = (0..links.len()).find(|&place| linked[place].len() == 1 && may_start(place))?;

        let mut moves = Vec::new();
        let (mut previous, mut here) = (first, first);
        while let Some(&next) = linked[here].iter().find(|&&next| next != previous) {
            moves.push(Move::between(self.square(here)?, self.square(next)?)?);
            (previous, here) = (here, next);
        }
        Some((self.square(first)?, moves))
    }
}

/// The first row or column that has a square, and how many there are from it to the last.
fn extent(board: &Board, line: fn(Square) -> u16) -> (u16, usize) {
    let first = board.squares().map(line).min().unwrap_or(0);
    let last = board.squares().map(line).max().unwrap_or(0);
    (first, usize::from(last - first) + 1)
}

#[cfg(test)]
mod tests;
