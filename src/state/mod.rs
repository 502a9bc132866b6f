//! Everything that the window shows, and what each action does to it. It knows nothing of egui.

mod action;
mod files;
mod history;
mod overlays;
mod run;
mod scene;
mod settings;
mod setup;
mod shapes;
mod solver;
mod status;
mod survey;
pub mod timeline;

use std::time::{Duration, Instant};

pub use action::{Action, Prompt, Request};
pub use files::{FileAction, Files, Purpose};
pub use run::{Ending, Run, Transport};
pub use settings::{Settings, Speed, Theme};
pub use setup::{Edit, Setup, Tool};
pub use shapes::Shape;
pub use status::{Notice, Status, Tone};

use self::history::History;
use self::survey::{MOST_SURVEYED, Subject, Survey};
use crate::board::{Board, Square};
use crate::job::{self, Waker};
use crate::solve::{Method, Step};

/// The share of a frame that playback may take.
const WORK_PER_FRAME: Duration = Duration::from_micros(2500);

/// The whole program, but for its looks.
pub struct State {
    pub settings: Settings,
    pub setup: Setup,
    pub tool: Tool,
    pub history: History<Setup>,
    pub run: Option<Run>,
    /// Which squares can start a tour, where theory cannot say.
    starts: Option<Survey>,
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
            tool: Tool::default(),
            history: History::default(),
            run: None,
            starts: None,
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
            Action::Edit(edit) => self.edit(edit, true),
            Action::Amend(edit) => self.edit(edit, false),
            Action::Undo | Action::Redo => {
                let travel = if matches!(action, Action::Undo) { History::undo } else { History::redo };
                let board = self.setup.board.clone();
                if travel(&mut self.history, &mut self.setup) {
                    self.files.painted =
                        !self.setup.board.is_full() && (self.files.painted || board != self.setup.board);
                    self.restart();
                }
            }
            Action::Tool(tool) => self.tool = tool,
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
        let wanted = self.settings.show_starts && !self.theory_knows_starts() && self.can_show_starts();
        let subject = wanted.then(|| Subject {
            setup: Setup { start: None, ..self.setup.clone() },
            method: Method::default(),
            budget: u64::MAX,
        });
        Survey::follow(&mut self.starts, subject, &self.waker);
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

    /// Whether another thread is at work on something that will change the window.
    pub fn has_background_work(&self) -> bool {
        self.files.progress().is_some() || self.starts.as_ref().is_some_and(Survey::is_running)
    }

    /// Steps a second. Left to suit the board, steps that change much are given more time.
    pub fn rate(&self) -> f64 {
        const SLOWEST: f64 = 1.5;
        let (speed, squares) = (self.settings.speed, self.setup.board.square_count());
        let next = self.run.as_ref().and_then(|run| run.timeline.step(run.timeline.cursor() + 1));
        match next.filter(|_| speed == Speed::Fitted) {
            Some(Step::Flip(_)) => (speed.rate(squares) / 100.0).max(SLOWEST),
            Some(Step::Cut(_) | Step::Lay | Step::Join) => (speed.rate(squares) / 24.0).max(SLOWEST),
            _ => speed.rate(squares),
        }
    }

    /// Whether the squares that can start a tour can be found out on this board.
    pub fn can_show_starts(&self) -> bool {
        self.theory_knows_starts() || self.setup.board.square_count() <= MOST_SURVEYED
    }

    fn theory_knows_starts(&self) -> bool {
        self.setup.board.is_full() && self.setup.end.is_none()
    }

    fn pick(&mut self, square: Square) {
        let edit = match self.tool {
            Tool::Start => Edit::Start(square),
            Tool::End => Edit::End(Some(square).filter(|_| self.setup.end != Some(square))),
            Tool::Hole => Edit::Paint { squares: [square].into(), hole: self.setup.board.contains(square) },
        };
        self.edit(edit, true);
    }

    fn edit(&mut self, edit: Edit, new_undo_step: bool) {
        let setup = match self.setup.edited(edit.clone()) {
            Ok(setup) => setup,
            Err(error) => return self.notice = Some(Notice::warning(format!("{error}."))),
        };
        match edit {
            Edit::Resize(size) => self.settings.size = size,
            // An end is nothing without a start, so that is what the next click sets.
            Edit::End(Some(_)) if setup.start.is_none() => self.tool = Tool::Start,
            _ => {}
        }
        if setup.board != self.setup.board {
            self.files.painted = matches!(edit, Edit::Paint { .. }) && !setup.board.is_full();
        }
        let old = std::mem::replace(&mut self.setup, setup);
        if new_undo_step && old != self.setup {
            self.history.record(old);
        }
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
        if transport == Transport::Stop {
            self.starts.iter_mut().for_each(Survey::stop);
        }
        let Some(run) = &mut self.run else { return };
        if transport == Transport::PlayOrPause && matches!(run.ending_shown(), Some(Ending::Stopped)) {
            self.restart();
        } else {
            run.control(transport);
        }
    }
}
