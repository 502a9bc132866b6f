//! The words above the board in Play.

use super::Game;
use super::outlook::Outlook;
use crate::board::Notation;
use crate::state::{Status, Tone};
use crate::words::{counted, grouped, sentence};

pub fn of(game: &Game, notation: Notation) -> Status {
    let board = &game.setup.board;
    if game.setup.played.is_empty() {
        return Status::new(Tone::Plain, "Your turn", "Click any square to put the knight there.", "");
    }
    let facts = format!("{} of {}", grouped(game.trail.len()), counted(board.square_count(), "square"));
    if game.is_walking() {
        return Status::new(Tone::Plain, "Finishing", facts, "");
    }
    match &game.outlook {
        Outlook::Open(tour) if game.is_won() => {
            let description = tour.description().written_in(notation);
            Status::new(Tone::Success, "Complete", facts, sentence(description))
        }
        Outlook::Open(_) => {
            let remark = match game.hint() {
                Some(square) => format!("Hint: {} leads to a tour.", notation.square(board.size(), square)),
                None => "Click one of the marked squares.".to_owned(),
            };
            Status::new(Tone::Success, "Can still be finished", facts, remark)
        }
        Outlook::Lost { .. } => {
            Status::new(Tone::Refusal, "Can no longer be finished", facts, since_when(game, notation))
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

fn since_when(game: &Game, notation: Notation) -> String {
    let Some(place) = game.mistake() else {
        if game.is_thinking() {
            return "Looking for the move that spoilt it.".to_owned();
        }
        return "Press Hint to look for the move that spoilt it.".to_owned();
    };
    let number = notation.number(place);
    let name = notation.square(game.setup.board.size(), game.setup.played[place - 1]);
    if place == 1 {
        return format!("It went wrong at move {number}: no tour of this kind starts on {name}.");
    }
    format!("It went wrong at move {number}, to {name}. Before that move, it could be finished.")
}
