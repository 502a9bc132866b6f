//! Estimates with a 95% interval.
//!
//! Each [`swarm`] gives an unbiased estimate of its own. The answer is the mean of many independent
//! swarms, and its interval comes from their [`spread`]. If they differ too much, there is no interval.

mod particle;
mod spread;
mod swarm;
#[cfg(test)]
mod tests;
mod zeros;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use self::particle::Graph;
use self::spread::Spread;
use self::swarm::Sample;
use self::zeros::{has_no_tour, proved_zeros};
use super::{CountError, Question, TourCount, Tours, Workers};
use crate::board::Square;
use crate::words::grouped;

/// Past this, swarms differ too much for their spread to give an honest interval.
const MAX_SQUARES: usize = 400;
const SWARMS_PER_ROUND: u64 = 8;
/// With fewer, the spread of the swarms is itself too uncertain.
const FEWEST_SWARMS: u64 = 32;

/// With no time limit, an estimate ends when its error is this small, or it has made this many moves.
const ERROR_ENOUGH: f64 = 0.01;
const MOVES_ENOUGH: u64 = 300_000_000;

/// A count that is not exact, from [`Counter::estimate`](super::Counter::estimate).
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    pub(crate) count: BigUint,
    pub(crate) interval: Option<Interval>,
    /// A square is missing if no sampled tour starts on it, unless it is proved that none does.
    pub(crate) by_square: BTreeMap<Square, BigUint>,
}

/// A 95% interval.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Interval {
    pub low: BigUint,
    pub high: BigUint,
    /// Half its width, as a share of the count.
    pub error: f64,
}

impl Estimate {
    /// Why an estimate has no interval.
    pub(crate) const NO_INTERVAL: &str =
        "No interval can be trusted: a few lucky samples carry this figure, so it may be far too low.";

    /// The best guess, rounded to five digits. Without an [interval](Self::interval), it may be far too low.
    pub fn count(&self) -> TourCount {
        TourCount::new(self.count.clone())
    }

    /// The 95% confidence interval: for about 19 seeds in 20, it holds the true count.
    ///
    /// There is none if a few lucky samples carry the estimate, as on long, narrow boards.
    /// Those are quick to [count exactly](super::Counter::count).
    pub fn interval(&self) -> Option<RangeInclusive<TourCount>> {
        let Interval { low, high, .. } = self.interval.clone()?;
        Some(TourCount::new(low)..=TourCount::new(high))
    }

    /// Half the interval's width, as a share of the count. With no interval, it is infinite.
    pub(crate) fn error(&self) -> f64 {
        self.interval.as_ref().map_or(f64::INFINITY, |interval| interval.error)
    }
}

/// An estimate that improves round by round. Its course depends on the seed alone.
#[derive(Default)]
pub struct Estimator {
    /// Empty if there is certainly no tour.
    graph: Graph,
    /// Groups of squares that start equally many tours, and so pool their samples.
    classes: Vec<Vec<Square>>,
    /// A 0 for each square from which there is certainly no tour.
    zeros: BTreeMap<Square, BigUint>,
    seed: u64,
    spread: Spread,
    /// Scaled as the sums of `spread` are.
    sum_by_start: Vec<f64>,
}

impl Estimator {
    /// Whether a question can be estimated, or why not.
    pub fn check(question: &Question) -> Result<(), CountError> {
        if question.board.square_count() <= MAX_SQUARES || question.is_plainly_zero() {
            return Ok(());
        }
        let why = format!("estimates are kept to boards of up to {} squares", grouped(MAX_SQUARES));
        Err(CountError::OutOfReach(why))
    }

    pub fn new(question: &Question, seed: u64, workers: &Workers) -> Result<Self, CountError> {
        Self::check(question)?;
        let zeros = proved_zeros(question, workers)?;
        if has_no_tour(question, workers) {
            return Ok(Self { zeros, ..Self::default() });
        }
        let graph = Graph::new(question);
        let classes = match question.tours {
            Tours::All => question.square_classes(),
            Tours::Closed => vec![graph.squares.clone()],
            Tours::From(start) => vec![vec![start]],
        };
        let sum_by_start = vec![0.0; graph.squares.len()];
        Ok(Self { graph, classes, zeros, seed, spread: Spread::default(), sum_by_start })
    }

    /// Whether to end with the `latest` estimate, or with none, where no time limit says how long to go on.
    pub fn has_done_enough(&self, latest: Option<&Estimate>) -> bool {
        let is_tight = latest.is_some_and(|estimate| estimate.error() <= ERROR_ENOUGH);
        is_tight || self.moves_made() >= MOVES_ENOUGH
    }

    /// Why there is no estimate so far: it was stopped too soon, or it has met no tour.
    pub fn why_none(&self) -> CountError {
        if self.spread.swarms < FEWEST_SWARMS {
            return CountError::Stopped;
        }
        CountError::OutOfReach("the tours are too rare to estimate: no random path finished one".to_owned())
    }

    /// Refines until the estimate is good enough. If it is stopped, it gives the latest one, if any.
    pub fn finish(mut self, workers: &Workers) -> Result<Estimate, CountError> {
        let mut latest = None;
        while !self.has_done_enough(latest.as_ref()) {
            // One round is a small part of the whole, so the progress stands still during it.
            let done = self.share_done(latest.as_ref());
            match self.refine(&workers.between(done, done)) {
                Ok(estimate) => latest = estimate,
                Err(CountError::Stopped) => return latest.ok_or(CountError::Stopped),
                Err(error) => return Err(error),
            }
        }
        latest.ok_or_else(|| self.why_none())
    }

    /// Roughly how far the estimate is on its way to being good enough, from 0 to 1.
    fn share_done(&self, latest: Option<&Estimate>) -> f32 {
        let by_moves = self.moves_made() as f64 / MOVES_ENOUGH as f64;
        let Some(latest) = latest else { return by_moves as f32 };
        // The error falls with the square root of the work.
        let by_error = (ERROR_ENOUGH / latest.error()).powi(2);
        by_moves.max(by_error) as f32
    }

    fn moves_made(&self) -> u64 {
        let moves_per_swarm = swarm::size(&self.graph) * self.graph.squares.len();
        self.spread.swarms * moves_per_swarm as u64
    }

    /// Runs a few more swarms, and gives the estimate once there are enough.
    pub fn refine(&mut self, workers: &Workers) -> Result<Option<Estimate>, CountError> {
        if self.graph.squares.is_empty() {
            let interval = Some(Interval::default());
            return Ok(Some(Estimate { count: BigUint::ZERO, interval, by_square: self.zeros.clone() }));
        }
        for sample in self.run_round(workers)? {
            self.add(&sample);
        }
        if self.spread.swarms < FEWEST_SWARMS || self.spread.survivors == 0 {
            return Ok(None);
        }
        Ok(Some(self.estimate()))
    }

    /// The samples of the next few swarms. They come in order, so that the sums do not depend on the threads.
    fn run_round(&self, workers: &Workers) -> Result<Vec<Sample>, CountError> {
        let numbers: Vec<u64> = (self.spread.swarms..self.spread.swarms + SWARMS_PER_ROUND).collect();
        workers.map(&numbers, |&number| {
            let mut watch = workers;
            Ok(swarm::sample(&self.graph, &mut self.random_for_swarm(number), &mut watch)?)
        })
    }

    /// The seed goes in the high bits and the number in the low ones, so that nearby seeds share no swarm.
    fn random_for_swarm(&self, number: u64) -> Pcg64Mcg {
        Pcg64Mcg::seed_from_u64(self.seed.rotate_left(32) ^ number)
    }

    fn add(&mut self, sample: &Sample) {
        let count = self.spread.add(sample.log_count);
        for (sum, share) in self.sum_by_start.iter_mut().zip(&sample.shares) {
            *sum += share * count;
        }
    }

    fn estimate(&self) -> Estimate {
        // Only what was sampled is unscaled, so there is one tour at least.
        let unscaled = |count: f64, round| whole_number((count.ln() + self.spread.log_scale).max(0.0), round);
        let mean = self.spread.mean();
        // The interval is symmetric in the logarithm, as the swarms nearly are.
        let interval = self.spread.error().map(|error| Interval {
            low: unscaled(mean / error.exp(), f64::floor),
            high: unscaled(mean * error.exp(), f64::ceil),
            error,
        });

        let mut by_square = self.zeros.clone();
        for class in &self.classes {
            let from_each = self.mean_from_each_square(class);
            if from_each > 0.0 {
                let count = unscaled(from_each, f64::round);
                by_square.extend(class.iter().map(|&square| (square, count.clone())));
            }
        }
        Estimate { count: unscaled(mean, f64::round), interval, by_square }
    }

    /// The scaled number of tours from any one square of a class.
    fn mean_from_each_square(&self, class: &[Square]) -> f64 {
        let indices = class.iter().filter_map(|&square| self.graph.index_of(square));
        let sum: f64 = indices.map(|index| self.sum_by_start[index]).sum();
        let mean = sum / self.spread.swarms as f64;
        if self.graph.closed {
            // Every closed tour passes through every square.
            return mean;
        }
        mean / class.len() as f64
    }
}

/// The number with this natural logarithm, to five significant digits. Further digits would be noise.
fn whole_number(log: f64, round: fn(f64) -> f64) -> BigUint {
    let log10 = log / 10_f64.ln();
    let zeros = (log10 - 4.0).floor().max(0.0);
    let leading_digits = round(10_f64.powf(log10 - zeros)) as u64;
    BigUint::from(leading_digits) * BigUint::from(10_u8).pow(zeros as u32)
}
