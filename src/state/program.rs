//! Your program: which one is watched in place of a strategy, and whether it may run.

use std::sync::Arc;

use super::{Action, Setup, file_name};
use crate::program::{DEFAULT_INPUT, Language, Program, Request};
use crate::words::shortened;

/// Something that the user did about their program.
#[derive(Clone)]
pub enum ProgramAction {
    /// Chose Your program in place of a strategy.
    Choose,
    /// Opened a source or a trace, or typed a command. Nothing runs yet.
    Use(Program),
    Input(String),
    /// Asked for the trace line in this language.
    Language(&'static Language),
    /// Clicked a square, which agrees to run the program, and to run it again after any change.
    Allow,
    /// The same, by a button.
    Run,
}

impl From<ProgramAction> for Action {
    fn from(action: ProgramAction) -> Self {
        Self::Program(action)
    }
}

/// It is not stored, so no program runs at launch.
#[derive(Clone, PartialEq)]
pub struct ProgramChoice {
    pub is_chosen: bool,
    pub program: Option<Program>,
    pub input: String,
    pub language: &'static Language,
    /// The source that a lesson shows beside its trace.
    pub listing: Arc<str>,
    may_run: bool,
}

impl Default for ProgramChoice {
    fn default() -> Self {
        let input = DEFAULT_INPUT.to_owned();
        Self {
            is_chosen: false,
            program: None,
            input,
            language: Language::PYTHON,
            listing: Arc::default(),
            may_run: false,
        }
    }
}

impl ProgramChoice {
    /// A trace that a lesson holds. It is only text, so it needs no consent.
    pub fn of_lesson(trace: Arc<str>, listing: Arc<str>) -> Self {
        Self {
            is_chosen: true,
            program: Some(Program::TraceText(trace)),
            listing,
            may_run: true,
            ..Self::default()
        }
    }

    /// Returns whether the run should begin again.
    pub fn apply(&mut self, action: ProgramAction) -> bool {
        match action {
            ProgramAction::Choose => self.is_chosen = true,
            ProgramAction::Use(program) => {
                self.language = program.language().unwrap_or(self.language);
                *self = Self {
                    is_chosen: true,
                    program: Some(program),
                    listing: Arc::default(),
                    may_run: false,
                    ..self.clone()
                };
            }
            ProgramAction::Input(input) => self.input = input,
            ProgramAction::Language(language) => {
                self.language = language;
                return false;
            }
            ProgramAction::Allow if self.may_run || !self.is_chosen => return false,
            ProgramAction::Allow | ProgramAction::Run => self.may_run = true,
        }
        true
    }

    /// What to watch, once the user has agreed. With no start, a program gets the first square.
    pub fn request(&self, setup: &Setup) -> Option<Request> {
        if !self.may_run {
            return None;
        }
        let problem = match setup.start {
            Some(start) => setup.problem_from(start)?,
            None => setup.any_problem()?,
        };
        Some(Request { program: self.program.clone()?, problem, input: self.input.clone(), time_limit: None })
    }

    /// What the status calls the program.
    pub fn name(&self) -> String {
        match &self.program {
            Some(Program::Source(path) | Program::TraceFile(path)) => shortened(&file_name(path), 40),
            Some(Program::Shell(line)) => shortened(line, 40),
            Some(Program::TraceText(_) | Program::Recorded(..)) => "A saved trace".to_owned(),
            Some(Program::Command(_) | Program::StandardInput) | None => "Your program".to_owned(),
        }
    }
}
