//! Records that others have published. They are only ever shown, and no search reads them.

use std::fmt;

use super::Aim;
use crate::tour::{Shape, Tour};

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
