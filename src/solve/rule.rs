//! Rules that rank the knight's moves, such as "the fewest exits, then the farthest from the centre".

use std::fmt;
use std::str::FromStr;

use super::choice_named;
use crate::board::{Board, BoardError, Square};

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

    /// The name of its preset, or else its terms.
    pub(crate) fn name(&self) -> String {
        self.preset_name().map_or(self.to_string(), str::to_owned)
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

/// A board in mid-search. The search has it as a grid, and the explanation as a trail.
pub trait Surroundings {
    /// How it refers to a square.
    type Place: Copy;

    fn board(&self) -> &Board;

    fn square(&self, place: Self::Place) -> Square;

    /// How many squares are visited.
    fn visited(&self) -> usize;

    /// The unvisited squares a knight's move away.
    fn exits(&self, place: Self::Place) -> impl Iterator<Item = Self::Place>;
}

/// One measure of a candidate. It is taken before the knight moves, so the candidate is still unvisited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Term {
    /// Its unvisited neighbours.
    Exits,
    /// The sum of its exits' own exits.
    NextSum,
    /// The least of its exits' own exits, or 0 if it has no exit.
    NextLeast,
    /// Its neighbours on the empty board.
    Neighbours,
    /// Its squared distance from the centre.
    Centre,
    /// The rows or columns between it and the nearest edge.
    Edge,
    /// A number drawn from the seed.
    Random,
}

impl Term {
    pub const ALL: [Self; 7] = [
        Self::Exits,
        Self::NextSum,
        Self::NextLeast,
        Self::Neighbours,
        Self::Centre,
        Self::Edge,
        Self::Random,
    ];

    // Inlined into a loop over candidates, what they have in common is worked out only once.
    #[inline(always)]
    pub fn measure<S: Surroundings>(self, surroundings: &S, place: S::Place, seed: u64) -> u32 {
        let exit_count = |place| surroundings.exits(place).count() as u32;
        let board = surroundings.board();
        match self {
            Self::Exits => exit_count(place),
            Self::NextSum => surroundings.exits(place).map(exit_count).sum(),
            Self::NextLeast => surroundings.exits(place).map(exit_count).min().unwrap_or(0),
            Self::Neighbours => board.neighbours(surroundings.square(place)).count() as u32,
            Self::Centre => from_centre(board, surroundings.square(place)),
            Self::Edge => from_edge(board, surroundings.square(place)),
            Self::Random => random(seed, surroundings.visited(), surroundings.square(place)),
        }
    }

    /// The words for its lowest value, and for its highest.
    pub fn extremes(self) -> (&'static str, &'static str) {
        match self {
            Self::Exits => ("the fewest exits", "the most exits"),
            Self::NextSum => ("the fewest exits a move later", "the most exits a move later"),
            Self::NextLeast => ("the tightest exit", "the least tight exit"),
            Self::Neighbours => ("the fewest neighbours", "the most neighbours"),
            Self::Centre => ("the nearest to the centre", "the farthest from the centre"),
            Self::Edge => ("the nearest to the edge", "the farthest from the edge"),
            Self::Random => ("the lowest random number", "the highest random number"),
        }
    }

    /// The verb that goes before those words: a square has the fewest exits, but is the nearest.
    pub fn verb(self) -> &'static str {
        if matches!(self, Self::Centre | Self::Edge) { "is" } else { "has" }
    }

    /// What is measured, for someone who is building a rule.
    pub fn explanation(self) -> &'static str {
        match self {
            Self::Exits => "A square's exits are the unvisited squares a knight's move from it.",
            Self::NextSum => "Adds up the exits of all the square's exits.",
            Self::NextLeast => "Looks at the square's exits, and takes the one with the fewest of its own.",
            Self::Neighbours => "Counts the square's moves on the empty board, so it never changes.",
            Self::Centre => "Its distance from the middle of the board, squared.",
            Self::Edge => "The rows or columns between the square and the nearest edge.",
            Self::Random => "A new number for each square at each move, drawn from the seed.",
        }
    }
}

/// Four times the squared distance, which is a whole number on every board.
fn from_centre(board: &Board, square: Square) -> u32 {
    let doubled = |place: u16, side: u16| u32::from((2 * place + 1).abs_diff(side));
    let down = doubled(square.row(), board.size().rows());
    let across = doubled(square.col(), board.size().cols());
    down * down + across * across
}

fn from_edge(board: &Board, square: Square) -> u32 {
    let below = board.size().rows() - 1 - square.row();
    let to_the_right = board.size().cols() - 1 - square.col();
    square.row().min(square.col()).min(below).min(to_the_right).into()
}

/// A hash, and not the next number of a stream, so that a search which comes back to a square finds
/// its moves in the same order, and the window can show the numbers at any step.
#[inline]
fn random(seed: u64, visited: usize, square: Square) -> u32 {
    let moment = (visited as u64) << 32 | u64::from(square.row()) << 16 | u64::from(square.col());
    (mix(mix(seed).wrapping_add(moment)) >> 32) as u32
}

/// The finaliser of SplitMix64: each bit of the input flips about half the bits of the output.
#[inline]
fn mix(mut bits: u64) -> u64 {
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Exits => "exits",
            Self::NextSum => "next-sum",
            Self::NextLeast => "next-least",
            Self::Neighbours => "neighbours",
            Self::Centre => "centre",
            Self::Edge => "edge",
            Self::Random => "random",
        })
    }
}

/// What a term measured for one candidate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Score {
    pub term: Term,
    pub value: u32,
}

/// A distance shows in squares, and a random number from 0 to 999.
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.term {
            Term::Centre => (f64::from(self.value) / 4.0).fmt(f),
            Term::Random => ((u64::from(self.value) * 1000) >> u32::BITS).fmt(f),
            _ => self.value.fmt(f),
        }
    }
}

/// How Warnsdorff's rule chooses among squares with equally few exits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TieBreak {
    /// The first in move order.
    #[default]
    First,
    /// Pohl's: the square whose exits have the fewest exits between them.
    Pohl,
    /// Roth's: the square farthest from the centre.
    Roth,
    /// Any of them, by the seed.
    Random,
}

impl TieBreak {
    /// Every tie-break.
    pub const ALL: &[Self] = &[Self::First, Self::Pohl, Self::Roth, Self::Random];

    /// Warnsdorff's rule with this tie-break, as far as that is not left to the order or to chance.
    pub(crate) fn rule(self) -> Rule {
        match self {
            Self::First | Self::Random => Rule::WARNSDORFF,
            Self::Pohl => Rule::POHL,
            Self::Roth => Rule::ROTH,
        }
    }

    /// The name without its explanation.
    pub(crate) fn short_name(self) -> &'static str {
        match self {
            Self::First => "First",
            Self::Pohl => "Pohl",
            Self::Roth => "Roth",
            Self::Random => "Random",
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::First => "First in order",
            Self::Pohl => "Pohl: look ahead",
            Self::Roth => "Roth: far from centre",
            Self::Random => "Random",
        }
    }
}

/// Shows the word that [`FromStr`] reads, such as `pohl`.
impl fmt::Display for TieBreak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.short_name().to_lowercase())
    }
}

impl FromStr for TieBreak {
    type Err = BoardError;

    fn from_str(word: &str) -> Result<Self, BoardError> {
        choice_named(Self::ALL, word, "tie-break")
    }
}
