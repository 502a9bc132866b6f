//! One search, or one opened path, and its playback.

use std::time::{Duration, Instant};

use super::solver::{self, Update};
use super::timeline::{Timeline, Walk};
use crate::board::Size;
use crate::job::{Job, Waker};
use crate::solve::{Method, Problem, Reason, Report};
use crate::tour::{Tour, Trail};

/// How far the recording runs ahead of what is shown. Short searches thus know their length.
const LOOKAHEAD: u64 = 10_000;

/// How a run ends.
pub enum Ending {
    Searched(Report),
    /// The path came from a file.
    Opened(Tour),
    Stopped,
    Failed(String),
}

/// What the user can do with playback.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transport {
    PlayOrPause,
    Back,
    Forward,
    /// To this step, or as near as there is.
    Jump(u64),
    Stop,
}

impl Transport {
    pub const HOME: Self = Self::Jump(1);
    pub const END: Self = Self::Jump(u64::MAX);
}

/// Steps as they arrive, a place among them, and how they end.
pub struct Run {
    /// What is being searched for and how, unless the path came from a file.
    pub search: Option<(Problem, Method)>,
    pub timeline: Timeline,
    pub obstacle: Option<Reason>,
    /// Time spent playing, and the solver's own time once it is done.
    pub elapsed: Duration,
    pub solver_time: Option<Duration>,
    job: Option<Job<Update>>,
    ending: Option<Ending>,
    playing: bool,
    /// The step that the cursor is on its way to.
    target: u64,
    /// The part of a step that playing has earned, but not yet taken.
    credit: f64,
    /// Whether there is work left that the last deadline cut short.
    behind: bool,
}

impl Run {
    pub fn search(problem: Problem, method: Method, playing: bool, waker: &Waker) -> Self {
        let job = solver::spawn(problem.clone(), method, waker);
        Self { job: Some(job), playing, ..Self::blank(problem.board().size(), Some((problem, method))) }
    }

    /// A run that stands at the end of a known path.
    pub fn replay(tour: Tour, walk: (Walk, Trail)) -> Self {
        let mut run = Self::blank(tour.board().size(), None);
        run.timeline.append_walk(walk);
        run.target = run.timeline.last();
        run.timeline.seek(run.target, Instant::now());
        Self { ending: Some(Ending::Opened(tour)), ..run }
    }

    fn blank(size: Size, search: Option<(Problem, Method)>) -> Self {
        Self {
            search,
            timeline: Timeline::new(size),
            obstacle: None,
            elapsed: Duration::ZERO,
            solver_time: None,
            job: None,
            ending: None,
            playing: false,
            target: 1,
            credit: 0.0,
            behind: false,
        }
    }

    /// Whether the board is changing, or waiting for steps that it should already show.
    pub fn is_busy(&self) -> bool {
        self.playing || self.behind || (self.job.is_some() && self.timeline.cursor() < self.target)
    }

    /// How the run ends, as soon as that is known.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// How the run ended, if the board is showing its last step.
    pub fn ending_shown(&self) -> Option<&Ending> {
        self.ending().filter(|_| self.timeline.cursor() == self.timeline.last())
    }

    /// A run can be stopped until its end has been seen.
    pub fn can_stop(&self) -> bool {
        self.ending.is_none() || self.timeline.furthest() < self.timeline.last()
    }

    pub fn control(&mut self, transport: Transport) {
        let was_playing = std::mem::take(&mut self.playing);
        let cursor = self.timeline.cursor();
        self.target = match transport {
            Transport::PlayOrPause => {
                // Pausing also calls off a long jump.
                self.playing = !was_playing && !self.is_busy();
                self.credit = 0.5;
                if self.playing && self.ending_shown().is_some() { 1 } else { cursor }
            }
            Transport::Back => cursor.saturating_sub(1),
            Transport::Forward => cursor + 1,
            Transport::Jump(step) => step,
            Transport::Stop if self.can_stop() => {
                (self.job, self.ending) = (None, Some(Ending::Stopped));
                self.timeline.cut();
                self.timeline.last()
            }
            Transport::Stop => cursor,
        }
        .max(1);
    }

    /// Lets `time` pass at `rate` steps a second, working until `deadline` at the latest.
    pub fn advance(&mut self, time: Duration, rate: f64, deadline: Instant) {
        if self.is_busy() {
            self.elapsed += if self.can_stop() { time } else { Duration::ZERO };
        }
        if self.playing && self.target >= self.timeline.cursor() {
            self.credit += if rate.is_finite() { rate * time.as_secs_f64() } else { 1e18 };
            self.target = (self.timeline.cursor() + self.credit as u64).max(1);
            self.credit = self.credit.fract();
        }
        self.pursue(deadline);
    }

    /// Takes in updates and moves the cursor, by turns, so that neither outruns the memory limit.
    fn pursue(&mut self, deadline: Instant) {
        loop {
            self.behind = !self.timeline.seek(self.target, deadline);
            if self.behind || self.timeline.last() > self.target.saturating_add(LOOKAHEAD) {
                break;
            }
            let Some(update) = self.job.as_ref().and_then(Job::poll) else { break };
            match update {
                Ok(Update::Obstacle(reason)) => self.obstacle = Some(reason),
                Ok(Update::Trail(trail)) => self.timeline.use_trail(trail),
                Ok(Update::Steps(batch)) => self.timeline.append(batch),
                Ok(Update::Walk(walk)) => self.timeline.append_walk(walk),
                Ok(Update::Done(result, time)) => {
                    self.solver_time = Some(time);
                    self.finish(
                        result.map_or_else(|error| Ending::Failed(error.to_string()), Ending::Searched),
                    );
                }
                Err(crash) => self.finish(Ending::Failed(crash.to_string())),
            }
            if Instant::now() >= deadline {
                self.behind = true;
                break;
            }
        }
        if !self.behind && (self.job.is_none() || self.target < self.timeline.first()) {
            self.target = self.timeline.cursor();
        }
        self.playing &= self.behind || self.ending_shown().is_none();
    }

    fn finish(&mut self, ending: Ending) {
        (self.job, self.ending) = (None, Some(ending));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::tests::no_waker;

    #[test]
    fn a_panic_in_the_solver_ends_the_run_with_an_error() {
        let job = Job::spawn(&no_waker(), |_| panic!("the knight fell off"));
        let mut run = Run { job: Some(job), playing: true, ..Run::blank(Size::CHESS, None) };
        while run.is_busy() {
            run.advance(Duration::from_millis(1), 8.0, Instant::now() + Duration::from_millis(5));
        }
        assert!(
            matches!(run.ending_shown(), Some(Ending::Failed(why)) if why.ends_with("the knight fell off"))
        );
    }
}
