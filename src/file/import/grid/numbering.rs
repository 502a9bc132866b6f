//! A table's numbers as a path.

use super::entry::{Content, Entry};
use super::rows::Row;
use super::table::EntryTable;
use crate::board::{Board, Move, Phrase, Size, Square, phrase};
use crate::file::ReadError;
use crate::file::import::reading::{Miscount, Reading};
use crate::words::{counted, grouped, listed, quoted};

/// With fewer numbers than this, a table with words in it is taken for prose, not for a broken grid.
const FEWEST_OF_A_BROKEN_GRID: usize = 8;

/// The path in a table that was made of `rows`. `None` if its numbers do not look like a count of moves.
pub fn read(table: &EntryTable, rows: &[Row]) -> Result<Option<Reading>, ReadError> {
    let Some(mut grid) = NumberedGrid::new(table) else { return Ok(None) };
    if !grid.counts_moves() {
        return Ok(None);
    }
    if let Some(error) = grid.stray_words(rows) {
        return if grid.numbered.len() >= FEWEST_OF_A_BROKEN_GRID { Err(error) } else { Ok(None) };
    }
    let on_zeros = grid.interpret_zeros();
    grid.place_knight();

    let board = Board::with_holes(grid.size, grid.squares_with(Content::Hole))?;
    let remarks = [on_zeros, grid.remark_on_blanks(), grid.remark_on_holes()];
    Ok(Some(Reading {
        board,
        squares: grid.numbered.iter().map(|&(_, square)| square).collect(),
        numbers: grid.numbered.iter().map(|&(number, _)| number as usize).collect(),
        miscount: grid.miscount(),
        span: rows[0].span().start..rows[rows.len() - 1].span().end,
        remarks: remarks.into_iter().flatten().collect(),
    }))
}

struct NumberedGrid<'a> {
    table: &'a EntryTable<'a>,
    size: Size,
    /// The squares by number. Zeros are left out until it is known what they mean.
    numbered: Vec<(u32, Square)>,
}

impl<'a> NumberedGrid<'a> {
    fn new(table: &'a EntryTable) -> Option<Self> {
        let size = Size::from_wide(table.len() as u64, table[0].len() as u64).ok()?;
        let mut grid = Self { table, size, numbered: Vec::new() };
        for (square, cell) in grid.cells() {
            if let Some(number @ 1..) = cell.number() {
                grid.numbered.push((number, square));
            }
        }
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

    /// Whether the numbers could be those of a path. A mask has nothing above 1,
    /// and in other tables most numbers are repeats, or higher than a path can reach.
    fn counts_moves(&self) -> bool {
        let has_a_move = match self.highest() {
            0 => false,
            1 => self.numbered.len() == 1 && self.squares_with(Content::Number(0)).count() == 1,
            _ => true,
        };
        let is_one_line = self.size.rows() == 1 || self.size.cols() == 1;
        let by_number = self.numbered.chunk_by(|(one, _), (next, _)| one == next);
        let distinct_numbers = by_number.map(|squares| squares[0].0 as usize);
        let within_reach = distinct_numbers.filter(|&number| number <= self.size.area()).count();
        has_a_move && !is_one_line && 2 * within_reach > self.numbered.len()
    }

    /// The error for cells that hold words, if any do.
    fn stray_words(&self, rows: &[Row]) -> Option<ReadError> {
        let strays: Vec<(Square, &Entry)> = self.cells().filter(|(_, cell)| cell.is_word()).take(4).collect();
        let (first, _) = strays.first()?;
        // A board that was printed on one line has more rows than its text.
        let row = usize::from(first.row()).min(rows.len() - 1);
        let line = rows[row].segment.line;
        let words = listed(strays.iter().map(|(_, cell)| quoted(cell.text)));
        let cause = format!("a cell must be a number, a hole (#) or unvisited (.), not {words}");
        Some(ReadError::on_line(line, cause))
    }

    /// Whether a knight can move from this square to the one with the lowest number.
    fn leads_to_first(&self, from: Square) -> bool {
        let (_, first) = self.numbered[0];
        Move::between(from, first).is_some()
    }

    /// A lone 0 starts the count if it can. Otherwise zeros are squares that were never reached.
    /// Returns a remark that says which.
    fn interpret_zeros(&mut self) -> Option<Phrase> {
        let mut zeros = self.squares_with(Content::Number(0));
        let zero = zeros.next()?;
        if zeros.next().is_some() {
            return Some("The zeros were read as unvisited squares.".into());
        }
        let name = Phrase::square(self.size, zero);
        if !self.leads_to_first(zero) {
            return Some(phrase![
                "The 0 on ",
                name,
                " is no knight's move from the 1, so it was read as unvisited."
            ]);
        }
        self.numbered.insert(0, (0, zero));
        Some(phrase!["The 0 on ", name, " was read as the start."])
    }

    fn remark_on_blanks(&self) -> Option<Phrase> {
        let has_blanks = self.cells().any(|(_, cell)| !cell.is_filled());
        if !has_blanks {
            return None;
        }
        Some("Empty cells were read as unvisited. Mark holes with #.".into())
    }

    fn remark_on_holes(&self) -> Option<Phrase> {
        let is_unusual_hole = |cell: &&Entry| cell.content == Content::Hole && !cell.text.starts_with('#');
        let hole = self.table.iter().flatten().find(is_unusual_hole)?;
        let mark = quoted(hole.text);
        Some(
            format!("Cells marked {mark} were read as holes. Mark unvisited squares with a full stop.")
                .into(),
        )
    }

    /// The knight's picture stands at the start, or else at the end.
    fn place_knight(&mut self) {
        let Some(knight) = self.squares_with(Content::Knight).next() else { return };
        let (lowest, _) = self.numbered[0];
        let is_start = lowest == 2 || (lowest > 0 && self.leads_to_first(knight));
        if is_start {
            self.numbered.insert(0, (lowest - 1, knight));
        } else {
            self.numbered.push((self.highest().saturating_add(1), knight));
        }
    }

    /// The first number that is missing or stands twice.
    fn miscount(&self) -> Option<Miscount> {
        let (lowest, _) = self.numbered[0];
        let first_number = lowest.min(1);
        for (index, &(number, square)) in self.numbered.iter().enumerate() {
            let expected = first_number + index as u32;
            if number == expected {
                continue;
            }
            if let Some(&(previous_number, previous_square)) = self.numbered[..index].last()
                && previous_number == number
            {
                let one = Phrase::square(self.size, previous_square);
                let other = Phrase::square(self.size, square);
                // The first of the two may be the wrong one, so neither counts.
                let message = phrase![format!("{number} stands on both "), one, " and ", other];
                return Some(Miscount { after: index - 1, message });
            }
            return Some(Miscount { after: index, message: self.message_on_missing(expected).into() });
        }
        None
    }

    fn message_on_missing(&self, number: u32) -> String {
        let mut message = format!("no square has the number {number}");
        if self.highest() as usize > self.size.area() {
            let highest = grouped(self.highest());
            let cells = counted(self.size.area(), "cell");
            message += &format!(", and the numbers run to {highest} in a grid of {cells}");
        }
        message
    }
}
