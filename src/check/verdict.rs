//! The five verdicts.

/// What an answer is worth. Verdicts sort from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// A complete, legal tour that meets the assignment.
    Tour,
    /// A tour of the board, with the wrong start or end, or not closed.
    NotAsAsked,
    /// Legal so far, with squares of the board missing.
    Unfinished,
    /// A wrong move, a repeated square, or a square that is not on the board.
    Illegal,
    /// No answer was recognised, or the file could not be read.
    Unreadable,
}

impl Verdict {
    pub const ALL: [Self; 5] =
        [Self::Tour, Self::NotAsAsked, Self::Unfinished, Self::Illegal, Self::Unreadable];

    /// Its spelling in text, JSON and CSV.
    pub fn word(self) -> &'static str {
        match self {
            Self::Tour => "tour",
            Self::NotAsAsked => "not-as-asked",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
            Self::Unreadable => "unreadable",
        }
    }
}
