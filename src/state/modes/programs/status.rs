//! The words above the board in Programs.

use super::{Programs, content};
use crate::check::{Expected, Undecided, Verdict};
use crate::job::Task;
use crate::state::modes::check::{verdict_name, verdict_tone};
use crate::state::{Context, Status, Tone};
use crate::words::{counted, grouped, quoted, sentence, shortened};

/// `None` unless a run is selected.
pub fn of_run(programs: &Programs) -> Option<Status> {
    let marks = programs.selected_marks()?;
    let case = programs.gradebook()?.case_names.get(programs.selected?.case)?;
    let facts = format!("{} · {case}", shortened(&marks.student, 60));
    let Some(result) = programs.selected_result() else {
        return Some(match &marks.unmarked {
            Some(why) => Status::new(Tone::Warning, "Not marked", shortened(&marks.student, 60), why),
            None => Status::new(Tone::Plain, "Not run yet", facts, ""),
        });
    };
    let reason = match result.verdict {
        // It may begin with the name of a square, which must keep its small letter.
        Verdict::Illegal => format!("{}.", result.reason),
        // The rest lists the tour that is on the board.
        Verdict::Missed => sentence(result.reason.split(": ").next().unwrap_or_default()),
        _ => sentence(&result.reason),
    };
    let remark = format!("{reason} {}", result.remarks.join(" "));
    let facts = format!("{facts} · {:.2} s", result.seconds);
    Some(Status::new(verdict_tone(result.verdict), verdict_name(result.verdict), facts, remark.trim_end()))
}

/// The case on the board, what a program gets, and the right answer.
pub fn of_case(programs: &Programs, context: &Context) -> Status {
    let content = content(context);
    let (assignment, case) = (content.assignment(), content.case());
    let headline = format!("Case {}", content.chosen() + 1);
    let answer = match programs.answer.get().and_then(Task::result) {
        Some(Ok(Expected::Tour(_))) => "There is a tour.".to_owned(),
        Some(Ok(Expected::NoTour(why))) => why.written_in(context.settings.notation),
        Some(Ok(Expected::AllTours(tours))) => format!("It must print {}.", counted(tours.len(), "tour")),
        Some(Ok(Expected::Count(count))) => format!("The right number is {}.", grouped(count)),
        Some(Err(Undecided::OutOfReach(why))) => {
            return Status::new(
                Tone::Refusal,
                &headline,
                case.name(),
                format!("It cannot be marked: {why}."),
            );
        }
        Some(Err(Undecided::Stopped)) | None => String::new(),
    };
    let input = quoted(assignment.input_for(case).trim_end());
    let invitation =
        if programs.class().is_none() { "To mark a class, drop its zip or folder here." } else { "" };
    let remark = format!("The program's input is {input}. {answer} {invitation}");
    Status::new(Tone::Plain, &headline, case.name(), remark.replace("  ", " ").trim_end())
}
