//! A table's numbers as a path.

use super::entry::{Content, Entry};
use super::rows::Row;
use super::table::EntryTable;
use crate::board::{Board, Move, Size, Square};
use crate::file::ReadError;
use crate::file::import::reading::{Miscount, Reading};
use crate::words::{counted, grouped, listed, quoted};

/// With fewer numbers than this, a table with words in it is taken for chatter, not for a broken grid.
const FEWEST_OF_A_BROKEN_GRID: usize = 8;

/// The path in a table that was made of `rows`. `None` if its numbers do not look like a count of moves.
pub fn read(table: &EntryTable, rows: &[Row]) -> Result<Option<Reading>, ReadError> {
    let Some(mut grid) = Numbering::new(table).filter(Numbering::counts_moves) else { return Ok(None) };
    if let Some(error) = grid.stray_words(rows) {
        return if grid.numbered.len() >= FEWEST_OF_A_BROKEN_GRID { Err(error) } else { Ok(None) };
    }
    let remarks = [grid.settle_zeros(), grid.remark_on_blanks(), grid.remark_on_holes()];
    grid.place_knight();

    let board = Board::with_holes(grid.size, grid.squares_with(Content::Hole))?;
    let miscount = grid.miscount();
    let (numbers, squares) = grid.numbered.iter().map(|&(number, square)| (number as usize, square)).unzip();
    let span = rows[0].span().start..rows[rows.len() - 1].span().end;
    Ok(Some(Reading {
        board,
        squares,
        numbers,
        miscount,
        span,
        remarks: remarks.into_iter().flatten().collect(),
    }))
}

struct Numbering<'a> {
    table: &'a EntryTable<'a>,
    size: Size,
    /// The squares by number. Zeros are left out until it is known what they mean.
    numbered: Vec<(u32, Square)>,
}

impl<'a> Numbering<'a> {
    fn new(table: &'a EntryTable) -> Option<Self> {
        let size = Size::from_wide(table.len() as u64, table[0].len() as u64).ok()?;
        let mut grid = Self { table, size, numbered: Vec::new() };
        let numbered = grid.cells().filter_map(|(square, cell)| Some((cell.number()?, square)));
        grid.numbered = numbered.filter(|&(number, _)| number > 0).collect();
        grid.numbered.sort_unstable();
        Some(grid)
    }

    fn cells(&self) -> impl Iterator<Item = (Square, &'a Entry<'a>)> + use<'a> {
        self.size.squares().zip(self.table.iter().flatten())
    }

    fn squares_with(&self, content: Content) -> impl Iterator<Item = Square> + use<'a> {
        self.cells().filter(move |(_, cell)| cell.content == content).map(|(square, _)| square)
    }

    fn highest(&self) -> u32 {
        self.numbered.last().map_or(0, |&(number, _)| number)
    }

    /// Masks have nothing above 1. In other tables, most numbers are repeats, or more than a path can reach.
    fn counts_moves(&self) -> bool {
        let by_number = self.numbered.chunk_by(|one, next| one.0 == next.0);
        let within_reach = by_number.filter(|squares| squares[0].0 as usize <= self.size.area()).count();
        let has_a_move = match self.highest() {
            0 => false,
            1 => self.numbered.len() == 1 && self.squares_with(Content::Number(0)).count() == 1,
            _ => true,
        };
        has_a_move && 2 * within_reach > self.numbered.len() && self.size.rows().min(self.size.cols()) > 1
    }

    fn stray_words(&self, rows: &[Row]) -> Option<ReadError> {
        let words = || self.cells().filter(|(_, cell)| cell.is_word());
        let (first, _) = words().next()?;
        let line = rows[usize::from(first.row()).min(rows.len() - 1)].segment.line;
        let words = listed(words().take(4).map(|(_, cell)| quoted(cell.text)));
        let cause = format!("a cell must be a number, a hole (#) or unvisited (.), not {words}");
        Some(ReadError::on_line(line, cause))
    }

    fn leads_to_first(&self, from: Square) -> bool {
        Move::between(from, self.numbered[0].1).is_some()
    }

    /// A lone 0 starts the count if it can. Otherwise zeros are squares that were never reached.
    fn settle_zeros(&mut self) -> Option<String> {
        let mut zeros = self.squares_with(Content::Number(0));
        let (zero, is_lone) = (zeros.next()?, zeros.next().is_none());
        let name = self.size.name(zero);
        Some(if !is_lone {
            "The zeros were read as unvisited squares.".to_owned()
        } else if self.leads_to_first(zero) {
            self.numbered.insert(0, (0, zero));
            format!("The 0 on {name} was read as the start.")
        } else {
            format!("The 0 on {name} is no knight's move from the 1, so it was read as unvisited.")
        })
    }

    fn remark_on_blanks(&self) -> Option<String> {
        self.squares_with(Content::Blank).next()?;
        Some("Empty cells were read as unvisited. Mark holes with #.".to_owned())
    }

    fn remark_on_holes(&self) -> Option<String> {
        let (_, hole) =
            self.cells().find(|(_, cell)| cell.content == Content::Hole && !cell.text.starts_with('#'))?;
        let mark = quoted(hole.text);
        Some(format!("Cells marked {mark} were read as holes. Mark unvisited squares with a full stop."))
    }

    /// The knight's picture stands at the start, or else at the end.
    fn place_knight(&mut self) {
        let Some(knight) = self.squares_with(Content::Knight).next() else { return };
        match self.numbered[0].0 {
            first @ 1.. if first == 2 || self.leads_to_first(knight) => {
                self.numbered.insert(0, (first - 1, knight));
            }
            _ => self.numbered.push((self.highest().saturating_add(1), knight)),
        }
    }

    /// The first number that is missing or stands twice.
    fn miscount(&self) -> Option<Miscount> {
        let first = self.numbered[0].0.min(1);
        let (index, due) =
            (first..).enumerate().zip(&self.numbered).find(|((_, due), (number, _))| number != due)?.0;
        let (number, square) = self.numbered[index];
        let twin =
            index.checked_sub(1).map(|before| self.numbered[before]).filter(|&(before, _)| before == number);
        if let Some((_, twin)) = twin {
            // The first of the two may be the wrong one, so neither counts.
            let message =
                format!("{number} stands on both {} and {}", self.size.name(twin), self.size.name(square));
            return Some(Miscount { after: index - 1, message });
        }
        let mut message = format!("no square has the number {due}");
        if self.highest() as usize > self.size.area() {
            let (highest, cells) = (grouped(self.highest()), counted(self.size.area(), "cell"));
            message += &format!(", and the numbers run to {highest} in a grid of {cells}");
        }
        Some(Miscount { after: index, message })
    }
}
