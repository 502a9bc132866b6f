//! The few words that the app puts into a lesson's sentences, in the lesson's own language.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, de};

use crate::words::{grouped, quoted};

/// Each word in English, and the sign that stands for it in a lesson that gives no word of its own.
const WORDS: &[(&str, &str)] = &[
    ("Right.", "✓"),
    ("Not quite.", "×"),
    ("and", ""),
    ("more", ""),
    ("no square", "–"),
    ("published", ""),
    ("light", "○"),
    ("dark", "●"),
    ("found", "✓"),
    ("impossible", "×"),
    ("stuck", "!"),
    ("undecided", "?"),
    ("none", "–"),
    ("of", "/"),
    ("Recap", "✓"),
    ("Name", ""),
    ("Right at the first try", "✓"),
    ("Asked for the answer", "?"),
    ("Not answered", "–"),
];

/// These make up over a tenth of English text, and are hardly words in other languages.
const COMMON_IN_ENGLISH: [&str; 12] =
    ["the", "it", "this", "that", "what", "which", "and", "with", "how", "from", "does", "you"];
/// A text is English if one in so many of its words is among those.
const ENGLISH_FROM_ONE_IN: usize = 25;

/// A lesson's `words`: its own for each English one.
#[derive(Clone, Default)]
pub struct Wording {
    own: BTreeMap<String, String>,
    is_english: bool,
}

impl<'de> Deserialize<'de> for Wording {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        const LONGEST: usize = 100;
        let own = BTreeMap::<String, String>::deserialize(deserializer)?;
        for (english, word) in &own {
            let is_known = WORDS.iter().any(|(known, _)| known == english);
            if !is_known && !super::fact::WORDS.contains(&english.as_str()) {
                let english = quoted(english);
                return Err(de::Error::custom(format!(
                    "{english} is not a word that the app puts into a lesson"
                )));
            }
            if word.chars().count() > LONGEST {
                return Err(de::Error::custom(format!("a word can have at most {LONGEST} characters")));
            }
        }
        Ok(Self { own, is_english: false })
    }
}

impl Wording {
    /// Settles whether the lesson is in English, from all its text.
    pub fn for_text(self, text: &str) -> Self {
        let text = text.to_lowercase();
        let words: Vec<&str> =
            text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect();
        let common = words.iter().filter(|word| COMMON_IN_ENGLISH.contains(word)).count();
        Self { is_english: self.own.is_empty() && common * ENGLISH_FROM_ONE_IN >= words.len(), ..self }
    }

    /// Whether the app's own sentences may stand among the lesson's.
    pub fn is_english(&self) -> bool {
        self.is_english
    }

    /// The lesson's word for an English one. The name of a bug has no sign, and so stays as it is.
    pub fn word<'a>(&'a self, english: &'a str) -> &'a str {
        if self.is_english {
            return english;
        }
        if let Some(own) = self.own.get(english) {
            return own;
        }
        WORDS.iter().find(|&&(known, _)| known == english).map_or(english, |&(_, sign)| sign)
    }

    /// Such as `Name: Ada`, or the value alone if there is no word.
    pub fn labelled(&self, english: &str, value: &str) -> String {
        match self.word(english) {
            "" => value.to_owned(),
            label => format!("{label}: {value}"),
        }
    }

    /// Many languages read a comma as a decimal point, so they get spaces between the thousands.
    pub fn number(&self, number: impl std::fmt::Display) -> String {
        if self.is_english { grouped(number) } else { grouped(number).replace(',', "\u{a0}") }
    }

    /// Such as `a1, b2 and 3 more`.
    pub fn list(&self, mut names: Vec<String>, more: usize) -> String {
        if more > 0 {
            names.push(match self.word("more") {
                "" => format!("… (+{})", self.number(more)),
                word => format!("{} {word}", self.number(more)),
            });
        }
        match (names.split_last(), self.word("and")) {
            (None, _) => self.word("no square").to_owned(),
            (Some((_, [])), _) | (_, "") => names.join(", "),
            (Some((last, rest)), and) => format!("{} {and} {last}", rest.join(", ")),
        }
    }
}
