//! A strategy with its settings, and the checks around every run.

use std::time::Duration;

use super::outcome::Claim;
use super::step::{ChecksOnly, PLACEMENTS_PER_CHECK, PlacementCounter};
use super::{
    Aim, Approach, Observer, Outcome, Problem, Reason, Report, Rule, Setting, Strategy, TieBreak, any_start,
    obstacle,
};
use crate::board::{Move, MoveOrder};
use crate::stop::{Allowance, Deadline, Stopped, Unwatched, Watch};
use crate::tour::Tour;

/// Why a search gave no outcome at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The strategy cannot take this problem on; the text says which one can.
    #[error("{0}")]
    Declined(String),
    /// The strategy's answer failed verification. This is a bug.
    #[error("the solver's answer failed verification, which is a bug: {0}")]
    Unverified(String),
}

/// A strategy and its settings. The same method always gives the same tour.
///
/// ```
/// use knights_tour::{Board, Method, Outcome, Problem, Size, Square, Strategy};
///
/// let problem = Problem::new(Board::new(Size::CHESS), Square::new(0, 0))?;
/// let report = Method::new(Strategy::Warnsdorff).solve(&problem)?;
/// assert!(matches!(report.outcome, Outcome::Found(_)));
/// assert_eq!(report.placements, 64);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Method {
    /// The strategy to run.
    pub strategy: Strategy,
    /// How Warnsdorff's rule chooses between equally good moves.
    pub tie_break: TieBreak,
    /// The order in which moves are tried, by every strategy that moves the knight itself.
    pub move_order: MoveOrder,
    /// The seed of every random choice.
    pub seed: u64,
    /// The rule of the greedy walk, and of a depth-first search that orders its moves.
    pub(crate) rule: Rule,
    /// The options of a depth-first search.
    pub(crate) orders_by_rule: bool,
    pub(crate) prune: bool,
    pub(crate) find_all: bool,
    /// Whether Auto's tour depends on the seed.
    pub(crate) shuffle: bool,
    pub(crate) aim: Aim,
    /// How long annealing goes on, in place of its fixed effort. The tour then depends on the machine.
    pub(crate) annealing_time: Option<Duration>,
}

impl Method {
    /// A strategy with the default settings.
    pub fn new(strategy: Strategy) -> Self {
        Self { strategy, ..Self::default() }
    }

    /// Sets how Warnsdorff's rule chooses between equally good moves.
    ///
    /// ```
    /// use knights_tour::{Method, Strategy, TieBreak};
    ///
    /// let method = Method::new(Strategy::Warnsdorff).with_tie_break(TieBreak::Random).with_seed(7);
    /// assert_eq!(method.tie_break, TieBreak::Random);
    /// assert_eq!(method.seed, 7);
    /// ```
    #[must_use]
    pub fn with_tie_break(self, tie_break: TieBreak) -> Self {
        Self { tie_break, ..self }
    }

    /// Sets the order in which moves are tried.
    ///
    /// ```
    /// use knights_tour::{Method, Strategy};
    ///
    /// let order = "1,2 2,1 2,-1 1,-2 -1,-2 -2,-1 -2,1 -1,2".parse()?;
    /// let method = Method::new(Strategy::Backtracking).with_move_order(order);
    /// assert_eq!(method.move_order, order);
    /// # Ok::<(), knights_tour::BoardError>(())
    /// ```
    #[must_use]
    pub fn with_move_order(self, move_order: MoveOrder) -> Self {
        Self { move_order, ..self }
    }

    /// Sets the seed of every random choice. See [`Self::with_tie_break`] for an example.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Sets the rule that [`Strategy::Greedy`] follows, and by which backtracking orders its moves.
    /// See [`Rule`] for an example.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, orders_by_rule: true, ..self }
    }

    /// Sets whether backtracking gives a path up as soon as it cuts a square off. No tour is lost.
    ///
    /// ```
    /// use knights_tour::{Board, Method, Problem, Size, Square, Strategy};
    ///
    /// let problem = Problem::new(Board::new(Size::CHESS), Square::new(0, 0))?;
    /// let report = Method::new(Strategy::Backtracking).with_pruning(true).solve(&problem)?;
    /// assert_eq!(report.placements, 952);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn with_pruning(self, prune: bool) -> Self {
        Self { prune, ..self }
    }

    /// The rule that ranks its moves, if any does.
    pub(crate) fn rule_in_use(&self) -> Option<Rule> {
        if self.strategy.reads(Setting::TieBreak) {
            return Some(self.tie_break.rule());
        }
        let is_ordered = self.strategy.reads(Setting::DepthFirst) && self.orders_by_rule;
        if self.strategy.reads(Setting::Rule) || is_ordered { Some(self.rule) } else { None }
    }

    /// Whether it settles ties by the random tie-break.
    pub(crate) fn breaks_ties_at_random(&self) -> bool {
        self.strategy.reads(Setting::TieBreak) && self.tie_break == TieBreak::Random
    }

    /// Whether its run depends on the seed.
    pub(crate) fn is_random(&self) -> bool {
        let is_shuffled = self.shuffle && self.strategy.reads(Setting::Shuffle);
        is_shuffled
            || self.strategy.reads(Setting::Aim)
            || self.breaks_ties_at_random()
            || self.rule_in_use().is_some_and(|rule| rule.is_random())
    }

    /// Whether it is a depth-first search, and not the plain one.
    pub(crate) fn has_search_options(&self) -> bool {
        self.strategy.reads(Setting::DepthFirst) && (self.orders_by_rule || self.prune || self.find_all)
    }

    /// Whether it goes on past each tour.
    pub(crate) fn finds_all(&self) -> bool {
        self.strategy.reads(Setting::DepthFirst) && self.find_all
    }

    /// The strategy, with all that sets this method apart: `Warnsdorff, ties by Roth's rule`.
    pub(crate) fn name(&self) -> String {
        let mut parts = vec![self.strategy.about().name.to_owned()];
        if self.strategy.reads(Setting::TieBreak) {
            let ties = match self.tie_break {
                TieBreak::First => "ties by move order",
                TieBreak::Pohl => "ties by Pohl's rule",
                TieBreak::Roth => "ties by Roth's rule",
                TieBreak::Random => "ties at random",
            };
            parts.push(ties.to_owned());
        }
        if self.strategy.reads(Setting::Rule) {
            parts.push(self.rule.name());
        }
        parts.extend(self.search_options("ordered by"));
        if self.strategy.reads(Setting::Aim) {
            parts.push(self.aim.name().to_lowercase());
        } else if self.shuffle {
            parts.push("shuffled".to_owned());
        }
        let name = parts.join(", ");
        if self.is_random() { format!("{name} (seed {})", self.seed) } else { name }
    }

    /// Such as `Warnsdorff, Roth`. It leaves out the seed and the move order, which compared methods share.
    pub(crate) fn short_name(&self) -> String {
        if self.strategy.reads(Setting::Rule) {
            return format!("Rule: {}", self.rule.name());
        }
        let mut parts = vec![self.strategy.about().name.to_owned()];
        if self.strategy.reads(Setting::TieBreak) && self.tie_break != TieBreak::default() {
            parts.push(self.tie_break.short_name().to_owned());
        }
        parts.extend(self.search_options("by"));
        parts.join(", ")
    }

    /// The options of a depth-first search that are on, in words. `by` goes before the name of its rule.
    fn search_options(&self, by: &str) -> Vec<String> {
        if !self.has_search_options() {
            return Vec::new();
        }
        let mut options = Vec::new();
        if self.prune {
            options.push("pruned".to_owned());
        }
        if self.orders_by_rule {
            options.push(format!("{by} {}", self.rule.name()));
        }
        if self.find_all {
            options.push("all tours".to_owned());
        }
        options
    }

    /// Searches for as long as it takes.
    ///
    /// # Errors
    /// If the strategy declines the problem.
    pub fn solve(&self, problem: &Problem) -> Result<Report, SolveError> {
        self.observe(problem, &mut Unwatched, |_, _| {})
    }

    /// Searches until `limit` has passed, and then reports [`Outcome::Stopped`].
    ///
    /// # Errors
    /// If the strategy declines the problem.
    pub fn solve_within(&self, problem: &Problem, limit: Duration) -> Result<Report, SolveError> {
        self.solve_under(problem, &mut Deadline::after(Some(limit)))
    }

    /// Searches until the watch stops it.
    pub(crate) fn solve_under(&self, problem: &Problem, watch: &mut dyn Watch) -> Result<Report, SolveError> {
        self.observe(problem, &mut ChecksOnly(watch), |_, _| {})
    }

    /// Searches until the watch stops it, or until it has made just over so many placements.
    pub(crate) fn solve_for(
        &self,
        problem: &Problem,
        placements: u64,
        watch: &mut dyn Watch,
    ) -> Result<Report, SolveError> {
        let checks = placements.div_ceil(PLACEMENTS_PER_CHECK) as usize;
        self.solve_under(problem, &mut Allowance::new(checks, watch))
    }

    /// Searches under an observer. A strategy that walks runs even where theory rules a tour out;
    /// `warn` then hears the reason first.
    pub(crate) fn observe<O: Observer>(
        &self,
        problem: &Problem,
        observer: &mut O,
        warn: impl FnOnce(&mut O, &Reason),
    ) -> Result<Report, SolveError> {
        if problem.starts_anywhere() {
            return any_start::search(self, problem, observer, warn);
        }
        self.observe_from_start(problem, observer, warn)
    }

    /// The same, for a problem that has its start.
    pub(super) fn observe_from_start<O: Observer>(
        &self,
        problem: &Problem,
        observer: &mut O,
        warn: impl FnOnce(&mut O, &Reason),
    ) -> Result<Report, SolveError> {
        let about = self.strategy.about();
        if let Some(why) = self.strategy.declines(problem) {
            return Err(SolveError::Declined(format!("{} cannot take this on. {why}", about.name)));
        }
        let obstacle = obstacle(problem);
        if let Some(reason) = &obstacle {
            match about.approach {
                Approach::Walks => warn(observer, reason),
                Approach::Builds | Approach::Improves => {
                    let report = Report::of(Outcome::Impossible(reason.clone()));
                    return Ok(Report { obstacle, ..report });
                }
            }
        }

        let mut counter = PlacementCounter::new(observer);
        let claim = self.strategy.run(problem, self, &mut counter);
        let mut placements = counter.placements;
        let tours = counter.tours;
        if let Ok(Claim::Built(moves)) = &claim {
            // No step placed the knight, so count the walk along the finished tour.
            placements += moves.len() as u64 + 1;
        }

        let gave_up = matches!(claim, Ok(Claim::Undecided));
        let outcome = match claim {
            Ok(claim) => outcome_of(claim, problem, obstacle.as_ref(), observer)?,
            Err(Stopped) => Outcome::Stopped,
        };
        Ok(Report { outcome, placements, obstacle, tours, gave_up })
    }
}

/// Turns a strategy's claim into an outcome. Every path goes through the verifier.
pub(super) fn outcome_of(
    claim: Claim,
    problem: &Problem,
    obstacle: Option<&Reason>,
    watch: &mut dyn Watch,
) -> Result<Outcome, SolveError> {
    match claim {
        Claim::Walked(moves) | Claim::Built(moves) => {
            let Some(path) = verify(moves, problem, watch)? else { return Ok(Outcome::Stopped) };
            if !problem.is_solved_by(&path) {
                return Err(SolveError::Unverified(format!("it is {path}")));
            }
            Ok(Outcome::Found(path))
        }
        Claim::Stuck(moves) => {
            let Some(path) = verify(moves, problem, watch)? else { return Ok(Outcome::Stopped) };
            Ok(Outcome::Stuck(path))
        }
        Claim::Undecided => Ok(Outcome::Stopped),
        Claim::Impossible(reason) => Ok(Outcome::Impossible(reason)),
        Claim::Exhausted => {
            // Theory's reason says more than that every way was tried.
            let reason = obstacle.cloned().unwrap_or_else(|| Reason::exhausted(problem));
            Ok(Outcome::Impossible(reason))
        }
    }
}

/// The path that legal moves make from the start, or `None` if the watch stops the verifier.
fn verify(moves: Vec<Move>, problem: &Problem, watch: &mut dyn Watch) -> Result<Option<Tour>, SolveError> {
    match Tour::verified(problem.board().clone(), problem.start(), moves, watch) {
        Ok(Ok(path)) => Ok(Some(path)),
        Ok(Err(fault)) => Err(SolveError::Unverified(fault.to_string())),
        Err(Stopped) => Ok(None),
    }
}
