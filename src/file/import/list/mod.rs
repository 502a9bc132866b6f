//! Lists of squares: by name, as pairs of coordinates, or as indices.

mod char_set;
mod header;
mod names;
mod numbers;
mod pairs;
mod runs;

use std::ops::Range;

use self::char_set::CharSet;
use self::numbers::numbers;
use self::runs::ItemRun;
use super::reading::Reading;
use super::shortlist::Shortlist;
use crate::board::{Board, Move, Size, Square};
use crate::file::ReadError;
use crate::stop::{Stopped, Watch};

/// Only this much of the text before a list is searched for what it says about the board.
const LONGEST_HEADING: usize = 2000;

/// Two coordinates as the text gives them.
type Place = [i32; 2];

/// One square in the text. There may be millions, so it is kept small.
struct Item {
    start: u32,
    end: u32,
    place: Place,
}

impl Item {
    fn new(span: Range<usize>, place: Place) -> Self {
        Self { start: span.start as u32, end: span.end as u32, place }
    }

    fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Notation {
    Names,
    Pairs,
}

fn is_move(from: Place, to: Place) -> bool {
    from[0].abs_diff(to[0]).checked_mul(from[1].abs_diff(to[1])) == Some(2)
}

/// Offers the longest few lists in the text.
pub fn read(text: &str, shortlist: &mut Shortlist, watch: &mut impl Watch) -> Result<(), ReadError> {
    let (board, header) = header::board(text)?.unzip();
    for (notation, done) in [(Notation::Names, 0.6), (Notation::Pairs, 0.7)] {
        watch.progress(done)?;
        let mut items = match notation {
            Notation::Names => names::items(text, board.as_ref())
                .map(|item| watch.check().map(|()| item))
                .collect::<Result<_, _>>()?,
            Notation::Pairs => pairs::items(text, watch)?,
        };
        items.retain(|item| header.as_ref().is_none_or(|header| !header.contains(&item.span().start)));
        runs::merge_repeats(&mut items);
        let fewest = if board.is_some() || notation == Notation::Names { 2 } else { 3 };
        for run in runs::longest(text, &items).into_iter().filter(|run| run.items.len() >= fewest) {
            watch.check()?;
            if let Some(reading) = reading(text, run, notation, board.as_ref()) {
                shortlist.offer(reading);
            }
        }
    }
    watch.progress(0.9)?;
    for ended_by in [CharSet::LINE_END, CharSet::LETTERS] {
        read_indices(text, ended_by, shortlist, watch)?;
    }
    Ok(())
}

/// A path of one square or none, which only our own header, or having nothing else to say, makes a list.
pub fn read_lone(text: &str) -> Option<Reading> {
    let (board, name) = match header::board(text).ok()? {
        Some((board, header)) => (board, text[header.end..].trim()),
        None if text.trim().eq_ignore_ascii_case("a1") => (Board::new(Size::new(1, 1).ok()?), "a1"),
        None => return None,
    };
    let squares = if name.is_empty() { Vec::new() } else { vec![board.size().parse_square(name).ok()?] };
    Some(Reading::new(board, squares, 0..text.len()))
}

/// A list on the given board, or else on the smallest that holds it.
fn reading(
    text: &str,
    ItemRun { items, mut remarks }: ItemRun,
    notation: Notation,
    board: Option<&Board>,
) -> Option<Reading> {
    let heading = |end: usize| &text[text.ceil_char_boundary(end.saturating_sub(LONGEST_HEADING))..end];
    let mut places: Vec<Place> = items.iter().map(|item| item.place).collect();
    // A closed tour may repeat its start, if it really can move there.
    if places.len() > 4 && places.first() == places.last() && is_move(places[places.len() - 2], places[0]) {
        places.pop();
    }
    if notation == Notation::Pairs && header::has_columns_first(heading(items[0].span().end)) {
        for place in &mut places {
            place.reverse();
        }
    }

    let on_a_board = || places.iter().filter(|place| place[0] >= 0 && place[1] >= 0);
    let first = match notation {
        Notation::Names => [1, 0],
        Notation::Pairs => [on_a_board().flatten().copied().min()?.min(1); 2],
    };
    let side = |axis: usize| {
        on_a_board().map(|place| i64::from(place[axis] - first[axis]) + 1).max()?.try_into().ok()
    };
    let board = match board {
        Some(board) => board.clone(),
        None => {
            let inferred = Size::from_wide(side(0)?, side(1)?).ok()?;
            if let Some(size) = header::mentioned_size(heading(items[0].span().start))
                .filter(|size| size.area() > inferred.area())
            {
                remarks.push(format!(
                    "The text mentions {size}, but the list reaches only over {inferred} squares."
                ));
            }
            Board::new(inferred)
        }
    };
    if first == [1, 1] && places.len() < board.square_count() {
        remarks.push(
            "No coordinate is 0, so they were counted from 1. Counted from 0, the board is larger."
                .to_owned(),
        );
    }

    // What is off the board stays off it, and a move that leaves it stays a move.
    let coordinate = |value: i64| value.clamp(i16::MIN.into(), i16::MAX.into()) as u16;
    let square = |place: &Place| {
        let [down, across] = [0, 1].map(|axis| i64::from(place[axis]) - i64::from(first[axis]));
        let row = if notation == Notation::Names { i64::from(board.size().rows()) - 1 - down } else { down };
        Square::new(coordinate(row), coordinate(across))
    };
    let squares = places.iter().map(square).collect();
    let span = items[0].span().start..items[items.len() - 1].span().end;
    Some(Reading { remarks, ..Reading::new(board, squares, span) })
}

/// Offers each stretch of numbers that could be the squares of a square board, counted row by row.
fn read_indices(
    text: &str,
    ended_by: CharSet,
    shortlist: &mut Shortlist,
    watch: &mut impl Watch,
) -> Result<(), Stopped> {
    let mut numbers = numbers(text).peekable();
    let mut indices = Vec::new();
    while let Some(first) = numbers.next() {
        let mut end = first.end;
        indices.clear();
        indices.push(first.value);
        while let Some(next) = numbers.next_if(|next| !CharSet::of(&text[end..next.start]).has_any(ended_by))
        {
            watch.check()?;
            indices.push(next.value);
            end = next.end;
        }
        if let Some(reading) = by_index(&indices, first.start..end) {
            shortlist.offer(reading);
        }
    }
    Ok(())
}

fn by_index(indices: &[i32], span: Range<usize>) -> Option<Reading> {
    let repeats_start = indices.len() > 1 && indices.first() == indices.last();
    let indices = &indices[..indices.len() - usize::from(repeats_start)];
    let side = indices.len().isqrt() as u64;
    let size = Size::from_wide(side, side).ok().filter(|size| size.area() == indices.len() && side >= 5)?;
    let first = indices.iter().copied().min().filter(|first| (0..=1).contains(first))?;
    let square = |index: &i32| {
        let index = u64::from(index.abs_diff(first));
        size.square_at(index / side, index % side)
    };
    let reading = Reading::new(Board::new(size), indices.iter().map(square).collect::<Option<_>>()?, span);
    // Only a closed tour may repeat its start.
    let closes = Move::between(reading.squares[indices.len() - 1], reading.squares[0]).is_some();
    (reading.is_convincing() && (closes || !repeats_start)).then_some(reading)
}
