//! What the user can do about files, and the questions that keep work from being lost.

use std::path::{Path, PathBuf};

use super::transfer::{Done, Transfer};
use super::{DocumentInfo, DocumentKind, Draft, GalleryItem, Purpose};
use crate::board::phrase;
use crate::file::Format;
use crate::state::setup::Opened;
use crate::state::{Notice, Prompt, Request, State};
use crate::words::grouped;

/// The clipboard is no place for more squares than this.
const MOST_COPIED: usize = 1000 * 1000;

/// Something that the user did about files.
#[derive(Clone)]
pub enum FileAction {
    /// Shows a dialog.
    Ask(Purpose),
    /// The dialog found that the system has none.
    NoDialog(Purpose),
    NothingChosen,
    /// `asked` says whether the user has already agreed to replace any file of that name.
    Chose {
        purpose: Purpose,
        path: PathBuf,
        asked: bool,
    },
    Open(PathBuf),
    Save,
    Describe {
        title: String,
        note: String,
    },
    Gallery(GalleryItem),
    Paste(String),
    CopyAs(Format),
    /// Shows a file that was refused for its illegal path, as far as that is right.
    ShowDamaged,
    Quit,
    /// Goes on, after saving or not, with what the question about unsaved work held up.
    SaveThen(Box<FileAction>),
    DiscardThen(Box<FileAction>),
    Cancel,
}

impl FileAction {
    /// Whether it would cancel a write that is under way.
    fn interrupts_writing(&self) -> bool {
        matches!(
            self,
            Self::Open(_) | Self::Paste(_) | Self::CopyAs(_) | Self::Quit | Self::Save | Self::Chose { .. }
        )
    }

    /// Whether it gives up what is on the board.
    fn gives_up_the_board(&self) -> bool {
        matches!(self, Self::Open(_) | Self::Paste(_) | Self::Gallery(_) | Self::Quit)
    }
}

impl State {
    /// The name and file of what Save would write in this mode.
    pub fn info(&self) -> &DocumentInfo {
        self.files.info(self.mode().document())
    }

    /// Whether closing would lose work done by hand.
    pub fn is_at_risk(&self) -> bool {
        self.files.is_at_risk(self.setup())
    }

    /// Does what was asked, unless it has to wait or to be confirmed.
    pub(in crate::state) fn apply_to_files(&mut self, action: FileAction) {
        // Closing the window or dropping a file keeps a note that is being typed.
        if let Some(Prompt::Notes { title, note }) = self.messages.prompt.take()
            && !matches!(action, FileAction::Describe { .. })
        {
            self.describe(title, note);
        }
        let is_writing = self.files.transfer.as_ref().is_some_and(|transfer| !transfer.is_reading());
        if is_writing && action.interrupts_writing() {
            self.files.waiting = Some(action);
        } else if action.gives_up_the_board() && self.is_at_risk() {
            self.messages.prompt = Some(Prompt::Unsaved { then: action });
        } else {
            self.carry_out(action);
        }
    }

    fn carry_out(&mut self, action: FileAction) {
        match action {
            FileAction::Ask(purpose) => {
                let suggestion = self.suggestion(purpose);
                self.messages.requests.push(Request::FileDialog { purpose, suggestion });
            }
            FileAction::NoDialog(purpose) => {
                let path = self.suggestion(purpose).display().to_string();
                self.messages.prompt = Some(Prompt::TypePath { purpose, path });
            }
            FileAction::NothingChosen => self.files.waiting = None,
            FileAction::Chose { purpose: Purpose::Open, path, .. } => {
                self.apply_to_files(FileAction::Open(path));
            }
            FileAction::Chose { purpose, path, asked } => self.write_to_chosen(purpose, path, asked),
            FileAction::Open(path) => self.begin(Transfer::open(path, &self.waker)),
            FileAction::Save => match self.info().own_file() {
                Some(path) => self.write(Purpose::Save, path),
                None => self.carry_out(FileAction::Ask(Purpose::Save)),
            },
            FileAction::Describe { title, note } => self.describe(title, note),
            FileAction::Gallery(item) => {
                if let Some(opened) = item.open() {
                    self.show(opened, None);
                }
            }
            FileAction::Paste(text) => self.begin(Transfer::paste(text, &self.waker)),
            FileAction::CopyAs(format) => self.copy_as(format),
            FileAction::ShowDamaged => {
                if let Some((opened, path)) = self.files.damaged.take() {
                    self.show(opened, path);
                }
            }
            FileAction::Quit => self.messages.requests.push(Request::Close),
            FileAction::SaveThen(then) => self.save_then(*then),
            FileAction::DiscardThen(then) => self.carry_out(*then),
            FileAction::Cancel => {
                self.files.transfer = None;
                self.files.waiting = None;
            }
        }
    }

    fn describe(&mut self, title: String, note: String) {
        if title == self.info().title && note == self.info().note {
            return;
        }
        let kind = self.mode().document();
        if kind == DocumentKind::Tour {
            self.editor.describe_opened(&title, &note);
        }
        self.files.info_mut(kind).describe(title, note);
        self.files.touch(kind);
    }

    /// Saves whichever holds the work that is at risk, and then goes on.
    fn save_then(&mut self, then: FileAction) {
        if self.files.has_unsaved_game(self.setup()) {
            self.enter(DocumentKind::Game.home());
        } else if self.files.tour.is_described {
            self.enter(DocumentKind::Tour.home());
        }
        self.apply_to_files(FileAction::Save);
        self.files.waiting = Some(then);
    }

    fn suggestion(&self, purpose: Purpose) -> PathBuf {
        let folder = match &self.files.folder {
            Some(folder) => folder.clone(),
            None => std::env::current_dir().unwrap_or_default(),
        };
        if purpose == Purpose::Open {
            // With a separator at its end, so that a name can be typed straight on.
            return folder.join("");
        }
        let size = self.setup().board.size();
        let name = format!("{}-{}x{}", self.mode().document().noun(), size.rows(), size.cols());
        let path = self.info().own_file().unwrap_or(folder.join(name));
        path.with_extension(purpose.extension())
    }

    fn write_to_chosen(&mut self, purpose: Purpose, mut path: PathBuf, mut asked: bool) {
        if !path.is_dir() && !purpose.suits(&path) {
            // Any question that the dialog asked was about another file.
            path.add_extension(purpose.extension());
            asked = false;
        }
        if !asked && path.is_file() {
            self.messages.prompt = Some(Prompt::Replace { purpose, path });
        } else {
            self.write(purpose, path);
        }
    }

    fn draft(&self) -> Draft {
        self.modes.draft(self.mode().document(), &self.context())
    }

    fn write(&mut self, purpose: Purpose, path: PathBuf) {
        self.begin(Transfer::write(self.draft(), purpose, path, &self.waker));
    }

    fn copy_as(&mut self, format: Format) {
        if self.setup().board.size().area() > MOST_COPIED {
            let refusal =
                format!("Copy takes up to {} squares. Export a file instead.", grouped(MOST_COPIED));
            self.messages.notice = Some(Notice::warning(refusal));
            return;
        }
        self.begin(Transfer::copy(self.draft(), format, self.notation(), &self.waker));
    }

    fn begin(&mut self, mut transfer: Transfer) {
        transfer.revision = self.files.revision;
        self.files.transfer = Some(transfer);
        self.messages.notice = None;
    }

    /// Takes in the transfer's result, if it has one, and goes on with what was waiting for it.
    pub(in crate::state) fn poll_files(&mut self) {
        let Some(result) = self.files.transfer.as_ref().and_then(Transfer::poll) else { return };
        let Some(transfer) = self.files.transfer.take() else { return };
        let waiting = self.files.waiting.take();
        match result {
            Ok(done) => {
                self.finish(&transfer, done);
                if let Some(action) = waiting {
                    self.apply_to_files(action);
                }
            }
            Err(refusal) => self.messages.notice = Some(Notice::error(refusal)),
        }
    }

    fn finish(&mut self, transfer: &Transfer, done: Done) {
        let object = &transfer.object;
        match done {
            Done::Read(opened, path) => self.finish_reading(object, *opened, path),
            Done::Saved(path, document) => {
                let news = phrase![format!("Saved {object}: "), document.tour.description(), "."];
                self.messages.notice = Some(Notice::success(news));
                self.settings.remember(&path);
                if transfer.revision == self.files.revision {
                    let kind = if document.is_game { DocumentKind::Game } else { DocumentKind::Tour };
                    self.files.note_saved(kind, path, self.editor.setup());
                }
            }
            Done::Exported(path, warning) => {
                self.messages.notice = Some(match warning {
                    Some(warning) => Notice::warning(format!("Exported {object}. {warning}")),
                    None => Notice::success(format!("Exported {object}.")),
                });
                self.files.folder = path.parent().map(Path::to_owned);
            }
            Done::Copied(text) => self.messages.copy(text),
        }
    }

    fn finish_reading(&mut self, object: &str, opened: Opened, path: Option<PathBuf>) {
        if let Some(path) = &path {
            self.settings.remember(path);
        }
        if let Some((cause, flaw)) = &opened.fault
            && flaw.is_damage
        {
            // What is on the board stays, unless the user asks to see the damage.
            let mut refusal = Notice::error(phrase![format!("Cannot open {object}: "), cause.clone(), "."]);
            refusal.offer = Some(FileAction::ShowDamaged);
            self.messages.notice = Some(refusal);
            self.files.damaged = Some((opened, path));
            return;
        }
        self.show(opened, path);
    }
}
