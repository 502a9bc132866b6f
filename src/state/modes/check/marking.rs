//! Marking files on another thread, row by row.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::check::{self, Conditions, Mark, MarkedAnswer, Verdict, Walk};
use crate::file;
use crate::job::{Halt, Job, Outbox, Waker};
use crate::state::Submission;
use crate::stop::{Stopped, Watch};
use crate::words::{grouped, printable};

/// The table ends here. The command line has no such limit.
const MOST_ROWS: usize = 100_000;

/// One file, or one pasted text.
#[derive(PartialEq, Eq)]
pub struct MarkedFile {
    /// What the table calls it.
    pub name: String,
    source: Submission,
}

impl MarkedFile {
    pub(super) fn mark(
        &self,
        conditions: &Conditions,
        watch: &mut impl Watch,
    ) -> Result<Vec<MarkedAnswer>, Stopped> {
        match &self.source {
            Submission::Path(path) => check::mark_file(path, conditions, watch),
            Submission::Pasted(text) => check::mark_all(text.as_bytes(), conditions, watch),
        }
    }

    /// Its contents, if they are text.
    pub(super) fn text(&self) -> Option<String> {
        match &self.source {
            Submission::Path(path) => {
                let bytes = file::read_file(path).ok()?;
                Some(file::plain(&file::decode(&bytes).ok()?.text).into_owned())
            }
            Submission::Pasted(text) => Some(file::plain(text).into_owned()),
        }
    }
}

/// Which answer of which file. It stays the same when everything is marked again.
#[derive(Clone, PartialEq, Eq)]
pub struct AnswerId {
    pub file: Arc<MarkedFile>,
    /// Counted from 1.
    pub number: usize,
    /// Why the file must not be opened, if so.
    pub(super) refusal: Option<Box<Mark>>,
}

/// One line of the table.
pub struct Row {
    pub id: AnswerId,
    /// How many answers its file holds.
    pub answers_in_file: usize,
    pub mark: Mark,
    /// The place of the submission that it came from.
    pub(super) submission: usize,
}

/// The rows so far, in the order of the files.
pub struct Marking {
    pub rows: Vec<Row>,
    was_stopped: bool,
    totals: [usize; Verdict::ALL.len()],
    job: Job<Vec<Row>>,
}

impl Marking {
    pub(super) fn start(conditions: Conditions, submissions: Arc<Vec<Submission>>, waker: &Waker) -> Self {
        let job = Job::spawn(waker, move |outbox| mark_everything(&submissions, &conditions, outbox));
        Self { rows: Vec::new(), was_stopped: false, totals: Default::default(), job }
    }

    /// Takes in the rows that have arrived.
    pub(super) fn poll(&mut self) {
        while let Some(rows) = self.job.poll() {
            for row in rows {
                self.totals[row.mark.verdict as usize] += 1;
                self.rows.push(row);
            }
        }
    }

    pub(super) fn stop(&mut self) {
        self.was_stopped |= self.is_running();
        self.job.stop();
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    /// Why some files have not been marked, if so.
    pub fn shortfall(&self) -> Option<&str> {
        if self.was_stopped {
            return Some("You stopped the marking, so some files are missing. Space starts it again.");
        }
        self.job.failure()
    }

    /// How many answers have this verdict.
    pub fn total(&self, verdict: Verdict) -> usize {
        self.totals[verdict as usize]
    }
}

fn mark_everything(
    submissions: &[Submission],
    conditions: &Conditions,
    outbox: &mut Outbox<Vec<Row>>,
) -> Result<(), Halt> {
    let mut marker = Marker { conditions, outbox, submission: 0, rows_left: MOST_ROWS, is_full: false };
    let shared = shared_folder(submissions);
    let mut walk = Walk::default();
    let mut pasted = 0;
    for (place, submission) in submissions.iter().enumerate() {
        marker.submission = place;
        match submission {
            Submission::Pasted(_) => {
                pasted += 1;
                marker.mark(format!("Pasted text {pasted}"), submission.clone(), None)?;
            }
            Submission::Path(root) => {
                for (path, openable) in walk.below(root) {
                    if !marker.is_full {
                        let refusal =
                            openable.err().map(|error| Box::new(MarkedAnswer::unreadable(error).mark));
                        marker.mark(name_below(&shared, &path), Submission::Path(path), refusal)?;
                    }
                    marker.outbox.check()?;
                }
            }
        }
    }
    if marker.is_full {
        let most = grouped(MOST_ROWS);
        return Err(Halt::Failed(format!(
            "The table stops at {most} answers. The command line takes any number."
        )));
    }
    Ok(())
}

/// Turns files into rows, and sends them.
struct Marker<'a> {
    conditions: &'a Conditions,
    outbox: &'a mut Outbox<Vec<Row>>,
    submission: usize,
    rows_left: usize,
    /// Whether an answer has been left out.
    is_full: bool,
}

impl Marker<'_> {
    fn mark(&mut self, name: String, source: Submission, refusal: Option<Box<Mark>>) -> Result<(), Stopped> {
        let file = Arc::new(MarkedFile { name, source });
        let marks: Vec<Mark> = match &refusal {
            Some(refusal) => vec![Mark::clone(refusal)],
            None => file.mark(self.conditions, self.outbox)?.into_iter().map(|answer| answer.mark).collect(),
        };
        let answers_in_file = marks.len();
        let mut rows = Vec::new();
        for (number, mark) in (1..=self.rows_left).zip(marks) {
            let id = AnswerId { file: file.clone(), number, refusal: refusal.clone() };
            rows.push(Row { id, answers_in_file, mark, submission: self.submission });
        }
        self.rows_left -= rows.len();
        self.is_full |= rows.len() < answers_in_file;
        self.outbox.send(rows)
    }
}

/// The deepest folder that holds every file. Names begin below it, so they are short and all differ.
fn shared_folder(submissions: &[Submission]) -> PathBuf {
    let mut shared: Option<PathBuf> = None;
    for submission in submissions {
        let Submission::Path(path) = submission else { continue };
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let shared = shared.get_or_insert_with(|| folder.to_owned());
        while !folder.starts_with(&shared) && shared.pop() {}
    }
    shared.unwrap_or_default()
}

fn name_below(folder: &Path, path: &Path) -> String {
    let name = match path.strip_prefix(folder) {
        Ok(below) if below != Path::new("") => below,
        Ok(_) | Err(_) => path,
    };
    printable(&name.to_string_lossy())
}
