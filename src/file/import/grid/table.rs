//! What is written in a cell, rows as a rectangle of cells without margins, and where that lies on a board.

use std::ops::Range;

use super::rows::Row;
use crate::board::{Board, Size, Square};
use crate::file::ReadError;
use crate::words::counted;

/// What a cell holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Number(u32),
    Hole,
    Unvisited,
    Blank,
    /// A picture of the knight, or a word such as `end`, in place of the first or the last number.
    Knight,
    Word,
}

impl Content {
    fn of(text: &str) -> Self {
        let number = whole_number(text);
        if let Some(Ok(number)) = number.map(u32::try_from) {
            return Self::Number(number);
        }
        let consists_of = |marks: &str| text.chars().all(|c| marks.contains(c));
        if text.is_empty() {
            Self::Blank
        } else if number == Some(-1) || consists_of(".·?…⋮") || NO_VALUE.contains(&text) {
            Self::Unvisited
        } else if consists_of("#xX_-–*█■") {
            Self::Hole
        } else if KNIGHTS.contains(&text) || ENDS.iter().any(|end| end.eq_ignore_ascii_case(text)) {
            Self::Knight
        } else if let Some(number) = decorated_number(text) {
            Self::Number(number)
        } else {
            Self::Word
        }
    }
}

/// The number in `*12*`, `-1-` or `<25>`. A minus sign or a decimal point is no decoration.
fn decorated_number(text: &str) -> Option<u32> {
    let is_decoration = |c: char| !c.is_alphanumeric();
    let is_negative = text.starts_with(['-', '−']) && !text.ends_with('-');
    if is_negative || text.starts_with('.') {
        return None;
    }
    text.trim_matches(is_decoration).parse().ok()
}

fn whole_number(text: &str) -> Option<i64> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    // Spreadsheets and NumPy write whole numbers as 12.0 or 1.2e+01.
    let number: f64 = text.parse().ok()?;
    if text.contains(['.', '+']) && number.fract() == 0.0 { Some(number as i64) } else { None }
}

/// The contents of a cell, as written and as understood.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub text: &'a str,
    pub content: Content,
}

/// What may stand for the knight.
pub const KNIGHTS: [&str; 6] = ["♞", "♘", "K", "N", "S", "🐴"];
/// Words that may stand for the first or the last number.
const ENDS: [&str; 5] = ["start", "begin", "end", "finish", "last"];
/// What marks cells off, besides spaces.
pub const SEPARATORS: [char; 9] = [',', ';', '\t', '|', '│', '┃', '║', '&', '!'];

/// How programming languages write that there is no value.
const NO_VALUE: [&str; 8] = ["None", "null", "nil", "undefined", "NaN", "nan", "NA", "<NA>"];

impl<'a> Entry<'a> {
    pub const BLANK: Self = Self { text: "", content: Content::Blank };

    /// The cells of a piece of text. Nothing between two separators is a blank cell.
    pub fn split(text: &'a str) -> impl Iterator<Item = Self> {
        text.split(SEPARATORS).flat_map(|field| {
            let mut words = field.split_whitespace();
            let first = words.next().unwrap_or(field.trim());
            std::iter::once(first).chain(words).map(Self::new)
        })
    }

    fn new(text: &'a str) -> Self {
        let text = text.trim_matches(['"', '\'', '\\']);
        Self { text, content: Content::of(text) }
    }

    pub fn number(&self) -> Option<u32> {
        match self.content {
            Content::Number(number) => Some(number),
            _ => None,
        }
    }

    pub fn is_filled(&self) -> bool {
        self.content != Content::Blank
    }

    pub fn is_ellipsis(&self) -> bool {
        matches!(self.text, "..." | "…" | "⋮")
    }

    pub fn is_word(&self) -> bool {
        self.content == Content::Word
    }
}

/// Rows of one length.
pub type EntryTable<'a> = Vec<Vec<Entry<'a>>>;

/// The rectangle that some rows make, without empty margins, row labels and sums.
pub fn of<'a>(rows: &[Row<'a>], given: Option<Size>) -> Result<EntryTable<'a>, ReadError> {
    let mut table = rectangle(rows)?;
    // A table of just the given size has no margins, whatever its edges look like.
    let is_given =
        |size: Size| table.len() == usize::from(size.rows()) && table[0].len() == usize::from(size.cols());
    if given.is_some_and(is_given) {
        return Ok(table);
    }
    remove_margins(&mut table);
    remove_spacing(&mut table);
    Ok(split_into_rows(&table).unwrap_or(table))
}

/// The median of how many cells the rows have filled. Very short rows count only if there are no others.
pub fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.filled).collect();
    widths.sort_unstable();
    let short = widths.partition_point(|&width| width < 3);
    let widths = if widths.len() - short >= 2 { &widths[short..] } else { &widths[..] };
    widths.get(widths.len() / 2).copied().unwrap_or(0)
}

/// Whether a row or column is of labels: letters, or numbers that count up or down by one.
/// Neighbours in a tour's grid never do that.
pub fn is_labels(line: &[Entry]) -> bool {
    let cells: Vec<&Entry> = line.iter().filter(|cell| cell.is_filled()).collect();
    if cells.len() < 2 {
        return false;
    }
    if cells[0].is_word() {
        return cells.iter().all(|cell| cell.text.contains(char::is_alphabetic));
    }
    let has_a_one = cells.iter().any(|cell| cell.number() == Some(1));
    let counts_by = |step: i64| cells.windows(2).all(|pair| difference(pair[0], pair[1]) == Some(step));
    has_a_one && (counts_by(1) || counts_by(-1))
}

/// How much higher the second cell's number is, if both have one.
fn difference(first: &Entry, second: &Entry) -> Option<i64> {
    Some(i64::from(second.number()?) - i64::from(first.number()?))
}

/// Whether a line has numbers, and all are too large for a board of this area, as sums are.
pub fn is_too_large(line: &[Entry], area: usize) -> bool {
    let least = line.iter().filter_map(Entry::number).min();
    least.is_some_and(|least| least as usize > area)
}

fn rectangle<'a>(rows: &[Row<'a>]) -> Result<EntryTable<'a>, ReadError> {
    // Between separators, blank cells keep their places.
    if rows.iter().all(|row| row.is_delimited && row.cells.len() == rows[0].cells.len()) {
        return Ok(rows.iter().map(|row| row.cells.clone()).collect());
    }
    let width = usual_width(rows);
    let Some(odd) = rows.iter().find(|row| row.filled != width) else {
        return Ok(rows.iter().map(|row| row.filled_cells().collect()).collect());
    };
    if let Some(table) = aligned(rows, |cell| cell.end).or_else(|| aligned(rows, |cell| cell.start)) {
        return Ok(table);
    }
    let cells = counted(odd.filled, "cell");
    Err(ReadError::on_line(odd.segment.line, format!("this row has {cells}, where others have {width}")))
}

/// Rows of different lengths can still be a grid, if one edge of their cells lies in evenly spaced columns.
fn aligned<'a>(rows: &[Row<'a>], edge_of: fn(Range<usize>) -> usize) -> Option<EntryTable<'a>> {
    /// A drawing any emptier than this is not taken for a board.
    const MOST_SQUARES_PER_CELL: usize = 8;
    if rows.iter().any(|row| row.is_delimited) {
        return None;
    }
    let edges: Vec<Vec<usize>> = rows.iter().map(|row| cell_spans(row).map(edge_of).collect()).collect();
    let all_edges = || edges.iter().flatten().copied();
    let neighbours = edges.iter().flat_map(|row| row.windows(2));
    let spacing = neighbours.map(|pair| pair[1] - pair[0]).min()?.max(1);
    let first = all_edges().min()?;
    let last = all_edges().max()?;
    let width = (last - first) / spacing + 1;

    let is_too_empty = width * rows.len() > MOST_SQUARES_PER_CELL * all_edges().count();
    let is_evenly_spaced = all_edges().all(|edge| (edge - first).is_multiple_of(spacing));
    if is_too_empty || !is_evenly_spaced {
        return None;
    }

    let mut table = vec![vec![Entry::BLANK; width]; rows.len()];
    for (index, row) in rows.iter().enumerate() {
        for (&cell, edge) in row.cells.iter().zip(&edges[index]) {
            let col = (edge - first) / spacing;
            table[index][col] = cell;
        }
    }
    Some(table)
}

/// Where each cell stands, in bytes from the start of its row. A cell's text is a slice of the row's.
fn cell_spans(row: &Row) -> impl Iterator<Item = Range<usize>> {
    row.cells.iter().map(|cell| {
        let start = cell.text.as_ptr().addr() - row.segment.text.as_ptr().addr();
        start..start + cell.text.len()
    })
}

/// Removes the columns at either side that are empty, or hold labels, sums or decoration.
fn remove_margins(table: &mut EntryTable) {
    let width = table[0].len();
    let is_margin = |&col: &usize| {
        let column: Vec<Entry> = table.iter().map(|row| row[col]).collect();
        let is_empty = !column.iter().any(Entry::is_filled);
        is_empty
            || is_labels(&column)
            || is_too_large(&column, width * table.len())
            || is_decoration(table, col)
    };
    let left = (0..width - 1).take_while(is_margin).count();
    // Marks down the right side alone are no frame, but squares that the knight did not reach.
    let is_unreached = |col: usize| left == 0 && table[0][col].content == Content::Hole;
    let right = (left + 1..width).rev().take_while(|col| is_margin(col) && !is_unreached(*col)).count();
    for row in table {
        row.truncate(width - right);
        row.drain(..left);
    }
}

/// Whether a column has one thing all the way down, as a comment mark or a frame does.
/// Our own marks for holes and unvisited squares may do that too, and so may any that the rest uses.
fn is_decoration(table: &EntryTable, col: usize) -> bool {
    let first = table[0][col];
    if table.len() < 3 || table.iter().any(|row| row[col].text != first.text) {
        return false;
    }
    match first.content {
        Content::Number(number) => number > 0,
        Content::Hole | Content::Word => {
            let mut inner_cells = table.iter().flat_map(|row| row.get(1..row.len() - 1).unwrap_or_default());
            first.text != "#" && inner_cells.all(|cell| cell.text != first.text)
        }
        Content::Unvisited | Content::Blank | Content::Knight => false,
    }
}

/// Columns of nothing in an otherwise full table are only spacing, and so are dashes between all its cells.
fn remove_spacing(table: &mut EntryTable) {
    let is_dash = |cell: &Entry| matches!(cell.text, "-" | "*" | "?");
    let has_dashes = table[0].windows(2).all(|pair| is_dash(&pair[0]) != is_dash(&pair[1]));
    let is_content = |cell: &Entry| cell.is_filled() && !(has_dashes && is_dash(cell));
    let is_like_first = |row: &Vec<Entry>| row.iter().map(is_content).eq(table[0].iter().map(is_content));
    if table.len() > 2 && table[0].iter().any(is_content) && table.iter().all(is_like_first) {
        for row in table {
            row.retain(is_content);
        }
    }
}

/// A square board that was printed on one line.
fn split_into_rows<'a>(table: &EntryTable<'a>) -> Option<EntryTable<'a>> {
    let [line] = &table[..] else { return None };
    let side = line.len().isqrt();
    let is_a_board = side >= 5 && side * side == line.len() && !line.iter().any(Entry::is_word);
    if is_a_board { Some(line.chunks(side).map(|row| row.to_vec()).collect()) } else { None }
}

/// What to add to a cell's row and column to get its square.
///
/// A table of another size lies at the top left, unless its numbers span exactly what the board's squares
/// do. It then has a border of padding, or lacks edges that are all holes.
pub fn shift(table: &EntryTable, size: Size, board: &Board) -> [u16; 2] {
    if size == board.size() {
        return [0, 0];
    }
    let cells = size.squares().zip(table.iter().flatten());
    let numbered = cells.filter(|(_, cell)| cell.number().is_some_and(|number| number > 0));
    let Some([first_cell, last_cell]) = corners(numbered.map(|(square, _)| square)) else { return [0, 0] };
    let board_corners = if board.is_full() {
        Some([[0, 0], [board.size().rows() - 1, board.size().cols() - 1]])
    } else {
        corners(board.squares())
    };
    let Some([first_square, last_square]) = board_corners else { return [0, 0] };

    let shift_of_first = [0, 1].map(|axis| first_square[axis].wrapping_sub(first_cell[axis]));
    let shift_of_last = [0, 1].map(|axis| last_square[axis].wrapping_sub(last_cell[axis]));
    if shift_of_first == shift_of_last { shift_of_first } else { [0, 0] }
}

/// The top left and the bottom right of the smallest rectangle round some squares.
fn corners(squares: impl Iterator<Item = Square>) -> Option<[[u16; 2]; 2]> {
    let mut corners = None;
    for square in squares {
        let place = square.pair();
        let [first, last] = corners.get_or_insert([place, place]);
        for axis in 0..2 {
            first[axis] = first[axis].min(place[axis]);
            last[axis] = last[axis].max(place[axis]);
        }
    }
    corners
}
