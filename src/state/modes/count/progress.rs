//! How far a calculation is, and how long it still needs.

use std::time::Duration;

use super::words::roughly;
use crate::words::duration;

/// The pace so far says little until this share of the work is done, and this much time has passed.
const LEAST_DONE: f32 = 0.03;
const LEAST_ELAPSED: Duration = Duration::from_secs(2);

/// Where a calculation stands.
#[derive(Clone, Copy)]
pub struct CountProgress {
    /// From 0 to 1.
    pub done: f32,
    pub elapsed: Duration,
}

impl CountProgress {
    /// The share that is done. Work that is still going on never says 100%.
    pub fn per_cent(self) -> String {
        format!("{}%", (100.0 * self.done).floor().min(99.0))
    }

    /// The share that is done, and the time left once the pace is known.
    pub fn in_words(self) -> String {
        let time = match self.seconds_left() {
            None => format!("{} so far", duration(self.elapsed)),
            Some(..3.0) => "nearly done".to_owned(),
            Some(seconds) => format!("{} left", roughly(seconds)),
        };
        format!("{} · {time}", self.per_cent())
    }

    /// It goes by the pace so far, since the forecast knows nothing of this machine or its load.
    fn seconds_left(self) -> Option<f64> {
        if self.done < LEAST_DONE || self.elapsed < LEAST_ELAPSED {
            return None;
        }
        let done = f64::from(self.done);
        Some(self.elapsed.as_secs_f64() * (1.0 - done) / done)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_pace_once_there_is_one() {
        let words = |done, seconds| CountProgress { done, elapsed: Duration::from_secs(seconds) }.in_words();
        assert_eq!(words(0.0, 5), "0% · 5.0 s so far");
        assert_eq!(words(0.5, 1), "50% · 1.0 s so far");
        assert_eq!(words(0.25, 10), "25% · about 30 seconds left");
        assert_eq!(words(0.25, 100), "25% · about 5 minutes left");
        assert_eq!(words(1.0, 45), "99% · nearly done");
    }
}
