//! The system's file dialogs, awaited off the UI thread.

use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::sync::Arc;

use rfd::{AsyncFileDialog, FileHandle};

use crate::job::{Task, Waker};
use crate::state::{Action, FileAction, Notice, Purpose, file_name};

/// The window that a dialog stays in front of.
pub type Parent = Arc<winit::window::Window>;

type Dialog = Pin<Box<dyn Future<Output = Vec<FileHandle>> + Send>>;

/// Opens one dialog at a time.
pub struct FileDialogs {
    /// With none, the window asks for typed paths.
    parent: Option<Parent>,
    waker: Waker,
    open: Task<FileAction>,
}

impl FileDialogs {
    pub fn new(parent: Option<Parent>, waker: Waker) -> Self {
        Self { parent, waker, open: Task::default() }
    }

    pub fn open(&mut self, purpose: Purpose, suggestion: &Path) {
        if self.open.is_running() {
            return;
        }
        // macOS wants a dialog made on the main thread; only the waiting happens elsewhere.
        let dialog = self.parent.as_ref().map(|parent| dialog(purpose, suggestion, parent));
        self.open = Task::spawn(&self.waker, move |_| {
            let Some(dialog) = dialog else { return Ok(FileAction::TypePath(purpose)) };
            let files = pollster::block_on(dialog);
            let paths: Vec<PathBuf> = files.iter().map(|file| file.path().to_owned()).collect();
            Ok(match &paths[..] {
                [] => FileAction::NothingChosen(purpose),
                [path] => FileAction::Chose { purpose, path: path.clone(), asked: true },
                [..] => FileAction::Open(paths),
            })
        });
    }

    pub fn is_open(&self) -> bool {
        self.open.is_running()
    }

    /// What follows from the answer, once the user has given it.
    pub fn poll(&mut self) -> Option<Action> {
        if self.open.poll()
            && let Some(why) = self.open.failure()
        {
            self.parent = None;
            return Some(Notice::error(why).into());
        }
        Some(self.open.take_result()?.into())
    }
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
        Purpose::Save | Purpose::Export(_) | Purpose::Starter(_) | Purpose::LessonAnswers => {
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
        Purpose::OpenProgram => one_or_none(dialog.pick_file()),
        Purpose::HandInZip => one_or_none(dialog.add_filter("Zip", &["zip"]).pick_file()),
        Purpose::MarkFolder | Purpose::HandInFolder | Purpose::Feedback => one_or_none(dialog.pick_folder()),
        Purpose::MarkFiles => {
            let files = dialog.pick_files();
            Box::pin(async { files.await.unwrap_or_default() })
        }
    }
}

fn one_or_none(file: impl Future<Output = Option<FileHandle>> + Send + 'static) -> Dialog {
    Box::pin(async { Vec::from_iter(file.await) })
}
