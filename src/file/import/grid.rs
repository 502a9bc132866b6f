//! A block of cells as a numbered grid.

use super::cells::{Cell, Content, Row};
use super::reading::Reading;
use crate::board::{Board, Move, Size, Square};
use crate::file::ReadError;
use crate::words::{counted, listed, quoted};

type Table<'a> = Vec<Vec<Cell<'a>>>;

const BLANK: Cell = Cell { text: "", content: Content::Blank };

/// The grids in a block: usually one, or several that only blank lines keep apart.
pub fn read(block: &[Row]) -> Vec<Result<Reading, ReadError>> {
    let parts: Vec<&[Row]> = block.chunk_by(|_, next| !next.after_gap).collect();
    let is_a_grid = |part: &&[Row]| {
        part.len() >= 3
            && part.len() == parts[0].len()
            && part.iter().flat_map(|row| &row.cells).any(|cell| cell.number() == Some(2))
    };
    let parts = if parts.iter().all(is_a_grid) { parts } else { vec![block] };
    parts.into_iter().filter_map(best_reading).collect()
}

/// Rows at the edges may be labels, or a title or footer that is all numbers, so a few trims are tried.
fn best_reading(rows: &[Row]) -> Option<Result<Reading, ReadError>> {
    let filled = |row: &Row| row.cells.iter().filter(|cell| cell.content != Content::Blank).count();
    let usual = median(rows.iter().map(filled));
    let is_extra = |row: &&Row| is_labels(row.cells.iter()) || filled(row) <= 2.min(usual / 2);
    let (above, below) = (
        rows.iter().take(3).take_while(is_extra).count(),
        rows.iter().rev().take(3).take_while(is_extra).count(),
    );

    let trims = (0..=above).flat_map(|above| (0..=below).map(move |below| (above, below)));
    let trimmed = trims
        .filter(|(above, below)| above + below < rows.len())
        .map(|(above, below)| &rows[above..rows.len() - below]);
    let readings = trimmed.filter_map(|rows| table(rows).and_then(|table| reading(&table, rows)).transpose());
    // Of equals, the least trimmed is kept.
    readings.rev().max_by_key(|reading| {
        reading.as_ref().ok().map(|reading| (reading.knight_moves(), reading.break_after.is_none()))
    })
}

fn median(lengths: impl Iterator<Item = usize>) -> usize {
    let mut lengths: Vec<usize> = lengths.collect();
    lengths.sort_unstable();
    lengths[lengths.len() / 2]
}

/// Neighbours in a tour's grid never count up or down by one, so a line that does is of labels.
fn is_labels<'a>(cells: impl Iterator<Item = &'a Cell<'a>>) -> bool {
    let cells: Vec<&Cell> = cells.filter(|cell| cell.content != Content::Blank).collect();
    let counts = |by: i64| {
        cells.windows(2).all(|pair| {
            pair[0]
                .number()
                .zip(pair[1].number())
                .is_some_and(|(one, next)| i64::from(next) - i64::from(one) == by)
        })
    };
    let are_letters = cells.first().is_some_and(|cell| cell.content == Content::Word)
        && cells.iter().all(|cell| cell.text.contains(char::is_alphabetic));
    cells.len() >= 2
        && (are_letters || (cells.iter().any(|cell| cell.number() == Some(1)) && (counts(1) || counts(-1))))
}

/// The rows as a rectangle, without empty margins and row labels.
fn table<'a>(rows: &[Row<'a>]) -> Result<Table<'a>, ReadError> {
    let without_blanks = |row: &Row<'a>| {
        row.cells.iter().copied().filter(|cell| cell.content != Content::Blank).collect::<Vec<_>>()
    };
    let packed: Table = rows.iter().map(without_blanks).collect();
    let width = median(packed.iter().map(Vec::len));
    let mut table = match packed.iter().position(|row| row.len() != width) {
        _ if rows.iter().all(|row| row.delimited && row.cells.len() == rows[0].cells.len()) => {
            rows.iter().map(|row| row.cells.clone()).collect()
        }
        None => packed,
        Some(odd) => aligned(rows).ok_or_else(|| {
            ReadError::unreadable(format!(
                "line {}: this row has {}, where others have {width}",
                rows[odd].line,
                counted(packed[odd].len(), "cell")
            ))
        })?,
    };

    let column = |table: &Table<'a>, col: usize| table.iter().map(|row| row[col]).collect::<Vec<_>>();
    let is_margin = |column: Vec<Cell>| {
        column.iter().all(|cell| cell.content == Content::Blank) || is_labels(column.iter())
    };
    let width = table[0].len();
    let left = (0..width - 1).take_while(|&col| is_margin(column(&table, col))).count();
    let right = (left + 1..width).rev().take_while(|&col| is_margin(column(&table, col))).count();
    table.iter_mut().for_each(|row| *row = row[left..width - right].to_vec());
    // Empty columns in an otherwise full table are only spacing.
    let has_cell = |cell: &Cell| cell.content != Content::Blank;
    if table.len() > 2
        && table.iter().all(|row| row.iter().map(has_cell).eq(table[0].iter().map(has_cell)))
        && table[0].iter().any(has_cell)
    {
        table.iter_mut().for_each(|row| row.retain(has_cell));
    }
    if let [flat] = &table[..]
        && flat.len() >= 25
        && flat.len().isqrt().pow(2) == flat.len()
        && flat.iter().all(|cell| cell.number().is_some())
    {
        return Ok(flat.chunks(flat.len().isqrt()).map(<[Cell]>::to_vec).collect());
    }
    Ok(table)
}

/// Rows of different lengths can still be a grid, if their cells end in evenly spaced columns.
fn aligned<'a>(rows: &[Row<'a>]) -> Option<Table<'a>> {
    let end = |row: &Row, cell: &Cell| {
        (cell.text.as_ptr() as usize).wrapping_sub(row.text.as_ptr() as usize) + cell.text.len()
    };
    let ends = || rows.iter().flat_map(|row| row.cells.iter().map(move |cell| end(row, cell)));
    let pitch = rows
        .iter()
        .flat_map(|row| row.cells.windows(2).map(move |pair| end(row, &pair[1]) - end(row, &pair[0])))
        .min()?;
    let (first, last) = (ends().min()?, ends().max()?);
    let width =
        Some((last - first) / pitch.max(1) + 1).filter(|width| width * rows.len() <= 8 * ends().count())?;
    let place = |row: &Row<'a>| {
        let mut cells = vec![BLANK; width];
        row.cells.iter().for_each(|cell| cells[(end(row, cell) - first) / pitch] = *cell);
        cells
    };
    (rows.iter().all(|row| !row.delimited) && ends().all(|end| (end - first).is_multiple_of(pitch)))
        .then(|| rows.iter().map(place).collect())
}

/// `None` if the numbers do not look like a count of moves.
fn reading(table: &Table, rows: &[Row]) -> Result<Option<Reading>, ReadError> {
    let Ok(size) = Size::from_wide(table.len() as u64, table[0].len() as u64) else { return Ok(None) };
    let cells = || size.squares().zip(table.iter().flatten());
    let with =
        |content: Content| cells().filter(move |(_, cell)| cell.content == content).map(|(square, _)| square);
    let mut numbered: Vec<(u32, Square)> = cells()
        .filter_map(|(square, cell)| Some((cell.number().filter(|&number| number > 0)?, square)))
        .collect();
    numbered.sort_unstable();
    let zeros: Vec<Square> = with(Content::Number(0)).take(2).collect();
    let highest = numbered.last().map_or(0, |&(number, _)| number);
    let plausible = numbered.iter().filter(|&&(number, _)| number as usize <= size.area()).count();
    if 2 * plausible <= numbered.len()
        || highest + u32::from(zeros.len() == 1) < 2
        || (highest == 1 && numbered.len() > 1)
    {
        return Ok(None);
    }
    if let Some(square) = with(Content::Word).next() {
        let line = rows[usize::from(square.row()).min(rows.len() - 1)].line;
        let words = listed(
            cells()
                .filter(|(_, cell)| cell.content == Content::Word)
                .take(4)
                .map(|(_, cell)| quoted(cell.text)),
        );
        let error = ReadError::unreadable(format!(
            "line {line}: a cell must be a number, a hole (#) or unvisited (.), not {words}"
        ));
        return if numbered.len() >= 8 { Err(error) } else { Ok(None) };
    }

    // A lone 0 starts the count if it can. Otherwise zeros are squares that were never reached.
    let is_move = |from: Square, to: Option<&(u32, Square)>| {
        to.is_some_and(|&(_, to)| Move::between(from, to).is_some())
    };
    let mut remark = None;
    match zeros[..] {
        [zero] if is_move(zero, numbered.first()) => numbered.insert(0, (0, zero)),
        [zero] => {
            remark = Some(format!(
                "The 0 on {} is no knight's move from the 1, so it was read as unvisited.",
                size.name(zero)
            ))
        }
        _ if with(Content::Blank).next().is_some() => {
            remark = Some("Empty cells were read as unvisited. Mark holes with #.".to_owned())
        }
        _ => {}
    }
    if let Some((_, hole)) =
        cells().find(|(_, cell)| cell.content == Content::Hole && !cell.text.starts_with('#'))
    {
        remark = Some(format!(
            "Cells marked {} were read as holes. Mark unvisited squares with a full stop.",
            quoted(hole.text)
        ));
    }
    // The knight's picture stands at the start, or else at the end.
    if let Some(knight) = with(Content::Knight).next() {
        match numbered[0].0 {
            first @ 1.. if first == 2 || is_move(knight, numbered.first()) => {
                numbered.insert(0, (first - 1, knight))
            }
            _ => numbered.push((highest.saturating_add(1), knight)),
        }
    }

    let first = numbered[0].0.min(1);
    let break_after = (first..).zip(&numbered).position(|(due, &(number, _))| number != due).map(|index| {
        let (number, square) = numbered[index];
        let message = match index.checked_sub(1).map(|before| numbered[before]) {
            Some((before, twin)) if before == number => {
                format!("{number} stands on both {} and {}", size.name(twin), size.name(square))
            }
            _ => format!("no square has the number {}", first as usize + index),
        };
        // Of two squares with one number, the first may be the wrong one, so neither counts.
        (index - usize::from(index > 0 && numbered[index - 1].0 == number), message)
    });
    let (numbers, squares) = numbered.into_iter().map(|(number, square)| (number as usize, square)).unzip();
    let reading = Reading::new(
        Board::with_holes(size, with(Content::Hole))?,
        squares,
        rows[0].line..rows[rows.len() - 1].line + 1,
    );
    Ok(Some(Reading { numbers, break_after, remark, ..reading }))
}
