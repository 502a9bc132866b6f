//! Text with the clutter of a grid written over: a box in unknown characters, or other lines between its rows.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::rows::{self, Row};
use super::table::{Entry, SEPARATORS};
use crate::file::import::source::overwritten;

/// No grid with a move in it has fewer rows, or fewer cells in a row.
const SHORTEST_SIDE: usize = 3;

/// The text with bars and dashes in place of a box whose characters are unknown, as they are when a
/// console's code page is read as another. Whatever stands between all the cells of every row is a bar.
pub fn with_a_plain_box(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut bars = Vec::new();
    let mut rules = Vec::new();
    let (mut boxed_rows, mut other_rows) = (0, 0);
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let marks = unknown_marks(line);
        if !marks.is_empty() && !line.contains(|c: char| c.is_ascii_alphanumeric()) {
            rules.push(start..start + line.len());
        } else if marks.len() >= 2 && has_a_cell_at_most_between(line, &marks) {
            boxed_rows += 1;
            bars.extend(marks.iter().map(|mark| start + mark.start..start + mark.end));
        } else if marks.len() >= 2 {
            other_rows += 1;
        }
        start += line.len();
    }
    if boxed_rows < SHORTEST_SIDE || boxed_rows <= 2 * other_rows {
        return text.into();
    }
    let with_rules = overwritten(text, rules.into_iter(), '-');
    let with_spaces = overwritten(&with_rules, bars.iter().cloned(), ' ');
    overwritten(&with_spaces, bars.iter().map(|bar| bar.start..bar.start + 1), '|').into_owned().into()
}

/// The runs of characters beyond ASCII that mean nothing in a grid.
fn unknown_marks(line: &str) -> Vec<Range<usize>> {
    let mut marks: Vec<Range<usize>> = Vec::new();
    for (start, mark) in line.match_indices(|c: char| !c.is_ascii() && !SEPARATORS.contains(&c)) {
        match marks.last_mut() {
            Some(last) if last.end == start => last.end += mark.len(),
            _ => marks.push(start..start + mark.len()),
        }
    }
    marks.retain(|mark| Entry::split(&line[mark.clone()]).any(|cell| cell.is_word()));
    marks
}

fn has_a_cell_at_most_between(line: &str, marks: &[Range<usize>]) -> bool {
    let starts = [0].into_iter().chain(marks.iter().map(|mark| mark.end));
    let ends = marks.iter().map(|mark| mark.start).chain([line.len()]);
    starts.zip(ends).all(|(start, end)| Entry::split(&line[start..end]).nth(1).is_none())
}

/// For the two commonest kinds of row, the text with nothing else in it, if something else stood between them.
pub fn with_like_rows_alone(text: &str) -> Vec<Cow<'_, str>> {
    let mut by_kind: BTreeMap<(usize, bool), Vec<Range<usize>>> = BTreeMap::new();
    for row in rows::segments(text).map(Row::new) {
        if row.filled >= SHORTEST_SIDE && !row.is_prose() && !rows::is_rule(row.segment.text) {
            by_kind.entry((row.filled, row.is_labelled)).or_default().push(row.span());
        }
    }
    let mut kinds: Vec<_> = by_kind.into_iter().filter(|(_, rows)| rows.len() >= SHORTEST_SIDE).collect();
    kinds.sort_by_key(|((width, _), rows)| Reverse(width * rows.len()));

    let mut texts = Vec::new();
    for (_, rows) in kinds.iter().take(2) {
        let between = || rows.windows(2).map(|pair| pair[0].end..pair[1].start);
        if between().any(|gap| !text[gap].trim().is_empty()) {
            let outside = [0..rows[0].start, rows[rows.len() - 1].end..text.len()];
            texts.push(overwritten(text, between().chain(outside), ' '));
        }
    }
    texts
}
