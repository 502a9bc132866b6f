//! The one reader: it recognises answers by their content. `docs/importing.md` lists what it knows.
//!
//! Free text is read as JSON, as grids and as lists. Where those [`candidates`] overlap, the one with the
//! most knight's moves wins. What is left, but for repeats and a program's [`working`], are the answers.

mod candidates;
mod clues;
mod grid;
mod json;
mod list;
mod long;
mod mask;
mod reading;
mod source;
mod working;

use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::Arc;

use self::candidates::Candidates;
pub use self::candidates::MOST_ANSWERS;
pub use self::clues::Clues;
pub use self::list::Convention;
pub use self::reading::{Answer, Given, Import};
use self::reading::{Layout, Reading};
pub use self::source::is_source_code;
use self::source::{ALREADY_READ, LineIndex, Source};
use super::ReadError;
use super::disk::{MAX_FREE_TEXT, too_large};
use super::ron::{self, is_ron};
use super::text::{self, Decoded};
use crate::board::{Numbering, Square};
use crate::stop::Watch;
use crate::words::counted;

const NOTHING_RECOGNISED: &str =
    "no tour was recognised in it; expected a numbered grid, a list of squares, a board mask, JSON or RON";

/// Every answer that the bytes hold, in order. It is an error if they hold none.
pub fn answers(bytes: &[u8], given: &Given, watch: &mut impl Watch) -> Result<Vec<Answer>, ReadError> {
    let decoded = text::decode(bytes)?;
    if is_ron(&decoded.text) {
        return Ok(vec![ron_answer(&decoded, given, watch)?]);
    }
    let mut answers = Vec::new();
    for (line, reading) in readings(&decoded.text, given, watch)? {
        watch.check()?;
        answers.push(reading.into_answer(line, given));
    }
    Ok(answers)
}

/// The answer with the most knight's moves, verified. It is an error if a different one has nearly as many.
pub fn read(bytes: &[u8], watch: &mut impl Watch) -> Result<Import, ReadError> {
    let decoded = text::decode(bytes)?;
    if is_ron(&decoded.text) {
        return read_ron(&decoded, watch);
    }
    let mut readings = readings(&decoded.text, &Given::default(), watch)?;
    readings.sort_by_cached_key(|(_, reading)| Reverse(reading.knight_moves()));
    let mut readings = readings.into_iter();
    let Some((line, mut best)) = readings.next() else {
        return Err(ReadError::unreadable(NOTHING_RECOGNISED));
    };

    let most_moves = best.knight_moves();
    if readings.len() > 0 {
        let held = counted(readings.len() + 1, "answer");
        best.remarks.push(format!("Of its {held}, the one at line {line} was read.").into());
    }
    for (other_line, other) in readings {
        let is_nearly_as_long = 4 * other.knight_moves() >= 3 * most_moves;
        if is_nearly_as_long && best.is_convincing() && !candidates::are_congruent(&best, &other) {
            let earlier = line.min(other_line);
            let later = line.max(other_line);
            return Err(ReadError::unreadable(format!(
                "it holds different tours, at line {earlier} and at line {later}; choose the answer that is meant"
            )));
        }
    }
    best.verify()
}

/// The puzzle in a RON file, or in a grid in which some numbers are given.
pub fn read_clues(bytes: &[u8], watch: &mut impl Watch) -> Result<Clues, ReadError> {
    let decoded = text::decode(bytes)?;
    if !is_ron(&decoded.text) {
        return clues::read(&text::plain(&decoded.text));
    }
    match ron::read(&decoded.text, watch)?.puzzle {
        Some(puzzle) => Ok(Clues { puzzle: Arc::unwrap_or_clone(puzzle), numbering: Numbering::FromOne }),
        None => Err(ReadError::unreadable("it holds a path, and no puzzle")),
    }
}

/// The same, of a grid alone.
pub fn read_clue_grid(bytes: &[u8]) -> Result<Clues, ReadError> {
    clues::read(&text::plain(&text::decode(bytes)?.text))
}

fn read_ron(decoded: &Decoded, watch: &mut impl Watch) -> Result<Import, ReadError> {
    let document = ron::read(&decoded.text, watch)?;
    let mut remarks = Vec::new();
    // Only a title or a note keeps characters that another encoding would read differently.
    let is_ascii = document.title.is_ascii() && document.note.is_ascii();
    if decoded.is_windows_1252 && !is_ascii {
        remarks.push("The file is not UTF-8, so its title and note were read as Windows-1252.".into());
    }
    Ok(Import { document, numbering: None, remarks })
}

/// The one answer of a RON file, on the board that is given.
fn ron_answer(decoded: &Decoded, given: &Given, watch: &mut impl Watch) -> Result<Answer, ReadError> {
    let mut result = match read_ron(decoded, watch) {
        Err(error) if !error.is_illegal_path() => return Err(error),
        understood => understood,
    };
    let mut other_size = None;
    if let (Ok(import), Some(board)) = (&result, &given.board)
        && import.document.tour.board() != board
    {
        let tour = &import.document.tour;
        other_size = Some(tour.board().size()).filter(|&size| tour.is_complete() && size != board.size());
        // One square more than the board has is sure to show a fault.
        let squares = import.document.tour.squares().take(board.square_count() + 1).collect();
        result = Reading::new(Layout::Own, board.clone(), squares, 0..0).verify();
    }
    Ok(Answer { line: 1, result, proviso: None, advice: None, convention: None, again_on: None, other_size })
}

/// The answers in anything but RON, each with its line. There is at least one.
fn readings(text: &str, given: &Given, watch: &mut impl Watch) -> Result<Vec<(usize, Reading)>, ReadError> {
    if text.len() > MAX_FREE_TEXT {
        return Err(too_large(MAX_FREE_TEXT, "anything but RON"));
    }
    let text = &*text::plain(text);
    if let Some(reading) = list::read_exported(text, watch)? {
        return Ok(vec![(1, on_given_board(reading, given))]);
    }
    if text.len() > long::LONG { long::read(text, given, watch) } else { read_in_full(text, given, watch) }
}

/// The same, for plain text that is within the limit.
fn read_in_full(
    text: &str,
    given: &Given,
    watch: &mut impl Watch,
) -> Result<Vec<(usize, Reading)>, ReadError> {
    let lines = LineIndex::of(text);
    let source = Source { text, given, lines: &lines };
    let mut candidates = Candidates::default();

    // Each reader sees only the text that those before it have not read for certain.
    let mut rest = source::without_margin(text);
    json::read(Source { text: &rest, ..source }, &mut candidates, watch)?;
    hide_certain(&mut rest, &mut candidates);
    grid::read(Source { text: &rest, ..source }, &mut candidates, watch)?;
    hide_certain(&mut rest, &mut candidates);
    if text.len() <= long::LONG {
        grid::read_interrupted(Source { text: &rest, ..source }, &mut candidates, watch)?;
        hide_certain(&mut rest, &mut candidates);
    }
    list::read(Source { text: &rest, ..source }, &mut candidates, watch)?;

    let mut answers = candidates.take_answers(source);
    if is_source_code(text) {
        // A program's tables of moves are no tries at a tour, but it may quote its output.
        answers.retain(Reading::is_convincing);
        if answers.is_empty() {
            return Err(ReadError::unreadable("it is a program's source code, and not its output"));
        }
    }
    if answers.is_empty() {
        answers.push(best_guess(text, given, candidates)?);
    } else if given.board.is_none() {
        mask::give_holes_to(text, &mut answers);
    }
    let answers = working::without_working(source, answers);
    let answers = candidates::without_repeats(source, answers).into_iter();
    Ok(answers.map(|answer| (source.line_at(answer.span.start), answer)).collect())
}

/// Hides the text of the answers that are certain.
fn hide_certain(text: &mut Cow<str>, candidates: &mut Candidates) {
    let spans = candidates.certain.drain(..).map(|span| span.start as usize..span.end as usize);
    if let Cow::Owned(rest) = source::overwritten(text, spans, ALREADY_READ) {
        *text = rest.into();
    }
}

/// The best that can be made of a text with no clear answer.
fn best_guess(text: &str, given: &Given, candidates: Candidates) -> Result<Reading, ReadError> {
    if let Some(error) = candidates.first_error {
        return Err(error);
    }
    let without_moves = match candidates.best_doubtful {
        Some(best) if best.knight_moves() > 0 => return Ok(best),
        without_moves => without_moves,
    };

    // With no move in it, the text may be a board and no more.
    if let Some(reading) = list::read_lone(text, given) {
        return Ok(on_given_board(reading, given));
    }
    if let Some(reading) = mask::read(text)? {
        if given.is_marking && given.board.is_none() && reading.board.square_count() == 1 {
            return Err(ReadError::unreadable(
                "one square alone is no tour, unless the board is stated to be 1×1",
            ));
        }
        return Ok(on_given_board(reading, given));
    }
    without_moves.ok_or_else(|| ReadError::unreadable(NOTHING_RECOGNISED))
}

/// Moves a reading from the board that its text states to the one that is given.
fn on_given_board(mut reading: Reading, given: &Given) -> Reading {
    let Some(board) = &given.board else { return reading };
    if reading.layout == Layout::Names {
        // Ranks count from the bottom.
        let added_rows = board.size().rows().wrapping_sub(reading.board.size().rows());
        for square in &mut reading.squares {
            *square = Square::new(square.row().wrapping_add(added_rows), square.col());
        }
    }
    reading.board = board.clone();
    reading
}
