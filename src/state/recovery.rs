//! Copies on disk of whatever should come back at the next launch, after a quit or a crash.
//!
//! Each running window locks a numbered folder under `unsaved`. A lock ends with its process, so the files
//! in a folder that can be locked were left behind.
//!
//! | File | Holds |
//! |---|---|
//! | `tour.ron`, `game.ron`, `assignment.ron` | A document that is unsaved, as an ordinary tour file |
//! | `cases.ron` | The assignment for programs, if it is unsaved, as an ordinary file of its kind |
//! | The same, with `lesson-` in front | Such a document of the lesson that was open |
//! | The same, with `kept-` in front | A document that is not unsaved, but outlasts a quit |
//! | `answers.ron` | What has been handed in to Check |
//! | `bookmark.ron`, `lesson.ron` | The place in a lesson, and the lesson itself unless it is built in |
//! | `notebook.ron` | The answers given in lessons |
//! | `counting.ron` | Which long count is running |
//!
//! The results of long counts are shared by all windows. Each has a file in `counts`, and its parts are in `journal`.

use std::collections::BTreeMap;
use std::error::Error;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::counting::{CountRecord, RunningRecord};
use super::document::{Documents, Draft};
use super::lesson::Lesson;
use super::{
    AnyDocument, Bookmark, COURSE, DocumentKind, Lessons, ModeKind, Notebook, Notice, Submission, Workspace,
    file_name,
};
use crate::count::Journal;
use crate::file;
use crate::grade::Assignment;
use crate::job::{Halt, Job};
use crate::stop::Unwatched;

/// No more windows than this are looked for.
const MOST_FOLDERS: usize = 100;
/// What the name of a document's file begins with.
const UNSAVED: &str = "";
const UNSAVED_IN_LESSON: &str = "lesson-";
const KEPT: &str = "kept-";
const ANSWERS: &str = "answers.ron";
const BOOKMARK: &str = "bookmark.ron";
const LESSON: &str = "lesson.ron";
const COUNTING: &str = "counting.ron";
const NOTEBOOK: &str = "notebook.ron";

type Failure = Box<dyn Error + Send + Sync>;

#[derive(Serialize, Deserialize)]
struct AnswersRecord {
    any_board: bool,
    submissions: Vec<Submission>,
}

#[derive(Serialize, Deserialize)]
struct BookmarkRecord {
    /// The lesson's place in the course, from 0, if it is built in.
    built_in: Option<usize>,
    card: usize,
}

/// What one file should hold.
enum Contents {
    Document(Box<Draft>),
    Answers(AnswersRecord),
    Bookmark(BookmarkRecord),
    Lesson(Arc<Lesson>),
    Notebook(Notebook),
    Count(Box<CountRecord>),
    Counting(RunningRecord),
}

impl Contents {
    fn write(self, path: &Path) -> Result<(), Failure> {
        let bytes = match self {
            Self::Document(draft) if let Some(assignment) = draft.labelled_assignment() => {
                assignment.to_ron()?.into_bytes()
            }
            Self::Document(draft) => return Ok(draft.finish(&mut Unwatched)?.document.save(path)?),
            Self::Answers(record) => ron::to_string(&record)?.into_bytes(),
            Self::Bookmark(record) => ron::to_string(&record)?.into_bytes(),
            Self::Lesson(lesson) => lesson.bytes.clone(),
            Self::Notebook(notebook) => ron::to_string(&notebook)?.into_bytes(),
            Self::Count(record) => ron::to_string(&record)?.into_bytes(),
            Self::Counting(record) => ron::to_string(&record)?.into_bytes(),
        };
        Ok(file::write_atomically(path, |out| out.write_all(&bytes))?)
    }
}

/// A number that changes whenever a file's contents do.
type Stamp = u64;

/// What has to be done to bring the files up to date.
#[derive(Default)]
struct Changes {
    to_write: Vec<(PathBuf, Contents)>,
    to_remove: Vec<PathBuf>,
}

impl Changes {
    /// Writing comes first, since work may be moving from one file to another.
    fn make(self) -> Result<(), Failure> {
        let mut result = Ok(());
        for (path, contents) in self.to_write {
            result = result.and(contents.write(&path));
        }
        for path in self.to_remove {
            // It may be gone already.
            let _ = fs::remove_file(path);
        }
        result
    }
}

/// This window's folder, and what it holds.
pub struct Recovery {
    folder: PathBuf,
    counts_folder: PathBuf,
    _lock: File,
    /// The files that are there, or will be once the job is done. One that was left behind has no stamp.
    files: BTreeMap<PathBuf, Option<Stamp>>,
    job: Job<()>,
    has_warned: bool,
    /// A file that was left behind, and could not be read.
    unreadable: Option<PathBuf>,
}

impl Recovery {
    /// Locks a folder under `root`: one with unsaved work in it if there is any, or else the first free one.
    pub fn claim(root: &Path) -> Option<Self> {
        let counts_folder = root.join("counts");
        fs::create_dir_all(&counts_folder).ok()?;
        let folders: Vec<PathBuf> =
            (0..MOST_FOLDERS).map(|number| root.join("unsaved").join(number.to_string())).collect();
        let with_work = folders.iter().filter(|folder| {
            has_documents(folder, UNSAVED)
                || has_documents(folder, UNSAVED_IN_LESSON)
                || folder.join(COUNTING).exists()
        });
        for folder in with_work.chain(&folders) {
            if let Ok(lock) = lock(folder) {
                return Some(Self {
                    folder: folder.clone(),
                    counts_folder,
                    _lock: lock,
                    files: BTreeMap::new(),
                    job: Job::default(),
                    has_warned: false,
                    unreadable: None,
                });
            }
        }
        None
    }

    /// Brings back all that was left in the folder, and returns what there is to say about it.
    pub fn restore(&mut self, workspace: &mut Workspace, lessons: &mut Lessons) -> Option<Notice> {
        self.restore_documents(KEPT, workspace);
        let mut has_work = self.restore_documents(UNSAVED, workspace);
        let context = &mut workspace.context;
        if let Some(answers) = self.read(ANSWERS, read_ron::<AnswersRecord>) {
            context.documents.recover_answers(answers.submissions, answers.any_board);
        }
        for entry in fs::read_dir(&self.counts_folder).into_iter().flatten().flatten() {
            // A count that cannot be read is offered again, so nothing is said.
            if let Ok(record) = read_ron(&entry.path()) {
                let _ = context.long_counts.restore(record, &context.waker);
            }
        }
        for counts in context.long_counts.all() {
            self.files
                .insert(self.counts_folder.join(counts.file_name()), Some(counts.known_numbers() as u64));
        }
        context.long_counts.journal = Some(Journal::new(self.counts_folder.with_file_name("journal")));
        let running = self.read(COUNTING, read_ron);
        let resumed = running.and_then(|record| context.long_counts.resume(&record, &context.waker));

        lessons.notebook = self.read(NOTEBOOK, read_ron).unwrap_or_default();
        lessons.left_at = self.read_bookmark();
        if has_documents(&self.folder, UNSAVED_IN_LESSON) {
            let at = lessons.left_at.clone().or(COURSE.first().map(Bookmark::start_of))?;
            lessons.open(at, workspace, &[]).ok()?;
            has_work |= self.restore_documents(UNSAVED_IN_LESSON, workspace);
        }
        if let Some(path) = &self.unreadable {
            let path = path.display();
            return Some(Notice::error(format!("Some work from last time cannot be read. It is in {path}.")));
        }
        if has_work {
            return Some(Notice::warning("This work was not saved last time, so it has been brought back."));
        }
        resumed
    }

    /// Brings back the documents whose names begin with `prefix`. Returns whether any is unsaved, and shows that.
    fn restore_documents(&mut self, prefix: &str, workspace: &mut Workspace) -> bool {
        let mut has_work = false;
        for kind in DocumentKind::ALL {
            let documents = &mut workspace.context.documents;
            if kind == DocumentKind::Assignment {
                let open = |path: &Path| {
                    Ok(Assignment::from_bytes(&fs::read(path)?).map_err(|error| error.to_string())?)
                };
                let Some(assignment) = self.read(&name_of(prefix, kind), open) else { continue };
                documents.recover_assignment(assignment);
            } else {
                let open = |path: &Path| Ok(file::Document::open(path).map_err(|error| error.to_string())?);
                let Some(file) = self.read(&name_of(prefix, kind), open) else { continue };
                documents.recover(kind, file, prefix != KEPT);
            }
            if workspace.context.documents.get(kind).is_unsaved() {
                workspace.enter(ModeKind::home_of(kind));
                has_work = true;
            }
        }
        has_work
    }

    fn read_bookmark(&mut self) -> Option<Bookmark> {
        let BookmarkRecord { built_in, card } = self.read(BOOKMARK, read_ron)?;
        let read_lesson =
            |path: &Path| Ok(Lesson::read(&fs::read(path)?).map_err(|error| error.to_string())?);
        let lesson = match built_in {
            Some(place) => COURSE.get(place)?.clone(),
            None => Arc::new(self.read(LESSON, read_lesson)?),
        };
        Some(Bookmark { place: card.min(lesson.last_place()), lesson })
    }

    /// Reads a file, if it is there. One that cannot be read is renamed, so that it is not written over.
    fn read<T>(&mut self, name: &str, read: impl Fn(&Path) -> Result<T, Failure>) -> Option<T> {
        let path = self.folder.join(name);
        if !path.exists() {
            return None;
        }
        let Ok(value) = read(&path) else {
            let seconds = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
            let aside = path.with_file_name(format!("unreadable-{seconds}-{}", file_name(&path)));
            self.unreadable = Some(if fs::rename(&path, &aside).is_ok() { aside } else { path });
            return None;
        };
        self.files.insert(path, None);
        Some(value)
    }

    /// Brings the files up to date. One write runs at a time, and the next takes in all that changed meanwhile.
    ///
    /// Returns a warning the first time that it fails.
    pub fn follow(&mut self, workspace: &Workspace, lessons: &Lessons) -> Option<Notice> {
        self.job.poll();
        if self.job.is_running() {
            return None;
        }
        if !self.has_warned
            && let Some(cause) = self.job.failure()
        {
            self.has_warned = true;
            let warning = format!("No safety copy of your work can be kept: {cause}. Save it soon.");
            return Some(Notice::warning(warning));
        }
        let changes = self.changes(workspace, lessons, false);
        if !changes.to_write.is_empty() || !changes.to_remove.is_empty() {
            let work = |_: &mut _| changes.make().map_err(|cause| Halt::Failed(cause.to_string()));
            self.job = Job::spawn(&workspace.context.waker, work);
        }
        None
    }

    /// Whether a write is under way.
    #[cfg(test)]
    pub fn is_writing(&self) -> bool {
        self.job.is_running()
    }

    /// The program is about to end. Whatever is still unsaved has been discarded by the user.
    pub fn end(mut self, workspace: &Workspace, lessons: &Lessons) {
        self.job.wait();
        // There is nobody left to tell of a failure.
        let _ = self.changes(workspace, lessons, true).make();
    }

    /// What differs between the files and the state. It is taken to be done from here on.
    fn changes(&mut self, workspace: &Workspace, lessons: &Lessons, is_ending: bool) -> Changes {
        let mut old_files = std::mem::take(&mut self.files);
        let mut changes = Changes::default();
        let mut keep = |path: PathBuf, stamp: Stamp, contents: &dyn Fn() -> Option<Contents>| {
            if old_files.remove(&path) != Some(Some(stamp))
                && let Some(contents) = contents()
            {
                changes.to_write.push((path.clone(), contents));
            }
            self.files.insert(path, Some(stamp));
        };

        let context = &workspace.context;
        let own: &Documents = lessons.set_aside.as_ref().map_or(&context.documents, |own| &own.documents);
        let mut documents = own.all().to_vec();
        if lessons.set_aside.is_some() {
            documents.extend(context.documents.all());
        }
        for document in documents {
            let id = document.id();
            let prefix = match (document.is_unsaved(), id.is_in_lesson) {
                (true, false) if !is_ending => UNSAVED,
                (true, true) if !is_ending => UNSAVED_IN_LESSON,
                (false, false) if document.outlasts_quit() => KEPT,
                _ => continue,
            };
            let path = self.folder.join(name_of(prefix, id.kind));
            keep(path, document.stamp(), &|| Some(Contents::Document(Box::new(document.draft()))));
        }

        if own.class.outlasts_quit() {
            let class = own.class.content();
            let record =
                || AnswersRecord { any_board: class.any_board, submissions: class.submissions.to_vec() };
            keep(self.folder.join(ANSWERS), own.class.stamp(), &|| Some(Contents::Answers(record())));
        }
        let notebook = &lessons.notebook;
        if !notebook.is_empty() {
            keep(self.folder.join(NOTEBOOK), notebook.stamp(), &|| {
                Some(Contents::Notebook(notebook.clone()))
            });
        }
        if let Some(at) = lessons.bookmark() {
            let built_in = at.place_in_course();
            if built_in.is_none() {
                keep(self.folder.join(LESSON), lessons.stamp, &|| Some(Contents::Lesson(at.lesson.clone())));
            }
            let record = || BookmarkRecord { built_in, card: at.place };
            keep(self.folder.join(BOOKMARK), lessons.stamp, &|| Some(Contents::Bookmark(record())));
        }
        for counts in context.long_counts.all() {
            let path = self.counts_folder.join(counts.file_name());
            keep(path, counts.known_numbers() as u64, &|| Some(Contents::Count(Box::new(counts.record()?))));
        }
        if let Some(counts) = context.long_counts.running() {
            let record = || Some(Contents::Counting(counts.running_record()?));
            keep(self.folder.join(COUNTING), context.long_counts.begun, &record);
        }
        // Another window may have made the same count.
        changes.to_remove = old_files.into_keys().filter(|path| path.starts_with(&self.folder)).collect();
        changes
    }
}

fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let lock = File::create(folder.join("lock"))?;
    lock.try_lock()?;
    Ok(lock)
}

fn name_of(prefix: &str, kind: DocumentKind) -> String {
    let name = match kind {
        DocumentKind::Tour => "tour",
        DocumentKind::Game => "game",
        DocumentKind::Class => "assignment",
        DocumentKind::Assignment => "cases",
    };
    format!("{prefix}{name}.ron")
}

fn has_documents(folder: &Path, prefix: &str) -> bool {
    DocumentKind::ALL.into_iter().any(|kind| folder.join(name_of(prefix, kind)).exists())
}

fn read_ron<T: DeserializeOwned>(path: &Path) -> Result<T, Failure> {
    Ok(ron::de::from_bytes(&fs::read(path)?)?)
}
