//! Estimates with a 95% interval.
//!
//! Each [`swarm`] gives an unbiased estimate of its own. The answer is the mean of many independent
//! swarms, and its interval comes from their spread.

mod graph;
mod particle;
mod swarm;

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use self::graph::Graph;
use self::swarm::Sample;
use super::{CountError, Question, TourCount, Tours, Workers};
use crate::board::Square;
use crate::solve::{Method, Outcome};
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
    /// The 95% interval.
    pub(crate) low: BigUint,
    pub(crate) high: BigUint,
    /// Half the interval's width, as a share of the count.
    pub(crate) error: f64,
    pub(crate) by_square: Vec<(Square, BigUint)>,
}

impl Estimate {
    /// The best guess, rounded to the digits that mean something.
    pub fn count(&self) -> TourCount {
        TourCount::new(self.count.clone())
    }

    /// The 95% confidence interval: for about 19 seeds in 20, it holds the true count.
    pub fn interval(&self) -> RangeInclusive<TourCount> {
        TourCount::new(self.low.clone())..=TourCount::new(self.high.clone())
    }

    fn zero() -> Self {
        Self {
            count: BigUint::ZERO,
            low: BigUint::ZERO,
            high: BigUint::ZERO,
            error: 0.0,
            by_square: Vec::new(),
        }
    }
}

/// An estimate that improves round by round. Its course depends on the seed alone.
pub struct Estimator {
    /// Empty if there is certainly no tour.
    graph: Graph,
    /// Groups of squares that start equally many tours, and so pool their samples.
    classes: Vec<Vec<Square>>,
    seed: u64,
    swarms: u64,
    /// Counts outgrow floating point, so the sums are of counts divided by e to this power.
    /// The first swarm that finishes a tour sets it.
    log_scale: Option<f64>,
    sum: f64,
    sum_of_squares: f64,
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
        // Sampling cannot tell no tours from very few, so a search settles that first.
        if has_no_tour(question, workers) {
            return Ok(Self::of_graph(Graph::default(), Vec::new(), seed));
        }
        let graph = Graph::new(question);
        let classes = match question.tours {
            Tours::All => question.square_classes(),
            Tours::Closed => vec![graph.squares.clone()],
            Tours::From(start) => vec![vec![start]],
        };
        Ok(Self::of_graph(graph, classes, seed))
    }

    fn of_graph(graph: Graph, classes: Vec<Vec<Square>>, seed: u64) -> Self {
        let sum_by_start = vec![0.0; graph.squares.len()];
        Self { graph, classes, seed, swarms: 0, log_scale: None, sum: 0.0, sum_of_squares: 0.0, sum_by_start }
    }

    /// Whether the `latest` estimate will do, where no time limit says how long to go on.
    pub fn is_good_enough(&self, latest: &Estimate) -> bool {
        latest.error <= ERROR_ENOUGH || self.moves_made() >= MOVES_ENOUGH
    }

    /// Refines until the estimate is good enough. If it is stopped, it gives the latest one, if any.
    pub fn finish(mut self, workers: &Workers) -> Result<Estimate, CountError> {
        let mut latest = None;
        loop {
            // One round is a small part of the whole, so the progress stands still during it.
            let done = self.share_done(latest.as_ref());
            match self.refine(&workers.between(done, done)) {
                Ok(Some(estimate)) if self.is_good_enough(&estimate) => return Ok(estimate),
                Ok(Some(estimate)) => latest = Some(estimate),
                Ok(None) if self.swarms >= FEWEST_SWARMS && self.moves_made() >= MOVES_ENOUGH => {
                    let why = "the tours are too rare to estimate: no random path finished one";
                    return Err(CountError::OutOfReach(why.to_owned()));
                }
                Ok(None) => {}
                Err(CountError::Stopped) => return latest.ok_or(CountError::Stopped),
                Err(error) => return Err(error),
            }
        }
    }

    /// Roughly how far the estimate is on its way to being good enough, from 0 to 1.
    fn share_done(&self, latest: Option<&Estimate>) -> f32 {
        let by_moves = self.moves_made() as f64 / MOVES_ENOUGH as f64;
        let Some(latest) = latest else { return by_moves as f32 };
        // The error falls with the square root of the work.
        let by_error = (ERROR_ENOUGH / latest.error).powi(2);
        by_moves.max(by_error) as f32
    }

    fn moves_made(&self) -> u64 {
        let moves_per_swarm = swarm::size(&self.graph) * self.graph.squares.len();
        self.swarms * moves_per_swarm as u64
    }

    /// Runs a few more swarms, and gives the estimate once there are enough.
    pub fn refine(&mut self, workers: &Workers) -> Result<Option<Estimate>, CountError> {
        if self.graph.squares.is_empty() {
            return Ok(Some(Estimate::zero()));
        }
        for sample in self.run_round(workers)? {
            self.add(&sample);
        }
        if self.swarms < FEWEST_SWARMS {
            return Ok(None);
        }
        Ok(self.log_scale.map(|log_scale| self.estimate(log_scale)))
    }

    /// The samples of the next few swarms. They come in order, so that the sums do not depend on the threads.
    fn run_round(&self, workers: &Workers) -> Result<Vec<Sample>, CountError> {
        let numbers = (self.swarms..self.swarms + SWARMS_PER_ROUND).collect();
        let by_thread = workers.share(numbers, Vec::new, |samples, number: u64| {
            let mut random = self.random_for_swarm(number);
            let mut watch = workers;
            let sample = swarm::sample(&self.graph, &mut random, &mut watch)?;
            samples.push((number, sample));
            Ok(())
        })?;
        let mut numbered: Vec<(u64, Sample)> = by_thread.into_iter().flatten().collect();
        numbered.sort_by_key(|&(number, _)| number);
        Ok(numbered.into_iter().map(|(_, sample)| sample).collect())
    }

    /// The seed goes in the high bits and the number in the low ones, so that nearby seeds share no swarm.
    fn random_for_swarm(&self, number: u64) -> Pcg64Mcg {
        Pcg64Mcg::seed_from_u64(self.seed.rotate_left(32) ^ number)
    }

    fn add(&mut self, sample: &Sample) {
        self.swarms += 1;
        let found_a_tour = sample.log_count.is_finite();
        if !found_a_tour {
            return;
        }
        let log_scale = *self.log_scale.get_or_insert(sample.log_count);
        let count = (sample.log_count - log_scale).exp();
        self.sum += count;
        self.sum_of_squares += count * count;
        for (sum, share) in self.sum_by_start.iter_mut().zip(&sample.shares) {
            *sum += share * count;
        }
    }

    fn estimate(&self, log_scale: f64) -> Estimate {
        let swarms = self.swarms as f64;
        let mean = self.sum / swarms;
        let mean_square = self.sum_of_squares / swarms;
        let variance = (mean_square - mean * mean).max(0.0) * swarms / (swarms - 1.0);
        let standard_error = (variance / swarms).sqrt();
        // The 97.5% point of Student's t distribution, to first order.
        let t = 1.96 + 2.4 / (swarms - 1.0);
        let error = t * standard_error / mean;

        // The interval is symmetric in the logarithm, as the swarms nearly are.
        let unscaled = |count: f64, round| whole_number(count.ln() + log_scale, round);
        let count = unscaled(mean, f64::round);
        let low = unscaled(mean / error.exp(), f64::floor);
        let high = unscaled(mean * error.exp(), f64::ceil);

        let mut by_square = Vec::new();
        for class in &self.classes {
            let count = unscaled(self.mean_from_each_square(class), f64::round);
            for &square in class {
                by_square.push((square, count.clone()));
            }
        }
        Estimate { count, low, high, error, by_square }
    }

    /// The scaled number of tours from any one square of a class.
    fn mean_from_each_square(&self, class: &[Square]) -> f64 {
        let indices = class.iter().filter_map(|&square| self.graph.index_of(square));
        let sum: f64 = indices.map(|index| self.sum_by_start[index]).sum();
        let mean = sum / self.swarms as f64;
        if self.graph.closed {
            // Every closed tour passes through every square.
            return mean;
        }
        mean / class.len() as f64
    }
}

/// Whether theory or a complete search rules out every start.
fn has_no_tour(question: &Question, mut workers: &Workers) -> bool {
    if question.is_plainly_zero() {
        return true;
    }
    for start in question.starts() {
        if let Some(problem) = question.problem_from(start)
            && let Ok(report) = Method::default().observe(&problem, &mut workers, |_, _| {})
            && !matches!(report.outcome, Outcome::Impossible(_))
        {
            return false;
        }
    }
    true
}

/// The number with this natural logarithm, to five significant digits. Further digits would be noise.
fn whole_number(log: f64, round: fn(f64) -> f64) -> BigUint {
    let log10 = log / 10_f64.ln();
    let zeros = (log10 - 4.0).floor().max(0.0);
    let leading_digits = round(10_f64.powf(log10 - zeros)) as u64;
    BigUint::from(leading_digits) * BigUint::from(10_u8).pow(zeros as u32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::count::{Limits, published};
    use crate::stop::Unwatched;

    /// The first estimate, which is the least certain.
    fn first_estimate(question: &Question, seed: u64, workers: &Workers) -> Estimate {
        let mut estimator = Estimator::new(question, seed, workers).unwrap();
        loop {
            if let Some(estimate) = estimator.refine(workers).unwrap() {
                return estimate;
            }
        }
    }

    /// In how many of `seeds` runs the first interval holds the published count.
    fn coverage(size: &str, tours: Tours, seeds: u64) -> usize {
        let question = Question { board: Board::new(size.parse().unwrap()), tours };
        let (digits, _source) = published(&question).unwrap();
        let truth: BigUint = digits.parse().unwrap();
        let covered = Limits::default().run(&mut Unwatched, |workers| {
            let estimates = (0..seeds).map(|seed| first_estimate(&question, seed, workers));
            Ok(estimates.filter(|estimate| estimate.low <= truth && truth <= estimate.high).count())
        });
        covered.unwrap()
    }

    #[test]
    fn intervals_mostly_hold_the_published_count() {
        assert!((51..60).contains(&coverage("6", Tours::All, 60)));
    }

    #[test]
    #[ignore = "takes a few minutes with --release; --nocapture shows the figures"]
    fn intervals_hold_published_counts_95_times_in_100() {
        let cases = [
            ("6", Tours::All),
            ("7", Tours::All),
            ("8", Tours::All),
            ("8", Tours::Closed),
            ("5x18", Tours::All),
            ("8x14", Tours::All),
        ];
        for (size, tours) in cases {
            let covered = coverage(size, tours, 200);
            println!("{size} {tours:?}: {covered} of 200");
            assert!((178..=198).contains(&covered));
        }
    }
}
