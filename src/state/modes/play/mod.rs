//! Play: the user moves the knight, in a free game or a puzzle.

mod game;
mod maker;
mod outlook;
mod solving;
mod status;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

pub use self::game::{Game, Help};
use self::maker::Maker;
use super::derived::Derived;
use super::measurer::Measurer;
use super::{Mode, ModeAction, ModeContext, Pane};
use crate::board::Square;
use crate::puzzle::{Level, Puzzle};
use crate::state::files::{DocumentKind, Draft, PathSource};
use crate::state::setup::MOST_PLAYED;
use crate::state::{Action, Edit, Layer, Setup, Status, Tone, Tool, Transport};

/// Something that is asked about puzzles.
#[derive(Clone, Copy)]
pub enum PuzzleAction {
    /// Makes a puzzle on the board. With no seed, the clock gives one.
    Make(Level, Option<u64>),
    /// Whether to say if this puzzle can still be finished.
    Tell(bool),
}

impl From<PuzzleAction> for Action {
    fn from(action: PuzzleAction) -> Self {
        ModeAction::Puzzle(action).into()
    }
}

/// The mode. The moves and the clues are part of the set-up, so that Undo takes them back.
#[derive(Default)]
pub struct Play {
    game: Derived<Setup, Game>,
    /// Any change to the game calls the puzzle off, since that would replace it.
    maker: Derived<Setup, Maker>,
    measurer: Measurer,
    /// The level that was last asked for.
    level: Level,
    /// The last puzzle that was made, if it is easier than that, and the sentence that says so.
    shortfall: Option<(Arc<Puzzle>, String)>,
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

    pub(super) fn apply(&mut self, action: PuzzleAction, context: &ModeContext) {
        match action {
            PuzzleAction::Make(level, seed) => {
                self.level = level;
                let seed = seed.unwrap_or_else(seed_from_the_clock);
                self.maker.clear();
                self.maker.follow(context.setup.game(), true, |setup| {
                    Some(Maker::new(setup, level, seed, context.waker))
                });
            }
            PuzzleAction::Tell(tells) => {
                if let Some(game) = self.game.get_mut() {
                    game.always_tells = tells;
                }
            }
        }
    }

    /// The level of the puzzle on the board, or else the one that was last asked for.
    pub fn next_level(&self) -> Level {
        self.game().and_then(|game| game.solving.level()).unwrap_or(self.level)
    }

    /// The action of asking for the puzzle after the one on the board, or for a first one.
    pub fn another_puzzle(&self, setup: &Setup) -> Action {
        let seed = setup.puzzle.as_ref().and_then(|puzzle| puzzle.seed);
        PuzzleAction::Make(self.next_level(), seed.map(|seed| seed.wrapping_add(1))).into()
    }

    /// The action of turning [`Self::always_tells`] round. For a free game, that is a setting.
    pub fn toggle_telling(&self, context: &ModeContext) -> Action {
        let tells = !self.always_tells();
        if context.setup.puzzle.is_some() {
            return PuzzleAction::Tell(tells).into();
        }
        context.settings.changed(|settings| settings.tells_outlook = tells)
    }

    /// Whether the status says if the game can still be finished, without being asked.
    pub fn always_tells(&self) -> bool {
        self.game().is_some_and(|game| game.always_tells)
    }

    /// A sentence, if `puzzle` is easier than was asked for.
    pub fn shortfall(&self, puzzle: &Arc<Puzzle>) -> Option<&str> {
        let (made, sentence) = self.shortfall.as_ref()?;
        if made == puzzle { Some(sentence) } else { None }
    }

    fn measure(&mut self, context: &ModeContext) {
        self.measurer.follow(self.game.get().and_then(Game::winning_tour), context.waker);
    }

    /// What to do about the puzzle that was asked for, once it has been made.
    fn take_made_puzzle(&mut self) -> Option<Action> {
        let result = self.maker.get()?.poll()?;
        self.maker.clear();
        let (made, shortfall) = match result {
            Ok(made) => made,
            Err(notice) => return Some(notice.into()),
        };
        let puzzle = Arc::new(made.puzzle);
        self.shortfall = shortfall.map(|sentence| (puzzle.clone(), sentence));
        Some(Edit::Puzzle(Some(puzzle)).into())
    }

    pub(super) fn draft(context: &ModeContext) -> Draft {
        Draft::new(DocumentKind::Game, PathSource::Squares(context.setup.played.clone()), context)
    }
}

/// A seed that is short enough to write down.
fn seed_from_the_clock() -> u64 {
    let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    u64::from(since_1970.subsec_micros() % 10_000)
}

impl Mode for Play {
    fn follow(&mut self, context: &ModeContext, is_shown: bool) {
        self.maker.follow(context.setup.game(), false, |_| None);
        let conditions = Setup { played: Arc::default(), ..context.setup.game() };
        self.game.follow(conditions, is_shown, |conditions| {
            if conditions.board.size().area() > MOST_PLAYED {
                return None;
            }
            Some(Game::new(conditions.clone(), context.waker))
        });
        if let Some(game) = self.game.get_mut() {
            if context.setup.puzzle.is_none() {
                game.always_tells = context.settings.tells_outlook;
            }
            game.follow_moves(&context.setup.played, context.waker);
        }
        self.measure(context);
    }

    fn leave(&mut self) {
        self.game.clear();
        self.maker.clear();
    }

    fn control(&mut self, transport: Transport, context: &ModeContext) -> Option<Action> {
        match transport {
            Transport::Back => return Some(Action::Undo),
            Transport::Forward => return Some(Action::Redo),
            Transport::HOME => return Some(Edit::Played(context.setup.opening()).into()),
            Transport::END => self.ask_for(Help::Finish, context),
            Transport::PreviousDeadEnd => {
                let before = self.game()?.mistake()? - 1;
                return Some(Edit::Played(context.setup.played[..before].into()).into());
            }
            Transport::Stop => {
                self.maker.clear();
                self.game.get_mut()?.stop();
            }
            Transport::PlayOrPause
            | Transport::Jump(_)
            | Transport::NextDeadEnd
            | Transport::PreviousTour
            | Transport::NextTour => {}
        }
        None
    }

    fn status(&self, context: &ModeContext, _: bool) -> Status {
        if self.maker.get().is_some() {
            return Status::new(Tone::Plain, "Making a puzzle", "Esc stops it.", "");
        }
        match self.game() {
            Some(game) => status::of(game, &self.measurer, context.settings.notation),
            None => Status::too_large("Play", MOST_PLAYED),
        }
    }

    fn panes<'a>(&'a self, context: &ModeContext<'a>) -> Vec<Pane<'a>> {
        let mut scene = context.empty_scene();
        if let Some(game) = self.game() {
            scene = game.scene(scene, context.settings.shows(Layer::Exits));
            // A game needs its squares and clues until it is over.
            if game.is_won() {
                scene.look = context.settings.look;
            }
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
        self.maker.get().is_some() || self.game().is_some_and(Game::is_thinking)
    }

    fn advance(&mut self, time: Duration, context: &ModeContext) -> Option<Action> {
        if let Some(action) = self.take_made_puzzle() {
            return Some(action);
        }
        let action = self.game.get_mut()?.advance(time, context.rate());
        self.measure(context);
        action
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
        if setup.played == setup.opening() {
            return None;
        }
        let (_, earlier) = setup.played.split_last()?;
        Some(Setup { played: earlier.into(), ..setup.clone() })
    }
}
