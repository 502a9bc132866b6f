//! What clicks, edits and undo do to the set-up.

use super::history::History;
use super::survey::MOST_SURVEYED;
use super::{Edit, Mode, Notice, Setup, State, Tool};
use crate::board::Square;
use crate::tour::Trail;

impl State {
    pub(super) fn pick(&mut self, square: Square) {
        let edit = match (self.tool, self.mode) {
            (Tool::Start, Mode::Play) if self.game.is_none() => return,
            (Tool::Start, Mode::Play) => Edit::Move(square),
            (Tool::Start, Mode::EveryStart) => {
                self.mode = Mode::Solve;
                Edit::Start(square)
            }
            (Tool::Start, _) => Edit::Start(square),
            (Tool::End, _) => Edit::End(Some(square).filter(|_| self.setup.end != Some(square))),
            (Tool::Hole, _) => {
                Edit::Paint { squares: [square].into(), hole: self.setup.board.contains(square) }
            }
        };
        self.edit(edit, true);
    }

    pub(super) fn edit(&mut self, edit: Edit, new_undo_step: bool) {
        let setup = match self.setup.edited(edit.clone()) {
            Ok(setup) => setup,
            Err(error) => return self.notice = Some(Notice::warning(format!("{error}."))),
        };
        let only_moves = matches!(edit, Edit::Move(_) | Edit::Played(_));
        match edit {
            Edit::Resize(size) => self.settings.size = size,
            Edit::Shape(board) => self.files.keep_board(board),
            // An end is nothing without a start, so that is what the next click sets.
            Edit::End(Some(_)) if setup.start.is_none() => self.tool = Tool::Start,
            _ => {}
        }
        let old = std::mem::replace(&mut self.setup, setup);
        // A change that wipes out a game can always be undone.
        if (new_undo_step || old.played != self.setup.played) && old != self.setup {
            self.history.record(old);
        }
        if only_moves { self.note_moves() } else { self.restart() }
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo() || (self.mode == Mode::Play && !self.setup.played.is_empty())
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub(super) fn travel(&mut self, step: fn(&mut History<Setup>, &mut Setup) -> bool) {
        let before = self.setup.clone();
        if let (Mode::Play, Some((_, earlier))) = (self.mode, before.played.split_last()) {
            // The moves of an opened game can be taken back too.
            self.history.extend_past(Setup { played: earlier.into(), ..before.clone() });
        }
        if !step(&mut self.history, &mut self.setup) {
            return;
        }
        if before.is_same_but_for_moves(&self.setup) {
            self.enter(Mode::Play);
            self.note_moves();
        } else {
            self.restart();
        }
    }

    /// The path on the board, if it can be continued by hand.
    pub fn unfinished_path(&self) -> Option<&Trail> {
        let run = self.run.as_ref().filter(|run| self.mode == Mode::Solve && !run.is_busy())?;
        let (trail, board) = (&run.timeline.position().trail, &self.setup.board);
        ((2..board.square_count()).contains(&trail.len()) && board.size().area() <= MOST_SURVEYED)
            .then_some(trail)
    }

    pub(super) fn play_on(&mut self) {
        let Some(trail) = self.unfinished_path() else { return };
        let mut path: Vec<Square> = trail.backwards().collect();
        path.reverse();
        self.enter(Mode::Play);
        self.edit(Edit::Played(path.into()), true);
    }

    fn note_moves(&mut self) {
        self.notice = None;
        self.files.touch();
    }
}
