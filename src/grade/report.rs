//! One student's results as text, JSON, JUnit's XML and Gradescope's JSON.

use serde_json::{Value, json};

use super::gradebook::earned;
use super::{Assignment, Case, CaseResult, Gradebook, Marks};
use crate::check::Verdict;
use crate::words::{printable, sentence};

/// A line for each case, with the details of the first that failed, and the score.
pub fn text_of(gradebook: &Gradebook, marks: &Marks) -> String {
    let mut text = String::new();
    let mut has_shown_details = false;
    for (name, case, result) in gradebook.results(marks) {
        let word = result.verdict.word();
        if result.passed() {
            text += &format!("pass  {name}: {word}, in {:.2} s.\n", result.seconds);
            continue;
        }
        text += &format!("FAIL  {name}: {word}: {}.\n", result.reason);
        if !has_shown_details {
            for line in details(&gradebook.assignment, case, result).lines() {
                text += &format!("      {line}\n");
            }
            has_shown_details = true;
        }
    }
    text + &score_in_words(gradebook, marks) + "\n"
}

pub(super) fn score_in_words(gradebook: &Gradebook, marks: &Marks) -> String {
    match gradebook.score(marks) {
        Some(score) => format!("Score: {score} of {}.", gradebook.assignment.most_points()),
        None => format!("Not marked. {}", marks.why_no_score()),
    }
}

/// What a program was given for a case, as a sentence.
pub(super) fn given(assignment: &Assignment, case: &Case) -> String {
    let mut text = format!("Input: {}", printable(assignment.input_for(case).trim_end()));
    if !assignment.arguments.is_empty() {
        text += &format!("; arguments: {}", printable(&assignment.arguments_for(case).join(" ")));
    }
    text
}

/// What a student needs to find the fault, besides the reason.
fn details(assignment: &Assignment, case: &Case, result: &CaseResult) -> String {
    let mut lines = Vec::new();
    if result.verdict != Verdict::DidNotBuild {
        lines.push(given(assignment, case));
    }
    lines.extend(result.remarks.iter().cloned());
    if !result.output.trim().is_empty() {
        lines.push(format!("Output:\n{}", result.output.trim_end()));
    }
    lines.join("\n")
}

pub fn json_of(gradebook: &Gradebook, marks: &Marks) -> Value {
    let mut cases = Vec::new();
    for (name, case, result) in gradebook.results(marks) {
        let if_failed = |text| if result.passed() { None } else { Some(text) };
        cases.push(json!({
            "name": name,
            "passed": result.passed(),
            "verdict": result.verdict.word(),
            "reason": if_failed(&result.reason),
            "seconds": result.seconds,
            "points": number(case.points),
            "output": if_failed(&result.output),
            "remarks": result.remarks,
        }));
    }
    json!({
        "student": marks.student,
        "score": gradebook.score(marks).map(number),
        "max": number(gradebook.assignment.most_points()),
        "unmarked": marks.unmarked,
        "cases": cases,
    })
}

/// The contents of Gradescope's `results.json`.
pub fn gradescope(gradebook: &Gradebook, marks: &Marks) -> Value {
    let mut tests = Vec::new();
    for (name, case, result) in gradebook.results(marks) {
        let mut output = sentence(&result.reason);
        if !result.passed() {
            output += &format!("\n{}", details(&gradebook.assignment, case, result));
        }
        tests.push(json!({
            "name": name,
            "score": number(earned(case, result)),
            "max_score": number(case.points),
            "status": if result.passed() { "passed" } else { "failed" },
            "output": output,
            "output_format": "text",
        }));
    }
    json!({ "score": gradebook.score(marks).map(number), "tests": tests })
}

/// A whole number of points is written with no fraction.
fn number(points: f64) -> Value {
    if points.fract() == 0.0 { json!(points as u64) } else { json!(points) }
}

pub fn junit(gradebook: &Gradebook, marks: &Marks) -> String {
    let student = escaped(&marks.student);
    let mut cases = String::new();
    let mut failures = 0;
    let mut seconds = 0.0;
    for (name, case, result) in gradebook.results(marks) {
        let name = escaped(name);
        cases += &format!(r#"    <testcase name="{name}" classname="{student}" time="{}">"#, result.seconds);
        if !result.passed() {
            let (word, reason) = (result.verdict.word(), escaped(&result.reason));
            let details = escaped(&details(&gradebook.assignment, case, result));
            cases += &format!(r#"<failure type="{word}" message="{reason}">{details}</failure>"#);
            failures += 1;
        }
        cases += "</testcase>\n";
        seconds += result.seconds;
    }
    let title = escaped(&gradebook.assignment.title);
    let totals =
        format!(r#"tests="{}" failures="{failures}" errors="0" time="{seconds:.3}""#, marks.cases.len());
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<testsuites {totals}>
  <testsuite name="{title}" {totals}>
{cases}  </testsuite>
</testsuites>
"#
    )
}

/// Text for XML or HTML, in an element or an attribute. What XML cannot hold is left out.
pub(super) fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        match letter {
            '&' => escaped += "&amp;",
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '"' => escaped += "&quot;",
            '\n' | '\t' => escaped.push(letter),
            '\u{fffe}' | '\u{ffff}' => {}
            _ if letter.is_control() => {}
            _ => escaped.push(letter),
        }
    }
    escaped
}
