//! A strategy with its settings, and the checks around every run.

use std::time::Duration;

use super::outcome::Claim;
use super::step::Counting;
use super::{Approach, Observer, Outcome, Problem, Reason, Report, Strategy, TieBreak, obstacle};
use crate::board::MoveOrder;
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
        match &obstacle {
            Some(reason) if about.approach == Approach::Walks => warn(observer, reason),
            Some(reason) => {
                return Ok(Report { outcome: Outcome::Impossible(reason.clone()), placements: 0, obstacle });
            }
            None => {}
        }

        let mut counting = Counting { observer, placements: 0 };
        let claim = self.strategy.run(problem, self, &mut counting);
        let mut placements = counting.placements;
        let verdict = claim.and_then(|claim| {
            if let Claim::Built(moves) = &claim {
                placements += moves.len() as u64 + 1;
            }
            judge(claim, problem, obstacle.as_ref(), observer)
        });
        let outcome = verdict.unwrap_or(Ok(Outcome::Stopped))?;
        Ok(Report { outcome, placements, obstacle })
    }
}

/// Turns a strategy's claim into an outcome, by way of the verifier.
fn judge(
    claim: Claim,
    problem: &Problem,
    obstacle: Option<&Reason>,
    watch: &mut impl Watch,
) -> Result<Result<Outcome, SolveError>, Stopped> {
    let (moves, stuck) = match claim {
        Claim::Walked(moves) | Claim::Built(moves) => (moves, false),
        Claim::Stuck(moves) => (moves, true),
        Claim::Impossible(reason) => return Ok(Ok(Outcome::Impossible(reason))),
        Claim::Exhausted => {
            return Ok(Ok(Outcome::Impossible(
                obstacle.cloned().unwrap_or_else(|| Reason::exhausted(problem)),
            )));
        }
    };
    Ok(match Tour::verified(problem.board().clone(), problem.start(), moves, watch)? {
        Ok(path) if stuck => Ok(Outcome::Stuck(path)),
        Ok(tour) if problem.is_solved_by(&tour) => Ok(Outcome::Found(tour)),
        Ok(path) => Err(SolveError::Unverified(format!("it is {path}"))),
        Err(fault) => Err(SolveError::Unverified(fault.to_string())),
    })
}
