//! Everything that the window shows, and what each action does to it. It knows nothing of egui.

mod action;
mod files;
mod run;
mod settings;
mod setup;
mod solver;
mod status;
pub mod timeline;

use std::time::{Duration, Instant};

pub use action::{Action, Prompt, Request};
pub use files::{FileAction, Files, Purpose};
pub use run::{Ending, Run, Transport};
pub use settings::{Settings, Speed, Theme};
pub use setup::Setup;
pub use status::{Notice, Status, Tone};

use crate::board::{Board, Square};
use crate::job::{self, Waker};
use crate::picture::{Emphasis, Scene};
use crate::solve::{Outcome, Reason, Report, Step};

/// The share of a frame that playback may take.
const WORK_PER_FRAME: Duration = Duration::from_millis(5);

/// The whole program, but for its looks.
pub struct State {
    pub settings: Settings,
    pub setup: Setup,
    pub run: Option<Run>,
    pub files: Files,
    pub notice: Option<Notice>,
    pub prompt: Option<Prompt>,
    requests: Vec<Request>,
    waker: Waker,
}

impl State {
    pub fn new(settings: Settings, waker: Waker) -> Self {
        Self {
            setup: Setup::new(Board::new(settings.size)),
            settings,
            run: None,
            files: Files::default(),
            notice: None,
            prompt: None,
            requests: Vec::new(),
            waker,
        }
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Pick(square) => self.pick(square),
            Action::Resize(size) => {
                self.settings.size = size;
                self.change_setup(self.setup.resized(size));
            }
            Action::Configure(settings) => {
                let method_changed = settings.method != self.settings.method;
                self.settings = settings;
                if method_changed {
                    self.restart();
                }
            }
            Action::Transport(transport) => self.control(transport),
            Action::File(action) => self.apply_to_files(action),
            Action::Prompt(prompt) => self.prompt = prompt,
            Action::Notify(notice) => self.notice = notice,
        }
    }

    /// Lets `time` pass, and takes in the news from other threads.
    pub fn tick(&mut self, time: Duration) {
        self.poll_files();
        let rate = self.rate();
        if let Some(run) = &mut self.run {
            run.advance(time, rate, Instant::now() + WORK_PER_FRAME);
        }
    }

    /// Whether the next frame will differ even if the user does nothing.
    pub fn is_busy(&self) -> bool {
        self.run.as_ref().is_some_and(Run::is_busy)
    }

    /// What only the window can do, and has yet to.
    pub fn take_requests(&mut self) -> Vec<Request> {
        std::mem::take(&mut self.requests)
    }

    /// Steps a second.
    pub fn rate(&self) -> f64 {
        self.settings.speed.rate(self.setup.board.square_count())
    }

    /// The board as it is now.
    pub fn scene(&self) -> Scene<'_> {
        let run = self.run.as_ref();
        let trail = run.map(|run| &run.timeline.position().trail);
        let emphasis = match run.and_then(Run::ending_shown) {
            Some(Ending::Searched(Report { outcome: Outcome::Stuck(_), .. })) => Emphasis::Unvisited,
            Some(Ending::Searched(Report { outcome: Outcome::Impossible(reason), .. })) => {
                Emphasis::Reason(reason.marked())
            }
            _ => run
                .and_then(|run| run.obstacle.as_ref())
                .map(Reason::marked)
                .map_or(Emphasis::None, Emphasis::Reason),
        };
        let abandoned = run.filter(|run| run.ending_shown().is_none()).and_then(|run| {
            let Step::TakeBack(knight_move) = run.timeline.step(run.timeline.cursor())? else { return None };
            Some(trail?.head()?.after(knight_move))
        });
        Scene {
            start: self.setup.start,
            end: self.setup.end,
            numbers: !self.settings.hide_numbers,
            lines: !self.settings.hide_lines,
            emphasis,
            abandoned,
            ..Scene::new(&self.setup.board, trail)
        }
    }

    fn pick(&mut self, square: Square) {
        if self.setup.board.contains(square) {
            self.change_setup(Setup { start: Some(square), ..self.setup.clone() });
        } else {
            self.notice = Some(Notice::warning(format!("{} is a hole.", self.setup.board.name(square))));
        }
    }

    fn change_setup(&mut self, setup: Setup) {
        self.setup = setup;
        self.restart();
    }

    /// Abandons whatever is running, and searches afresh if there is a start.
    fn restart(&mut self) {
        self.notice = None;
        self.files.begin_new_document();
        let run =
            self.setup.problem().map(|problem| Run::search(problem, self.settings.method, true, &self.waker));
        self.replace_run(run);
    }

    fn replace_run(&mut self, run: Option<Run>) {
        if let Some(old) = std::mem::replace(&mut self.run, run) {
            job::discard(old);
        }
    }

    fn control(&mut self, transport: Transport) {
        let Some(run) = &mut self.run else { return };
        if transport == Transport::PlayOrPause && matches!(run.ending_shown(), Some(Ending::Stopped)) {
            self.restart();
        } else {
            run.control(transport);
        }
    }
}
