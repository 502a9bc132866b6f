//! One question: all that is known about it so far, what to work out next, and all that in words.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::calculation::{self, Calculation, Costs, UNKNOWN_TIME, Update};
use super::total::Total;
use crate::board::Square;
use crate::count::{
    BigUint, CountError, Estimate, Estimator, Journal, KnownCount, Origin, Question, RecordedSquares, Tours,
};
use crate::job::{Job, Waker};
use crate::state::{Status, Tone};
use crate::words::{duration, legible, roughly, sentence};

/// The job in progress.
pub struct Running {
    /// With none, the job is working out the costs.
    pub calculation: Option<Calculation>,
    job: Job<Update>,
    began: Instant,
}

/// The results for one question.
pub struct Counts {
    pub question: Question,
    pub costs: Option<Costs>,
    /// The exact count, and how long it took.
    pub total: Option<(BigUint, Duration)>,
    pub known: Option<KnownCount>,
    /// The tours from each square, if those come with the program too.
    pub recorded_squares: Option<RecordedSquares>,
    pub estimate: Option<Estimate>,
    pub by_square: BTreeMap<Square, BigUint>,
    /// Why the last calculation gave no result.
    pub trouble: Option<String>,
    pub running: Option<Running>,
    waker: Waker,
}

impl Counts {
    /// Begins by working out what the count would cost.
    pub fn new(question: Question, waker: &Waker) -> Self {
        let asked = question.clone();
        let job =
            Job::spawn(waker, move |outbox| Ok(outbox.send(Update::Costs(calculation::costs(&asked)))?));
        let running = Running { calculation: None, job, began: Instant::now() };
        Self { running: Some(running), ..Self::blank(question, waker) }
    }

    /// Begins nothing.
    pub fn with_costs(question: Question, costs: Costs, waker: &Waker) -> Self {
        Self { costs: Some(costs), ..Self::blank(question, waker) }
    }

    fn blank(question: Question, waker: &Waker) -> Self {
        Self {
            known: KnownCount::of(&question),
            recorded_squares: RecordedSquares::of(&question),
            question,
            costs: None,
            total: None,
            estimate: None,
            by_square: BTreeMap::new(),
            trouble: None,
            running: None,
            waker: waker.clone(),
        }
    }

    pub fn start(&mut self, calculation: Calculation, journal: Option<Journal>) {
        let question = self.question.clone();
        let job = Job::spawn(&self.waker, move |outbox| {
            Ok(outbox.send(Update::Done(calculation.run(&question, journal.as_ref(), outbox)))?)
        });
        self.running = Some(Running { calculation: Some(calculation), job, began: Instant::now() });
        // Beside an estimate, the reason why there is no exact count still matters.
        if calculation != Calculation::Estimate {
            self.trouble = None;
        }
    }

    /// Stops a calculation. Working out the costs is quick, and goes on.
    pub fn stop(&mut self) {
        let Some(calculation) = self.calculation() else { return };
        self.running = None;
        if calculation != Calculation::Estimate {
            self.trouble = Some("You stopped the count.".to_owned());
        }
    }

    /// An estimate is for watching, and would only slow other work down.
    pub fn stop_estimating(&mut self) {
        if self.is_estimating() {
            self.stop();
        }
    }

    /// Takes in the job's news.
    pub fn poll(&mut self) {
        while let Some(update) = self.running.as_mut().and_then(|running| running.job.poll()) {
            self.take(update);
        }
        if let Some(why) = self.running.as_ref().and_then(|running| running.job.failure()) {
            self.fail(&CountError::OutOfReach(why.to_owned()));
        }
    }

    fn take(&mut self, update: Update) {
        match update {
            Update::Total(total, time) => self.total = Some((total, time)),
            Update::Squares(squares, count) => {
                for square in squares {
                    self.by_square.insert(square, count.clone());
                }
            }
            Update::Estimate(estimate) => self.estimate = estimate,
            Update::Costs(Ok(costs)) => {
                self.costs = Some(costs);
                self.running = None;
                if !self.start_if_quick() {
                    self.start_estimating();
                }
            }
            Update::Done(Ok(())) => {
                self.running = None;
                self.start_if_quick();
            }
            Update::Costs(Err(error)) | Update::Done(Err(error)) => self.fail(&error),
        }
    }

    /// If no exact count could even begin, an estimate takes its place.
    fn fail(&mut self, error: &CountError) {
        let was_costing = self.calculation().is_none();
        self.trouble = Some(sentence(error));
        self.running = None;
        if was_costing {
            self.start_estimating();
        }
    }

    /// Returns whether the next exact count was quick enough to begin.
    fn start_if_quick(&mut self) -> bool {
        let Some((calculation, costs)) = self.next_exact_count() else { return false };
        if costs.is_quick(calculation) {
            self.start(calculation, None);
        }
        self.is_running()
    }

    pub fn start_estimating(&mut self) {
        if self.can_estimate() {
            self.start(Calculation::Estimate, None);
        }
    }

    pub fn can_estimate(&self) -> bool {
        !self.is_running() && self.total.is_none() && Estimator::check(&self.question).is_ok()
    }

    /// The exact count that could begin now: the total, and after that each square. An estimate gives way to it.
    pub fn next_exact_count(&self) -> Option<(Calculation, Costs)> {
        let costs = self.costs?;
        if self.is_running() && !self.is_estimating() {
            return None;
        }
        if self.total.is_none() {
            return Some((Calculation::Total, costs));
        }
        let has_squares_left = self.by_square.len() < self.question.board.square_count();
        if has_squares_left && costs.by_square_seconds.is_some() {
            return Some((Calculation::BySquare, costs));
        }
        None
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub fn calculation(&self) -> Option<Calculation> {
        self.running.as_ref()?.calculation
    }

    pub fn is_estimating(&self) -> bool {
        self.calculation() == Some(Calculation::Estimate)
    }

    /// How far an exact count is. An estimate has no end to be near to.
    pub fn progress(&self) -> Option<CountProgress> {
        let running = self.running.as_ref()?;
        if running.calculation? == Calculation::Estimate {
            return None;
        }
        Some(CountProgress { done: running.job.progress(), elapsed: running.began.elapsed() })
    }

    /// What is counted, in a few words: `closed tours of the 8×8 board`.
    pub fn subject(&self) -> String {
        let tours = if self.question.tours == Tours::Closed { "closed tours" } else { "tours" };
        format!("{tours} of the {}", self.question.board)
    }

    /// Whether the exact total takes too much to begin by itself.
    fn is_long(&self) -> bool {
        self.costs.is_some_and(|costs| !costs.is_quick(Calculation::Total))
    }

    /// The surest number that there is. A known one does not stand in for one that is a moment away.
    pub fn best(&self) -> Option<Total<'_>> {
        if let Some((total, _)) = &self.total {
            return Some(Total::Computed(total));
        }
        let is_a_moment_away = self.is_running() && !self.is_estimating() && !self.is_long();
        if !is_a_moment_away && let Some(known) = &self.known {
            return Some(Total::Known(known));
        }
        self.estimate.as_ref().map(Total::of_estimate)
    }

    /// The headline, if there is a number.
    pub fn figure(&self) -> Option<String> {
        Some(self.best()?.headline(self.question.tours))
    }

    /// What has to go with a count that only this program has made, even if it was made again here.
    pub fn caveat(&self) -> Option<&'static str> {
        let known = self.known.as_ref()?;
        if known.origin == Origin::Recorded { Some(known.source) } else { None }
    }

    /// The number and what it counts, if there is one.
    pub fn in_a_line(&self) -> Option<String> {
        let best = self.best()?;
        let number = best.in_a_sentence(self.question.tours);
        let mut line = match self.question.tours {
            Tours::Closed => format!("The {}: {number}", self.subject()),
            _ => format!("The number of {}: {number}", self.question),
        };
        if let Some(caveat) = self.caveat() {
            line.push_str(&format!(" ({caveat})"));
        } else if let Total::Known(known) = best {
            line.push_str(&format!(" (published: {})", known.source));
        }
        Some(line)
    }

    /// Lines to go under the figure.
    pub fn notes(&self) -> Vec<String> {
        let Some(best) = self.best() else { return Vec::from_iter(self.trouble.clone()) };
        let mut notes = Vec::from_iter(best.walks_from_a_square(self.question.tours).map(sentence));
        let mut sentences = Vec::new();
        match best {
            Total::Computed(_) => {
                if let Some(known) = &self.known {
                    sentences.push(known.to_string());
                }
            }
            Total::Known(known) => {
                sentences.push(match known.origin {
                    Origin::Published => format!("Published in {}.", known.source),
                    Origin::Recorded => sentence(known.source),
                });
                if let Some(estimate) = &self.estimate {
                    sentences.push(format!("Random samples give {}.", Total::of_estimate(estimate).brief()));
                }
            }
            Total::Estimated(estimate) => {
                let (low, high) = (legible(&estimate.low), legible(&estimate.high));
                sentences.push(format!("From random samples: the 95% interval is {low} to {high}."));
            }
        }
        if !sentences.is_empty() {
            notes.push(sentences.join(" "));
        }
        notes.extend(self.trouble.clone());
        notes
    }

    pub fn status(&self) -> Status {
        let what = format!("The number of {}.", self.question);
        if let Some((_, time)) = &self.total {
            let how_long = if *time == UNKNOWN_TIME { "several runs".to_owned() } else { duration(*time) };
            return Status::new(Tone::Success, "Counted", format!("exactly, in {how_long}"), what);
        }
        let is_counting = self.is_running() && !self.is_estimating();
        if !is_counting && let Some(known) = &self.known {
            return Status::new(Tone::Plain, known.origin.heading(), "not counted on this computer", what);
        }
        if self.is_estimating() {
            let facts = match self.estimate {
                Some(_) => "the margin shrinks as you watch",
                None => "no figure can be trusted yet",
            };
            return Status::new(Tone::Warning, "Estimating", facts, what);
        }
        if is_counting {
            let facts = if self.is_long() { "It goes on if you change the board or the tab." } else { "" };
            return Status::new(Tone::Plain, "Counting", facts, what);
        }
        if let Some(estimate) = &self.estimate {
            if estimate.is_exact() {
                return Status::new(Tone::Success, "Counted", "a search shows that there is no tour", what);
            }
            return Status::new(Tone::Warning, "Estimate", "not an exact count", what);
        }
        match self.costs {
            Some(_) => Status::new(Tone::Plain, "Ready to count", "", what),
            None => Status::new(Tone::Refusal, "Out of reach", "", what),
        }
    }
}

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
