//! A class's programs: read at once, run only when the teacher says so, and marked on other threads.

use std::path::PathBuf;
use std::sync::Arc;

use crate::grade::{self, AnswerKey, Assignment, Gradebook, HandIns, Listener, Sandbox, Update};
use crate::job::{Halt, Job, Outbox, Task, Waker};
use crate::stop::Stopped;

/// The hand-ins, and the sandbox for them or else what to install.
pub struct Ready {
    pub hand_ins: HandIns,
    pub sandbox: Result<Sandbox, String>,
}

pub struct Class {
    pub path: PathBuf,
    reading: Task<Ready>,
    marking: Job<Update>,
    /// It is there as soon as the hand-ins are read. Once marking has begun, it keeps its own assignment.
    pub gradebook: Option<Arc<Gradebook>>,
    pub has_begun: bool,
    was_stopped: bool,
}

impl From<grade::Halt> for Halt {
    fn from(halt: grade::Halt) -> Self {
        match halt {
            grade::Halt::Stopped => Self::Stopped,
            grade::Halt::Refused(why) => Self::Failed(why),
        }
    }
}

impl Listener for Outbox<Update> {
    fn update(&mut self, update: Update) -> Result<(), Stopped> {
        self.send(update)
    }
}

impl Class {
    /// Copies the hand-ins. Nothing of them is run.
    pub fn read(path: PathBuf, waker: &Waker) -> Self {
        let reading = Task::spawn(waker, {
            let path = path.clone();
            move |outbox| Ok(Ready { hand_ins: HandIns::read(&path, outbox)?, sandbox: Sandbox::find() })
        });
        Self { path, reading, marking: Job::default(), gradebook: None, has_begun: false, was_stopped: false }
    }

    pub fn is_a_zip(&self) -> bool {
        self.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
    }

    pub fn ready(&self) -> Option<&Ready> {
        self.reading.result()
    }

    pub fn can_be_marked(&self) -> bool {
        self.ready().is_some_and(|ready| ready.sandbox.is_ok()) && !self.is_working()
    }

    /// Runs every program on every case, in place of any marks so far.
    pub fn mark(&mut self, assignment: Assignment, waker: &Waker) {
        let Some(Ready { hand_ins, sandbox: Ok(sandbox) }) = self.reading.result() else { return };
        let (hand_ins, sandbox) = (hand_ins.clone(), sandbox.clone());
        self.gradebook = Some(Arc::new(Gradebook::new(&assignment, &hand_ins)));
        self.marking = Job::spawn(waker, move |outbox| {
            let key = AnswerKey::of(&assignment, outbox)?;
            Ok(grade::mark_class(&key, &hand_ins, &sandbox, outbox)?)
        });
        self.has_begun = true;
        self.was_stopped = false;
    }

    /// Takes in the news. Until marking begins, the empty table follows the assignment.
    pub fn poll(&mut self, assignment: &Assignment) {
        self.reading.poll();
        let is_current =
            self.gradebook.as_ref().is_some_and(|book| book.assignment.cases == assignment.cases);
        if let Some(ready) = self.reading.result()
            && !self.has_begun
            && !is_current
        {
            self.gradebook = Some(Arc::new(Gradebook::new(assignment, &ready.hand_ins)));
        }
        while let Some(update) = self.marking.poll() {
            if let Some(gradebook) = &mut self.gradebook {
                Arc::make_mut(gradebook).apply(update);
            }
        }
    }

    pub fn stop(&mut self) {
        self.was_stopped |= self.is_working();
        self.reading.stop();
        self.marking.stop();
    }

    pub fn is_working(&self) -> bool {
        self.reading.is_running() || self.is_marking()
    }

    pub fn is_marking(&self) -> bool {
        self.marking.is_running()
    }

    /// Why there are no marks, or not all, as a sentence.
    pub fn trouble(&self) -> Option<&str> {
        if self.was_stopped {
            return Some("You stopped the marking, so not every student has a mark.");
        }
        let no_sandbox = self.ready().and_then(|ready| ready.sandbox.as_ref().err());
        self.reading.failure().or(self.marking.failure()).or(no_sandbox.map(String::as_str))
    }
}
