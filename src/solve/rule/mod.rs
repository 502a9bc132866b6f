//! Rules that rank the knight's moves, such as "the fewest exits, then the farthest from the centre".

mod term;

use std::fmt;
use std::str::FromStr;

pub use self::term::{Score, Surroundings, Term};
use super::choice_named;
use crate::board::BoardError;

/// A term, and which end of its scale is preferred.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Preference {
    pub term: Term,
    pub is_for_highest: bool,
}

impl Preference {
    pub const fn lowest(term: Term) -> Self {
        Self { term, is_for_highest: false }
    }

    pub const fn highest(term: Term) -> Self {
        Self { term, is_for_highest: true }
    }

    /// How well a square suits it. The lower, the better.
    #[inline(always)]
    pub fn score<S: Surroundings>(self, surroundings: &S, place: S::Place, seed: u64) -> u32 {
        let value = self.term.measure(surroundings, place, seed);
        if self.is_for_highest { u32::MAX - value } else { value }
    }

    /// Such as `the fewest exits`.
    pub fn in_words(self) -> &'static str {
        let (lowest, highest) = self.term.extremes();
        if self.is_for_highest { highest } else { lowest }
    }
}

/// One to four preferences. The first decides, the second settles its ties, and so on.
///
/// A rule is written as its terms, with a minus before those whose highest value is preferred:
/// `exits`, `next-sum`, `next-least`, `neighbours`, `centre`, `edge` and `random`.
///
/// ```
/// use knights_tour::{Board, Method, Outcome, Problem, Rule, Size, Square, Strategy};
///
/// let roth: Rule = "exits,-centre".parse()?;
/// let problem = Problem::new(Board::new(Size::CHESS), Square::new(2, 4))?;
/// let report = Method::new(Strategy::Greedy).with_rule(roth).solve(&problem)?;
/// assert!(matches!(report.outcome, Outcome::Found(_)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Those past `len` repeat the first, so that equal rules are equal in every field.
    preferences: [Preference; Self::MOST_TERMS],
    len: u8,
}

impl Rule {
    pub(crate) const MOST_TERMS: usize = 4;

    /// The fewest exits, and nothing more. This is the default.
    pub const WARNSDORFF: Self = Self::of(Preference::lowest(Term::Exits));
    pub(crate) const POHL: Self = Self::WARNSDORFF.then(Preference::lowest(Term::NextSum));
    pub(crate) const ROTH: Self = Self::WARNSDORFF.then(Preference::highest(Term::Centre));

    /// Well-known rules, with their names.
    pub(crate) const PRESETS: [(&str, Self); 7] = [
        ("Warnsdorff", Self::WARNSDORFF),
        ("Pohl", Self::POHL),
        ("Roth", Self::ROTH),
        ("Look-ahead", Self::WARNSDORFF.then(Preference::lowest(Term::NextLeast))),
        ("Opposite of Warnsdorff", Self::of(Preference::highest(Term::Exits))),
        ("Fixed table", Self::of(Preference::lowest(Term::Neighbours))),
        ("Random walk", Self::of(Preference::lowest(Term::Random))),
    ];

    pub(crate) const fn of(first: Preference) -> Self {
        Self { preferences: [first; Self::MOST_TERMS], len: 1 }
    }

    /// The rule with one more preference. A full rule stays as it is.
    pub(crate) const fn then(mut self, next: Preference) -> Self {
        if (self.len as usize) < Self::MOST_TERMS {
            self.preferences[self.len as usize] = next;
            self.len += 1;
        }
        self
    }

    /// `None` unless there are one to four.
    pub(crate) fn from_preferences(preferences: &[Preference]) -> Option<Self> {
        let (&first, rest) = preferences.split_first()?;
        if preferences.len() > Self::MOST_TERMS {
            return None;
        }
        let mut rule = Self::of(first);
        for &next in rest {
            rule = rule.then(next);
        }
        Some(rule)
    }

    #[inline]
    pub(crate) fn preferences(&self) -> &[Preference] {
        &self.preferences[..usize::from(self.len)]
    }

    /// Whether its choices depend on the seed.
    pub(crate) fn is_random(&self) -> bool {
        self.preferences().iter().any(|preference| preference.term == Term::Random)
    }

    /// Its name, if it is one of the presets.
    pub(crate) fn preset_name(&self) -> Option<&'static str> {
        let (name, _) = Self::PRESETS.into_iter().find(|(_, preset)| preset == self)?;
        Some(name)
    }

    /// Such as `the fewest exits, then the farthest from the centre`.
    pub(crate) fn in_words(&self) -> String {
        let words: Vec<&str> = self.preferences().iter().map(|preference| preference.in_words()).collect();
        words.join(", then ")
    }

    /// Where the rule puts a square among others: the lowest rank is the best.
    ///
    /// Each term is one 32-bit digit of the rank, with the first term as the highest digit.
    #[inline]
    pub(crate) fn rank<S: Surroundings>(&self, surroundings: &S, place: S::Place, seed: u64) -> u128 {
        let mut rank = 0;
        for preference in self.preferences() {
            rank = (rank << u32::BITS) + u128::from(preference.score(surroundings, place, seed));
        }
        rank
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::WARNSDORFF
    }
}

/// Shows the terms that [`FromStr`] reads, such as `exits,-centre`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, preference) in self.preferences().iter().enumerate() {
            let comma = if index > 0 { "," } else { "" };
            let minus = if preference.is_for_highest { "-" } else { "" };
            write!(f, "{comma}{minus}{}", preference.term)?;
        }
        Ok(())
    }
}

impl FromStr for Rule {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        let mut preferences = Vec::new();
        for word in text.split(',').map(str::trim).take(Self::MOST_TERMS + 1) {
            let term = choice_named(&Term::ALL, word.strip_prefix('-').unwrap_or(word), "term of a rule")?;
            preferences.push(Preference { term, is_for_highest: word.starts_with('-') });
        }
        Self::from_preferences(&preferences).ok_or(BoardError::TooManyTerms)
    }
}
