//! A game in progress: its path, whether it can be finished, and the help that was asked for.

use std::sync::Arc;
use std::time::Duration;

use super::outlook::{self, Outlook};
use crate::board::{Phrase, Square, phrase};
use crate::job::{Job, Waker};
use crate::picture::{Emphasis, Scene};
use crate::solve::{Badge, Standing, open_moves};
use crate::state::playback::StepClock;
use crate::state::{Action, Edit, Notice, Setup};
use crate::tour::Trail;

/// What the user has asked of the solver. It waits until the outlook is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Help {
    Hint,
    Finish,
}

/// Everything that follows from the moves in a [`Setup`].
pub struct Game {
    pub(super) setup: Setup,
    /// Lags behind the moves while the knight walks a finish that the solver gave.
    pub(super) trail: Trail,
    pub(super) outlook: Outlook,
    step_clock: StepClock,
    job: Option<Job<Outlook>>,
    help: Option<Help>,
}

impl Game {
    /// A game under these conditions, with no move made.
    pub(super) fn new(conditions: Setup) -> Self {
        Self {
            trail: Trail::new(conditions.board.size()),
            setup: conditions,
            outlook: Outlook::Unknown,
            step_clock: StepClock::default(),
            job: None,
            help: None,
        }
    }

    /// Catches up with the moves, and keeps whatever is known that still holds.
    pub(super) fn follow_moves(&mut self, played: &Arc<[Square]>, waker: &Waker) {
        if self.setup.played == *played {
            return;
        }
        let before = std::mem::replace(&mut self.setup.played, played.clone());
        let is_finishing = self.help == Some(Help::Finish) && played.starts_with(&before);
        self.help = None;
        self.job = None;
        self.trail = Trail::new(self.setup.board.size());
        self.reveal(if is_finishing { before.len() } else { played.len() });
        if !self.outlook.still_holds(&before, played) {
            self.assess(waker);
        }
    }

    fn assess(&mut self, waker: &Waker) {
        self.outlook = Outlook::Unknown;
        if !self.setup.played.is_empty() {
            let setup = self.setup.clone();
            self.job = Some(Job::spawn(waker, move |outbox| outlook::assess(&setup, outbox)));
        }
    }

    /// Puts the first `len` moves on the board.
    fn reveal(&mut self, len: usize) {
        for &square in self.setup.played.iter().take(len).skip(self.trail.len()) {
            self.trail.go_to(square);
        }
    }

    pub(super) fn ask_for(&mut self, help: Help, waker: &Waker) {
        if !self.outlook.is_settled() && !self.is_thinking() {
            self.assess(waker);
        }
        self.help = Some(help);
    }

    pub(super) fn stop(&mut self) {
        self.job = None;
        self.help = None;
        self.reveal(usize::MAX);
    }

    /// Lets `time` pass at `rate` moves a second, and gives the help that has become possible.
    pub(super) fn advance(&mut self, time: Duration, rate: f64) -> Option<Action> {
        while let Some(update) = self.job.as_ref().and_then(Job::poll) {
            match update {
                Ok(outlook) => self.outlook = outlook,
                Err(crash) => {
                    self.job = None;
                    return Some(Notice::error(crash.to_string()).into());
                }
            }
            if self.outlook.is_settled() {
                self.job = None;
            }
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
        if self.setup.played.is_empty() {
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
        if let Outlook::Open(tour) = &self.outlook
            && help == Help::Finish
            && !self.is_won()
        {
            return Some(Edit::Played(tour.squares().collect()).into());
        }
        None
    }

    pub(super) fn is_walking(&self) -> bool {
        self.trail.len() < self.setup.played.len()
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.job.is_some()
    }

    pub fn is_won(&self) -> bool {
        matches!(self.outlook, Outlook::Open(_)) && self.setup.played.len() == self.setup.board.square_count()
    }

    /// The number of the move that spoilt the game.
    pub fn mistake(&self) -> Option<usize> {
        match self.outlook {
            Outlook::Lost { since } => since,
            Outlook::Open(_) | Outlook::Unknown => None,
        }
    }

    pub(super) fn hint(&self) -> Option<Square> {
        if let Outlook::Open(tour) = &self.outlook
            && self.help == Some(Help::Hint)
        {
            return tour.squares().nth(self.setup.played.len());
        }
        None
    }

    /// Puts the game on an empty board, with the legal moves marked.
    pub(super) fn scene<'a>(&'a self, mut scene: Scene<'a>, shows_exits: bool) -> Scene<'a> {
        let board = &self.setup.board;
        scene.trail = Some(&self.trail);
        scene.start = None;
        if let Some(number) = self.mistake() {
            scene.emphasis = Emphasis::Square(self.setup.played[number - 1]);
        }
        if self.trail.head().is_some() && !self.is_walking() {
            scene.candidates = open_moves(board, self.setup.goal, &self.trail);
            scene.dead_end = scene.candidates.is_empty() && self.trail.len() < board.square_count();
        }
        let hint = self.hint();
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
