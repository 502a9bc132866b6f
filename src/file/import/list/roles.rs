//! The roles of a table's columns: a move's two ends, a square said twice, or the number of its visit.

use foldhash::HashMap;

use super::item::{Item, Place, between, is_move, text_before, text_beside};
use super::numbers::numbers;
use crate::file::import::source::line_ends;

/// Leaves each square once, where lines say their move twice, and where moves are written as `a1-b3 b3-c5`.
pub fn merge_repeats(text: &str, items: Vec<Item>) -> Vec<Item> {
    merge_ends_of_moves(text, merge_doubled_moves(text, items))
}

/// Takes `a1 b3 a1 b3` as `a1 b3`, if that is all that its line has.
fn merge_doubled_moves(text: &str, items: Vec<Item>) -> Vec<Item> {
    let starts_line =
        |index: usize| index == 0 || index == items.len() || text_before(text, &items, index).contains('\n');
    let mut is_merged = vec![false; items.len()];
    let mut doubled_lines = Vec::new();
    for (index, four) in items.windows(4).enumerate() {
        let is_doubled = four[0].place == four[2].place && four[1].place == four[3].place;
        if is_doubled && (0..=4).all(|step| starts_line(index + step) == (step % 4 == 0)) {
            doubled_lines.push(index);
        }
    }
    // One such line alone is a knight that goes back and forth.
    if doubled_lines.len() > 2 {
        for index in doubled_lines {
            is_merged[index + 2..index + 4].fill(true);
        }
    }
    merged(items, &is_merged)
}

/// Where every second item repeats the one before it, takes the two as one.
fn merge_ends_of_moves(text: &str, mut items: Vec<Item>) -> Vec<Item> {
    let mut is_repeat = vec![false; items.len()];
    for (index, pair) in items.windows(2).enumerate() {
        is_repeat[index + 1] = pair[0].place == pair[1].place;
    }
    let repeats_at = |index: usize| is_repeat.get(index) == Some(&true);
    let mut is_merged = vec![false; items.len()];
    let mut broken_links = Vec::new();
    for (index, is_merged) in is_merged.iter_mut().enumerate().skip(1) {
        // A move that stays on its square must not vanish.
        if repeats_at(index - 1) && repeats_at(index + 1) {
            continue;
        }
        let lines_before = |index: usize| line_ends(text_before(text, &items, index).as_bytes());
        // More lines than elsewhere are the title of another list.
        let is_like = |other: usize| repeats_at(other) && lines_before(index) <= lines_before(other).max(1);
        let is_like_earlier = is_like(index.wrapping_sub(2));
        let is_like_later = is_like(index + 2);
        if repeats_at(index) {
            let is_only_link = items.len() == 4 && index == 2;
            *is_merged = is_like_earlier || is_like_later || is_only_link;
        } else if is_like_earlier && is_like_later {
            broken_links.push(index);
        }
    }
    // A move that does not begin where the last one ended is a fault of the path, not of its spelling.
    for index in broken_links {
        let gap = text_before(text, &items, index);
        let gap_start = items[index - 1].end;
        if let Some(line_end) = gap.find('\n') {
            items[index - 1].end = gap_start + line_end as u32;
            items[index].start = gap_start + line_end as u32 + 1;
        }
    }
    merged(items, &is_merged)
}

/// Removes the marked items, and adds their text to the item before them.
fn merged(mut items: Vec<Item>, is_merged: &[bool]) -> Vec<Item> {
    let mut index = 0;
    items.dedup_by(|item, kept| {
        index += 1;
        if is_merged[index] {
            kept.end = item.end;
        }
        is_merged[index]
    });
    items
}

/// The first item of each line, where lines have a few more, such as the squares that could come next.
pub fn first_column(text: &str, items: &[Item]) -> Vec<Item> {
    let mut column = Vec::new();
    let mut lines_with_more = 0;
    for line in items.chunk_by(|one, next| !between(text, one, next).contains('\n')) {
        lines_with_more += usize::from(line.len() > 1);
        column.push(Item { end: line[line.len() - 1].end, ..line[0] });
    }
    if lines_with_more >= 8 { column } else { Vec::new() }
}

/// The path, if the places are the two ends of each of its moves, with the moves in any order.
pub fn chained(places: &[Place]) -> Option<Vec<Place>> {
    let (moves, []) = places.as_chunks::<2>() else { return None };
    if moves.len() < 8 || !moves.iter().all(|&[from, to]| is_move(from, to)) {
        return None;
    }
    let links = moves.windows(2).filter(|pair| is_move(pair[0][1], pair[1][0])).count();
    if 2 * links > moves.len() {
        return None;
    }
    let mut onward: HashMap<Place, Place> = moves.iter().map(|&[from, to]| (from, to)).collect();
    let backward: HashMap<Place, Place> = moves.iter().map(|&[from, to]| (to, from)).collect();
    let open_start = moves.iter().find(|[from, _]| !backward.contains_key(from));
    let mut here = open_start.unwrap_or(&moves[0])[0];
    let mut path = vec![here];
    while let Some(next) = onward.remove(&here) {
        path.push(next);
        here = next;
    }
    if path.len() == moves.len() + 1 { Some(path) } else { None }
}

/// Whether the places go through a board row by row or column by column, as no path does.
pub fn is_in_board_order(places: &[Place]) -> bool {
    let is_next = |pair: &&[Place]| {
        pair[0][0].abs_diff(pair[1][0]).saturating_add(pair[0][1].abs_diff(pair[1][1])) == 1
    };
    places.len() > 8 && 2 * places.windows(2).filter(is_next).count() > places.len()
}

/// The number that follows each item, and the one that comes before each, where every item has one.
pub fn numbers_beside(text: &str, items: &[Item]) -> impl Iterator<Item = Vec<i32>> {
    let (head, tail) = text_beside(text, items);
    let gaps = || items.windows(2).map(|pair| between(text, &pair[0], &pair[1]));
    let after: Option<Vec<i32>> = gaps().chain([tail]).map(|gap| Some(numbers(gap).next()?.value)).collect();
    let before: Option<Vec<i32>> =
        [head].into_iter().chain(gaps()).map(|gap| Some(numbers(gap).last()?.value)).collect();
    after.into_iter().chain(before)
}
