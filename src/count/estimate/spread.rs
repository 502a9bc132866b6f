//! The mean of the swarms, and what their spread says about it.
//!
//! Logarithms and powers come from libm, since the system's differ between platforms.

/// A mean is trusted if the swarms are worth this many equal ones, and its error is no more than this.
/// Swarms are skewed, so a wider interval is too low more often than it says.
const FEWEST_EFFECTIVE: f64 = 30.0;
const MOST_ERROR: f64 = 0.2;
/// Swarms that all agree are still samples, and not a proof.
const LEAST_ERROR: f64 = 1e-6;

/// Running sums over the swarms.
#[derive(Default)]
pub struct Spread {
    pub swarms: u64,
    /// How many of them finished a tour.
    survivors: u64,
    /// Counts outgrow floating point, so the sums are of counts divided by e to this power.
    /// The first survivor sets it.
    log_scale: f64,
    sum: f64,
    sum_of_squares: f64,
    sum_of_logs: f64,
    sum_of_squared_logs: f64,
}

/// A mean that can be trusted.
#[derive(Clone, Copy)]
pub struct Mean {
    /// Its natural logarithm.
    pub log: f64,
    /// Half the width of its 95% interval, as a share of it.
    pub error: f64,
}

impl Spread {
    /// Takes in a swarm's estimate, by its logarithm.
    pub fn add(&mut self, log_count: f64) {
        self.swarms += 1;
        let found_a_tour = log_count.is_finite();
        if !found_a_tour {
            return;
        }
        if self.survivors == 0 {
            self.log_scale = log_count;
        }
        self.survivors += 1;
        let log = log_count - self.log_scale;
        let count = libm::exp(log);
        self.sum += count;
        self.sum_of_squares += count * count;
        self.sum_of_logs += log;
        self.sum_of_squared_logs += log * log;
    }

    /// The mean, unless the swarms are too few or too uneven for its interval to hold.
    pub fn mean(&self) -> Option<Mean> {
        if self.survivors == 0 || self.effective_swarms() < FEWEST_EFFECTIVE {
            return None;
        }
        let swarms = self.swarms as f64;
        let mean = self.sum / swarms;
        let mean_square = self.sum_of_squares / swarms;
        let variance = (mean_square - mean * mean).max(0.0) * swarms / (swarms - 1.0);
        let standard_error = (variance / swarms).sqrt();
        // The 97.5% point of Student's t distribution, to first order.
        let t = 1.96 + 2.4 / (swarms - 1.0);
        let error = (t * standard_error / mean).max(LEAST_ERROR);
        if error > MOST_ERROR {
            return None;
        }
        Some(Mean { log: libm::log(mean) + self.log_scale, error })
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
        let expected = survivors * libm::exp(-log_variance);
        seen.min(expected)
    }
}
