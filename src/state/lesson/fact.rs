//! The names of the facts that a card can state or ask about.

use std::fmt;
use std::str::FromStr;

use crate::board::Square;
use crate::count::BigUint;
use crate::experiment::RunOutcome;
use crate::words::quoted;

/// Something that a real run settles, such as `final-placements` or `#moves`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fact {
    pub when: When,
    pub measure: Measure,
    /// Whether it is the number of some squares, and not their names.
    pub is_counted: bool,
}

/// Where in which run a measure is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum When {
    /// At the card's step.
    Now,
    /// At the end of the card's run.
    Final,
    /// At the end of the run of the card's first rival.
    Rival,
}

const PREFIXES: [(When, &str); 3] = [(When::Final, "final-"), (When::Rival, "rival-"), (When::Now, "")];

/// What is measured.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Measure {
    Board(OfBoard),
    Run(OfRun),
    /// The starts from which the card's method comes to an outcome.
    Starts(RunOutcome),
    /// The moves that diamonds and squares allow, in the card's game.
    RogetMoves,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum OfBoard {
    Squares,
    Light,
    Dark,
    Count,
    Published,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum OfRun {
    Here,
    Next,
    Moves,
    Pivots,
    CutOff,
    Missed,
    CutSince,
    Colour,
    Visited,
    Placements,
    Backtracks,
    Flips,
    Tours,
    Tiles,
    TileKinds,
    Score,
    Best,
    Setbacks,
    Outcome,
    Bug,
    BugSquare,
}

/// Each measure's name, and whether it is a set of squares.
const MEASURES: &[(&str, Measure, bool)] = {
    use Measure::{Board, Run, Starts};
    use RunOutcome::{Found, Impossible, OverBudget, Stuck};
    &[
        ("squares", Board(OfBoard::Squares), false),
        ("light-squares", Board(OfBoard::Light), false),
        ("dark-squares", Board(OfBoard::Dark), false),
        ("count", Board(OfBoard::Count), false),
        ("published-count", Board(OfBoard::Published), false),
        ("here", Run(OfRun::Here), true),
        ("next", Run(OfRun::Next), true),
        ("moves", Run(OfRun::Moves), true),
        ("pivots", Run(OfRun::Pivots), true),
        ("cut-off", Run(OfRun::CutOff), true),
        ("missed", Run(OfRun::Missed), true),
        ("cut-since", Run(OfRun::CutSince), false),
        ("colour", Run(OfRun::Colour), false),
        ("visited", Run(OfRun::Visited), false),
        ("placements", Run(OfRun::Placements), false),
        ("backtracks", Run(OfRun::Backtracks), false),
        ("flips", Run(OfRun::Flips), false),
        ("tours", Run(OfRun::Tours), false),
        ("tiles", Run(OfRun::Tiles), false),
        ("tile-kinds", Run(OfRun::TileKinds), false),
        ("score", Run(OfRun::Score), false),
        ("best", Run(OfRun::Best), false),
        ("setbacks", Run(OfRun::Setbacks), false),
        ("outcome", Run(OfRun::Outcome), false),
        ("bug", Run(OfRun::Bug), false),
        ("bug-square", Run(OfRun::BugSquare), true),
        ("roget-moves", Measure::RogetMoves, true),
        ("tour-starts", Starts(Found), true),
        ("impossible-starts", Starts(Impossible), true),
        ("stuck-starts", Starts(Stuck), true),
        ("slow-starts", Starts(OverBudget), true),
    ]
};

impl Fact {
    /// Whether its value is a set of squares.
    pub fn is_squares(self) -> bool {
        !self.is_counted
            && MEASURES.iter().any(|&(_, measure, is_squares)| measure == self.measure && is_squares)
    }
}

impl FromStr for Fact {
    type Err = String;

    fn from_str(written: &str) -> Result<Self, String> {
        let is_counted = written.starts_with('#');
        let name = written.strip_prefix('#').unwrap_or(written);
        for (when, prefix) in PREFIXES {
            for &(own_name, measure, is_squares) in MEASURES {
                let suits =
                    (is_squares || !is_counted) && (when == When::Now || matches!(measure, Measure::Run(_)));
                if suits && name.strip_prefix(prefix) == Some(own_name) {
                    return Ok(Self { when, measure, is_counted });
                }
            }
        }
        Err(format!("{} is not a fact, such as here, #moves or final-placements", quoted(written)))
    }
}

/// Shows what [`FromStr`] reads.
impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.is_counted { "#" } else { "" };
        let prefix = PREFIXES.iter().find(|entry| entry.0 == self.when).map_or("", |entry| entry.1);
        let name = MEASURES.iter().find(|entry| entry.1 == self.measure).map_or("", |entry| entry.0);
        write!(f, "{sign}{prefix}{name}")
    }
}

/// What an outcome, a colour or a bug can be.
#[rustfmt::skip]
pub const WORDS: &[&str] = &[
    "found", "impossible", "stuck", "undecided", "light", "dark",
    "none", "bad-number", "off-board", "not-a-move", "revisit", "missed-tour",
    "stops-short", "never-backtracks", "not-taken-back", "edge-never-entered", "move-never-made",
];

/// What a fact comes to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Number(BigUint),
    Squares(Vec<Square>),
    /// A number that we have not computed, and its source.
    Published(BigUint, &'static str),
    Words(String),
}

impl Value {
    pub fn number(number: impl TryInto<u64>) -> Option<Self> {
        Some(Self::Number(number.try_into().ok()?.into()))
    }

    /// A number, or one of the [`WORDS`].
    pub fn parse(text: &str) -> Option<Self> {
        if WORDS.contains(&text) {
            return Some(Self::Words(text.to_owned()));
        }
        text.replace(',', "").parse().ok().map(Self::Number)
    }
}
