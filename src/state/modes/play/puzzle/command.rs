//! What a player does to a puzzle: clicks, digits, pencil marks and hints.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::PuzzleGame;
use crate::board::{Phrase, Square, phrase};
use crate::puzzle::{Advice, Direction, Entries, Numbers};
use crate::state::modes::play::Help;
use crate::state::{Action, AnyDocument, Command, Context, Loss, Modes, Outcome};
use crate::tour::Tour;

/// A digit that comes later than this after the last one begins a new number.
const LONGEST_PAUSE: Duration = Duration::from_millis(1500);

/// Something that the user did to a puzzle.
#[derive(Clone)]
pub enum PuzzleCommand {
    /// Takes the knight to a numbered square, or writes its next number on an empty one.
    Pick(Square),
    Type {
        square: Square,
        digit: usize,
    },
    Write {
        square: Square,
        number: usize,
    },
    ToggleMark {
        square: Square,
        number: usize,
    },
    /// Makes the next digit begin a number of its own.
    EndTyping,
    Erase(Square),
    TogglePencil,
    /// Asks for a hint, or carries out the one that is shown.
    Hint,
    /// Writes this solution in.
    Reveal(Tour),
}

/// The number that is being typed. Each digit is written at once, and the next takes its place.
pub(super) struct Typing {
    square: Square,
    /// As it is shown, which may be from 0.
    value: usize,
    at: Instant,
    /// The entries before its first digit, and the document's stamps before that and after its last.
    before: Arc<Entries>,
    first_stamp: u64,
    last_stamp: u64,
}

impl Command for PuzzleCommand {
    fn run(&self, modes: &mut Modes, context: &mut Context, _: &[Loss]) -> Outcome {
        let Some(game) = modes.play.puzzle.get_mut() else { return Ok(Vec::new()) };
        let typing = game.typing.take();
        let mut entries = Entries::clone(&game.entries);
        match *self {
            Self::Pick(square) => game.pick(square, &mut entries),
            Self::Type { square, digit } => {
                game.type_digit(square, digit, typing, context)?;
                return Ok(vec![Action::Notify(None)]);
            }
            Self::Write { square, number } => game.write(square, number, false, &mut entries)?,
            Self::ToggleMark { square, number } => game.write(square, number, true, &mut entries)?,
            Self::Erase(square) => {
                game.check_not_given(square)?;
                entries.erase(square);
            }
            Self::EndTyping => {}
            Self::TogglePencil => game.is_pencil = !game.is_pencil && !game.is_setting,
            Self::Hint => game.take_hint(&mut entries, context),
            Self::Reveal(ref tour) => {
                context.game().effort.change(|effort| effort.is_revealed = true);
                entries.write_all(&game.puzzle, (1..).zip(tour.squares()));
            }
        }
        game.keep(entries, context);
        // Any message is about something earlier, and would hide what the status has to say now.
        Ok(vec![Action::Notify(None)])
    }
}

impl PuzzleGame {
    fn pick(&mut self, square: Square, entries: &mut Entries) {
        if self.numbers.on(square).is_some() {
            let is_again = self.knight == Some(square);
            let wanted = if is_again { self.direction.reversed() } else { Direction::Up };
            let is_open = self.numbers.missing_after(square, wanted).is_some();
            self.direction = if is_open { wanted } else { wanted.reversed() };
            self.knight = Some(square);
        } else if let Some(&(number, _)) =
            self.hint().and_then(|hint| hint.numbers.iter().find(|entry| entry.1 == square))
        {
            entries.numbers.insert(square, number);
        } else if let Some((_, next)) = self.next_number()
            && self.moves().contains(&square)
        {
            entries.numbers.insert(square, next);
        } else {
            self.knight = None;
        }
    }

    fn check_not_given(&self, square: Square) -> Result<(), Phrase> {
        let board = self.puzzle.board();
        if !board.contains(square) {
            return Err(phrase![board.mention(square), " is a hole"]);
        }
        match self.puzzle.number_on(square) {
            Some(given) => Err(phrase![board.mention(square), " is given as ", Phrase::number(given)]),
            None => Ok(()),
        }
    }

    fn write(
        &self,
        square: Square,
        number: usize,
        is_mark: bool,
        entries: &mut Entries,
    ) -> Result<(), Phrase> {
        self.check_not_given(square)?;
        let last = self.puzzle.last_number();
        if !(1..=last).contains(&number) {
            return Err(phrase!["The numbers go from ", Phrase::number(1), " to ", Phrase::number(last)]);
        }
        if !is_mark {
            entries.numbers.insert(square, number);
        } else if entries.numbers.remove(&square).is_some() {
            entries.marks.insert((square, number));
        } else {
            entries.toggle_mark(square, number);
        }
        Ok(())
    }

    fn type_digit(
        &mut self,
        square: Square,
        digit: usize,
        typing: Option<Typing>,
        context: &mut Context,
    ) -> Result<(), Phrase> {
        let notation = context.settings.notation;
        let stamp = context.documents.game.stamp();
        let highest = notation.number(self.puzzle.last_number());
        let goes_on = |typing: &Typing| {
            let is_next =
                typing.square == square && typing.last_stamp == stamp && typing.at.elapsed() < LONGEST_PAUSE;
            is_next && typing.value > 0 && 10 * typing.value + digit <= highest
        };
        let (value, before, first_stamp) = match typing.filter(goes_on) {
            Some(typing) => (10 * typing.value + digit, typing.before, typing.first_stamp),
            None => (digit, self.entries.clone(), stamp),
        };
        let mut entries = Entries::clone(&before);
        self.write(square, value + 1 - notation.number(1), self.is_pencil, &mut entries)?;
        self.keep(entries, context);

        // One Undo takes the whole number back.
        let document = &mut context.documents.game;
        if first_stamp != stamp && document.stamp() != stamp {
            document.merge_last_two_changes();
        }
        let last_stamp = document.stamp();
        self.typing = Some(Typing { square, value, at: Instant::now(), before, first_stamp, last_stamp });
        Ok(())
    }

    fn take_hint(&mut self, entries: &mut Entries, context: &Context) {
        if let Some(hint) = self.hint() {
            return entries.write_all(&self.puzzle, hint.numbers.iter().copied());
        }
        if let Some(&Advice::Mistake { square, .. }) = self.advice() {
            return entries.erase(square);
        }
        let was_asked = self.help.is_some();
        self.ask_for(Help::Hint);
        if !was_asked && self.help.is_some() {
            context.game().effort.count_a_hint();
        }
    }

    /// Puts the entries into the document, and keeps the time if they solve the puzzle unaided.
    fn keep(&self, entries: Entries, context: &mut Context) {
        if entries == *self.entries {
            return;
        }
        let is_solved = Numbers::of(&self.puzzle, &entries).tour().is_some();
        let content = context.game().with_entries(entries);
        if is_solved && let Some(time) = content.unaided_time() {
            context.settings.best_times.enter(self.puzzle.board(), self.puzzle.level(), time);
        }
        context.documents.game.edit(content);
    }
}
