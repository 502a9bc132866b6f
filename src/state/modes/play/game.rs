//! A free game in progress: its path, whether it can be finished, and the help that was asked for.

use std::sync::Arc;
use std::time::Duration;

use super::PlayCommand;
use super::outlook::{self, Outlook};
use crate::board::{Phrase, Square, phrase};
use crate::job::{Job, Waker};
use crate::picture::{Emphasis, Scene};
use crate::solve::{Badge, Candidate, Hopeless, Longest, Standing, hopeless, open_moves};
use crate::state::playback::StepClock;
use crate::state::{Action, GameContent, Layer, Notice, Settings};
use crate::tour::{Tour, Trail};

/// What the user has asked of the solver. It waits until the outlook is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Help {
    Hint,
    Finish,
}

/// Everything that follows from the moves of a game.
pub struct Game {
    pub(super) content: GameContent,
    /// Lags behind the moves while the knight walks a finish that the solver gave.
    pub(super) trail: Trail,
    pub(super) outlook: Outlook,
    /// The longest path from the first square, once it is known that no tour starts there.
    pub(super) target: Option<Longest>,
    /// Whether the outlook is always told.
    pub(super) always_tells: bool,
    /// Whether help has been asked for since the last move.
    was_asked: bool,
    step_clock: StepClock,
    job: Job<Outlook>,
    help: Option<Help>,
}

impl Game {
    /// A game with no move made.
    pub(super) fn new(content: GameContent) -> Self {
        Self {
            trail: Trail::new(content.setup.board.size()),
            always_tells: false,
            content,
            outlook: Outlook::Unknown,
            target: None,
            was_asked: false,
            step_clock: StepClock::default(),
            job: Job::default(),
            help: None,
        }
    }

    /// Catches up with the moves, and keeps whatever is known that still holds.
    pub(super) fn follow_moves(&mut self, played: &Arc<[Square]>, waker: &Waker) {
        if self.content.played == *played {
            return;
        }
        let before = std::mem::replace(&mut self.content.played, played.clone());
        let is_finishing = self.help == Some(Help::Finish) && played.starts_with(&before);
        self.help = None;
        self.was_asked = false;
        self.job.stop();
        if played.first() != before.first() {
            self.target = None;
        }
        self.trail = Trail::new(self.content.setup.board.size());
        self.reveal(if is_finishing { before.len() } else { played.len() });
        if !self.outlook.still_holds(&before, played) {
            self.assess(waker);
        }
    }

    fn assess(&mut self, waker: &Waker) {
        self.outlook = Outlook::Unknown;
        if !self.content.played.is_empty() {
            let content = self.content.clone();
            let target = self.target.clone();
            self.job = Job::spawn(waker, move |outbox| {
                let outlook = outlook::assess(&content, target, outbox)?;
                Ok(outbox.send(outlook)?)
            });
        }
    }

    /// Puts the first `len` moves on the board.
    fn reveal(&mut self, len: usize) {
        for &square in self.content.played.iter().take(len).skip(self.trail.len()) {
            self.trail.go_to(square);
        }
    }

    pub(super) fn ask_for(&mut self, help: Help, waker: &Waker) {
        if !self.outlook.is_settled() && !self.job.is_running() {
            self.assess(waker);
        }
        self.help = Some(help);
        self.was_asked = true;
    }

    pub(super) fn stop(&mut self) {
        self.job.stop();
        self.help = None;
        self.reveal(usize::MAX);
    }

    /// Lets `time` pass at `rate` moves a second, and gives the help that has become possible.
    pub(super) fn advance(&mut self, time: Duration, rate: f64) -> Option<Action> {
        let was_thinking = self.is_thinking();
        while let Some(outlook) = self.job.poll() {
            if let Outlook::NoTour { target, .. } = &outlook {
                self.target = Some(target.clone());
            }
            self.outlook = outlook;
        }
        if was_thinking && let Some(why) = self.job.failure() {
            return Some(Notice::error(why).into());
        }
        if self.is_walking() {
            let due = self.step_clock.steps_due(time, rate) as usize;
            self.reveal(self.trail.len().saturating_add(due));
        }
        self.give_help()
    }

    /// A hint needs no action, since the board shows it.
    fn give_help(&mut self) -> Option<Action> {
        let help = self.help?;
        if self.content.played.is_empty() {
            self.help = None;
            return Some(Notice::warning("Put the knight on a square first.").into());
        }
        if let Some(number) = self.mistake() {
            self.help = None;
            let advice = phrase![
                "No move leads to a tour from here. Take back move ",
                Phrase::number(number),
                " first."
            ];
            return Some(Notice::warning(advice).into());
        }
        if let Some(tour) = self.way_to_finish()
            && help == Help::Finish
            && tour.len() > self.content.played.len()
        {
            return Some(PlayCommand::GoTo(tour.squares().collect()).into());
        }
        None
    }

    pub(super) fn is_walking(&self) -> bool {
        self.trail.len() < self.content.played.len()
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.job.is_running()
    }

    /// Whether the player may know if the game can still be finished.
    pub(super) fn tells(&self) -> bool {
        self.always_tells || self.was_asked
    }

    /// A tour, or else the longest path, that begins with the moves played, if one is known.
    fn way_to_finish(&self) -> Option<&Tour> {
        match &self.outlook {
            Outlook::Open(tour) => Some(tour),
            Outlook::NoTour { best, .. } => Some(&best.path),
            Outlook::Unknown | Outlook::Lost { .. } => None,
        }
    }

    /// Whether the knight has no move left.
    pub(super) fn is_stuck(&self) -> bool {
        self.trail.head().is_some() && self.moves().is_empty()
    }

    fn moves(&self) -> Vec<Candidate> {
        open_moves(&self.content.setup.board, self.content.setup.goal, &self.trail)
    }

    /// Whether the moves are a tour, or reach the target where there is none.
    pub fn is_won(&self) -> bool {
        let is_on_target = |target: &Longest| self.content.played.len() >= target.path.len();
        self.winning_tour().is_some() || self.target.as_ref().is_some_and(is_on_target)
    }

    /// The moves, once they are a tour that meets every condition.
    pub(super) fn winning_tour(&self) -> Option<&Tour> {
        match &self.outlook {
            Outlook::Open(tour) if self.content.played.len() == tour.len() => Some(tour),
            _ => None,
        }
    }

    /// The number of the move that spoilt the game, if the player may know it.
    pub fn mistake(&self) -> Option<usize> {
        match self.outlook {
            Outlook::Lost { since } if self.tells() => since,
            _ => None,
        }
    }

    /// What the mistake did, if that can be seen on the board without a search.
    pub(super) fn simple_reason(&self) -> Option<Hopeless> {
        let mut trail = Trail::new(self.content.setup.board.size());
        for &square in &self.content.played[..self.mistake()?] {
            trail.go_to(square);
        }
        hopeless(&self.content.setup.board, self.content.setup.goal, &trail)
    }

    pub(super) fn hint(&self) -> Option<Square> {
        if self.help != Some(Help::Hint) {
            return None;
        }
        self.way_to_finish()?.squares().nth(self.content.played.len())
    }

    /// Puts the game on an empty board, with the legal moves marked.
    pub(super) fn scene<'a>(&'a self, mut scene: Scene<'a>, settings: &Settings) -> Scene<'a> {
        let shows_exits = settings.shows(Layer::Exits);
        let board = &self.content.setup.board;
        scene.trail = Some(&self.trail);
        scene.start = None;
        if let Some(number) = self.mistake() {
            scene.emphasis = Emphasis::Square(self.content.played[number - 1]);
        }
        if let Some(reason) = self.simple_reason() {
            scene.doomed = reason.squares();
            scene.doomed.retain(|&square| self.trail.number(square).is_none());
        }
        if self.trail.head().is_some() && !self.is_walking() {
            scene.candidates = self.moves();
            scene.dead_end =
                scene.candidates.is_empty() && self.trail.len() < board.square_count() && !self.is_won();
        }
        let hint = self.hint();
        if settings.hides_legal_moves && !shows_exits {
            scene.candidates.retain(|candidate| hint == Some(candidate.square));
        }
        for candidate in &mut scene.candidates {
            if !shows_exits {
                candidate.badge = Badge::Blank;
            }
            if hint == Some(candidate.square) {
                candidate.standing = Standing::Chosen;
            }
        }
        scene
    }
}
