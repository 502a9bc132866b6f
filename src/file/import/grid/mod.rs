//! Numbered grids.
//!
//! Text is cut into [`segment`]s, which are gathered into groups of [`rows`]. Each group that
//! has a rectangle in it becomes a [`table`], whose [`numbering`] is the path.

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
    let mut grouper = RowGrouper::default();
    let mut first_error = None;
    for segment in segment::segments(text) {
        watch.progress(0.5 * segment.start as f32 / text.len() as f32)?;
        if let Some(group) = grouper.add(segment) {
            let error = offer_grids(&group, shortlist, watch)?;
            first_error = first_error.or(error);
        }
    }
    if let Some(group) = grouper.finish() {
        let error = offer_grids(&group, shortlist, watch)?;
        first_error = first_error.or(error);
    }
    Ok(first_error)
}

/// Like [`read`], for one group of rows.
fn offer_grids(
    group: &[Row],
    shortlist: &mut Shortlist,
    watch: &mut impl Watch,
) -> Result<Option<ReadError>, Stopped> {
    let mut first_error = None;
    for rows in grids(without_titles_and_sums(group)) {
        match best_attempt(rows, watch)? {
            Attempt::Read(mut reading) => {
                if let Some(remark) = remark_on_next_row(group, reading.span.end) {
                    reading.remarks.push(remark.into());
                }
                shortlist.offer(reading);
            }
            Attempt::Broken(error) => first_error = first_error.or(Some(error)),
            Attempt::NoGrid => {}
        }
    }
    Ok(first_error)
}

/// Says so if a grid that ends at byte `end` has a row of bare numbers right below it.
fn remark_on_next_row(group: &[Row], end: usize) -> Option<String> {
    let rows_before = group.partition_point(|row| row.span().start < end);
    let next = group.get(rows_before)?;
    let is_set_apart = next.is_after_gap || next.is_labelled || table::is_labels(&next.cells);
    let is_all_numbers = next.filled_cells().all(|cell| cell.number().is_some());
    if is_set_apart || !is_all_numbers {
        return None;
    }
    Some(format!("Line {} does not fit the grid, so it was left out.", next.segment.line))
}

/// Leaves out the rows at either end that cannot be part of the grid: titles, banners and sums.
fn without_titles_and_sums<'r, 'a>(rows: &'r [Row<'a>]) -> &'r [Row<'a>] {
    let width = table::usual_width(rows);
    let usual_row = rows.iter().find(|row| row.filled == width);
    let usual_cells = usual_row.map(|row| row.cells.len());

    let is_foreign = |row: &&Row| {
        let fits = row.filled == width || (row.is_delimited && Some(row.cells.len()) == usual_cells);
        // What looks like a label on a row that is one short is more likely a broken cell.
        let is_one_short = width > 4 && row.filled + 1 == width;
        let has_words = (row.is_labelled && !is_one_short) || row.cells.iter().any(Entry::is_word);
        let has_numbers = row.numbers().next().is_some();
        let is_title = !fits && (has_words || !has_numbers);
        let area = row.cells.len().max(width) * rows.len();
        is_title || table::is_too_large(&row.cells, area)
    };
    let above = rows.iter().take_while(is_foreign).count();
    let below = rows[above..].iter().rev().take_while(is_foreign).count();
    &rows[above..rows.len() - below]
}

/// The grids in a group: usually one, or several of one height that only blank lines keep apart.
fn grids<'r, 'a>(rows: &'r [Row<'a>]) -> Vec<&'r [Row<'a>]> {
    let parts: Vec<&[Row]> = rows.chunk_by(|_, next| !next.is_after_gap).collect();
    let is_a_board = |part: &&[Row]| {
        // A whole board has its second move, or else no move at all.
        let numbers = part.iter().flat_map(Row::numbers);
        let least_move = numbers.filter(|&number| number >= 2).min();
        part.len() >= 3 && part.len() == parts[0].len() && matches!(least_move, None | Some(2))
    };
    if parts.iter().all(is_a_board) { parts } else { vec![rows] }
}

/// What came of reading some rows as a grid.
enum Attempt {
    NoGrid,
    Broken(ReadError),
    Read(Reading),
}

impl Attempt {
    fn of(rows: &[Row]) -> Self {
        match table::of(rows).and_then(|table| numbering::read(&table, rows)) {
            Ok(None) => Self::NoGrid,
            Err(error) => Self::Broken(error),
            Ok(Some(reading)) => Self::Read(reading),
        }
    }

    /// A reading beats an error, which beats nothing.
    /// Of two readings, more knight's moves win, and then an unbroken count.
    fn is_better_than(&self, other: &Self) -> bool {
        let merit = |reading: &Reading| (reading.knight_moves(), reading.miscount.is_none());
        match (self, other) {
            (Self::Read(one), Self::Read(other)) => merit(one) > merit(other),
            (Self::Read(_), Self::Broken(_) | Self::NoGrid) | (Self::Broken(_), Self::NoGrid) => true,
            (Self::Broken(_), Self::Read(_) | Self::Broken(_)) | (Self::NoGrid, _) => false,
        }
    }
}

/// Rows at the edges may be labels, or a title or footer that is all numbers, so a few trims are tried.
fn best_attempt(rows: &[Row], watch: &mut impl Watch) -> Result<Attempt, Stopped> {
    let width = table::usual_width(rows);
    let is_doubtful = |row: &&Row| {
        let is_short = row.filled < width && 2 * row.filled <= width + 1;
        is_short || table::is_labels(&row.cells)
    };
    let doubtful_above = rows.iter().take_while(is_doubtful).count();
    let doubtful_below = rows.iter().rev().take_while(is_doubtful).count();

    let mut best = Attempt::NoGrid;
    for above in trims(doubtful_above) {
        for below in trims(doubtful_below) {
            watch.check()?;
            if above + below >= rows.len() {
                continue;
            }
            let attempt = Attempt::of(&rows[above..rows.len() - below]);
            // Of equals, the least trimmed is kept.
            if attempt.is_better_than(&best) {
                best = attempt;
            }
        }
    }
    Ok(best)
}

/// How many of the doubtful rows at one edge to try leaving out: none, one, two, or all.
fn trims(doubtful: usize) -> impl Iterator<Item = usize> {
    (0..doubtful.min(3)).chain([doubtful])
}
