//! A strategy with its settings, and the checks around every run.

use std::time::Duration;

use super::outcome::Claim;
use super::step::PlacementCounter;
use super::{Approach, Observer, Outcome, Problem, Reason, Report, Strategy, TieBreak, obstacle};
use crate::board::{Move, MoveOrder};
use crate::stop::{Deadline, Stopped, Unwatched, Watch};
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

    /// The strategy, and its tie rule if it has one: `Warnsdorff, ties by Roth's rule`.
    #[cfg(feature = "gui")]
    pub(crate) fn name(&self) -> String {
        let name = self.strategy.about().name;
        if !self.strategy.reads(super::Setting::TieBreak) {
            return name.to_owned();
        }
        match self.tie_break {
            TieBreak::First => format!("{name}, ties by move order"),
            TieBreak::Pohl => format!("{name}, ties by Pohl's rule"),
            TieBreak::Roth => format!("{name}, ties by Roth's rule"),
            TieBreak::Random => format!("{name}, ties at random (seed {})", self.seed),
        }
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
        self.observe(problem, &mut Deadline::after(Some(limit)), |_, _| {})
    }

    /// Searches under an observer. A strategy that walks runs even where theory rules a tour out;
    /// `warn` then hears the reason first.
    pub(crate) fn observe<O: Observer>(
        &self,
        problem: &Problem,
        observer: &mut O,
        warn: impl FnOnce(&mut O, &Reason),
    ) -> Result<Report, SolveError> {
        let about = self.strategy.about();
        if let Some(why) = (about.declines)(problem) {
            return Err(SolveError::Declined(format!("{} cannot take this on. {why}", about.name)));
        }
        let obstacle = obstacle(problem);
        if let Some(reason) = &obstacle {
            match about.approach {
                Approach::Walks => warn(observer, reason),
                Approach::Builds => {
                    let outcome = Outcome::Impossible(reason.clone());
                    return Ok(Report { outcome, placements: 0, obstacle });
                }
            }
        }

        let mut counter = PlacementCounter { observer, placements: 0 };
        let claim = self.strategy.run(problem, self, &mut counter);
        let mut placements = counter.placements;
        if let Ok(Claim::Built(moves)) = &claim {
            // No step placed the knight, so count the walk along the finished tour.
            placements += moves.len() as u64 + 1;
        }

        let outcome = match claim {
            Ok(claim) => outcome_of(claim, problem, obstacle.as_ref(), observer)?,
            Err(Stopped) => Outcome::Stopped,
        };
        Ok(Report { outcome, placements, obstacle })
    }
}

/// Turns a strategy's claim into an outcome. Every path goes through the verifier.
fn outcome_of(
    claim: Claim,
    problem: &Problem,
    obstacle: Option<&Reason>,
    watch: &mut impl Watch,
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
        Claim::Impossible(reason) => Ok(Outcome::Impossible(reason)),
        Claim::Exhausted => {
            // Theory's reason says more than that every way was tried.
            let reason = obstacle.cloned().unwrap_or_else(|| Reason::exhausted(problem));
            Ok(Outcome::Impossible(reason))
        }
    }
}

/// The path that legal moves make from the start, or `None` if the watch stops the verifier.
fn verify(moves: Vec<Move>, problem: &Problem, watch: &mut impl Watch) -> Result<Option<Tour>, SolveError> {
    match Tour::verified(problem.board().clone(), problem.start(), moves, watch) {
        Ok(Ok(path)) => Ok(Some(path)),
        Ok(Err(fault)) => Err(SolveError::Unverified(fault.to_string())),
        Err(Stopped) => Ok(None),
    }
}
