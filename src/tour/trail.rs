//! A path that can be looked up by square and changed at its end.

use super::{CHUNK, Fault, Tour};
use crate::board::{Board, Move, Size, Square};
use crate::stop::{Stopped, Watch};

/// The bits that hold one of eight moves.
const MOVE_BITS: u32 = 3;

/// A path written on the board: each square holds its number and the move that led to it.
///
/// Drawing part of a huge path therefore costs only the squares in view. A trail trusts the
/// moves it is given; [`Trail::to_tour`] verifies them.
#[derive(Clone, Debug)]
pub struct Trail {
    size: Size,
    /// For each square, `number << MOVE_BITS | move`, or 0 if it is unvisited.
    /// A number above `len` is a square that a replay has yet to reach.
    cells: Vec<u32>,
    len: usize,
    start: Square,
    head: Square,
}

/// Trails are equal if they show the same path.
impl PartialEq for Trail {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.backwards().eq(other.backwards())
    }
}

impl Trail {
    /// A trail that visits no square.
    pub fn new(size: Size) -> Self {
        Self { size, cells: vec![0; size.area()], len: 0, start: Square::default(), head: Square::default() }
    }

    /// Like [`Self::new`], but with all its memory claimed now, and not page by page as it is drawn.
    pub fn resident(size: Size, watch: &mut dyn Watch) -> Result<Self, Stopped> {
        let mut trail = Self::new(size);
        for chunk in trail.cells.chunks_mut(CHUNK) {
            watch.check()?;
            // The cells are 0 already, so the compiler would otherwise leave out the writes.
            std::hint::black_box(chunk).fill(0);
        }
        Ok(trail)
    }

    /// The trail of a whole tour.
    pub fn of(tour: &Tour, watch: &mut dyn Watch) -> Result<Self, Stopped> {
        let mut trail = Self::new(tour.board().size());
        if let Some(start) = tour.start() {
            trail.begin(start);
        }
        for chunk in tour.moves().chunks(CHUNK) {
            watch.progress(trail.len as f32 / tour.len() as f32)?;
            for &knight_move in chunk {
                trail.push(knight_move);
            }
        }
        Ok(trail)
    }

    /// The rectangle that the trail covers.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How many squares are visited.
    pub fn len(&self) -> usize {
        self.len
    }

    /// The first square.
    pub fn start(&self) -> Option<Square> {
        if self.len > 0 { Some(self.start) } else { None }
    }

    /// The last square, where the knight stands.
    pub fn head(&self) -> Option<Square> {
        if self.len > 0 { Some(self.head) } else { None }
    }

    /// The square's place in the path, counted from 1.
    #[inline]
    pub fn number(&self, square: Square) -> Option<usize> {
        let number = (self.cells[self.size.index(square)] >> MOVE_BITS) as usize;
        if (1..=self.len).contains(&number) { Some(number) } else { None }
    }

    /// The move that led to a square, unless it is the start or unvisited.
    #[inline]
    pub fn arrival(&self, square: Square) -> Option<Move> {
        if self.number(square)? == 1 {
            return None;
        }
        Some(self.stored_move(square))
    }

    /// The move in a square's cell. It means nothing for the start, or for an unvisited square.
    #[inline]
    fn stored_move(&self, square: Square) -> Move {
        Move::from_bits(self.cells[self.size.index(square)] as u8)
    }

    /// The square visited just before this one.
    #[inline]
    pub fn previous(&self, square: Square) -> Option<Square> {
        let arrival = self.arrival(square)?;
        Some(square.after(arrival.reversed()))
    }

    /// The square visited just after this one.
    pub fn next(&self, square: Square) -> Option<Square> {
        self.size.neighbours(square).find(|&next| self.previous(next) == Some(square))
    }

    /// The squares from the head back to the start.
    pub fn backwards(&self) -> impl Iterator<Item = Square> + '_ {
        std::iter::successors(self.head(), |&square| self.previous(square))
    }

    /// Puts the knight on the first square of an empty trail.
    pub fn begin(&mut self, start: Square) {
        self.start = start;
        // No move leads to the start, so any will do.
        self.write(start, Move::ALL[0]);
    }

    /// Puts the knight on its first square, or on one that is a knight's move on.
    pub fn go_to(&mut self, square: Square) {
        match self.head().and_then(|head| Move::between(head, square)) {
            Some(knight_move) => self.push(knight_move),
            None => self.begin(square),
        }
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
        self.cells[self.size.index(square)] = (self.len << MOVE_BITS | arrival.index()) as u32;
    }

    /// Takes the last square off the path.
    #[inline]
    pub fn pop(&mut self) {
        let cell = std::mem::take(&mut self.cells[self.size.index(self.head)]);
        self.len -= 1;
        if self.len > 0 {
            let arrival = Move::from_bits(cell as u8);
            self.head = self.head.after(arrival.reversed());
        }
    }

    /// A Pósa rotation: links the head to `pivot`, an earlier square a knight's move away, and reverses
    /// what came after the pivot. With pivot B, the path A B C D E becomes A B E D C.
    /// Returns the new head. Flipping there again undoes it.
    pub fn flip(&mut self, pivot: Square) -> Square {
        let Some(pivot_number) = self.number(pivot) else { return self.head };
        let Some(arrival) = Move::between(pivot, self.head) else { return self.head };
        self.reverse_after(pivot_number, arrival);
        self.head
    }

    /// Turns the whole path round.
    pub fn reverse(&mut self) {
        self.start = self.head;
        self.reverse_after(0, Move::ALL[0]);
    }

    /// Cuts the path after `kept` squares, and adds the rest again from the old head backwards.
    /// `arrival` leads to the old head.
    fn reverse_after(&mut self, kept: usize, mut arrival: Move) {
        let full_length = self.len;
        let mut square = self.head;
        self.len = kept;
        while self.len < full_length {
            let onward = self.stored_move(square).reversed();
            self.write(square, arrival);
            square = square.after(onward);
            arrival = onward;
        }
    }

    /// Shows only the first `len` squares of a trail made by [`Self::of`]; `head` is the last of them.
    pub fn reveal(&mut self, len: usize, head: Square) {
        self.len = len;
        self.head = head;
    }

    /// The moves from the start to the head.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::with_capacity(self.len);
        moves.extend(self.backwards().map_while(|square| self.arrival(square)));
        moves.reverse();
        moves
    }

    /// The path as a verified tour.
    pub fn to_tour(&self, board: &Board) -> Result<Tour, Fault> {
        let Some(start) = self.start() else { return Ok(Tour::empty(board.clone())) };
        Tour::from_moves(board.clone(), start, self.moves())
    }
}
