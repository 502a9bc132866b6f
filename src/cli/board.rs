//! The board that the arguments describe.

use super::args::BoardArgs;
use super::exit::Failure;
use super::read::read_mask;
use crate::board::{Board, Size, Square};
use crate::tour::Tour;

impl BoardArgs {
    /// The board, and the start that its mask marks.
    pub fn board(&self) -> Result<(Board, Option<Square>), Failure> {
        let drawn = match &self.mask {
            Some(path) => read_mask(path)?,
            None => Tour::empty(Board::new(self.size.unwrap_or(Size::CHESS))),
        };
        let size = drawn.board().size();
        if let Some(asked) = self.size
            && asked != size
        {
            return Err(Failure::trouble(format!("the mask is {size}, not {asked}")));
        }

        let mut holes: Vec<Square> = drawn.board().holes().collect();
        for name in &self.holes {
            holes.push(size.parse_square(name)?);
        }
        let board = Board::with_holes(size, holes)?;
        Ok((board, drawn.start()))
    }
}
