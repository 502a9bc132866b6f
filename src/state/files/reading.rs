//! What is found on reading a file or a pasted text, and what follows from that.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;

use super::Purpose;
use crate::board::{Numbering, Phrase, phrase};
use crate::file::{self, Clues, Document, Given};
use crate::grade::{Assignment, holds_programs};
use crate::job;
use crate::program::{Language, Program, begins_as_a_trace};
use crate::state::lesson::Lesson;
use crate::state::{
    Action, Bookmark, Button, LessonAction, Notice, Opened, ProgramAction, Prompt, Showing, Submission,
    file_name,
};
use crate::stop::Watch;
use crate::tour::Tour;

/// What to do about a text: begin a lesson, show a tour, or ask. It fails if nothing can be shown.
pub fn read(bytes: &[u8], source: Submission, watch: &mut impl Watch) -> Result<Action, String> {
    if Lesson::is_in(bytes) {
        return read_lesson(bytes);
    }
    if Assignment::begins(bytes) {
        let assignment = Assignment::from_bytes(bytes).map_err(|error| error.to_string())?;
        let path = match source {
            Submission::Path(path) if Purpose::Save.suits(&path) => Some(path),
            _ => None,
        };
        return Ok(Action::OpenAssignment(Arc::new(assignment), path));
    }
    if let Submission::Pasted(text) = &source
        && begins_as_a_trace(bytes)
    {
        return Ok(ProgramAction::Use(Program::TraceText(text.as_str().into())).into());
    }
    if let Some(grid) = ClueGrid::read(bytes, &source, watch) {
        return Ok(Prompt::Clues(Arc::new(grid)).into());
    }
    Ok(Answers::read(bytes, source, watch)?.into_action())
}

/// Whether a path is a zip, or a folder with programs in it.
pub fn is_a_class(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip")) || holds_programs(path)
}

pub fn is_an_assignment(path: &Path) -> bool {
    Purpose::Save.suits(path)
        && path.is_file()
        && file::read_file(path).is_ok_and(|bytes| Assignment::begins(&bytes))
}

/// Whether a file is a source or a saved trace. A lesson may quote a trace, and is neither.
pub fn is_a_program(path: &Path) -> bool {
    let is_a_trace = || !Purpose::Save.suits(path) && File::open(path).is_ok_and(begins_as_a_trace);
    path.is_file() && (Language::of(path).is_some() || is_a_trace())
}

pub fn read_lesson(bytes: &[u8]) -> Result<Action, String> {
    let lesson = Lesson::read(bytes).map_err(|error| error.to_string())?;
    Ok(LessonAction::Open(Bookmark::start_of(&Arc::new(lesson))).into())
}

/// What messages call a text.
fn name_of(source: &Submission) -> String {
    match source {
        Submission::Path(path) => file_name(path),
        Submission::Pasted(_) => "Pasted text".to_owned(),
    }
}

/// The answers in one text.
pub struct Answers {
    pub name: String,
    pub source: Submission,
    /// Each with its line, and why it cannot be shown, if so. There is at least one.
    pub answers: Vec<(usize, Result<Arc<Opened>, String>)>,
}

impl Answers {
    fn read(bytes: &[u8], source: Submission, watch: &mut impl Watch) -> Result<Self, String> {
        let name = name_of(&source);
        let mut answers = Vec::new();
        let found = file::answers(bytes, &Given::default(), watch).map_err(|error| error.to_string())?;
        // Saving one answer over a file of several would lose the others.
        let is_alone = found.len() == 1;
        for answer in found {
            let mut result = Opened::read(answer.result, name.clone());
            if let (Ok(opened), Submission::Path(path)) = (&mut result, &source)
                && is_alone
                && opened.fault.is_none()
                && Purpose::Save.suits(path)
            {
                opened.path = Some(path.clone());
            }
            answers.push((answer.line, result.map(Arc::new)));
        }
        if let [(_, Err(cause))] = &answers[..] {
            return Err(cause.clone());
        }
        Ok(Self { name, source, answers })
    }

    /// Shows the one answer, or asks which.
    fn into_action(self) -> Action {
        match &self.answers[..] {
            [(_, Ok(opened))] => self.show(opened),
            _ => Prompt::Answers(Arc::new(self)).into(),
        }
    }

    /// The action of showing one of them. A damaged file is shown only on request.
    pub fn show(&self, opened: &Arc<Opened>) -> Action {
        let show = Action::Show(opened.clone());
        let Some((cause, flaw)) = &opened.fault else { return show };
        if !flaw.is_damage {
            return show;
        }
        let is_pasted = matches!(self.source, Submission::Pasted(_));
        let object = if is_pasted { "the pasted text" } else { &self.name };
        let mut refusal = Notice::error(phrase![format!("Cannot open {object}: "), cause.clone(), "."]);
        refusal.button = Some(Button::new("Show it", show));
        refusal.into()
    }

    /// What the answer at a place is, or what is wrong with it.
    pub fn describe(&self, place: usize) -> Phrase {
        match &self.answers[place].1 {
            Ok(opened) => match &opened.fault {
                Some((why, _)) => why.clone(),
                None => opened.document.tour.description(),
            },
            Err(cause) => cause.as_str().into(),
        }
    }
}

/// Freeing a million answers takes longer than a frame.
impl Drop for Answers {
    fn drop(&mut self) {
        job::discard(std::mem::take(&mut self.answers));
    }
}

/// A grid with gaps in its numbers. It may be a puzzle or a wrong tour, so the user is asked.
pub struct ClueGrid {
    pub name: String,
    /// The puzzle in a few words.
    pub description: String,
    pub numbering: Numbering,
    pub as_puzzle: Action,
    /// `None` if the reader of tours makes nothing of it.
    pub as_tour: Option<Action>,
}

impl ClueGrid {
    /// `None` for anything but a grid that is far from full, and skips numbers.
    /// A tour with a slip or two in it is neither.
    fn read(bytes: &[u8], source: &Submission, watch: &mut impl Watch) -> Option<Self> {
        let Clues { puzzle, numbering } = file::read_clue_grid(bytes).ok()?;
        let given = puzzle.clues().len();
        let (highest, _) = puzzle.clues().last()?;
        let is_far_from_full = 4 * given <= 3 * puzzle.last_number();
        let skips_numbers = highest >= given + 2;
        if !is_far_from_full || !skips_numbers {
            return None;
        }
        let description = puzzle.description().to_string();
        let no_path = Tour::empty(puzzle.board().clone());
        let mut opened = Opened::new(Document::of_puzzle(Arc::new(puzzle), no_path), Showing::Tour);
        opened.name = Some(name_of(source));
        Some(Self {
            name: name_of(source),
            description,
            numbering,
            as_puzzle: Action::Show(Arc::new(opened)),
            as_tour: Answers::read(bytes, source.clone(), watch).ok().map(Answers::into_action),
        })
    }
}
