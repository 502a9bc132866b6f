//! Work on another thread: it streams updates, can be cancelled, and its panic becomes an error.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use crate::stop::{Stopped, Watch};

/// How many updates may wait unread before the work has to wait too.
const BACKLOG: usize = 256;

/// Each job's thread holds a clone until it ends.
static RUNNING: LazyLock<Arc<()>> = LazyLock::new(Arc::default);

/// Gives cancelled jobs a moment to remove their temporary files, as the program ends.
pub fn let_jobs_end() {
    for _ in 0..100 {
        if Arc::strong_count(&RUNNING) > 1 {
            thread::sleep(Duration::from_millis(10));
        }
    }
}

/// Tells whoever polls a job that it has news.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// For a caller that polls by itself, with no window to wake.
pub fn no_waker() -> Waker {
    Arc::new(|| {})
}

/// Why work did not come to its end.
pub enum Halt {
    Stopped,
    /// A sentence for the user.
    Failed(String),
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl Halt {
    fn of_crash(cause: &str) -> Self {
        Self::Failed(format!("Something went wrong inside the program: {cause}"))
    }
}

/// What a panic said.
pub fn panic_message(panic: &(dyn Any + Send)) -> &str {
    match panic.downcast_ref::<String>() {
        Some(text) => text,
        None => panic.downcast_ref::<&str>().unwrap_or(&"a panic"),
    }
}

enum Message<U> {
    Update(U),
    End(Result<(), Halt>),
}

#[derive(Default)]
struct Shared {
    cancelled: AtomicBool,
    /// The bits of an `f32`.
    progress: AtomicU32,
}

/// Work that sends `U`s. Dropping it cancels the work. The default job has ended.
///
/// Each job has a channel of its own, so an update from an old one can never be mistaken for new.
pub struct Job<U> {
    /// `None` once it has ended.
    messages: Option<Receiver<Message<U>>>,
    shared: Arc<Shared>,
    failure: Option<String>,
}

impl<U: Send + 'static> Job<U> {
    pub fn spawn(
        waker: &Waker,
        work: impl FnOnce(&mut Outbox<U>) -> Result<(), Halt> + Send + 'static,
    ) -> Self {
        let (sender, messages) = mpsc::sync_channel(BACKLOG);
        let shared = Arc::<Shared>::default();
        let mut outbox = Outbox { sender: sender.clone(), shared: shared.clone(), waker: waker.clone() };
        let running = RUNNING.clone();
        let spawned = thread::Builder::new().name("job".to_owned()).spawn(move || {
            let _running = running;
            let ending = panic::catch_unwind(AssertUnwindSafe(|| work(&mut outbox)));
            let _ = outbox.deliver(Message::End(
                ending.unwrap_or_else(|panic| Err(Halt::of_crash(panic_message(&*panic)))),
            ));
        });
        if let Err(error) = spawned {
            let _ = sender.send(Message::End(Err(Halt::of_crash(&error.to_string()))));
        }
        Self { messages: Some(messages), shared, failure: None }
    }
}

impl<U> Job<U> {
    /// The next update, if one is waiting.
    pub fn poll(&mut self) -> Option<U> {
        let message = self.messages.as_ref()?.try_recv().ok()?;
        self.take(message)
    }

    /// Like [`Self::poll`], but it blocks. The window's thread may do so only as the program ends.
    pub fn wait(&mut self) -> Option<U> {
        let message = self.messages.as_ref()?.recv().ok()?;
        self.take(message)
    }

    fn take(&mut self, message: Message<U>) -> Option<U> {
        match message {
            Message::Update(update) => return Some(update),
            Message::End(Err(Halt::Failed(why))) => self.failure = Some(why),
            Message::End(Ok(()) | Err(Halt::Stopped)) => {}
        }
        self.stop();
        None
    }

    /// Whether more updates may come.
    pub fn is_running(&self) -> bool {
        self.messages.is_some()
    }

    /// Why it ended early, if it failed or panicked.
    pub fn failure(&self) -> Option<&str> {
        self.failure.as_deref()
    }

    /// How much of the work is done, from 0 to 1, as far as it says.
    pub fn progress(&self) -> f32 {
        f32::from_bits(self.shared.progress.load(Ordering::Relaxed))
    }

    /// Cancels the work, and drops any updates that are waiting.
    pub fn stop(&mut self) {
        self.messages = None;
        self.shared.cancelled.store(true, Ordering::Relaxed);
    }
}

impl<U> Default for Job<U> {
    fn default() -> Self {
        Self { messages: None, shared: Arc::default(), failure: None }
    }
}

impl<U> Drop for Job<U> {
    fn drop(&mut self) {
        self.stop();
    }
}

/// A job that has one result, and keeps it. The default task has ended with none.
pub struct Task<T> {
    job: Job<T>,
    result: Option<T>,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(
        waker: &Waker,
        work: impl FnOnce(&mut Outbox<T>) -> Result<T, Halt> + Send + 'static,
    ) -> Self {
        let job = Job::spawn(waker, |outbox| {
            let result = work(outbox)?;
            Ok(outbox.send(result)?)
        });
        Self { job, result: None }
    }
}

impl<T> Task<T> {
    /// For a result that was quick enough to be had with no thread.
    pub fn done(result: T) -> Self {
        Self { job: Job::default(), result: Some(result) }
    }

    /// Takes in the result, if it has come. Returns whether this call found that the task has ended.
    pub fn poll(&mut self) -> bool {
        let was_running = self.is_running();
        if let Some(result) = self.job.poll() {
            self.result = Some(result);
            self.stop();
        }
        was_running && !self.is_running()
    }

    pub fn result(&self) -> Option<&T> {
        self.result.as_ref()
    }

    pub fn take_result(&mut self) -> Option<T> {
        self.result.take()
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    pub fn failure(&self) -> Option<&str> {
        self.job.failure()
    }

    pub fn stop(&mut self) {
        self.job.stop();
    }
}

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self { job: Job::default(), result: None }
    }
}

/// The work's end of a [`Job`].
pub struct Outbox<U> {
    sender: SyncSender<Message<U>>,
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
        self.deliver(Message::Update(update))
    }

    fn deliver(&self, message: Message<U>) -> Result<(), Stopped> {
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

/// Frees a value elsewhere: handing back half a gigabyte takes longer than a frame.
pub fn discard(value: impl Send + 'static) {
    let _ = thread::Builder::new().spawn(move || drop(value));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_arrives_as_an_error() {
        let mut job = Job::<()>::spawn(&no_waker(), |_| panic!("square {} is missing", 65));
        assert!(job.wait().is_none() && !job.is_running());
        assert!(job.failure().unwrap().ends_with(": square 65 is missing"));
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
