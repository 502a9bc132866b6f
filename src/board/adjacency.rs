//! Squares as the numbered vertices of a graph, whose edges are knight's moves.

use super::{Board, Size, Square};

/// Some squares of a board, numbered from 0 in row order.
///
/// It stores no edges. A search lists them once, in the form that is quickest for it.
pub struct Adjacency {
    size: Size,
    squares: Vec<Square>,
    /// The first vertex of each row, and then the number of vertices.
    row_starts: Vec<usize>,
}

impl Adjacency {
    /// Of all the board's squares.
    pub fn of(board: &Board) -> Self {
        Self::of_part(board.size(), board.squares().collect())
    }

    /// Of some squares, which must be in row order.
    pub fn of_part(size: Size, squares: Vec<Square>) -> Self {
        let first_vertex_of = |row: u16| squares.partition_point(|square| square.row() < row);
        let row_starts = (0..=size.rows()).map(first_vertex_of).collect();
        Self { size, squares, row_starts }
    }

    /// The square of each vertex.
    #[inline]
    pub fn squares(&self) -> &[Square] {
        &self.squares
    }

    pub fn vertices(&self) -> std::ops::Range<usize> {
        0..self.squares.len()
    }

    /// The vertex of a square, if it is one of these.
    #[inline]
    pub fn vertex(&self, square: Square) -> Option<usize> {
        let row = usize::from(square.row());
        let row_start = *self.row_starts.get(row)?;
        let row_end = *self.row_starts.get(row + 1)?;
        let place_in_row = self.squares[row_start..row_end].binary_search(&square).ok()?;
        Some(row_start + place_in_row)
    }

    /// The vertices a knight's move away, in the default move order.
    pub fn neighbours(&self, vertex: usize) -> impl Iterator<Item = usize> + '_ {
        self.size.neighbours(self.squares[vertex]).filter_map(|square| self.vertex(square))
    }
}
