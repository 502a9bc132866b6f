//! The system's file dialogs, awaited off the UI thread.

use std::path::Path;
use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};

use rfd::{AsyncFileDialog, FileHandle};

use crate::job::{Job, Waker};
use crate::state::{FileAction, Purpose, file_name};

/// Opens one dialog at a time.
pub struct FileDialogs {
    use_system: bool,
    waker: Waker,
    open: Option<Job<FileAction>>,
}

impl FileDialogs {
    pub fn new(use_system: bool, waker: Waker) -> Self {
        if use_system && log::set_logger(&RFD_FAILURE).is_ok() {
            log::set_max_level(log::LevelFilter::Error);
        }
        Self { use_system, waker, open: None }
    }

    pub fn open(&mut self, purpose: Purpose, suggestion: &Path) {
        if self.open.is_some() {
            return;
        }
        // macOS wants a dialog made on the main thread; only the waiting happens elsewhere.
        let dialog = self.use_system.then(|| dialog(purpose, suggestion));
        self.open = Some(Job::spawn(&self.waker, move |_| {
            Ok(match dialog.map(pollster::block_on) {
                Some(Some(file)) => FileAction::Chose { purpose, path: file.path().to_owned(), asked: true },
                Some(None) if !RFD_FAILURE.0.swap(false, Ordering::Relaxed) => FileAction::NothingChosen,
                _ => FileAction::NoDialog(purpose),
            })
        }));
    }

    pub fn is_open(&self) -> bool {
        self.open.is_some()
    }

    /// The answer, once the user has given it.
    pub fn poll(&mut self) -> Option<FileAction> {
        let answer = self.open.as_ref()?.poll()?;
        self.open = None;
        Some(answer.unwrap_or_else(|_| {
            self.use_system = false;
            FileAction::NothingChosen
        }))
    }
}

fn dialog(purpose: Purpose, suggestion: &Path) -> Pin<Box<dyn Future<Output = Option<FileHandle>> + Send>> {
    let folder = if purpose == Purpose::Open { Some(suggestion) } else { suggestion.parent() };
    let mut dialog = AsyncFileDialog::new();
    if let Some(folder) = folder.filter(|folder| folder.is_dir()) {
        dialog = dialog.set_directory(folder);
    }
    if purpose == Purpose::Open {
        let dialog =
            dialog.add_filter("Tours", &["ron", "txt", "csv", "tsv", "json"]).add_filter("All files", &["*"]);
        return Box::pin(dialog.pick_file());
    }
    let dialog = dialog.add_filter(purpose.extension().to_uppercase(), &[purpose.extension()]);
    Box::pin(dialog.set_file_name(file_name(suggestion)).save_file())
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
