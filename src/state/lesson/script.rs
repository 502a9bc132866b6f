//! A lesson as it is written. `docs/lessons.md` describes the format for teachers.

use serde::{Deserialize, Deserializer, Serialize, de};

use super::claim::Claim;
use super::fact::Fact;
use super::findings::Findings;
use super::text::{MOST_CHARACTERS, Text};
use super::view::View;
use super::wording::Wording;
use crate::file::{self, ReadError, word};
use crate::state::Layer;

/// The newest format that this release reads.
const VERSION: u64 = 3;
/// Each has a digit for its key, and they share one row.
const MOST_ANSWERS: usize = 5;

const BUILT_IN: [&str; 8] = [
    include_str!("../../../assets/lessons/1-the-puzzle.ron"),
    include_str!("../../../assets/lessons/2-backtracking.ron"),
    include_str!("../../../assets/lessons/3-pruning.ron"),
    include_str!("../../../assets/lessons/4-warnsdorff.ron"),
    include_str!("../../../assets/lessons/5-repair.ron"),
    include_str!("../../../assets/lessons/6-counting.ron"),
    include_str!("../../../assets/lessons/7-find-the-bug.ron"),
    include_str!("../../../assets/lessons/8-diamonds-and-squares.ron"),
];

/// A row of cards. There is at least one.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    #[serde(rename = "version", deserialize_with = "known_version")]
    _version: u64,
    pub title: String,
    #[serde(deserialize_with = "some_cards")]
    pub cards: Vec<Card>,
    /// The points to remember, which follow the last card.
    #[serde(default, deserialize_with = "a_few_points")]
    pub recap: Vec<String>,
    #[serde(default)]
    pub words: Wording,
    /// The file that it was read from, so that it can be resumed at the next launch.
    #[serde(skip)]
    pub bytes: Vec<u8>,
}

/// A few sentences, and the board that they are about.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub view: View,
    #[serde(with = "word")]
    pub say: Text,
    #[serde(default, skip_serializing)]
    pub ask: Option<Question>,
}

/// What a card asks before it tells.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    #[serde(with = "word")]
    pub text: Text,
    pub answer: Answering,
    /// What is told once the answer is out.
    #[serde(with = "word")]
    pub then: Text,
    #[serde(default)]
    pub then_go: Go,
    #[serde(default)]
    pub then_show: Vec<Layer>,
}

/// How a question is answered.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Answering {
    /// By a click on one of the squares that this fact stands for.
    Click(#[serde(deserialize_with = "fact_of_squares")] Fact),
    Choose(#[serde(deserialize_with = "a_few_answers")] Vec<Answer>),
}

/// One of several answers to pick from.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Answer {
    #[serde(with = "word")]
    pub text: Text,
    /// It is right if all of these hold.
    right_if: Vec<Claim>,
    /// Why not, if it is wrong.
    #[serde(with = "word")]
    pub or_else: Text,
}

/// What the board does once the answer is out.
#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub enum Go {
    #[default]
    Nowhere,
    Forward,
    ToTheEnd,
    ToStep(u64),
    Play,
}

impl Lesson {
    /// Whether the bytes are meant as a lesson, and not as a tour.
    pub fn is_in(bytes: &[u8]) -> bool {
        file::begins_with_struct(bytes, "Lesson")
    }

    pub fn read(bytes: &[u8]) -> Result<Self, ReadError> {
        let lesson: Self = file::from_ron(bytes)?;
        let texts = lesson.cards.iter().flat_map(Card::texts);
        let all_text = texts.map(|text| text.filled(None)).collect::<Vec<_>>().join(" ");
        Ok(Self { bytes: bytes.to_vec(), words: lesson.words.for_text(&all_text), ..lesson })
    }

    /// The place of the recap, after the cards. With nothing to sum up, it is that of the last card.
    pub fn last_place(&self) -> usize {
        let has_recap = !self.recap.is_empty() || self.cards.iter().any(|card| card.ask.is_some());
        if has_recap { self.cards.len() } else { self.cards.len() - 1 }
    }

    /// The course, in order. The tests play every one of them, so none is left out.
    pub fn built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.into_iter().filter_map(|text| Self::read(text.as_bytes()).ok())
    }
}

impl Answer {
    pub fn is_right(&self, findings: &Findings) -> bool {
        self.right_if.iter().all(|claim| claim.holds(findings))
    }
}

impl Card {
    /// All that it can come to say.
    fn texts(&self) -> Vec<&Text> {
        let mut texts = vec![&self.say];
        let Some(question) = &self.ask else { return texts };
        texts.extend([&question.text, &question.then]);
        if let Answering::Choose(answers) = &question.answer {
            texts.extend(answers.iter().flat_map(|answer| [&answer.text, &answer.or_else]));
        }
        texts
    }

    /// Every fact that it mentions or depends on.
    pub fn facts(&self) -> Vec<Fact> {
        let mut facts: Vec<Fact> = self.texts().into_iter().flat_map(Text::facts).collect();
        match self.ask.as_ref().map(|question| &question.answer) {
            Some(Answering::Click(fact)) => facts.push(*fact),
            Some(Answering::Choose(answers)) => {
                facts.extend(answers.iter().flat_map(|answer| &answer.right_if).flat_map(Claim::facts));
            }
            None => {}
        }
        facts
    }

    /// Its words and its question, as one text.
    pub fn asked(&self, findings: Option<&Findings>) -> String {
        let question = self.ask.as_ref().map(|question| question.text.filled(findings));
        format!("{} {}", self.say.filled(findings), question.unwrap_or_default())
    }
}

/// The version comes first, so a newer lesson is named as such before its new fields are met.
fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    match u64::deserialize(deserializer)? {
        version @ 1..=VERSION => Ok(version),
        other => Err(de::Error::custom(format!(
            "the lesson has format version {other}, and this program reads up to version {VERSION}"
        ))),
    }
}

fn some_cards<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Card>, D::Error> {
    let cards = Vec::deserialize(deserializer)?;
    if cards.is_empty() {
        return Err(de::Error::custom("a lesson needs at least one card"));
    }
    Ok(cards)
}

/// Line breaks and indentation in the file are one space.
fn a_few_points<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    const MOST_POINTS: usize = 8;
    let mut points = Vec::new();
    for point in Vec::<String>::deserialize(deserializer)? {
        points.push(point.split_whitespace().collect::<Vec<_>>().join(" "));
    }
    if points.len() > MOST_POINTS || points.concat().chars().count() > MOST_CHARACTERS {
        return Err(de::Error::custom(format!(
            "a recap can have at most {MOST_POINTS} points and {MOST_CHARACTERS} characters"
        )));
    }
    Ok(points)
}

fn a_few_answers<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Answer>, D::Error> {
    let answers = Vec::deserialize(deserializer)?;
    if !(2..=MOST_ANSWERS).contains(&answers.len()) {
        return Err(de::Error::custom(format!(
            "a question needs from 2 to {MOST_ANSWERS} answers to choose from"
        )));
    }
    Ok(answers)
}

fn fact_of_squares<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Fact, D::Error> {
    let fact: Fact = word::deserialize(deserializer)?;
    if !fact.is_squares() {
        return Err(de::Error::custom(format!("{fact} is no square, so it cannot be clicked")));
    }
    Ok(fact)
}
