//! The answers that a student has given, and the summary of them to hand in.

use serde::{Deserialize, Serialize};

use super::script::{Card, Lesson};

/// The answers to all lessons. A question counts the first time that it is settled, however often it is seen.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Notebook {
    name: String,
    entries: Vec<Entry>,
    /// Goes up with every change.
    #[serde(skip)]
    stamp: u64,
}

/// What became of one question.
#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    key: Key,
    /// The card's words and its question, with their facts filled in.
    asked: String,
    attempts: Vec<Attempt>,
}

/// A question that its teacher has reworded is another question.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Key {
    lesson: String,
    place: usize,
    question: String,
}

/// One reply to a question.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub enum Attempt {
    Right(String),
    Wrong(String),
    GaveUp,
}

impl Key {
    /// `None` for a card that asks nothing.
    fn of(lesson: &Lesson, place: usize) -> Option<Self> {
        let question = lesson.cards.get(place)?.ask.as_ref()?.text.to_string();
        Some(Self { lesson: lesson.title.clone(), place, question })
    }
}

impl Notebook {
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn stamp(&self) -> u64 {
        self.stamp
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.name.is_empty()
    }

    pub(super) fn sign(&mut self, name: &str) {
        name.trim().clone_into(&mut self.name);
        self.stamp += 1;
    }

    pub(super) fn note(&mut self, lesson: &Lesson, place: usize, asked: String, attempt: Attempt) {
        let Some(key) = Key::of(lesson, place) else { return };
        self.stamp += 1;
        let Some(entry) = self.entries.iter_mut().find(|entry| entry.key == key) else {
            return self.entries.push(Entry { key, asked, attempts: vec![attempt] });
        };
        let is_open = matches!(entry.attempts.last(), Some(Attempt::Wrong(_)));
        if is_open && !entry.attempts.contains(&attempt) {
            entry.attempts.push(attempt);
        }
    }

    /// Forgets the answers to one lesson, and whose they were.
    pub(super) fn clear(&mut self, lesson: &Lesson) {
        self.entries.retain(|entry| entry.key.lesson != lesson.title);
        self.sign("");
    }

    /// Each card that asks, with its place and what became of it.
    fn questions<'a>(&'a self, lesson: &'a Lesson) -> Vec<(usize, &'a Card, Option<&'a Entry>)> {
        let mut questions = Vec::new();
        for (place, card) in lesson.cards.iter().enumerate() {
            if let Some(key) = Key::of(lesson, place) {
                questions.push((place, card, self.entries.iter().find(|entry| entry.key == key)));
            }
        }
        questions
    }

    /// Such as `Right at the first try: 3/5`, if the lesson asks anything.
    pub fn score(&self, lesson: &Lesson) -> Option<String> {
        let questions = self.questions(lesson);
        if questions.is_empty() {
            return None;
        }
        let entries = questions.iter().filter_map(|&(_, _, entry)| entry);
        let right = entries.filter(|entry| matches!(entry.attempts[..], [Attempt::Right(_)])).count();
        Some(lesson.words.labelled("Right at the first try", &format!("{right}/{}", questions.len())))
    }

    /// Every question of a lesson with every answer given, as plain text.
    pub(super) fn summary(&self, lesson: &Lesson) -> String {
        let words = &lesson.words;
        let mut lines = vec![lesson.title.clone()];
        if !self.name.is_empty() {
            lines.push(words.labelled("Name", &self.name));
        }
        lines.extend(self.score(lesson));
        for (place, card, entry) in self.questions(lesson) {
            let asked = entry.map_or_else(|| card.asked(None), |entry| entry.asked.clone());
            lines.push(format!("\n{}. {asked}", place + 1));
            let Some(entry) = entry else {
                lines.push(format!("   {}", words.word("Not answered")));
                continue;
            };
            for attempt in &entry.attempts {
                lines.push(match attempt {
                    Attempt::Right(answer) => format!("   ✓ {answer}"),
                    Attempt::Wrong(answer) => format!("   × {answer}"),
                    Attempt::GaveUp => format!("   {}", words.word("Asked for the answer")),
                });
            }
        }
        lines.join("\n") + "\n"
    }
}
