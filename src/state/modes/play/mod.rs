//! Play: the user moves the knight.

mod game;
mod outlook;
mod status;

use std::time::Duration;

pub use self::game::{Game, Help};
use super::follower::Follower;
use super::{Mode, ModeContext, Pane};
use crate::board::Square;
use crate::state::files::{DocumentKind, Draft, PathSource};
use crate::state::setup::MOST_PLAYED;
use crate::state::{Action, Edit, Layer, Setup, Status, Tool, Transport};

/// The mode. The moves themselves are part of the set-up, so that Undo takes them back.
#[derive(Default)]
pub struct Play {
    game: Follower<Setup, Game>,
}

impl Play {
    /// `None` on a board that is too large.
    pub fn game(&self) -> Option<&Game> {
        self.game.get()
    }

    pub(super) fn ask_for(&mut self, help: Help, context: &ModeContext) {
        if let Some(game) = self.game.get_mut() {
            game.ask_for(help, context.waker);
        }
    }

    pub(super) fn draft(context: &ModeContext) -> Draft {
        Draft::new(DocumentKind::Game, PathSource::Squares(context.setup.played.clone()), context)
    }
}

impl Mode for Play {
    fn follow(&mut self, context: &ModeContext, is_shown: bool) {
        self.game.follow(context.setup.conditions(), is_shown, |conditions| {
            if conditions.board.size().area() > MOST_PLAYED {
                return None;
            }
            Some(Game::new(conditions.clone()))
        });
        if let Some(game) = self.game.get_mut() {
            game.follow_moves(&context.setup.played, context.waker);
        }
    }

    fn leave(&mut self) {
        self.game.clear();
    }

    fn control(&mut self, transport: Transport, context: &ModeContext) -> Option<Action> {
        match transport {
            Transport::Back => return Some(Action::Undo),
            Transport::Forward => return Some(Action::Redo),
            Transport::HOME => return Some(Edit::Played([].into()).into()),
            Transport::END => self.ask_for(Help::Finish, context),
            Transport::PreviousDeadEnd => {
                let before = self.game()?.mistake()? - 1;
                return Some(Edit::Played(context.setup.played[..before].into()).into());
            }
            Transport::Stop => self.game.get_mut()?.stop(),
            Transport::PlayOrPause
            | Transport::Jump(_)
            | Transport::NextDeadEnd
            | Transport::PreviousTour
            | Transport::NextTour => {}
        }
        None
    }

    fn status(&self, context: &ModeContext, _: bool) -> Status {
        match self.game() {
            Some(game) => status::of(game, context.settings.notation),
            None => Status::too_large("Play", MOST_PLAYED),
        }
    }

    fn panes<'a>(&'a self, context: &ModeContext<'a>) -> Vec<Pane<'a>> {
        let mut scene = context.empty_scene();
        if let Some(game) = self.game() {
            scene = game.scene(scene, context.settings.shows(Layer::Exits));
        }
        Pane::alone(scene)
    }

    fn caption(&self, context: &ModeContext) -> String {
        if context.setup.played.is_empty() {
            return String::new();
        }
        self.status(context, false).facts
    }

    fn shows_a_path(&self) -> bool {
        true
    }

    fn has_background_work(&self) -> bool {
        self.game().is_some_and(Game::is_thinking)
    }

    fn advance(&mut self, time: Duration, context: &ModeContext) -> Option<Action> {
        self.game.get_mut()?.advance(time, context.rate())
    }

    fn pick(&self, square: Square) -> Vec<Action> {
        if self.game().is_none() {
            return Vec::new();
        }
        vec![Edit::Move(square).into()]
    }

    fn tools(&self) -> &'static [(Tool, &'static str)] {
        &[(Tool::Start, "Move"), (Tool::End, "End"), (Tool::Hole, "Hole")]
    }

    fn document(&self) -> DocumentKind {
        DocumentKind::Game
    }

    fn is_moving(&self) -> bool {
        self.game().is_some_and(Game::is_walking)
    }

    fn candidate_layer(&self) -> Layer {
        Layer::Exits
    }

    /// The moves of an opened game can be taken back too.
    fn earlier_setup(&self, setup: &Setup) -> Option<Setup> {
        let (_, earlier) = setup.played.split_last()?;
        Some(Setup { played: earlier.into(), ..setup.clone() })
    }
}
