//! The method that the arguments describe. An option that it would never read is refused.

use super::args::{MethodArgs, SearchArgs};
use super::exit::Failure;
use crate::solve::{Method, Setting, Strategy};
use crate::words::listed;

impl MethodArgs {
    pub fn method(&self) -> Result<Method, Failure> {
        let implied = if self.aim.is_some() { Strategy::Anneal } else { Strategy::default() };
        let strategy = self.strategy.unwrap_or(implied);
        if self.aim.is_some() {
            require(strategy, "--aim", &[Setting::Aim])?;
        }
        if self.shuffle {
            // Annealing gives a different tour for each seed, which is what this asks for.
            require(strategy, "--shuffle", &[Setting::Shuffle, Setting::Aim])?;
        }
        if self.tie_break.is_some() {
            require(strategy, "--tie-break", &[Setting::TieBreak])?;
        }
        self.search.applied_to(Method {
            shuffle: self.shuffle,
            aim: self.aim.unwrap_or_default(),
            tie_break: self.tie_break.unwrap_or_default(),
            ..Method::new(strategy)
        })
    }
}

impl SearchArgs {
    /// The method with these options set.
    pub fn applied_to(&self, mut method: Method) -> Result<Method, Failure> {
        if let Some(order) = self.move_order {
            require(method.strategy, "--move-order", &[Setting::MoveOrder])?;
            method = method.with_move_order(order);
        }
        if let Some(rule) = self.rule {
            require(method.strategy, "--rule", &[Setting::Rule, Setting::DepthFirst])?;
            method = method.with_rule(rule);
        }
        if self.prune {
            require(method.strategy, "--prune", &[Setting::DepthFirst])?;
            method = method.with_pruning(true);
        }
        if let Some(seed) = self.seed {
            if !method.is_random() {
                return Err(Failure::trouble(format!(
                    "--seed is for a search that makes random choices, and this one makes none{}",
                    how_to_make_random(method.strategy)
                )));
            }
            method = method.with_seed(seed);
        }
        Ok(method)
    }
}

/// Refuses an option unless the strategy reads one of these settings.
fn require(strategy: Strategy, option: &str, settings: &[Setting]) -> Result<(), Failure> {
    let reads_it = |strategy: &Strategy| settings.iter().any(|&setting| strategy.reads(setting));
    if reads_it(&strategy) {
        return Ok(());
    }
    let readers = listed(Strategy::ALL.iter().copied().filter(reads_it));
    Err(Failure::trouble(format!("{option} is for --strategy {readers}; {strategy} never uses it")))
}

/// The end of a message, with the option that would make the strategy read its seed.
fn how_to_make_random(strategy: Strategy) -> &'static str {
    if strategy.reads(Setting::Shuffle) {
        "; see --shuffle"
    } else if strategy.reads(Setting::TieBreak) {
        "; see --tie-break random"
    } else if strategy.reads(Setting::Rule) || strategy.reads(Setting::DepthFirst) {
        "; see --rule random"
    } else {
        ""
    }
}
