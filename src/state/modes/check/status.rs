//! The words above the board in Check.

use super::Check;
use super::answer::ShownAnswer;
use crate::board::Notation;
use crate::check::Verdict;
use crate::state::{Context, Status, Tone};
use crate::words::{grouped, sentence, shortened};

/// A verdict as the window calls it.
pub fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Tour => "Tour",
        Verdict::NotAsAsked => "Not as asked",
        Verdict::Unfinished => "Unfinished",
        Verdict::Illegal => "Illegal",
        Verdict::Unreadable => "Unreadable",
    }
}

pub fn verdict_tone(verdict: Verdict) -> Tone {
    match verdict {
        Verdict::Tour => Tone::Success,
        Verdict::NotAsAsked | Verdict::Unfinished => Tone::Warning,
        Verdict::Illegal => Tone::Refusal,
        Verdict::Unreadable => Tone::Stopped,
    }
}

pub fn of_answer(shown: &ShownAnswer, notation: Notation) -> Status {
    let mark = &shown.mark;
    let mut facts = shortened(&shown.id.file.name, 80);
    if let Some(line) = mark.line {
        facts += &format!(" · line {}", grouped(line));
    }
    let reason = mark.reason.written_in(notation);
    // A reason may begin with the name of a square, which must keep its small letter.
    let mut remark = if mark.verdict == Verdict::Illegal { format!("{reason}.") } else { sentence(reason) };
    for assumption in &mark.remarks {
        remark += &format!(" {}", assumption.written_in(notation));
    }
    if matches!(mark.verdict, Verdict::Tour | Verdict::NotAsAsked)
        && let Some(shape) = mark.shape
    {
        remark += &format!(" It has {shape}.");
    }
    Status::new(verdict_tone(mark.verdict), verdict_name(mark.verdict), facts, remark)
}

pub fn of_assignment(check: &Check, context: &Context) -> Status {
    let advice = if check.marking().is_some() {
        "Choose an answer in the table to see it here."
    } else {
        "Set it with the board and the left panel. Then drop, open or paste the answers: files, or a whole folder."
    };
    Status::new(Tone::Plain, "The assignment", assignment_in_words(context), advice)
}

/// Such as `a closed tour of the 8×8 board, from a8`.
fn assignment_in_words(context: &Context) -> String {
    let class = context.documents.class.content();
    let assignment = class.assignment();
    let kind = if assignment.goal.closed { "a closed tour" } else { "a tour" };
    let Some(board) = &assignment.board else { return format!("{kind} of any board") };
    let start = assignment.start.map_or("any square".to_owned(), |start| context.name(&class.setup, start));
    match assignment.goal.end {
        Some(end) => format!("{kind} of the {board}, from {start} to {}", context.name(&class.setup, end)),
        None => format!("{kind} of the {board}, from {start}"),
    }
}
