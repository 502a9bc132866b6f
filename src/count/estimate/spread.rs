//! The mean of the swarms, and what their spread says about it.

/// An interval needs swarms that are worth this many equal ones.
const FEWEST_EFFECTIVE: f64 = 10.0;

/// Running sums over the swarms.
#[derive(Default)]
pub struct Spread {
    pub swarms: u64,
    /// How many of them finished a tour.
    pub survivors: u64,
    /// Counts outgrow floating point, so the sums are of counts divided by e to this power.
    /// The first survivor sets it.
    pub log_scale: f64,
    sum: f64,
    sum_of_squares: f64,
    sum_of_logs: f64,
    sum_of_squared_logs: f64,
}

impl Spread {
    /// Takes in a swarm's estimate, by its logarithm, and returns it scaled.
    pub fn add(&mut self, log_count: f64) -> f64 {
        self.swarms += 1;
        let found_a_tour = log_count.is_finite();
        if !found_a_tour {
            return 0.0;
        }
        if self.survivors == 0 {
            self.log_scale = log_count;
        }
        self.survivors += 1;
        let log = log_count - self.log_scale;
        let count = log.exp();
        self.sum += count;
        self.sum_of_squares += count * count;
        self.sum_of_logs += log;
        self.sum_of_squared_logs += log * log;
        count
    }

    /// The scaled mean.
    pub fn mean(&self) -> f64 {
        self.sum / self.swarms as f64
    }

    /// Half the width of the 95% interval, as a share of the mean, if it can be trusted.
    pub fn error(&self) -> Option<f64> {
        if self.survivors == 0 || self.effective_swarms() < FEWEST_EFFECTIVE {
            return None;
        }
        let swarms = self.swarms as f64;
        let mean = self.mean();
        let mean_square = self.sum_of_squares / swarms;
        let variance = (mean_square - mean * mean).max(0.0) * swarms / (swarms - 1.0);
        let standard_error = (variance / swarms).sqrt();
        // The 97.5% point of Student's t distribution, to first order.
        let t = 1.96 + 2.4 / (swarms - 1.0);
        Some(t * standard_error / mean)
    }

    /// How many equal swarms these are worth. If few carry the sum, a far larger one may be yet to come.
    fn effective_swarms(&self) -> f64 {
        // Kish's effective sample size: 1 if one swarm has it all, and their number if all are equal.
        let seen = self.sum * self.sum / self.sum_of_squares;

        // That looks too good until a rare, large swarm comes. The logarithms warn of it beforehand:
        // this is what the same measure tends to if they are normally distributed.
        let survivors = self.survivors as f64;
        let mean_log = self.sum_of_logs / survivors;
        let log_variance = self.sum_of_squared_logs / survivors - mean_log * mean_log;
        let expected = survivors * (-log_variance).exp();
        seen.min(expected)
    }
}
