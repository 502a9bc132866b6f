//! Putting a view on the screen, and taking one from it.

use super::script::Card;
use super::text::Text;
use super::view::{LAST_STEP, View};
use crate::file;
use crate::solve::Method;
use crate::state::setup::MOST_PLAYED;
use crate::state::{ModeKind, Notice, Request, Setup, Showing, Speed, State, Transport};

impl State {
    /// A search that is on the board already is kept, so that going from card to card is instant.
    pub(super) fn stage(&mut self, view: &View) {
        let is_same_search = self.shows_problem_of(view) && !view.plays && !self.has_been_stopped();
        self.settings.method = view.method;
        self.settings.layers.clone_from(&view.layers);
        self.settings.look = view.look;
        self.settings.budget = view.budget;
        self.settings.speed = Speed::Fitted;
        self.settings.presented_code = view.code;
        self.messages.notice = None;

        self.settings.start_paused = !view.plays;
        if !is_same_search {
            if view.mode == ModeKind::Race {
                self.modes.race.entrants = entrants(view);
            }
            self.take_setup(view.setup.clone());
            self.enter(view.mode);
        }
        self.follow_setup();
        // Whoever explores from here expects a click to set the knight going.
        self.settings.start_paused = false;
        if self.has_a_timeline() && !view.plays {
            self.modes.solve.explorer.start_over();
            self.control(Transport::Jump(view.step));
        }
    }

    fn shows_problem_of(&self, view: &View) -> bool {
        let has_entrants = view.mode != ModeKind::Race || self.modes.race.entrants == entrants(view);
        self.modes.kind() == view.mode
            && *self.setup() == view.setup
            && self.settings.method == view.method
            && has_entrants
    }

    /// Whether the screen is as the view has it, or on its way there.
    pub(super) fn shows(&self, view: &View) -> bool {
        let is_at_step = match self.mode().playback() {
            Some(playback) if self.has_a_timeline() && !view.plays && !playback.busy => {
                playback.now == view.step.min(playback.last) && !self.has_been_stopped()
            }
            _ => true,
        };
        self.shows_problem_of(view)
            && self.settings.layers == view.layers
            && self.settings.look == view.look
            && is_at_step
    }

    fn has_a_timeline(&self) -> bool {
        matches!(self.modes.kind(), ModeKind::Solve | ModeKind::Race) && self.mode().playback().is_some()
    }

    fn has_been_stopped(&self) -> bool {
        match self.modes.kind() {
            ModeKind::Race => self.modes.race.is_stopped(),
            _ => self.modes.solve.run().is_some_and(|run| run.has_been_stopped()),
        }
    }

    /// Puts the present view on the clipboard, ready to paste into a lesson.
    pub(super) fn copy_as_card(&mut self, shows_code: bool) {
        let view = self.view_on_screen(shows_code);
        let has_long_lists = view.setup.board.size().area() > MOST_PLAYED
            && (view.setup.opened.is_some() || !view.setup.board.is_full());
        let fault = if has_long_lists {
            Some("a card holds holes or an opened tour on boards of up to 200×200")
        } else if view.setup.puzzle.is_some() {
            Some("a card cannot hold a puzzle")
        } else {
            view.fault()
        };
        let card = Card { view, say: Text::plain("Write two or three sentences here."), ask: None };
        let written = match fault {
            Some(fault) => Err(fault.to_owned()),
            None => file::to_ron(&card),
        };
        self.messages.notice = Some(match written {
            Ok(text) => {
                self.messages.requests.push(Request::Copy(text + ",\n"));
                Notice::success("Copied this view as a card. Paste it among the cards of a lesson file.")
            }
            Err(fault) => Notice::warning(format!("Nothing was copied: {fault}.")),
        });
    }

    fn view_on_screen(&self, shows_code: bool) -> View {
        let mode = self.modes.kind();
        let mut setup = self.setup().clone();
        if mode == ModeKind::Play {
            setup = setup.game();
        } else {
            setup = Setup { played: Default::default(), puzzle: None, ..setup };
            setup.opened.take_if(|opened| opened.showing == Showing::Demonstration);
        }
        let mut methods = vec![self.settings.method];
        if mode == ModeKind::Race {
            let shared = self.settings.method;
            let entrants = self.modes.race.entrants.iter();
            methods =
                entrants.map(|own| own.with_seed(shared.seed).with_move_order(shared.move_order)).collect();
        }
        let step = match self.mode().playback() {
            Some(playback) if self.has_a_timeline() => {
                if playback.is_at_end() && !self.has_been_stopped() {
                    LAST_STEP
                } else {
                    playback.now.max(1)
                }
            }
            _ => 1,
        };
        View {
            mode,
            setup,
            method: methods.remove(0),
            rivals: methods,
            step,
            plays: false,
            layers: self.settings.layers.clone(),
            look: self.settings.look,
            code: shows_code,
            budget: self.settings.budget,
        }
    }
}

fn entrants(view: &View) -> Vec<Method> {
    [&[view.method], &view.rivals[..]].concat()
}
