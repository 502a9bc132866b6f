//! One method, run from every square in the background.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use crate::board::Square;
use crate::experiment::RunOutcome;
use crate::job::{Job, Outbox, Waker};
use crate::solve::{Method, Observer, Outcome, Step};
use crate::state::Setup;
use crate::stop::{Stopped, Watch};

/// A survey takes a search for each square, so it is kept to boards of this area.
pub const MOST_SURVEYED: usize = 200 * 200;

/// Auto makes no placements while it searches, so a budget of those would never end it.
const LONGEST_WITHOUT_PLACEMENT: Duration = Duration::from_secs(2);

/// The result from one square.
#[derive(Clone, Copy)]
pub struct Finding {
    pub outcome: RunOutcome,
    pub placements: u64,
    /// How many tours there were, if the method finds them all.
    pub tours: Option<u64>,
}

impl Finding {
    /// The number that a map shows: the tours if they are counted, or else the placements.
    pub fn figure(&self) -> u64 {
        self.tours.unwrap_or(self.placements)
    }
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
    /// The least and the greatest [figure](Finding::figure) of the starts with a tour, once there is one.
    pub figure_range: Option<(u64, u64)>,
    /// Why it ended early, if it failed.
    pub failure: Option<String>,
    job: Option<Job<Update>>,
}

enum Update {
    Finding(Square, Finding),
    Done,
    Failed(String),
}

impl Survey {
    /// `None` if the board is too large.
    pub fn start(subject: &Subject, waker: &Waker) -> Option<Self> {
        if subject.setup.board.size().area() > MOST_SURVEYED {
            return None;
        }
        let asked = subject.clone();
        let job = Job::spawn(waker, move |outbox| try_every_start(&asked, outbox));
        Some(Self {
            subject: subject.clone(),
            findings: BTreeMap::new(),
            figure_range: None,
            failure: None,
            job: Some(job),
        })
    }

    /// Takes in the findings that have arrived.
    pub fn poll(&mut self) {
        while let Some(update) = self.job.as_ref().and_then(Job::poll) {
            match update {
                Ok(Update::Finding(square, finding)) => self.record(square, finding),
                Ok(Update::Done) => self.stop(),
                Ok(Update::Failed(why)) => self.fail(why),
                Err(crash) => self.fail(crash.to_string()),
            }
        }
    }

    fn record(&mut self, square: Square, finding: Finding) {
        self.findings.insert(square, finding);
        if finding.outcome == RunOutcome::Found {
            let figure = finding.figure();
            let (fewest, most) = self.figure_range.unwrap_or((figure, figure));
            self.figure_range = Some((fewest.min(figure), most.max(figure)));
        }
    }

    fn fail(&mut self, why: String) {
        self.failure = Some(why);
        self.stop();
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
        self.job.is_some()
    }

    pub fn stop(&mut self) {
        self.job = None;
    }
}

fn try_every_start(subject: &Subject, outbox: &mut Outbox<Update>) -> Result<Update, Stopped> {
    let budget = subject.budget;
    for start in subject.setup.board.squares() {
        let Some(problem) = subject.setup.problem_from(start) else { continue };
        let mut observer =
            Budget { outbox, left: budget, left_at_last_check: budget, last_placed: Instant::now() };
        let report = match subject.method.observe(&problem, &mut observer, |_, _| {}) {
            Ok(report) => report,
            Err(error) => return Ok(Update::Failed(error.to_string())),
        };
        let outcome = RunOutcome::of(&report);
        // The report counts the placement that the budget refused.
        let placements = if report.outcome == Outcome::Stopped {
            report.placements.min(budget)
        } else {
            report.placements
        };
        let tours = if subject.method.finds_all() { Some(report.tours) } else { None };
        outbox.send(Update::Finding(start, Finding { outcome, placements, tours }))?;
    }
    Ok(Update::Done)
}

/// Stops a search that has used up its placements.
struct Budget<'a> {
    outbox: &'a mut Outbox<Update>,
    left: u64,
    left_at_last_check: u64,
    last_placed: Instant,
}

impl Watch for Budget<'_> {
    fn check(&mut self) -> Result<(), Stopped> {
        if self.left != self.left_at_last_check {
            self.left_at_last_check = self.left;
            self.last_placed = Instant::now();
        } else if self.last_placed.elapsed() > LONGEST_WITHOUT_PLACEMENT {
            return Err(Stopped);
        }
        self.outbox.check()
    }
}

impl Observer for Budget<'_> {
    #[inline]
    fn step(&mut self, step: Step) -> Result<(), Stopped> {
        if step.is_placement() {
            self.left = self.left.checked_sub(1).ok_or(Stopped)?;
        } else if matches!(step, Step::Anneal(_)) {
            // Annealing has a tour, and ends by itself.
            self.last_placed = Instant::now();
        }
        Ok(())
    }
}
