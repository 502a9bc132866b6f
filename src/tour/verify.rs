//! The check that every path passes before it becomes a [`Tour`](super::Tour).

use super::STRETCH;
use crate::board::{Board, Move, Size, Square};
use crate::stop::{Stopped, Watch};

/// The first thing wrong with a path.
///
/// ```
/// use knights_tour::{Board, FaultKind, Size, Square, Tour};
///
/// let there_and_back = [Square::new(0, 0), Square::new(2, 1), Square::new(0, 0)];
/// let fault = Tour::from_squares(Board::new(Size::CHESS), there_and_back).unwrap_err();
/// assert_eq!(fault.kind(), FaultKind::VisitedBefore { number: 1 });
/// assert_eq!((fault.number(), fault.square()), (3, Square::new(0, 0)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.counted_from(1))]
pub struct Fault {
    number: usize,
    square: Square,
    size: Size,
    kind: FaultKind,
}

/// The ways in which a square can break the rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FaultKind {
    /// It is not a knight's move from the square before it.
    NoKnightMove {
        /// The square before it.
        from: Square,
    },
    /// The path has been there already.
    VisitedBefore {
        /// The place in the path of the first visit, counted from 1.
        number: usize,
    },
    /// It is a hole.
    Hole,
    /// It lies outside the board's rectangle.
    OffBoard,
}

impl Fault {
    /// Which rule is broken.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// The place in the path of the square at fault, counted from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The square at fault, which may lie off the board.
    pub fn square(&self) -> Square {
        self.square
    }

    /// The message, for a path whose first square has the number `first`.
    pub(crate) fn counted_from(&self, first: usize) -> String {
        let (name, number) = (self.size.name(self.square), self.number + first - 1);
        match self.kind {
            FaultKind::NoKnightMove { .. } if !self.size.contains(self.square) => {
                format!(
                    "{} to {number} is not a knight's move, and leaves the {} board",
                    number - 1,
                    self.size
                )
            }
            FaultKind::NoKnightMove { from } => format!(
                "{} to {number} is not a knight's move ({} to {name})",
                number - 1,
                self.size.name(from)
            ),
            FaultKind::VisitedBefore { number: before } => {
                format!("{name} is visited twice, as {} and as {number}", before + first - 1)
            }
            FaultKind::Hole => format!("square {number} of the path, {name}, is a hole"),
            FaultKind::OffBoard => format!("square {number} of the path is off the {} board", self.size),
        }
    }

    pub(super) fn no_knight_move(board: &Board, number: usize, from: Square, to: Square) -> Self {
        let kind = if from == to {
            FaultKind::VisitedBefore { number: number - 1 }
        } else {
            FaultKind::NoKnightMove { from }
        };
        Self { number, square: to, size: board.size(), kind }
    }

    /// The fault of the last square that `moves` reach, which is not free.
    #[cold]
    fn not_free(board: &Board, start: Square, moves: &[Move]) -> Self {
        let path = start.path(moves);
        let (number, square) = (1..).zip(path.clone()).last().unwrap_or((1, start));
        let kind = if !board.size().contains(square) {
            FaultKind::OffBoard
        } else if !board.contains(square) {
            FaultKind::Hole
        } else {
            FaultKind::VisitedBefore { number: 1 + path.take_while(|&earlier| earlier != square).count() }
        };
        Self { number, square, size: board.size(), kind }
    }
}

/// Follows the moves, and returns the last square if every square on the way was free.
pub(super) fn walk(
    board: &Board,
    start: Square,
    moves: &[Move],
    watch: &mut impl Watch,
) -> Result<Result<Square, Fault>, Stopped> {
    if !board.contains(start) {
        return Ok(Err(Fault::not_free(board, start, &[])));
    }
    let mut taken = Taken::new(board);
    let strides = Move::ALL
        .map(Move::offset)
        .map(|(down, right)| isize::from(down) * taken.width as isize + isize::from(right));
    let mut here = taken.index(start);
    taken.take(here);

    for (before, stretch) in (0..).step_by(STRETCH).zip(moves.chunks(STRETCH)) {
        if before > 0 {
            watch.check()?;
        }
        let fault = stretch.iter().position(|knight_move| {
            here = here.wrapping_add_signed(strides[knight_move.index()]);
            !taken.take(here)
        });
        if let Some(index) = fault {
            return Ok(Err(Fault::not_free(board, start, &moves[..=before + index])));
        }
    }
    Ok(Ok(Square::new((here / taken.width - MARGIN) as u16, (here % taken.width - MARGIN) as u16)))
}

/// A knight that leaves the board lands within this many squares of it.
const MARGIN: usize = 2;

/// A bit for each square. Holes and a margin start out taken, so one test covers every fault.
struct Taken {
    words: Vec<u64>,
    width: usize,
}

impl Taken {
    fn new(board: &Board) -> Self {
        let [height, width] =
            [board.size().rows(), board.size().cols()].map(|side| usize::from(side) + 2 * MARGIN);
        let mut taken = Self { words: vec![0; (height * width).div_ceil(64)], width };
        let above_and_below = (0..MARGIN * width).flat_map(|index| [index, height * width - 1 - index]);
        let left_and_right = (1..height).flat_map(|row| row * width - MARGIN..row * width + MARGIN);
        for index in above_and_below.chain(left_and_right) {
            taken.take(index);
        }
        for hole in board.holes() {
            taken.take(taken.index(hole));
        }
        taken
    }

    fn index(&self, square: Square) -> usize {
        (usize::from(square.row()) + MARGIN) * self.width + usize::from(square.col()) + MARGIN
    }

    /// Marks a square, and returns whether it was free.
    #[inline]
    fn take(&mut self, index: usize) -> bool {
        let (word, bit) = (&mut self.words[index / 64], 1 << (index % 64));
        let was_free = *word & bit == 0;
        *word |= bit;
        was_free
    }
}
