//! The list of strategies.

mod auto;
mod backtracking;
pub mod divide;
mod euler;
mod iterative;
pub mod warnsdorff;

use std::fmt;
use std::str::FromStr;

use super::outcome::Claim;
use super::{Method, Observer, Problem};
use crate::board::BoardError;
use crate::stop::Stopped;
use crate::words::{listed, quoted};

/// What a strategy says about itself.
pub struct About {
    /// Its word on the command line and in files.
    pub key: &'static str,
    pub name: &'static str,
    pub summary: &'static str,
    /// Whether it moves the knight by its own rule, in move order, even where no tour exists.
    pub classic: bool,
    pub breaks_ties: bool,
    /// A few lines, each with the kind of step that it stands for, if any.
    pub pseudocode: &'static [(&'static str, Option<Beat>)],
    /// For a board of N squares.
    pub cost: &'static str,
    /// Why it cannot take a problem on, if so.
    pub declines: fn(&Problem) -> Option<&'static str>,
}

/// What a strategy can be seen to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beat {
    /// Works, with no step to show yet.
    Think,
    Start,
    Place,
    /// Takes a move back, or flips the path.
    Retreat,
    Cut,
    Lay,
    Join,
    Succeed,
    Fail,
}

/// Makes [`Strategy`] from modules that each have an `ABOUT` and a `solve`.
macro_rules! strategies {
    ($($(#[$attribute:meta])* $variant:ident => $module:ident,)*) => {
        /// A way of looking for a tour.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Strategy {
            $($(#[$attribute])* $variant,)*
        }

        impl Strategy {
            /// Every strategy.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn about(self) -> &'static About {
                match self {
                    $(Self::$variant => &$module::ABOUT,)*
                }
            }

            pub(super) fn run(self, problem: &Problem, method: &Method, observer: &mut impl Observer) -> Result<Claim, Stopped> {
                match self {
                    $(Self::$variant => $module::solve(problem, method, observer),)*
                }
            }
        }
    };
}

strategies! {
    /// The quickest sure method. It is never stuck.
    #[default]
    Auto => auto,
    /// Plain recursive backtracking, for boards of up to 2,500 squares.
    Backtracking => backtracking,
    /// The same search on an explicit stack, at any size.
    Iterative => iterative,
    /// Always moves to the square with the fewest exits. It can get stuck.
    Warnsdorff => warnsdorff,
    /// Warnsdorff's rule, with flips of the path when it is stuck. It can still get stuck.
    Euler => euler,
    /// Splices the tours of small tiles. It takes every full board, but no given end.
    Divide => divide,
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
        pick(Self::ALL, word, "strategy")
    }
}

/// The choice that shows as `word`.
pub(super) fn pick<T: Copy + fmt::Display>(choices: &[T], word: &str, kind: &str) -> Result<T, BoardError> {
    let found = choices.iter().find(|choice| choice.to_string().eq_ignore_ascii_case(word));
    found
        .copied()
        .ok_or_else(|| BoardError(format!("{} is not a {kind}: there are {}", quoted(word), listed(choices))))
}
