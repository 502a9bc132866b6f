//! The solver thread: it runs a strategy or watches a program, and sends its steps in batches.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::timeline::{Batch, Walk};
use crate::board::{Rotation, Size};
use crate::job::{Job, Outbox, Waker};
use crate::program::{self, Diagnosis, Request, Viewer};
use crate::solve::{Method, Observer, Outcome, Problem, Reason, Report, SolveError, Step};
use crate::stop::{Stopped, Watch};
use crate::tour::{Tour, Trail};

/// A slow strategy sends what it has this often, even if that is no full batch.
const FLUSH_INTERVAL: Duration = Duration::from_millis(40);

/// A message from the solver.
pub enum Update {
    /// Theory rules a tour out, but the strategy runs all the same.
    Obstacle(Reason),
    /// Room for the knight's path, made here because a huge one takes longer than a frame.
    Trail(Trail),
    Steps(Batch),
    /// The tour was built, so the knight still has to walk it.
    Walk((Walk, Trail)),
    /// The result, with the time spent on solving and not on waiting.
    Done(Result<Report, SolveError>, Duration),
    /// How a program is doing. The last has its ending.
    Diagnosis(Box<Diagnosis>),
}

pub fn spawn(problem: Problem, method: Method, waker: &Waker) -> Job<Update> {
    Job::spawn(waker, move |outbox| {
        let began = Instant::now();
        let mut recorder = Recorder::new(outbox, problem.board().size());
        let result = method.observe(&problem, &mut recorder, |recorder, reason| {
            let _ = recorder.outbox.send(Update::Obstacle(reason.clone()));
        });
        recorder.flush()?;
        let time = began.elapsed().saturating_sub(recorder.waited);
        if let Ok(Report { outcome: Outcome::Found(tour), .. }) = &result
            && !recorder.walked
        {
            let walk = Walk::prepare(tour.clone(), problem.symmetry(), outbox)?;
            outbox.send(Update::Walk(walk))?;
        }
        Ok(outbox.send(Update::Done(result, time))?)
    })
}

/// The program is held for as long as `is_paused` is set.
pub fn watch(request: Request, is_paused: Arc<AtomicBool>, waker: &Waker) -> Job<Update> {
    Job::spawn(waker, move |outbox| {
        let mut recorder = Recorder { is_paused, ..Recorder::new(outbox, request.problem.board().size()) };
        let diagnosis = program::watch(&request, &mut recorder)?;
        Ok(recorder.news(&diagnosis)?)
    })
}

/// Readies a known path to be walked. On a huge board that takes most of a second.
pub fn lay_out(tour: Tour, rotation: Option<Rotation>, waker: &Waker) -> Job<Update> {
    Job::spawn(waker, move |outbox| {
        let walk = Walk::prepare(tour, rotation, outbox)?;
        Ok(outbox.send(Update::Walk(walk))?)
    })
}

struct Recorder<'a> {
    outbox: &'a mut Outbox<Update>,
    size: Size,
    batch: Batch,
    last_sent: Instant,
    waited: Duration,
    walked: bool,
    is_paused: Arc<AtomicBool>,
}

impl<'a> Recorder<'a> {
    fn new(outbox: &'a mut Outbox<Update>, size: Size) -> Self {
        Self {
            outbox,
            size,
            batch: Batch::default(),
            last_sent: Instant::now(),
            waited: Duration::ZERO,
            walked: false,
            is_paused: Arc::default(),
        }
    }

    fn begin_walking(&mut self) -> Result<(), Stopped> {
        let before = Instant::now();
        let trail = Trail::resident(self.size, self.outbox)?;
        self.outbox.send(Update::Trail(trail))?;
        self.waited += before.elapsed();
        self.walked = true;
        Ok(())
    }

    fn flush(&mut self) -> Result<(), Stopped> {
        let before = Instant::now();
        if self.batch.len() > 0 {
            self.outbox.send(Update::Steps(std::mem::take(&mut self.batch)))?;
        }
        self.last_sent = Instant::now();
        self.waited += self.last_sent - before;
        Ok(())
    }
}

impl Watch for Recorder<'_> {
    fn check(&mut self) -> Result<(), Stopped> {
        if self.last_sent.elapsed() >= FLUSH_INTERVAL {
            self.flush()?;
        }
        self.outbox.check()
    }
}

impl Viewer for Recorder<'_> {
    fn news(&mut self, diagnosis: &Diagnosis) -> Result<(), Stopped> {
        self.flush()?;
        self.outbox.send(Update::Diagnosis(Box::new(diagnosis.clone())))
    }

    fn is_paused(&self) -> bool {
        self.is_paused.load(Ordering::Relaxed)
    }
}

impl Observer for Recorder<'_> {
    #[inline]
    fn step(&mut self, step: Step) -> Result<(), Stopped> {
        if matches!(step, Step::Start(_) | Step::Anneal(_)) && !self.walked {
            self.begin_walking()?;
        }
        self.batch.push(step);
        if self.batch.is_full() { self.flush() } else { Ok(()) }
    }
}
