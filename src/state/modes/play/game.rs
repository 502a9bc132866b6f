//! A game in progress: its path, whether it can be finished, and the help that was asked for.

use std::sync::Arc;
use std::time::Duration;

use super::PlayCommand;
use super::outlook::{self, Outlook};
use super::solving::Solving;
use crate::board::{Phrase, Square, phrase};
use crate::job::{Job, Waker};
use crate::picture::{Emphasis, Scene};
use crate::puzzle::Solutions;
use crate::solve::{Badge, Candidate, Hopeless, Standing, hopeless, open_moves};
use crate::state::playback::StepClock;
use crate::state::{Action, GameContent, Notice};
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
    pub solving: Solving,
    /// Whether the outlook is always told.
    pub(super) always_tells: bool,
    /// Whether help has been asked for since the last move.
    was_asked: bool,
    step_clock: StepClock,
    job: Option<Job<Outlook>>,
    help: Option<Help>,
}

impl Game {
    /// A game with no move made.
    pub(super) fn new(content: GameContent, waker: &Waker) -> Self {
        let mut solving = Solving::default();
        if let Some(puzzle) = &content.puzzle {
            solving.begin(puzzle, waker);
        }
        Self {
            trail: Trail::new(content.setup.board.size()),
            always_tells: false,
            content,
            outlook: Outlook::Unknown,
            solving,
            was_asked: false,
            step_clock: StepClock::default(),
            job: None,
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
        self.job = None;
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
            self.job = Some(Job::spawn(waker, move |outbox| outlook::assess(&content, outbox)));
        }
    }

    /// Puts the first `len` moves on the board.
    fn reveal(&mut self, len: usize) {
        for &square in self.content.played.iter().take(len).skip(self.trail.len()) {
            self.trail.go_to(square);
        }
    }

    pub(super) fn ask_for(&mut self, help: Help, waker: &Waker) {
        if let Some(puzzle) = &self.content.puzzle {
            self.solving.begin(puzzle, waker);
        }
        if !self.outlook.is_settled() && self.job.is_none() {
            self.assess(waker);
        }
        self.help = Some(help);
        self.was_asked = true;
    }

    pub(super) fn stop(&mut self) {
        self.job = None;
        self.solving.stop();
        self.help = None;
        self.reveal(usize::MAX);
    }

    /// Lets `time` pass at `rate` moves a second, and gives the help that has become possible.
    pub(super) fn advance(&mut self, time: Duration, rate: f64) -> Option<Action> {
        if let Err(crash) = self.solving.poll() {
            return Some(Notice::error(crash.to_string()).into());
        }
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
        if self.solving.is_busy() {
            return None;
        }
        if let Some(Solutions::None(reason)) = self.solving.solutions() {
            self.help = None;
            return Some(Notice::warning(reason.clone()).into());
        }
        if self.content.played.is_empty() && self.content.puzzle.is_none() {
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
            && !self.is_won()
        {
            return Some(PlayCommand::GoTo(tour.squares().collect()).into());
        }
        None
    }

    pub(super) fn is_walking(&self) -> bool {
        self.trail.len() < self.content.played.len()
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.job.is_some() || self.solving.is_busy()
    }

    /// Whether the player may know if the game can still be finished.
    pub(super) fn tells(&self) -> bool {
        self.always_tells || self.was_asked
    }

    /// A tour that begins with the moves played, if one is known.
    fn way_to_finish(&self) -> Option<&Tour> {
        match &self.outlook {
            Outlook::Open(tour) => Some(tour),
            Outlook::Unknown if self.content.played.is_empty() => self.solving.tour(),
            Outlook::Unknown | Outlook::Lost { .. } => None,
        }
    }

    /// Whether the knight has no move left.
    pub(super) fn is_stuck(&self) -> bool {
        self.trail.head().is_some() && self.moves().is_empty()
    }

    /// The knight's moves to squares that are not given another number.
    fn moves(&self) -> Vec<Candidate> {
        let mut moves = open_moves(&self.content.setup.board, self.content.setup.goal, &self.trail);
        if let Some(puzzle) = &self.content.puzzle {
            moves.retain(|candidate| puzzle.allows(self.trail.len() + 1, candidate.square));
        }
        moves
    }

    pub fn is_won(&self) -> bool {
        self.winning_tour().is_some()
    }

    /// The moves, once they are a tour that meets every condition.
    pub(super) fn winning_tour(&self) -> Option<&Tour> {
        match &self.outlook {
            Outlook::Open(tour) if self.content.played.len() == tour.len() => Some(tour),
            Outlook::Open(_) | Outlook::Lost { .. } | Outlook::Unknown => None,
        }
    }

    /// The number of the move that spoilt the game, if the player may know it.
    /// No move is to blame in a puzzle that no tour fits.
    pub fn mistake(&self) -> Option<usize> {
        let is_fair = self.content.puzzle.is_none() || self.solving.tour().is_some();
        match self.outlook {
            Outlook::Lost { since } if self.tells() && is_fair => since,
            Outlook::Lost { .. } | Outlook::Open(_) | Outlook::Unknown => None,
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
    pub(super) fn scene<'a>(&'a self, mut scene: Scene<'a>, shows_exits: bool) -> Scene<'a> {
        let board = &self.content.setup.board;
        scene.trail = Some(&self.trail);
        scene.start = None;
        scene.puzzle = self.content.puzzle.as_deref();
        if let Some(number) = self.mistake() {
            scene.emphasis = Emphasis::Square(self.content.played[number - 1]);
        }
        if let Some(reason) = self.simple_reason() {
            scene.doomed = reason.squares();
            scene.doomed.retain(|&square| self.trail.number(square).is_none());
        }
        if self.trail.head().is_some() && !self.is_walking() {
            scene.candidates = self.moves();
            scene.dead_end = scene.candidates.is_empty() && self.trail.len() < board.square_count();
        }
        let hint = self.hint();
        if self.trail.head().is_none() {
            scene.start = hint;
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
