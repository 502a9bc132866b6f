//! What makes an answer right: `final-placements > 1000000`.

use std::cmp::Ordering;

use serde::Deserialize;

use super::fact::{Fact, Value};
use super::findings::Findings;
use crate::words::quoted;

/// A comparison of a fact with another, or with a number or a word.
#[derive(Deserialize)]
#[serde(try_from = "String")]
pub enum Claim {
    /// `true` or `false`, for a question that no run can settle.
    Stated(bool),
    Compared {
        fact: Fact,
        ordering: Ordering,
        other: Operand,
    },
}

pub enum Operand {
    Fact(Fact),
    Value(Value),
}

impl Claim {
    pub fn facts(&self) -> Vec<Fact> {
        match self {
            Self::Stated(_) => Vec::new(),
            Self::Compared { fact, other: Operand::Fact(other), .. } => vec![*fact, *other],
            Self::Compared { fact, other: Operand::Value(_), .. } => vec![*fact],
        }
    }

    pub fn holds(&self, findings: &Findings) -> bool {
        let (fact, ordering, other) = match self {
            Self::Stated(is_true) => return *is_true,
            Self::Compared { fact, ordering, other } => (*fact, *ordering, other),
        };
        let other = match other {
            Operand::Fact(other) => findings.value(*other),
            Operand::Value(value) => Some(value),
        };
        match (findings.value(fact), other) {
            (
                Some(Value::Number(one) | Value::Published(one, _)),
                Some(Value::Number(other) | Value::Published(other, _)),
            ) => one.cmp(other) == ordering,
            (Some(one), Some(other)) => ordering == Ordering::Equal && one == other,
            _ => false,
        }
    }
}

impl TryFrom<String> for Claim {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if let Ok(is_true) = text.parse() {
            return Ok(Self::Stated(is_true));
        }
        let malformed = || format!("{} is no comparison, such as \"final-placements > 1000\"", quoted(&text));
        let [fact, sign, other] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(malformed());
        };
        let ordering = match sign {
            "<" => Ordering::Less,
            "=" => Ordering::Equal,
            ">" => Ordering::Greater,
            _ => return Err(malformed()),
        };
        let other = match Value::parse(other) {
            Some(value) => Operand::Value(value),
            None => Operand::Fact(other.parse()?),
        };
        Ok(Self::Compared { fact: fact.parse()?, ordering, other })
    }
}
