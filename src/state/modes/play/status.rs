//! The words above the board in a free game.

use super::Game;
use super::outlook::Outlook;
use crate::board::{Notation, Square};
use crate::solve::Longest;
use crate::state::modes::measurer::Measurer;
use crate::state::{Status, Tone};
use crate::words::{counted, grouped, sentence};

/// `advice` says how to move, unless there is something better to say.
pub fn of(game: &Game, measurer: &Measurer, advice: &str, notation: Notation) -> Status {
    let board = &game.content.setup.board;
    if game.content.played.is_empty() {
        return Status::new(Tone::Plain, "Your turn", "Click any square to put the knight there.", "");
    }
    let facts = format!("{} of {}", grouped(game.trail.len()), counted(board.square_count(), "square"));
    if game.is_walking() {
        return Status::new(Tone::Plain, "Finishing", facts, "");
    }
    if let Some(target) = &game.target {
        return towards_target(game, target, notation);
    }
    match &game.outlook {
        Outlook::Open(tour) if game.is_won() => {
            let mut remarks = vec![sentence(tour.description().written_in(notation))];
            remarks.extend(measurer.sentences(None, true));
            Status::new(Tone::Success, "Complete", facts, remarks.join(" "))
        }
        _ if !game.tells() && game.is_stuck() => {
            Status::new(Tone::Warning, "No move left", facts, "Undo some moves, or ask for a hint.")
        }
        _ if !game.tells() => Status::new(Tone::Plain, "Your turn", facts, what_next(game, advice, notation)),
        Outlook::Open(_) => {
            Status::new(Tone::Success, "Can still be finished", facts, what_next(game, advice, notation))
        }
        Outlook::Lost { .. } | Outlook::NoTour { .. } => {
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

/// The status of a game from a square on which no tour starts.
fn towards_target(game: &Game, target: &Longest, notation: Notation) -> Status {
    let start = name(game, game.content.played[0], notation);
    let length = counted(target.path.len(), "square");
    let facts = format!("{} of {length}", grouped(game.trail.len()));
    let longest = if target.is_proved() { "the longest path" } else { "the longest path found" };
    if game.is_won() {
        let remark = format!("No tour starts on {start}, and {longest} from there has {length}.");
        return Status::new(Tone::Success, "Target reached", facts, remark);
    }
    let hint = game.hint().map(|square| format!("Hint: {} ", name(game, square, notation)));
    let aim = format!("No tour starts on {start}, so aim for {longest} from there: {length}.");
    if game.is_stuck() {
        return Status::new(Tone::Warning, "No move left", facts, format!("{aim} Take some moves back."));
    }
    if let Outlook::NoTour { best, .. } = &game.outlook
        && game.tells()
        && best.path.len() < target.path.len()
    {
        let (headline, most) = if best.bound < target.path.len() {
            ("Short of the target", format!("no path has more than {}", counted(best.bound, "square")))
        } else {
            (
                "Perhaps short of the target",
                format!("the longest path found has {}", grouped(best.path.len())),
            )
        };
        let mut remark = format!("From here, {most}. Take some moves back.");
        if let Some(hint) = hint {
            remark = format!("{hint}leads to the longest path that is known. {remark}");
        }
        return Status::new(Tone::Warning, headline, facts, remark);
    }
    Status::new(Tone::Plain, "Your turn", facts, hint.map_or(aim, |hint| hint + "leads to the target."))
}

fn name(game: &Game, square: Square, notation: Notation) -> String {
    notation.square(game.content.setup.board.size(), square)
}

fn what_next(game: &Game, advice: &str, notation: Notation) -> String {
    if let Some(square) = game.hint() {
        return format!("Hint: {} leads to a tour.", name(game, square, notation));
    }
    advice.to_owned()
}

fn since_when(game: &Game, notation: Notation) -> String {
    let Some(place) = game.mistake() else {
        if game.is_thinking() {
            return "Looking for the move where it went wrong.".to_owned();
        }
        return "Press Hint to look for the move where it went wrong.".to_owned();
    };
    let number = notation.number(place);
    let square = name(game, game.content.played[place - 1], notation);
    if place == 1 {
        return format!("It went wrong at move {number}: no tour of this kind starts on {square}.");
    }
    let why = match game.simple_reason() {
        Some(reason) => {
            format!("After that move, {}", lowered(&reason.sentence(|other| name(game, other, notation))))
        }
        None => "Before that move, it could be finished.".to_owned(),
    };
    format!("It went wrong at move {number}, to {square}. {why}")
}

/// A sentence without its capital, to follow other words.
fn lowered(sentence: &str) -> String {
    let mut text = sentence.to_owned();
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    text
}
