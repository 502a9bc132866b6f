//! The system's file dialogs, awaited off the UI thread.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rfd::{AsyncFileDialog, FileHandle};

use crate::gui::Actions;
use crate::job::{Job, Waker};
use crate::state::{FileAction, Notice, Purpose, file_name};

/// rfd reports a dialog that fails as one that was cancelled. Nobody cancels sooner than this.
const QUICKEST_CANCEL: Duration = Duration::from_millis(700);

/// The window that a dialog stays in front of.
pub type Parent = Arc<winit::window::Window>;

type Dialog = Pin<Box<dyn Future<Output = Vec<FileHandle>> + Send>>;

/// Opens one dialog at a time.
pub struct FileDialogs {
    /// With none, the window asks for typed paths.
    parent: Option<Parent>,
    waker: Waker,
    open: Option<Job<Actions>>,
}

impl FileDialogs {
    pub fn new(parent: Option<Parent>, waker: Waker) -> Self {
        if parent.is_some() && log::set_logger(&RFD_FAILURE).is_ok() {
            log::set_max_level(log::LevelFilter::Error);
        }
        Self { parent, waker, open: None }
    }

    pub fn open(&mut self, purpose: Purpose, suggestion: &Path) {
        if self.open.is_some() {
            return;
        }
        let opened = Instant::now();
        // macOS wants a dialog made on the main thread; only the waiting happens elsewhere.
        let dialog = self.parent.as_ref().map(|parent| dialog(purpose, suggestion, parent));
        self.open = Some(Job::spawn(&self.waker, move |_| {
            let Some(dialog) = dialog else { return Ok(vec![FileAction::NoDialog(purpose).into()]) };
            let files = pollster::block_on(dialog);
            let paths: Vec<PathBuf> = files.iter().map(|file| file.path().to_owned()).collect();
            Ok(match &paths[..] {
                [] => without_a_file(purpose, opened.elapsed()),
                [path] => vec![FileAction::Chose { purpose, path: path.clone(), asked: true }.into()],
                [..] => vec![FileAction::mark(paths).into()],
            })
        }));
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// What follows from the answer, once the user has given it.
    pub fn poll(&mut self) -> Actions {
        let Some(answer) = self.open.as_ref().and_then(Job::poll) else { return Actions::new() };
        self.open = None;
        match answer {
            Ok(actions) => actions,
            Err(crash) => {
                self.parent = None;
                vec![FileAction::NothingChosen.into(), Notice::error(crash.to_string()).into()]
            }
        }
    }
}

/// What follows when a dialog ends with no file, after being open for `time`.
fn without_a_file(purpose: Purpose, time: Duration) -> Actions {
    let logged_a_failure = RFD_FAILURE.0.swap(false, Ordering::Relaxed);
    if logged_a_failure || time < QUICKEST_CANCEL {
        return vec![FileAction::NoDialog(purpose).into()];
    }
    let mut actions = vec![FileAction::NothingChosen.into()];
    // This may still be a slow failure, which must not pass for a save.
    if purpose.is_writing() {
        actions.push(Notice::warning("No file was chosen, so nothing was written.").into());
    }
    actions
}

fn dialog(purpose: Purpose, suggestion: &Path, parent: &Parent) -> Dialog {
    let mut dialog = AsyncFileDialog::new().set_parent(parent);
    let folder = if purpose.is_writing() { suggestion.parent() } else { Some(suggestion) };
    if let Some(folder) = folder
        && folder.is_dir()
    {
        dialog = dialog.set_directory(folder);
    }
    match purpose {
        Purpose::Save | Purpose::Export(_) => {
            dialog = dialog.add_filter(purpose.extension().to_uppercase(), &[purpose.extension()]);
            one_or_none(dialog.set_file_name(file_name(suggestion)).save_file())
        }
        Purpose::OpenLesson => one_or_none(dialog.add_filter("Lessons", &["ron"]).pick_file()),
        Purpose::Open | Purpose::OpenBoard => {
            // macOS merges all filters into one list, in which `*` does not mean all files.
            if !cfg!(target_os = "macos") {
                dialog = dialog.add_filter("Tours", &["ron", "txt", "csv", "tsv", "json"]);
                dialog = dialog.add_filter("All files", &["*"]);
            }
            one_or_none(dialog.pick_file())
        }
        Purpose::MarkFolder => one_or_none(dialog.pick_folder()),
        Purpose::MarkFiles => {
            let files = dialog.pick_files();
            Box::pin(async { files.await.unwrap_or_default() })
        }
    }
}

fn one_or_none(file: impl Future<Output = Option<FileHandle>> + Send + 'static) -> Dialog {
    Box::pin(async { Vec::from_iter(file.await) })
}

/// With no portal and no zenity, rfd answers as if the user had cancelled. Only its log tells.
struct RfdFailure(AtomicBool);

static RFD_FAILURE: RfdFailure = RfdFailure(AtomicBool::new(false));

impl log::Log for RfdFailure {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.level() == log::Level::Error && metadata.target().starts_with("rfd")
    }

    fn log(&self, record: &log::Record) {
        // An error from the portal alone is followed by a try with zenity.
        if self.enabled(record.metadata()) && record.args().to_string().contains("zenity") {
            self.0.store(true, Ordering::Relaxed);
        }
    }

    fn flush(&self) {}
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::Action;

    #[test]
    fn a_dialog_that_ends_at_once_has_failed_and_a_cancelled_save_says_so() {
        let at_once = without_a_file(Purpose::Save, Duration::from_millis(50));
        assert!(matches!(at_once[..], [Action::File(FileAction::NoDialog(Purpose::Save))]));
        let later = without_a_file(Purpose::Save, Duration::from_secs(3));
        assert!(matches!(later[..], [Action::File(FileAction::NothingChosen), Action::Notify(Some(_))]));
    }
}
