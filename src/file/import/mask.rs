//! A board drawn in characters.

use std::collections::BTreeMap;

use super::cells::{KNIGHTS, SEPARATORS, is_rule};
use super::reading::Reading;
use crate::board::{Board, Size};
use crate::file::ReadError;
use crate::file::text::located;
use crate::words::quoted;

/// Of the marks that a mask uses, the earliest here is a square, and any others are holes.
const MARKS: &str = "1oO0.·_-*xX#█ ";

/// A board, with its marked start as a path of one square. `None` if the text is not a mask.
pub fn read(text: &str) -> Option<Result<Reading, ReadError>> {
    let is_mark = |c: char| MARKS.contains(c) || KNIGHTS.iter().any(|knight| knight.starts_with(c));
    let is_stray = |c: &char| !(is_mark(*c) || SEPARATORS.contains(c) || *c == '"');
    // A row with a stray character is still a row, and is refused below instead of being left out.
    let is_drawing = |line: &&str| {
        2 * line.chars().filter(is_stray).count()
            < line.chars().filter(|&c| c != ' ' && !is_stray(&c)).count()
    };
    let lines: Vec<&str> = text
        .split(['\n', '\r'])
        .filter(|line| !line.trim_matches(|c: char| c == ' ' || SEPARATORS.contains(&c)).is_empty())
        .collect();
    let drawing = lines
        .chunk_by(|one, next| is_drawing(one) == is_drawing(next))
        .filter(|run| is_drawing(&run[0]))
        .max_by_key(|run| run.len())?;
    if 2 * drawing.len() < lines.len() && drawing.len() < 3 {
        return None;
    }
    if let Some((row, at)) = drawing.iter().find_map(|row| Some((row, row.find(|c| is_stray(&c))?))) {
        let stray: String = row[at..].chars().take(1).collect();
        let message = format!(
            "{} means nothing in a mask: use . for a square, # for a hole and S for the start",
            quoted(&stray)
        );
        return (drawing.len() >= 3).then(|| Err(ReadError::unreadable(located(text, &row[at..], message))));
    }
    let is_frame = |line: &str| {
        is_rule(line)
            && line.trim().chars().all(|c| c == '-')
            && !drawing
                .iter()
                .take(20)
                .any(|other| other.contains('-') && other.contains(['0', '1', '.', 'o']))
    };
    let cells = |line: &&str| match line.contains(SEPARATORS) {
        true => line
            .split(SEPARATORS)
            .map(|field| field.trim_matches([' ', '"']).chars().next().unwrap_or(' '))
            .collect(),
        false => line.trim_end().chars().collect(),
    };
    let rows: Vec<Vec<char>> = drawing.iter().filter(|line| !is_frame(line)).map(cells).collect();

    // Leaves out the margins, and the gaps of a drawing that has a space after each mark.
    let used = || rows.iter().flat_map(|row| (0..row.len()).filter(|&col| row[col] != ' '));
    let (first, last) = (used().min()?, used().max()?);
    let pitch =
        [3, 2].into_iter().find(|&pitch| used().all(|col| (col - first).is_multiple_of(pitch))).unwrap_or(1);
    let size = Size::from_wide(rows.len() as u64, ((last - first) / pitch + 1) as u64)
        .ok()
        .filter(|size| size.area() <= text.len() + Board::MAX_HOLES)?;
    let marks = || {
        size.squares().map(|square| {
            (
                square,
                *rows[usize::from(square.row())]
                    .get(first + pitch * usize::from(square.col()))
                    .unwrap_or(&' '),
            )
        })
    };

    let mut tally: BTreeMap<char, usize> = BTreeMap::new();
    marks().for_each(|(_, mark)| *tally.entry(mark).or_default() += 1);
    // A lone 1 or 0 is the number of the start, not a kind of square.
    let is_start = |mark: char| {
        !MARKS.contains(mark)
            || (tally[&mark] == 1 && (mark == '1' || (mark == '0' && !tally.contains_key(&'1'))))
    };
    let start = marks().find(|&(_, mark)| is_start(mark)).map(|(square, _)| square);
    let square_mark = MARKS.chars().find(|&mark| {
        tally.contains_key(&mark) && !is_start(mark) && (mark != '#' || tally.contains_key(&' '))
    });
    let board = Board::with_holes(
        size,
        marks().filter(|&(_, mark)| Some(mark) != square_mark && !is_start(mark)).map(|(square, _)| square),
    )
    .ok()?;
    let remark = square_mark
        .filter(|_| !board.is_full())
        .map(|mark| format!("In this mask, {mark} was read as a square, and anything else as a hole."));
    Some(Ok(Reading { remark, ..Reading::new(board, Vec::from_iter(start), 1..2) }))
}
