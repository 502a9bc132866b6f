//! The board that the arguments describe.

use super::args::{BoardArgs, MaskArgs};
use super::exit::Failure;
use super::read::read_mask;
use crate::board::{Board, Size, Square};
use crate::solve::Problem;

/// Where a tour starts if neither the arguments nor the mask say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unstated {
    FirstSquare,
    Anywhere,
}

impl BoardArgs {
    /// A tour of the board between the squares that are named. The start may be `any`.
    pub fn problem(
        &self,
        start: Option<&str>,
        end: Option<&str>,
        unstated: Unstated,
    ) -> Result<Problem, Failure> {
        let (board, marked_start) = self.board()?;
        let size = board.size();
        let start = match start {
            Some(name) if name.eq_ignore_ascii_case("any") => None,
            Some(name) => Some(size.parse_square(name)?),
            None if unstated == Unstated::FirstSquare => marked_start.or(board.squares().next()),
            None => marked_start,
        };
        let end = match end {
            Some(name) => Some(size.parse_square(name)?),
            None => None,
        };
        let problem = match start {
            Some(start) => Problem::new(board, start)?,
            None => Problem::from_any_start(board)?,
        };
        Ok(problem.ending_on(end)?)
    }

    /// The board, and the start that its mask marks.
    pub fn board(&self) -> Result<(Board, Option<Square>), Failure> {
        let (drawn, start) = drawn_board(self.size, &self.mask)?;
        let size = drawn.size();
        let mut holes: Vec<Square> = drawn.holes().collect();
        for name in &self.holes {
            holes.push(size.parse_square(name)?);
        }
        let board = Board::with_holes(size, holes)?;
        Ok((board, start))
    }
}

/// The mask's board and start, or else a full board of the size that was asked for.
pub fn drawn_board(asked: Option<Size>, mask: &MaskArgs) -> Result<(Board, Option<Square>), Failure> {
    let Some(path) = &mask.file else { return Ok((Board::new(asked.unwrap_or(Size::CHESS)), None)) };
    let drawn = read_mask(path)?;
    let size = drawn.board().size();
    if let Some(asked) = asked
        && asked != size
    {
        return Err(Failure::trouble(format!("the mask is {size}, not {asked}")));
    }
    let start = drawn.start();
    let board = if mask.invert_mask { drawn.board().inverted(start)? } else { drawn.board().clone() };
    Ok((board, start))
}
