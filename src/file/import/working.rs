//! What a program prints on its way to a tour, and is no answer: a log of its search, its board after
//! every step, or its set of visited squares. Without a tour beside it, all of that is read like any text.

use foldhash::HashMap;

use super::list::numbers;
use super::reading::Reading;
use super::source::{Source, line_ends};
use crate::board::Square;

/// How the words of a search's log begin.
const LOG_WORDS: &str = "back undo dead try visit unvisit plac remov pop push explor check stuck debug option \
                         candidate neighbo depth";
/// Fewer lines with such words may be titles.
const FEWEST_LOG_LINES: usize = 3;
/// What programs call a collection of squares that has no order.
const SET_WORDS: [&str; 4] = ["visited", "seen", "set", "used"];

/// The answers, in the same order, without the working.
pub fn without_working(source: Source, answers: Vec<Reading>) -> Vec<Reading> {
    let tours: Vec<usize> = (0..answers.len()).filter(|&index| answers[index].is_whole()).collect();
    let Some(&first_tour) = tours.first() else { return answers };
    if tours.len() == answers.len() {
        return answers;
    }

    let last_tour = tours.iter().map(|&index| answers[index].last_place(source)).max();
    let is_after_the_tours = |answer: &Reading| Some(answer.last_place(source)) > last_tour;
    let mut is_working = steps_to_a_tour(&answers, is_after_the_tours);
    let last_step = is_working.iter().rposition(|&is_step| is_step);
    let mut start = 0;
    for end in tours.iter().copied().chain([answers.len()]) {
        let stretch = &answers[start..end];
        let is_log = match answers.get(end) {
            Some(tour) => is_worded_as_a_log(source, stretch) || goes_back(source, stretch, tour),
            // What follows the last tour may be an attempt after a sample, so it must set out as that tour does.
            None => {
                let tour = &answers[start - 1];
                let first_list = stretch.iter().find(|answer| !answer.shows_board());
                first_list.is_some_and(|list| list.squares.first() == tour.squares.first())
                    && goes_back(source, stretch, tour)
            }
        };
        for (index, answer) in (start..).zip(stretch) {
            let is_a_board = answer.shows_board() && answer.is_convincing();
            // A step that is printed again after the tour is the program's result.
            let is_the_result = end < answers.len() && is_after_the_tours(answer);
            let is_in_log = (is_log || Some(index) < last_step) && !is_the_result;
            is_working[index] |= (is_in_log && !is_a_board) || is_a_set(source, answer, &answers[first_tour]);
        }
        start = end + 1;
    }
    let kept = answers.into_iter().zip(is_working).filter(|&(_, is_working)| !is_working);
    kept.map(|(answer, _)| answer).collect()
}

/// For each answer, whether it is one of a series that grows a square at a time, before a tour.
fn steps_to_a_tour(answers: &[Reading], is_after_the_tours: impl Fn(&Reading) -> bool) -> Vec<bool> {
    let mut is_step = vec![false; answers.len()];
    let mut earlier: HashMap<&[Square], usize> = HashMap::default();
    for (index, answer) in answers.iter().enumerate() {
        if answer.is_whole() || is_after_the_tours(answer) {
            continue;
        }
        if let Some((_, before)) = answer.squares.split_last()
            && let Some(&previous) = earlier.get(before)
        {
            is_step[previous] = true;
            is_step[index] = true;
        }
        earlier.insert(&answer.squares, index);
    }
    is_step
}

/// Whether it is a list with at most so many squares to a line.
fn is_in_lines_of(most: usize, source: Source, answer: &Reading) -> bool {
    let lines = 1 + line_ends(&source.text.as_bytes()[answer.span.clone()]);
    !answer.shows_board() && lines > 1 && most * lines >= answer.squares.len()
}

/// The lines on which some answers stand, and the one after them.
fn lines_of<'a>(source: Source<'a>, stretch: &[Reading]) -> impl Iterator<Item = &'a str> {
    let (start, end) = match (stretch.first(), stretch.last()) {
        (Some(first), Some(last)) => (first.span.start, last.span.end.max(first.span.start)),
        _ => (0, 0),
    };
    let line_start = source.text[..start].rfind('\n').map_or(0, |line_end| line_end + 1);
    let count = 2 + line_ends(&source.text.as_bytes()[start..end]);
    source.text[line_start..].lines().take(count)
}

fn has_a_log_word(line: &str) -> bool {
    let line = line.to_lowercase();
    let mut words = line.split(|c: char| !c.is_alphabetic());
    words.any(|word| LOG_WORDS.split(' ').any(|beginning| word.starts_with(beginning)))
}

fn is_worded_as_a_log(source: Source, stretch: &[Reading]) -> bool {
    // A line may have a square, and the eight that can follow it.
    stretch.iter().any(|answer| is_in_lines_of(9, source, answer))
        && lines_of(source, stretch).filter(|line| has_a_log_word(line)).nth(FEWEST_LOG_LINES - 1).is_some()
}

/// Whether some lists have a step to a line, and go on in the middle of the path with no title between them.
fn goes_back(source: Source, stretch: &[Reading], tour: &Reading) -> bool {
    let lists: Vec<&Reading> = stretch.iter().filter(|answer| is_in_lines_of(2, source, answer)).collect();
    let resumes = lists.windows(2).any(|pair| pair[0].squares.first() != pair[1].squares.first());
    let makes_a_detour = |list: &&Reading| {
        let shares_an_end =
            list.squares.first() == tour.squares.first() || list.squares.last() == tour.squares.last();
        // One square too many may be a wrong last item.
        let allowed = usize::from(list.squares.last() != tour.squares.last());
        shares_an_end && list.squares.len() > tour.squares.len() + allowed
    };
    if !resumes && !lists.iter().any(makes_a_detour) {
        return false;
    }
    let is_a_step = |line: &str| {
        let has_a_name =
            line.as_bytes().windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit());
        has_a_name
            || numbers(line).nth(1).is_some()
            || (has_a_log_word(line) && numbers(line).next().is_none())
    };
    let lines: Vec<&str> = lines_of(source, stretch).collect();
    lines[..lines.len() - 1].iter().all(|line| is_a_step(line))
}

/// Whether a list has about as many squares as the tour in no order, and is in braces or is called a set.
fn is_a_set(source: Source, answer: &Reading, tour: &Reading) -> bool {
    /// Its name stands within so many bytes before it.
    const NEAR: usize = 60;
    let is_unordered = 3 * answer.knight_moves() < 2 * answer.squares.len();
    if answer.shows_board() || !is_unordered || answer.squares.len() > tour.squares.len() {
        return false;
    }
    let start = answer.span.start;
    let before =
        source.text[source.text.ceil_char_boundary(start.saturating_sub(NEAR))..start].to_lowercase();
    let is_in_braces = before.trim_end_matches(['(', '[', '\'', '"', ' ']).ends_with('{');
    let mut words = before.lines().rev().take(2).flat_map(|line| line.split(|c: char| !c.is_alphabetic()));
    is_in_braces || words.any(|word| SET_WORDS.contains(&word))
}
