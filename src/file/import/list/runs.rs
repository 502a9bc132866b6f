//! Telling a list from the squares that are mentioned round it.
//!
//! What stands between the items of a list is much the same all along it. Anything else ends it.

use std::cmp::Reverse;
use std::ops::Range;

use super::char_set::CharSet;
use super::item::{Item, Place, is_move};
use crate::file::text::line_at;

/// A text is searched for rival lists among only so many of its longest.
const MOST_RUNS: usize = 3;
/// At each end of a list, so many lines may be left out, each with at most as many squares.
const MOST_STRAYS: usize = 3;

/// The consecutive items that make one list.
pub struct ItemRun<'a> {
    pub items: &'a [Item],
    /// What was left out for its numbers alone.
    pub remarks: Vec<String>,
}

/// Moves written as `a1-b3 b3-c5` name each square twice.
pub fn merge_repeats(items: &mut Vec<Item>) {
    let repeats = items.windows(2).filter(|pair| pair[0].place == pair[1].place).count();
    if items.len() < 4 {
        return;
    }
    // Nearly every second item is a repeat; a wrong tour may have a few that are not.
    let has_enough_repeats = 5 * repeats >= 2 * (items.len() - 2);
    let is_all_one_square = repeats == items.len() - 1;
    if !has_enough_repeats || is_all_one_square {
        return;
    }
    items.dedup_by(|second, first| {
        let is_repeat = first.place == second.place;
        if is_repeat {
            first.end = second.end;
        }
        is_repeat
    });
}

/// The longest few lists among the items.
pub fn longest<'a>(text: &str, items: &'a [Item]) -> Vec<ItemRun<'a>> {
    let style = ListStyle::of(text, items);
    let mut ranges: Vec<Range<usize>> = Vec::new();
    let mut current = 0..0;
    for piece in items.chunk_by(|one, next| style.unusual_between(one, next) == CharSet::NONE) {
        if !style.continues(&items[current.clone()], piece) {
            keep_if_long(&mut ranges, current.clone());
            current.start = current.end;
        }
        current.end += piece.len();
    }
    keep_if_long(&mut ranges, current);

    let mut runs = Vec::new();
    for range in ranges {
        let mut run = style.without_strays(&items[range.clone()]);
        if let Some(next) = items.get(range.end)
            && let Some(remark) = style.remark_on_rest(&items[range.end - 1], next)
        {
            run.remarks.push(remark);
        }
        runs.push(run);
    }
    runs
}

fn keep_if_long(longest: &mut Vec<Range<usize>>, range: Range<usize>) {
    if range.is_empty() {
        return;
    }
    longest.push(range);
    longest.sort_by_key(|range| Reverse(range.len()));
    longest.truncate(MOST_RUNS);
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

    /// The characters between two items that are neither usual nor line ends.
    fn unusual_between(&self, one: &Item, next: &Item) -> CharSet {
        let characters = CharSet::of(between(self.text, one, next));
        characters.without(self.usual).without(CharSet::LINE_END)
    }

    /// Whether a list continues past unusual characters: the knight must move up to them and across them.
    fn continues(&self, before: &[Item], after: &[Item]) -> bool {
        let Some(last) = before.last() else { return false };
        let Some(next) = after.first() else { return false };
        let moves_up_to_them = match before {
            [.., last_but_one, _] => is_move(last_but_one.place, last.place),
            _ => last.place.iter().all(|&coordinate| coordinate >= 0),
        };
        let moves_across = is_move(last.place, next.place);
        let begins_again = after.len() > 1 && next.place == before[0].place;
        if !moves_up_to_them || !moves_across || begins_again {
            return false;
        }

        let has_words = self.unusual_between(last, next).has_any(CharSet::LETTERS);
        if !has_words {
            return true;
        }
        // Words are passed only between two good stretches of path, or between a start and its path.
        let are_both_long = before.len() >= 3 && after.len() >= 3;
        let is_its_start = before.len() == 1 && after.len() > 1 && !has_place(after, last.place);
        are_both_long || is_its_start
    }

    /// Leaves out first and last lines that only look like part of the list, such as a title or the board's size.
    fn without_strays<'i>(&self, items: &'i [Item]) -> ItemRun<'i> {
        let path = Extent::of_moves(items);
        let mut run = ItemRun { items, remarks: Vec::new() };
        for side in [Side::Start, Side::End] {
            for _ in 0..MOST_STRAYS {
                let Some(split) = self.split_line(run.items, side) else { break };
                match self.stray(&split, &path, side) {
                    None => break,
                    Some(Stray::Words) => {}
                    Some(Stray::Numbers) => {
                        let number = line_at(self.text, split.outer.span().start);
                        run.remarks.push(format!("Line {number} does not fit the path, so it was left out."));
                    }
                }
                run.items = split.rest;
            }
        }
        run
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
        let is_listed = has_place(split.rest, split.outer.place);
        let words = self.words_beside(split.line);
        let has_unusual_words = words.without(self.usual) != CharSet::NONE;
        if has_unusual_words && (!is_linked || is_listed) {
            return Some(Stray::Words);
        }

        let is_size = path.has_size(split.outer.place) && (side == Side::Start || !is_listed);
        let is_outside = split.line.iter().any(|item| path.excludes(item.place, side));
        if words == CharSet::NONE && !is_linked && (is_size || is_outside) {
            return Some(Stray::Numbers);
        }
        None
    }

    /// The letters that stand before and after these items on their line.
    fn words_beside(&self, line: &[Item]) -> CharSet {
        let start = line[0].span().start;
        let end = line[line.len() - 1].span().end;
        let before = self.text[..start].rsplit('\n').next().unwrap_or_default();
        let after = self.text[end..].split('\n').next().unwrap_or_default();
        CharSet::of(before).union(CharSet::of(after)).letters()
    }

    /// Says so if the item after the last of a list stands on the same line.
    fn remark_on_rest(&self, last: &Item, next: &Item) -> Option<String> {
        if between(self.text, last, next).contains('\n') {
            return None;
        }
        let line = line_at(self.text, last.span().end);
        Some(format!("More squares follow the list on line {line}, and were left out."))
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

/// The text between two items.
fn between<'a>(text: &'a str, one: &Item, next: &Item) -> &'a str {
    &text[one.span().end..next.span().start]
}

fn has_place(items: &[Item], place: Place) -> bool {
    items.iter().any(|item| item.place == place)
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
