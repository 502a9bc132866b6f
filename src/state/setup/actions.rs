//! What clicks, edits, undo and opening do to the set-up, and what follows for the rest of the state.

use std::path::PathBuf;
use std::sync::Arc;

use super::{Edit, Editor, Opened, Setup, Showing, Tool};
use crate::board::{Phrase, Square, phrase};
use crate::file::Document;
use crate::state::files::DocumentKind;
use crate::state::{DocumentInfo, ModeKind, Notice, Prompt, State};

impl State {
    /// Clicks a square with the tool in hand.
    pub(in crate::state) fn pick(&mut self, square: Square) {
        if self.mode().tools().is_empty() {
            return;
        }
        match self.editor.tool {
            Tool::Start => {
                if let Err(error) = self.setup().check_not_a_hole(square) {
                    self.messages.notice = Some(Notice::warning(phrase![error, "."]));
                    return;
                }
                for action in self.mode().pick(square) {
                    self.apply(action);
                }
            }
            Tool::End if self.setup().goal.end == Some(square) => self.edit(Edit::End(None)),
            Tool::End => self.edit(Edit::End(Some(square))),
            Tool::Hole => {
                let hole = self.setup().board.contains(square);
                self.edit(Edit::Paint { squares: [square].into(), hole });
            }
        }
    }

    /// Makes a change that can be undone.
    pub(in crate::state) fn edit(&mut self, edit: Edit) {
        let edited = self.setup().edited(edit.clone(), self.settings.notation);
        self.finish_edit(edit, edited, Editor::replace);
    }

    /// Makes a change that is undone together with the last one.
    pub(in crate::state) fn amend(&mut self, edit: Edit) {
        // A size takes the place of the last size, so a start outlasts the small boards that a drag passes.
        let base = if matches!(edit, Edit::Resize(_)) { self.editor.previous_setup() } else { self.setup() };
        let edited = base.edited(edit.clone(), self.settings.notation);
        self.finish_edit(edit, edited, Editor::amend);
    }

    fn finish_edit(
        &mut self,
        edit: Edit,
        edited: Result<Setup, Phrase>,
        put_in_place: fn(&mut Editor, Setup),
    ) {
        let setup = match edited {
            Ok(setup) => setup,
            Err(error) => {
                self.messages.notice = Some(Notice::warning(phrase![error, "."]));
                return;
            }
        };
        if let Edit::Resize(size) = edit {
            self.settings.size = size;
            self.messages.prompt.take_if(|prompt| matches!(prompt, Prompt::Size(_)));
        }
        if let Edit::Shape(board) = &edit {
            self.files.keep_board(board.clone());
        }
        if matches!(edit, Edit::End(Some(_))) && setup.start.is_none() {
            // The solver chooses a start for now, and the next click can set another.
            self.editor.tool = Tool::Start;
        }
        if matches!(edit, Edit::Puzzle(_)) {
            self.editor.tool = Tool::Start;
        }
        let remark = remark_on_puzzle(&edit, self.setup(), &setup);
        if setup.played.is_empty() || setup.puzzle != self.setup().puzzle {
            // The next game is not the old file's, so Save must not write over that.
            self.files.game.give_way_to(DocumentInfo::default());
        }
        put_in_place(&mut self.editor, setup);
        if edit.is_of_game() {
            self.note_moves();
        } else {
            self.search_again();
        }
        self.messages.notice = remark;
    }

    pub fn can_undo(&self) -> bool {
        self.editor.can_undo() || self.mode().earlier_setup(self.setup()).is_some()
    }

    pub(in crate::state) fn undo(&mut self) {
        let before = self.setup().clone();
        let earlier = self.mode().earlier_setup(&before);
        if self.editor.undo(earlier) {
            self.show_recalled(&before);
        }
    }

    pub(in crate::state) fn redo(&mut self) {
        let before = self.setup().clone();
        if self.editor.redo() {
            self.show_recalled(&before);
        }
    }

    /// Shows the set-up that Undo or Redo has put in place of `before`.
    fn show_recalled(&mut self, before: &Setup) {
        if before.board.size() != self.setup().board.size() || before.puzzle != self.setup().puzzle {
            self.files.game.give_way_to(DocumentInfo::default());
        }
        if before.is_same_but_for_moves(self.setup()) {
            self.enter(DocumentKind::Game.home());
            self.note_moves();
        } else if let Some(opened) = &self.editor.setup().opened {
            // Its file may have changed since, so Save will ask where to write.
            self.files.tour.give_way_to(DocumentInfo::of(opened, None));
            self.files.note_change();
            self.begin_showing(DocumentKind::Tour.home());
        } else {
            self.search_again();
        }
    }

    /// Turns the path on the board into a game.
    pub(in crate::state) fn play_on(&mut self) {
        let Some(trail) = self.mode().unfinished_path(self.setup()) else { return };
        let mut path: Vec<Square> = trail.backwards().collect();
        path.reverse();
        self.enter(DocumentKind::Game.home());
        self.edit(Edit::Played(path.into()));
    }

    /// Takes a document's board, start and conditions, as one change, and stays in the mode.
    pub(in crate::state) fn take_board(&mut self, document: &Document) {
        let mut setup = Setup::new(document.tour.board().clone());
        setup.start = document.tour.start();
        setup.goal = document.goal;
        self.take_setup(setup);
    }

    /// Puts a whole set-up in place, as one change. Its board can be had again, so it needs no saving.
    pub(in crate::state) fn take_setup(&mut self, setup: Setup) {
        self.editor.tool = Tool::Start;
        self.finish_edit(Edit::Shape(setup.board.clone()), Ok(setup), Editor::replace);
    }

    /// Puts a document on the board, in the mode that it belongs to.
    pub(in crate::state) fn show(&mut self, opened: Opened, path: Option<PathBuf>) {
        let opened = Arc::new(opened);
        self.editor.replace(Setup::of(&opened));
        let is_game = !self.setup().played.is_empty() || self.setup().puzzle.is_some();
        let kind = if is_game { DocumentKind::Game } else { DocumentKind::Tour };
        if kind == DocumentKind::Game {
            // Undo then takes the game's own moves back.
            self.editor.forget_history();
        }
        self.files.adopt(kind, DocumentInfo::of(&opened, path), self.editor.setup());
        self.begin_showing(kind.home());
    }

    fn begin_showing(&mut self, mode: ModeKind) {
        if let Some(opened) = &self.editor.setup().opened
            && opened.showing == Showing::Demonstration
            && let Some(origin) = opened.document.origin
        {
            self.settings.method = origin.method;
        }
        self.editor.tool = Tool::Start;
        self.messages.notice = None;
        self.editor.begin_edition();
        self.enter(mode);
    }

    fn search_again(&mut self) {
        self.messages.notice = None;
        // A new search is not the old file's tour, so Save must not write over that file.
        self.files.tour.give_way_to(DocumentInfo::default());
        self.files.note_change();
        self.editor.begin_edition();
    }

    fn note_moves(&mut self) {
        self.messages.notice = None;
        self.files.note_change();
    }
}

/// Says so if an edit has ended a puzzle in passing, or if a puzzle has dropped the conditions.
fn remark_on_puzzle(edit: &Edit, before: &Setup, after: &Setup) -> Option<Notice> {
    match edit {
        Edit::Puzzle(_) if before.goal != after.goal => {
            Some(Notice::warning("A puzzle has no conditions but its clues, so the others were cleared."))
        }
        Edit::Puzzle(_) => None,
        _ if before.puzzle.is_some() && after.puzzle.is_none() => {
            Some(Notice::warning("That change ended the puzzle. Undo brings it back."))
        }
        _ => None,
    }
}
