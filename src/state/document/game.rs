//! A free game or a puzzle, on a board of its own.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use super::{Content, Draft, Edit, PathSource, Setup};
use crate::board::{Phrase, Square, phrase};
use crate::file;
use crate::puzzle::{Effort, Entries, Numbers, Progress, Puzzle};
use crate::solve::Goal;
use crate::tour::{FaultKind, Tour};

/// The moves of a free game, or what is written on a puzzle.
#[derive(Clone, PartialEq)]
pub struct GameContent {
    /// It has no start. A puzzle has no conditions either.
    pub setup: Setup,
    /// A legal path of the board. In a puzzle, it is the piece that begins with the first number.
    pub played: Arc<[Square]>,
    pub puzzle: Option<Arc<Puzzle>>,
    /// A free game has none.
    pub entries: Arc<Entries>,
    /// Whether the user is setting a puzzle. It then has no clues yet, and the entries are to become them.
    pub is_setting: bool,
    /// Whether the clues were placed by hand, and not made from a seed or taken from a file.
    pub has_own_clues: bool,
    pub effort: SharedEffort,
}

/// One record for all revisions of a puzzle, since Undo neither turns the clock back nor takes a hint back.
#[derive(Clone)]
pub struct SharedEffort(Arc<Mutex<Effort>>);

impl SharedEffort {
    fn new(effort: Effort) -> Self {
        Self(Arc::new(Mutex::new(effort)))
    }

    fn none_yet() -> Self {
        Self::new(Effort { time: Some(Duration::ZERO), ..Effort::default() })
    }

    pub fn get(&self) -> Effort {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn change(&self, change: impl FnOnce(&mut Effort)) {
        change(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner));
    }

    pub fn count_a_hint(&self) {
        self.change(|effort| effort.hints = effort.hints.saturating_add(1));
    }
}

/// A running clock is no change to the document.
impl PartialEq for SharedEffort {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl GameContent {
    /// A free game, with no move made.
    pub fn new(setup: &Setup) -> Self {
        Self {
            setup: setup.conditions(),
            played: Arc::default(),
            puzzle: None,
            entries: Arc::default(),
            is_setting: false,
            has_own_clues: false,
            effort: SharedEffort::none_yet(),
        }
    }

    /// The game or puzzle in a file, if it holds one that can be played.
    pub fn of(file: &file::Document) -> Option<Self> {
        let is_game = file.is_game || file.puzzle.is_some();
        if !is_game || !file.tour.board().size().is_small() {
            return None;
        }
        let mut game = Self::new(&Setup::of(file)).begun_again(file.puzzle.clone());
        let Some(puzzle) = &file.puzzle else { return Some(game.with_moves(file.tour.squares().collect())) };

        let Progress { mut effort, is_setting, .. } = file.progress;
        let entries = file.progress.entries_with(puzzle, &file.tour);
        if entries.is_empty() {
            effort.time.get_or_insert_default();
        }
        game.effort = SharedEffort::new(effort);
        game.is_setting = is_setting;
        Some(game.with_entries(entries))
    }

    /// The beginning of a puzzle, or else of a free game, on the same board. The same puzzle keeps its clock.
    pub fn begun_again(&self, puzzle: Option<Arc<Puzzle>>) -> Self {
        let Some(puzzle) = puzzle else { return Self::new(&self.setup) };
        if self.puzzle.as_ref() == Some(&puzzle) {
            return self.with_entries(Entries::default());
        }
        let mut game = Self { puzzle: Some(puzzle), ..Self::new(&self.setup) };
        game.setup.goal = Goal::default();
        game.with_entries(Entries::default())
    }

    /// A puzzle to be set on the same board. Clues that no seed made are there to be changed.
    pub fn to_be_set(&self) -> Result<Self, Phrase> {
        let blank =
            Puzzle::new(self.setup.board.clone()).map_err(|why| phrase!["No puzzle can be set: ", why])?;
        let mut entries = Entries::default();
        if let Some(puzzle) = self.puzzle.as_ref().filter(|puzzle| puzzle.seed.is_none()) {
            entries.write_all(&blank, puzzle.clues());
        }
        Ok(Self { is_setting: true, ..self.begun_again(Some(Arc::new(blank))) }.with_entries(entries))
    }

    /// The same free game with other moves, which must be legal.
    pub fn with_moves(&self, played: Arc<[Square]>) -> Self {
        Self { played, ..self.clone() }
    }

    /// The same puzzle with other entries.
    pub fn with_entries(&self, entries: Entries) -> Self {
        let mut played = Vec::new();
        if let Some(puzzle) = &self.puzzle
            && !self.is_setting
        {
            played = Numbers::of(puzzle, &entries).path();
        }
        Self { played: played.into(), entries: Arc::new(entries), ..self.clone() }
    }

    /// Whether a move has been made, or anything has been written.
    pub fn has_begun(&self) -> bool {
        if self.puzzle.is_some() { !self.entries.is_empty() } else { !self.played.is_empty() }
    }

    /// The time so far, if it can count as a best time: the puzzle was made here, and no help was asked for.
    pub fn unaided_time(&self) -> Option<Duration> {
        self.puzzle.as_ref()?.seed?;
        let effort = self.effort.get();
        if effort.hints == 0 && !effort.is_revealed { effort.time } else { None }
    }

    /// The free game after one more move, or why the knight may not make it.
    pub fn after_move(&self, to: Square) -> Result<Self, Phrase> {
        let board = &self.setup.board;
        let name = board.mention(to);
        let path = [&self.played[..], &[to]].concat();
        if let Err(fault) = Tour::from_squares(board.clone(), path.iter().copied()) {
            return Err(match fault.kind() {
                FaultKind::NoKnightMove { from } => {
                    let rule = "a knight's move goes two squares one way and one across";
                    phrase!["The knight cannot go from ", board.mention(from), " to ", name, ": ", rule]
                }
                FaultKind::VisitedBefore { number } => {
                    phrase![name, " has been visited already, as number ", Phrase::number(number)]
                }
                FaultKind::Hole | FaultKind::OffBoard => fault.phrase(),
            });
        }
        if self.setup.goal.reserves(board, to, self.played.len()) {
            return Err(phrase![name, " is the end, so it is kept for the last move"]);
        }
        Ok(self.with_moves(path.into()))
    }

    /// A knight that has only been put down is not work.
    fn has_moves_missing_from(&self, other: Option<&Self>) -> bool {
        let has_these_moves =
            other.is_some_and(|other| other.puzzle.is_none() && other.played.starts_with(&self.played));
        self.played.len() > 1 && !has_these_moves
    }

    /// The entries of a puzzle that is solved are not work, since nothing is left to go on with.
    fn has_entries_missing_from(&self, other: Option<&Self>) -> bool {
        let is_solved = self.played.len() == self.setup.board.square_count();
        let other = other.filter(|other| self.is_setting || other.puzzle == self.puzzle);
        let has_these_entries = other.is_some_and(|other| {
            self.entries.marks.is_subset(&other.entries.marks)
                && self.entries.numbers.iter().all(|(&square, &number)| other.has(number, square))
        });
        !self.entries.is_empty() && !is_solved && !has_these_entries
    }

    fn has_clues_missing_from(&self, puzzle: &Puzzle, other: Option<&Self>) -> bool {
        let has_these_clues =
            other.is_some_and(|other| puzzle.clues().all(|(number, square)| other.has(number, square)));
        self.has_own_clues && !has_these_clues
    }

    /// Whether this number is given or written on this square.
    fn has(&self, number: usize, square: Square) -> bool {
        let is_given = self.puzzle.as_ref().is_some_and(|puzzle| puzzle.square_of(number) == Some(square));
        is_given || self.entries.numbers.get(&square) == Some(&number)
    }
}

impl Content for GameContent {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn with_setup(&self, setup: Setup, edit: &Edit) -> Result<Self, Phrase> {
        if edit.replaces_the_board() {
            let game = Self::new(&setup);
            return Ok(if self.is_setting { game.to_be_set().unwrap_or(game) } else { game });
        }
        if self.puzzle.is_some() {
            return Err("A puzzle keeps its board, and has no conditions but its clues".into());
        }
        if let Some(&square) = self.played.iter().find(|&&square| !setup.board.contains(square)) {
            return Err(phrase![setup.board.mention(square), " has been visited, so it cannot be a hole"]);
        }
        Ok(Self { setup: setup.conditions(), ..self.clone() })
    }

    fn has_work_missing_from(&self, other: Option<&Self>) -> bool {
        if self.setup.has_painting_missing_from(other.map(Self::setup)) {
            return true;
        }
        let other = other.filter(|other| other.setup.board == self.setup.board);
        match &self.puzzle {
            Some(puzzle) => {
                self.has_entries_missing_from(other) || self.has_clues_missing_from(puzzle, other)
            }
            None => self.has_moves_missing_from(other),
        }
    }

    fn outlasts_quit(&self) -> bool {
        self.puzzle.is_some()
    }

    /// The moves of an opened game can be taken back too, and the numbers of a puzzle from the highest down.
    fn earlier(&self) -> Option<Self> {
        if self.is_setting {
            return None;
        }
        if self.puzzle.is_none() {
            let (_, earlier) = self.played.split_last()?;
            return Some(self.with_moves(earlier.into()));
        }
        let (&highest, _) = self.entries.numbers.iter().max_by_key(|&(_, &number)| number)?;
        let mut entries = Entries::clone(&self.entries);
        entries.erase(highest);
        Some(self.with_entries(entries))
    }

    fn noun(&self) -> &'static str {
        if self.puzzle.is_some() { "puzzle" } else { "game" }
    }

    fn draft(&self) -> Draft {
        let mut draft = Draft::new(&self.setup);
        draft.path = PathSource::Squares(self.played.clone());
        draft.is_game = true;
        draft.puzzle.clone_from(&self.puzzle);
        if self.puzzle.is_some() {
            let mut entries = Entries::clone(&self.entries);
            entries.numbers.retain(|square, _| !self.played.contains(square));
            let mut effort = self.effort.get();
            // A puzzle with nothing written on it begins afresh, and so fits the older format.
            effort.time.take_if(|_| self.entries.is_empty() || self.is_setting);
            draft.progress = Progress { entries, effort, is_setting: self.is_setting };
        }
        draft
    }
}
