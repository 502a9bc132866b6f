//! Carrying out file actions, and the questions that keep work from being lost.

use std::path::{Path, PathBuf};

use super::transfer::{Done, Transfer};
use super::{
    Answers, DocumentInfo, DocumentKind, Draft, ExportChoice, Extent, FileAction, Previewer, Purpose, Saved,
    Source,
};
use crate::board::phrase;
use crate::file::Format;
use crate::job;
use crate::state::{
    Bookmark, CheckAction, ModeKind, Notice, Prompt, Request, State, Submission, Tone, Transport,
};
use crate::words::grouped;

/// The clipboard is no place for more squares than this.
const MOST_COPIED: usize = 1000 * 1000;

impl State {
    /// The name and file of what Save would write in this mode.
    pub fn info(&self) -> &DocumentInfo {
        self.files.info(self.mode().document())
    }

    /// Whether the document of this mode differs from its file, or has none and is worth saving.
    pub fn is_unsaved(&self) -> bool {
        let info = self.info();
        let setup = self.setup();
        let differs = match self.mode().document() {
            DocumentKind::Tour => info.is_unsaved || info.extent != self.modes.solve.extent(),
            DocumentKind::Game => info.is_described || self.files.game_has_changed(setup),
        };
        let has_content =
            info.path.is_some() || setup.is_a_problem() || self.shows_a_puzzle() || self.is_at_risk();
        differs && has_content
    }

    /// Whether closing would lose work done by hand, or leave a fragment in the file of a finished tour.
    pub fn is_at_risk(&self) -> bool {
        self.files.has_unsaved_handiwork(self.setup()) || self.has_outgrown_its_file()
    }

    fn has_outgrown_its_file(&self) -> bool {
        matches!(self.files.tour.extent, Extent::UpToStep(_)) && self.modes.solve.has_result()
    }

    /// While the Export box is open, playback holds still, so that every choice is of the same step.
    pub(in crate::state) fn is_choosing_an_export(&self) -> bool {
        matches!(self.messages.prompt, Some(Prompt::Export))
    }

    /// Does what was asked, unless it has to wait or to be confirmed.
    pub(in crate::state) fn apply_to_files(&mut self, mut action: FileAction) {
        if self.mode().marks_files() {
            action = action.for_marking();
        }
        // Closing the window or dropping a file keeps a note that is being typed.
        if let Some(Prompt::Notes { title, note }) = self.messages.prompt.take()
            && !matches!(action, FileAction::Describe { .. })
        {
            self.describe(title, note);
        }
        if matches!(action, FileAction::Quit) && self.long_counts.running().is_some() {
            self.messages.prompt = Some(Prompt::StillCounting);
        } else if action.gives_up_the_board() && self.files.queue.is_writing() {
            self.files.queue.waiting = Some(action);
        } else if action.gives_up_the_board() && self.is_at_risk() {
            self.messages.prompt = Some(Prompt::Unsaved { then: action });
        } else {
            self.carry_out(action);
        }
    }

    fn carry_out(&mut self, action: FileAction) {
        match action {
            FileAction::Ask(purpose) => {
                if let Some(previewer) = self.files.previewer.take() {
                    self.files.export_to_write = Some(previewer.export);
                }
                let suggestion = self.suggestion(purpose);
                self.messages.requests.push(Request::FileDialog { purpose, suggestion });
            }
            FileAction::NoDialog(purpose) => {
                let path = self.suggestion(purpose).display().to_string();
                self.messages.prompt = Some(Prompt::TypePath { purpose, path });
            }
            FileAction::NothingChosen => {
                self.files.queue.waiting = None;
                self.files.export_to_write = None;
            }
            FileAction::Chose { purpose, path, asked } => match purpose {
                Purpose::Open => self.apply_to_files(FileAction::dropped(vec![path])),
                Purpose::OpenLesson => self.begin(Transfer::open_lesson(path)),
                Purpose::OpenBoard => self.begin(Transfer::open_board(path)),
                Purpose::MarkFiles | Purpose::MarkFolder => self.carry_out(FileAction::mark(vec![path])),
                Purpose::Save | Purpose::Export(_) => self.write_to_chosen(purpose, path, asked),
            },
            FileAction::ShowAnswer(place) => {
                if let Some(several) = self.files.several.take() {
                    self.show_answer(several, place);
                }
            }
            FileAction::UseClues(how) => self.use_clues(how),
            FileAction::Mark(submissions) => {
                self.enter(ModeKind::Check);
                self.apply(CheckAction::Add(submissions).into());
            }
            FileAction::Open(path) => self.begin(Transfer::open(path)),
            FileAction::Save => match self.file_to_save_over() {
                Some(path) => self.write(Purpose::Save, path),
                None => self.carry_out(FileAction::Ask(Purpose::Save)),
            },
            FileAction::Describe { title, note } => self.describe(title, note),
            FileAction::Gallery(item) => {
                if let Some(opened) = item.open() {
                    self.show(opened, None);
                }
            }
            FileAction::Lesson(at) => self.open_lesson(at),
            FileAction::Paste(text) => self.begin(Transfer::paste(text)),
            FileAction::ChooseExport(choice) => self.choose_export(choice),
            FileAction::CopyAs(format) => self.copy_as(format),
            FileAction::CopyPicture(choice) => {
                // In the Export box, the picture is the one that was previewed.
                let previewed = self.files.previewer.take().map(|previewer| previewer.export);
                self.begin(Transfer::copy_picture(previewed.unwrap_or_else(|| self.take_export(choice))));
            }
            FileAction::ShowDamaged => {
                if let Some((opened, path)) = self.files.damaged.take() {
                    self.show(opened, path);
                }
            }
            FileAction::Quit => {
                self.end_recovery();
                self.messages.requests.push(Request::Close);
            }
            FileAction::SaveThen(then) => self.save_then(*then),
            FileAction::DiscardThen(then) => self.carry_out(*then),
            FileAction::SavePathSoFar => self.save_path_so_far(),
            FileAction::Cancel => self.files.queue.cancel_current(),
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
        self.files.note_change();
    }

    /// The document's own file. A fragment is never saved over a finished tour unasked.
    fn file_to_save_over(&self) -> Option<PathBuf> {
        let is_fragment =
            self.mode().document() == DocumentKind::Tour && self.modes.solve.extent() != Extent::Whole;
        if is_fragment && self.info().extent == Extent::Whole {
            return None;
        }
        self.info().own_file()
    }

    /// Saves whichever holds the work that is at risk, and then goes on.
    fn save_then(&mut self, then: FileAction) {
        if self.files.has_unsaved_game(self.setup()) {
            self.enter(DocumentKind::Game.home());
        } else if self.files.tour.is_described || self.has_outgrown_its_file() {
            self.enter(DocumentKind::Tour.home());
        }
        self.files.queue.waiting = Some(then);
        self.carry_out(FileAction::Save);
    }

    fn suggestion(&self, purpose: Purpose) -> PathBuf {
        let folder = match &self.files.folder {
            Some(folder) => folder.clone(),
            None => std::env::current_dir().unwrap_or_default(),
        };
        if !purpose.is_writing() {
            // With a separator at its end, so that a name can be typed straight on.
            return folder.join("");
        }
        let size = self.setup().board.size();
        let source = if purpose == Purpose::Save { None } else { Some(self.files.export_choice.source) };
        let (noun, own_file) = match source {
            Some(Source::Screen) if !self.mode().shows_a_path() => ("results", None),
            Some(Source::Worksheet) => ("worksheet", None),
            Some(Source::Solution) => ("solution", None),
            _ if self.shows_a_puzzle() => ("puzzle", self.info().own_file()),
            _ => (self.mode().document().noun(), self.info().own_file()),
        };
        let path = own_file.unwrap_or(folder.join(format!("{noun}-{}x{}", size.rows(), size.cols())));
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

    fn write(&mut self, purpose: Purpose, path: PathBuf) {
        let path = std::path::absolute(&path).unwrap_or(path);
        if let Purpose::Export(format) = purpose {
            match self.files.export_to_write.take_if(|export| export.format == format) {
                Some(export) => self.begin(Transfer::export(export, path)),
                None => self
                    .report(Notice::error("Nothing was written, since another export was chosen meanwhile.")),
            }
            return;
        }
        let kind = self.mode().document();
        let draft = self.modes.draft(kind, &self.context());
        self.begin(self.saving(kind, draft, path));
    }

    fn choose_export(&mut self, choice: ExportChoice) {
        let choice = self.possible_export(choice);
        self.files.export_choice = choice;
        self.files.previewer = Some(Previewer::new(self.take_export(choice), &self.waker));
        self.messages.prompt = Some(Prompt::Export);
    }

    fn saving(&self, kind: DocumentKind, draft: Draft, path: PathBuf) -> Transfer {
        let info = self.files.info(kind);
        let saved = Saved {
            path,
            kind,
            serial: info.serial,
            setup: self.setup().clone(),
            title: info.title.clone(),
            note: info.note.clone(),
            extent: draft.extent,
        };
        Transfer::save(draft, saved)
    }

    /// The search is paused, so that the board goes on showing what the file holds.
    fn save_path_so_far(&mut self) {
        let Some(saved) = self.files.queue.current().and_then(|transfer| transfer.saves.clone()) else {
            return;
        };
        if self.mode().playback().is_some_and(|playback| playback.busy) {
            self.control(Transport::PlayOrPause);
        }
        let draft = self.modes.solve.draft_so_far(&self.context());
        let transfer = self.saving(DocumentKind::Tour, draft, saved.path);
        self.files.queue.replace_current(transfer);
    }

    fn copy_as(&mut self, format: Format) {
        if self.setup().board.size().area() > MOST_COPIED {
            let refusal =
                format!("Copy takes up to {} squares. Export a file instead.", grouped(MOST_COPIED));
            self.messages.notice = Some(Notice::warning(refusal));
            return;
        }
        if !self.export_formats(Source::Screen).contains(&format) {
            self.messages.notice = Some(Notice::warning("There is no path or table here to copy."));
            return;
        }
        let choice = ExportChoice { source: Source::Screen, format, ..ExportChoice::default() };
        self.begin(Transfer::copy_text(self.take_export(choice)));
    }

    fn begin(&mut self, transfer: Transfer) {
        if transfer.is_reading() {
            self.files.queue.cancel_reading();
        }
        if !self.files.is_busy() {
            self.messages.notice = None;
        }
        self.files.queue.push(transfer);
        self.poll_files();
    }

    /// Takes in what transfers have done, and at last goes on with what was waiting for them.
    pub(in crate::state) fn poll_files(&mut self) {
        if !self.is_choosing_an_export() {
            self.files.previewer = None;
        }
        if !matches!(self.messages.prompt, Some(Prompt::Answers))
            && let Some(several) = self.files.several.take()
        {
            job::discard(several);
        }
        if let Some(previewer) = &mut self.files.previewer {
            previewer.poll();
        }
        while let Some(result) = self.files.queue.poll(&self.waker) {
            match result {
                Ok(done) => self.finish(done),
                Err(refusal) => self.report(Notice::error(refusal)),
            }
            if !self.files.is_busy()
                && let Some(action) = self.files.queue.waiting.take()
            {
                self.apply_to_files(action);
            }
        }
    }

    /// The failure of one transfer stays in view beside the news of those behind it.
    pub(in crate::state) fn report(&mut self, notice: Notice) {
        match &mut self.messages.notice {
            Some(earlier) if earlier.tone == Tone::Refusal => earlier.text.push(phrase![" ", notice.text]),
            _ => self.messages.notice = Some(notice),
        }
    }

    fn finish(&mut self, done: Done) {
        match done {
            Done::Read(answers) => self.finish_reading(answers),
            Done::ReadClues(grid) => self.ask_about_clues(*grid),
            Done::ReadLesson(lesson) => self.open_lesson(Bookmark::start_of(&lesson)),
            Done::ReadBoard(document) => self.take_board(&document),
            Done::Saved(saved, notice) => {
                self.settings.remember(&saved.path);
                self.files.note_saved(&saved);
                self.report(notice);
            }
            Done::Exported(path, notice) => {
                self.files.folder = path.parent().map(Path::to_owned);
                self.report(notice);
            }
            Done::Copied(text, notice) => {
                self.messages.requests.push(Request::Copy(text));
                self.report(notice);
            }
            Done::CopiedPicture(bitmap) => {
                self.messages.requests.push(Request::CopyPicture(bitmap));
                self.report(Notice::success("Copied the picture."));
            }
        }
    }

    pub(super) fn finish_reading(&mut self, answers: Answers) {
        if let Submission::Path(path) = &answers.submission {
            self.settings.remember(path);
        }
        if answers.answers.len() == 1 {
            self.show_answer(answers, 0);
        } else {
            self.files.several = Some(answers);
            self.messages.prompt = Some(Prompt::Answers);
        }
    }

    fn show_answer(&mut self, answers: Answers, place: usize) {
        let Some((_, Ok(opened))) = answers.answers.into_iter().nth(place) else { return };
        let (object, path) = match answers.submission {
            Submission::Path(path) => (answers.name, Some(path)),
            Submission::Pasted(_) => ("the pasted text".to_owned(), None),
        };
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
