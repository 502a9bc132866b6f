//! An assignment for programs. The usual board controls edit one of its cases at a time.

use std::sync::Arc;

use super::{Content, Draft, Edit, Label, Setup};
use crate::board::{Phrase, phrase};
use crate::check::Conditions;
use crate::grade::{Assignment, Case};
use crate::words::{grouped, sentence};

/// It has at least one case.
#[derive(Clone, PartialEq)]
pub struct AssignmentContent {
    /// Its title and note are kept in the document's label.
    assignment: Arc<Assignment>,
    /// The case that is on the board, and the same as a set-up.
    chosen: usize,
    setup: Setup,
    /// Whether it has been changed since it was opened or taken ready-made.
    is_edited: bool,
}

impl AssignmentContent {
    /// The content and its label, or `None` if there is no case.
    pub fn of(mut assignment: Assignment, is_edited: bool) -> Option<(Self, Label)> {
        let label = Label {
            title: std::mem::take(&mut assignment.title),
            note: std::mem::take(&mut assignment.note),
            ..Label::default()
        };
        let setup = setup_of(assignment.cases.first()?);
        Some((Self { assignment: Arc::new(assignment), chosen: 0, setup, is_edited }, label))
    }

    pub fn assignment(&self) -> &Arc<Assignment> {
        &self.assignment
    }

    pub fn chosen(&self) -> usize {
        self.chosen
    }

    pub fn case(&self) -> &Case {
        &self.assignment.cases[self.chosen]
    }

    /// With another case on the board, or else the last.
    pub fn choosing(&self, index: usize) -> Self {
        let chosen = index.min(self.assignment.cases.len() - 1);
        Self { chosen, setup: setup_of(&self.assignment.cases[chosen]), ..self.clone() }
    }

    /// After a change, unless that gives an assignment that could not be saved.
    pub fn changed(&self, change: impl FnOnce(&mut Assignment)) -> Result<Self, Phrase> {
        let mut assignment = Assignment::clone(&self.assignment);
        change(&mut assignment);
        if assignment.cases.is_empty() {
            return Err("An assignment needs a case".into());
        }
        if assignment.cases.len() > Assignment::MOST_CASES {
            return Err(phrase!["An assignment may have up to ", grouped(Assignment::MOST_CASES), " cases"]);
        }
        if assignment == *self.assignment {
            return Ok(self.clone());
        }
        Ok(Self { assignment: Arc::new(assignment), is_edited: true, ..self.clone() }.choosing(self.chosen))
    }

    /// With other conditions for the case on the board.
    pub fn with_conditions(&self, conditions: &Conditions) -> Result<Self, Phrase> {
        let refusal = |why| Phrase::from(sentence(why).trim_end_matches('.'));
        let mut case = Case::new(conditions, self.case().asks).map_err(refusal)?;
        case.points = self.case().points;
        self.changed(|assignment| assignment.cases[self.chosen] = case)
    }
}

fn setup_of(case: &Case) -> Setup {
    let Conditions { start, goal, .. } = case.conditions();
    Setup { start, goal, ..Setup::new(case.problem().board().clone()) }
}

impl Content for AssignmentContent {
    const HAS_ONE_BOARD: bool = false;

    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn with_setup(&self, setup: Setup, _: &Edit) -> Result<Self, Phrase> {
        let conditions = Conditions {
            board: Some(setup.board.clone()),
            start: setup.start,
            goal: setup.goal.without_symmetry(),
            open: self.case().conditions().open && !setup.goal.closed,
            clues: None,
        };
        let mut content = self.with_conditions(&conditions)?;
        content.setup.is_painted = setup.is_painted;
        Ok(content)
    }

    fn has_work_missing_from(&self, other: Option<&Self>) -> bool {
        self.is_edited && other.is_none_or(|other| other.assignment != self.assignment)
    }

    fn saves_the_same_as(&self, other: &Self) -> bool {
        self.assignment == other.assignment
    }

    fn noun(&self) -> &'static str {
        "assignment"
    }

    fn draft(&self) -> Draft {
        let mut draft = Draft::new(&self.setup);
        draft.assignment = Some(self.assignment.clone());
        draft
    }
}
