//! A table's numbers as a path.

use std::ops::Range;

use super::table::{self, Content, Entry, EntryTable};
use crate::board::{Board, Move, Phrase, Size, Square, phrase};
use crate::file::ReadError;
use crate::file::import::reading::{Layout, Miscount, Reading};
use crate::file::import::source::Source;
use crate::words::{counted, grouped, listed, quoted};

/// With fewer numbers than this, a table with words in it is taken for prose, not for a broken grid.
const FEWEST_OF_A_BROKEN_GRID: usize = 8;

/// The path in a table. `None` if its numbers do not look like a count of moves.
pub fn read(source: Source, table: &EntryTable, span: Range<usize>) -> Result<Option<Reading>, ReadError> {
    let Some(mut grid) = NumberedGrid::new(source, table) else { return Ok(None) };
    if !grid.counts_moves() {
        return Ok(None);
    }
    if let Some(error) = grid.stray_words() {
        return if grid.numbered.len() >= FEWEST_OF_A_BROKEN_GRID { Err(error) } else { Ok(None) };
    }
    let on_zeros = grid.interpret_zeros();
    grid.place_knights();

    let board = match grid.given {
        Some(board) => board.clone(),
        None => Board::with_holes(grid.size, grid.holes())?,
    };
    let squares = grid.numbered.iter().map(|&(_, square)| square).collect();
    let mut reading = Reading::new(Layout::Grid, board, squares, span);
    reading.numbers = grid.numbered.iter().map(|&(number, _)| number as usize).collect();
    reading.miscount = grid.miscount();
    reading.looks_like_an_answer = grid.looks_like_an_answer(reading.miscount.is_none());
    reading.remarks.extend(on_zeros);
    match grid.given {
        Some(board) if board.size() != grid.size => {
            let remark = format!("The grid is {}, and the board is {}.", grid.size, board.size());
            reading.remarks.push(remark.into());
        }
        Some(_) => {}
        None => grid.add_remarks_on_marks(&mut reading),
    }
    Ok(Some(reading))
}

struct NumberedGrid<'a> {
    source: Source<'a>,
    table: &'a EntryTable<'a>,
    size: Size,
    /// The board, if it is given, and where the table lies on it.
    given: Option<&'a Board>,
    shift: [u16; 2],
    /// The squares by number. Zeros are left out until it is known what they mean.
    numbered: Vec<(u32, Square)>,
}

impl<'a> NumberedGrid<'a> {
    fn new(source: Source<'a>, table: &'a EntryTable) -> Option<Self> {
        let size = Size::from_wide(table.len() as u64, table[0].len() as u64).ok()?;
        let given = source.given.board.as_ref();
        let shift = given.map_or([0, 0], |board| table::shift(table, size, board));
        let mut grid = Self { source, table, size, given, shift, numbered: Vec::new() };
        for (square, cell) in grid.cells() {
            if let Some(number @ 1..) = cell.number() {
                grid.numbered.push((number, square));
            }
        }
        grid.numbered.sort_unstable();
        Some(grid)
    }

    fn cells(&self) -> impl Iterator<Item = (Square, &'a Entry<'a>)> + use<'a> {
        let [down, across] = self.shift;
        let shifted =
            move |cell: Square| Square::new(cell.row().wrapping_add(down), cell.col().wrapping_add(across));
        self.size.squares().map(shifted).zip(self.table.iter().flatten())
    }

    /// Whether a square may be visited, as far as is known.
    fn is_on_board(&self, square: Square) -> bool {
        self.given.is_none_or(|board| board.contains(square))
    }

    fn mention(&self, square: Square) -> Phrase {
        Phrase::square(self.given.map_or(self.size, Board::size), square)
    }

    fn squares_with(&self, content: Content) -> impl Iterator<Item = Square> + use<'a> {
        self.cells().filter(move |(_, cell)| cell.content == content).map(|(square, _)| square)
    }

    /// A dead end is often printed with dashes or the like, so in marking only `#` is a hole.
    fn holes(&self) -> impl Iterator<Item = Square> + use<'a> {
        let is_marking = self.source.given.is_marking;
        let is_hole =
            move |cell: &Entry| cell.content == Content::Hole && (!is_marking || cell.text.starts_with('#'));
        self.cells().filter(move |(_, cell)| is_hole(cell)).map(|(square, _)| square)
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
        let in_range = distinct_numbers.filter(|&number| number <= self.size.area()).count();
        has_a_move && !is_one_line && 2 * in_range > self.numbered.len()
    }

    /// Whether it is a board with an unbroken count on it, or one that is mostly numbered.
    fn looks_like_an_answer(&self, is_counted_rightly: bool) -> bool {
        let is_board = self.size.rows() >= 3 && self.size.cols() >= 3;
        let is_mostly_numbered = self.size.area() >= 12 && 4 * self.numbered.len() >= 3 * self.size.area();
        is_board && (is_counted_rightly || is_mostly_numbered)
    }

    /// The error for cells that hold words, if any do. On a given board, a mark for "no number" is none.
    fn stray_words(&self) -> Option<ReadError> {
        let words = || self.cells().filter(|&(square, cell)| cell.is_word() && self.is_on_board(square));
        let is_only_word = words().nth(1).is_none();
        let is_stray = |square: Square, text: &str| {
            let is_bad_number = text.contains(|c: char| c.is_ascii_digit()) && !text.starts_with('-');
            let could_be_an_end = self.leads_to_first(square) || self.follows_last(square);
            let could_be_a_number = is_only_word && (could_be_an_end || self.miscount().is_some());
            self.given.is_none() || is_bad_number || could_be_a_number
        };
        let mut strays: Vec<&str> = Vec::new();
        for (square, cell) in words() {
            if strays.len() < 4 && !strays.contains(&cell.text) && is_stray(square, cell.text) {
                strays.push(cell.text);
            }
        }
        let line = self.source.line_of(strays.first()?);
        let words = listed(strays.into_iter().map(quoted));
        let cause = format!("a cell must be a number, a hole (#) or unvisited (.), not {words}");
        Some(ReadError::on_line(line, cause))
    }

    /// Whether a knight can move to this square from the one with the highest number.
    fn follows_last(&self, square: Square) -> bool {
        self.numbered.last().is_some_and(|&(_, last)| Move::between(last, square).is_some())
    }

    /// Whether a knight can move from this square to the one with the lowest number.
    fn leads_to_first(&self, from: Square) -> bool {
        let (_, first) = self.numbered[0];
        Move::between(from, first).is_some()
    }

    /// A lone 0 starts the count if it can. Otherwise zeros are squares that were never reached.
    /// Returns a remark that says which.
    fn interpret_zeros(&mut self) -> Option<Phrase> {
        // Off the board, zeros are padding, but the only one is the start of a tour of a larger board.
        let is_only_zero = self.squares_with(Content::Number(0)).nth(1).is_none();
        let is_beyond = |square: Square| self.given.is_some_and(|board| !board.size().contains(square));
        let counts = |&square: &Square| self.is_on_board(square) || (is_only_zero && is_beyond(square));
        let zeros = self.squares_with(Content::Number(0)).filter(counts);
        let zeros: Vec<Square> = zeros.take(2).collect();
        let zero = *zeros.first()?;
        if zeros.len() > 1 {
            return Some("The zeros were read as unvisited squares.".into());
        }
        let name = self.mention(zero);
        let is_asked_to_start_on_1 = self.source.given.start == Some(self.numbered[0].1);
        // A table of two digits a cell writes 100 as 00.
        let could_be_100 = self.highest() == 99
            && self.follows_last(zero)
            && self.cells().any(|(_, cell)| cell.text == "00");
        if could_be_100 && (is_asked_to_start_on_1 || !self.leads_to_first(zero)) {
            self.numbered.push((100, zero));
            return Some(phrase!["The 00 on ", name, " was read as 100."]);
        }
        if !self.leads_to_first(zero) {
            let why = " is no knight's move from the 1, so it was read as unvisited.";
            return Some(phrase!["The 0 on ", name, why]);
        }
        if is_asked_to_start_on_1 {
            return Some(phrase!["The 1 is on the start, so the 0 on ", name, " was read as unvisited."]);
        }
        self.numbered.insert(0, (0, zero));
        Some(phrase!["The 0 on ", name, " was read as the start."])
    }

    /// Adds what was assumed about empty cells, and about holes that have another mark than ours.
    fn add_remarks_on_marks(&self, reading: &mut Reading) {
        if self.cells().any(|(_, cell)| !cell.is_filled()) {
            reading.remarks.push("Empty cells were read as unvisited. Mark holes with #.".into());
        }
        let is_unusual_hole = |cell: &&Entry| cell.content == Content::Hole && !cell.text.starts_with('#');
        let Some(hole) = self.table.iter().flatten().find(is_unusual_hole) else { return };
        let mark = quoted(hole.text);
        if self.source.given.is_marking {
            let advice = "if they are holes, mark them with #, or state the board with a mask";
            reading.advice = Some(format!("cells marked {mark} were read as unvisited: {advice}").into());
        } else {
            let remark =
                format!("Cells marked {mark} were read as holes. Mark unvisited squares with a full stop.");
            reading.remarks.push(remark.into());
        }
    }

    /// A knight's picture stands at the start, or else at the end. Of two, one stands at each.
    fn place_knights(&mut self) {
        let knights = self.squares_with(Content::Knight).filter(|&square| self.is_on_board(square));
        let mut knights: Vec<Square> = knights.take(2).collect();
        if let [one, other] = knights[..]
            && !(self.leads_to_first(one) && self.follows_last(other))
        {
            knights.reverse();
        }
        let (lowest, _) = self.numbered[0];
        let Some(&first) = knights.first() else { return };
        let is_only_an_end =
            lowest == 1 && knights.len() == 1 && self.follows_last(first) && self.is_marked_as_end(first);
        if lowest == 2 || (lowest > 0 && self.leads_to_first(first) && !is_only_an_end) {
            self.numbered.insert(0, (lowest - 1, first));
            knights.remove(0);
        }
        if let Some(&last) = knights.last() {
            self.numbered.push((self.highest().saturating_add(1), last));
        }
    }

    /// Whether the word on a square, or else the given start, says that the path does not begin there.
    fn is_marked_as_end(&self, square: Square) -> bool {
        let says_end =
            |cell: &Entry| ["end", "finish", "last"].iter().any(|end| end.eq_ignore_ascii_case(cell.text));
        let starts_on_1 = self.source.given.start == Some(self.numbered[0].1);
        starts_on_1 || self.cells().any(|(other, cell)| other == square && says_end(cell))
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
                let one = self.mention(previous_square);
                let other = self.mention(square);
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
