//! The method that the arguments describe.

use super::args::{MethodArgs, SearchArgs};
use super::exit::Failure;
use crate::board::MoveOrder;
use crate::solve::{Method, Setting, Strategy};

impl MethodArgs {
    /// The method, unless its strategy cannot honour one of the options.
    pub fn method(&self) -> Result<Method, Failure> {
        let implied = if self.aim.is_some() { Strategy::Anneal } else { Strategy::default() };
        let strategy = self.strategy.unwrap_or(implied);
        let has_aim = strategy.reads(Setting::Aim);
        if self.aim.is_some() && !has_aim {
            return Err(Failure::trouble(format!("--aim is for --strategy anneal, not {strategy}")));
        }
        // Annealing's tour depends on the seed in any case.
        if self.shuffle && !strategy.reads(Setting::Shuffle) && !has_aim {
            return Err(Failure::trouble(format!(
                "--shuffle is for --strategy auto or anneal, not {strategy}"
            )));
        }
        let orders_moves = self.tie_break.is_some() || self.search.move_order != MoveOrder::default();
        if orders_moves && (has_aim || self.shuffle) {
            return Err(Failure::trouble("--tie-break and --move-order mean nothing to random flips"));
        }
        let is_depth_first = strategy.reads(Setting::DepthFirst);
        if self.search.prune && !is_depth_first {
            let reason = format!("--prune is for --strategy backtracking or iterative, not {strategy}");
            return Err(Failure::trouble(reason));
        }
        if self.search.rule.is_some() && !is_depth_first && !strategy.reads(Setting::Rule) {
            let reason =
                format!("--rule is for --strategy greedy, backtracking or iterative, not {strategy}");
            return Err(Failure::trouble(reason));
        }
        let method = Method {
            shuffle: self.shuffle,
            aim: self.aim.unwrap_or_default(),
            ..self.search.method(strategy)
        };
        if self.tie_break.is_some() && method.rule_in_use().is_some() && !strategy.reads(Setting::TieBreak) {
            let reason =
                "--tie-break is for warnsdorff and euler; give a rule a second term, as in exits,-centre";
            return Err(Failure::trouble(reason));
        }
        Ok(method.with_tie_break(self.tie_break.unwrap_or_default()))
    }
}

impl SearchArgs {
    pub fn method(&self, strategy: Strategy) -> Method {
        let method = Method::new(strategy)
            .with_move_order(self.move_order)
            .with_pruning(self.prune)
            .with_seed(self.seed);
        match self.rule {
            Some(rule) => method.with_rule(rule),
            None => method,
        }
    }
}
