//! Telling a list from the squares that are mentioned round it.
//!
//! What stands between the items of a list is much the same all along it. Anything else ends it.

use std::cmp::Reverse;
use std::ops::Range;

use super::char_set::CharSet;
use super::{Item, Place, is_move};
use crate::file::text::line_at;

/// A text is searched for rival lists among only so many of its longest.
const MOST_RUNS: usize = 3;
/// At each end of a list, so many lines may be left out, each with at most as many squares.
const MOST_STRAYS: usize = 3;

/// A list.
pub struct ItemRun<'a> {
    pub items: &'a [Item],
    /// What was left out for its numbers alone.
    pub remarks: Vec<String>,
}

/// Moves written as `a1-b3 b3-c5` name each square twice.
pub fn merge_repeats(items: &mut Vec<Item>) {
    let repeats = items.windows(2).filter(|pair| pair[0].place == pair[1].place).count();
    // Nearly every second item is a repeat; a wrong tour may have a few that are not.
    if items.len() >= 4 && 5 * repeats >= 2 * (items.len() - 2) && repeats < items.len() - 1 {
        items.dedup_by(|second, first| {
            let is_repeat = first.place == second.place;
            if is_repeat {
                first.end = second.end;
            }
            is_repeat
        });
    }
}

/// The longest few lists among the items.
pub fn longest<'a>(text: &str, items: &'a [Item]) -> Vec<ItemRun<'a>> {
    let style = Style::of(text, items);
    let mut runs: Vec<Range<usize>> = Vec::new();
    let mut run = 0..0;
    for piece in items.chunk_by(|one, next| style.oddities_between(one, next) == CharSet::NONE) {
        if !style.goes_on(&items[run.clone()], piece) {
            keep_if_long(&mut runs, run.clone());
            run.start = run.end;
        }
        run.end += piece.len();
    }
    keep_if_long(&mut runs, run);
    let finish = |range: Range<usize>| {
        let mut run = style.without_strays(&items[range.clone()]);
        run.remarks.extend(style.remark_on_rest(&items[range.end - 1], items.get(range.end)));
        run
    };
    runs.into_iter().map(finish).collect()
}

fn keep_if_long(runs: &mut Vec<Range<usize>>, run: Range<usize>) {
    runs.extend(Some(run).filter(|run| !run.is_empty()));
    runs.sort_by_key(|run| Reverse(run.len()));
    runs.truncate(MOST_RUNS);
}

/// What usually stands between the items of a text.
struct Style<'a> {
    text: &'a str,
    usual: CharSet,
}

impl<'a> Style<'a> {
    fn of(text: &'a str, items: &[Item]) -> Self {
        let gaps = items.windows(2).map(|pair| CharSet::of(&text[pair[0].span().end..pair[1].span().start]));
        let count = gaps.len();
        let least = |mark: CharSet| {
            (count / 4).max(if mark.has_any(CharSet::LETTERS) { 3 } else { count.clamp(1, 2) })
        };
        Self { text, usual: CharSet::common(gaps, least) }
    }

    fn oddities(&self, span: Range<usize>) -> CharSet {
        CharSet::of(&self.text[span]).without(self.usual).without(CharSet::LINE_END)
    }

    fn oddities_between(&self, one: &Item, next: &Item) -> CharSet {
        self.oddities(one.span().end..next.span().start)
    }

    /// Whether a list goes on past something odd: the knight must move up to it and across it.
    /// Past words, what follows must be a good stretch of path, or what came before must be its start.
    fn goes_on(&self, before: &[Item], after: &[Item]) -> bool {
        let (Some(last), Some(next)) = (before.last(), after.first()) else { return false };
        let moves_up_to_it = match before {
            [.., one, last] => is_move(one.place, last.place),
            _ => last.place.iter().all(|&coordinate| coordinate >= 0),
        };
        let begins_again = after.len() > 1 && next.place == before[0].place;
        let is_its_start = || before.len() == 1 && after.len() > 1 && !has_place(after, last.place);
        let has_words = || self.oddities_between(last, next).has_any(CharSet::LETTERS);
        moves_up_to_it
            && is_move(last.place, next.place)
            && !begins_again
            && (!has_words() || before.len().min(after.len()) >= 3 || is_its_start())
    }

    /// Leaves out first and last lines that only look like part of the list, such as a title or the board's size.
    fn without_strays<'i>(&self, items: &'i [Item]) -> ItemRun<'i> {
        let (mut run, path) = (ItemRun { items, remarks: Vec::new() }, Extent::of_moves(items));
        for at_start in [true, false] {
            for _ in 0..MOST_STRAYS {
                let Some((line, rest)) = self.split_line(run.items, at_start) else { break };
                let (outer, inner) = if at_start {
                    (&line[line.len() - 1], &rest[0])
                } else {
                    (&line[0], &rest[rest.len() - 1])
                };
                let (is_linked, is_listed) =
                    (is_move(outer.place, inner.place), has_place(rest, outer.place));
                let is_size = path.has_size(outer.place) && (at_start || !is_listed);
                let is_outside = line.iter().any(|item| path.excludes(item.place, at_start));
                let words = self.words_beside(line);
                if words.without(self.usual) != CharSet::NONE && (!is_linked || is_listed) {
                    run.items = rest;
                } else if words == CharSet::NONE && !is_linked && (is_size || is_outside) {
                    let number = line_at(self.text, outer.span().start);
                    run.remarks.push(format!("Line {number} does not fit the path, so it was left out."));
                    run.items = rest;
                } else {
                    break;
                }
            }
        }
        run
    }

    /// The few items that have the first or last line to themselves, and the rest.
    fn split_line<'i>(&self, items: &'i [Item], at_start: bool) -> Option<(&'i [Item], &'i [Item])> {
        (1..=MOST_STRAYS).filter(|count| items.len() >= count + 3).find_map(|count| {
            let (before, after) = items.split_at(if at_start { count } else { items.len() - count });
            let gap = &self.text[before[before.len() - 1].span().end..after[0].span().start];
            gap.contains('\n').then_some(if at_start { (before, after) } else { (after, before) })
        })
    }

    /// The letters that stand before and after these items on their line.
    fn words_beside(&self, line: &[Item]) -> CharSet {
        let (start, end) = (line[0].span().start, line[line.len() - 1].span().end);
        let before = self.text[..start].rsplit('\n').next().unwrap_or_default();
        let after = self.text[end..].split('\n').next().unwrap_or_default();
        CharSet::of(before).and(CharSet::of(after)).letters()
    }

    /// Says so if more squares stand on the last line of a list than belong to it.
    fn remark_on_rest(&self, last: &Item, next: Option<&Item>) -> Option<String> {
        let gap = &self.text[last.span().end..next?.span().start];
        (!gap.contains('\n')).then(|| {
            format!(
                "More squares follow the list on line {}, and were left out.",
                line_at(self.text, last.span().end)
            )
        })
    }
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

    fn side(&self, axis: usize) -> i64 {
        self.highest[axis] - self.lowest[axis] + 1
    }

    fn has_size(&self, place: Place) -> bool {
        [self.side(0), self.side(1)] == place.map(i64::from)
    }

    /// Whether a place is far outside. Before a path that fills its rectangle, any way outside is enough.
    /// After one it is not, since a program that runs on past the last square does just that.
    fn excludes(&self, place: Place, is_before: bool) -> bool {
        let is_full = self.side(0).checked_mul(self.side(1)) == Some(self.count);
        let margin = |axis: usize| if is_full && is_before { 0 } else { self.side(axis).max(8) };
        self.count >= 3 && (0..2).any(|axis| i64::from(place[axis]) > self.highest[axis] + margin(axis))
    }
}
