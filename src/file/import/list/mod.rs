//! Lists of squares: by name, as pairs of coordinates, or as indices.

mod char_set;
mod exported;
mod header;
mod indices;
mod item;
mod names;
mod numbers;
mod pairs;
mod runs;

pub use self::exported::read as read_exported;
use self::header::Header;
use self::item::{Item, Place, is_move};
use self::runs::ItemRun;
use super::reading::Reading;
use super::shortlist::Shortlist;
use crate::board::{Board, Phrase, Size, Square};
use crate::file::ReadError;
use crate::stop::{Stopped, Watch};

/// Only this much of the text before a list is searched for what it says about the board.
const LONGEST_HEADING: usize = 2000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Spelling {
    Names,
    Pairs,
}

/// Offers the longest few lists in the text.
pub fn read(text: &str, shortlist: &mut Shortlist, watch: &mut impl Watch) -> Result<(), ReadError> {
    let header = header::find(text)?;
    watch.progress(0.6)?;
    offer_lists(text, Spelling::Names, header.as_ref(), shortlist, watch)?;
    watch.progress(0.7)?;
    offer_lists(text, Spelling::Pairs, header.as_ref(), shortlist, watch)?;
    watch.progress(0.9)?;
    indices::read(text, shortlist, watch)?;
    Ok(())
}

fn offer_lists(
    text: &str,
    spelling: Spelling,
    header: Option<&Header>,
    shortlist: &mut Shortlist,
    watch: &mut impl Watch,
) -> Result<(), Stopped> {
    let board = header.map(|header| &header.board);
    let mut items = match spelling {
        Spelling::Names => names::items(text, board, watch)?,
        Spelling::Pairs => pairs::items(text, watch)?,
    };
    if let Some(header) = header {
        // The holes that it names are not part of the path.
        items.retain(|item| !header.span.contains(&item.span().start));
    }
    runs::merge_repeats(&mut items);

    let fewest = if board.is_some() || spelling == Spelling::Names { 2 } else { 3 };
    for run in runs::longest(text, &items) {
        watch.check()?;
        if run.items.len() >= fewest
            && let Some(reading) = reading(text, run, spelling, board)
        {
            shortlist.offer(reading);
        }
    }
    Ok(())
}

/// A path of one square or none. It counts as a list only after our own header, or if it is all the text.
pub fn read_lone(text: &str) -> Option<Reading> {
    let whole_text = 0..text.len();
    if text.trim().eq_ignore_ascii_case("a1") {
        let board = Board::new(Size::new(1, 1).ok()?);
        return Some(Reading::new(board, vec![Square::new(0, 0)], whole_text));
    }
    let Ok(Some(Header { board, span })) = header::find(text) else { return None };
    let name = text[span.end..].trim();
    let mut squares = Vec::new();
    if !name.is_empty() {
        squares.push(board.size().parse_square(name).ok()?);
    }
    Some(Reading::new(board, squares, whole_text))
}

/// A list on the given board, or else on the smallest that holds it.
fn reading(text: &str, run: ItemRun, spelling: Spelling, given_board: Option<&Board>) -> Option<Reading> {
    let ItemRun { items, mut remarks } = run;
    let span = items[0].span().start..items[items.len() - 1].span().end;
    let places = places(text, items, spelling);
    let lowest = lowest_place(&places, spelling)?;

    let board = match given_board {
        Some(board) => board.clone(),
        None => {
            let size = smallest_size(&places, lowest)?;
            if let Some(mentioned) = header::mentioned_size(heading(text, span.start))
                && mentioned.area() > size.area()
            {
                remarks.push(format!(
                    "The text mentions {mentioned}, but the list reaches only over {size} squares."
                ));
            }
            Board::new(size)
        }
    };
    if lowest == [1, 1] && places.len() < board.square_count() {
        let remark = "No coordinate is 0, so they were counted from 1. Counted from 0, the board is larger.";
        remarks.push(remark.to_owned());
    }

    let squares = places.iter().map(|&place| square(place, lowest, spelling, board.size())).collect();
    let remarks = remarks.into_iter().map(Phrase::from).collect();
    Some(Reading { remarks, ..Reading::new(board, squares, span) })
}

/// The last of the text before byte `end`.
fn heading(text: &str, end: usize) -> &str {
    let start = text.ceil_char_boundary(end.saturating_sub(LONGEST_HEADING));
    &text[start..end]
}

/// The places of a list, each with its row or rank first.
fn places(text: &str, items: &[Item], spelling: Spelling) -> Vec<Place> {
    let mut places: Vec<Place> = items.iter().map(|item| item.place).collect();
    // A closed tour may repeat its start, if it really can move there.
    if let [first, _, _, .., last_but_one, last] = places[..]
        && last == first
        && is_move(last_but_one, first)
    {
        places.pop();
    }
    if spelling == Spelling::Pairs && header::has_columns_first(heading(text, items[0].span().end)) {
        for place in &mut places {
            place.reverse();
        }
    }
    places
}

/// The places that could lie on some board: those with no negative coordinate.
fn on_some_board(places: &[Place]) -> impl Iterator<Item = Place> {
    places.iter().copied().filter(|place| place[0] >= 0 && place[1] >= 0)
}

/// Where the coordinates start. Ranks count from 1 and files from 0. Pairs count from 1, unless one has a 0.
fn lowest_place(places: &[Place], spelling: Spelling) -> Option<Place> {
    match spelling {
        Spelling::Names => Some([1, 0]),
        Spelling::Pairs => {
            let least_coordinate = on_some_board(places).flatten().min()?;
            let first = least_coordinate.min(1);
            Some([first, first])
        }
    }
}

fn smallest_size(places: &[Place], lowest: Place) -> Option<Size> {
    let side = |axis: usize| {
        let highest = on_some_board(places).map(|place| place[axis]).max()?;
        let length = i64::from(highest) - i64::from(lowest[axis]) + 1;
        u64::try_from(length).ok()
    };
    Size::from_wide(side(0)?, side(1)?).ok()
}

fn square(place: Place, lowest: Place, spelling: Spelling, size: Size) -> Square {
    let mut row = i64::from(place[0]) - i64::from(lowest[0]);
    let col = i64::from(place[1]) - i64::from(lowest[1]);
    if spelling == Spelling::Names {
        // Ranks count from the bottom, and rows from the top.
        row = i64::from(size.rows()) - 1 - row;
    }
    // A negative coordinate wraps round as in `Square::after`, so a move off the board is still a move.
    let coordinate = |value: i64| value.clamp(i16::MIN.into(), i16::MAX.into()) as u16;
    Square::new(coordinate(row), coordinate(col))
}
