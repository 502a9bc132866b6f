//! One question, all that is known about it so far, and what to work out next.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::calculation::{self, Calculation, Costs, Update};
use super::words::CountProgress;
use crate::board::Square;
use crate::count::{BigUint, CountError, Estimate, Estimator, Question};
use crate::job::{Job, Waker};
use crate::words::sentence;

/// The job in progress.
pub struct Running {
    /// With none, the job is working out the costs.
    pub calculation: Option<Calculation>,
    job: Job<Update>,
    began: Instant,
}

/// The results for one question.
pub struct Counts {
    pub question: Question,
    pub costs: Option<Costs>,
    /// The exact count, and how long it took.
    pub total: Option<(BigUint, Duration)>,
    pub estimate: Option<Estimate>,
    pub by_square: BTreeMap<Square, BigUint>,
    /// Why the last calculation gave no result.
    pub trouble: Option<String>,
    pub running: Option<Running>,
    waker: Waker,
}

impl Counts {
    /// Begins by working out what the count would cost.
    pub fn new(question: Question, waker: &Waker) -> Self {
        let asked = question.clone();
        let job =
            Job::spawn(waker, move |outbox| Ok(outbox.send(Update::Costs(calculation::costs(&asked)))?));
        let running = Running { calculation: None, job, began: Instant::now() };
        Self { running: Some(running), ..Self::blank(question, waker) }
    }

    /// Begins nothing.
    pub fn with_costs(question: Question, costs: Costs, waker: &Waker) -> Self {
        Self { costs: Some(costs), ..Self::blank(question, waker) }
    }

    fn blank(question: Question, waker: &Waker) -> Self {
        Self {
            question,
            costs: None,
            total: None,
            estimate: None,
            by_square: BTreeMap::new(),
            trouble: None,
            running: None,
            waker: waker.clone(),
        }
    }

    pub fn start(&mut self, calculation: Calculation) {
        let question = self.question.clone();
        let job = Job::spawn(&self.waker, move |outbox| {
            Ok(outbox.send(Update::Done(calculation.run(&question, outbox)))?)
        });
        self.running = Some(Running { calculation: Some(calculation), job, began: Instant::now() });
        // Beside an estimate, the reason why there is no exact count still matters.
        if calculation != Calculation::Estimate {
            self.trouble = None;
        }
    }

    /// Stops a calculation. Working out the costs is quick, and goes on.
    pub fn stop(&mut self) {
        let Some(calculation) = self.calculation() else { return };
        self.running = None;
        if calculation != Calculation::Estimate {
            self.trouble = Some("You stopped the count.".to_owned());
        }
    }

    /// An estimate is for watching, and would only slow other work down.
    pub fn stop_estimating(&mut self) {
        if self.is_estimating() {
            self.stop();
        }
    }

    /// Takes in the job's news.
    pub fn poll(&mut self) {
        while let Some(update) = self.running.as_mut().and_then(|running| running.job.poll()) {
            self.take(update);
        }
        if let Some(why) = self.running.as_ref().and_then(|running| running.job.failure()) {
            self.fail(&CountError::OutOfReach(why.to_owned()));
        }
    }

    fn take(&mut self, update: Update) {
        match update {
            Update::Total(total, time) => self.total = Some((total, time)),
            Update::Squares(squares, count) => {
                for square in squares {
                    self.by_square.insert(square, count.clone());
                }
            }
            Update::Estimate(estimate) => self.estimate = estimate,
            Update::Costs(Ok(costs)) => {
                self.costs = Some(costs);
                self.running = None;
                if !self.start_if_quick() {
                    self.start_estimating();
                }
            }
            Update::Done(Ok(())) => {
                self.running = None;
                self.start_if_quick();
            }
            Update::Costs(Err(error)) | Update::Done(Err(error)) => self.fail(&error),
        }
    }

    /// If no exact count could even begin, an estimate takes its place.
    fn fail(&mut self, error: &CountError) {
        let was_costing = self.calculation().is_none();
        self.trouble = Some(sentence(error));
        self.running = None;
        if was_costing {
            self.start_estimating();
        }
    }

    /// Returns whether the next exact count was quick enough to begin.
    fn start_if_quick(&mut self) -> bool {
        let Some((calculation, costs)) = self.next_exact_count() else { return false };
        if costs.is_quick(calculation) {
            self.start(calculation);
        }
        self.is_running()
    }

    pub fn start_estimating(&mut self) {
        if self.can_estimate() {
            self.start(Calculation::Estimate);
        }
    }

    pub fn can_estimate(&self) -> bool {
        !self.is_running() && self.total.is_none() && Estimator::check(&self.question).is_ok()
    }

    /// The exact count that could begin now: the total, and after that each square. An estimate gives way to it.
    pub fn next_exact_count(&self) -> Option<(Calculation, Costs)> {
        let costs = self.costs?;
        if self.is_running() && !self.is_estimating() {
            return None;
        }
        if self.total.is_none() {
            return Some((Calculation::Total, costs));
        }
        let has_squares_left = self.by_square.len() < self.question.board.square_count();
        if has_squares_left && costs.by_square_seconds.is_some() {
            return Some((Calculation::BySquare, costs));
        }
        None
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn calculation(&self) -> Option<Calculation> {
        self.running.as_ref()?.calculation
    }

    pub fn is_estimating(&self) -> bool {
        self.calculation() == Some(Calculation::Estimate)
    }

    /// How far an exact count is. An estimate has no end to be near to.
    pub fn progress(&self) -> Option<CountProgress> {
        let running = self.running.as_ref()?;
        if running.calculation? == Calculation::Estimate {
            return None;
        }
        Some(CountProgress { done: running.job.progress(), elapsed: running.began.elapsed() })
    }
}
