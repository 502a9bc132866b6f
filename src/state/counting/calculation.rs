//! The work that Count does on other threads.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::board::Square;
use crate::count::{
    BYTES_PER_THREAD, BigUint, CountError, CountMethod, Estimate, Estimator, Forecast, Journal, Limits,
    MOST_MAPPED, QUICK_BYTES, QUICK_SECONDS, Question, Tours, Workers,
};
use crate::job::Outbox;
use crate::stop::{Stopped, Watch};
use crate::words::roughly;

/// An estimate goes on tightening for this long.
const ESTIMATING_TIME: Duration = Duration::from_secs(60);
/// A figure that changed more often than this could not be read.
const TIME_BETWEEN_ESTIMATES: Duration = Duration::from_millis(300);
/// In place of the time of a count that went on from its journal.
pub const UNKNOWN_TIME: Duration = Duration::ZERO;

/// A piece of counting that can be asked for.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Calculation {
    Total,
    BySquare,
    Estimate,
}

/// What the exact counts would take on this machine.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Costs {
    pub total_seconds: f64,
    pub total_bytes: f64,
    #[serde(default)]
    pub disk_bytes: f64,
    /// `None` if the squares are not counted one by one, or cannot be.
    pub by_square_seconds: Option<f64>,
}

impl Costs {
    /// How long a calculation should take, if it can be made.
    pub fn seconds(self, calculation: Calculation) -> Option<f64> {
        match calculation {
            Calculation::Total => Some(self.total_seconds),
            Calculation::BySquare => self.by_square_seconds,
            Calculation::Estimate => Some(ESTIMATING_TIME.as_secs_f64()),
        }
    }

    /// What a calculation will take: `about 45 seconds, 2.7 GB of RAM`.
    pub fn in_words(self, calculation: Calculation) -> String {
        let seconds = self.seconds(calculation).unwrap_or_default();
        // Each square takes about as much room as the total.
        let forecast =
            Forecast { bytes: self.total_bytes, disk_bytes: self.disk_bytes, ..Forecast::default() };
        format!("{}, {}", roughly(seconds), forecast.room_in_words())
    }

    /// Whether a calculation takes so little that it can begin by itself.
    pub fn is_quick(self, calculation: Calculation) -> bool {
        let is_short = self.seconds(calculation).is_some_and(|seconds| seconds <= QUICK_SECONDS);
        is_short && self.total_bytes <= QUICK_BYTES
    }
}

/// News from the work.
pub enum Update {
    Costs(Result<Costs, CountError>),
    Total(BigUint, Duration),
    Squares(Vec<Square>, BigUint),
    /// `None` while no estimate can be trusted. New samples can discredit an earlier one.
    Estimate(Option<Estimate>),
    Done(Result<(), CountError>),
}

/// The forecast for a question, or why it is out of reach.
pub fn costs(question: &Question) -> Result<Costs, CountError> {
    let budget = Limits::default().budget();
    let total = question.forecast(budget)?;
    let by_square = if question.tours == Tours::All { question.forecast_by_square(budget) } else { None };
    Ok(Costs {
        total_seconds: total.seconds / cores(),
        // A count that would need more than its budget is held to it.
        total_bytes: (total.bytes + BYTES_PER_THREAD as f64 * cores()).min(budget as f64),
        disk_bytes: total.disk_bytes,
        by_square_seconds: by_square.map(|forecast| forecast.seconds / cores()),
    })
}

fn cores() -> f64 {
    std::thread::available_parallelism().map_or(1.0, |cores| cores.get() as f64)
}

impl Calculation {
    /// Does the work on every core, and sends its results as they come.
    pub fn run(
        self,
        question: &Question,
        journal: Option<&Journal>,
        outbox: &Outbox<Update>,
    ) -> Result<(), CountError> {
        let count = |question: &Question, workers: &Workers| match journal {
            Some(journal) => journal.count(question, workers),
            None => CountMethod::Auto.count(question, workers),
        };
        let mut watch = Rising { outbox: outbox.clone(), done: 0.0 };
        Limits::default().run(&mut watch, |workers| match self {
            Self::Total => {
                let is_resumed = match journal {
                    Some(journal) => journal.standing(std::slice::from_ref(question))?.finished > 0,
                    None => false,
                };
                let began = Instant::now();
                let total = count(question, workers)?;
                send_total(question, total, if is_resumed { UNKNOWN_TIME } else { began.elapsed() }, outbox)
            }
            Self::BySquare => {
                let send = |squares, count| outbox.send(Update::Squares(squares, count));
                question.count_by_square(count, workers, send)
            }
            Self::Estimate => estimate(question, workers, outbox),
        })
    }
}

/// Passes on the most progress that any thread has reported.
struct Rising {
    outbox: Outbox<Update>,
    done: f32,
}

impl Watch for Rising {
    fn check(&mut self) -> Result<(), Stopped> {
        self.outbox.check()
    }

    fn progress(&mut self, done: f32) -> Result<(), Stopped> {
        self.done = self.done.max(done);
        self.outbox.progress(self.done)
    }
}

fn send_total(
    question: &Question,
    total: BigUint,
    time: Duration,
    outbox: &Outbox<Update>,
) -> Result<(), CountError> {
    if question.tours == Tours::Closed && question.board.size().area() <= MOST_MAPPED {
        // Every closed tour passes through every square.
        outbox.send(Update::Squares(question.board.squares().collect(), total.clone()))?;
    }
    outbox.send(Update::Total(total, time))?;
    Ok(())
}

fn estimate(question: &Question, workers: &Workers, outbox: &Outbox<Update>) -> Result<(), CountError> {
    let began = Instant::now();
    let mut next_due = Duration::ZERO;
    let result = Estimator::sample_while(question, 0, workers, |estimator| {
        if began.elapsed() >= next_due {
            next_due = began.elapsed() + TIME_BETWEEN_ESTIMATES;
            // If nobody is listening, the watch stops the next round.
            let _ = outbox.send(Update::Estimate(estimator.latest.clone()));
        }
        began.elapsed() < ESTIMATING_TIME
    });
    outbox.send(Update::Estimate(result.clone().ok()))?;
    result?;
    Ok(())
}
