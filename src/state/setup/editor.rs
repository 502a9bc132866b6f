//! What clicks, edits and undo do to the set-up.

use super::history::History;
use crate::board::Square;
use crate::state::modes::every_start::survey::MOST_SURVEYED;
use crate::state::{DocumentInfo, Edit, Mode, Notice, Setup, State, Tool};
use crate::tour::Trail;

impl State {
    pub(crate) fn pick(&mut self, square: Square) {
        let edit = match (self.tool, self.mode) {
            (Tool::Start, Mode::Play) if self.game.is_none() => return,
            (Tool::Start, Mode::Play) => Edit::Move(square),
            (Tool::Start, Mode::EveryStart) => {
                self.mode = Mode::Solve;
                Edit::Start(square)
            }
            (Tool::Start, _) => Edit::Start(square),
            (Tool::End, _) => Edit::End(Some(square).filter(|_| self.setup.goal.end != Some(square))),
            (Tool::Hole, _) => {
                Edit::Paint { squares: [square].into(), hole: self.setup.board.contains(square) }
            }
        };
        self.edit(edit);
    }

    /// Makes a change that can be undone.
    pub(crate) fn edit(&mut self, edit: Edit) {
        self.edit_with(edit, Self::change_setup);
    }

    /// Makes a change that is undone together with the last one, unless it wipes out a game.
    pub(crate) fn amend(&mut self, edit: Edit) {
        self.edit_with(edit, |state, setup| {
            if setup.played == state.setup.played {
                state.setup = setup;
            } else {
                state.change_setup(setup);
            }
        });
    }

    fn edit_with(&mut self, edit: Edit, put_in_place: fn(&mut Self, Setup)) {
        let setup = match self.setup.edited(edit.clone()) {
            Ok(setup) => setup,
            Err(error) => {
                self.notice = Some(Notice::warning(format!("{error}.")));
                return;
            }
        };
        match &edit {
            Edit::Resize(size) => self.settings.size = *size,
            Edit::Shape(board) => self.files.keep_board(board.clone()),
            // An end is nothing without a start, so that is what the next click sets.
            Edit::End(Some(_)) if setup.start.is_none() => self.tool = Tool::Start,
            _ => {}
        }
        if setup.played.is_empty() {
            // The next game is not the old file's, so Save must not write over that.
            self.files.game.give_way_to(DocumentInfo::default());
        }
        put_in_place(self, setup);
        if edit.is_of_game() { self.note_moves() } else { self.restart() }
    }

    /// Replaces the set-up, and remembers the old one for Undo.
    pub(crate) fn change_setup(&mut self, setup: Setup) {
        let mut old = std::mem::replace(&mut self.setup, setup);
        old.opened.take_if(|opened| !opened.can_be_recalled());
        if old != self.setup {
            self.history.record(old);
        }
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo() || (self.mode == Mode::Play && !self.setup.played.is_empty())
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub(crate) fn undo_or_redo(&mut self, step: fn(&mut History<Setup>, &mut Setup) -> bool) {
        let before = self.setup.clone();
        if let (Mode::Play, Some((_, earlier))) = (self.mode, before.played.split_last()) {
            // The moves of an opened game can be taken back too.
            self.history.extend_past(Setup { played: earlier.into(), ..before.clone() });
        }
        if !step(&mut self.history, &mut self.setup) {
            return;
        }
        if before.board.size() != self.setup.board.size() {
            self.files.game.give_way_to(DocumentInfo::default());
        }
        if before.is_same_but_for_moves(&self.setup) {
            self.enter(Mode::Play);
            self.note_moves();
        } else if let Some(opened) = &self.setup.opened {
            // Its file may have changed since, so Save will ask where to write.
            self.files.tour.give_way_to(DocumentInfo::of(opened, None));
            self.files.touch(Mode::Solve);
            self.begin_showing(Mode::Solve);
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

    pub(crate) fn play_on(&mut self) {
        let Some(trail) = self.unfinished_path() else { return };
        let mut path: Vec<Square> = trail.backwards().collect();
        path.reverse();
        self.enter(Mode::Play);
        self.edit(Edit::Played(path.into()));
    }

    fn note_moves(&mut self) {
        self.notice = None;
        self.files.touch(Mode::Play);
    }
}
