//! Where one list ends and the next begins, and which lines at its ends only look like part of it.
//!
//! A list can end only at a line end or at an unusual [`Gap`]. It does end there if the knight cannot
//! go on, or if what follows visits the same squares again.

use foldhash::HashSet;

use super::item::{
    self, CharSet, Gap, Item, Place, between, is_move, knight_moves, text_before, text_beside,
};
use crate::file::ReadError;
use crate::file::import::reading::abridged;
use crate::file::import::source::Source;
use crate::stop::{Stopped, Watch};
use crate::words::quoted;

/// So many items after a gap are enough to tell a new list from more of the old one.
const MOST_AHEAD: usize = 64;
/// A wrong tour may visit a square or two again. More than that is another list.
const FEWEST_SHARED: usize = 3;

/// The consecutive items that make one list.
#[derive(Default)]
pub struct ItemRun<'a> {
    pub items: &'a [Item],
    /// What was left out.
    pub remarks: Vec<String>,
    /// Why it cannot be marked, if a part of it cannot be read.
    pub refusal: Option<ReadError>,
}

/// What a gap means for the list before it.
enum Link {
    Continues,
    /// It continues past words.
    PassesOver,
    Ends,
    /// It continues, but squares are missing or malformed here.
    Broken(ReadError),
}

/// Goes through the items, one list at a time.
pub struct Splitter<'a> {
    source: Source<'a>,
    items: &'a [Item],
    /// Where the present list begins.
    start: usize,
    /// The places of its items up to `visited_end`. They are gathered only when they are needed to judge a gap.
    visited: HashSet<Place>,
    visited_end: usize,
}

impl<'a> Splitter<'a> {
    pub fn new(source: Source<'a>, items: &'a [Item]) -> Self {
        Self { source, items, start: 0, visited: HashSet::default(), visited_end: 0 }
    }

    pub fn next_run(&mut self, watch: &mut impl Watch) -> Result<Option<ItemRun<'a>>, Stopped> {
        if self.start == self.items.len() {
            return Ok(None);
        }
        let mut run = ItemRun::default();
        let mut end = self.start + 1;
        while end < self.items.len() {
            watch.check()?;
            let gap = Gap::before(self.source.text, self.items, end);
            match self.link(&gap, end) {
                Link::Continues => {}
                Link::PassesOver if run.remarks.is_empty() => {
                    let line = self.source.line_of(gap.text);
                    run.remarks.push(format!("{} on line {line} was passed over.", quoted(gap.text.trim())));
                }
                Link::PassesOver => {}
                Link::Broken(error) => run.refusal = run.refusal.or(Some(error)),
                Link::Ends => {
                    let is_lone_mention = gap.line_ends == 0 && self.ahead(end).len() <= FEWEST_SHARED;
                    if is_lone_mention {
                        let line = self.source.line_of(gap.text);
                        run.remarks
                            .push(format!("More squares follow the list on line {line}, and were left out."));
                    }
                    break;
                }
            }
            end += 1;
        }
        run.items = &self.items[self.start..end];
        self.start = end;
        self.visited = HashSet::default();
        self.visited_end = end;
        Ok(Some(run))
    }

    /// What the gap before the item at `index` means.
    fn link(&mut self, gap: &Gap, index: usize) -> Link {
        if gap.is_barrier() {
            return Link::Ends;
        }
        if gap.is_usual() && gap.line_ends == 0 {
            return Link::Continues;
        }
        self.visited.extend(self.items[self.visited_end..index].iter().map(|item| item.place));
        self.visited_end = index;
        if !gap.is_usual() {
            self.link_at_unusual_gap(gap, index)
        } else if self.begins_on_new_line(index) {
            Link::Ends
        } else {
            Link::Continues
        }
    }

    /// Whether a new list begins at `index`, with nothing but a line end before it.
    fn begins_on_new_line(&self, index: usize) -> bool {
        let before = &self.items[self.start..index];
        let next = self.items[index].place;
        let moves_across = is_move(self.items[index - 1].place, next);
        if moves_across && !self.visited.contains(&next) {
            return false;
        }
        let line = self.rest_of_line(index);
        if line.len() > 1 && before.len() <= FEWEST_SHARED && next == before[0].place {
            return true;
        }

        let is_long_line = line.len() > FEWEST_SHARED;
        let starts_with_move = self.items.get(index + 1).is_some_and(|second| is_move(next, second.place));
        if !is_long_line && !starts_with_move {
            return false;
        }
        let ahead =
            if is_long_line && (moves_across || !starts_with_move) { line } else { self.ahead(index) };
        let shared = self.shared(ahead);
        let shares_most = 2 * shared >= ahead.len().min(before.len());
        let is_path = ahead.len() > FEWEST_SHARED && 2 * knight_moves(ahead) >= ahead.len();
        if !is_path {
            return line.len() > 8 && shares_most;
        }
        if !moves_across {
            return shared >= FEWEST_SHARED;
        }
        // A path that revisits many squares is one wrong list, not many short ones.
        let has_no_repeats = self.visited.len() + 1 >= before.len()
            && has_few_repeats(&ahead[..ahead.len().min(before.len())]);
        shares_most && has_no_repeats
    }

    fn link_at_unusual_gap(&self, gap: &Gap, index: usize) -> Link {
        let before = &self.items[self.start..index];
        let ahead = self.ahead(index);
        let last = self.items[index - 1].place;
        let next = self.items[index].place;
        let begins_again = ahead.len() > 1 && next == before[0].place;
        if begins_again || self.shared(ahead) >= FEWEST_SHARED {
            return Link::Ends;
        }
        let moves_up_to_gap = match before {
            [.., last_but_one, _] => is_move(last_but_one.place, last),
            _ => last.iter().all(|&coordinate| coordinate >= 0),
        };
        let moves_across = is_move(last, next);
        let is_in_mid_path = before.len() > 1 && moves_up_to_gap && knight_moves(ahead) > 0;
        let is_beside_path = knight_moves(ahead) > 1 || (before.len() > 2 && moves_up_to_gap);
        let is_new_square = !self.visited.contains(&next) && ahead.iter().all(|item| item.place != last);

        if is_beside_path && is_new_square && gap.has_ellipsis() {
            return Link::Broken(abridged(self.source.line_of(gap.text.trim_start())));
        }
        let is_malformed = if gap.line_ends == 0 {
            let hides_a_square = is_in_mid_path && !moves_across && gap.has_unusual_words();
            hides_a_square || (is_beside_path && gap.has_broken_square())
        } else {
            // One line end with a number after it is how R wraps a list.
            let is_wrapped = gap.line_ends == 1 && moves_across;
            is_in_mid_path && gap.has_broken_square() && !gap.has_blank_line() && !is_wrapped
        };
        if is_malformed && is_new_square {
            return Link::Broken(not_a_square(self.source, gap.text.trim()));
        }

        if !moves_up_to_gap || !moves_across {
            return Link::Ends;
        }
        if !gap.has_unusual_letters() {
            return Link::Continues;
        }
        // Words are skipped only between two legal stretches of path, or between a start and its path.
        if before.len() >= 3 && ahead.len() >= 3 {
            return if gap.line_ends == 1 { Link::Continues } else { Link::PassesOver };
        }
        let is_its_start = before.len() == 1 && ahead.len() > 1 && is_new_square;
        if is_its_start { Link::Continues } else { Link::Ends }
    }

    /// The first few items from `index` on, up to the next unusual gap.
    fn ahead(&self, index: usize) -> &'a [Item] {
        self.items_while(index, |next| Gap::before(self.source.text, self.items, next).is_usual())
    }

    fn rest_of_line(&self, index: usize) -> &'a [Item] {
        self.items_while(index, |next| !text_before(self.source.text, self.items, next).contains('\n'))
    }

    fn items_while(&self, index: usize, goes_on_to: impl Fn(usize) -> bool) -> &'a [Item] {
        let limit = self.items.len().min(index + MOST_AHEAD);
        let end = (index + 1..limit).find(|&next| !goes_on_to(next)).unwrap_or(limit);
        &self.items[index..end]
    }

    /// How many of the items are on squares that the present list has visited.
    fn shared(&self, items: &[Item]) -> usize {
        items.iter().filter(|item| self.visited.contains(&item.place)).count()
    }
}

/// The error for a part of the text that stands where a square should.
pub fn not_a_square(source: Source, part: &str) -> ReadError {
    ReadError::on_line(source.line_of(part), format!("{} in the list is not a square", quoted(part)))
}

fn has_few_repeats(items: &[Item]) -> bool {
    let places: HashSet<Place> = items.iter().map(|item| item.place).collect();
    items.len() - places.len() <= items.len() / 10
}

/// At each end of a list, so many lines may be left out, each with at most as many squares.
const MOST_STRAYS: usize = 3;

/// The run without a title, a size or the like at its ends,
/// and with a remark on each line that was left out for its numbers alone.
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

    /// How an item is written: its punctuation, and how many letters it has.
    fn form(&self, item: &Item) -> (CharSet, usize) {
        let text = &self.text[item.span()];
        (CharSet::of(text).without(CharSet::LETTERS), text.matches(char::is_alphabetic).count())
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
        // A last line that is written as all the others are is an item, however far off the board it is.
        if let (Side::End, [_], [.., last_but_one, last]) = (side, split.line, split.rest)
            && between(self.text, last_but_one, last) == between(self.text, last, split.outer)
            && self.form(last) == self.form(split.outer)
        {
            return None;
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
