//! What an answer is worth.

/// What an answer is worth. Verdicts sort from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// A complete, legal tour that meets the conditions.
    Tour,
    /// It says that there is no tour, and is right.
    NoTour,
    /// It gives the number of tours.
    RightCount,
    /// A tour of the board that breaks a condition, or that is given twice.
    NotAsAsked,
    /// Legal so far, with squares of the board missing.
    Unfinished,
    /// It says that there is no tour, or leaves one out of all the tours, and the reason gives that tour.
    Missed,
    /// It gives another number than that of the tours.
    WrongCount,
    /// A wrong move, a repeated square, or a square that is not on the board.
    Illegal,
    /// The program did not end within its time.
    TimedOut,
    /// The program ended with an error.
    Crashed,
    /// The compiler refused the program.
    DidNotBuild,
    /// No answer was recognised, or the file could not be read.
    Unreadable,
}

impl Verdict {
    pub const ALL: [Self; 12] = [
        Self::Tour,
        Self::NoTour,
        Self::RightCount,
        Self::NotAsAsked,
        Self::Unfinished,
        Self::Missed,
        Self::WrongCount,
        Self::Illegal,
        Self::TimedOut,
        Self::Crashed,
        Self::DidNotBuild,
        Self::Unreadable,
    ];

    /// Whether the answer is right.
    pub fn passes(self) -> bool {
        matches!(self, Self::Tour | Self::NoTour | Self::RightCount)
    }

    /// Its spelling in text, JSON and CSV.
    pub fn word(self) -> &'static str {
        match self {
            Self::Tour => "tour",
            Self::NoTour => "no-tour",
            Self::RightCount => "right-count",
            Self::NotAsAsked => "not-as-asked",
            Self::Unfinished => "unfinished",
            Self::Missed => "missed",
            Self::WrongCount => "wrong-count",
            Self::Illegal => "illegal",
            Self::TimedOut => "timed-out",
            Self::Crashed => "crashed",
            Self::DidNotBuild => "did-not-build",
            Self::Unreadable => "unreadable",
        }
    }
}
