//! Play: the user moves the knight, in a free game or a puzzle.

mod game;
mod outlook;
mod puzzle;
mod status;

use std::sync::Arc;
use std::time::{Duration, SystemTime};

pub use self::game::{Game, Help};
pub use self::puzzle::{PuzzleCommand, PuzzleGame};
use super::derived::Derived;
use super::measurer::Measurer;
use super::{About, Description, Mode, Modes, Pane, Part, Sheet};
use crate::board::{Size, Square};
use crate::job::{Halt, Task};
use crate::picture::Scene;
use crate::puzzle::{Level, Made, Progress, Puzzle, make};
use crate::solve::{Goal, roget};
use crate::state::document::{Draft, PathSource};
use crate::state::{
    Action, AnyDocument, Command, Context, DocumentKind, GameContent, Layer, Loss, Notice, Outcome, Status,
    Tone, Tool, Transport,
};

pub const ABOUT: About = About { document: DocumentKind::Game, ..About::new("Play", "Play") };

/// Something that the user did in Play.
#[derive(Clone)]
pub enum PlayCommand {
    /// Moves the knight, or goes back to a square that it has visited.
    Move(Square),
    /// Takes moves back, or makes many at once. They are a legal path.
    GoTo(Arc<[Square]>),
    /// Begins this puzzle, or else a free game.
    Begin(Option<Arc<Puzzle>>),
    /// Makes a puzzle on the board. With no seed, the clock gives one.
    MakePuzzle(Level, Option<u64>),
    /// Begins to set a puzzle of one's own, and then to solve it.
    SetOwnPuzzle,
    PlayOwnPuzzle,
    Hint,
    /// Turns [`Play::always_tells`] on or off.
    ToggleTelling,
    ToggleBlindfold,
}

impl Command for PlayCommand {
    fn run(&self, modes: &mut Modes, context: &mut Context, agreed: &[Loss]) -> Outcome {
        let play = &mut modes.play;
        let game = context.game().clone();
        match self.clone() {
            Self::Move(square) => {
                let next = match game.played.iter().position(|&visited| visited == square) {
                    // Blindfold, the challenge is to remember which squares those are.
                    Some(place) if !play.is_blindfold => game.with_moves(game.played[..=place].into()),
                    _ => game.after_move(square)?,
                };
                context.documents.game.edit(next);
            }
            Self::ToggleBlindfold => play.is_blindfold = !play.is_blindfold,
            Self::GoTo(played) => context.documents.game.edit(game.with_moves(played)),
            Self::Begin(puzzle) => {
                let clears_conditions = puzzle.is_some() && game.setup.goal != Goal::default();
                context.documents.game.replace(game.begun_again(puzzle), agreed)?;
                context.tool = Tool::Start;
                if clears_conditions {
                    let remark =
                        "Only its clues count in a puzzle, so Closed and the chosen end were cleared.";
                    return Ok(vec![Notice::warning(remark).into()]);
                }
            }
            Self::MakePuzzle(level, seed) => play.make_puzzle(level, seed, context),
            Self::SetOwnPuzzle if game.is_setting => {}
            Self::SetOwnPuzzle => {
                context.documents.game.replace(game.to_be_set()?, agreed)?;
                context.tool = Tool::Start;
            }
            Self::PlayOwnPuzzle => {
                let Some(puzzle) = play.puzzle().and_then(PuzzleGame::subject) else { return Ok(Vec::new()) };
                let own = GameContent { has_own_clues: true, ..game.begun_again(Some(puzzle.clone())) };
                context.documents.game.replace(own, agreed)?;
            }
            Self::Hint if game.puzzle.is_some() => return Ok(vec![PuzzleCommand::Hint.into()]),
            Self::Hint => play.ask_for(Help::Hint, context),
            Self::ToggleTelling if game.puzzle.is_none() => {
                context.settings.tells_outlook = !context.settings.tells_outlook;
            }
            Self::ToggleTelling if play.always_tells(context) => play.told_puzzle = None,
            Self::ToggleTelling => {
                game.effort.count_a_hint();
                play.told_puzzle = game.puzzle;
            }
        }
        // Any message is about an earlier click, and would hide what the status has to say of this one.
        Ok(vec![Action::Notify(None)])
    }
}

/// The mode.
#[derive(Default)]
pub struct Play {
    /// Its subject has no moves, so that what is known outlasts a move.
    game: Derived<GameContent, Game>,
    /// Its subject is the puzzle, and whether that is being set.
    puzzle: Derived<(Option<Arc<Puzzle>>, bool), PuzzleGame>,
    /// Any change to the game calls the puzzle off, since that would replace it.
    maker: Derived<GameContent, Task<Made>>,
    measurer: Measurer,
    /// Whether a free game shows nothing but the knight, until it is won.
    pub is_blindfold: bool,
    /// The level that was last asked for.
    level: Level,
    /// The last puzzle that was made, if it is easier than that, and the sentence that says so.
    shortfall: Option<(Arc<Puzzle>, String)>,
    /// The puzzle for which the user has turned [`Self::always_tells`] on.
    told_puzzle: Option<Arc<Puzzle>>,
}

impl Play {
    pub fn puzzle(&self) -> Option<&PuzzleGame> {
        self.puzzle.get()
    }

    /// The free game. `None` in a puzzle, and on a board that is too large.
    pub fn game(&self) -> Option<&Game> {
        self.game.get()
    }

    /// The level of the puzzle on the board, or else the one that was last asked for.
    pub fn next_level(&self) -> Level {
        self.puzzle().and_then(PuzzleGame::level).unwrap_or(self.level)
    }

    /// The action of asking for the puzzle after the one on the board, or for a first one.
    pub fn another_puzzle(&self, context: &Context) -> Action {
        let seed = context.game().puzzle.as_ref().and_then(|puzzle| puzzle.seed);
        PlayCommand::MakePuzzle(self.next_level(), seed.map(|seed| seed.wrapping_add(1))).into()
    }

    /// Whether the status says if the game can still be finished, without being asked.
    /// For a free game that is a setting. Each puzzle begins with it off.
    pub fn always_tells(&self, context: &Context) -> bool {
        match context.game().puzzle {
            Some(_) => self.told_puzzle == context.game().puzzle,
            None => context.settings.tells_outlook,
        }
    }

    /// A sentence, if `puzzle` is easier than was asked for.
    pub fn shortfall(&self, puzzle: &Arc<Puzzle>) -> Option<&str> {
        let (made, sentence) = self.shortfall.as_ref()?;
        if made == puzzle { Some(sentence) } else { None }
    }

    fn shows_systems(&self, context: &Context) -> bool {
        context.settings.shows(Layer::Systems)
            && roget::suits(&context.game().setup.board)
            && !self.is_blindfold
    }

    /// How to move, in a sentence.
    fn advice(&self, context: &Context) -> String {
        if self.shows_systems(context)
            && let Some(task) = roget::task(&context.game().played)
        {
            return task;
        }
        if self.is_blindfold || context.settings.hides_legal_moves {
            return "Click a square, drag the knight, or type a square's name.".to_owned();
        }
        "Click one of the marked squares.".to_owned()
    }

    fn ask_for(&mut self, help: Help, context: &Context) {
        if let Some(game) = self.game.get_mut() {
            game.ask_for(help, &context.waker);
        }
        if let Some(puzzle) = self.puzzle.get_mut() {
            puzzle.ask_for(help);
        }
    }

    fn make_puzzle(&mut self, level: Level, seed: Option<u64>, context: &Context) {
        self.level = level;
        let seed = seed.unwrap_or_else(seed_from_the_clock);
        self.maker.clear();
        self.maker.follow(context.game().clone(), true, |game| {
            let board = game.setup.board.clone();
            Some(Task::spawn(&context.waker, move |outbox| {
                make(&board, None, level, seed, outbox)
                    .map_err(|why| Halt::Failed(why.sentence().to_string()))
            }))
        });
    }

    /// What to do about the puzzle that was asked for, once it has been made.
    fn take_made_puzzle(&mut self) -> Option<Action> {
        let task = self.maker.get_mut()?;
        if !task.poll() {
            return None;
        }
        let Some(made) = task.take_result() else { return Some(Notice::warning(task.failure()?).into()) };
        let shortfall = made.shortfall(self.level);
        let puzzle = Arc::new(made.puzzle);
        self.shortfall = shortfall.map(|sentence| (puzzle.clone(), sentence));
        Some(PlayCommand::Begin(Some(puzzle)).into())
    }
}

/// A seed that is short enough to write down.
fn seed_from_the_clock() -> u64 {
    let since_1970 = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    u64::from(since_1970.subsec_micros() % 10_000)
}

impl Mode for Play {
    fn follow(&mut self, context: &Context, is_shown: bool) {
        let content = context.game();
        self.maker.follow(content.clone(), false, |_| None);
        self.game.follow(content.with_moves(Arc::default()), is_shown, |unplayed| {
            if unplayed.puzzle.is_some() || !unplayed.setup.board.size().is_small() {
                return None;
            }
            Some(Game::new(unplayed.clone()))
        });
        let always_tells = self.always_tells(context);
        if let Some(game) = self.game.get_mut() {
            game.always_tells = always_tells;
            game.follow_moves(&content.played, &context.waker);
        }
        self.puzzle.follow((content.puzzle.clone(), content.is_setting), is_shown, |(puzzle, _)| {
            Some(PuzzleGame::new(puzzle.clone()?, content))
        });
        if let Some(puzzle) = self.puzzle.get_mut() {
            puzzle.always_tells = always_tells;
            puzzle.follow(content, is_shown, &context.waker);
        }
        let solved = self.puzzle.get().and_then(PuzzleGame::solved_tour);
        let finished = self.game.get().and_then(Game::winning_tour).or(solved);
        let to_measure = if context.settings.shows_measures { finished } else { None };
        self.measurer.follow(to_measure, &context.waker);
    }

    fn control(&mut self, transport: Transport, context: &Context) -> Option<Action> {
        match transport {
            Transport::Back => return Some(Action::Undo),
            Transport::Forward => return Some(Action::Redo),
            Transport::HOME => return Some(PlayCommand::Begin(context.game().puzzle.clone()).into()),
            Transport::END => self.ask_for(Help::Finish, context),
            Transport::PreviousDeadEnd => {
                let before = self.game()?.mistake()? - 1;
                return Some(PlayCommand::GoTo(context.game().played[..before].into()).into());
            }
            Transport::Stop => {
                self.maker.clear();
                if let Some(puzzle) = self.puzzle.get_mut() {
                    puzzle.stop();
                }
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

    fn describe(&self, context: &Context) -> Description {
        let tools: &[_] = &[(Tool::Start, "move the knight"), Tool::END, Tool::HOLE];
        Description {
            tools: if context.game().puzzle.is_some() { &tools[..1] } else { tools },
            candidate_layer: Layer::Exits,
            awaits_the_knight: self.game().is_some() && !context.game().has_begun(),
            is_moving: self.game().is_some_and(Game::is_walking)
                || self.puzzle().is_some_and(PuzzleGame::is_about_to_finish),
            is_working: self.maker.get().is_some_and(Task::is_running)
                || self.game().is_some_and(Game::is_thinking)
                || self.puzzle().is_some_and(PuzzleGame::is_thinking),
            shows_a_path: true,
            tour: self.game().and_then(Game::winning_tour).filter(|tour| tour.is_complete()).cloned(),
            ..Description::of_board(&context.game().setup, context)
        }
    }

    fn status(&self, context: &Context, _: bool) -> Status {
        if self.maker.get().is_some_and(Task::is_running) {
            return Status::new(Tone::Plain, "Making a puzzle", "Esc stops it.", "");
        }
        if let Some(puzzle) = self.puzzle() {
            return puzzle.status(&self.measurer, self.another_puzzle(context), context);
        }
        match self.game() {
            Some(game) => status::of(game, &self.measurer, &self.advice(context), context.settings.notation),
            None => Status::too_large("Play", Size::SMALL_AREA),
        }
    }

    fn sheet<'a>(&'a self, context: &'a Context) -> Sheet<'a> {
        let mut sheet = Sheet { title: context.documents.game.label().title.clone(), ..Sheet::default() };
        if let Some(puzzle) = self.puzzle() {
            sheet.caption = puzzle.facts();
        } else if !context.game().played.is_empty() {
            sheet.caption = self.status(context, false).facts;
        }
        sheet
    }

    fn panes<'a>(&'a self, context: &'a Context) -> Vec<Pane<'a>> {
        let mut scene = context.empty_scene(&context.game().setup);
        if let Some(puzzle) = self.puzzle() {
            scene = puzzle.scene(scene, &context.settings);
        } else if let Some(game) = self.game() {
            if self.is_blindfold && !game.is_won() {
                scene = Scene { start: game.trail.head(), end: None, ..scene };
            } else {
                scene = game.scene(scene, &context.settings);
                scene.systems = self.shows_systems(context);
            }
            if context.tool == Tool::Start {
                scene.handles.extend(game.trail.head());
            }
            // A game needs its squares until it is over.
            if game.is_won() {
                scene.look = context.settings.look;
            }
        }
        Pane::alone(scene)
    }

    fn leave(&mut self) {
        self.game.clear();
        if let Some(puzzle) = self.puzzle.get_mut() {
            puzzle.leave();
        }
        self.maker.clear();
    }

    fn advance(&mut self, time: Duration, context: &Context) -> Option<Action> {
        if let Some(action) = self.take_made_puzzle() {
            return Some(action);
        }
        if let Some(puzzle) = self.puzzle.get_mut() {
            return puzzle.advance();
        }
        self.game.get_mut()?.advance(time, context.rate(&context.game().setup))
    }

    fn pick(&self, square: Square) -> Vec<Action> {
        if self.puzzle().is_some() {
            return vec![PuzzleCommand::Pick(square).into()];
        }
        if self.game().is_none() {
            return Vec::new();
        }
        vec![PlayCommand::Move(square).into()]
    }

    fn draft(&self, part: Part, context: &Context) -> Option<Draft> {
        let mut draft = context.documents.game.draft();
        let is_puzzle = draft.puzzle.is_some();
        match part {
            Part::Finished if !is_puzzle && !context.game().played.is_empty() => return Some(draft),
            Part::Worksheet => draft.path = PathSource::Squares(Arc::default()),
            Part::Solution => draft.path = PathSource::Known(self.puzzle()?.solutions()?.tour()?.clone()),
            _ => return None,
        }
        draft.puzzle = Some(self.puzzle()?.subject()?.clone());
        draft.progress = Progress::default();
        Some(draft)
    }
}
