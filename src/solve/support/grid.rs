//! The board as the classic strategies see it.

use crate::board::{Board, Move, MoveOrder, Square};
use crate::solve::{Problem, Surroundings};

/// A place in a [`Grid`].
pub type Cell = usize;

/// No knight's move goes farther than this in any direction.
const MARGIN: usize = 2;

/// The board in one array, with a margin that is never free, so that moves need no edge test.
pub struct Grid<'a> {
    problem: &'a Problem,
    free: Vec<bool>,
    width: usize,
    /// For each move, how far it goes along the array.
    strides: [isize; 8],
    /// The given end, which is kept for the last move.
    end: Option<Cell>,
    unvisited: usize,
}

impl<'a> Grid<'a> {
    /// A grid with no square visited.
    pub fn new(problem: &'a Problem) -> Self {
        let board = problem.board();
        let rows = board.size().rows();
        let cols = usize::from(board.size().cols());
        let width = cols + 2 * MARGIN;
        let height = usize::from(rows) + 2 * MARGIN;
        let stride = |knight_move: Move| {
            let (down, right) = knight_move.offset();
            isize::from(down) * width as isize + isize::from(right)
        };
        let mut grid = Self {
            problem,
            free: vec![false; height * width],
            width,
            strides: Move::ALL.map(stride),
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

    /// How many cells there are, with the margin.
    pub fn len(&self) -> usize {
        self.free.len()
    }

    pub fn unvisited(&self) -> usize {
        self.unvisited
    }

    pub fn cell(&self, square: Square) -> Cell {
        let row = usize::from(square.row()) + MARGIN;
        let col = usize::from(square.col()) + MARGIN;
        row * self.width + col
    }

    #[inline]
    pub fn square(&self, cell: Cell) -> Square {
        let row = cell / self.width - MARGIN;
        let col = cell % self.width - MARGIN;
        Square::new(row as u16, col as u16)
    }

    /// For each free cell, the moves to other free cells, in order, and where they land.
    pub fn moves_by_cell(&self, order: MoveOrder) -> Vec<Vec<(Move, Cell)>> {
        let mut by_cell = vec![Vec::new(); self.free.len()];
        for (cell, moves) in by_cell.iter_mut().enumerate() {
            if !self.free[cell] {
                continue;
            }
            for knight_move in order.moves() {
                let next = self.after(cell, knight_move);
                if self.free[next] {
                    moves.push((knight_move, next));
                }
            }
        }
        by_cell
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

    /// The given end, as long as it is kept for a later move.
    #[inline]
    pub fn reserved(&self) -> Option<Cell> {
        if self.unvisited == 1 { None } else { self.end }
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

impl Surroundings for Grid<'_> {
    type Place = Cell;

    #[inline]
    fn board(&self) -> &Board {
        self.problem.board()
    }

    #[inline]
    fn square(&self, cell: Cell) -> Square {
        Grid::square(self, cell)
    }

    #[inline]
    fn visited(&self) -> usize {
        self.board().square_count() - self.unvisited
    }

    #[inline]
    fn exits(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Grid::exits(self, cell)
    }
}
