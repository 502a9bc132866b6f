//! Numbered grids.
//!
//! Text is cut into [`segment`]s, which are gathered into groups of [`rows`]. Each block that has a
//! rectangle in it becomes a [`table`], whose [`numbering`] is the path.

mod entry;
mod numbering;
mod rows;
mod segment;
mod table;

use self::entry::Entry;
pub use self::entry::{KNIGHTS, SEPARATORS};
pub use self::rows::is_rule;
use self::rows::{Row, RowGrouper};
use super::reading::Reading;
use super::shortlist::Shortlist;
use crate::file::ReadError;
use crate::stop::{Stopped, Watch};

/// Offers every grid in the text, and returns what is wrong with the first that cannot be read.
pub fn read(
    text: &str,
    shortlist: &mut Shortlist,
    watch: &mut impl Watch,
) -> Result<Option<ReadError>, Stopped> {
    let (mut blocks, mut broken) = (RowGrouper::default(), None);
    let mut segments = segment::segments(text).peekable();
    while let Some(segment) = segments.next() {
        watch.progress(0.5 * segment.start as f32 / text.len() as f32)?;
        let ended = [blocks.add(segment), segments.peek().is_none().then(|| blocks.finish()).flatten()];
        for block in ended.iter().flatten() {
            for rows in grids(without_chatter(block)) {
                match best_reading(rows, watch)? {
                    Some(Ok(mut reading)) => {
                        reading.remarks.extend(remark_on_next_row(block, reading.span.end));
                        shortlist.offer(reading);
                    }
                    Some(Err(error)) => broken = broken.or(Some(error)),
                    None => {}
                }
            }
        }
    }
    Ok(broken)
}

/// Says so if a grid that ends at byte `end` has a row of bare numbers right below it.
fn remark_on_next_row(block: &[Row], end: usize) -> Option<String> {
    let next = block.get(block.partition_point(|row| row.span().start < end))?;
    let is_bare = !next.is_after_gap && !next.is_labelled && !table::is_labels(&next.cells);
    (is_bare && next.filled_cells().all(|cell| cell.number().is_some()))
        .then(|| format!("Line {} does not fit the grid, so it was left out.", next.segment.line))
}

/// Leaves out the rows at either end that cannot be part of the grid: titles, banners and sums.
fn without_chatter<'r, 'a>(rows: &'r [Row<'a>]) -> &'r [Row<'a>] {
    let width = table::usual_width(rows);
    let usual_cells = rows.iter().find(|row| row.filled == width).map(|row| row.cells.len());
    let is_chatter = |row: &&Row| {
        let fits = row.filled == width || (row.is_delimited && Some(row.cells.len()) == usual_cells);
        // What looks like a label on a row that is one short is more likely a broken cell.
        let is_one_short = width > 4 && row.filled + 1 == width;
        let has_words = (row.is_labelled && !is_one_short) || row.cells.iter().any(Entry::is_word);
        let has_numbers = row.cells.iter().any(|cell| cell.number().is_some());
        (!fits && (has_words || !has_numbers))
            || table::is_too_large(&row.cells, row.cells.len().max(width) * rows.len())
    };
    let rows = &rows[rows.iter().take_while(is_chatter).count()..];
    &rows[..rows.len() - rows.iter().rev().take_while(is_chatter).count()]
}

/// The grids in a block: usually one, or several of one height that only blank lines keep apart.
fn grids<'r, 'a>(rows: &'r [Row<'a>]) -> Vec<&'r [Row<'a>]> {
    let parts: Vec<&[Row]> = rows.chunk_by(|_, next| !next.is_after_gap).collect();
    // A whole board has its second move, or else no move at all.
    let is_a_board = |part: &&[Row]| {
        let numbers = part.iter().flat_map(|row| &row.cells).filter_map(Entry::number);
        let least_move = numbers.filter(|&number| number >= 2).min();
        part.len() >= 3 && part.len() == parts[0].len() && least_move.is_none_or(|least| least == 2)
    };
    if parts.iter().all(is_a_board) { parts } else { vec![rows] }
}

/// Rows at the edges may be labels, or a title or footer that is all numbers, so a few trims are tried.
fn best_reading(rows: &[Row], watch: &mut impl Watch) -> Result<Option<Result<Reading, ReadError>>, Stopped> {
    let width = table::usual_width(rows);
    let is_doubtful =
        |row: &&Row| table::is_labels(&row.cells) || (row.filled < width && 2 * row.filled <= width + 1);
    let trims = |doubtful: usize| (0..doubtful.min(3)).chain([doubtful]);
    let merit = |reading: &Result<Reading, ReadError>| {
        reading.as_ref().ok().map(|reading| (reading.knight_moves(), reading.miscount.is_none()))
    };

    let mut best = None;
    for above in trims(rows.iter().take_while(is_doubtful).count()) {
        for below in trims(rows.iter().rev().take_while(is_doubtful).count()) {
            watch.check()?;
            let Some(rows) = rows.get(above..rows.len() - below).filter(|rows| !rows.is_empty()) else {
                continue;
            };
            let reading = table::of(rows).and_then(|table| numbering::read(&table, rows)).transpose();
            // Of equals, the least trimmed is kept.
            if reading.as_ref().map(merit) > best.as_ref().map(merit) {
                best = reading;
            }
        }
    }
    Ok(best)
}
