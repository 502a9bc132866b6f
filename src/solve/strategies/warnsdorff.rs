//! Warnsdorff's rule (1823): always move to the square with the fewest exits, and never go back.

use std::fmt;
use std::str::FromStr;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::{About, Beat, pick};
use crate::board::{BoardError, Move, Size};
use crate::solve::outcome::Claim;
use crate::solve::support::grid::{Cell, Grid};
use crate::solve::{Method, Observer, Problem, Step};
use crate::stop::Stopped;

pub const ABOUT: About = About {
    key: "warnsdorff",
    name: "Warnsdorff",
    summary: "Fewest onward moves first",
    classic: true,
    breaks_ties: true,
    pseudocode: &[
        ("put the knight on the start", Some(Beat::Start)),
        ("while a square is unvisited:", None),
        ("  count each move's exits", None),
        ("  if there is no move: stuck", Some(Beat::Fail)),
        ("  go where they are fewest", Some(Beat::Place)),
        ("the tour is complete", Some(Beat::Succeed)),
    ],
    cost: "Time O(N) · space O(N)",
    declines: |_| None,
};

pub fn solve(problem: &Problem, method: &Method, observer: &mut impl Observer) -> Result<Claim, Stopped> {
    let mut rule = Rule::new(problem, method);
    let mut grid = Grid::new(problem);
    let mut here = grid.cell(problem.start());
    grid.visit(here);
    observer.step(Step::Start(problem.start()))?;

    let mut moves = Vec::new();
    while let Some(knight_move) = rule.choose(&grid, here) {
        here = grid.after(here, knight_move);
        grid.visit(here);
        moves.push(knight_move);
        observer.step(Step::Place(knight_move))?;
    }
    Ok(if grid.is_toured(here) { Claim::Walked(moves) } else { Claim::Stuck(moves) })
}

/// Warnsdorff's rule with a tie-break.
pub struct Rule {
    order: [Move; 8],
    tie_break: TieBreak,
    size: Size,
    random: Pcg64Mcg,
}

impl Rule {
    pub fn new(problem: &Problem, method: &Method) -> Self {
        Self {
            order: method.move_order.moves(),
            tie_break: method.tie_break,
            size: problem.board().size(),
            random: Pcg64Mcg::seed_from_u64(method.seed),
        }
    }

    /// The move to the square with the fewest exits. Of equals, `min_by_key` keeps the first.
    pub fn choose(&mut self, grid: &Grid, here: Cell) -> Option<Move> {
        let possible =
            self.order.into_iter().filter(|&knight_move| grid.can_visit(grid.after(here, knight_move)));
        possible.min_by_key(|&knight_move| {
            let next = grid.after(here, knight_move);
            (grid.exits(next).count(), self.tie_score(grid, next))
        })
    }

    /// Of squares with equally few exits, the one with the lowest score wins.
    fn tie_score(&mut self, grid: &Grid, cell: Cell) -> i64 {
        match self.tie_break {
            TieBreak::First => 0,
            TieBreak::Pohl => grid.exits(cell).map(|exit| grid.exits(exit).count() as i64).sum(),
            TieBreak::Roth => {
                // Doubled, so that the centre of an even board is a whole number too.
                let from_centre = |place: u16, side: u16| 2 * i64::from(place) + 1 - i64::from(side);
                let square = grid.square(cell);
                -from_centre(square.row(), self.size.rows()).pow(2)
                    - from_centre(square.col(), self.size.cols()).pow(2)
            }
            TieBreak::Random => self.random.next_u32().into(),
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
        f.write_str(match self {
            Self::First => "first",
            Self::Pohl => "pohl",
            Self::Roth => "roth",
            Self::Random => "random",
        })
    }
}

impl FromStr for TieBreak {
    type Err = BoardError;

    fn from_str(word: &str) -> Result<Self, BoardError> {
        pick(Self::ALL, word, "tie-break")
    }
}
