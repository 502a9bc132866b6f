//! The check that every path passes before it becomes a [`Tour`](super::Tour).

use super::CHUNK;
use crate::board::{Board, Move, Phrase, Size, Square, phrase};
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
#[error("{}", self.phrase())]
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

    /// The message.
    pub(crate) fn phrase(&self) -> Phrase {
        let size = self.size;
        let name = Phrase::square(size, self.square);
        let number = Phrase::number(self.number);
        match self.kind {
            FaultKind::NoKnightMove { from } => {
                let step =
                    phrase![Phrase::number(self.number - 1), " to ", number, " is not a knight's move"];
                if size.contains(self.square) {
                    phrase![step, " (", Phrase::square(size, from), " to ", name, ")"]
                } else {
                    phrase![step, format!(", and leaves the {size} board")]
                }
            }
            FaultKind::VisitedBefore { number: before } => {
                phrase![name, " is visited twice, as ", Phrase::number(before), " and as ", number]
            }
            FaultKind::Hole => phrase!["square ", number, " of the path, ", name, ", is a hole"],
            FaultKind::OffBoard => {
                phrase!["square ", number, format!(" of the path is off the {size} board")]
            }
        }
    }

    /// The fault of a step that no knight can make. Staying on a square counts as visiting it twice.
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
        let number = moves.len() + 1;
        let square = path.clone().last().unwrap_or(start);
        let kind = if !board.size().contains(square) {
            FaultKind::OffBoard
        } else if !board.contains(square) {
            FaultKind::Hole
        } else {
            let before_first_visit = path.take_while(|&earlier| earlier != square).count();
            FaultKind::VisitedBefore { number: before_first_visit + 1 }
        };
        Self { number, square, size: board.size(), kind }
    }
}

/// Follows the moves, and returns the last square if every square on the way was free.
pub(super) fn walk(
    board: &Board,
    start: Square,
    moves: &[Move],
    watch: &mut dyn Watch,
) -> Result<Result<Square, Fault>, Stopped> {
    if !board.contains(start) {
        return Ok(Err(Fault::not_free(board, start, &[])));
    }
    let mut taken = Taken::new(board);
    let strides = Move::ALL.map(|knight_move| taken.stride(knight_move));
    let mut here = taken.index(start);
    taken.take(here);

    let mut moves_before = 0;
    for chunk in moves.chunks(CHUNK) {
        if moves_before > 0 {
            watch.check()?;
        }
        // In a debug build, `position` is much faster here than a `for` loop with `enumerate`.
        let first_fault = chunk.iter().position(|knight_move| {
            here = here.wrapping_add_signed(strides[knight_move.index()]);
            let was_free = taken.take(here);
            !was_free
        });
        if let Some(index) = first_fault {
            let moves_made = &moves[..=moves_before + index];
            return Ok(Err(Fault::not_free(board, start, moves_made)));
        }
        moves_before += chunk.len();
    }
    Ok(Ok(taken.square(here)))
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
        let height = usize::from(board.size().rows()) + 2 * MARGIN;
        let width = usize::from(board.size().cols()) + 2 * MARGIN;
        let area = height * width;
        let mut taken = Self { words: vec![0; area.div_ceil(64)], width };
        // The margins above and below.
        for index in 0..MARGIN * width {
            taken.take(index);
            taken.take(area - 1 - index);
        }
        // One row's right margin and the next row's left margin lie side by side.
        for row in 1..height {
            let row_start = row * width;
            for index in row_start - MARGIN..row_start + MARGIN {
                taken.take(index);
            }
        }
        for hole in board.holes() {
            taken.take(taken.index(hole));
        }
        taken
    }

    fn index(&self, square: Square) -> usize {
        (usize::from(square.row()) + MARGIN) * self.width + usize::from(square.col()) + MARGIN
    }

    /// The inverse of [`Self::index`].
    fn square(&self, index: usize) -> Square {
        let row = index / self.width - MARGIN;
        let col = index % self.width - MARGIN;
        Square::new(row as u16, col as u16)
    }

    /// What a move adds to an index.
    fn stride(&self, knight_move: Move) -> isize {
        let (down, right) = knight_move.offset();
        isize::from(down) * self.width as isize + isize::from(right)
    }

    /// Marks a square, and returns whether it was free.
    #[inline]
    fn take(&mut self, index: usize) -> bool {
        let word = &mut self.words[index / 64];
        let bit = 1 << (index % 64);
        let was_free = *word & bit == 0;
        *word |= bit;
        was_free
    }
}
