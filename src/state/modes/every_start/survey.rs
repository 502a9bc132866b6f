//! One method, run from every square in the background.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::board::Square;
use crate::job::{Job, Outbox, Waker};
use crate::solve::{Method, Observer, Outcome, Step};
use crate::state::Setup;
use crate::stop::{Stopped, Watch};

/// Surveys and games take a search for each square, so they are kept to boards of this area.
pub const MOST_SURVEYED: usize = 200 * 200;

/// Auto makes no placements while it searches, so a budget of those would never end it.
const LONGEST_WITHOUT_PLACEMENT: Duration = Duration::from_secs(2);

/// How a run ended, without its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartOutcome {
    Found,
    Impossible,
    Stuck,
    OverBudget,
}

/// The result from one square.
#[derive(Clone, Copy)]
pub struct Finding {
    pub verdict: StartOutcome,
    pub placements: u64,
}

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
    pub findings: BTreeMap<Square, Finding>,
    /// Why it ended early, if it failed.
    pub failure: Option<String>,
    job: Option<Job<Update>>,
}

enum Update {
    Finding(Square, Finding),
    Done(Result<(), String>),
}

impl Survey {
    /// Keeps `slot` surveying `subject`, or empty if there is none.
    pub fn follow(slot: &mut Option<Self>, subject: Option<Subject>, waker: &Waker) {
        if slot.as_ref().map(|survey| &survey.subject) != subject.as_ref() {
            *slot = subject.map(|subject| Self::start(subject, waker));
        }
        if let Some(survey) = slot {
            survey.poll();
        }
    }

    fn start(subject: Subject, waker: &Waker) -> Self {
        let Subject { setup, method, budget } = subject.clone();
        let job = Job::spawn(waker, move |outbox| {
            for problem in setup.board.squares().filter_map(|start| setup.problem_from(start)) {
                let mut observer = Budget { outbox, left: budget, at_last_check: (budget, Instant::now()) };
                let report = match method.observe(&problem, &mut observer, |_, _| {}) {
                    Ok(report) => report,
                    Err(error) => return Ok(Update::Done(Err(error.to_string()))),
                };
                let verdict = match report.outcome {
                    Outcome::Found(_) => StartOutcome::Found,
                    Outcome::Impossible(_) => StartOutcome::Impossible,
                    _ if report.obstacle.is_some() => StartOutcome::Impossible,
                    Outcome::Stuck(_) => StartOutcome::Stuck,
                    Outcome::Stopped => StartOutcome::OverBudget,
                };
                outbox.send(Update::Finding(
                    problem.start(),
                    Finding { verdict, placements: report.placements.min(budget) },
                ))?;
            }
            Ok(Update::Done(Ok(())))
        });
        Self { subject, findings: BTreeMap::new(), failure: None, job: Some(job) }
    }

    fn poll(&mut self) {
        while let Some(update) = self.job.as_ref().and_then(Job::poll) {
            match update.unwrap_or_else(|crash| Update::Done(Err(crash.to_string()))) {
                Update::Finding(square, finding) => _ = self.findings.insert(square, finding),
                Update::Done(result) => (self.job, self.failure) = (None, result.err()),
            }
        }
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
    }

    pub fn stop(&mut self) {
        self.job = None;
    }
}

/// Stops a search that has used up its placements.
struct Budget<'a> {
    outbox: &'a mut Outbox<Update>,
    left: u64,
    at_last_check: (u64, Instant),
}

impl Watch for Budget<'_> {
    fn check(&mut self) -> Result<(), Stopped> {
        if self.at_last_check.0 != self.left {
            self.at_last_check = (self.left, Instant::now());
        } else if self.at_last_check.1.elapsed() > LONGEST_WITHOUT_PLACEMENT {
            return Err(Stopped);
        }
        self.outbox.check()
    }
}

impl Observer for Budget<'_> {
    #[inline]
    fn step(&mut self, step: Step) -> Result<(), Stopped> {
        self.left = self.left.checked_sub(step.is_placement().into()).ok_or(Stopped)?;
        Ok(())
    }
}
