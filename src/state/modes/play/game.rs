//! The user moves the knight.

use std::time::Duration;

use super::outlook::{self, Outlook};
use crate::board::Square;
use crate::job::{Job, Waker};
use crate::picture::{Emphasis, Scene};
use crate::solve::{Standing, open_moves};
use crate::state::playback::StepClock;
use crate::state::{Edit, Notice, Setup, State, Status, Tone};
use crate::tour::Trail;
use crate::words::{counted, grouped, sentence};

/// What the user has asked of the solver. It waits until the outlook is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Help {
    Hint,
    Finish,
}

/// Everything that follows from the moves in a [`Setup`].
pub struct Game {
    setup: Setup,
    /// Lags behind the moves while the knight walks a finish that the solver gave.
    trail: Trail,
    step_clock: StepClock,
    outlook: Outlook,
    job: Option<Job<Outlook>>,
    help: Option<Help>,
}

impl Game {
    /// Keeps `slot` in step with `setup`.
    pub(crate) fn follow(slot: &mut Option<Self>, setup: &Setup, waker: &Waker) {
        if slot.as_ref().is_none_or(|game| game.setup != *setup) {
            *slot = Some(Self::new(setup.clone(), slot.take(), waker));
        }
    }

    fn new(setup: Setup, before: Option<Self>, waker: &Waker) -> Self {
        let before = before.filter(|before| before.setup.is_same_but_for_moves(&setup));
        let path = &setup.played;
        let outlook = match before.as_ref().map(|before| (&before.outlook, &before.setup.played)) {
            Some((Outlook::Open(tour), _))
                if !path.is_empty() && tour.squares().take(path.len()).eq(path.iter().copied()) =>
            {
                Outlook::Open(tour.clone())
            }
            Some((lost @ Outlook::Lost { since: Some(since) }, old)) if path.starts_with(&old[..*since]) => {
                lost.clone()
            }
            _ => Outlook::Unknown,
        };
        let job = (matches!(outlook, Outlook::Unknown) && !path.is_empty()).then(|| {
            let setup = setup.clone();
            Job::spawn(waker, move |outbox| outlook::assess(&setup, &setup.played, outbox))
        });
        let finishing = before
            .filter(|before| before.help == Some(Help::Finish) && path.starts_with(&before.setup.played));
        let shown = finishing.map_or(path.len(), |before| before.setup.played.len());
        let trail = Trail::new(setup.board.size());
        let mut game = Self { setup, trail, step_clock: StepClock::default(), outlook, job, help: None };
        game.show(shown);
        game
    }

    fn show(&mut self, len: usize) {
        for &square in self.setup.played.iter().take(len).skip(self.trail.len()) {
            self.trail.go_to(square);
        }
    }

    pub fn is_walking(&self) -> bool {
        self.trail.len() < self.setup.played.len()
    }

    pub fn is_thinking(&self) -> bool {
        self.job.is_some()
    }

    pub(crate) fn stop(&mut self) {
        self.job = None;
        self.help = None;
        self.show(usize::MAX);
    }

    pub fn is_won(&self) -> bool {
        matches!(self.outlook, Outlook::Open(_)) && self.setup.played.len() == self.setup.board.square_count()
    }

    /// The number of the move that spoilt the game, and the edit that goes back to before it.
    pub fn mistake(&self) -> Option<(usize, Edit)> {
        let Outlook::Lost { since: Some(since) } = self.outlook else { return None };
        Some((since, Edit::Played(self.setup.played[..since - 1].into())))
    }

    fn hint(&self) -> Option<Square> {
        let Outlook::Open(tour) = &self.outlook else { return None };
        tour.squares().nth(self.setup.played.len()).filter(|_| self.help == Some(Help::Hint))
    }

    /// Puts the game on a board, with the legal moves marked.
    pub fn dress<'a>(&'a self, scene: Scene<'a>, exits: bool) -> Scene<'a> {
        let (setup, hint) = (&self.setup, self.hint());
        let head = self.trail.head().filter(|_| !self.is_walking());
        let mut candidates = head
            .map(|head| open_moves(&setup.board, setup.goal, &self.trail, self.trail.len(), head))
            .unwrap_or_default();
        for candidate in &mut candidates {
            candidate.exits = candidate.exits.filter(|_| exits);
            candidate.standing =
                if Some(candidate.square) == hint { Standing::Chosen } else { Standing::Open };
        }
        let dead_end =
            head.is_some() && candidates.is_empty() && self.trail.len() < setup.board.square_count();
        let emphasis =
            self.mistake().map_or(Emphasis::None, |(since, _)| Emphasis::Square(setup.played[since - 1]));
        Scene { trail: Some(&self.trail), start: None, candidates, dead_end, emphasis, ..scene }
    }

    pub fn status(&self) -> Status {
        let (board, played) = (&self.setup.board, &self.setup.played);
        let facts = format!("{} of {}", grouped(self.trail.len()), counted(board.square_count(), "square"));
        let say = |tone, headline, remark: String| Status::new(tone, headline, facts.clone(), remark);
        match &self.outlook {
            _ if played.is_empty() => {
                Status::new(Tone::Plain, "Your turn", "Click any square to put the knight there.", "")
            }
            _ if self.is_walking() => say(Tone::Plain, "Finishing", String::new()),
            Outlook::Open(tour) if self.is_won() => say(Tone::Success, "Complete", sentence(tour)),
            Outlook::Open(_) => {
                let hint = self.hint().map(|square| format!("Hint: {} leads to a tour.", board.name(square)));
                say(
                    Tone::Success,
                    "Can still be finished",
                    hint.unwrap_or_else(|| "Click one of the marked squares.".to_owned()),
                )
            }
            Outlook::Lost { since } => {
                let remark = match *since {
                    None if self.is_thinking() => "Looking for the move that spoilt it.".to_owned(),
                    None => "Hint looks for the move that spoilt it.".to_owned(),
                    Some(1) => format!("Since move 1: no such tour starts on {}.", board.name(played[0])),
                    Some(since) => format!(
                        "Since move {}, to {}. Until then it could be.",
                        grouped(since),
                        board.name(played[since - 1])
                    ),
                };
                say(Tone::Refusal, "Can no longer be finished", remark)
            }
            Outlook::Unknown if self.is_thinking() => say(
                Tone::Plain,
                "Not known yet",
                "Working out whether this can still be finished.".to_owned(),
            ),
            Outlook::Unknown => {
                say(Tone::Stopped, "Not known", "The search for a way to finish was stopped.".to_owned())
            }
        }
    }
}

impl State {
    pub(crate) fn ask_for_help(&mut self, help: Help) {
        let Some(game) = &mut self.game else { return };
        if matches!(game.outlook, Outlook::Unknown | Outlook::Lost { since: None }) && !game.is_thinking() {
            *game = Game::new(self.setup.clone(), None, &self.waker);
        }
        game.help = Some(help);
    }

    pub(crate) fn advance_game(&mut self, time: Duration, rate: f64) {
        let Some(game) = &mut self.game else { return };
        while let Some(update) = game.job.as_ref().and_then(Job::poll) {
            game.job.take_if(|_| !matches!(update, Ok(Outlook::Lost { since: None })));
            match update {
                Ok(outlook) => game.outlook = outlook,
                Err(crash) => self.notice = Some(Notice::error(crash.to_string())),
            }
        }
        if game.is_walking() {
            let steps = game.step_clock.steps_due(time, rate) as usize;
            game.show(game.trail.len().saturating_add(steps));
        }
        match (game.help, &game.outlook) {
            (Some(Help::Finish), Outlook::Open(tour)) if !game.is_won() => {
                let finished = Edit::Played(tour.squares().collect());
                self.edit(finished);
            }
            (Some(_), &Outlook::Lost { since: Some(since) }) => {
                game.help = None;
                self.notice = Some(Notice::warning(format!(
                    "No move leads to a tour from here. Take back move {} first.",
                    grouped(since)
                )));
            }
            (Some(_), _) if self.setup.played.is_empty() => {
                game.help = None;
                self.notice = Some(Notice::warning("Put the knight on a square first."));
            }
            _ => {}
        }
    }
}
