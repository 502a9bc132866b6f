//! The board as the classic strategies see it.

use crate::board::{Move, MoveOrder, Square};
use crate::solve::Problem;

/// A place in a [`Grid`].
pub type Cell = usize;

/// No knight's move goes farther than this in any direction.
const MARGIN: usize = 2;

/// The board in one array, with a margin that is never free, so that moves need no edge test.
pub struct Grid<'a> {
    problem: &'a Problem,
    free: Vec<bool>,
    width: usize,
    strides: [isize; 8],
    /// The given end, which is kept for the last move.
    end: Option<Cell>,
    unvisited: usize,
}

impl<'a> Grid<'a> {
    /// A grid with no square visited.
    pub fn new(problem: &'a Problem) -> Self {
        let board = problem.board();
        let (rows, cols) = (board.size().rows(), usize::from(board.size().cols()));
        let width = cols + 2 * MARGIN;
        let stride = |(down, right): (i8, i8)| isize::from(down) * width as isize + isize::from(right);
        let mut grid = Self {
            problem,
            free: vec![false; (usize::from(rows) + 2 * MARGIN) * width],
            width,
            strides: Move::ALL.map(Move::offset).map(stride),
            end: None,
            unvisited: board.square_count(),
        };
        for row in 0..rows {
            let first = grid.cell(Square::new(row, 0));
            grid.free[first..first + cols].fill(true);
        }
        for hole in board.holes() {
            let hole = grid.cell(hole);
            grid.free[hole] = false;
        }
        grid.end = problem.end().map(|end| grid.cell(end));
        grid
    }

    pub fn cell(&self, square: Square) -> Cell {
        (usize::from(square.row()) + MARGIN) * self.width + usize::from(square.col()) + MARGIN
    }

    pub fn square(&self, cell: Cell) -> Square {
        Square::new((cell / self.width - MARGIN) as u16, (cell % self.width - MARGIN) as u16)
    }

    /// For each free cell, the moves to other free cells, in order, and where they land.
    pub fn moves_by_cell(&self, order: MoveOrder) -> Vec<Vec<(Move, Cell)>> {
        let moves_from = |cell: Cell| {
            let moves =
                order.moves().into_iter().map(|knight_move| (knight_move, self.after(cell, knight_move)));
            moves.filter(|&(_, next)| self.free[next]).collect()
        };
        (0..self.free.len()).map(|cell| if self.free[cell] { moves_from(cell) } else { Vec::new() }).collect()
    }

    /// Where a move lands.
    #[inline]
    pub fn after(&self, cell: Cell, knight_move: Move) -> Cell {
        cell.wrapping_add_signed(self.strides[knight_move.index()])
    }

    /// Whether the cell is a square that has not been visited.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.free[cell]
    }

    /// Whether the knight may go to this cell now.
    #[inline]
    pub fn can_visit(&self, cell: Cell) -> bool {
        self.free[cell] && (self.end != Some(cell) || self.unvisited == 1)
    }

    #[inline]
    pub fn visit(&mut self, cell: Cell) {
        self.free[cell] = false;
        self.unvisited -= 1;
    }

    #[inline]
    pub fn leave(&mut self, cell: Cell) {
        self.free[cell] = true;
        self.unvisited += 1;
    }

    /// Whether every square is visited, and the tour may end on `last`.
    #[inline]
    pub fn is_toured(&self, last: Cell) -> bool {
        self.unvisited == 0 && self.problem.may_end_on(self.square(last))
    }

    /// The unvisited cells a knight's move away.
    #[inline]
    pub fn exits(&self, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
        let neighbours = Move::ALL.into_iter().map(move |knight_move| self.after(cell, knight_move));
        neighbours.filter(|&next| self.free[next])
    }
}
