//! The words above a puzzle.

use super::PuzzleGame;
use crate::board::{Phrase, phrase};
use crate::puzzle::{Advice, Direction, Solutions};
use crate::state::modes::measurer::Measurer;
use crate::state::modes::play::PlayCommand;
use crate::state::{Action, Button, Context, Status, Tone};
use crate::words::{clock, counted};

impl PuzzleGame {
    /// How much of it is filled in.
    pub fn facts(&self) -> String {
        if self.is_setting {
            return counted(self.numbers.len(), "clue");
        }
        format!("{} of {}", self.numbers.len(), counted(self.puzzle.last_number(), "square"))
    }

    /// `next_puzzle` is offered once this one is over.
    pub(in crate::state::modes::play) fn status(
        &self,
        measurer: &Measurer,
        next_puzzle: Action,
        context: &Context,
    ) -> Status {
        if self.solved.is_some() {
            return Status {
                button: Some(Button::new("Next puzzle", next_puzzle)),
                ..self.ending(measurer, context)
            };
        }
        let mut facts = self.facts();
        if let Some(time) = context.game().effort.get().time
            && !self.is_setting
            && !context.settings.hides_clock
        {
            facts = format!("{facts} · {}", clock(time));
        }
        let (tone, headline, remark) =
            if self.is_setting { self.while_setting() } else { self.while_solving() };
        let mut status = Status::new(tone, headline, facts, remark.written_in(context.settings.notation));
        if self.is_setting && self.solutions().and_then(Solutions::tour).is_some() {
            status.button = Some(Button::new("Play it", PlayCommand::PlayOwnPuzzle));
        }
        status
    }

    fn while_setting(&self) -> (Tone, &'static str, Phrase) {
        if let Some(clash) = self.clashes.first() {
            return (Tone::Refusal, "No tour fits", clash.sentence.clone());
        }
        let Some(solutions) = self.solutions() else {
            return match self.subject {
                None => (Tone::Plain, "Place clues", "Click a square, and type its number.".into()),
                Some(_) if self.is_thinking() => (Tone::Plain, "Not known yet", self.how_many_fit()),
                Some(_) => (Tone::Stopped, "Not known", self.how_many_fit()),
            };
        };
        let sentence = solutions.sentence();
        match (solutions, self.level()) {
            (Solutions::None(_), _) => (Tone::Refusal, "No tour fits", sentence),
            (Solutions::Several(..), _) => (Tone::Warning, "Several tours fit", sentence),
            (_, Some(level)) => (
                Tone::Success,
                "One tour fits",
                format!("The puzzle is {level}. {}.", level.summary()).into(),
            ),
            (_, None) => (Tone::Warning, "A tour fits", sentence),
        }
    }

    fn how_many_fit(&self) -> Phrase {
        match self.solutions() {
            Some(solutions) => solutions.sentence(),
            None if self.is_thinking() => "Working out how many tours fit the clues.".into(),
            None => "It is not known whether a tour fits the clues.".into(),
        }
    }

    fn while_solving(&self) -> (Tone, &'static str, Phrase) {
        if let Some(Solutions::None(reason)) = self.solutions() {
            return (Tone::Refusal, "No solution", reason.clone());
        }
        if let Some(Advice::Mistake { sentence, .. }) = self.advice() {
            return (Tone::Refusal, "A mistake", sentence.clone());
        }
        if let Some(hint) = self.hint() {
            return (Tone::Plain, "Hint", hint.sentence.clone());
        }
        if self.help.is_some() && self.is_thinking() {
            return (Tone::Plain, "Thinking", "Esc stops it.".into());
        }
        if let Some(clash) = self.clashes.first() {
            return (Tone::Warning, "A clash", clash.sentence.clone());
        }
        let mut remark = self.task();
        if self.entries.is_empty() || !matches!(self.solutions(), Some(Solutions::One(_))) {
            remark.push(phrase![" ", self.how_many_fit()]);
        }
        if self.always_tells && self.advice().is_some() {
            return (Tone::Success, "Can still be finished", remark);
        }
        (Tone::Plain, "Your turn", remark)
    }

    /// What a click or a digit would do.
    fn task(&self) -> Phrase {
        if self.is_pencil {
            return "Pencil: choose a square, and type numbers with spaces between them.".into();
        }
        let Some((square, next)) = self.next_number() else {
            return "Choose a square and type its number, or click a number to go on from it.".into();
        };
        let board = self.puzzle.board();
        let mut task = phrase!["Move to where ", Phrase::number(next), " belongs."];
        let mut ahead =
            std::iter::successors(Some(next), |&number| self.numbers.after(number, self.direction));
        if let Some((number, at)) = ahead.find_map(|number| Some((number, self.numbers.square_of(number)?))) {
            let moves = counted(number.abs_diff(next) + 1, "move");
            task = phrase![
                "Reach the ",
                Phrase::number(number),
                " on ",
                board.mention(at),
                format!(" in {moves}.")
            ];
        }
        if self.numbers.missing_after(square, self.direction.reversed()).is_some() {
            let way = if self.direction == Direction::Up { "down" } else { "up" };
            task.push(phrase![" Click ", board.mention(square), format!(" again to count {way}.")]);
        }
        task
    }

    fn ending(&self, measurer: &Measurer, context: &Context) -> Status {
        let effort = context.game().effort.get();
        let mut remarks = Vec::new();
        if effort.is_revealed || !matches!(self.solutions(), Some(Solutions::One(_))) {
            remarks.push(self.how_many_fit().written_in(context.settings.notation));
        }
        remarks.extend(measurer.sentences(None, false));
        if effort.is_revealed {
            return Status::new(Tone::Plain, "Solution shown", self.facts(), remarks.join(" "));
        }
        let Some(time) = effort.time else {
            return Status::new(Tone::Success, "Solved", self.facts(), remarks.join(" "));
        };
        let hints = if effort.hints == 0 { "no hints".to_owned() } else { counted(effort.hints, "hint") };
        if let Some(level) = self.level()
            && self.puzzle.seed.is_some()
        {
            let kind = format!("{level} puzzles on this board");
            remarks.push(match context.settings.best_times.of(self.puzzle.board(), level) {
                Some(best) if effort.hints == 0 && best.as_secs() == time.as_secs() => {
                    format!("That is your best time for {kind}.")
                }
                Some(best) => format!("Your best time for {kind} is {}.", clock(best)),
                None => "Solve one with no hints to set a best time.".to_owned(),
            });
        }
        Status::new(Tone::Success, "Solved", format!("in {}, with {hints}", clock(time)), remarks.join(" "))
    }
}
