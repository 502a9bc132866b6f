//! The engine's answers to an assignment.

use super::{Assignment, Case, Halt};
use crate::check::{Expected, Undecided};
use crate::stop::Watch;

/// An assignment, and the right answer to each of its cases.
#[derive(Clone)]
pub struct AnswerKey {
    assignment: Assignment,
    expected: Vec<Expected>,
}

impl AnswerKey {
    /// Works the answers out. An assignment with a case that cannot be decided is refused.
    pub fn of(assignment: &Assignment, watch: &mut (impl Watch + Send)) -> Result<Self, Halt> {
        if assignment.cases.is_empty() {
            return Err(Halt::Refused("The assignment has no cases.".to_owned()));
        }
        let mut expected = Vec::new();
        for (number, case) in (1..).zip(&assignment.cases) {
            match Expected::of(&case.conditions(), case.asks, watch) {
                Ok(answer) => expected.push(answer),
                Err(Undecided::Stopped) => return Err(Halt::Stopped),
                Err(Undecided::OutOfReach(why)) => {
                    return Err(Halt::Refused(format!(
                        "Case {number}, {}, cannot be marked: {why}.",
                        case.name()
                    )));
                }
            }
        }
        Ok(Self { assignment: assignment.clone(), expected })
    }

    pub fn assignment(&self) -> &Assignment {
        &self.assignment
    }

    /// Each case with its answer.
    pub fn cases(&self) -> impl Iterator<Item = (&Case, &Expected)> {
        self.assignment.cases.iter().zip(&self.expected)
    }
}
