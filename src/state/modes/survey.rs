//! One method, run from every square in the background.

use std::collections::BTreeMap;

use crate::board::Square;
use crate::experiment::{RunOutcome, Trial};
use crate::job::{Halt, Job, Outbox, Waker};
use crate::solve::Method;
use crate::state::Setup;

/// What is surveyed. A survey stays valid for as long as this does not change.
#[derive(Clone, PartialEq)]
pub struct Subject {
    /// Its start is left empty.
    pub setup: Setup,
    pub method: Method,
    /// The most placements from any one square.
    pub budget: u64,
}

/// Findings as they come in.
pub struct Survey {
    pub subject: Subject,
    pub findings: BTreeMap<Square, Trial>,
    /// The least and the greatest [figure](Trial::figure) of the starts with a tour, once there is one.
    pub figure_range: Option<(u64, u64)>,
    job: Job<(Square, Trial)>,
}

impl Survey {
    /// `None` if the board is too large.
    pub fn start(subject: &Subject, waker: &Waker) -> Option<Self> {
        if !subject.setup.board.size().is_small() {
            return None;
        }
        let asked = subject.clone();
        let job = Job::spawn(waker, move |outbox| try_every_start(&asked, outbox));
        Some(Self { subject: subject.clone(), findings: BTreeMap::new(), figure_range: None, job })
    }

    /// A copy of the findings so far. No more will come to it.
    pub fn recording(&self) -> Self {
        let findings = self.findings.clone();
        Self { subject: self.subject.clone(), findings, job: Job::default(), ..*self }
    }

    /// Takes in the findings that have arrived.
    pub fn poll(&mut self) {
        while let Some((square, finding)) = self.job.poll() {
            self.findings.insert(square, finding);
            if finding.outcome == RunOutcome::Found {
                let figure = finding.figure();
                let (fewest, most) = self.figure_range.unwrap_or((figure, figure));
                self.figure_range = Some((fewest.min(figure), most.max(figure)));
            }
        }
    }

    /// Why it ended early, if it failed.
    pub fn failure(&self) -> Option<&str> {
        self.job.failure()
    }

    /// Whether every square has its finding.
    pub fn is_whole(&self) -> bool {
        self.findings.len() == self.subject.setup.board.square_count()
    }

    pub fn squares_with(&self, outcome: RunOutcome) -> Vec<Square> {
        let mut squares = Vec::new();
        for (&square, finding) in &self.findings {
            if finding.outcome == outcome {
                squares.push(square);
            }
        }
        squares
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    pub fn stop(&mut self) {
        self.job.stop();
    }
}

fn try_every_start(subject: &Subject, outbox: &mut Outbox<(Square, Trial)>) -> Result<(), Halt> {
    for start in subject.setup.board.squares() {
        let Some(problem) = subject.setup.problem_from(start) else { continue };
        let trial = Trial::run(&problem, &subject.method, subject.budget, outbox)?;
        outbox.send((start, trial))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Board, Size};
    use crate::experiment::{self, Series, Starts, Tally};
    use crate::job::no_waker;
    use crate::solve::Strategy;
    use crate::stop::Unwatched;

    /// The survey, once it has findings for so many starts.
    fn surveyed(size: Size, method: Method, budget: u64, starts: usize) -> Survey {
        let subject = Subject { setup: Setup::new(Board::new(size)), method, budget };
        let mut survey = Survey::start(&subject, &no_waker()).unwrap();
        while survey.is_running() && survey.findings.len() < starts {
            std::thread::sleep(std::time::Duration::from_millis(1));
            survey.poll();
        }
        survey
    }

    #[test]
    fn every_start_agrees_with_an_experiment() {
        let size = Size::new(5, 5).unwrap();
        for strategy in [Strategy::Auto, Strategy::Backtracking, Strategy::Warnsdorff, Strategy::Divide] {
            for budget in [24, 25, 8840] {
                let method = Method::new(strategy);
                let series = Series { size, method, starts: Starts::InOrder, runs: 25, budget };
                let mut tally = Tally::default();
                let merge = |_, news: Tally| {
                    tally.merge(&news);
                    Ok(())
                };
                experiment::run(&[series], None, &mut Unwatched, merge).unwrap();

                let survey = surveyed(size, method, budget, 25);
                let starts = |outcome| survey.squares_with(outcome).len() as u64;
                assert_eq!(starts(RunOutcome::Found), tally.found.count(), "{strategy} {budget}");
                assert_eq!(starts(RunOutcome::Stuck), tally.stuck.count(), "{strategy} {budget}");
                assert_eq!(starts(RunOutcome::OverBudget), tally.over_budget.count(), "{strategy} {budget}");
                assert_eq!(starts(RunOutcome::Impossible), 12, "{strategy} {budget}");
            }
        }
    }

    #[test]
    fn a_built_tour_that_is_longer_than_the_budget_is_over_it() {
        let size = Size::new(110, 110).unwrap();
        let outcome =
            |budget| surveyed(size, Method::default(), budget, 1).findings[&Square::new(0, 0)].outcome;
        assert_eq!(outcome(10_000), RunOutcome::OverBudget);
        assert_eq!(outcome(12_100), RunOutcome::Found);
    }
}
