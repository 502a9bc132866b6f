//! Lines at the ends of a list that only look like part of it, such as a title or the board's size.

use super::gap::{CharSet, between, text_beside};
use super::item::{self, Item, Place, is_move};
use super::runs::ItemRun;
use crate::file::import::source::Source;

/// At each end of a list, so many lines may be left out, each with at most as many squares.
const MOST_STRAYS: usize = 3;

/// The run without such lines, and with a remark on each that was left out for its numbers alone.
pub fn without_strays<'a>(source: Source, mut run: ItemRun<'a>) -> ItemRun<'a> {
    let style = ListStyle::of(source.text, run.items);
    let path = Extent::of_moves(run.items);
    for side in [Side::Start, Side::End] {
        let mut follows_size = false;
        for _ in 0..MOST_STRAYS {
            let Some(split) = style.split_line(run.items, side) else { break };
            // A program may repeat its input, the size and then the start, above the path.
            let is_start_again = follows_size && split.outer.place == split.inner.place;
            match style.stray(&split, &path, side) {
                None if !is_start_again => break,
                Some(Stray::Words) => {}
                None | Some(Stray::Numbers) => {
                    let number = source.line_at(split.outer.span().start);
                    run.remarks.push(format!("Line {number} does not fit the path, so it was left out."));
                    follows_size = side == Side::Start;
                }
            }
            run.items = split.rest;
        }
    }
    run
}

/// One end of a list.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Side {
    Start,
    End,
}

/// Why a line at one end of a list is not part of it.
enum Stray {
    /// It has words that the list does not, as a title has.
    Words,
    /// Its numbers are the board's size, or far off the board.
    Numbers,
}

/// What usually stands between the items of a text.
struct ListStyle<'a> {
    text: &'a str,
    usual: CharSet,
}

impl<'a> ListStyle<'a> {
    /// A character is usual if it stands in a quarter of the gaps, and not just once or twice by chance.
    fn of(text: &'a str, items: &[Item]) -> Self {
        let gaps = items.windows(2).map(|pair| CharSet::of(between(text, &pair[0], &pair[1])));
        let gap_count = gaps.len();
        let least = |character: CharSet| {
            let beyond_chance = if character.has_any(CharSet::LETTERS) { 3 } else { gap_count.clamp(1, 2) };
            beyond_chance.max(gap_count / 4)
        };
        Self { text, usual: CharSet::common(gaps, least) }
    }

    /// Cuts off the first or last line, if it has only a few items, and at least three are left.
    fn split_line<'i>(&self, items: &'i [Item], side: Side) -> Option<Split<'i>> {
        let most = MOST_STRAYS.min(items.len().saturating_sub(3));
        for count in 1..=most {
            let cut = if side == Side::Start { count } else { items.len() - count };
            let (before, after) = items.split_at(cut);
            let above = &items[cut - 1];
            let below = &items[cut];
            if between(self.text, above, below).contains('\n') {
                return Some(match side {
                    Side::Start => Split { line: before, rest: after, outer: above, inner: below },
                    Side::End => Split { line: after, rest: before, outer: below, inner: above },
                });
            }
        }
        None
    }

    /// Why the line that was cut off is not part of the list, or `None` if it is.
    fn stray(&self, split: &Split, path: &Extent, side: Side) -> Option<Stray> {
        let is_linked = is_move(split.outer.place, split.inner.place);
        let is_listed = split.rest.iter().any(|item| item.place == split.outer.place);
        let (before, after) = text_beside(self.text, split.line);
        let words = CharSet::of(before).union(CharSet::of(after)).intersection(CharSet::LETTERS);
        let has_unusual_words = words.without(self.usual) != CharSet::NONE;
        if has_unusual_words && (!is_linked || is_listed) {
            return Some(Stray::Words);
        }

        if side == Side::Start && words == CharSet::NONE && is_size_of_rest(split) {
            return Some(Stray::Numbers);
        }
        let is_size = path.has_size(split.outer.place) && (side == Side::Start || !is_listed);
        let is_outside = split.line.iter().any(|item| path.excludes(item.place, side));
        if words == CharSet::NONE && !is_linked && (is_size || is_outside) {
            return Some(Stray::Numbers);
        }
        None
    }
}

/// A list, cut in two at a line end.
struct Split<'a> {
    /// The items of its first or last line.
    line: &'a [Item],
    rest: &'a [Item],
    /// The two items next to the cut: the one in `line`, and the one in `rest`.
    outer: &'a Item,
    inner: &'a Item,
}

/// Whether the line's only pair is the size of a board that the rest fills, with or without its start again.
fn is_size_of_rest(split: &Split) -> bool {
    let mut places: Vec<Place> = split.rest.iter().map(|item| item.place).collect();
    places.dedup();
    let sides = item::rectangle_sides(&places).map(|side| i32::try_from(side).unwrap_or(0));
    split.line.len() == 1 && sides == split.outer.place && item::fills_its_rectangle(&places)
}

/// The rectangle round the items that are a knight's move from a neighbour in the list.
struct Extent {
    lowest: [i64; 2],
    highest: [i64; 2],
    count: i64,
}

impl Extent {
    fn of_moves(items: &[Item]) -> Self {
        let mut extent = Self { lowest: [i32::MAX.into(); 2], highest: [i32::MIN.into(); 2], count: 0 };
        let paths = items.chunk_by(|one, next| is_move(one.place, next.place)).filter(|path| path.len() > 1);
        for item in paths.flatten() {
            extent.count += 1;
            for (axis, coordinate) in item.place.into_iter().enumerate() {
                extent.lowest[axis] = extent.lowest[axis].min(coordinate.into());
                extent.highest[axis] = extent.highest[axis].max(coordinate.into());
            }
        }
        extent
    }

    fn length(&self, axis: usize) -> i64 {
        self.highest[axis] - self.lowest[axis] + 1
    }

    fn has_size(&self, place: Place) -> bool {
        [self.length(0), self.length(1)] == place.map(i64::from)
    }

    /// Whether a place is far outside. Before a path that fills its rectangle, any way outside is enough.
    /// After one it is not, since a program that runs on past the last square does just that.
    fn excludes(&self, place: Place, side: Side) -> bool {
        if self.count < 3 {
            return false;
        }
        let is_full = self.length(0).checked_mul(self.length(1)) == Some(self.count);
        let is_strict = is_full && side == Side::Start;
        (0..2).any(|axis| {
            let margin = if is_strict { 0 } else { self.length(axis).max(8) };
            i64::from(place[axis]) > self.highest[axis] + margin
        })
    }
}
