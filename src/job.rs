//! Work on another thread: it streams updates, can be cancelled, and its panic becomes an error.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;

use crate::solve::Observer;
use crate::stop::{Stopped, Watch};

/// How many updates may wait unread before the work has to wait too.
const BACKLOG: usize = 256;

/// Tells whoever polls a job that it has news.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// For a caller that polls by itself, with no window to wake.
pub fn no_waker() -> Waker {
    Arc::new(|| {})
}

/// The work broke down.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Something went wrong inside the program: {0}")]
pub struct Crash(String);

impl Crash {
    fn of(panic: &(dyn Any + Send)) -> Self {
        if let Some(text) = panic.downcast_ref::<String>() {
            return Self(text.clone());
        }
        let text = panic.downcast_ref::<&str>().unwrap_or(&"a panic");
        Self(text.to_string())
    }
}

#[derive(Default)]
struct Shared {
    cancelled: AtomicBool,
    /// The bits of an `f32`.
    progress: AtomicU32,
}

/// Running work that sends `U`s. Dropping it cancels the work.
///
/// Each job has a channel of its own, so an update from an old one can never be mistaken for new.
pub struct Job<U> {
    updates: Receiver<Result<U, Crash>>,
    shared: Arc<Shared>,
}

impl<U: Send + 'static> Job<U> {
    /// Starts `work`. What it returns is its last update.
    pub fn spawn(
        waker: &Waker,
        work: impl FnOnce(&mut Outbox<U>) -> Result<U, Stopped> + Send + 'static,
    ) -> Self {
        let (sender, updates) = mpsc::sync_channel(BACKLOG);
        let shared = Arc::<Shared>::default();
        let mut outbox = Outbox { sender: sender.clone(), shared: shared.clone(), waker: waker.clone() };
        let spawned = thread::Builder::new().name("job".to_owned()).spawn(move || {
            let last = match panic::catch_unwind(AssertUnwindSafe(|| work(&mut outbox))) {
                Ok(Ok(update)) => Ok(update),
                Ok(Err(Stopped)) => return,
                Err(panic) => Err(Crash::of(&*panic)),
            };
            let _ = outbox.deliver(last);
        });
        if let Err(error) = spawned {
            let _ = sender.send(Err(Crash(error.to_string())));
        }
        Self { updates, shared }
    }

    /// The next update, if one is waiting.
    pub fn poll(&self) -> Option<Result<U, Crash>> {
        self.updates.try_recv().ok()
    }

    /// Blocks until the next update, and drops it. Only a program that is ending may wait like this.
    pub fn wait(&self) {
        let _ = self.updates.recv();
    }

    /// How much of the work is done, from 0 to 1, as far as it says.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.shared.progress.load(Ordering::Relaxed))
    }
}

impl<U> Drop for Job<U> {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }
}

/// The work's end of a [`Job`].
pub struct Outbox<U> {
    sender: SyncSender<Result<U, Crash>>,
    shared: Arc<Shared>,
    waker: Waker,
}

impl<U> Clone for Outbox<U> {
    fn clone(&self) -> Self {
        Self { sender: self.sender.clone(), shared: self.shared.clone(), waker: self.waker.clone() }
    }
}

impl<U> Outbox<U> {
    /// Sends an update, and waits if too many are unread. That is what pauses a search.
    pub fn send(&self, update: U) -> Result<(), Stopped> {
        self.deliver(Ok(update))
    }

    fn deliver(&self, message: Result<U, Crash>) -> Result<(), Stopped> {
        self.sender.send(message).map_err(|_| Stopped)?;
        (self.waker)();
        Ok(())
    }
}

impl<U> Watch for Outbox<U> {
    fn check(&mut self) -> Result<(), Stopped> {
        if self.shared.cancelled.load(Ordering::Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    fn progress(&mut self, done: f32) -> Result<(), Stopped> {
        self.shared.progress.store(done.to_bits(), Ordering::Relaxed);
        self.check()
    }
}

/// A search on a job is watched only so that it can be cancelled.
impl<U> Observer for Outbox<U> {}

/// Frees a value elsewhere: handing back half a gigabyte takes longer than a frame.
pub fn discard(value: impl Send + 'static) {
    let _ = thread::Builder::new().spawn(move || drop(value));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_arrives_as_an_error() {
        let job = Job::<()>::spawn(&no_waker(), |_| panic!("square {} is missing", 65));
        assert_eq!(job.updates.recv(), Ok(Err(Crash("square 65 is missing".to_owned()))));
    }

    #[test]
    fn unread_updates_hold_the_work_back_until_the_job_is_dropped() {
        let (report, sent) = mpsc::channel();
        let job = Job::spawn(&no_waker(), move |outbox| {
            for count in 0.. {
                outbox.send(())?;
                report.send(count).unwrap();
            }
            Ok(())
        });
        assert_eq!(sent.iter().nth(BACKLOG - 1), Some(BACKLOG - 1));
        drop(job);
        assert_eq!(sent.iter().count(), 0);
    }
}
