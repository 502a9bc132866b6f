//! The class that is being marked: an assignment, and the answers that were handed in.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Content, Draft, Edit, Setup};
use crate::board::Phrase;
use crate::check::Conditions;
use crate::solve::Goal;

/// Something that was handed in.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Submission {
    /// A file, or a folder of them.
    Path(PathBuf),
    Pasted(String),
}

/// Save writes the assignment. The answers come back at the next launch until they are cleared.
#[derive(Clone, PartialEq)]
pub struct ClassContent {
    pub setup: Setup,
    /// Whether each answer is taken to be on whatever board it suggests.
    pub any_board: bool,
    pub submissions: Arc<Vec<Submission>>,
    /// The place of the first of the submissions that were added last.
    pub latest: usize,
}

impl ClassContent {
    pub fn new(setup: Setup) -> Self {
        Self { setup, any_board: false, submissions: Arc::default(), latest: 0 }
    }

    /// With more submissions at the end. One that was there already moves there.
    pub fn with_added(&self, new: Vec<Submission>) -> Self {
        let mut submissions = Vec::clone(&self.submissions);
        submissions.retain(|old| !new.contains(old));
        let latest = submissions.len();
        submissions.extend(new);
        Self { submissions: Arc::new(submissions), latest, ..self.clone() }
    }

    pub fn assignment(&self) -> Conditions {
        let setup = &self.setup;
        if self.any_board {
            // A square means nothing without its board.
            let goal = Goal { closed: setup.goal.closed, ..Goal::default() };
            return Conditions { goal, ..Conditions::default() };
        }
        Conditions {
            board: Some(setup.board.clone()),
            start: setup.start,
            goal: setup.goal.without_symmetry(),
            ..Conditions::default()
        }
    }
}

impl Content for ClassContent {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn with_setup(&self, setup: Setup, _: &Edit) -> Result<Self, Phrase> {
        Ok(Self { setup, ..self.clone() })
    }

    fn saves_the_same_as(&self, other: &Self) -> bool {
        self.setup == other.setup
    }

    fn outlasts_quit(&self) -> bool {
        !self.submissions.is_empty()
    }

    fn noun(&self) -> &'static str {
        "board"
    }

    fn draft(&self) -> Draft {
        Draft::new(&self.setup)
    }
}
