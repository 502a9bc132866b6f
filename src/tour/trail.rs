//! A path that can be looked up by square and changed at its end.

use super::{Fault, STRETCH, Tour};
use crate::board::{Board, Move, Size, Square};
use crate::stop::{Stopped, Watch};

/// A path written on the board: each square holds its number and the move that led to it.
///
/// Drawing part of a huge path therefore costs only the squares in view. A trail trusts the
/// moves it is given; [`Trail::to_tour`] verifies them.
#[derive(Clone, Debug)]
pub struct Trail {
    size: Size,
    /// `number << 3 | move`, or 0. A number above `len` is a square that a replay has yet to reach.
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
    #[cfg(feature = "gui")]
    pub fn resident(size: Size, watch: &mut impl Watch) -> Result<Self, Stopped> {
        let mut trail = Self::new(size);
        for stretch in trail.cells.chunks_mut(STRETCH) {
            watch.check()?;
            std::hint::black_box(stretch).fill(0);
        }
        Ok(trail)
    }

    /// The trail of a whole tour.
    pub fn of(tour: &Tour, watch: &mut impl Watch) -> Result<Self, Stopped> {
        let mut trail = Self::new(tour.board().size());
        if let Some(start) = tour.start() {
            trail.begin(start);
        }
        for stretch in tour.moves().chunks(STRETCH) {
            watch.progress(trail.len as f32 / tour.len() as f32)?;
            for &knight_move in stretch {
                trail.push(knight_move);
            }
        }
        Ok(trail)
    }

    pub fn size(&self) -> Size {
        self.size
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
        self.write(start, Move::ALL[0]);
    }

    /// Puts the knight on its first square, or on one that is a knight's move on.
    #[cfg(feature = "gui")]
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
        self.cells[self.size.index(square)] = (self.len << 3 | arrival.index()) as u32;
    }

    /// Takes the last square off the path.
    #[inline]
    #[cfg(feature = "gui")]
    pub fn pop(&mut self) {
        let cell = std::mem::take(&mut self.cells[self.size.index(self.head)]);
        self.len -= 1;
        if self.len > 0 {
            self.head = self.head.after(Move::from_bits(cell as u8).reversed());
        }
    }

    /// Links the head to `pivot`, an earlier square a knight's move away, and reverses what came
    /// after the pivot. Returns the new head. Flipping there again undoes it.
    pub fn flip(&mut self, pivot: Square) -> Square {
        let (mut square, len) = (self.head, self.len);
        if let (Some(number), Some(mut arrival)) = (self.number(pivot), Move::between(pivot, square)) {
            self.len = number;
            while self.len < len {
                let onward = Move::from_bits(self.cells[self.size.index(square)] as u8).reversed();
                self.write(square, arrival);
                square = square.after(onward);
                arrival = onward;
            }
        }
        self.head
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
    #[cfg_attr(not(feature = "gui"), expect(dead_code))]
    pub fn to_tour(&self, board: &Board) -> Result<Tour, Fault> {
        let Some(start) = self.start() else { return Ok(Tour::empty(board.clone())) };
        Tour::from_moves(board.clone(), start, self.moves())
    }
}
