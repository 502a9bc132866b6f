//! Warnsdorff's rule with a tie-break: the choice of a move, and the words and marks that explain it.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::grid::{Cell, Grid};
use crate::board::{Move, Size};
use crate::solve::{Marks, Method, Moment, Problem, Standing, Step, TieBreak};
use crate::words::listed;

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

/// Why the rule made the last move, and then what comes next.
pub fn sentences(moment: &Moment) -> Vec<String> {
    let mut sentences = vec![match moment.step {
        Step::Place(last_move) => why_this_move(moment, last_move),
        _ => moment.plain_sentence(),
    }];
    if let Some(next) = moment.what_is_next() {
        sentences.push(next);
    }
    sentences
}

fn why_this_move(moment: &Moment, last_move: Move) -> String {
    let went = moment.went(last_move);
    let moves = moment.earlier_candidates(last_move);
    if moves.len() == 1 {
        return format!("{went}, its only move.");
    }
    let fewest = moves.iter().filter_map(|candidate| candidate.exits).min().unwrap_or(0);
    let reason = format!("{went}: of its {} moves, that had the fewest exits ({fewest}).", moves.len());

    let mut rivals = Vec::new();
    for other in &moves {
        if other.exits == Some(fewest) && other.knight_move != last_move {
            rivals.push(moment.name(other.square));
        }
    }
    if rivals.is_empty() {
        return reason;
    }
    let decider = match moment.method.tie_break {
        TieBreak::First => "the move order",
        TieBreak::Pohl => "Pohl's look at the exits' own exits",
        TieBreak::Roth => "Roth's preference for the edge",
        TieBreak::Random => "chance",
    };
    format!("{reason} It tied with {}, and {decider} decided.", listed(rivals))
}

/// The open moves with their exits. Those that lose only by the tie-break are marked as tied.
pub fn marks(moment: &Moment) -> Marks {
    let mut marks = moment.marks();
    let fewest = marks.candidates.iter().filter_map(|candidate| candidate.exits).min();
    for candidate in &mut marks.candidates {
        if candidate.standing == Standing::Open && candidate.exits == fewest {
            candidate.standing = Standing::Tied;
        }
    }
    marks
}
