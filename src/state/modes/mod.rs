//! Starting, steering and ending the work that follows from the set-up in each mode.

pub mod count;
pub mod every_start;
pub mod play;
pub mod race;
pub mod solve;

use std::time::{Duration, Instant};

use self::every_start::survey::{MOST_SURVEYED, Subject, Survey};
use self::race::lanes;
use super::{Counts, DocumentInfo, Ending, Game, Layer, Mode, Race, Run, Showing, State, Tool, Transport};
use crate::count::{Question, Tours};
use crate::job;
use crate::solve::Method;

/// The share of a frame that playback may take.
const WORK_PER_FRAME: Duration = Duration::from_micros(1500);

impl State {
    /// Lets `time` pass, and takes in the news from other threads.
    pub fn tick(&mut self, time: Duration) {
        self.poll_files();
        let (rate, deadline) = (self.rate(), Instant::now() + WORK_PER_FRAME);
        match (self.mode, &mut self.run, &mut self.race) {
            (Mode::Solve, Some(run), _) => run.advance(time, rate, deadline),
            (Mode::Race, _, Some(race)) => race.advance(time, rate, deadline),
            (Mode::Play, ..) => self.advance_game(time, rate),
            _ => {}
        }
        self.follow_setup();
    }

    /// Starts and ends the background work that the mode and the set-up call for.
    pub(crate) fn follow_setup(&mut self) {
        let is_small = self.setup.board.size().area() <= MOST_SURVEYED;
        let subject = |method, budget| Subject { setup: self.setup.conditions(), method, budget };

        let wants_starts = self.mode == Mode::Solve
            && self.settings.shows(Layer::Starts)
            && !self.setup.is_covered_by_theory();
        let starts = (wants_starts && is_small).then(|| subject(Method::default(), u64::MAX));
        Survey::follow(&mut self.starts, starts, &self.waker);

        // A finished survey is kept, so that one can look at a run and come back.
        let wanted = subject(self.settings.method, self.settings.budget);
        let is_kept =
            self.survey.as_ref().is_some_and(|survey| !survey.is_running() && survey.subject == wanted);
        let wanted = (is_small && (self.mode == Mode::EveryStart || is_kept)).then_some(wanted);
        Survey::follow(&mut self.survey, wanted, &self.waker);

        // So is a count, which may have taken minutes.
        let tours = if self.setup.goal.closed { Tours::Closed } else { Tours::All };
        let question = Question { board: self.setup.board.clone(), tours };
        let is_kept = self.counting.as_ref().is_some_and(|counting| counting.question == question);
        let wanted = (self.mode == Mode::Count || is_kept).then_some(question);
        Counts::follow(&mut self.counting, wanted, &self.waker);

        if self.mode == Mode::Play && is_small {
            Game::follow(&mut self.game, &self.setup, &self.waker);
        } else {
            self.game = None;
        }
    }

    pub(crate) fn enter(&mut self, mode: Mode) {
        if mode == self.mode {
            return;
        }
        self.mode = mode;
        self.notice = None;
        self.tool = Tool::Start;
        if let Some(counting) = &mut self.counting {
            counting.stop();
        }
        self.restart_race();
        if mode == Mode::Solve && self.run.is_none() {
            self.search(!self.settings.start_paused);
        }
    }

    /// Abandons whatever is running, and starts afresh.
    pub(crate) fn restart(&mut self) {
        self.notice = None;
        self.show_sums = false;
        // A new search is not the old file's tour, so Save must not write over that file.
        self.files.tour.give_way_to(DocumentInfo::default());
        self.files.touch(Mode::Solve);
        self.search(!self.settings.start_paused);
        self.restart_race();
    }

    /// Starts the run that the set-up calls for: a replay of what was opened, or else a search.
    pub(crate) fn search(&mut self, playing: bool) {
        let run = match &self.setup.opened {
            _ if self.mode != Mode::Solve => None,
            Some(opened) if opened.showing != Showing::Demonstration => {
                let tour = &opened.document.tour;
                (!tour.is_empty()).then(|| Run::replay(tour.clone(), &self.waker))
            }
            _ => self
                .setup
                .problem()
                .map(|problem| Run::search(problem, self.settings.method, playing, &self.waker)),
        };
        job::discard(std::mem::replace(&mut self.run, run));
    }

    /// Starts the race that the set-up calls for, if any.
    pub(crate) fn restart_race(&mut self) {
        let problem = self
            .setup
            .problem()
            .filter(|_| self.mode == Mode::Race && self.setup.board.size().area() <= lanes::MOST_RACED);
        let race = problem.map(|problem| {
            Race::new(
                &problem,
                &self.entrants,
                self.settings.method,
                !self.settings.start_paused,
                &self.waker,
            )
        });
        job::discard(std::mem::replace(&mut self.race, race));
    }

    /// Passes a transport key on to whatever it means in this mode.
    pub(crate) fn control(&mut self, transport: Transport) {
        self.notice = None;
        if transport == Transport::Stop {
            self.stop_background_work();
        }
        let is_play = transport == Transport::PlayOrPause;
        let starts_again = |run: &Run| is_play && matches!(run.ending_shown(), Some(Ending::Stopped));
        match (self.mode, &mut self.run, &mut self.race, &mut self.counting) {
            (Mode::Solve, Some(run), ..) if starts_again(run) => self.search(true),
            (Mode::Solve, Some(run), ..) => run.control(transport),
            (Mode::Race, _, Some(race), _) if race.lanes.iter().any(|(_, run)| starts_again(run)) => {
                self.restart_race();
            }
            (Mode::Race, _, Some(race), _) => race.control(transport),
            (Mode::EveryStart, ..) if is_play => self.survey = None,
            (Mode::Count, .., Some(counting)) if is_play => counting.start_first_offer(),
            _ => {}
        }
    }

    fn stop_background_work(&mut self) {
        for survey in [&mut self.starts, &mut self.survey].into_iter().flatten() {
            survey.stop();
        }
        if let Some(game) = &mut self.game {
            game.stop();
        }
        if let Some(counting) = &mut self.counting {
            counting.stop();
        }
    }
}
