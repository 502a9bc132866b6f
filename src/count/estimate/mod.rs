//! Estimates with a 95% interval, from many independent swarms.

mod swarm;

use num_bigint::BigUint;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use self::swarm::{Sample, Terrain};
use super::{CountError, Question, Tours, Workers};
use crate::board::Square;
use crate::solve::{Method, Outcome};
use crate::words::grouped;

/// Past this, swarms differ too much for their spread to give an honest interval.
const MAX_SQUARES: usize = 400;
const SWARMS_PER_ROUND: u64 = 8;
/// With fewer, the spread of the swarms is itself too uncertain.
const FEWEST_SWARMS: u64 = 32;

/// A count that is not exact.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Estimate {
    pub count: BigUint,
    /// The 95% interval.
    pub low: BigUint,
    pub high: BigUint,
    /// Half the interval's width, as a share of the count.
    pub error: f64,
    pub by_square: Vec<(Square, BigUint)>,
}

/// An estimate that improves round by round. Its course depends on the seed alone.
pub struct Estimator {
    /// Empty if there is certainly no tour.
    terrain: Terrain,
    classes: Vec<Vec<Square>>,
    seed: u64,
    swarms: u64,
    /// Counts outgrow floating point, so all are divided by e to this power.
    log_scale: Option<f64>,
    sum: f64,
    sum_of_squares: f64,
    by_start: Vec<f64>,
}

impl Estimator {
    /// Whether a question can be estimated, or why not.
    pub fn check(question: &Question) -> Result<(), CountError> {
        if question.board.square_count() <= MAX_SQUARES || question.is_plainly_zero() {
            return Ok(());
        }
        Err(CountError::OutOfReach(format!(
            "estimates are kept to boards of up to {} squares",
            grouped(MAX_SQUARES)
        )))
    }

    pub fn new(question: &Question, seed: u64, mut workers: &Workers) -> Result<Self, CountError> {
        Self::check(question)?;
        let mut starts = (!question.is_plainly_zero()).then(|| question.starts()).into_iter().flatten();
        let is_zero = starts.all(|start| {
            let report = question
                .problem_from(start)
                .and_then(|problem| Method::default().observe(&problem, &mut workers, |_, _| {}).ok());
            report.is_none_or(|report| matches!(report.outcome, Outcome::Impossible(_)))
        });
        let question = Some(question).filter(|_| !is_zero);
        let terrain = question.map(Terrain::new).unwrap_or_default();
        let classes = question.map_or(Vec::new(), |question| match question.tours {
            Tours::All => question.square_classes(),
            Tours::Closed => vec![terrain.squares.clone()],
            Tours::From(start) => vec![vec![start]],
        });
        let by_start = vec![0.0; terrain.squares.len()];
        Ok(Self {
            terrain,
            classes,
            seed,
            swarms: 0,
            log_scale: None,
            sum: 0.0,
            sum_of_squares: 0.0,
            by_start,
        })
    }

    /// How many moves have been made so far.
    pub fn effort(&self) -> u64 {
        self.swarms * (self.terrain.swarm_size() * self.terrain.squares.len()) as u64
    }

    /// Runs a few more swarms, and gives the estimate once there are enough.
    pub fn refine(&mut self, workers: &Workers) -> Result<Option<Estimate>, CountError> {
        if self.terrain.squares.is_empty() {
            return Ok(Some(Estimate::default()));
        }
        let numbers = (self.swarms..self.swarms + SWARMS_PER_ROUND).collect();
        let samples = workers.share(numbers, Vec::new, |samples, number: u64| {
            let mut random = Pcg64Mcg::seed_from_u64(self.seed.rotate_left(32) ^ number);
            samples.push((number, self.terrain.sample(&mut random, &mut &*workers)?));
            Ok(())
        })?;
        let mut samples: Vec<(u64, Sample)> = samples.into_iter().flatten().collect();
        samples.sort_by_key(|&(number, _)| number);
        for (_, Sample { log_count, shares }) in
            samples.into_iter().filter(|(_, sample)| sample.log_count.is_finite())
        {
            let count = (log_count - *self.log_scale.get_or_insert(log_count)).exp();
            self.sum += count;
            self.sum_of_squares += count * count;
            for (sum, share) in self.by_start.iter_mut().zip(shares) {
                *sum += share * count;
            }
        }
        self.swarms += SWARMS_PER_ROUND;
        Ok(self.log_scale.filter(|_| self.swarms >= FEWEST_SWARMS).map(|log_scale| self.estimate(log_scale)))
    }

    fn estimate(&self, log_scale: f64) -> Estimate {
        let (swarms, mean) = (self.swarms as f64, self.sum / self.swarms as f64);
        let variance = (self.sum_of_squares / swarms - mean * mean).max(0.0) * swarms / (swarms - 1.0);
        // Student's t, to first order. The interval is symmetric in the logarithm, as the swarms nearly are.
        let error = (1.96 + 2.4 / (swarms - 1.0)) * (variance / swarms).sqrt() / mean;
        let whole = |count: f64, round| whole_number(count.ln() + log_scale, round);
        // Squares that mirror each other pool their samples. A closed tour is shared by all squares.
        let is_shared = self.terrain.closed;
        let by_class = self.classes.iter().flat_map(|class| {
            let indices = class.iter().filter_map(|square| self.terrain.squares.binary_search(square).ok());
            let count = indices.map(|index| self.by_start[index]).sum::<f64>()
                / swarms
                / if is_shared { 1.0 } else { class.len() as f64 };
            class.iter().map(move |&square| (square, whole(count, f64::round)))
        });
        Estimate {
            count: whole(mean, f64::round),
            low: whole(mean / error.exp(), f64::floor),
            high: whole(mean * error.exp(), f64::ceil),
            error,
            by_square: by_class.collect(),
        }
    }
}

/// The number with this natural logarithm, to five digits. More would only pretend to be known.
fn whole_number(log: f64, round: fn(f64) -> f64) -> BigUint {
    let digits = log / 10_f64.ln();
    let zeros = (digits - 4.0).floor().max(0.0);
    BigUint::from(round(10_f64.powf(digits - zeros)) as u64) * BigUint::from(10_u8).pow(zeros as u32)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;
    use crate::count::{Limits, published};
    use crate::stop::Unwatched;

    /// In how many of `seeds` runs the first interval, which is the least certain, holds the published count.
    fn coverage(size: &str, tours: Tours, seeds: u64) -> usize {
        let question = Question { board: Board::new(size.parse().unwrap()), tours };
        let truth: BigUint = published(&question).unwrap().0.parse().unwrap();
        let covered = Limits::default().run(&mut Unwatched, |workers| {
            let covers = |&seed: &u64| {
                let mut estimator = Estimator::new(&question, seed, workers).unwrap();
                let estimate =
                    std::iter::repeat_with(|| estimator.refine(workers).unwrap()).flatten().next().unwrap();
                (estimate.low..=estimate.high).contains(&truth)
            };
            Ok((0..seeds).filter(covers).count())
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
