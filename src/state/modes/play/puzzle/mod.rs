//! A puzzle in progress: its numbers, the knight that writes them, its clock, and the help that was asked for.

mod command;
mod status;

use std::sync::Arc;
use std::time::Instant;

pub use self::command::PuzzleCommand;
use self::command::Typing;
use super::Help;
use crate::board::Square;
use crate::job::{Task, Waker};
use crate::picture::{Filling, Scene};
use crate::puzzle::{Advice, Clash, Direction, Entries, Hint, Level, Numbers, Puzzle, Solutions};
use crate::state::modes::Derived;
use crate::state::{Action, GameContent, Notice, Settings};
use crate::stop::unwatched;
use crate::tour::{Tour, Trail};

/// The tours that fit a puzzle, and its level if there is exactly one.
type Findings = (Solutions, Option<Level>);

/// Everything that follows from what is written on a puzzle.
pub struct PuzzleGame {
    puzzle: Arc<Puzzle>,
    is_setting: bool,
    entries: Arc<Entries>,
    numbers: Numbers,
    clashes: Vec<Clash>,
    filling: Filling,
    solved: Option<(Tour, Trail)>,
    /// The puzzle that is searched. While one is being set, that has the numbers so far, unless they clash.
    subject: Option<Arc<Puzzle>>,
    solving: Derived<Option<Arc<Puzzle>>, Task<Findings>>,
    advice: Derived<(), Task<Option<Advice>>>,
    /// What has been asked for since a number last changed.
    help: Option<Help>,
    /// Whether a mistake is told without being asked for.
    pub(super) always_tells: bool,
    /// The numbered square that a click goes on from, and which way it counts.
    knight: Option<Square>,
    direction: Direction,
    is_pencil: bool,
    typing: Option<Typing>,
    /// When the clock was last moved on, if it is running.
    timed_until: Option<Instant>,
}

impl PuzzleGame {
    pub(super) fn new(puzzle: Arc<Puzzle>, content: &GameContent) -> Self {
        let mut game = Self {
            numbers: Numbers::of(&puzzle, &content.entries),
            puzzle,
            is_setting: content.is_setting,
            entries: content.entries.clone(),
            clashes: Vec::new(),
            filling: Filling::default(),
            solved: None,
            subject: None,
            solving: Derived::default(),
            advice: Derived::default(),
            help: None,
            always_tells: false,
            knight: None,
            direction: Direction::Up,
            is_pencil: false,
            typing: None,
            timed_until: None,
        };
        game.read_entries();
        if let Some(start) = game.numbers.square_of(1) {
            game.go_to_end_of_piece(start);
        }
        game
    }

    fn read_entries(&mut self) {
        self.numbers = Numbers::of(&self.puzzle, &self.entries);
        self.clashes = self.numbers.clashes();
        self.filling = Filling::of(&self.puzzle, &self.entries, self.is_setting);
        if self.is_setting {
            let can_be_searched = self.clashes.is_empty() && !self.entries.numbers.is_empty();
            self.subject = if can_be_searched { self.numbers.as_clues().map(Arc::new) } else { None };
            return;
        }
        self.subject = Some(self.puzzle.clone());
        self.solved = self.numbers.tour().map(|tour| {
            let trail = unwatched(|watch| Trail::of(&tour, watch));
            (tour, trail)
        });
    }

    /// Catches up with the entries, the clock and the searches.
    pub(super) fn follow(&mut self, content: &GameContent, is_shown: bool, waker: &Waker) {
        let now = Instant::now();
        if let Some(then) = self.timed_until {
            content
                .effort
                .change(|effort| effort.time = effort.time.map(|time| time.saturating_add(now - then)));
        }
        if self.entries != content.entries {
            let before = std::mem::replace(&mut self.entries, content.entries.clone());
            self.read_entries();
            if before.numbers != self.entries.numbers {
                self.help = None;
                self.advice.clear();
                self.follow_with_knight(&before);
            }
        }
        self.timed_until = (is_shown && !self.is_setting && self.solved.is_none()).then_some(now);

        self.solving.follow(self.subject.clone(), is_shown, |subject| {
            let puzzle = subject.clone()?;
            Some(Task::spawn(waker, move |outbox| {
                let solutions = puzzle.solve(outbox)?;
                let level = if matches!(solutions, Solutions::One(_)) { Some(puzzle.level()) } else { None };
                Ok((solutions, level))
            }))
        });
        if let Some(task) = self.solving.get_mut() {
            task.poll();
        }
        let is_wanted = is_shown && !self.is_setting && (self.help.is_some() || self.always_tells);
        if let Some(task) = self.solving.get()
            && let Some((solutions, _)) = task.result()
        {
            self.advice.follow((), is_wanted, |()| {
                let (puzzle, entries, solutions) =
                    (self.puzzle.clone(), self.entries.clone(), solutions.clone());
                Some(Task::spawn(waker, move |outbox| Ok(puzzle.advise(&entries, &solutions, outbox)?)))
            });
        }
        if let Some(task) = self.advice.get_mut() {
            task.poll();
        }
    }

    /// The knight goes to where the numbers have changed, also on Undo and Redo.
    fn follow_with_knight(&mut self, before: &Entries) {
        let now = self.entries.clone();
        let written = now.numbers.iter().find(|&(square, number)| before.numbers.get(square) != Some(number));
        if let Some((&square, _)) = written {
            return self.go_to_end_of_piece(square);
        }
        self.knight = None;
        for direction in [self.direction, self.direction.reversed()] {
            for (square, &number) in &before.numbers {
                if !now.numbers.contains_key(square)
                    && let Some(previous) = self.numbers.after(number, direction.reversed())
                    && let Some(from) = self.numbers.square_of(previous)
                {
                    self.direction = direction;
                    return self.go_to_end_of_piece(from);
                }
            }
        }
    }

    /// Puts the knight on an end of a square's piece from which a number is missing, if there is one.
    fn go_to_end_of_piece(&mut self, square: Square) {
        self.knight = None;
        for direction in [self.direction, self.direction.reversed()] {
            if let Some(&end) = self.numbers.piece_from(square, direction).last()
                && self.numbers.missing_after(end, direction).is_some()
            {
                self.knight = Some(end);
                self.direction = direction;
                return;
            }
        }
    }

    /// The knight's square and the number that it would write. With the pencil in hand, a click writes none.
    fn next_number(&self) -> Option<(Square, usize)> {
        if self.is_pencil {
            return None;
        }
        let square = self.knight?;
        Some((square, self.numbers.missing_after(square, self.direction)?))
    }

    /// The empty squares a move from the knight.
    fn moves(&self) -> Vec<Square> {
        let Some((from, _)) = self.next_number() else { return Vec::new() };
        self.puzzle.board().neighbours(from).filter(|&square| self.numbers.on(square).is_none()).collect()
    }

    pub fn numbers(&self) -> &Numbers {
        &self.numbers
    }

    pub fn is_pencil(&self) -> bool {
        self.is_pencil
    }

    pub fn is_timed(&self) -> bool {
        self.timed_until.is_some()
    }

    pub fn solved_tour(&self) -> Option<&Tour> {
        self.solved.as_ref().map(|(tour, _)| tour)
    }

    /// The puzzle as it would be handed out.
    pub fn subject(&self) -> Option<&Arc<Puzzle>> {
        self.subject.as_ref()
    }

    pub fn solutions(&self) -> Option<&Solutions> {
        let (solutions, _) = self.solving.get()?.result()?;
        Some(solutions)
    }

    pub fn level(&self) -> Option<Level> {
        let (_, level) = self.solving.get()?.result()?;
        *level
    }

    /// The advice, if the player may know it.
    fn advice(&self) -> Option<&Advice> {
        if self.help.is_none() && !self.always_tells {
            return None;
        }
        self.advice.get()?.result()?.as_ref()
    }

    fn hint(&self) -> Option<&Hint> {
        match self.advice()? {
            Advice::Open { hint, .. } if self.help == Some(Help::Hint) => Some(hint),
            Advice::Open { .. } | Advice::Mistake { .. } => None,
        }
    }

    /// What Hint does next: it gives a hint, and then carries that out.
    pub fn name_of_hint_button(&self) -> &'static str {
        match self.advice() {
            Some(Advice::Mistake { .. }) => "Rub it out",
            _ if self.hint().is_some() => "Fill it in",
            _ => "Hint",
        }
    }

    pub(super) fn is_thinking(&self) -> bool {
        self.solving.get().is_some_and(Task::is_running) || self.advice.get().is_some_and(Task::is_running)
    }

    /// Searches that were stopped begin again.
    pub(super) fn ask_for(&mut self, help: Help) {
        if self.is_setting || self.solved.is_some() {
            return;
        }
        if !self.is_thinking() && self.advice().is_none() {
            self.advice.clear();
            if self.solutions().is_none() {
                self.solving.clear();
            }
        }
        self.help = Some(help);
    }

    pub(super) fn stop(&mut self) {
        self.help = None;
        if let Some(task) = self.solving.get_mut() {
            task.stop();
        }
        if let Some(task) = self.advice.get_mut() {
            task.stop();
        }
    }

    /// Stops the clock, and drops any search under way, to begin again when the puzzle is next shown.
    pub(super) fn leave(&mut self) {
        self.timed_until = None;
        if self.is_thinking() {
            self.solving.clear();
            self.advice.clear();
        }
    }

    /// The action that has become due. A hint needs none, since the board shows it.
    pub(super) fn advance(&mut self) -> Option<Action> {
        let help = self.help?;
        let failure =
            self.solving.get().and_then(Task::failure).or(self.advice.get().and_then(Task::failure));
        if let Some(notice) = failure.map(Notice::error) {
            self.help = None;
            return Some(notice.into());
        }
        if help != Help::Finish {
            return None;
        }
        let tour = match self.advice()? {
            Advice::Open { tour, .. } => tour,
            Advice::Mistake { .. } => self.solutions()?.tour()?,
        };
        Some(PuzzleCommand::Reveal(tour.clone()).into())
    }

    /// Whether it has been asked for the solution, and is about to show that.
    pub(super) fn is_about_to_finish(&self) -> bool {
        self.help == Some(Help::Finish) && self.advice().is_some()
    }

    /// Puts the puzzle on an empty board.
    pub(super) fn scene<'a>(&'a self, mut scene: Scene<'a>, settings: &Settings) -> Scene<'a> {
        scene.puzzle = Some(&self.puzzle);
        if let Some((_, trail)) = &self.solved {
            scene.trail = Some(trail);
            scene.look = settings.look;
            return scene;
        }
        let mut filling = self.filling.clone();
        if let Some(hint) = self.hint() {
            filling.hinted.clone_from(&hint.numbers);
            filling.rests_on.clone_from(&hint.rests_on);
        }
        filling.knight = self.next_number();
        if !settings.hides_legal_moves {
            filling.moves = self.moves();
        }
        if let Some(&Advice::Mistake { square, .. }) = self.advice() {
            filling.clashes.insert(square);
        }
        if !self.is_pencil {
            scene.handles = self.numbers.squares().collect();
        }
        scene.filling = Some(filling);
        scene
    }
}
