//! The marks for one text: for its tours, and for what it says in words.

use std::borrow::Cow;
use std::path::Path;

use super::claims::{self, Count, Denial};
use super::{Conditions, Expected, MarkedAnswer, Undecided, Verdict, all_tours};
use crate::board::{Phrase, phrase};
use crate::count::BigUint;
use crate::file::{self, ReadError};
use crate::program::TraceLine;
use crate::stop::{Stopped, Watch};
use crate::tour::Shape;
use crate::words::{counted, grouped, quoted};

/// Marks every answer in the bytes, in order. If they hold none, there is one entry that says why.
///
/// The engine is asked for a tour only if the text says that there is none.
pub fn mark_all(
    bytes: &[u8],
    conditions: &Conditions,
    watch: &mut impl Watch,
) -> Result<Vec<MarkedAnswer>, Stopped> {
    mark(bytes, conditions, None, watch)
}

/// Like [`mark_all`], for any question whose right answer is known.
pub fn mark_against(
    bytes: &[u8],
    conditions: &Conditions,
    expected: &Expected,
    watch: &mut impl Watch,
) -> Result<Vec<MarkedAnswer>, Stopped> {
    mark(bytes, conditions, Some(expected), watch)
}

/// Like [`mark_all`], for a file.
pub fn mark_file(
    path: &Path,
    conditions: &Conditions,
    watch: &mut impl Watch,
) -> Result<Vec<MarkedAnswer>, Stopped> {
    match file::read_file(path) {
        Ok(bytes) => mark_all(&bytes, conditions, watch),
        Err(error) => Ok(vec![MarkedAnswer::unreadable(error)]),
    }
}

fn mark(
    bytes: &[u8],
    conditions: &Conditions,
    expected: Option<&Expected>,
    watch: &mut impl Watch,
) -> Result<Vec<MarkedAnswer>, Stopped> {
    let is_none_to_list = matches!(expected, Some(Expected::AllTours(tours)) if tours.is_empty());
    if is_none_to_list && bytes.trim_ascii().is_empty() {
        return Ok(vec![MarkedAnswer::in_words(
            None,
            Verdict::NoTour,
            "it lists no tour, and there is none",
        )]);
    }
    let decoded = match file::decode(bytes) {
        Ok(decoded) => decoded,
        Err(error) => return Ok(vec![MarkedAnswer::unreadable(error)]),
    };
    let plain = file::plain(&decoded.text);
    let text = without_trace(&plain);
    if let Some(Expected::Count(right)) = expected {
        return Ok(vec![mark_count(&text, conditions, right)]);
    }

    let has_trace = text.len() < plain.len();
    // The reader has a remark on a guessed encoding, for which it needs the bytes themselves.
    let to_read = if decoded.is_windows_1252 && !has_trace { bytes } else { text.as_bytes() };
    let mut marked = mark_tours(to_read, conditions, watch)?;
    if has_trace && text.trim().is_empty() {
        marked = vec![MarkedAnswer::unreadable(ReadError::unreadable("it has trace lines, and no answer"))];
    }
    if let [MarkedAnswer { mark, .. }] = &mut marked[..]
        && mark.line.is_none()
        && let Some(first_line) = text.trim_start().lines().next()
    {
        mark.remarks.push(format!("It begins {}.", quoted(first_line)).into());
    }
    if let Some(denial) = claims::denial(&text, conditions)
        && is_the_last_word(&denial, &marked)
    {
        // Beside such a claim, a path is the search's working, unless it fills the board.
        let is_alone = marked.len() == 1;
        marked.retain(|answer| answer.is_complete() || answer.fills_the_board(is_alone));
        marked.push(mark_denial(denial.line, conditions, expected, watch)?);
    } else if let Some(Expected::AllTours(tours)) = expected {
        let faults = all_tours::faults(&marked, conditions, tours);
        marked.extend(faults);
    }
    Ok(marked)
}

/// The text without the lines that `watch` reads. Their line ends stay, and so does a prompt before one.
fn without_trace(text: &str) -> Cow<'_, str> {
    let mut rest = String::new();
    let mut copied = 0;
    for (start, _) in text.match_indices("knight") {
        /// No trace line is longer, and the limit keeps the work linear.
        const LONGEST: usize = 100;
        let ahead = &text.as_bytes()[start..text.len().min(start + LONGEST)];
        let length = ahead.iter().position(|&byte| byte == b'\n').unwrap_or(ahead.len());
        if start >= copied && length < LONGEST && TraceLine::parse(&ahead[..length]).is_some() {
            rest.push_str(&text[copied..start]);
            copied = start + length;
        }
    }
    if copied == 0 {
        return text.into();
    }
    rest.push_str(&text[copied..]);
    rest.into()
}

fn mark_tours(
    bytes: &[u8],
    conditions: &Conditions,
    watch: &mut impl Watch,
) -> Result<Vec<MarkedAnswer>, Stopped> {
    let answers = file::answers(bytes, &conditions.given(), watch);
    // The reader reports a stop as one more error, which must not become a verdict.
    watch.check()?;
    let answers = match answers {
        Ok(answers) => answers,
        Err(error) => return Ok(vec![MarkedAnswer::unreadable(error)]),
    };
    let mut marked = Vec::new();
    for answer in answers {
        let mut answer = MarkedAnswer::new(answer, conditions);
        if let Some(path) = answer.legal_path() {
            answer.mark.shape = Some(Shape::measure(path, watch)?);
        }
        marked.push(answer);
    }
    Ok(marked)
}

/// Whether no tour in the text overrules the claim that there is none.
fn is_the_last_word(denial: &Denial, marked: &[MarkedAnswer]) -> bool {
    match marked.iter().rfind(|answer| answer.is_complete()) {
        Some(last_tour) => denial.is_plain && last_tour.mark.line < Some(denial.line),
        None => true,
    }
}

fn mark_denial(
    line: usize,
    conditions: &Conditions,
    expected: Option<&Expected>,
    watch: &mut impl Watch,
) -> Result<MarkedAnswer, Stopped> {
    const CLAIM: &str = "it says that there is no tour";
    let worked_out;
    let expected = match expected {
        Some(expected) => expected,
        None => match Expected::any_tour(conditions, watch) {
            Ok(expected) => {
                worked_out = expected;
                &worked_out
            }
            Err(Undecided::Stopped) => return Err(Stopped),
            Err(Undecided::OutOfReach(why)) => {
                let reason = format!("{CLAIM}, which cannot be marked, since {why}");
                return Ok(MarkedAnswer::in_words(Some(line), Verdict::Unreadable, reason));
            }
        },
    };
    let tour = match expected {
        Expected::Tour(tour) => Some(tour),
        Expected::AllTours(tours) => tours.first(),
        Expected::NoTour(_) | Expected::Count(_) => None,
    };
    if let Some(tour) = tour {
        return Ok(MarkedAnswer::naming(
            Some(line),
            Verdict::Missed,
            format!("{CLAIM}, but there is one").into(),
            tour,
        ));
    }
    let mut answer =
        MarkedAnswer::in_words(Some(line), Verdict::NoTour, format!("{CLAIM}, and that is right"));
    if let Expected::NoTour(why) = expected {
        answer.mark.remarks.push(why.clone());
    }
    Ok(answer)
}

fn mark_count(text: &str, conditions: &Conditions, right: &BigUint) -> MarkedAnswer {
    let Some(Count { line, digits }) = claims::count(text, conditions) else {
        return MarkedAnswer::unreadable(ReadError::unreadable("no number of tours was recognised in it"));
    };
    let mark = |verdict, reason: Phrase| MarkedAnswer::in_words(Some(line), verdict, reason);
    let given = if digits.starts_with('-') { format!("{digits} tours") } else { counted(&digits, "tour") };
    if digits == right.to_string() {
        return mark(Verdict::RightCount, format!("it counts {given}, and that is right").into());
    }
    let mut reason = Phrase::from(format!("it counts {given}, but the number is {}", grouped(right)));
    if conditions.ask_for_loops()
        && let Some(board) = &conditions.board
    {
        // `count` gives each loop once, and `list` gives it from every start in both directions.
        if digits == (right * 2_u8 * board.square_count()).to_string() {
            let reason = format!("it counts {given}, and that is right for every start and both directions");
            return mark(Verdict::RightCount, reason.into());
        }
        reason = phrase![reason, ", with each loop once, whatever its start and direction"];
    }
    mark(Verdict::WrongCount, reason)
}
