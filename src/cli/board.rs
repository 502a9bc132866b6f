//! The options that describe a board.

use std::path::PathBuf;

use clap::Args;

use super::Failure;
use super::read::read_mask;
use crate::board::{Board, Size, Square};
use crate::solve::Problem;

#[derive(Args)]
pub struct BoardArgs {
    /// 8, or 5x6 for 5 rows and 6 columns
    #[arg(value_name = "BOARD", required_unless_present = "mask")]
    pub size: Option<Size>,
    #[command(flatten)]
    pub mask: MaskArgs,
    /// A square to leave out; may be given many times
    #[arg(long = "hole", value_name = "SQUARE")]
    pub holes: Vec<String>,
}

#[derive(Args)]
pub struct MaskArgs {
    /// A drawing of the board, with . for squares, # for holes and S for the start
    #[arg(id = "mask", long, value_name = "FILE")]
    pub file: Option<PathBuf>,
    /// Swap the mask's squares and holes, and keep its start
    #[arg(long, requires = "mask")]
    pub invert_mask: bool,
}

/// Where a tour starts if neither the arguments nor the mask say.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DefaultStart {
    FirstSquare,
    Anywhere,
}

impl BoardArgs {
    /// A tour of the board between the squares that are named. The start may be `any`.
    pub fn problem(
        &self,
        start: Option<&str>,
        end: Option<&str>,
        default_start: DefaultStart,
    ) -> Result<Problem, Failure> {
        let (board, marked_start) = self.board()?;
        let size = board.size();
        let start = match start {
            Some(name) if name.eq_ignore_ascii_case("any") => None,
            Some(name) => Some(size.parse_square(name)?),
            None if default_start == DefaultStart::FirstSquare => marked_start.or(board.squares().next()),
            None => marked_start,
        };
        let end = end.map(|name| size.parse_square(name)).transpose()?;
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
        Ok((Board::with_holes(size, holes)?, start))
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
