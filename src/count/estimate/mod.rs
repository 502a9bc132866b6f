//! Estimates with a 95% interval.
//!
//! Each [`swarm`] gives an unbiased estimate of its own. The answer is the mean of many independent
//! swarms, and its interval comes from their [`spread`]. If they differ too much, there is no answer.

mod particle;
mod spread;
mod swarm;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::f64::consts::LN_10;
use std::ops::RangeInclusive;

use num_bigint::BigUint;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use self::particle::Graph;
use self::spread::{Mean, Spread};
use self::swarm::Sample;
use super::{CountError, Question, TourCount, Tours, Workers};
use crate::board::Square;
use crate::solve::{Method, Outcome, Problem};
use crate::stop::{Allowance, Stopped};
use crate::words::grouped;

/// Past this, swarms differ too much for their spread to give an interval.
const MAX_SQUARES: usize = 400;
const SWARMS_PER_ROUND: u64 = 8;
/// The margin of each square's estimate, before it is rounded. A square with a wider one gets no figure.
pub const SQUARE_MARGIN: f64 = 0.1;

/// With no time limit, an estimate ends when its error is this small, or it has made this many moves.
const ERROR_ENOUGH: f64 = 0.01;
const MOVES_ENOUGH: u64 = 300_000_000;

/// The checks that a search may take to show that there is no tour at all, or none from one square.
const CHECKS_FOR_THE_TOTAL: usize = 20_000;
const CHECKS_FOR_A_SQUARE: usize = 32;

/// A count with a 95% interval, from [`Counter::estimate`](super::Counter::estimate).
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    pub(crate) count: BigUint,
    pub(crate) low: BigUint,
    pub(crate) high: BigUint,
    /// Half the interval's width, as a share of the count.
    pub(crate) error: f64,
    /// The squares whose figures can be trusted, each rounded to the digits that it has.
    pub(crate) by_square: BTreeMap<Square, BigUint>,
}

impl Estimate {
    pub(super) fn exact(count: BigUint) -> Self {
        Self { low: count.clone(), high: count.clone(), count, error: 0.0, by_square: BTreeMap::new() }
    }

    /// The best guess. Unless it is [exact](Self::is_exact), it is rounded to suit its interval.
    pub fn count(&self) -> TourCount {
        TourCount::new(self.count.clone())
    }

    /// The 95% confidence interval: for about 19 seeds in 20, it holds the true count.
    ///
    /// It is never `None`: where no interval can be trusted, there is no estimate.
    pub fn interval(&self) -> Option<RangeInclusive<TourCount>> {
        Some(TourCount::new(self.low.clone())..=TourCount::new(self.high.clone()))
    }

    /// Whether the tours were counted, and not sampled. The interval is then that one number.
    pub fn is_exact(&self) -> bool {
        self.error == 0.0
    }
}

/// An estimate that improves round by round. Its course depends on the seed alone.
pub struct Estimator {
    graph: Graph,
    seed: u64,
    total: Spread,
    /// Groups of squares that start equally many tours, each with the samples of one of its squares.
    classes: Vec<(Vec<Square>, Spread)>,
    /// A 0 for each square from which there is certainly no tour.
    zeros: BTreeMap<Square, BigUint>,
    /// The estimate so far, while it can be trusted.
    pub latest: Option<Estimate>,
}

impl Estimator {
    /// Whether a question can be sampled, or why not.
    pub fn check(question: &Question) -> Result<(), CountError> {
        if question.board.square_count() <= MAX_SQUARES || question.is_plainly_zero() {
            return Ok(());
        }
        let why = format!("estimates are kept to boards of up to {} squares", grouped(MAX_SQUARES));
        Err(CountError::OutOfReach(why))
    }

    /// Samples until the watch stops it, or `goes_on` says no after a round. It gives the latest estimate.
    pub fn sample_while(
        question: &Question,
        seed: u64,
        workers: &Workers,
        mut goes_on: impl FnMut(&Self) -> bool,
    ) -> Result<Estimate, CountError> {
        Self::check(question)?;
        let zeros = proved_zeros(question, workers)?;
        if has_no_tour(question, workers) {
            return Ok(Estimate { by_square: zeros, ..Estimate::exact(BigUint::ZERO) });
        }
        let mut estimator = Self::new(question, seed, zeros);
        loop {
            // One round is a small part of the whole, so the progress stands still during it.
            let done = estimator.share_done();
            if estimator.run_round(&workers.between(done, done)).is_err() {
                return estimator.latest.ok_or(CountError::Stopped);
            }
            if !goes_on(&estimator) {
                let why = "no estimate can be trusted, since the random samples differ too much";
                return estimator.latest.ok_or_else(|| CountError::OutOfReach(why.to_owned()));
            }
        }
    }

    fn new(question: &Question, seed: u64, zeros: BTreeMap<Square, BigUint>) -> Self {
        let classes = match question.tours {
            Tours::All => question.square_classes(),
            Tours::Closed => vec![question.board.squares().collect()],
            Tours::From(start) => vec![vec![start]],
        };
        let classes = classes.into_iter().map(|class| (class, Spread::default())).collect();
        Self { graph: Graph::new(question), seed, total: Spread::default(), classes, zeros, latest: None }
    }

    /// Whether the total needs more samples, where no time limit says how long to go on.
    pub fn wants_more(&self) -> bool {
        self.share_done() < 1.0
    }

    /// The same for the figures by square.
    pub fn wants_more_by_square(&self) -> bool {
        let Some(latest) = &self.latest else { return self.wants_more() };
        let has_all = self.classes.iter().all(|(class, _)| latest.by_square.contains_key(&class[0]));
        self.wants_more() || (!has_all && self.moves_made() < MOVES_ENOUGH)
    }

    /// Roughly how far the estimate is on its way to being good enough, from 0 to 1.
    fn share_done(&self) -> f32 {
        let by_moves = self.moves_made() as f64 / MOVES_ENOUGH as f64;
        // The error falls with the square root of the work.
        let by_error = self.latest.as_ref().map_or(0.0, |latest| ERROR_ENOUGH / latest.error);
        by_moves.max(by_error * by_error).min(1.0) as f32
    }

    fn moves_made(&self) -> u64 {
        let moves_per_swarm = swarm::size(&self.graph) * self.graph.squares.len();
        self.total.swarms * moves_per_swarm as u64
    }

    /// Runs a few more swarms. They are added in order, so that the sums do not depend on the threads.
    fn run_round(&mut self, workers: &Workers) -> Result<(), Stopped> {
        let numbers: Vec<u64> = (self.total.swarms..self.total.swarms + SWARMS_PER_ROUND).collect();
        let samples = workers.map(&numbers, |&number| {
            // The seed goes in the high bits and the number in the low ones, so nearby seeds share no swarm.
            let mut random = Pcg64Mcg::seed_from_u64(self.seed.rotate_left(32) ^ number);
            swarm::sample(&self.graph, &mut random, workers)
        })?;
        for sample in &samples {
            self.add(sample);
        }
        self.latest = self.total.mean().map(|mean| self.estimate(mean));
        Ok(())
    }

    fn add(&mut self, sample: &Sample) {
        self.total.add(sample.log_count);
        for (class, spread) in &mut self.classes {
            // Every closed tour passes through every square.
            let mut share = 1.0;
            if !self.graph.closed {
                let starting_here: f64 = class.iter().filter_map(|square| sample.shares.get(square)).sum();
                share = starting_here / class.len() as f64;
            }
            spread.add(sample.log_count + libm::log(share));
        }
    }

    fn estimate(&self, mean: Mean) -> Estimate {
        let mut by_square = self.zeros.clone();
        for (class, spread) in &self.classes {
            if let Some(from_each) = spread.mean()
                && from_each.error <= SQUARE_MARGIN
            {
                let count = whole_number(from_each.log, last_known_place(from_each), f64::round);
                by_square.extend(class.iter().map(|&square| (square, count.clone())));
            }
        }
        // Two more digits keep the rounding from widening the interval.
        let place = last_known_place(mean).saturating_sub(2);
        Estimate {
            count: whole_number(mean.log, place, f64::round),
            // The interval is symmetric in the logarithm, as the swarms nearly are.
            low: whole_number(mean.log - mean.error, place, f64::floor),
            high: whole_number(mean.log + mean.error, place, f64::ceil),
            error: mean.error,
            by_square,
        }
    }
}

/// The power of ten of the last digit that says anything: that of the first digit of the interval's width.
fn last_known_place(mean: Mean) -> u32 {
    ((mean.log + libm::log(2.0 * mean.error)) / LN_10) as u32
}

/// The number with this natural logarithm, rounded to a multiple of ten to the power `place`.
fn whole_number(log: f64, place: u32, round: fn(f64) -> f64) -> BigUint {
    let leading_digits = round(libm::exp(log - f64::from(place) * LN_10)) as u64;
    // Some sample was a tour, so there is one at least.
    BigUint::from(leading_digits.max(1)) * BigUint::from(10_u8).pow(place)
}

/// Whether theory or a search of bounded length rules out every start. Sampling cannot tell none from few.
fn has_no_tour(question: &Question, workers: &Workers) -> bool {
    if question.is_plainly_zero() {
        return true;
    }
    let problem = match question.tours {
        Tours::All => Problem::from_any_start(question.board.clone()).ok(),
        _ => question.starts().first().and_then(|&start| question.problem_from(start)),
    };
    problem.is_none_or(|problem| is_impossible(&problem, CHECKS_FOR_THE_TOTAL, workers))
}

/// A 0 for each square from which a short search shows that there is no tour.
fn proved_zeros(question: &Question, workers: &Workers) -> Result<BTreeMap<Square, BigUint>, Stopped> {
    let mut zeros = BTreeMap::new();
    if question.tours == Tours::Closed || question.board.square_count() > MAX_SQUARES {
        return Ok(zeros);
    }
    for class in question.square_classes() {
        workers.check()?;
        let problem = question.problem_from(class[0]);
        if problem.is_none_or(|problem| is_impossible(&problem, CHECKS_FOR_A_SQUARE, workers)) {
            zeros.extend(class.into_iter().map(|square| (square, BigUint::ZERO)));
        }
    }
    Ok(zeros)
}

fn is_impossible(problem: &Problem, checks: usize, mut workers: &Workers) -> bool {
    let report = Method::default().solve_under(problem, &mut Allowance::new(checks, &mut workers));
    report.is_ok_and(|report| matches!(report.outcome, Outcome::Impossible(_)))
}
