//! What makes one tour better than another, and the published records. No search reads those.

use std::fmt;
use std::str::FromStr;

use super::choice_named;
use crate::board::BoardError;
use crate::tour::{Shape, Tour};
use crate::words::counted;

/// What annealing tries to reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Aim {
    #[default]
    FewestCrossings,
    MostCrossings,
    FewestTurns,
}

impl Aim {
    pub const ALL: &[Self] = &[Self::FewestCrossings, Self::MostCrossings, Self::FewestTurns];

    pub fn name(self) -> &'static str {
        match self {
            Self::FewestCrossings => "Fewest crossings",
            Self::MostCrossings => "Most crossings",
            Self::FewestTurns => "Fewest turns",
        }
    }

    /// What it counts.
    pub fn noun(self) -> &'static str {
        match self {
            Self::FewestCrossings | Self::MostCrossings => "crossing",
            Self::FewestTurns => "turn",
        }
    }

    /// Such as `69 crossings`.
    pub fn counted(self, score: i32) -> String {
        counted(score, self.noun())
    }

    /// What it counts in a drawing.
    pub fn score(self, shape: Shape) -> i32 {
        let score = if self == Self::FewestTurns { shape.turns } else { shape.crossings };
        score as i32
    }

    /// How much worse a rise in the score makes a tour. A gain is negative.
    #[inline]
    pub fn loss(self, rise: i32) -> i32 {
        if self == Self::MostCrossings { -rise } else { rise }
    }
}

/// Shows the word that [`FromStr`] reads, such as `fewest-crossings`.
impl fmt::Display for Aim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name().to_lowercase().replace(' ', "-"))
    }
}

impl FromStr for Aim {
    type Err = BoardError;

    fn from_str(word: &str) -> Result<Self, BoardError> {
        choice_named(Self::ALL, word, "known aim")
    }
}

const TABLE: &str = include_str!("../../assets/published-records.tsv");

/// The best that is known of all closed tours of a board.
pub struct Record {
    pub aim: Aim,
    pub value: i32,
    /// How far it can be trusted.
    pub standing: &'static str,
    pub source: &'static str,
}

impl Record {
    /// The records that a tour competes for: none, unless it is a closed tour of a full board.
    pub fn all_for(tour: &Tour) -> Vec<Self> {
        if !tour.is_closed() || !tour.board().is_full() {
            return Vec::new();
        }
        let size = tour.board().size();
        let own_board = format!("{}x{}", size.rows(), size.cols());
        let mut records = Vec::new();
        for line in TABLE.lines() {
            let fields: Vec<&str> = line.split('\t').collect();
            if let [board, aim, value, standing, source] = fields[..]
                && board == own_board
                && let (Ok(aim), Ok(value)) = (aim.replace(' ', "-").parse(), value.parse())
            {
                records.push(Self { aim, value, standing, source });
            }
        }
        records
    }

    /// All the records that a tour competes for, in one sentence. They all have the same standing.
    pub fn in_short(tour: &Tour) -> Option<String> {
        let records = Self::all_for(tour);
        let standing = records.first()?.standing;
        let mut values = Vec::new();
        for record in &records {
            values.push(format!("{} {}", record.aim.name().to_lowercase(), record.value));
        }
        Some(format!("Published records: {} ({standing}).", values.join(", ")))
    }

    /// A sentence on the tour's shape, and one on each record that it matches or beats. The record for
    /// `aim` is given in any case.
    pub fn remarks(tour: &Tour, shape: Shape, aim: Option<Aim>) -> Vec<String> {
        let mut remarks = vec![format!("It has {shape}.")];
        for record in Self::all_for(tour) {
            let shortfall = record.aim.loss(record.aim.score(shape) - record.value);
            let verdict = match shortfall {
                0 if record.standing == "proved" => " This tour is the best possible.",
                0 => " This tour matches it.",
                ..0 => " This tour beats it.",
                1.. if aim == Some(record.aim) => "",
                1.. => continue,
            };
            remarks.push(format!("Published record: {record}.{verdict}"));
        }
        remarks
    }
}

/// Such as `fewest turns, 45 (proved; Knuth, …)`.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {} ({}; {})", self.aim.name().to_lowercase(), self.value, self.standing, self.source)
    }
}
