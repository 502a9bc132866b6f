//! An assignment: its cases, and its file. It holds data, and never a command.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::case::{Case, CaseFields};
use crate::file::{self, ReadError};
use crate::program::{DEFAULT_INPUT, as_input, filled_names};
use crate::words::{grouped, quoted};

/// The newest format that this release reads.
const VERSION: u64 = 1;
const NAMES: [&str; 5] = ["rows", "cols", "row", "col", "square"];

/// What a program is asked, case by case.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Assignment {
    /// The file's format is only checked.
    #[serde(deserialize_with = "known_version")]
    pub version: (),
    #[serde(default)]
    pub title: String,
    /// For the teacher. No student sees it.
    #[serde(default)]
    pub note: String,
    /// Standard input, with names such as `{rows}` to fill in.
    #[serde(default = "default_input", deserialize_with = "template")]
    pub input: String,
    #[serde(default, deserialize_with = "templates")]
    pub arguments: Vec<String>,
    /// What `{row}` and `{col}` count from: 0 or 1.
    #[serde(default, deserialize_with = "zero_or_one")]
    pub first: u16,
    /// For each case. It is within [`Self::SECONDS`].
    #[serde(default = "default_seconds", deserialize_with = "seconds")]
    pub seconds: f64,
    #[serde(deserialize_with = "cases")]
    pub cases: Vec<Case>,
}

impl Default for Assignment {
    /// It has no cases yet.
    fn default() -> Self {
        Self {
            version: (),
            title: String::new(),
            note: String::new(),
            input: default_input(),
            arguments: Vec::new(),
            first: 0,
            seconds: default_seconds(),
            cases: Vec::new(),
        }
    }
}

impl Assignment {
    pub const SECONDS: std::ops::RangeInclusive<f64> = 0.1..=3600.0;
    pub const MOST_CASES: usize = 1000;

    /// The name and the file of each assignment that comes with the program.
    pub const READY: [(&str, &str); 3] = [
        ("find-a-tour", include_str!("../../assets/assignments/find-a-tour.ron")),
        ("any-board", include_str!("../../assets/assignments/any-board.ron")),
        ("count-the-tours", include_str!("../../assets/assignments/count-the-tours.ron")),
    ];

    /// Those of [`Self::READY`].
    pub fn ready() -> Vec<Self> {
        Self::READY.iter().filter_map(|(_, text)| Self::from_bytes(text.as_bytes()).ok()).collect()
    }

    /// Whether a file that begins so is an assignment.
    pub fn begins(bytes: &[u8]) -> bool {
        file::begins_with_struct(bytes, "Assignment")
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReadError> {
        file::from_ron(bytes)
    }

    /// Its file, with a line for each case. It fails with the reason if that could not be read again.
    pub fn to_ron(&self) -> Result<String, String> {
        let mut text = format!("Assignment(\n    version: {VERSION},\n");
        text += &format!("    title: {},\n", on_one_line(&self.title)?);
        if !self.note.is_empty() {
            text += &format!("    note: {},\n", on_one_line(&self.note)?);
        }
        text += &format!("    input: {},\n", on_one_line(&self.input)?);
        if !self.arguments.is_empty() {
            text += &format!("    arguments: {},\n", on_one_line(&self.arguments)?);
        }
        if self.first != 0 {
            text += &format!("    first: {},\n", self.first);
        }
        text += &format!("    seconds: {},\n    cases: [\n", self.seconds);
        for case in &self.cases {
            text += &format!("        {},\n", on_one_line(&CaseFields::of(case))?);
        }
        text += "    ],\n)\n";
        Self::from_bytes(text.as_bytes()).map_err(|error| error.to_string())?;
        Ok(text)
    }

    /// Each case's name. One that repeats an earlier name gets a number.
    pub fn case_names(&self) -> Vec<String> {
        let plain: Vec<String> = self.cases.iter().map(Case::name).collect();
        let mut names = Vec::new();
        for (index, name) in plain.iter().enumerate() {
            let earlier = plain[..index].iter().filter(|other| *other == name).count();
            names.push(if earlier == 0 { name.clone() } else { format!("{name} ({})", earlier + 1) });
        }
        names
    }

    /// A misspelt name would reach every program as it stands, and fail the whole class.
    pub fn fault_in_template(text: &str) -> Option<String> {
        for after_brace in text.split('{').skip(1) {
            if let Some((name, _)) = after_brace.split_once('}')
                && !name.is_empty()
                && name.chars().all(char::is_alphabetic)
                && !NAMES.contains(&name)
            {
                return Some(format!(
                    "{} is no name to fill in; those are {}",
                    quoted(name),
                    NAMES.join(", ")
                ));
            }
        }
        None
    }

    pub fn most_points(&self) -> f64 {
        total(self.cases.iter().map(|case| case.points))
    }

    pub fn time_limit(&self) -> Duration {
        Duration::try_from_secs_f64(self.seconds).unwrap_or_default()
    }

    /// A program's standard input. A case with no start gives the board's first square.
    pub fn input_for(&self, case: &Case) -> String {
        as_input(&self.filled(&self.input, case))
    }

    pub fn arguments_for(&self, case: &Case) -> Vec<String> {
        self.arguments.iter().map(|argument| self.filled(argument, case)).collect()
    }

    fn filled(&self, text: &str, case: &Case) -> String {
        filled_names(text, case.problem().board().size(), case.problem().start(), self.first)
    }
}

/// A sum of points, in which 0.1 and 0.2 make 0.3.
pub(super) fn total(points: impl Iterator<Item = f64>) -> f64 {
    (points.fold(0.0, |sum, more| sum + more) * 1e6).round() / 1e6
}

fn on_one_line(value: &impl Serialize) -> Result<String, String> {
    let style = ron::ser::PrettyConfig::new().compact_structs(true).compact_arrays(true);
    let options = ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME);
    options.to_string_pretty(value, style).map_err(|error| error.to_string())
}

fn default_input() -> String {
    DEFAULT_INPUT.to_owned()
}

fn default_seconds() -> f64 {
    10.0
}

/// Reads a value and tests it at once, so that an error has the value's line.
fn checked<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
    fault: impl Fn(&T) -> Option<String>,
) -> Result<T, D::Error> {
    let value = T::deserialize(deserializer)?;
    match fault(&value) {
        Some(message) => Err(de::Error::custom(message)),
        None => Ok(value),
    }
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<(), D::Error> {
    match u64::deserialize(deserializer)? {
        VERSION => Ok(()),
        other => Err(de::Error::custom(format!(
            "this assignment is in format {other}, and this release reads format {VERSION}"
        ))),
    }
}

fn zero_or_one<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u16, D::Error> {
    checked(deserializer, |&first| (first > 1).then(|| "first must be 0 or 1".to_owned()))
}

fn seconds<'de, D: Deserializer<'de>>(deserializer: D) -> Result<f64, D::Error> {
    let range = Assignment::SECONDS;
    let message = format!("seconds must be from {} to {}", range.start(), range.end());
    checked(deserializer, |seconds| if range.contains(seconds) { None } else { Some(message.clone()) })
}

fn cases<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Case>, D::Error> {
    let most = Assignment::MOST_CASES;
    checked(deserializer, |cases: &Vec<Case>| {
        (cases.len() > most).then(|| format!("an assignment may have up to {} cases", grouped(most)))
    })
}

fn template<'de, D: Deserializer<'de>>(deserializer: D) -> Result<String, D::Error> {
    checked(deserializer, |text: &String| Assignment::fault_in_template(text))
}

fn templates<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    checked(deserializer, |texts: &Vec<String>| {
        texts.iter().find_map(|text| Assignment::fault_in_template(text))
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::check::Expected;
    use crate::grade::AnswerKey;
    use crate::stop::Unwatched;

    const FORMAT_1: &str = include_str!("../../tests/data/assignment-version-1.ron");

    #[test]
    fn a_tidy_file_is_written_as_it_was_read() {
        assert!(Assignment::begins(FORMAT_1.as_bytes()) && !Assignment::begins(b"Assignment 3: a1 b3"));
        assert_eq!(Assignment::from_bytes(FORMAT_1.as_bytes()).unwrap().to_ron().unwrap(), FORMAT_1);
    }

    #[test]
    fn each_ready_assignment_has_a_start_with_no_tour() {
        assert_eq!(Assignment::ready().len(), Assignment::READY.len());
        for assignment in Assignment::ready() {
            let key = AnswerKey::of(&assignment, &mut Unwatched).unwrap();
            let has_none = |expected: &Expected| match expected {
                Expected::Count(count) => count.bits() == 0,
                other => matches!(other, Expected::NoTour(_)),
            };
            assert!(key.cases().any(|(_, expected)| has_none(expected)), "{}", assignment.title);
        }
    }

    proptest! {
        #[test]
        fn any_text_and_numbers_are_read_as_they_were_written(
            title in any::<String>(),
            input in "[^{]*",
            seconds in Assignment::SECONDS,
            points in Case::POINTS,
        ) {
            let mut assignment = Assignment::from_bytes(FORMAT_1.as_bytes()).unwrap();
            assignment.cases[0].points = points;
            let assignment = Assignment { title, arguments: vec![input.clone()], input, seconds, ..assignment };
            prop_assert_eq!(Assignment::from_bytes(assignment.to_ron().unwrap().as_bytes()).unwrap(), assignment);
        }
    }
}
