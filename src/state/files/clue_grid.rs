//! A grid with gaps in its numbers. It may be a puzzle or a wrong tour, so the user is asked.

use std::sync::Arc;

use super::Answers;
use crate::board::Numbering;
use crate::file::{self, Clues, Document};
use crate::puzzle::Puzzle;
use crate::state::setup::Opened;
use crate::state::{Help, ModeAction, Prompt, Showing, State, Submission};
use crate::stop::Watch;
use crate::tour::Tour;

/// What such a grid is for.
#[derive(Clone, Copy)]
pub enum ClueUse {
    Play,
    Solve,
    /// To be read like any other text.
    AsTour,
}

/// A text that looks like a puzzle, read both ways.
pub struct ClueGrid {
    /// What messages call the text.
    pub name: String,
    pub puzzle: Puzzle,
    pub numbering: Numbering,
    /// What the reader of tours makes of it, if anything.
    pub as_tour: Option<Answers>,
    submission: Submission,
}

impl ClueGrid {
    /// `None` for anything but a grid that is far from full, and skips numbers.
    /// A tour with a slip or two in it is neither.
    pub fn read(bytes: &[u8], name: &str, submission: &Submission, watch: &mut impl Watch) -> Option<Self> {
        let Clues { puzzle, numbering } = file::read_clue_grid(bytes).ok()?;
        let given = puzzle.clues().len();
        let (highest, _) = puzzle.clues().last()?;
        let is_far_from_full = 4 * given <= 3 * puzzle.last_number();
        let skips_numbers = highest >= given + 2;
        if !is_far_from_full || !skips_numbers {
            return None;
        }
        let as_tour = Answers::read(bytes, name.to_owned(), submission.clone(), watch).ok();
        Some(Self { name: name.to_owned(), puzzle, numbering, as_tour, submission: submission.clone() })
    }
}

impl State {
    pub(super) fn ask_about_clues(&mut self, grid: ClueGrid) {
        self.files.clue_grid = Some(grid);
        self.messages.prompt = Some(Prompt::Clues);
    }

    pub(super) fn use_clues(&mut self, how: ClueUse) {
        let Some(grid) = self.files.clue_grid.take() else { return };
        match how {
            ClueUse::Play => self.show_puzzle(grid),
            ClueUse::Solve => {
                self.show_puzzle(grid);
                self.apply(ModeAction::Help(Help::Finish).into());
            }
            ClueUse::AsTour => {
                if let Some(answers) = grid.as_tour {
                    self.finish_reading(answers);
                }
            }
        }
    }

    fn show_puzzle(&mut self, grid: ClueGrid) {
        let no_path = Tour::empty(grid.puzzle.board().clone());
        let mut opened = Opened::new(Document::of_puzzle(Arc::new(grid.puzzle), no_path), Showing::Tour);
        opened.name = Some(grid.name);
        let path = match grid.submission {
            Submission::Path(path) => {
                self.settings.remember(&path);
                Some(path)
            }
            Submission::Pasted(_) => None,
        };
        self.show(opened, path);
        self.follow_setup();
    }
}
