//! The status and the boards as the window shows them: without what would answer an open question.

use super::LessonProgress;
use crate::picture::Emphasis;
use crate::solve::{Badge, Standing};
use crate::state::{ModeKind, Pane, State, Status, Tone};

impl State {
    /// Whether a card is asking about what is on the screen.
    pub fn hides_the_answer(&self) -> bool {
        self.lessons.progress.as_ref().is_some_and(LessonProgress::is_asking) && self.is_on_script()
    }

    /// The words above the board. With `explaining`, no panel is there to say what each step does.
    pub fn status(&self, explaining: bool) -> Status {
        let is_bare_board = self.modes.kind() == ModeKind::Solve && !self.setup().is_a_problem();
        if is_bare_board && self.is_on_script() {
            // The card says what to do with it, so the usual invitation would mislead.
            return Status::new(Tone::Plain, &format!("The {}", self.setup().board), "", "");
        }
        let mut status = self.mode().status(&self.context(), explaining);
        if self.hides_the_answer() {
            status.remark.clear();
        }
        status
    }

    /// The board or boards.
    pub fn panes(&self) -> Vec<Pane<'_>> {
        let mut panes = self.mode().panes(&self.context());
        if !self.hides_the_answer() {
            return panes;
        }
        for Pane { scene, .. } in &mut panes {
            scene.emphasis = Emphasis::None;
            // A mark with no number on it says nothing but that the move is legal.
            scene.candidates.retain(|candidate| candidate.badge != Badge::Blank);
            for candidate in &mut scene.candidates {
                if candidate.standing != Standing::Tried {
                    candidate.standing = Standing::Open;
                }
            }
        }
        panes
    }
}
