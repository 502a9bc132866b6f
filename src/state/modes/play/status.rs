//! The words above the board in Play.

use super::Game;
use super::outlook::Outlook;
use crate::state::{Status, Tone};
use crate::words::{counted, grouped, sentence};

pub fn of(game: &Game) -> Status {
    let board = &game.setup.board;
    if game.setup.played.is_empty() {
        return Status::new(Tone::Plain, "Your turn", "Click any square to put the knight there.", "");
    }
    let facts = format!("{} of {}", grouped(game.trail.len()), counted(board.square_count(), "square"));
    if game.is_walking() {
        return Status::new(Tone::Plain, "Finishing", facts, "");
    }
    match &game.outlook {
        Outlook::Open(tour) if game.is_won() => Status::new(Tone::Success, "Complete", facts, sentence(tour)),
        Outlook::Open(_) => {
            let remark = match game.hint() {
                Some(square) => format!("Hint: {} leads to a tour.", board.name(square)),
                None => "Click one of the marked squares.".to_owned(),
            };
            Status::new(Tone::Success, "Can still be finished", facts, remark)
        }
        Outlook::Lost { .. } => {
            Status::new(Tone::Refusal, "Can no longer be finished", facts, since_when(game))
        }
        Outlook::Unknown if game.is_thinking() => Status::new(
            Tone::Plain,
            "Not known yet",
            facts,
            "Working out whether this can still be finished.",
        ),
        Outlook::Unknown => {
            Status::new(Tone::Stopped, "Not known", facts, "The search for a way to finish was stopped.")
        }
    }
}

fn since_when(game: &Game) -> String {
    let name = |number: usize| game.setup.board.name(game.setup.played[number - 1]);
    match game.mistake() {
        Some(1) => format!("Since move 1: no such tour starts on {}.", name(1)),
        Some(number) => {
            format!("Since move {}, to {}. Until then it could be.", grouped(number), name(number))
        }
        None if game.is_thinking() => "Looking for the move that spoilt it.".to_owned(),
        None => "Hint looks for the move that spoilt it.".to_owned(),
    }
}
