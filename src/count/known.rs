//! Counts that were made before: those that others have published, and the longest that this program has made.
//!
//! Wherever one is shown, it is labelled with its origin.

use std::collections::BTreeMap;
use std::fmt;

use num_bigint::BigUint;

use super::{Question, Tours};
use crate::board::Square;
use crate::words::grouped;

const PUBLISHED: &str = include_str!("../../assets/published-counts.tsv");
/// A test adds up the parts in `assets/journal` to these.
const RECORDED: &str = include_str!("../../assets/recorded-counts.tsv");

/// A count that comes with the program.
pub struct KnownCount {
    pub count: BigUint,
    pub origin: Origin,
    pub source: &'static str,
}

/// Who made a known count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Published,
    /// This program did, on another computer.
    Recorded,
}

impl Origin {
    pub fn word(self) -> &'static str {
        match self {
            Self::Published => "published",
            Self::Recorded => "recorded",
        }
    }

    /// The same, to begin a line.
    pub fn heading(self) -> &'static str {
        match self {
            Self::Published => "Published",
            Self::Recorded => "Recorded",
        }
    }
}

impl KnownCount {
    pub fn of(question: &Question) -> Option<Self> {
        for (origin, table) in [(Origin::Published, PUBLISHED), (Origin::Recorded, RECORDED)] {
            if let Some((digits, source)) = look_up(table, question) {
                return Some(Self { count: digits.parse().ok()?, origin, source });
            }
        }
        None
    }
}

/// `Published: 1,728 (OEIS A165134).`
impl fmt::Display for KnownCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} ({}).", self.origin.heading(), grouped(&self.count), self.source)
    }
}

/// The published digits and their source.
pub fn published(question: &Question) -> Option<(&'static str, &'static str)> {
    look_up(PUBLISHED, question)
}

/// The recorded tours from every square of a board.
pub struct RecordedSquares {
    pub counts: BTreeMap<Square, BigUint>,
    pub source: &'static str,
}

impl RecordedSquares {
    /// `None` unless they are all recorded.
    pub fn of(question: &Question) -> Option<Self> {
        let (_, source) = look_up(RECORDED, question)?;
        let mut counts = BTreeMap::new();
        for (squares, from_there) in question.by_square() {
            let mut count = BigUint::ZERO;
            if !from_there.is_plainly_zero() {
                let (digits, _) = look_up(RECORDED, &from_there)?;
                count = digits.parse().ok()?;
            }
            for square in squares {
                counts.insert(square, count.clone());
            }
        }
        Some(Self { counts, source })
    }
}

fn look_up(table: &'static str, question: &Question) -> Option<(&'static str, &'static str)> {
    if !question.board.is_full() {
        return None;
    }
    let size = question.board.size();
    let short = size.rows().min(size.cols());
    let long = size.rows().max(size.cols());
    let wanted_board = format!("{short}x{long}");
    for line in table.lines() {
        let fields: Vec<&str> = line.split('\t').collect();
        if let [board, kind, count, source] = fields[..]
            && board == wanted_board
            && asks_for(question, kind)
        {
            return Some((count, source));
        }
    }
    None
}

/// Whether the table's `kind` of tours is the one in question.
fn asks_for(question: &Question, kind: &str) -> bool {
    match question.tours {
        Tours::All => kind == "all",
        Tours::Closed => kind == "closed",
        Tours::From(start) => {
            let Some(name) = kind.strip_prefix("from ") else { return false };
            let Ok(listed) = question.board.size().parse_square(name) else { return false };
            are_mirror_images(question, listed, start)
        }
    }
}

fn are_mirror_images(question: &Question, one: Square, other: Square) -> bool {
    let classes = question.square_classes();
    classes.iter().any(|class| class.contains(&one) && class.contains(&other))
}
