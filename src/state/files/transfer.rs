//! Reading and writing on other threads.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Export, reading};
use crate::board::{Phrase, phrase};
use crate::file::{self, Document, Format, Options};
use crate::grade::{self, Gradebook};
use crate::job::{Halt, Job, Outbox, Waker};
use crate::program::{Language, Program};
use crate::state::document::{Draft, Finished};
use crate::state::{
    Action, DocumentKind, Edit, ModeKind, Notice, ProgramAction, Request, Saving, Setup, Submission,
    file_name,
};
use crate::words::counted;

/// A search that takes longer than this is worth telling the user about.
const MOMENT: Duration = Duration::from_millis(400);

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    /// To take the board from, as an assignment.
    OpenBoard,
    OpenLesson,
    /// A source or a saved trace, to watch.
    OpenProgram,
    MarkFiles,
    MarkFolder,
    /// A class's programs.
    HandInZip,
    HandInFolder,
    /// The folder to write their feedback into.
    Feedback,
    Save,
    Export(Format),
    /// To write a starter file to.
    Starter(&'static Language),
    LessonAnswers,
}

impl Purpose {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Export(format) => format.extension(),
            Self::Starter(language) => language.extensions[0],
            Self::LessonAnswers => "txt",
            _ => "ron",
        }
    }

    pub fn is_writing(self) -> bool {
        matches!(self, Self::Save | Self::Export(_) | Self::Starter(_) | Self::LessonAnswers)
    }

    /// Whether a file of this name can be taken for what is to be written.
    pub(super) fn suits(self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(self.extension()))
    }
}

/// What a transfer has done.
pub enum Done {
    /// What follows from the text, and the file that it was in.
    Read(Action, Option<PathBuf>),
    Saved(Saving, Notice),
    Exported(PathBuf, Notice),
    Copied(Request, Notice),
}

/// News from a transfer's thread.
enum Update {
    /// Any search has ended, and writing begins.
    PathKnown,
    Done(Box<Done>),
}

type Work = Box<dyn FnOnce(&mut Outbox<Update>) -> Result<Done, String> + Send>;

#[derive(Clone, Copy)]
enum Verb {
    Open,
    Read,
    Save,
    Export,
    Copy,
}

impl Verb {
    /// As in "cannot open", and as in "Opening".
    fn forms(self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("open", "Opening"),
            Self::Read => ("read", "Reading"),
            Self::Save => ("save", "Saving"),
            Self::Export => ("export", "Exporting"),
            Self::Copy => ("copy", "Copying"),
        }
    }
}

/// A file, or the clipboard, to be read or written. It holds all that it needs, as that was when asked for.
pub struct Transfer {
    verb: Verb,
    /// What is read or written, as messages name it.
    object: String,
    /// The work until its turn comes, and from then on its job and when that began.
    work: Option<Work>,
    job: Option<(Job<Update>, Instant)>,
    needs_search: bool,
    /// What it saves, if it is a Save.
    pub saves: Option<Saving>,
    /// The marks that it writes, if it is a gradebook or feedback.
    pub marks: Option<Arc<Gradebook>>,
}

impl Transfer {
    fn new(
        verb: Verb,
        object: String,
        work: impl FnOnce(&mut Outbox<Update>) -> Result<Done, String> + Send + 'static,
    ) -> Self {
        Self {
            verb,
            object,
            work: Some(Box::new(work)),
            job: None,
            needs_search: false,
            saves: None,
            marks: None,
        }
    }

    /// With `is_marking`, whatever holds neither programs nor an assignment is taken for answers.
    pub fn open(path: PathBuf, is_marking: bool) -> Self {
        let path = std::path::absolute(&path).unwrap_or(path);
        Self::new(Verb::Open, file_name(&path), move |outbox| {
            if reading::is_a_class(&path) {
                return Ok(Done::Read(Action::HandIn(path), None));
            }
            if path.is_dir() || (is_marking && !reading::is_an_assignment(&path)) {
                return Ok(Done::Read(Action::Mark(vec![Submission::Path(path)]), None));
            }
            if reading::is_a_program(&path) {
                return Ok(Done::Read(ProgramAction::Use(Program::in_file(path.clone())).into(), Some(path)));
            }
            let bytes = file::read_file(&path).map_err(|error| format!("{error} ({})", path.display()))?;
            let action = reading::read(&bytes, Submission::Path(path.clone()), outbox)?;
            Ok(Done::Read(action, Some(path)))
        })
    }

    pub fn open_board(path: PathBuf) -> Self {
        Self::new(Verb::Open, file_name(&path), move |outbox| {
            let bytes = file::read_file(&path).map_err(|error| error.to_string())?;
            let import = file::import(&bytes, outbox).map_err(|error| error.to_string())?;
            let view = Action::Enter(ModeKind::home_of(DocumentKind::Class));
            let edit = Edit::Whole(Setup::of(&import.document));
            Ok(Done::Read(vec![view, edit.into()].into(), None))
        })
    }

    pub fn open_lesson(path: PathBuf) -> Self {
        Self::new(Verb::Open, file_name(&path), move |_| {
            let bytes = file::read_file(&path).map_err(|error| error.to_string())?;
            Ok(Done::Read(reading::read_lesson(&bytes)?, None))
        })
    }

    pub fn paste(text: String) -> Self {
        Self::new(Verb::Read, "the pasted text".to_owned(), move |outbox| {
            let submission = Submission::Pasted(text.clone());
            Ok(Done::Read(reading::read(text.as_bytes(), submission, outbox)?, None))
        })
    }

    pub fn save(draft: Draft, saving: Saving) -> Self {
        let name = file_name(&saving.path);
        let needs_search = draft.needs_search();
        let saves = Some(saving.clone());
        let transfer = Self::new(Verb::Save, name.clone(), move |outbox| {
            if let Some(assignment) = draft.labelled_assignment() {
                let text = assignment.to_ron()?;
                let write = |out: &mut dyn Write| out.write_all(text.as_bytes());
                file::write_atomically(&saving.path, write).map_err(|error| file::cause(&error))?;
                let news =
                    format!("Saved {name}: an assignment of {}.", counted(assignment.cases.len(), "case"));
                return Ok(Done::Saved(saving, Notice::success(news)));
            }
            let Finished { document, no_tour } = draft.finish(outbox)?;
            stop_waiting(outbox);
            let write = |out: &mut dyn Write| Format::Ron.write(&document, Options::default(), out, outbox);
            Format::Ron.write_file(&saving.path, write).map_err(|error| file::cause(&error))?;
            let notice = match no_tour {
                Some(why) => {
                    Notice::warning(phrase![format!("Saved {name} with only the board and the start. "), why])
                }
                None => Notice::success(phrase![format!("Saved {name}: "), description(&document), "."]),
            };
            Ok(Done::Saved(saving, notice))
        });
        Self { needs_search, saves, ..transfer }
    }

    pub fn export(export: Export, path: PathBuf) -> Self {
        let name = file_name(&path);
        let needs_search = export.needs_search();
        let marks = export.marks.clone();
        let transfer = Self::new(Verb::Export, name.clone(), move |outbox| {
            let format = export.format;
            let ready = export.prepare(outbox)?;
            stop_waiting(outbox);
            format.write_file(&path, |out| ready.write(out, outbox)).map_err(|error| file::cause(&error))?;
            Ok(Done::Exported(path, Notice::success(format!("Exported {name}."))))
        });
        Self { needs_search, marks, ..transfer }
    }

    pub fn feedback(gradebook: Arc<Gradebook>, folder: PathBuf) -> Self {
        let name = file_name(&folder);
        let marks = Some(gradebook.clone());
        let transfer = Self::new(Verb::Save, format!("feedback in {name}"), move |outbox| {
            grade::write_feedback(&gradebook, &folder, outbox).map_err(|halt| halt.to_string())?;
            let news = format!("Saved {} of feedback in {name}.", counted(gradebook.students.len(), "page"));
            Ok(Done::Exported(folder, Notice::success(news)))
        });
        Self { marks, ..transfer }
    }

    /// Writes a starter file, and makes it the program to watch.
    pub fn starter(language: &'static Language, path: PathBuf) -> Self {
        let name = file_name(&path);
        Self::new(Verb::Save, name.clone(), move |_| {
            let text = language.starter.unwrap_or_default();
            file::write_atomically(&path, |out| out.write_all(text.as_bytes()))
                .map_err(|error| file::cause(&error))?;
            let news = Notice::success(format!(
                "Saved {name}. Write its search in your editor, and click a square."
            ));
            let watch_it = ProgramAction::Use(Program::Source(path.clone()));
            Ok(Done::Read(vec![watch_it.into(), news.into()].into(), Some(path)))
        })
    }

    pub fn lesson_answers(summary: String, path: PathBuf) -> Self {
        let name = file_name(&path);
        Self::new(Verb::Save, name.clone(), move |_| {
            file::write_atomically(&path, |out| out.write_all(summary.as_bytes()))
                .map_err(|error| file::cause(&error))?;
            Ok(Done::Exported(path, Notice::success(format!("Saved your answers in {name}."))))
        })
    }

    pub fn copy_text(export: Export) -> Self {
        Self::new(Verb::Copy, "the board".to_owned(), move |outbox| {
            let ready = export.prepare(outbox)?;
            let mut text = Vec::new();
            ready.write(&mut text, outbox).map_err(|error| file::cause(&error))?;
            let news = match ready.unfinished_path() {
                Some(path) => format!("Copied the board, with {} visited.", counted(path.len(), "square")),
                None => "Copied.".to_owned(),
            };
            Ok(Done::Copied(
                Request::Copy(String::from_utf8_lossy(&text).into_owned()),
                Notice::success(news),
            ))
        })
    }

    pub fn copy_picture(export: Export) -> Self {
        let needs_search = export.needs_search();
        let transfer = Self::new(Verb::Copy, "the picture".to_owned(), move |outbox| {
            let drawing = export.prepare(outbox)?.into_drawing(outbox).ok_or("there is none")?;
            let bitmap = drawing.to_bitmap(1.0).map_err(|error| error.to_string())?;
            Ok(Done::Copied(Request::CopyPicture(bitmap), Notice::success("Copied the picture.")))
        });
        Self { needs_search, ..transfer }
    }

    /// Whether its result will replace what is on the board.
    pub fn is_reading(&self) -> bool {
        matches!(self.verb, Verb::Open | Verb::Read)
    }

    /// Whether it has waited more than a moment for a search to end.
    pub fn is_held_up(&self) -> bool {
        self.needs_search && self.job.as_ref().is_some_and(|(_, began)| began.elapsed() > MOMENT)
    }

    /// Such as "Saving tour.ron".
    pub fn doing(&self) -> String {
        if self.is_held_up() {
            return format!("Waiting for the search to end, to {}", self.to_do());
        }
        let (_, doing) = self.verb.forms();
        format!("{doing} {}", self.object)
    }

    /// Such as "save tour.ron".
    pub fn to_do(&self) -> String {
        let (verb, _) = self.verb.forms();
        format!("{verb} {}", self.object)
    }

    /// How much of it is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        self.job.as_ref().map_or(0.0, |(job, _)| job.progress())
    }

    /// Begins the work if it has not begun. Once it has ended: what it did, or a sentence on why it failed.
    pub fn poll(&mut self, waker: &Waker) -> Option<Result<Done, String>> {
        if let Some(work) = self.work.take() {
            let job = Job::spawn(waker, |outbox| {
                let done = work(outbox).map_err(Halt::Failed)?;
                Ok(outbox.send(Update::Done(Box::new(done)))?)
            });
            self.job = Some((job, Instant::now()));
        }
        let (job, _) = self.job.as_mut()?;
        while let Some(update) = job.poll() {
            match update {
                Update::PathKnown => self.needs_search = false,
                Update::Done(done) => return Some(Ok(*done)),
            }
        }
        let cause = job.failure()?.to_owned();
        Some(Err(format!("Cannot {}: {}.", self.to_do(), cause.trim_end_matches('.'))))
    }
}

/// What a saved document holds, in words.
fn description(document: &Document) -> Phrase {
    let Some(puzzle) = &document.puzzle else { return document.tour.description() };
    let written = document.progress.entries_with(puzzle, &document.tour).numbers.len();
    if document.progress.is_setting {
        return format!("a puzzle of your own, with {} so far", counted(written, "clue")).into();
    }
    format!("{}, with {} written", puzzle.description(), counted(written, "number")).into()
}

fn stop_waiting(outbox: &Outbox<Update>) {
    // If nobody listens, the transfer has been cancelled, and the write will notice.
    let _ = outbox.send(Update::PathKnown);
}
