//! One search, one run of a program, or one opened path, and its playback.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::recorder::{self, Update};
use super::timeline::Timeline;
use super::{Playback, StepClock, Transport};
use crate::board::{Rotation, Size};
use crate::job::{Job, Waker};
use crate::program::{self, Diagnosis, Request};
use crate::solve::{Approach, Method, Outcome, Problem, Reason, Report, Snapshot, Step};
use crate::stop::unwatched;
use crate::tour::{Tour, Trail};

/// How far the recording runs ahead of what is shown. Short searches thus know their length.
const LOOKAHEAD: u64 = 10_000;
/// A program runs much further ahead, so that its diagnosis need not wait for the playback.
const PROGRAM_LOOKAHEAD: u64 = 20_000_000;

/// How a run ends.
#[derive(Clone)]
pub enum Ending {
    Searched(Report),
    /// The path came from a file.
    Opened(Tour),
    /// The trace of a program has ended. Its diagnosis says how.
    Watched,
    Stopped,
    Failed(String),
}

/// Where the cursor is heading. That may lie beyond the steps that have arrived.
#[derive(Clone, Copy)]
enum Target {
    Step(u64),
    Placement(u64),
    DeadEndAfter(u64),
    TourAfter(u64),
}

/// A program that is being watched.
#[derive(Clone)]
struct Watched {
    diagnosis: Diagnosis,
    is_paused: Arc<AtomicBool>,
}

/// Steps as they arrive, a place among them, and how they end.
pub struct Run {
    /// What is being searched for and how, if one of our strategies is at work.
    pub search: Option<(Problem, Method)>,
    program: Option<Watched>,
    pub timeline: Timeline,
    pub obstacle: Option<Reason>,
    /// Time spent playing, and the solver's own time once it is done.
    pub elapsed: Duration,
    pub solver_time: Option<Duration>,
    job: Job<Update>,
    ending: Option<Ending>,
    /// The best tour that annealing had shown when it was stopped.
    best_when_stopped: Option<(Tour, Trail)>,
    playing: bool,
    /// Empty when the cursor has arrived.
    target: Option<Target>,
    step_clock: StepClock,
}

impl Run {
    pub fn search(problem: Problem, method: Method, playing: bool, waker: &Waker) -> Self {
        let job = recorder::spawn(problem.clone(), method, waker);
        let size = problem.board().size();
        Self { job, playing, ..Self::blank(size, Some((problem, method))) }
    }

    pub fn watch(request: Request, playing: bool, waker: &Waker) -> Self {
        let diagnosis = Diagnosis::new(request.problem.clone(), request.program.language());
        let watched = Watched { diagnosis, is_paused: Arc::default() };
        let blank = Self::blank(request.problem.board().size(), None);
        let job = recorder::watch(request, watched.is_paused.clone(), waker);
        Self { job, playing, program: Some(watched), ..blank }
    }

    /// A run that goes to the end of a known path, as soon as that is laid out.
    pub fn replay(tour: Tour, rotation: Option<Rotation>, waker: &Waker) -> Self {
        Self {
            job: recorder::lay_out(tour.clone(), rotation, waker),
            target: Some(Target::Step(u64::MAX)),
            ending: Some(Ending::Opened(tour.clone())),
            ..Self::blank(tour.board().size(), None)
        }
    }

    fn blank(size: Size, search: Option<(Problem, Method)>) -> Self {
        Self {
            search,
            program: None,
            timeline: Timeline::new(size),
            obstacle: None,
            elapsed: Duration::ZERO,
            solver_time: None,
            job: Job::default(),
            ending: None,
            best_when_stopped: None,
            playing: false,
            target: Some(Target::Step(1)),
            step_clock: StepClock::default(),
        }
    }

    /// A copy of the steps that have arrived, at rest. No more will come to it.
    pub fn recording(&self) -> Self {
        Self {
            search: self.search.clone(),
            program: self.program.clone().map(|watched| Watched { is_paused: Arc::default(), ..watched }),
            timeline: self.timeline.clone(),
            obstacle: self.obstacle.clone(),
            job: Job::default(),
            ending: self.ending.clone(),
            best_when_stopped: self.best_when_stopped.clone(),
            playing: false,
            target: None,
            ..*self
        }
    }

    /// How the program is doing, if the steps are a program's.
    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        Some(&self.program.as_ref()?.diagnosis)
    }

    /// What a strategy or a program is searching for.
    pub fn problem(&self) -> Option<&Problem> {
        match &self.search {
            Some((problem, _)) => Some(problem),
            None => Some(&self.diagnosis()?.problem),
        }
    }

    /// Holds a program while it is paused or out of view, and lets it go on otherwise.
    pub fn hold_if_paused(&self, is_shown: bool) {
        if let Some(watched) = &self.program {
            watched.is_paused.store(!is_shown || !self.is_busy(), Ordering::Relaxed);
        }
    }

    /// Whether the board is changing, or waiting for steps that it should already show.
    pub fn is_busy(&self) -> bool {
        self.playing || self.target.is_some()
    }

    /// Whether steps follow each other by themselves.
    pub fn is_playing(&self) -> bool {
        self.playing
    }

    /// How the run ends, as soon as that is known.
    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// How the run ended, if the board is showing its last step.
    pub fn ending_shown(&self) -> Option<&Ending> {
        let is_at_last_step = !self.job.is_running() && self.timeline.cursor() == self.timeline.last();
        if is_at_last_step { self.ending() } else { None }
    }

    /// The complete tour that the run comes to, as soon as that is known.
    pub fn tour(&self) -> Option<&Tour> {
        match self.ending()? {
            Ending::Searched(Report { outcome: Outcome::Found(tour), .. }) => Some(tour),
            Ending::Opened(tour) if tour.is_complete() => Some(tour),
            Ending::Stopped => Some(&self.best_when_stopped.as_ref()?.0),
            Ending::Searched(_) | Ending::Opened(_) | Ending::Watched | Ending::Failed(_) => None,
        }
    }

    /// How annealing stands at the present step.
    pub fn annealing(&self) -> Option<&Snapshot> {
        self.timeline.position().annealing.as_deref()
    }

    /// The path on the board. Annealing that was stopped ends with its best tour.
    pub fn trail(&self) -> &Trail {
        match &self.best_when_stopped {
            Some((_, trail)) if self.is_stopped() => trail,
            _ => &self.timeline.position().trail,
        }
    }

    /// The symmetry that the path is drawn with.
    pub fn rotation(&self) -> Option<Rotation> {
        if self.annealing().is_some() { self.goal().symmetry } else { self.timeline.rotation() }
    }

    pub fn has_been_stopped(&self) -> bool {
        matches!(self.ending, Some(Ending::Stopped))
    }

    /// Whether the board shows where the user stopped the search.
    pub fn is_stopped(&self) -> bool {
        matches!(self.ending_shown(), Some(Ending::Stopped))
    }

    /// A search can be stopped until its end has been seen, and a program until it has ended.
    pub fn can_stop(&self) -> bool {
        if self.program.is_some() {
            return self.ending.is_none();
        }
        self.search.is_some() && (self.ending.is_none() || self.timeline.furthest() < self.timeline.last())
    }

    pub fn playback(&self) -> Playback {
        let now = self.timeline.cursor();
        let approach = self.strategy().map(|strategy| strategy.about().approach);
        Playback {
            unit: "Step",
            now,
            first: self.timeline.first().max(1),
            last: self.timeline.last(),
            complete: self.ending.is_some(),
            busy: self.is_busy(),
            is_leaping: matches!(self.target, Some(Target::Step(step)) if step.abs_diff(now) > LOOKAHEAD),
            can_stop: self.can_stop(),
            was_stopped: self.has_been_stopped(),
            has_dead_ends: approach == Some(Approach::Walks) || self.program.is_some(),
            can_be_sampled: self.annealing().is_some(),
            has_tours: self.method().is_some_and(|method| method.finds_all())
                || self.diagnosis().is_some_and(|diagnosis| diagnosis.tours > 1),
        }
    }

    pub fn control(&mut self, transport: Transport) {
        if transport == Transport::PlayOrPause && self.timeline.cursor() == 0 && self.job.is_running() {
            // There is no step to pause on yet.
            self.playing = !self.playing;
            return;
        }
        // Keys can come faster than frames, so a step counts from where the last one was heading.
        let here = match self.target {
            Some(Target::Step(step)) if step.abs_diff(self.timeline.cursor()) < LOOKAHEAD => step,
            _ => self.timeline.cursor(),
        };
        self.playing = transport == Transport::PlayOrPause && !self.is_busy();
        let to_step = |step: u64| Some(Target::Step(step.max(1)));
        self.target = match transport {
            Transport::PlayOrPause if self.playing && self.ending_shown().is_some() => to_step(1),
            Transport::Back => to_step(here.saturating_sub(1)),
            Transport::Forward => to_step(here + 1),
            Transport::Jump(step) => to_step(step),
            Transport::PreviousDeadEnd => to_step(self.timeline.previous_dead_end(here).unwrap_or(here)),
            Transport::NextDeadEnd => Some(Target::DeadEndAfter(here)),
            Transport::PreviousTour => to_step(self.timeline.previous_tour(here).unwrap_or(here)),
            Transport::NextTour if self.playback().has_tours => Some(Target::TourAfter(here)),
            Transport::NextTour => to_step(here),
            // A program's steps are all kept, since its diagnosis may speak of one that is still ahead.
            Transport::Stop
                if self.can_stop()
                    && let Some(watched) = &mut self.program =>
            {
                watched.diagnosis.ending = Some(program::Ending::Stopped);
                self.finish(Ending::Stopped);
                None
            }
            Transport::Stop if self.can_stop() => {
                self.finish(Ending::Stopped);
                self.timeline.cut();
                if let Some(Step::Anneal(snapshot)) = self.timeline.step(self.timeline.last()) {
                    let trail = unwatched(|watch| Trail::of(&snapshot.best, watch));
                    self.best_when_stopped = Some((snapshot.best.clone(), trail));
                }
                to_step(self.timeline.last())
            }
            // Pausing also calls off a long jump.
            Transport::PlayOrPause | Transport::Stop => None,
        };
    }

    /// Heads for the step that makes this placement, or for the end if there is no later one.
    pub fn aim_at_placement(&mut self, count: u64) {
        self.target = Some(Target::Placement(count));
    }

    /// Lets `time` pass at `rate` steps a second, working until `deadline` at the latest.
    pub fn advance(&mut self, time: Duration, rate: f64, deadline: Instant) {
        if self.is_busy() && self.can_stop() {
            self.elapsed += time;
        }
        let cursor = self.timeline.cursor();
        let is_going_back = matches!(self.target, Some(Target::Step(step)) if step < cursor);
        if self.playing && !is_going_back {
            let due = self.step_clock.steps_due(time, rate);
            self.target = Some(Target::Step(cursor.saturating_add(due).max(1)));
        }
        self.pursue(deadline);
        if self.target.is_none() && self.ending_shown().is_some() {
            self.playing = false;
        }
    }

    /// Takes in updates and moves the cursor, by turns, so that neither outruns the memory limit.
    pub fn pursue(&mut self, deadline: Instant) {
        loop {
            let wanted = self.wanted_step();
            if !self.timeline.seek(wanted, deadline) {
                return;
            }
            if wanted <= self.timeline.last() || !self.job.is_running() {
                self.target = None;
            }
            let lookahead = if self.program.is_some() { PROGRAM_LOOKAHEAD } else { LOOKAHEAD };
            let far_enough_ahead = self.timeline.last() > wanted.saturating_add(lookahead);
            let is_out_of_time = self.target.is_some() && Instant::now() >= deadline;
            if far_enough_ahead || is_out_of_time || !self.take_update() {
                return;
            }
        }
    }

    /// The target as a step. One that has not arrived yet counts as beyond all others.
    fn wanted_step(&mut self) -> u64 {
        let timeline = &self.timeline;
        let step = match self.target {
            None => return timeline.cursor(),
            Some(Target::Step(step)) => Some(step),
            Some(Target::Placement(count)) if count < timeline.placements() => {
                Some(timeline.step_of_placement(count))
            }
            Some(Target::Placement(_)) => None,
            Some(Target::DeadEndAfter(step)) => {
                self.target = Some(Target::DeadEndAfter(step.max(timeline.last().saturating_sub(1))));
                timeline.next_dead_end(step)
            }
            Some(Target::TourAfter(step)) => {
                self.target = Some(Target::TourAfter(step.max(timeline.last())));
                timeline.next_tour(step)
            }
        };
        if step.is_some() || !self.job.is_running() {
            self.target = Some(Target::Step(step.unwrap_or(u64::MAX)));
        }
        step.unwrap_or(u64::MAX)
    }

    fn take_update(&mut self) -> bool {
        let Some(update) = self.job.poll() else {
            if let Some(why) = self.job.failure() {
                self.ending = Some(Ending::Failed(why.to_owned()));
                if let Some(watched) = &mut self.program {
                    watched.diagnosis.ending = Some(program::Ending::Refused(why.to_owned()));
                }
            }
            return false;
        };
        match update {
            Update::Obstacle(reason) => self.obstacle = Some(reason),
            Update::Trail(trail) => self.timeline.use_trail(trail),
            Update::Steps(batch) => self.timeline.append(batch),
            Update::Walk(walk) => {
                self.timeline.append_walk(walk);
                // A replay knows its ending from the start, so nothing more will come.
                if self.ending.is_some() {
                    self.job.stop();
                }
            }
            Update::Done(Ok(report), time) => {
                self.solver_time = Some(time);
                self.finish(Ending::Searched(report));
            }
            Update::Done(Err(error), _) => self.finish(Ending::Failed(error.to_string())),
            Update::Diagnosis(diagnosis) => {
                if diagnosis.ending.is_some() {
                    self.finish(Ending::Watched);
                }
                if let Some(watched) = &mut self.program {
                    watched.diagnosis = *diagnosis;
                }
            }
        }
        true
    }

    fn finish(&mut self, ending: Ending) {
        self.job.stop();
        self.ending = Some(ending);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::no_waker;

    #[test]
    fn a_panic_in_the_solver_ends_the_run_with_an_error() {
        let job = Job::spawn(&no_waker(), |_| panic!("the knight fell off"));
        let mut run = Run { job, playing: true, ..Run::blank(Size::CHESS, None) };
        while run.is_busy() {
            run.advance(Duration::from_millis(1), 8.0, Instant::now() + Duration::from_millis(5));
        }
        assert!(
            matches!(run.ending_shown(), Some(Ending::Failed(why)) if why.ends_with("the knight fell off"))
        );
    }
}
