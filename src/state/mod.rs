//! Everything that the window shows, and what each action does to it. It knows nothing of egui.

mod action;
mod files;
mod messages;
mod modes;
mod playback;
mod settings;
mod setup;

pub use self::action::{Action, Prompt, Request};
pub use self::files::gallery::GalleryItem;
pub use self::files::info::{DocumentInfo, file_name};
pub use self::files::{FileAction, Files, Purpose};
pub use self::messages::{Notice, Status, Tone};
pub use self::modes::count::counts::{Calculation, Counts, roughly};
use self::modes::every_start::survey::Survey;
pub use self::modes::play::game::{Game, Help};
pub use self::modes::race::lanes::{Entrant, Race};
pub use self::playback::run::{Ending, Run};
pub use self::playback::{Playback, Transport};
pub use self::settings::{Layer, Settings, Speed, Theme};
use self::setup::history::History;
use self::setup::opened::Opened;
pub use self::setup::opened::Showing;
pub use self::setup::shapes::Shape;
pub use self::setup::{Edit, Setup, Tool};
use crate::board::Board;
use crate::job::Waker;
use crate::solve::{Step, Strategy, TieBreak};

/// What the window is being used for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Solve,
    Play,
    Race,
    EveryStart,
    Count,
}

/// The whole program, but for its looks.
pub struct State {
    pub settings: Settings,
    pub mode: Mode,
    pub setup: Setup,
    pub tool: Tool,
    pub entrants: Vec<Entrant>,
    pub presenting: bool,
    pub show_sums: bool,
    pub files: Files,
    pub notice: Option<Notice>,
    pub prompt: Option<Prompt>,
    /// What follows from the set-up in each mode. A run is kept while another mode is visited.
    pub run: Option<Run>,
    pub game: Option<Game>,
    pub race: Option<Race>,
    pub survey: Option<Survey>,
    pub counting: Option<Counts>,
    /// Which squares can start a tour, where theory cannot say.
    starts: Option<Survey>,
    history: History<Setup>,
    requests: Vec<Request>,
    waker: Waker,
}

impl State {
    pub fn new(settings: Settings, waker: Waker) -> Self {
        Self {
            mode: Mode::Solve,
            setup: Setup::new(Board::new(settings.size)),
            settings,
            tool: Tool::default(),
            entrants: [Strategy::Backtracking, Strategy::Warnsdorff]
                .map(|strategy| Entrant(strategy, TieBreak::First))
                .into(),
            presenting: false,
            show_sums: false,
            files: Files::default(),
            notice: None,
            prompt: None,
            run: None,
            game: None,
            race: None,
            survey: None,
            counting: None,
            starts: None,
            history: History::default(),
            requests: Vec::new(),
            waker,
        }
    }

    /// Does what the user asked for.
    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Pick(square) => self.pick(square),
            Action::Edit(edit) => {
                self.prompt = None;
                self.edit(edit);
            }
            Action::Amend(edit) => self.amend(edit),
            Action::Undo => self.undo_or_redo(History::undo),
            Action::Redo => self.undo_or_redo(History::redo),
            Action::Tool(tool) => self.tool = tool,
            Action::Mode(mode) => self.enter(mode),
            Action::Configure(settings) => {
                let method_changed = settings.method != self.settings.method;
                self.settings = settings;
                if method_changed && self.mode != Mode::Play {
                    self.edit(Edit::SearchAgain);
                }
            }
            Action::Entrants(entrants) => {
                self.entrants = entrants;
                self.restart_race();
            }
            Action::Transport(transport) => self.control(transport),
            Action::Help(help) => self.ask_for_help(help),
            Action::Count(task) => {
                if let Some(counting) = &mut self.counting {
                    counting.start(task);
                }
            }
            Action::PlayOn => self.play_on(),
            Action::Present(presenting) => self.presenting = presenting,
            Action::ShowSums(show) => self.show_sums = show,
            Action::File(action) => self.apply_to_files(action),
            Action::Copy(text) => self.copy(text),
            Action::Prompt(prompt) => self.prompt = prompt,
            Action::Notify(notice) => self.notice = notice,
        }
        self.follow_setup();
    }

    /// Where the transport stands, in the modes that have one.
    pub fn playback(&self) -> Option<Playback> {
        match self.mode {
            Mode::Solve => self.run.as_ref().map(Run::playback),
            Mode::Race => self.race.as_ref().map(Race::playback),
            _ => None,
        }
    }

    /// Whether the next frame will differ even if the user does nothing.
    pub fn is_busy(&self) -> bool {
        self.playback().is_some_and(|playback| playback.busy)
            || self.game.as_ref().is_some_and(Game::is_walking)
    }

    /// Whether another thread is at work on something that will change the window.
    pub fn has_background_work(&self) -> bool {
        let surveying = [&self.starts, &self.survey].into_iter().flatten().any(Survey::is_running);
        surveying
            || self.counting.as_ref().is_some_and(Counts::is_running)
            || self.files.progress().is_some()
            || self.game.as_ref().is_some_and(Game::is_thinking)
    }

    /// The strategy that is running or would run. An opened path has none.
    pub fn strategy_shown(&self) -> Option<Strategy> {
        match &self.run {
            Some(run) => run.search.as_ref().map(|(_, method)| method.strategy),
            None => Some(self.settings.method.strategy),
        }
    }

    /// Whether steps come slowly enough for each to be explained.
    pub fn is_readable(&self) -> bool {
        !self.is_busy() || self.rate() <= 20.0
    }

    /// What only the window can do, and has yet to.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Steps a second. Left to suit the board, steps that change much are given more time.
    pub fn rate(&self) -> f64 {
        const SLOWEST: f64 = 1.5;
        let (speed, squares) = (self.settings.speed, self.setup.board.square_count());
        let next = self.run.as_ref().and_then(|run| run.timeline.step(run.timeline.cursor() + 1));
        match next.filter(|_| speed == Speed::Fitted && self.mode == Mode::Solve) {
            Some(Step::Flip(_)) => (speed.rate(squares) / 100.0).max(SLOWEST),
            Some(Step::Cut(_) | Step::Lay | Step::Join) => (speed.rate(squares) / 48.0).max(SLOWEST),
            _ => speed.rate(squares),
        }
    }

    fn copy(&mut self, text: String) {
        self.requests.push(Request::Copy(text));
        self.notice = Some(Notice::success("Copied."));
    }
}
