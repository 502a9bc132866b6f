//! What an experiment is to try, and the ready ones.

use super::{Chart, Sizes};
use crate::board::MoveOrder;
use crate::experiment::{Series, Starts};
use crate::solve::{Method, Preference, Rule, Strategy, Term, TieBreak};

/// Every method, on every board, so many times.
#[derive(Clone, PartialEq)]
pub struct Design {
    pub methods: Vec<Method>,
    pub sizes: Sizes,
    /// For each method and board. With no number, there is one run from each square.
    pub runs: Option<u64>,
    /// The most placements in any one run.
    pub budget: u64,
    /// The methods share these two. They are not Solve's, which change when a run is opened there.
    pub seed: u64,
    pub move_order: MoveOrder,
}

/// An experiment that is one click away.
pub struct ReadyExperiment {
    pub name: &'static str,
    pub design: fn() -> Design,
    /// The plot that answers its question.
    pub chart: Chart,
}

impl ReadyExperiment {
    pub const ALL: [Self; 3] = [
        Self {
            name: "Backtracking, pruning and Warnsdorff from 5×5 to 8×8",
            design: pruning,
            chart: Chart::Placements,
        },
        Self { name: "Which tie-break lasts, up to 100×100?", design: tie_breaks, chart: Chart::Success },
        Self { name: "1,000 random walks", design: random_walks, chart: Chart::Lengths },
    ];
}

impl Design {
    fn new(methods: Vec<Method>, sizes: Sizes, runs: Option<u64>) -> Self {
        Self { methods, sizes, runs, budget: 1_000_000, seed: 0, move_order: MoveOrder::default() }
    }

    /// The series of the method and the board at these places in their lists.
    pub(super) fn series(&self, method: usize, board: usize) -> Series {
        let size = self.sizes.list()[board];
        Series {
            size,
            method: self.methods[method].with_seed(self.seed).with_move_order(self.move_order),
            starts: Starts::Spread,
            runs: self.runs.unwrap_or(size.area() as u64),
            budget: self.budget,
        }
    }
}

fn pruning() -> Design {
    let backtracking = Method::new(Strategy::Backtracking);
    let methods = vec![backtracking, backtracking.with_pruning(true), Method::new(Strategy::Warnsdorff)];
    Design::new(methods, Sizes::squares(5, 8, 1), None)
}

fn tie_breaks() -> Design {
    let mut methods = Vec::new();
    for &tie_break in TieBreak::ALL {
        methods.push(Method::new(Strategy::Warnsdorff).with_tie_break(tie_break));
    }
    Design::new(methods, Sizes::squares(10, 100, 10), Some(100))
}

fn random_walks() -> Design {
    let at_random = Rule::from_preferences(&[Preference::lowest(Term::Random)]).unwrap_or_default();
    Design::new(vec![Method::new(Strategy::Greedy).with_rule(at_random)], Sizes::squares(8, 8, 1), Some(1000))
}
