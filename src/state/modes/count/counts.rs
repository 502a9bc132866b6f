//! One question, all that is known about it so far, and what to work out next.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::calculation::{self, Calculation, Costs, ESTIMATING_TIME, Update};
use crate::board::Square;
use crate::count::{BigUint, CountError, Estimate, Estimator, Question};
use crate::job::{Job, Waker};
use crate::words::sentence;

/// Work that should take longer than this many seconds waits to be asked for.
pub const QUICK: f64 = 3.0;

/// A calculation that can be asked for now.
#[derive(Clone, Copy)]
pub struct Offer {
    pub calculation: Calculation,
    /// How long it should take.
    pub seconds: f64,
}

/// The job in progress.
pub(super) struct Running {
    /// With none, the job is working out the costs.
    pub calculation: Option<Calculation>,
    job: Job<Update>,
    began: Instant,
    /// The most that it has said is done, from 0 to 1.
    progress: f32,
}

/// The results for one question.
pub struct Counts {
    pub(super) question: Question,
    pub(super) costs: Option<Costs>,
    /// The exact count, and how long it took.
    pub(super) total: Option<(BigUint, Duration)>,
    pub(super) estimate: Option<Estimate>,
    pub(super) by_square: BTreeMap<Square, BigUint>,
    /// Why the last calculation gave no result.
    pub(super) trouble: Option<String>,
    pub(super) running: Option<Running>,
    waker: Waker,
}

impl Counts {
    /// Begins by working out what the count would cost.
    pub(super) fn new(question: Question, waker: &Waker) -> Self {
        let asked = question.clone();
        let job = Job::spawn(waker, move |_| Ok(Update::Costs(calculation::costs(&asked))));
        Self {
            question,
            costs: None,
            total: None,
            estimate: None,
            by_square: BTreeMap::new(),
            trouble: None,
            running: Some(Running { calculation: None, job, began: Instant::now(), progress: 0.0 }),
            waker: waker.clone(),
        }
    }

    pub(super) fn start(&mut self, calculation: Calculation) {
        let question = self.question.clone();
        let job = Job::spawn(&self.waker, move |outbox| Ok(Update::Done(calculation.run(&question, outbox))));
        self.running =
            Some(Running { calculation: Some(calculation), job, began: Instant::now(), progress: 0.0 });
        // Beside an estimate, the reason why there is no exact count still matters.
        if calculation != Calculation::Estimate {
            self.trouble = None;
        }
    }

    /// Stops a calculation. Working out the costs is quick, and goes on.
    pub(super) fn stop(&mut self) {
        let Some(calculation) = self.calculation() else { return };
        self.running = None;
        if calculation != Calculation::Estimate {
            self.trouble = Some("You stopped the count.".to_owned());
        }
    }

    /// Takes in the job's news.
    pub(super) fn poll(&mut self) {
        while let Some(running) = &mut self.running {
            running.progress = running.progress.max(running.job.progress());
            match running.job.poll() {
                Some(Ok(update)) => self.take(update),
                Some(Err(crash)) => self.fail(&CountError::OutOfReach(crash.to_string())),
                None => return,
            }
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
            Update::Estimate(estimate) => self.estimate = Some(estimate),
            Update::Costs(Ok(costs)) => {
                self.costs = Some(costs);
                self.running = None;
                self.start_if_quick(Calculation::Total);
            }
            Update::Done(Ok(())) => {
                self.running = None;
                self.start_if_quick(Calculation::BySquare);
            }
            Update::Costs(Err(error)) | Update::Done(Err(error)) => self.fail(&error),
        }
    }

    /// If no exact count could even begin, an estimate takes its place.
    fn fail(&mut self, error: &CountError) {
        let was_costing = self.calculation().is_none();
        self.trouble = Some(sentence(error));
        self.running = None;
        if was_costing && Estimator::check(&self.question).is_ok() {
            self.start(Calculation::Estimate);
        }
    }

    fn start_if_quick(&mut self, calculation: Calculation) {
        if self.offers().iter().any(|offer| offer.calculation == calculation && offer.seconds <= QUICK) {
            self.start(calculation);
        }
    }

    /// What can be asked for now, the most useful first.
    pub fn offers(&self) -> Vec<Offer> {
        let mut offers = Vec::new();
        if self.is_running() {
            return offers;
        }
        if self.total.is_none() {
            if let Some(costs) = self.costs {
                offers.push(Offer { calculation: Calculation::Total, seconds: costs.total_seconds });
            }
            if Estimator::check(&self.question).is_ok() {
                offers.push(Offer {
                    calculation: Calculation::Estimate,
                    seconds: ESTIMATING_TIME.as_secs_f64(),
                });
            }
        } else if let Some(Costs { by_square_seconds: Some(seconds), .. }) = self.costs
            && self.by_square.len() < self.question.board.square_count()
        {
            offers.push(Offer { calculation: Calculation::BySquare, seconds });
        }
        offers
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub(super) fn calculation(&self) -> Option<Calculation> {
        self.running.as_ref()?.calculation
    }

    /// How much of the calculation is done, and how long it has run.
    pub fn progress(&self) -> Option<(f32, Duration)> {
        let running = self.running.as_ref()?;
        let elapsed = running.began.elapsed();
        let done = match running.calculation? {
            Calculation::Estimate => elapsed.div_duration_f32(ESTIMATING_TIME),
            Calculation::Total | Calculation::BySquare => running.progress,
        };
        Some((done, elapsed))
    }
}
