//! The list of strategies. Each is a module with an `ABOUT` and a `solve`.

use std::fmt;
use std::str::FromStr;

pub use self::anneal::{Event, Snapshot};
pub use self::divide::{Plan, Seam, Tile};
use super::outcome::Claim;
use super::{Beat, Marks, Method, Moment, Observer, Problem, Stack, choice_named};
use crate::board::BoardError;
use crate::stop::Stopped;

/// Declares each module, and makes [`Strategy`] with a variant for each.
macro_rules! strategies {
    ($($variant:ident in $module:ident: $doc:literal,)*) => {
        $(mod $module;)*

        /// A way of looking for a tour.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Strategy {
            $(#[doc = $doc] $variant,)*
        }

        impl Strategy {
            /// Every strategy.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn about(self) -> &'static About {
                match self {
                    $(Self::$variant => &$module::ABOUT,)*
                }
            }

            pub(super) fn run(
                self,
                problem: &Problem,
                method: &Method,
                observer: &mut impl Observer,
            ) -> Result<Claim, Stopped> {
                match self {
                    $(Self::$variant => $module::solve(problem, method, observer),)*
                }
            }
        }
    };
}

strategies! {
    Auto in auto: "The quickest sure method, and the default. It is never stuck.",
    Backtracking in backtracking: "Plain recursive backtracking, for boards of up to 2,500 squares.",
    Iterative in iterative: "The same search on an explicit stack, at any size.",
    Warnsdorff in warnsdorff: "Always moves to the square with the fewest exits. It can get stuck.",
    Euler in euler: "Warnsdorff's rule, with flips of the path when it is stuck. It can still get stuck.",
    Divide in divide: "Splices the tours of small tiles. It takes every full board, but no given end.",
    Greedy in greedy: "Always makes the move that a [`Rule`](crate::Rule) likes best. It can get stuck.",
    Anneal in anneal: "Flips Auto's tour until it has few crossings, on boards of up to 2,500 squares.",
}

impl Strategy {
    pub(crate) fn reads(self, setting: Setting) -> bool {
        self.about().settings.contains(&setting)
    }

    pub(crate) fn looks_for_symmetry(self) -> bool {
        matches!(self, Self::Auto | Self::Anneal)
    }

    /// Why it cannot take a problem on, if so.
    pub(crate) fn declines(self, problem: &Problem) -> Option<&'static str> {
        if problem.symmetry().is_some() && !self.looks_for_symmetry() {
            return Some("Only Auto and Annealing look for a symmetry.");
        }
        (self.about().declines)(problem)
    }
}

impl Default for Strategy {
    fn default() -> Self {
        Self::ALL[0]
    }
}

/// Shows the word that [`FromStr`] reads, such as `warnsdorff`.
impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.about().key)
    }
}

impl FromStr for Strategy {
    type Err = BoardError;

    fn from_str(word: &str) -> Result<Self, BoardError> {
        choice_named(Self::ALL, word, "strategy")
    }
}

/// A line of pseudocode, with the kinds of step at which it is lit.
pub type CodeLine = (&'static str, &'static [Beat]);

/// The table that each strategy fills in.
pub struct About {
    /// Its word on the command line and in files.
    pub key: &'static str,
    pub name: &'static str,
    pub summary: &'static str,
    pub approach: Approach,
    /// The parts of a [`Method`](crate::Method) that it reads.
    pub settings: &'static [Setting],
    /// A few lines, which follow the method's options.
    pub pseudocode: fn(&Method) -> Vec<CodeLine>,
    /// For a board of N squares.
    pub cost: &'static str,
    /// Why it cannot take a problem on, if so.
    pub declines: fn(&Problem) -> Option<&'static str>,
    /// The words for a step. They are about the same move as its marks.
    pub sentences: fn(&Moment) -> Vec<String>,
    /// What to draw round the knight after a step.
    pub marks: fn(&Moment) -> Marks,
    /// So many entries from the top of its stack, if it keeps one.
    pub stack: fn(&Moment, usize) -> Option<Stack>,
}

/// How a strategy comes by its tour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Approach {
    /// It moves the knight, and may meet dead ends. It runs even where theory rules a tour out,
    /// since watching it fail is a lesson too.
    Walks,
    /// It puts a tour together, which the knight then follows.
    Builds,
    /// It begins with a whole tour, and changes that.
    Improves,
}

/// A choice that only some strategies take notice of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    MoveOrder,
    /// Its random kind also reads the seed.
    TieBreak,
    /// The rule that it follows.
    Rule,
    /// The options of a depth-first search: an order by rule, pruning, and Find all.
    DepthFirst,
    /// Whether its tour is to depend on the seed.
    Shuffle,
    /// What makes a tour better. It also reads the seed.
    Aim,
}
