//! How long annealing goes on, and its temperature at each moment.

use std::time::{Duration, Instant};

use crate::solve::Aim;

/// A run of fixed effort has so many coolings, or as many as fit in about [`LONGEST_FIXED_RUN`].
const USUAL_COOLINGS: u64 = 10;
const LONGEST_FIXED_RUN: Duration = Duration::from_secs(4);

/// The plan of one chain's run: some coolings, one after the other.
pub struct Schedule {
    length: Length,
    coolings: u64,
    hottest: f32,
    coldest: f32,
}

enum Length {
    Flips(u64),
    Time { began: Instant, limit: Duration },
}

impl Schedule {
    /// For a path of so many squares. With no `time`, the effort is fixed, and so a seed repeats.
    pub fn new(aim: Aim, squares: usize, time: Option<Duration>) -> Self {
        // About 12 × N^2.5. Several coolings of this length do better than a single slower one.
        let flips_in_a_cooling = 12 * (squares as u64).pow(2) * (squares as u64).isqrt();
        let (flips, length) = match time {
            Some(limit) => (flips_in(limit, squares), Length::Time { began: Instant::now(), limit }),
            None => {
                let flips = flips_in(LONGEST_FIXED_RUN, squares).min(USUAL_COOLINGS * flips_in_a_cooling);
                (flips, Length::Flips(flips))
            }
        };
        // Above these temperatures the tour is close to random. Below them it no longer changes.
        let (hottest, coldest) = match aim {
            Aim::FewestCrossings | Aim::MostCrossings => (0.9, 0.42),
            Aim::FewestTurns => (0.42, 0.17),
        };
        Self { length, coolings: (flips / flips_in_a_cooling).max(1), hottest, coldest }
    }

    /// How much of the run is done, from 0 to 1, for a chain that has tried so many flips.
    pub fn progress(&self, flips: u64) -> f64 {
        let share = match self.length {
            Length::Flips(all) => flips as f64 / all as f64,
            Length::Time { limit: Duration::ZERO, .. } => 1.0,
            Length::Time { began, limit } => began.elapsed().div_duration_f64(limit),
        };
        share.min(1.0)
    }

    /// Which cooling the run is in, from 0.
    pub fn cooling(&self, progress: f64) -> u64 {
        ((progress * self.coolings as f64) as u64).min(self.coolings - 1)
    }

    pub fn temperature(&self, progress: f64) -> f32 {
        let share_of_cooling = progress * self.coolings as f64 - self.cooling(progress) as f64;
        self.hottest + (self.coldest - self.hottest) * share_of_cooling as f32
    }
}

/// About how many flips an ordinary core tries in this time. It is a guess that uses no clock.
fn flips_in(time: Duration, squares: usize) -> u64 {
    let nanoseconds_for_each = 40.0 + squares as f64 / 12.0;
    (time.as_secs_f64() * 1e9 / nanoseconds_for_each) as u64
}
