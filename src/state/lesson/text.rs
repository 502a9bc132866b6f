//! A card's words, with gaps for facts: `The knight is stuck on {here}.`

use std::fmt;
use std::str::FromStr;

use super::fact::Fact;
use super::findings::Findings;

/// More than this would push the board out of the window.
pub const MOST_CHARACTERS: usize = 1000;

pub struct Text(Vec<Part>);

enum Part {
    Words(String),
    Fact(Fact),
}

impl Text {
    /// Words with no gaps.
    pub fn plain(words: &str) -> Self {
        Self(vec![Part::Words(words.to_owned())])
    }

    pub fn facts(&self) -> Vec<Fact> {
        let mut facts = Vec::new();
        for part in &self.0 {
            if let Part::Fact(fact) = part {
                facts.push(*fact);
            }
        }
        facts
    }

    /// The words with their gaps filled, as far as the facts are known yet.
    pub fn filled(&self, findings: Option<&Findings>) -> String {
        let mut filled = String::new();
        for part in &self.0 {
            match (part, findings) {
                (Part::Words(words), _) => filled += words,
                (Part::Fact(fact), Some(findings)) => filled += &findings.in_words(*fact),
                (Part::Fact(_), None) => filled += "…",
            }
        }
        filled
    }
}

/// Line breaks and indentation in the file are one space. `{{` is a brace.
impl FromStr for Text {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let text = written.split_whitespace().collect::<Vec<_>>().join(" ");
        if text.chars().count() > MOST_CHARACTERS {
            return Err(format!("a card's text can have at most {MOST_CHARACTERS} characters"));
        }
        let mut parts = Vec::new();
        let mut rest = text.as_str();
        while let Some((words, after)) = rest.split_once('{') {
            parts.push(Part::Words(words.to_owned()));
            if let Some(after_brace) = after.strip_prefix('{') {
                parts.push(Part::Words("{".to_owned()));
                rest = after_brace;
                continue;
            }
            let (name, after_fact) = after.split_once('}').ok_or("a { has no }; write {{ for a brace")?;
            parts.push(Part::Fact(name.parse()?));
            rest = after_fact;
        }
        parts.push(Part::Words(rest.to_owned()));
        Ok(Self(parts))
    }
}

/// Shows what [`FromStr`] reads.
impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for part in &self.0 {
            match part {
                Part::Words(words) => f.write_str(&words.replace('{', "{{"))?,
                Part::Fact(fact) => write!(f, "{{{fact}}}")?,
            }
        }
        Ok(())
    }
}
