//! Opening, saving, exporting and copying. The work is done on other threads, one transfer at a time.

mod export;
mod gallery;
mod reading;
mod transfer;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::export::{Export, Previewer};
pub use self::export::{ExportChoice, Preview, Source};
pub use self::gallery::GalleryItem;
pub use self::reading::{Answers, ClueGrid};
pub use self::transfer::Purpose;
use self::transfer::{Done, Transfer};
use super::modes::Part;
use super::{
    Action, Button, Context, DocumentId, DocumentKind, Loss, Messages, ModeKind, Modes, Notice, Pending,
    ProgramAction, Prompt, Refusal, Request, Submission, Tone, Transport, Workspace,
};
use crate::board::Size;
use crate::file::Format;
use crate::grade::Gradebook;
use crate::program::Program;
use crate::words::{grouped, listed};

/// Something that the user did about files.
#[derive(Clone)]
pub enum FileAction {
    /// Shows the system's dialog.
    Ask(Purpose),
    /// The dialog ended with no file. It was cancelled, or the system has none: rfd does not say which.
    NothingChosen(Purpose),
    /// Asks for the path in a box of our own.
    TypePath(Purpose),
    /// `asked` says whether the user has already agreed to replace any file of that name.
    Chose {
        purpose: Purpose,
        path: PathBuf,
        asked: bool,
    },
    /// One file or folder is taken for what it holds. Several can only be marked.
    Open(Vec<PathBuf>),
    Paste(String),
    Save,
    /// Saves, and goes on if that succeeds.
    SaveThen(Pending),
    /// Has the Save that is waiting for a search write the path on the board instead.
    SavePathSoFar,
    /// Asks for a file to write the summary of a lesson's answers to.
    SaveAnswers(String),
    /// Opens the Export box with these choices, or changes them.
    ChooseExport(ExportChoice),
    /// Copies the path or the table that is on the screen.
    CopyAs(Format),
    CopyPicture(ExportChoice),
    /// Cancels the transfer under way, and what was waiting for all to succeed. The other transfers go on.
    Cancel,
}

/// How the queue stands, for the user.
pub struct Progress {
    /// What is being done, and what comes after it.
    pub text: String,
    /// From 0 to 1, unless that cannot be known.
    pub done: Option<f32>,
    /// Whether a Save is waiting for a search, and could write the path so far instead.
    pub can_settle: bool,
}

/// The reading and writing under way.
#[derive(Default)]
pub struct Files {
    /// The transfer under way, and those behind it.
    queue: VecDeque<Transfer>,
    /// What is to be done once every transfer has succeeded.
    waiting: Option<Pending>,
    /// The folder last used.
    folder: Option<PathBuf>,
    /// The document for which a file was last asked for.
    document_to_save: Option<DocumentId>,
    /// What is to follow the Save for which a file is being chosen.
    after_saving: Option<Pending>,
    /// The Export box's choices, which are kept for next time.
    pub export_choice: ExportChoice,
    /// What the open Export box shows.
    previewer: Option<Previewer>,
    /// The export for which a file is being chosen.
    export_to_write: Option<Export>,
    /// The same, for the summary of a lesson's answers.
    answers_to_write: String,
    /// The marks that were last written, as a gradebook or as feedback.
    exported_marks: Option<Arc<Gradebook>>,
}

impl Files {
    /// Whether anything is being read or written.
    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty()
    }

    pub fn is_writing(&self) -> bool {
        self.queue.iter().any(|transfer| !transfer.is_reading())
    }

    pub fn is_saving(&self, document: DocumentId) -> bool {
        self.queue.iter().flat_map(|transfer| &transfer.saves).any(|saving| saving.id == document)
    }

    /// Fails if these modes have marks that are in no file, unless the user has `agreed` to lose them.
    pub fn check_marks_are_kept(
        &self,
        modes: &Modes,
        context: &Context,
        agreed: &[Loss],
    ) -> Result<(), Refusal> {
        let marks = modes.get(ModeKind::home_of(DocumentKind::Assignment)).sheet(context).gradebook;
        match (marks, &self.exported_marks) {
            (None, _) => Ok(()),
            (Some(marks), Some(exported)) if Arc::ptr_eq(&marks, exported) => Ok(()),
            (Some(_), _) => Loss::Marks.needs_consent(agreed),
        }
    }

    /// Keeps actions until every transfer has succeeded.
    pub fn after_writing(&mut self, pending: Pending) {
        self.waiting = Some(pending);
    }

    /// What the Export box would write, once that has been worked out.
    pub fn preview(&self) -> Option<&Preview> {
        self.previewer.as_ref()?.preview()
    }

    /// What is being done, and how much of it is.
    pub fn progress(&self, context: &Context) -> Option<Progress> {
        let transfer = self.queue.front()?;
        // Once another search is on the board, this one has no path so far.
        let saves_this_search = transfer
            .saves
            .as_ref()
            .is_some_and(|saving| saving.edition == context.documents.get(saving.id.kind).edition());
        let mut later: Vec<String> = self.queue.iter().skip(1).map(Transfer::to_do).collect();
        if let Some(pending) = &self.waiting {
            let is_quitting = matches!(pending.actions[..], [Action::Quit]);
            later.push(if is_quitting { "quit" } else { "do what you asked" }.to_owned());
        }
        let doing = transfer.doing();
        Some(Progress {
            text: if later.is_empty() { doing } else { format!("{doing}. Next: {}.", listed(later)) },
            done: if transfer.is_held_up() { None } else { Some(transfer.progress()) },
            can_settle: transfer.is_held_up() && saves_this_search,
        })
    }

    /// Returns the actions that follow.
    pub fn apply(
        &mut self,
        action: FileAction,
        workspace: &Workspace,
        messages: &mut Messages,
    ) -> Vec<Action> {
        // While the class is in view, whatever is opened or pasted is an answer.
        let is_marking = workspace.document().id().kind == DocumentKind::Class;
        match action {
            FileAction::Ask(purpose) => {
                self.after_saving = None;
                self.export_to_write = self.previewer.take().map(|previewer| previewer.export);
                let purpose =
                    if is_marking && purpose == Purpose::Open { Purpose::MarkFiles } else { purpose };
                self.ask(purpose, workspace, messages);
            }
            FileAction::NothingChosen(purpose) => {
                let mut notice = Notice::new(Tone::Plain, "No file was chosen.");
                notice.button = Some(Button::new("Type a path instead", FileAction::TypePath(purpose)));
                messages.notice = Some(notice);
            }
            FileAction::TypePath(purpose) => {
                let path = self.suggestion(purpose, workspace).display().to_string();
                messages.notice = None;
                messages.prompt = Some(Prompt::TypePath { purpose, path });
            }
            FileAction::Chose { purpose, path, asked } => match purpose {
                Purpose::Open => return vec![FileAction::Open(vec![path]).into()],
                Purpose::OpenLesson => self.begin(Transfer::open_lesson(path), messages),
                Purpose::OpenProgram => {
                    let path = std::path::absolute(&path).unwrap_or(path);
                    self.use_folder_of(&path);
                    return vec![ProgramAction::Use(Program::in_file(path)).into()];
                }
                Purpose::OpenBoard => self.begin(Transfer::open_board(path), messages),
                Purpose::HandInZip | Purpose::HandInFolder => {
                    self.use_folder_of(&path);
                    return vec![Action::HandIn(path)];
                }
                Purpose::Feedback => match workspace.mode().sheet(&workspace.context).gradebook {
                    Some(gradebook) => self.begin(Transfer::feedback(gradebook, path), messages),
                    None => messages
                        .report(Notice::error("Nothing was written, since the marks are no longer in view.")),
                },
                Purpose::MarkFiles | Purpose::MarkFolder => return vec![mark(vec![path])],
                Purpose::Save | Purpose::Export(_) | Purpose::Starter(_) | Purpose::LessonAnswers => {
                    self.write_to_chosen(purpose, path, asked, workspace, messages);
                }
            },
            FileAction::Open(paths) => match &paths[..] {
                [path] => self.begin(Transfer::open(path.clone(), is_marking), messages),
                _ => return vec![mark(paths)],
            },
            FileAction::Paste(text) if is_marking => {
                return vec![Action::Mark(vec![Submission::Pasted(text)])];
            }
            FileAction::Paste(text) => self.begin(Transfer::paste(text), messages),
            FileAction::Save => self.save(None, workspace, messages),
            FileAction::SaveThen(pending) => self.save(Some(pending), workspace, messages),
            FileAction::SavePathSoFar => return self.save_path_so_far(workspace),
            FileAction::SaveAnswers(summary) => {
                self.answers_to_write = summary;
                self.ask(Purpose::LessonAnswers, workspace, messages);
            }
            FileAction::ChooseExport(choice) => {
                // With the same choices only the title has changed, and typing should not make the preview blink.
                let stand_in = if choice == self.export_choice { self.preview().cloned() } else { None };
                self.export_choice = choice.nearest_possible(workspace);
                let export = Export::take(self.export_choice, workspace);
                self.previewer = Some(Previewer::new(export, stand_in, &workspace.context.waker));
                messages.prompt = Some(Prompt::Export);
            }
            FileAction::CopyAs(format) => self.copy_as(format, workspace, messages),
            FileAction::CopyPicture(choice) => {
                // In the Export box, the picture is the one that was previewed.
                let previewed = self.previewer.take().map(|previewer| previewer.export);
                let export = previewed.unwrap_or_else(|| Export::take(choice, workspace));
                self.begin(Transfer::copy_picture(export), messages);
            }
            FileAction::Cancel => {
                self.queue.pop_front();
                self.waiting = None;
            }
        }
        Vec::new()
    }

    /// Takes in what transfers have done, and returns the actions that follow.
    pub fn poll(&mut self, workspace: &mut Workspace, messages: &mut Messages) -> Vec<Action> {
        if !matches!(messages.prompt, Some(Prompt::Export)) {
            self.previewer = None;
        }
        if let Some(previewer) = &mut self.previewer {
            previewer.poll();
        }
        let mut actions = Vec::new();
        while let Some(transfer) = self.queue.front_mut()
            && let Some(result) = transfer.poll(&workspace.context.waker)
        {
            let marks = self.queue.pop_front().and_then(|transfer| transfer.marks);
            let settings = &mut workspace.context.settings;
            match result {
                Ok(Done::Read(action, path)) => {
                    if let Some(path) = path {
                        settings.remember(&path);
                        self.use_folder_of(&path);
                    }
                    actions.push(action);
                }
                Ok(Done::Saved(saving, notice)) => {
                    settings.remember(&saving.path);
                    self.use_folder_of(&saving.path);
                    actions.push(Action::Saved(saving));
                    messages.report(notice);
                }
                Ok(Done::Exported(path, notice)) => {
                    self.exported_marks = marks.or(self.exported_marks.take());
                    self.use_folder_of(&path);
                    messages.report(notice);
                }
                Ok(Done::Copied(request, notice)) => {
                    messages.requests.push(request);
                    messages.report(notice);
                }
                Err(refusal) => {
                    // What is opened next would hide the message.
                    self.cancel_reading();
                    self.waiting = None;
                    messages.report(Notice::error(refusal));
                }
            }
        }
        if !self.is_busy() {
            actions.extend(self.waiting.take().map(Action::Sequence));
        }
        actions
    }

    fn cancel_reading(&mut self) {
        self.queue.retain(|transfer| !transfer.is_reading());
    }

    fn use_folder_of(&mut self, path: &Path) {
        self.folder = path.parent().map(Path::to_owned);
    }

    fn begin(&mut self, transfer: Transfer, messages: &mut Messages) {
        if transfer.is_reading() {
            self.cancel_reading();
        }
        if !self.is_busy() {
            messages.notice = None;
        }
        self.queue.push_back(transfer);
    }

    fn ask(&mut self, purpose: Purpose, workspace: &Workspace, messages: &mut Messages) {
        if purpose == Purpose::Save {
            self.document_to_save = Some(workspace.document().id());
        }
        let suggestion = self.suggestion(purpose, workspace);
        messages.requests.push(Request::FileDialog { purpose, suggestion });
    }

    fn suggestion(&self, purpose: Purpose, workspace: &Workspace) -> PathBuf {
        let folder = match &self.folder {
            Some(folder) => folder.clone(),
            None => std::env::current_dir().unwrap_or_default(),
        };
        if !purpose.is_writing() {
            // With a separator at its end, so that a name can be typed straight on.
            return folder.join("");
        }
        if let Purpose::Starter(_) = purpose {
            return folder.join("tour").with_extension(purpose.extension());
        }
        if purpose == Purpose::LessonAnswers {
            return folder.join("answers").with_extension(purpose.extension());
        }
        let document = workspace.document();
        let size = document.setup().board.size();
        let source = if purpose == Purpose::Save { None } else { Some(self.export_choice.source) };
        let (noun, own_file) = match source {
            Some(Source::Screen) if !workspace.description().shows_a_path => ("results", None),
            Some(Source::Poster) => ("poster", None),
            Some(Source::Worksheet) => ("worksheet", None),
            Some(Source::Solution) => ("solution", None),
            _ => (document.noun(), document.path().map(Path::to_owned)),
        };
        let has_one_board = document.id().kind != DocumentKind::Assignment;
        let name =
            if has_one_board { format!("{noun}-{}x{}", size.rows(), size.cols()) } else { noun.to_owned() };
        let path = own_file.unwrap_or(folder.join(name));
        path.with_extension(purpose.extension())
    }

    fn save(&mut self, then: Option<Pending>, workspace: &Workspace, messages: &mut Messages) {
        self.after_saving = then;
        match workspace.document().path_to_save_over() {
            Some(path) => self.write(Purpose::Save, path.to_owned(), workspace, messages),
            None => self.ask(Purpose::Save, workspace, messages),
        }
    }

    fn write_to_chosen(
        &mut self,
        purpose: Purpose,
        mut path: PathBuf,
        mut asked: bool,
        workspace: &Workspace,
        messages: &mut Messages,
    ) {
        // The window goes on working behind a file dialog.
        if purpose == Purpose::Save && self.document_to_save.is_some_and(|id| id != workspace.document().id())
        {
            messages.report(Notice::error(
                "Nothing was saved, because you moved to other work while choosing the file.",
            ));
            return;
        }
        if !path.is_dir() && !purpose.suits(&path) {
            // Any question that the dialog asked was about another file.
            path.add_extension(purpose.extension());
            asked = false;
        }
        if !asked && path.is_file() {
            messages.prompt = Some(Prompt::Replace { purpose, path });
        } else {
            self.write(purpose, path, workspace, messages);
        }
    }

    fn write(&mut self, purpose: Purpose, path: PathBuf, workspace: &Workspace, messages: &mut Messages) {
        let path = std::path::absolute(&path).unwrap_or(path);
        if let Purpose::Starter(language) = purpose {
            return self.begin(Transfer::starter(language, path), messages);
        }
        if purpose == Purpose::LessonAnswers {
            return self.begin(Transfer::lesson_answers(self.answers_to_write.clone(), path), messages);
        }
        if let Purpose::Export(format) = purpose {
            match self.export_to_write.take_if(|export| export.format == format) {
                Some(export) => self.begin(Transfer::export(export, path), messages),
                None => messages.report(Notice::error(
                    "Nothing was written, because you began another export while choosing the file.",
                )),
            }
            return;
        }
        let draft = workspace.draft(Part::ToSave);
        let saving = workspace.document().begin_saving(path, draft.extent);
        self.begin(Transfer::save(draft, saving), messages);
        if let Some(pending) = self.after_saving.take() {
            self.after_writing(pending);
        }
    }

    /// The search is paused, so that the board goes on showing what the file holds.
    fn save_path_so_far(&mut self, workspace: &Workspace) -> Vec<Action> {
        let Some(saving) = self.queue.front().and_then(|transfer| transfer.saves.clone()) else {
            return Vec::new();
        };
        let context = &workspace.context;
        let home = ModeKind::home_of(saving.id.kind);
        let Some(draft) = workspace.modes.get(home).draft(Part::SoFar, context) else { return Vec::new() };
        let saving = context.documents.get(saving.id.kind).begin_saving(saving.path, draft.extent);
        self.queue[0] = Transfer::save(draft, saving);
        let is_playing = workspace.modes.kind() == home && workspace.description().is_moving;
        if is_playing { vec![Transport::PlayOrPause.into()] } else { Vec::new() }
    }

    fn copy_as(&mut self, format: Format, workspace: &Workspace, messages: &mut Messages) {
        if workspace.document().setup().board.size().area() > Size::LARGE_AREA {
            let refusal = format!(
                "Only boards of up to {} squares can be copied. Export a file instead.",
                grouped(Size::LARGE_AREA)
            );
            messages.notice = Some(Notice::warning(refusal));
        } else if Source::Screen.formats(workspace).contains(&format) {
            let choice = ExportChoice { source: Source::Screen, format, ..ExportChoice::default() };
            self.begin(Transfer::copy_text(Export::take(choice, workspace)), messages);
        } else {
            messages.notice = Some(Notice::warning("There is no path or table here to copy."));
        }
    }
}

fn mark(paths: Vec<PathBuf>) -> Action {
    let absolute = paths.into_iter().map(|path| std::path::absolute(&path).unwrap_or(path));
    Action::Mark(absolute.map(Submission::Path).collect())
}
