//! A path that can be looked up by square and changed at its end.

use super::{Fault, Tour};
use crate::board::{Board, Move, Size, Square};

/// A path written on the board: each square holds its number and the move that led to it.
///
/// Drawing part of a huge path therefore costs only the squares in view. A trail trusts the
/// moves it is given; [`Trail::to_tour`] verifies them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trail {
    size: Size,
    /// `number << 3 | move`, or 0. A number above `len` is a square that a replay has yet to reach.
    cells: Vec<u32>,
    len: usize,
    start: Square,
    head: Square,
}

impl Trail {
    /// A trail that visits no square.
    pub fn new(size: Size) -> Self {
        Self { size, cells: vec![0; size.area()], len: 0, start: Square::default(), head: Square::default() }
    }

    /// The trail of a whole tour.
    pub fn of(tour: &Tour) -> Self {
        let mut trail = Self::new(tour.board().size());
        if let Some(start) = tour.start() {
            trail.begin(start);
            tour.moves().iter().for_each(|&knight_move| trail.push(knight_move));
        }
        trail
    }

    /// How many squares are visited.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The first square.
    pub fn start(&self) -> Option<Square> {
        (self.len > 0).then_some(self.start)
    }

    /// The last square, where the knight stands.
    pub fn head(&self) -> Option<Square> {
        (self.len > 0).then_some(self.head)
    }

    /// The square's place in the path, counted from 1.
    #[inline]
    pub fn number(&self, square: Square) -> Option<usize> {
        let number = (self.cells[self.size.index(square)] >> 3) as usize;
        (1..=self.len).contains(&number).then_some(number)
    }

    /// The move that led to a square, unless it is the start or unvisited.
    #[inline]
    pub fn arrival(&self, square: Square) -> Option<Move> {
        let cell = self.cells[self.size.index(square)];
        self.number(square).filter(|&number| number > 1).map(|_| Move::from_bits(cell as u8))
    }

    /// The square visited just before this one.
    #[inline]
    pub fn previous(&self, square: Square) -> Option<Square> {
        self.arrival(square).map(|knight_move| square.after(knight_move.reversed()))
    }

    /// The squares from the head back to the start.
    pub fn backwards(&self) -> impl Iterator<Item = Square> + '_ {
        std::iter::successors(self.head(), |&square| self.previous(square))
    }

    /// Puts the knight on the first square of an empty trail.
    pub fn begin(&mut self, start: Square) {
        self.start = start;
        self.write(start, Move::ALL[0]);
    }

    /// Moves the knight on.
    #[inline]
    pub fn push(&mut self, knight_move: Move) {
        self.write(self.head.after(knight_move), knight_move);
    }

    #[inline]
    fn write(&mut self, square: Square, arrival: Move) {
        self.len += 1;
        self.head = square;
        self.cells[self.size.index(square)] = (self.len << 3 | arrival.index()) as u32;
    }

    /// Takes the last square off the path.
    #[inline]
    pub fn pop(&mut self) {
        let cell = std::mem::take(&mut self.cells[self.size.index(self.head)]);
        self.len -= 1;
        if self.len > 0 {
            self.head = self.head.after(Move::from_bits(cell as u8).reversed());
        }
    }

    /// Shows only the first `len` squares of a trail made by [`Self::of`]; `head` is the last of them.
    pub fn reveal(&mut self, len: usize, head: Square) {
        (self.len, self.head) = (len, head);
    }

    /// The path as a verified tour.
    pub fn to_tour(&self, board: &Board) -> Result<Tour, Fault> {
        let Some(start) = self.start() else { return Ok(Tour::empty(board.clone())) };
        let mut moves: Vec<Move> = self.backwards().map_while(|square| self.arrival(square)).collect();
        moves.reverse();
        Tour::from_moves(board.clone(), start, moves)
    }
}
