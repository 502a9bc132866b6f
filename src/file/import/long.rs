//! A very long text, which is read in full only if a sample shows that it is worth it.
//!
//! A program that never stops printing makes such a text, and reading all of it would take half a minute.

use foldhash::HashSet;

use super::reading::{Given, Reading};
use super::source::line_ends;
use super::{list, read_in_full};
use crate::board::{Board, Size};
use crate::file::ReadError;
use crate::stop::Watch;
use crate::words::{counted, grouped};

/// A text of up to so many bytes is always read in full.
pub const LONG: usize = 4 << 20;
/// The limit for a text of many tours.
const LONGEST_COLLECTION: usize = 32 << 20;
/// How much of the middle is sampled, and how much of the end is searched for a result.
const SAMPLE: usize = 128 << 10;
const ENDING: usize = 512 << 10;

/// The answers in one huge board, in a collection of tours, or else at the end of a log.
pub fn read(text: &str, given: &Given, watch: &mut impl Watch) -> Result<Vec<(usize, Reading)>, ReadError> {
    let lines = 1 + line_ends(text.trim_end().as_bytes());
    let middle = text.ceil_char_boundary(text.len() / 2);
    let sample = &text[middle..text.floor_char_boundary(middle + SAMPLE)];
    let is_our_own = lines <= 2 && text.starts_with(['{', '#']);
    if is_our_own || is_part_of_one_board(sample, lines, watch)? {
        return read_in_full(text, given, watch);
    }

    let in_sample = answers_in(sample, given, watch)?;
    let is_a_try =
        |answer: &&Reading| answer.is_convincing() && answer.squares.len() == answer.board.square_count();
    let bytes_of_tours: usize = in_sample.iter().filter(is_a_try).map(|tour| tour.span.len()).sum();
    let is_a_collection = 4 * bytes_of_tours >= sample.len();
    if is_a_collection && text.len() <= LONGEST_COLLECTION {
        return read_in_full(text, given, watch);
    }

    let ending_start = text.ceil_char_boundary(text.len() - ENDING);
    if !in_sample.iter().any(Reading::is_whole)
        && let Some(mut result) = answers_in(&text[ending_start..], given, watch)?.pop()
        && result.is_whole()
        && result.again_on.is_none()
    {
        let line = 1 + line_ends(&text.as_bytes()[..ending_start + result.span.start]);
        result.remarks.push("The text is very long, so only its end was read.".into());
        return Ok(vec![(line, result)]);
    }
    let length = format!("{} MB in {}", grouped(text.len() / 1_000_000), counted(lines, "line"));
    let cause = if is_a_collection {
        format!("over the limit of {} MiB for a list of tours", LONGEST_COLLECTION >> 20)
    } else {
        "which repeats itself or does not end with a tour".to_owned()
    };
    Err(ReadError::unreadable(format!(
        "it looks like the output of a program that did not stop: {length}, {cause}"
    )))
}

/// The answers in a part of the text, if it has any.
fn answers_in(part: &str, given: &Given, watch: &mut impl Watch) -> Result<Vec<Reading>, ReadError> {
    let answers = read_in_full(part, given, watch).unwrap_or_default();
    watch.check()?;
    Ok(answers.into_iter().map(|(_, answer)| answer).collect())
}

/// Whether a sample is from the numbers of one grid, from one long list, or from the drawing of one board.
fn is_part_of_one_board(sample: &str, lines: usize, watch: &mut impl Watch) -> Result<bool, ReadError> {
    /// Fewer squares or numbers than this, in a sample, are not those of a huge tour.
    const FEWEST: usize = 1000;
    let is_mostly_different = |different: usize, all: usize| all >= FEWEST && 4 * different >= 3 * all;

    let numbers: Vec<i32> = list::numbers(sample).map(|number| number.value).collect();
    let is_a_counter = 10 * numbers.windows(2).filter(|pair| pair[0] < pair[1]).count() > 9 * numbers.len();
    if is_mostly_different(numbers.iter().collect::<HashSet<_>>().len(), numbers.len()) && !is_a_counter {
        return Ok(true);
    }

    let widest =
        Given { board: Some(Board::new(Size::new(Size::MAX_SIDE, Size::MAX_SIDE)?)), ..Given::default() };
    let mut paths = answers_in(sample, &widest, watch)?;
    paths.retain(Reading::is_convincing);
    if paths.is_empty() {
        // A drawing may have a border or a blank line between its rows.
        return Ok((3..=3 * usize::from(Size::MAX_SIDE)).contains(&lines));
    }
    Ok(paths.iter().any(|path| {
        let different = path.squares.iter().collect::<HashSet<_>>().len();
        2 * path.span.len() >= sample.len() && is_mostly_different(different, path.squares.len())
    }))
}
