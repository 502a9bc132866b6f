//! Count mode: the exact count where it is within reach, and otherwise an estimate.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::start_map::StartMap;
use crate::board::Square;
use crate::count::{
    BigUint, CountError, CountMethod, Estimate, Estimator, Forecast, Limits, Question, Tours, Workers,
    published,
};
use crate::job::{Job, Outbox, Waker};
use crate::state::{Status, Tone};
use crate::words::{duration, grouped, legible, sentence};

/// Work that should take longer than this many seconds waits to be asked for.
const QUICK: f64 = 3.0;
/// An estimate goes on tightening for this long.
const ESTIMATING_TIME: Duration = Duration::from_secs(60);
/// The board is coloured by square only up to this area.
const MOST_MAPPED: usize = 1000;

/// A looser estimate than this is not shared out among the squares: their shares would be mostly chance.
const LOOSEST_MAPPED: f64 = 0.05;

/// A piece of counting that can be asked for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calculation {
    Total,
    BySquare,
    Estimate,
}

/// What the total and the map would take, in seconds on this machine.
#[derive(Clone, Copy)]
struct Costs {
    total: Forecast,
    by_square: Option<f64>,
}

enum Update {
    Costs(Result<Costs, CountError>),
    Total(BigUint, Duration),
    Squares(Vec<Square>, BigUint),
    Estimate(Estimate),
    Done(Result<(), CountError>),
}

/// One question, and all that is known about it so far.
pub struct Counts {
    pub question: Question,
    costs: Option<Costs>,
    total: Option<(BigUint, Duration)>,
    estimate: Option<Estimate>,
    by_square: BTreeMap<Square, BigUint>,
    /// Why the last task gave no result.
    trouble: Option<String>,
    /// With no task, the job is working out the costs.
    running: Option<(Option<Calculation>, Job<Update>, Instant)>,
    progress: f32,
    waker: Waker,
}

impl Counts {
    /// Keeps `slot` working on `question`, or empty if there is none.
    pub fn follow(slot: &mut Option<Self>, question: Option<Question>, waker: &Waker) {
        if slot.as_ref().map(|counting| &counting.question) != question.as_ref() {
            *slot = question.map(|question| Self::new(question, waker));
        }
        if let Some(counting) = slot {
            counting.poll();
        }
    }

    fn new(question: Question, waker: &Waker) -> Self {
        let job = Job::spawn(waker, {
            let question = question.clone();
            move |_| Ok(Update::Costs(costs(&question)))
        });
        Self {
            question,
            costs: None,
            total: None,
            estimate: None,
            by_square: BTreeMap::new(),
            trouble: None,
            running: Some((None, job, Instant::now())),
            progress: 0.0,
            waker: waker.clone(),
        }
    }

    pub fn start(&mut self, task: Calculation) {
        let question = self.question.clone();
        let job = Job::spawn(&self.waker, move |outbox| {
            let outbox = &*outbox;
            Ok(Update::Done(
                Limits::default().run(&mut outbox.clone(), |workers| work(task, &question, workers, outbox)),
            ))
        });
        self.running = Some((Some(task), job, Instant::now()));
        self.progress = 0.0;
        self.trouble.take_if(|_| task != Calculation::Estimate);
    }

    pub fn start_first_offer(&mut self) {
        if let Some(&(task, _)) = self.offers().first() {
            self.start(task);
        }
    }

    pub fn stop(&mut self) {
        if let Some((Some(Calculation::Total | Calculation::BySquare), ..)) =
            self.running.take_if(|(task, ..)| task.is_some())
        {
            self.trouble = Some("You stopped the count.".to_owned());
        }
    }

    fn poll(&mut self) {
        while let Some((task, job, _)) = &self.running {
            let task = *task;
            self.progress = self.progress.max(job.progress());
            let Some(update) = job.poll() else { return };
            match update.unwrap_or_else(|crash| Update::Done(Err(CountError::OutOfReach(crash.to_string()))))
            {
                Update::Total(total, time) => self.total = Some((total, time)),
                Update::Squares(squares, count) => {
                    self.by_square.extend(squares.into_iter().map(|square| (square, count.clone())));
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
                Update::Costs(Err(error)) | Update::Done(Err(error)) => {
                    self.trouble = Some(sentence(error));
                    self.running = None;
                    if task.is_none() && Estimator::check(&self.question).is_ok() {
                        self.start(Calculation::Estimate);
                    }
                }
            }
        }
    }

    fn start_if_quick(&mut self, task: Calculation) {
        if self.offers().iter().any(|&(offered, seconds)| offered == task && seconds <= QUICK) {
            self.start(task);
        }
    }

    /// What can be asked for now, each with the seconds that it should take.
    pub fn offers(&self) -> Vec<(Calculation, f64)> {
        let (idle, counted) = (self.running.is_none(), self.total.is_some());
        let unmapped = self.by_square.len() < self.question.board.square_count();
        let offers = [
            self.costs.filter(|_| !counted).map(|costs| (Calculation::Total, costs.total.seconds / cores())),
            self.costs
                .and_then(|costs| costs.by_square)
                .filter(|_| counted && unmapped)
                .map(|seconds| (Calculation::BySquare, seconds)),
            Estimator::check(&self.question)
                .ok()
                .filter(|()| !counted)
                .map(|()| (Calculation::Estimate, ESTIMATING_TIME.as_secs_f64())),
        ];
        offers.into_iter().flatten().filter(|_| idle).collect()
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// How much of an exact count is done, and how long it has run.
    pub fn progress(&self) -> Option<(f32, Duration)> {
        let (task, _, began) = self.running.as_ref()?;
        Some((
            if (*task)? == Calculation::Estimate {
                began.elapsed().div_duration_f32(ESTIMATING_TIME)
            } else {
                self.progress
            },
            began.elapsed(),
        ))
    }

    /// The number in full, if there is one.
    pub fn figure(&self) -> Option<String> {
        let exact = self.total.as_ref().map(|(total, _)| grouped(total));
        exact.or_else(|| self.estimate.as_ref().map(|estimate| format!("≈ {}", legible(&estimate.count))))
    }

    /// Sentences to go with the figure.
    pub fn notes(&self) -> Vec<String> {
        let interval = self.estimate.as_ref().filter(|_| self.total.is_none()).map(|estimate| {
            let margin = match estimate.error {
                ..0.25 => format!("within {:.2}%", 100.0 * estimate.error),
                _ => format!("within a factor of {:.1}", estimate.error.exp()),
            };
            let (low, high) = (legible(&estimate.low), legible(&estimate.high));
            format!("An estimate, {margin}: the 95% interval is {low} to {high}.")
        });
        let published = published(&self.question)
            .map(|(count, source)| format!("Published: {} ({source}).", grouped(count)));
        [interval, self.trouble.clone(), published].into_iter().flatten().collect()
    }

    pub fn status(&self) -> Status {
        let what = format!("The number of {}.", self.question);
        let forecast = self.costs.map(|costs| {
            format!(
                "This takes {} and {} MB of memory.",
                roughly(costs.total.seconds / cores()),
                grouped(two_digits(costs.total.bytes / 1e6))
            )
        });
        match (&self.total, self.running.as_ref().map(|(task, ..)| *task)) {
            (Some((_, time)), _) => {
                Status::new(Tone::Success, "Counted", format!("exactly, in {}", duration(*time)), what)
            }
            (None, Some(Some(Calculation::Estimate))) => {
                Status::new(Tone::Warning, "Estimating", "the interval tightens as you watch", what)
            }
            (None, Some(_)) => {
                let is_long = self.costs.is_some_and(|costs| costs.total.seconds / cores() > QUICK);
                Status::new(Tone::Plain, "Counting", forecast.filter(|_| is_long).unwrap_or_default(), what)
            }
            (None, None) if self.estimate.is_some() => {
                Status::new(Tone::Warning, "Estimate", "not an exact count", what)
            }
            (None, None) if self.costs.is_some() => {
                Status::new(Tone::Plain, "Ready to count", forecast.unwrap_or_default(), what)
            }
            (None, None) => Status::new(Tone::Refusal, "Out of reach", "", what),
        }
    }

    /// The tours from each square, as far as they are known.
    pub fn map(&self) -> Option<StartMap<'_>> {
        let estimated = self
            .estimate
            .as_ref()
            .filter(|estimate| estimate.error <= LOOSEST_MAPPED && self.total.is_none());
        let counts: BTreeMap<Square, &BigUint> = match estimated {
            Some(estimate) => estimate.by_square.iter().map(|(square, count)| (*square, count)).collect(),
            None => self.by_square.iter().map(|(square, count)| (*square, count)).collect(),
        };
        let most = *counts.values().max()?;
        Some(StartMap {
            counts,
            most,
            prefix: if estimated.is_some() { "≈" } else { "" },
            closed: self.question.tours == Tours::Closed,
        })
    }
}

fn cores() -> f64 {
    std::thread::available_parallelism().map_or(1.0, |cores| cores.get() as f64)
}

fn costs(question: &Question) -> Result<Costs, CountError> {
    let budget = Limits::default().budget();
    let total = question.forecast(budget)?;
    let from = |class: &Vec<Square>| {
        Question { tours: Tours::From(class[0]), ..question.clone() }
            .forecast(budget)
            .ok()
            .map(|forecast| forecast.seconds / cores())
    };
    let is_mapped = question.tours == Tours::All && question.board.size().area() <= MOST_MAPPED;
    Ok(Costs {
        total,
        by_square: is_mapped.then(|| question.square_classes().iter().map(from).sum()).flatten(),
    })
}

fn work(
    task: Calculation,
    question: &Question,
    workers: &Workers,
    outbox: &Outbox<Update>,
) -> Result<(), CountError> {
    let began = Instant::now();
    match task {
        Calculation::Total => {
            let total = CountMethod::Auto.count(question, workers)?;
            if question.tours == Tours::Closed && question.board.size().area() <= MOST_MAPPED {
                outbox.send(Update::Squares(question.board.squares().collect(), total.clone()))?;
            }
            Ok(outbox.send(Update::Total(total, began.elapsed()))?)
        }
        Calculation::BySquare => CountMethod::Auto.count_by_square(question, workers, |squares, count| {
            outbox.send(Update::Squares(squares, count))
        }),
        Calculation::Estimate => {
            let (mut estimator, mut shown) = (Estimator::new(question, 0, workers)?, Duration::ZERO);
            while began.elapsed() < ESTIMATING_TIME {
                let Some(estimate) = estimator.refine(workers)? else { continue };
                let is_certain = estimate.error == 0.0;
                // A figure that changed with every round could not be read.
                if began.elapsed() >= shown || is_certain {
                    outbox.send(Update::Estimate(estimate))?;
                    shown = began.elapsed() + Duration::from_millis(300);
                }
                if is_certain {
                    break;
                }
            }
            Ok(())
        }
    }
}

fn two_digits(number: f64) -> u64 {
    let unit = 10_f64.powi((number.max(1.0).log10() as i32 - 1).max(1));
    ((number / unit).ceil() * unit) as u64
}

/// A forecast in words that do not promise too much.
pub fn roughly(seconds: f64) -> String {
    match seconds {
        ..3.0 => "a moment".to_owned(),
        ..50.0 => format!("about {} seconds", (seconds / 5.0).ceil() * 5.0),
        ..90.0 => "about a minute".to_owned(),
        ..5400.0 => format!("about {:.0} minutes", seconds / 60.0),
        _ => format!("about {:.0} hours", seconds / 3600.0),
    }
}
