//! Numbered grids.
//!
//! Text is cut into segments, which are gathered into groups of [`rows`]. Each of the [`boards`] in
//! a group becomes a [`table`], whose [`numbering`] is the path.

mod boards;
mod clutter;
mod numbering;
mod rows;
mod table;

use std::ops::Range;

use foldhash::HashSet;

use self::boards::{Blocks, move_numbers};
pub use self::rows::is_rule;
use self::rows::{Row, RowGrouper};
pub use self::table::{Content, Entry, KNIGHTS, SEPARATORS, is_labels};
use super::candidates::Candidates;
use super::reading::{Layout, Reading, abridged};
use super::source::Source;
use crate::board::{Board, Size, Square};
use crate::file::ReadError;
use crate::stop::{Stopped, Watch};

/// Offers every grid in the text, whether or not it can be read.
pub fn read(source: Source, candidates: &mut Candidates, watch: &mut impl Watch) -> Result<(), Stopped> {
    let text = clutter::with_a_plain_box(source.text);
    let source = Source { text: &text, ..source };
    let mut reader = GridReader { source, candidates, blocks: Blocks::default() };
    let mut grouper = RowGrouper::default();
    for segment in rows::segments(source.text) {
        watch.progress(0.5 * segment.start as f32 / source.text.len() as f32)?;
        grouper.add(segment);
        for group in grouper.ended.drain(..) {
            reader.offer_group(group, watch)?;
        }
    }
    grouper.finish();
    for group in grouper.ended {
        reader.offer_group(group, watch)?;
    }
    let last_blocks = reader.blocks.finish();
    reader.offer_blocks(last_blocks);
    Ok(())
}

/// Offers the grids that have other lines between their rows, if their numbers leave no doubt.
pub fn read_interrupted(
    source: Source,
    candidates: &mut Candidates,
    watch: &mut impl Watch,
) -> Result<(), Stopped> {
    for text in clutter::with_like_rows_alone(source.text) {
        let mut found = Candidates::default();
        read(Source { text: &text, ..source }, &mut found, watch)?;
        for mut grid in found.take_answers(source) {
            if grid.is_convincing() && grid.miscount.is_none() {
                grid.remarks.push("The lines between its rows were passed over.".into());
                candidates.offer(grid);
            }
        }
    }
    Ok(())
}

/// The grid that has these numbers, row by row. A negative one is an unvisited square.
pub fn from_numbers(source: Source, size: Size, numbers: &[i32], span: Range<usize>) -> Option<Reading> {
    let entry = |&number: &i32| Entry {
        text: "",
        content: u32::try_from(number).map_or(Content::Unvisited, Content::Number),
    };
    let table = numbers.chunks(size.cols().into()).map(|row| row.iter().map(entry).collect()).collect();
    numbering::read(source, &table, span).ok()?
}

struct GridReader<'a, 'c> {
    source: Source<'a>,
    candidates: &'c mut Candidates,
    blocks: Blocks<'a>,
}

impl<'a> GridReader<'a, '_> {
    fn offer_group(&mut self, mut group: Vec<Row<'a>>, watch: &mut impl Watch) -> Result<(), Stopped> {
        if let Some(line) = abridged_line(&group) {
            self.candidates.offer(Reading::refused(abridged(line), span_of(&group)));
            return Ok(());
        }
        for rows in group.chunk_by(|_, next| !next.is_after_gap) {
            if shows_two_digits_only(rows) {
                let cause = "the grid shows only the last two digits of its numbers; print them in full";
                let error = ReadError::on_line(rows[0].segment.line, cause);
                // It is certain, so that its numbers are not read in another way.
                self.candidates
                    .offer(Reading { layout: Layout::Own, ..Reading::refused(error, span_of(&group)) });
                return Ok(());
            }
        }
        group.drain(..height_of_mask(&group));
        let given_height = self.source.given.board.as_ref().map(|board| board.size().rows().into());
        let pieces = boards::pieces(&group, given_height);
        for piece in &pieces {
            let ended = self.blocks.add(&group[piece.clone()]);
            self.offer_blocks(ended);
        }
        for board in boards::boards(&group, &pieces) {
            let rows = &mut group[board];
            // A label that only some rows have is a cell.
            if let Some(unlabelled) = rows.iter().filter(|row| !row.is_labelled).map(|row| row.filled).max() {
                for row in rows.iter_mut() {
                    row.restore_cells(unlabelled);
                }
            }
            self.offer_board(rows, watch)?;
        }
        Ok(())
    }

    fn offer_board(&mut self, all_rows: &[Row], watch: &mut impl Watch) -> Result<(), Stopped> {
        let has_a_start = all_rows.iter().flat_map(Row::numbers).any(|number| number <= 2);
        let is_one_short_line = matches!(all_rows, [row] if row.filled < 25);
        if !has_a_start || is_one_short_line {
            return Ok(());
        }
        let rows = without_titles_and_sums(all_rows);
        match best_attempt(self.source, rows, watch)? {
            Ok(Some(mut reading)) => {
                if let Some(remark) = remark_on_next_row(all_rows, reading.span.end) {
                    reading.remarks.push(remark.into());
                }
                self.candidates.offer(reading);
            }
            Err(error) => {
                let mut broken = Reading::refused(error, span_of(rows));
                broken.looks_like_an_answer = is_like_a_board(rows);
                self.candidates.offer(broken);
            }
            Ok(None) => {}
        }
        Ok(())
    }

    fn offer_blocks(&mut self, blocks: Option<Blocks>) {
        if let Some(Blocks { table, span, .. }) = blocks
            && let Ok(Some(reading)) = numbering::read(self.source, &table, span)
            && reading.is_convincing()
        {
            self.candidates.offer(reading);
        }
    }
}

/// Where some rows stand in the text, in bytes. There must be at least one.
fn span_of(rows: &[Row]) -> Range<usize> {
    rows[0].span().start..rows[rows.len() - 1].span().end
}

/// Whether rows that make no grid still have the numbers of one: mostly different, and none too high.
fn is_like_a_board(rows: &[Row]) -> bool {
    let cells: usize = rows.iter().map(|row| row.filled).sum();
    let in_range: HashSet<u32> = move_numbers(rows).filter(|&number| number as usize <= 2 * cells).collect();
    rows.len() >= 3 && in_range.len() >= 8 && 4 * in_range.len() >= 3 * move_numbers(rows).count()
}

/// The first line with an ellipsis, if the rows count further than they have cells.
fn abridged_line(rows: &[Row]) -> Option<usize> {
    let row = rows.iter().find(|row| row.cells.iter().any(Entry::is_ellipsis))?;
    let numbers = || rows.iter().flat_map(Row::numbers);
    let cells: usize = rows.iter().map(|row| row.filled).sum();
    let is_abridged =
        numbers().count() >= 12 && numbers().filter(|&number| number as usize > cells).count() >= 3;
    if is_abridged { Some(row.segment.line) } else { None }
}

/// Whether over a hundred cells count up to 99, and then from 0 again, by knight's moves.
fn shows_two_digits_only(rows: &[Row]) -> bool {
    let numbers = || rows.iter().flat_map(Row::numbers);
    if numbers().nth(100).is_none() || numbers().filter(|&number| number > 99).nth(2).is_some() {
        return false;
    }
    let rows = without_titles_and_sums(rows);
    let Some(Ok(table)) = rows.first().map(|_| table::of(rows, None)) else { return false };
    let Ok(size) = Size::from_wide(table.len() as u64, table[0].len() as u64) else { return false };
    let number_on = |square: Square| table[usize::from(square.row())][usize::from(square.col())].number();
    let leads_on = |&square: &Square| {
        let next = number_on(square).map(|number| number.wrapping_add(1) % 100);
        next.is_some() && size.neighbours(square).any(|neighbour| number_on(neighbour) == next)
    };
    // Boards of a hundred squares, one below the other, have each number once in their first hundred.
    let first_hundred: HashSet<Option<u32>> = size.squares().take(100).map(number_on).collect();
    let is_a_stack = first_hundred.len() == 100 && size.area().is_multiple_of(100);
    let goes_round = size.squares().any(|square| number_on(square) == Some(99) && leads_on(&square));
    size.area() > 100
        && goes_round
        && !is_a_stack
        && 20 * size.squares().filter(leads_on).count() >= 19 * size.area()
}

/// How many rows at the top are a mask with blanks for holes, which the rows below them fill with numbers.
fn height_of_mask(rows: &[Row]) -> usize {
    let (above, below) = rows.split_at(rows.len() / 2);
    let has_blanks = above.iter().any(|row| row.filled != above[0].filled);
    let has_one_shape = above.iter().map(|row| row.filled).eq(below.iter().map(|row| row.filled));
    let is_mask =
        has_blanks && has_one_shape && above.iter().flat_map(Row::numbers).all(|number| number <= 1);
    if is_mask { above.len() } else { 0 }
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

    let is_title_or_sum = |row: &&Row| {
        let fits = row.filled == width || (row.is_delimited && Some(row.cells.len()) == usual_cells);
        // What looks like a label on a row that is one short is more likely a broken cell.
        let is_one_short = width > 4 && row.filled + 1 == width;
        let has_words = (row.is_labelled && !is_one_short) || row.cells.iter().any(Entry::is_word);
        let has_numbers = row.numbers().next().is_some();
        let is_title = !fits && (has_words || !has_numbers);
        let area = row.cells.len().max(width) * rows.len();
        is_title || table::is_too_large(&row.cells, area)
    };
    let above = rows.iter().take_while(is_title_or_sum).count();
    let below = rows[above..].iter().rev().take_while(is_title_or_sum).count();
    &rows[above..rows.len() - below]
}

/// The result of reading some rows as a grid: a reading, a broken grid, or `None` for no grid.
type Attempt = Result<Option<Reading>, ReadError>;

/// A reading ranks above an error, which ranks above nothing.
/// Of two readings, more knight's moves win, and then an unbroken count.
fn rank(attempt: &Attempt) -> (u8, usize, bool) {
    match attempt {
        Ok(Some(reading)) => (2, reading.knight_moves(), reading.miscount.is_none()),
        Err(_) => (1, 0, false),
        Ok(None) => (0, 0, false),
    }
}

/// Rows at the edges may be labels, or a title or footer that is all numbers, so a few trims are tried.
fn best_attempt(source: Source, rows: &[Row], watch: &mut impl Watch) -> Result<Attempt, Stopped> {
    let width = table::usual_width(rows);
    let is_doubtful = |row: &&Row| {
        let is_short = row.filled < width && 2 * row.filled <= width + 1;
        is_short || table::is_labels(&row.cells)
    };
    let doubtful_above = rows.iter().take_while(is_doubtful).count();
    let doubtful_below = rows.iter().rev().take_while(is_doubtful).count();

    let given_size = source.given.board.as_ref().map(Board::size);
    let mut best = Ok(None);
    for above in trims(doubtful_above) {
        for below in trims(doubtful_below) {
            watch.check()?;
            if above + below >= rows.len() {
                continue;
            }
            let kept = &rows[above..rows.len() - below];
            let attempt =
                table::of(kept, given_size).and_then(|table| numbering::read(source, &table, span_of(kept)));
            // Of equals, the least trimmed is kept.
            if rank(&attempt) > rank(&best) {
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
