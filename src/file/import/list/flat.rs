//! Plain runs of numbers: square indices, a digit for each coordinate, a grid whose rows were lost, or all the x and then all the y.

use std::ops::Range;

use super::item::{CharSet, Place, is_move, rectangle_sides};
use super::numbers::{Number, numbers};
use super::placing::{self, Axes, List};
use crate::board::{Board, Move, Size, Square};
use crate::file::import::candidates::Candidates;
use crate::file::import::grid;
use crate::file::import::reading::{Layout, Reading, unrecognised};
use crate::file::import::source::{ALREADY_READ, Source, line_ends};
use crate::stop::{Stopped, Watch};

/// No smaller square board has a tour with a move in it.
const SHORTEST_SIDE: usize = 5;
/// Fewer numbers than this make knight's moves by chance too often.
const FEWEST_NUMBERS: usize = 8;

/// Offers each run that could be a tour. A run may end with its line, at a bracket, or only at a word.
pub fn read(source: Source, candidates: &mut Candidates, watch: &mut impl Watch) -> Result<(), Stopped> {
    let words = CharSet::LETTERS.union(CharSet::of(&ALREADY_READ.to_string()));
    let mut readers = [CharSet::LINE_END, CharSet::of("[](){}:="), CharSet::NONE]
        .map(|ended_by| RunReader { ended_by: words.union(ended_by), ..RunReader::default() });
    let mut end = 0;
    for number in numbers(source.text) {
        watch.check()?;
        let gap = &source.text[end..number.start];
        let characters = CharSet::of(gap);
        let line_ends = line_ends(gap.as_bytes());
        let is_new_line = line_ends > 0 || end == 0;
        // R begins each line of a vector with the position of its first element: `[19]`.
        let is_position = is_new_line && gap.ends_with('[') && source.text[number.end..].starts_with("] ");
        end = number.end + usize::from(is_position);
        for reader in &mut readers {
            let goes_on = is_position && number.value as usize == reader.run.values.len() + 1;
            if !goes_on && (line_ends > 1 || is_position || characters.has_any(reader.ended_by)) {
                reader.finish(source, candidates);
            }
            if !is_position {
                reader.run.push(number, is_new_line);
            }
        }
    }
    for reader in &mut readers {
        reader.finish(source, candidates);
    }
    Ok(())
}

#[derive(Default)]
struct NumberRun {
    values: Vec<i32>,
    span: Range<usize>,
    /// The index and the byte at which its second line begins.
    second_line: Option<(usize, usize)>,
    /// The index at which its last line begins, and the byte at which the line before ends.
    last_line: Option<(usize, usize)>,
}

impl NumberRun {
    fn push(&mut self, number: Number, is_new_line: bool) {
        if self.values.is_empty() {
            self.span.start = number.start;
        } else if is_new_line {
            self.second_line.get_or_insert((self.values.len(), number.start));
            self.last_line = Some((self.values.len(), self.span.end));
        }
        self.values.push(number.value);
        self.span.end = number.end;
    }

    /// The run, with and without a number or two on its first and last lines, which may be a title's.
    fn trimmed(&self) -> impl Iterator<Item = (&[i32], Range<usize>)> {
        let count = self.values.len();
        let second_line = self.second_line.filter(|&(index, _)| index <= 2);
        let last_line = self.last_line.filter(|&(index, _)| count - index <= 2);
        let starts = [(0, self.span.start)].into_iter().chain(second_line);
        starts.flat_map(move |(first, start)| {
            let ends = [(count, self.span.end)].into_iter().chain(last_line);
            ends.filter_map(move |(last, end)| Some((self.values.get(first..last)?, start..end)))
        })
    }
}

/// Gathers runs that end at certain characters.
#[derive(Default)]
struct RunReader {
    ended_by: CharSet,
    run: NumberRun,
    previous: NumberRun,
}

impl RunReader {
    fn finish(&mut self, source: Source, candidates: &mut Candidates) {
        if self.run.values.len() >= FEWEST_NUMBERS {
            // The least trimmed run that makes sense is taken, so that no wrong number is trimmed away.
            let best = self.run.trimmed().find_map(|(values, span)| best_reading(source, values, span));
            if let Some(reading) = best {
                candidates.offer(reading);
            }
            if let Some(reading) = as_coordinates(source, &self.previous, &self.run) {
                candidates.offer(reading);
            }
            std::mem::swap(&mut self.previous, &mut self.run);
        }
        self.run.values.clear();
        self.run.second_line = None;
        self.run.last_line = None;
    }
}

/// The numbers as digits, as a grid or as indices, whichever has more knight's moves.
fn best_reading(source: Source, values: &[i32], span: Range<usize>) -> Option<Reading> {
    let as_grid = board_of(source, values.len())
        .filter(|board| board.size().area() == values.len())
        .and_then(|board| grid::from_numbers(source, board.size(), values, span.clone()));
    let as_indices = as_indices(source, values, span.clone());
    let as_digits = as_digits(source, values, span.clone());
    let mut best =
        [as_digits, as_grid, as_indices].into_iter().flatten().max_by_key(Reading::knight_moves)?;
    if !best.is_convincing() {
        let tried = "as a grid, row by row, and as the indices of squares";
        best.refusal = Some(unrecognised(source.line_at(span.start), &best, tried));
    }
    Some(best)
}

/// The board that is given, or else the square one that has so many squares.
fn board_of(source: Source, count: usize) -> Option<Board> {
    if let Some(board) = &source.given.board {
        return Some(board.clone());
    }
    let side = count.isqrt();
    if side < SHORTEST_SIDE || side * side != count {
        return None;
    }
    Some(Board::new(Size::from_wide(side as u64, side as u64).ok()?))
}

/// Squares by their number row by row, from 0 or from 1.
fn as_indices(source: Source, mut indices: &[i32], span: Range<usize>) -> Option<Reading> {
    let with_repeat = indices;
    if indices.len() > 1 && indices.first() == indices.last() {
        indices = &indices[..indices.len() - 1];
    }
    let board = board_of(source, indices.len()).or_else(|| board_of(source, with_repeat.len()))?;
    let lowest = *indices.iter().min()?;
    // A much longer run is several lists.
    if lowest < 0 || indices.len() > board.square_count() + 2 {
        return None;
    }

    let cols = i32::from(board.size().cols());
    let counted_from = |first: i32| {
        let square = |&index: &i32| {
            let row = ((index - first) / cols).min(i16::MAX.into());
            Square::new(row as u16, ((index - first) % cols) as u16)
        };
        let mut squares: Vec<Square> = indices.iter().map(square).collect();
        // Only a closed tour may repeat its start.
        if indices.len() < with_repeat.len()
            && Move::between(squares[squares.len() - 1], squares[0]).is_none()
        {
            squares.push(squares[0]);
        }
        Reading::new(Layout::Indices, board.clone(), squares, span.clone())
    };
    let reading = (0..=lowest.min(1)).map(counted_from).max_by_key(Reading::knight_moves)?;
    // Any numbers can be indices of part of a board, so more is asked of those.
    let is_whole = indices.len() >= board.square_count();
    let is_path = 4 * reading.knight_moves() >= 3 * indices.len();
    if is_path || (is_whole && reading.is_convincing()) { Some(reading) } else { None }
}

/// Squares with one digit for the row and one for the column, as in `00 12 20`.
fn as_digits(source: Source, values: &[i32], span: Range<usize>) -> Option<Reading> {
    if values.iter().any(|value| !(0..100).contains(value)) {
        return None;
    }
    let places: Vec<Place> = values.iter().map(|value| [value / 10, value % 10]).collect();
    let moves = places.windows(2).filter(|pair| is_move(pair[0], pair[1])).count();
    let [height, width] = rectangle_sides(&places);
    // A much longer run is several lists.
    if 3 * moves < 2 * places.len() || places.len() as u64 > height * width + 2 {
        return None;
    }
    List { places, layout: Layout::Pairs, span, heading: "", axes: Axes::RowFirst, board: None }
        .reading(source)
}

/// Two runs of one length as the two coordinates of each square.
fn as_coordinates(source: Source, first: &NumberRun, second: &NumberRun) -> Option<Reading> {
    if first.values.len() != second.values.len() {
        return None;
    }
    let places = || first.values.iter().zip(&second.values).map(|(&one, &other)| [one, other]);
    let moves = places().zip(places().skip(1)).filter(|&(from, to)| is_move(from, to)).count();
    if 3 * moves < 2 * first.values.len() {
        return None;
    }
    let heading = placing::heading(source.text, 0, first.span.start);
    let first_label = heading.trim_end_matches(|c: char| !c.is_alphabetic()).rsplit('\n').next();
    let second_label = placing::heading(source.text, first.span.end, second.span.start);
    let labels = format!("{} {second_label}", first_label.unwrap_or_default()).replace('\n', " ");
    let list = List {
        places: places().collect(),
        layout: Layout::Pairs,
        span: first.span.start..second.span.end,
        heading,
        axes: placing::axes(&labels),
        board: None,
    };
    list.reading(source)
}
