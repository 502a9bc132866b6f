//! Answers that are given in words: that there is no tour, or how many there are.

use super::Conditions;
use crate::file::is_source_code;

/// An answer stands near the end of an output, so only so many lines are looked at.
const LAST_LINES: usize = 10_000;
/// Of a longer line, only the last so many bytes are.
const LONGEST_LINE: usize = 2000;
/// A claim that is printed more often than this comes from a loop, and is no answer.
const MOST_REPEATS: usize = 100;

// Each list has its words in lower case, with spaces between them.
const TOURS: &str = "tours solutions paths routes ways circuits cycles";
const TOUR: &str = "tour solution path route way answer result sequence circuit cycle \
                    lösung solución solucion solução soluzione oplossing";
const NO: &str = "no 0 zero keine pas aucune sin sem nessuna geen";
const NOT: &str = "not cannot unable failed fails never none";
/// What may stand between a negation and the word that it negates.
const FILLERS: &str = "a an any the such be been is are was were to able have has seem valid legal complete full \
                       possible feasible closed open reentrant hamiltonian knight knights s de hay existe";
const SOLVED: &str = "solve solved solvable possible feasible toured done";
const FOUND: &str = "find found exist exists available construct constructed make made generate generated";
const IMPOSSIBLE: &str =
    "impossible unsolvable insoluble infeasible unsatisfiable unsat nonexistent nosolution";
/// What a program prints for "nothing".
const NOTHING: &str = "no none false null nil nothing fail failed failure";
/// Words of a prompt or a label, which may stand before an answer on its line.
const PROMPTS: &str = "enter input size start found solved success";
/// A clause with one of these is about a step of the search, is not sure, or is an error message.
const DOUBTS: &str =
    "more further other another additional yet far here if whether or may might time timeout file";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn has_any(words: &[&str], list: &str) -> bool {
    words.iter().any(|word| is_in(list, word))
}

fn names_tours(word: &str) -> bool {
    is_in(TOUR, word) || is_in(TOURS, word)
}

fn words_of(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// The last lines that are not blank, from the end up, each with its number.
fn last_lines(text: &str) -> Vec<(usize, &str)> {
    if is_source_code(text) {
        return Vec::new();
    }
    let count = 1 + text.bytes().filter(|&byte| byte == b'\n').count();
    let mut lines = Vec::new();
    for (number, line) in (1..=count).rev().zip(text.rsplit('\n')) {
        let line = line[line.ceil_char_boundary(line.len().saturating_sub(LONGEST_LINE))..].trim();
        if !line.is_empty() {
            lines.push((number, line));
        }
        if lines.len() == LAST_LINES {
            break;
        }
    }
    lines
}

/// Whether some words speak of closed tours where those were not asked for, or of open ones.
fn is_about_other_tours(words: &[&str], conditions: &Conditions) -> bool {
    let says_closed = has_any(words, "closed reentrant");
    let says_open = has_any(words, "open");
    match (says_closed, says_open) {
        (true, false) => !conditions.goal.closed,
        (false, true) => conditions.goal.closed,
        _ => false,
    }
}

/// A line that says that there is no tour.
pub struct Denial {
    pub line: usize,
    /// Whether it is a sentence with no number in it. Anything else may be about another board or start,
    /// or be a value such as `None` that a program prints after its tour.
    pub is_plain: bool,
}

/// The last line that says that there is no tour.
pub fn denial(text: &str, conditions: &Conditions) -> Option<Denial> {
    let lines = last_lines(text);
    let is_often_repeated =
        |line: &str| lines.iter().filter(|(_, other)| *other == line).count() > MOST_REPEATS;
    if let Some(&(line, words)) = lines.iter().find(|(_, line)| denies_a_tour(line, conditions)) {
        let is_plain = !words.contains(|c: char| c.is_ascii_digit());
        return if is_often_repeated(words) { None } else { Some(Denial { line, is_plain }) };
    }
    // A bare value counts only at the end, where a line about the time taken may follow it.
    let &(line, value) = lines.iter().take(2).find(|(_, line)| is_nothing(line))?;
    if is_often_repeated(value) { None } else { Some(Denial { line, is_plain: false }) }
}

/// Whether a line is a value that stands for no result. A prompt may come before it.
fn is_nothing(line: &str) -> bool {
    let (label, value) = line.rsplit_once([':', '?']).unwrap_or(("", line));
    let label = label.to_lowercase();
    let is_prompt = label.is_empty() || has_any(&words_of(&label), PROMPTS);
    let value = value.trim().trim_end_matches(['.', '!']).to_lowercase();
    is_prompt && (is_in(NOTHING, &value) || value == "-1" || value == "[]")
}

fn denies_a_tour(line: &str, conditions: &Conditions) -> bool {
    let is_code = ["(\"", "('", "<< \""].iter().any(|call| line.contains(call));
    if is_code || !line.contains(char::is_alphabetic) {
        return false;
    }
    let line = line.to_lowercase().replace('’', "'").replace("can't", "cannot").replace("n't", " not");
    line.split(['.', '!', '?', ';', ',']).any(|clause| {
        let words = words_of(clause);
        !has_any(&words, DOUBTS) && !is_about_other_tours(&words, conditions) && is_denial(&words)
    })
}

/// Whether a clause is like "no tour", "cannot be solved", "impossible" or "tours found: 0".
fn is_denial(words: &[&str]) -> bool {
    if has_any(words, IMPOSSIBLE) && !has_any(words, "not move moves") {
        return true;
    }
    let has_subject = words.iter().any(|word| names_tours(word));
    for (index, word) in words.iter().enumerate() {
        let is_no = is_in(NO, word);
        let is_not = is_in(NOT, word);
        if !is_no && !is_not {
            continue;
        }
        let (before, after) = (&words[..index], &words[index + 1..]);
        let Some(place) = after.iter().position(|next| !is_in(FILLERS, next) || is_in(SOLVED, next)) else {
            continue;
        };
        let negated = after[place];
        let noun = after.iter().find(|next| !is_in(FILLERS, next));
        // In "start 0 0 tour: a1 b3", the 0 counts nothing.
        let counts_nothing = *word == "0" && !noun.is_some_and(|noun| is_in(TOURS, noun));
        let denies_noun = noun.is_some_and(|noun| names_tours(noun)) && !counts_nothing;
        let is_all_that_is_said = after.len() == 1 && (before.is_empty() || has_any(before, PROMPTS));
        let denies_verb =
            is_in(SOLVED, negated) || (is_in(FOUND, negated) && (has_subject || is_all_that_is_said));
        if denies_noun || (is_not && denies_verb && !has_any(words, "move moves")) {
            return true;
        }
    }
    let [label @ .., value] = words else { return false };
    let label_ends_with = |list: &str| label.last().is_some_and(|last| is_in(list, last));
    let is_about_result = label_ends_with(TOURS) || label_ends_with(FOUND) || label_ends_with(SOLVED);
    let is_zero_tours = *value == "0" && is_about_result && has_any(label, TOURS);
    let is_no_tour =
        is_in(NOTHING, value) && (is_about_result || label_ends_with(TOUR) || label_ends_with("is"));
    let says_cannot =
        has_any(words, "cannot unable failed") || (has_any(words, "could") && has_any(words, "not"));
    let cannot_be_completed = says_cannot && has_any(words, "complete completed visit visited cover covered");
    let is_about_the_whole = has_subject || has_any(words, "all every");
    is_zero_tours || (has_subject && is_no_tour) || (is_about_the_whole && cannot_be_completed)
}

/// A number that is given as that of the tours.
pub struct Count {
    pub line: usize,
    /// Without separators or leading zeros. It may have a minus sign.
    pub digits: String,
}

/// How plainly a number is given as the count, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Plainness {
    /// Words stand beside it, and they do not say that it counts tours.
    Unexplained,
    /// Nothing else is on its line.
    Alone,
    /// Tours are named before it.
    Labelled,
    /// As in "304 tours".
    WithItsNoun,
    /// As in "Total: 304".
    Total,
}

/// What follows a number that counts something else.
const UNITS: &str = "s ms us ns µs sec secs second seconds millisecond milliseconds microseconds min minutes \
                     nodes calls steps moves placements squares backtracks x by";
/// What comes before such a number.
const OTHER_FIGURES: &str = "time elapsed took size n row col column start nodes calls steps moves placements \
                             squares backtracks far";

/// The number that is most plainly given as the count, and of equals the last. It does not depend on the
/// right answer, so printing many numbers gains nothing.
pub fn count(text: &str, conditions: &Conditions) -> Option<Count> {
    let mut best: Option<(Plainness, Count)> = None;
    for (line, words) in last_lines(text) {
        let words = words.to_lowercase();
        let Some((plainness, digits)) = count_on_line(&words, conditions) else { continue };
        if best.as_ref().is_none_or(|(best, _)| plainness > *best) {
            best = Some((plainness, Count { line, digits }));
        }
    }
    let is_labelled = best.as_ref().is_some_and(|(plainness, _)| *plainness >= Plainness::Labelled);
    if !is_labelled
        && let Some(Denial { line, .. }) = denial(text, conditions)
        && best
            .as_ref()
            .is_none_or(|(plainness, count)| *plainness == Plainness::Unexplained || count.line < line)
    {
        return Some(Count { line, digits: "0".to_owned() });
    }
    best.map(|(_, count)| count)
}

fn count_on_line(line: &str, conditions: &Conditions) -> Option<(Plainness, String)> {
    /// A line with more numbers than this, and no word for tours, is a part of a tour.
    const MOST_UNEXPLAINED: usize = 3;
    let figures = figures(line);
    let mut best: Option<(Plainness, String)> = None;
    let mut label_start = 0;
    let mut candidates = 0;
    for figure in &figures {
        let (before, after) = (&line[..figure.start], &line[figure.end..]);
        let label = words_of(&line[label_start..figure.start]);
        label_start = figure.end;
        let rest_of_clause = words_of(after.split([',', ';', ':', '(', '.']).next().unwrap_or_default());
        let is_coordinate = after.starts_with(',') && after[1..].trim_start().starts_with(char::is_numeric)
            || before.trim_end().strip_suffix(',').is_some_and(|rest| rest.ends_with(char::is_numeric));
        let has_unit = rest_of_clause.first().is_some_and(|word| is_in(UNITS, word));
        let is_in_size = before.trim_end().ends_with('×') || after.trim_start().starts_with(['×', '%']);
        let is_second_side = matches!(label[..], ["x" | "by"]);
        let is_in_a_word = before.ends_with(char::is_alphabetic);
        let qualifiers: Vec<&str> =
            rest_of_clause.iter().copied().take_while(|word| is_adjective(word)).collect();
        let has_its_noun = rest_of_clause.get(qualifiers.len()).is_some_and(|word| names_tours(word));
        if has_unit || is_in_size || is_second_side || is_in_a_word || (is_coordinate && !has_its_noun) {
            continue;
        }

        let words_before = words_of(before);
        let is_other_figure = has_any(&label, OTHER_FIGURES) && !has_any(&label, TOURS) && !has_its_noun;
        let is_other_kind =
            is_about_other_tours(&label, conditions) || is_about_other_tours(&qualifiers, conditions);
        let plainness = if is_other_figure || is_other_kind || line.contains("so far") {
            Plainness::Unexplained
        } else if has_any(&words_before, "total") || has_any(&rest_of_clause, "total") {
            Plainness::Total
        } else if has_its_noun {
            Plainness::WithItsNoun
        } else if has_any(&words_before, TOURS) || has_any(&words_before, "count answer result") {
            Plainness::Labelled
        } else if words_before.is_empty() && words_of(after).is_empty() {
            Plainness::Alone
        } else {
            Plainness::Unexplained
        };
        candidates += 1;
        if best.as_ref().is_none_or(|(best, _)| plainness >= *best) {
            best = figure.digits.clone().map(|digits| (plainness, digits)).or(best);
        }
    }
    best.filter(|(plainness, _)| *plainness > Plainness::Unexplained || candidates <= MOST_UNEXPLAINED)
}

/// Whether a word may stand between a number and "tours".
fn is_adjective(word: &str) -> bool {
    is_in(FILLERS, word) || is_in("different distinct unique directed undirected total", word)
}

/// A number in a line, and the bytes that it takes.
struct Figure {
    start: usize,
    end: usize,
    /// `None` for a fraction.
    digits: Option<String>,
}

/// The numbers in a line. Groups of three digits may follow a comma, a point, a space, an apostrophe or `_`.
fn figures(line: &str) -> Vec<Figure> {
    const SEPARATORS: [char; 9] = [',', '.', ' ', '\'', '’', '_', '\u{a0}', '\u{202f}', '\u{2009}'];
    let digits_at = |at: usize| {
        let length = line[at..].bytes().take_while(u8::is_ascii_digit).count();
        &line[at..at + length]
    };
    let mut figures = Vec::new();
    let mut end = 0;
    while let Some(offset) = line[end..].find(|c: char| c.is_ascii_digit()) {
        let start = end + offset;
        let mut digits = digits_at(start).to_owned();
        end = start + digits.len();
        let is_in_a_word = line[..start].ends_with(char::is_alphabetic);
        if digits.len() <= 3
            && !digits.starts_with('0')
            && !is_in_a_word
            && let Some(separator) = line[end..].chars().next().filter(|c| SEPARATORS.contains(c))
        {
            while line[end..].starts_with(separator) && digits_at(end + separator.len_utf8()).len() == 3 {
                digits += digits_at(end + separator.len_utf8());
                end += separator.len_utf8() + 3;
            }
        }
        let mut is_whole = true;
        if line[end..].starts_with('.') && !digits_at(end + 1).is_empty() {
            is_whole = digits_at(end + 1) == "0";
            end += 1 + digits_at(end + 1).len();
        }
        let leading_zeros = digits.len() - digits.trim_start_matches('0').len().max(1);
        let sign = if line[..start].ends_with('-') { "-" } else { "" };
        let digits = if is_whole { Some(format!("{sign}{}", &digits[leading_zeros..])) } else { None };
        figures.push(Figure { start, end, digits });
    }
    figures
}
