//! The options that describe a method. One that it would never read is refused.

use clap::Args;

use super::Failure;
use super::args::one_of;
use crate::board::MoveOrder;
use crate::solve::{Aim, Method, Rule, Setting, Strategy, TieBreak};
use crate::words::listed;

#[derive(Args)]
pub struct MethodArgs {
    /// How to search [default: auto, or anneal if there is an aim]
    #[arg(long, value_parser = one_of(Strategy::ALL, |strategy| strategy.about().summary))]
    pub strategy: Option<Strategy>,
    /// What annealing tries to reach [default: fewest-crossings]
    #[arg(long, value_parser = one_of(Aim::ALL, Aim::name))]
    pub aim: Option<Aim>,
    /// Give a different tour for each seed
    #[arg(long)]
    pub shuffle: bool,
    /// How Warnsdorff's rule settles ties [default: first]
    #[arg(long, value_parser = one_of(TieBreak::ALL, TieBreak::name))]
    pub tie_break: Option<TieBreak>,
    #[command(flatten)]
    pub search: SearchArgs,
}

#[derive(Args)]
pub struct SearchArgs {
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    #[arg(help = format!("All eight moves as ROW,COL offsets, in the order to try them [default: {}]", MoveOrder::default()))]
    pub move_order: Option<MoveOrder>,
    /// What to prefer, such as exits,-centre: one to four of exits, next-sum, next-least, neighbours, centre,
    /// edge and random. The lowest wins, or after a minus the highest
    #[arg(long, allow_hyphen_values = true)]
    pub rule: Option<Rule>,
    /// Take a move back at once if it cuts a square off
    #[arg(long)]
    pub prune: bool,
    /// The seed of random choices [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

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
