//! Lists of squares: by name, as pairs of coordinates, or as plain numbers.
//!
//! The [`item`]s of one spelling are cut into [`runs`]. Each run loses its stray lines, has the
//! [`roles`] of its columns worked out, and is put on a board by [`placing`].

mod convention;
mod flat;
mod item;
mod junk;
mod names;
mod numbers;
mod pairs;
mod placing;
mod roles;
mod runs;

pub use self::convention::Convention;
use self::item::{Item, Place, knight_moves};
pub use self::numbers::numbers;
pub use self::placing::read_exported;
use self::placing::{Axes, Header, List};
use self::runs::{ItemRun, Splitter};
use super::candidates::Candidates;
use super::grid;
use super::reading::{Given, Layout, Reading, abridged, unrecognised};
use super::source::Source;
use crate::board::{Board, Phrase, Size, Square};
use crate::file::ReadError;
use crate::stop::{Stopped, Watch};

/// A list without knight's moves is an answer only if it has at least so many squares.
const FEWEST_WITHOUT_MOVES: usize = 9;

/// Offers every list in the text.
pub fn read(source: Source, candidates: &mut Candidates, watch: &mut impl Watch) -> Result<(), ReadError> {
    let text = source.text;
    let headers = placing::find_headers(text)?;
    let known_board = source.given.board.as_ref().or(headers.first().map(|header| &header.board));
    let names = ListReader { source, headers: &headers, layout: Layout::Names };
    let pairs = ListReader { layout: Layout::Pairs, ..names };

    watch.progress(0.6)?;
    names.offer_all(names::items(text, known_board, watch)?, candidates, watch)?;
    names.offer_runs(&names::split_items(text, watch)?, Reading::is_convincing, candidates, watch)?;
    names.offer_runs(&names::rank_first_items(text, watch)?, Reading::is_convincing, candidates, watch)?;
    watch.progress(0.7)?;
    for items in pairs::items_by_kind(text, watch)? {
        pairs.offer_all(items, candidates, watch)?;
    }
    watch.progress(0.9)?;
    Ok(flat::read(source, candidates, watch)?)
}

/// Reads the lists of one layout.
#[derive(Clone, Copy)]
struct ListReader<'a> {
    source: Source<'a>,
    headers: &'a [Header],
    layout: Layout,
}

impl ListReader<'_> {
    fn offer_all(
        &self,
        mut items: Vec<Item>,
        candidates: &mut Candidates,
        watch: &mut impl Watch,
    ) -> Result<(), Stopped> {
        // The holes that a header names are not part of the path.
        items.retain(|item| {
            let start = item.span().start;
            self.header_before(start).is_none_or(|header| header.span.end <= start)
        });
        let items = roles::merge_repeats(self.source.text, items);
        self.offer_runs(&items, |_| true, candidates, watch)?;

        let first_column = roles::first_column(self.source.text, &items);
        let is_long_path =
            |reading: &Reading| reading.is_convincing() && reading.squares.len() >= FEWEST_WITHOUT_MOVES;
        self.offer_runs(&first_column, is_long_path, candidates, watch)
    }

    /// Offers the wanted runs that could be answers, and the longest of the rest.
    fn offer_runs(
        &self,
        items: &[Item],
        is_wanted: impl Fn(&Reading) -> bool,
        candidates: &mut Candidates,
        watch: &mut impl Watch,
    ) -> Result<(), Stopped> {
        let fewest = if self.layout == Layout::Names || !self.headers.is_empty() { 2 } else { 3 };
        let mut splitter = Splitter::new(self.source, items);
        let mut best_short_run = (0, fewest - 1);
        let mut previous_end = 0;
        while let Some(run) = splitter.next_run(watch)? {
            let moves = knight_moves(run.items);
            if moves < 3 && run.items.len() < FEWEST_WITHOUT_MOVES {
                if (moves, run.items.len()) <= best_short_run || run.items.len() < fewest {
                    continue;
                }
                best_short_run = (moves, run.items.len());
            }
            let run = runs::without_strays(self.source, run);
            if let Some(reading) = self.reading(run, previous_end)
                && is_wanted(&reading)
            {
                if reading.is_an_answer() {
                    previous_end = reading.span.end;
                }
                candidates.offer(reading);
            }
        }
        Ok(())
    }

    fn header_before(&self, offset: usize) -> Option<&Header> {
        let count = self.headers.partition_point(|header| header.span.start <= offset);
        self.headers[..count].last()
    }

    /// What a run claims. The list before it ends at byte `previous_end`.
    fn reading(&self, run: ItemRun, previous_end: usize) -> Option<Reading> {
        let text = self.source.text;
        let ItemRun { items, remarks, refusal } = run;
        let span = items[0].span().start..items[items.len() - 1].span().end;
        let places: Vec<Place> = items.iter().map(|item| item.place).collect();
        let is_in_board_order = roles::is_in_board_order(&places);
        let is_compact = places.len() >= FEWEST_WITHOUT_MOVES && item::fills_half_its_rectangle(&places);

        // A header holds for later lists too, but not for one that shows a whole board by itself.
        let is_for_this_list =
            |header: &&Header| header.span.start >= previous_end || !item::fills_its_rectangle(&places);
        let header = self.header_before(span.start).filter(is_for_this_list);
        let mut axes = Axes::RowFirst;
        if self.layout == Layout::Pairs {
            axes = placing::axes(placing::heading(text, 0, items[0].span().end));
        }
        let list = List {
            places: roles::chained(&places).unwrap_or(places),
            layout: self.layout,
            span: span.clone(),
            heading: placing::heading(text, previous_end, span.start),
            axes,
            board: header.map(|header| &header.board),
        };
        let mut reading = list.reading(self.source)?;
        if is_in_board_order && let Some(numbered) = self.by_numbers_beside(items, &reading) {
            return Some(numbered);
        }

        let line = self.source.line_at(span.start);
        reading.remarks.splice(0..0, remarks.into_iter().map(Phrase::from));
        reading.looks_like_an_answer = is_compact;
        reading.refusal = refusal;
        if reading.squares.len() < reading.board.square_count() && begins_with_ellipsis(&text[span.end..]) {
            reading.refusal = Some(abridged(self.source.line_at(span.end)));
        }
        if reading.is_whole()
            && let Some(junk) = junk::after(text, items)
        {
            reading.refusal = Some(runs::not_a_square(self.source, junk));
        }
        let has_hardly_any_moves = 3 * reading.knight_moves() < reading.squares.len();
        if reading.squares.len() >= FEWEST_WITHOUT_MOVES && has_hardly_any_moves {
            let tried =
                "as squares in the order visited, as the two ends of moves, and as squares with move numbers";
            reading.refusal = Some(unrecognised(line, &reading, tried));
        }
        Some(reading)
    }

    /// The squares of `listed` in the order of the numbers that stand beside them, if that makes a path.
    fn by_numbers_beside(&self, items: &[Item], listed: &Reading) -> Option<Reading> {
        /// Bounds the table that a short list can ask for.
        const MOST_SQUARES_PER_ITEM: usize = 16;
        let size = listed.board.size();
        if size.area() > MOST_SQUARES_PER_ITEM * items.len() || listed.squares.len() != items.len() {
            return None;
        }
        for numbers in roles::numbers_beside(self.source.text, items) {
            let mut cells = vec![None; size.area()];
            for (&square, number) in listed.squares.iter().zip(numbers) {
                if !size.contains(square) || cells[size.index(square)].replace(number).is_some() {
                    return None;
                }
            }
            let cells: Vec<i32> = cells.into_iter().map(|cell| cell.unwrap_or(-1)).collect();
            let reading = grid::from_numbers(self.source, size, &cells, listed.span.clone());
            if reading.as_ref().is_some_and(Reading::is_convincing) {
                return reading;
            }
        }
        None
    }
}

/// Whether the text after a list begins with an ellipsis.
fn begins_with_ellipsis(after: &str) -> bool {
    let rest = after.trim_start_matches(|c: char| c.is_whitespace() || ")]}'\",->".contains(c));
    rest.starts_with("...") || rest.starts_with('…')
}

/// A path of one square or none. It counts as a list only after our own header, or on a board of one square.
pub fn read_lone(text: &str, given: &Given) -> Option<Reading> {
    let whole_text = 0..text.len();
    let last_value = text.trim_end().rsplit(['\n', ':', '?', '=']).next().unwrap_or_default();
    let last_value: String =
        last_value.to_lowercase().chars().filter(|&c| c.is_alphanumeric() || c == '-').collect();
    let is_the_only_square = match &given.board {
        Some(board) if board.size().area() == 1 => ["a1", "a0", "0", "1", "00", "11"].contains(&&*last_value),
        None if given.is_marking => false,
        _ => text.trim().eq_ignore_ascii_case("a1"),
    };
    if is_the_only_square {
        let board = Board::new(Size::new(1, 1).ok()?);
        return Some(Reading::new(Layout::Names, board, vec![Square::new(0, 0)], whole_text));
    }
    let Header { board, span } = placing::find_headers(text).ok()?.into_iter().next()?;
    let name = text[span.end..].trim();
    let mut squares = Vec::new();
    if !name.is_empty() {
        squares.push(board.size().parse_square(name).ok()?);
    }
    Some(Reading::new(Layout::Names, board, squares, whole_text))
}
