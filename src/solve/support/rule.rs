//! Warnsdorff's rule with a tie-break: the choice of a move, and the words and marks that explain it.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::grid::{Cell, Grid};
use crate::board::{Move, Size};
use crate::solve::{Candidate, Marks, Method, Moment, Problem, Standing, TieBreak};
use crate::words::listed;

/// More tied squares than this are counted, and not named.
const MOST_NAMED: usize = 3;

/// Chooses moves by their exits.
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

/// The choice that the marks show: where the knight goes next, and why.
pub fn sentences(moment: &Moment) -> Vec<String> {
    let mut sentences = vec![next_move(moment)];
    if let Some(tie) = tie(moment) {
        sentences.push(tie);
    }
    sentences
}

/// Where the rule sends the knight from its square.
pub fn next_move(moment: &Moment) -> String {
    let marks = marks(moment);
    let here = moment.name(moment.here());
    let Some(fewest) = fewest_exits(&marks) else { return moment.why_no_move() };
    if let [only] = marks.candidates[..] {
        return format!("From {here} the only move is to {}.", moment.name(only.square));
    }
    let Some(chosen) = marks.chosen() else {
        return format!("From {here} the knight needs a square with the fewest exits ({fewest}).");
    };
    let next = moment.name(chosen.square);
    format!("From {here} the knight will go to {next}, which has the fewest exits ({fewest}).")
}

/// How the next move won its tie, if there is one.
fn tie(moment: &Moment) -> Option<String> {
    let marks = marks(moment);
    let mut rivals = Vec::new();
    for candidate in &marks.candidates {
        if candidate.standing == Standing::Tied {
            rivals.push(moment.name(candidate.square));
        }
    }
    if rivals.is_empty() || marks.chosen().is_none() {
        return None;
    }
    let rivals = if rivals.len() <= MOST_NAMED { listed(rivals) } else { format!("{} others", rivals.len()) };
    let decision = match moment.method.tie_break {
        TieBreak::First => "the move order decides",
        TieBreak::Pohl => "Pohl's rule looks one move further",
        TieBreak::Roth => "Roth's rule prefers the edge",
        TieBreak::Random => "chance decides",
    };
    Some(format!("It ties with {rivals}, so {decision}."))
}

/// The open moves with their exits. Those that lose only by the tie-break are marked as tied.
pub fn marks(moment: &Moment) -> Marks {
    let mut marks = moment.marks();
    let fewest = fewest_exits(&marks);
    let best_count = marks.candidates.iter().filter(|candidate| candidate.exits() == fewest).count();
    for candidate in &mut marks.candidates {
        if best_count > 1 && candidate.standing == Standing::Open && candidate.exits() == fewest {
            candidate.standing = Standing::Tied;
        }
    }
    marks
}

fn fewest_exits(marks: &Marks) -> Option<usize> {
    marks.candidates.iter().filter_map(Candidate::exits).min()
}
