//! The selected answer on its board, and the words above that.

use super::{AnswerId, Check};
use crate::board::{Notation, Numbering, Square};
use crate::check::{Conditions, Mark, MarkedAnswer, Verdict};
use crate::file::Flaw;
use crate::picture::{Emphasis, Scene};
use crate::state::modes::unreached::Unreached;
use crate::state::{Context, Status, Tone};
use crate::stop::{Stopped, Watch};
use crate::tour::{Tour, Trail};
use crate::words::{counted, grouped, printable, sentence, shortened};

/// An answer with all that is needed to draw it.
pub struct ShownAnswer {
    pub id: AnswerId,
    pub mark: Mark,
    /// Its own numbering, if it has one.
    pub numbering: Option<Numbering>,
    /// The path as far as it is legal, if the answer was understood.
    path: Option<(Tour, Trail)>,
    flaw: Option<Flaw>,
    /// The end of a whole tour that is not where it was asked to be.
    wrong_end: Option<Square>,
    /// The lines of an unreadable answer, each with its number.
    pub text: Option<String>,
}

impl ShownAnswer {
    /// Reads and marks the answer again. If its file has changed, this is the newer verdict.
    pub fn read(id: AnswerId, conditions: &Conditions, watch: &mut impl Watch) -> Result<Self, Stopped> {
        if let Some(refusal) = id.refusal.clone() {
            return Ok(Self::without_a_path(id, *refusal));
        }
        let Some(answer) = id.file.mark(conditions, watch)?.into_iter().nth(id.number - 1) else {
            let gone =
                MarkedAnswer::unreadable(std::io::Error::other("the file no longer has this answer").into());
            return Ok(Self::without_a_path(id, gone.mark));
        };
        let mut shown = Self::without_a_path(id, answer.mark.clone());
        if let Some(tour) = answer.shown_path() {
            shown.path = Some((tour.clone(), Trail::of(tour, watch)?));
            if answer.mark.verdict == Verdict::NotAsAsked {
                shown.wrong_end = conditions.wrong_square(tour);
            }
        }
        if answer.mark.verdict == Verdict::Unreadable {
            shown.text = shown.id.file.text().map(|text| excerpt(&text, answer.mark.line));
        }
        shown.flaw = answer.flaw().cloned();
        shown.numbering = answer.numbering();
        Ok(shown)
    }

    fn without_a_path(id: AnswerId, mark: Mark) -> Self {
        Self { id, mark, numbering: None, path: None, flaw: None, wrong_end: None, text: None }
    }

    /// Puts the answer on the assignment's empty board, with its first fault marked.
    pub fn scene<'a>(&'a self, mut scene: Scene<'a>) -> Scene<'a> {
        scene.start = None;
        let Some((tour, trail)) = &self.path else { return scene };
        if tour.board() != scene.board {
            scene.board = tour.board();
            scene.end = None;
        }
        scene.trail = Some(trail);
        if let Some(flaw) = &self.flaw {
            Unreached::put_on(&mut scene, flaw);
        } else if let Some(square) = self.wrong_end {
            scene.emphasis = Emphasis::Square(square);
        } else if self.mark.verdict == Verdict::Unfinished {
            scene.emphasis = Emphasis::Unvisited;
        }
        scene
    }
}

/// Some lines of a text with their numbers, from a little above `line`, or else from the first.
fn excerpt(text: &str, line: Option<usize>) -> String {
    const LINES_ABOVE: usize = 20;
    const MOST_LINES: usize = 200;
    const LONGEST_LINE: usize = 400;
    let skipped = line.unwrap_or(0).saturating_sub(LINES_ABOVE);
    let width = (skipped + MOST_LINES).to_string().len();
    let mut lines = (1..).zip(text.lines()).skip(skipped);
    let mut shown = Vec::new();
    for (number, line) in lines.by_ref().take(MOST_LINES) {
        let line = shortened(line, LONGEST_LINE).replace('\t', "    ");
        shown.push(format!("{number:>width$}  {}", printable(&line)));
    }
    if lines.next().is_some() {
        shown.push(format!("and {}", counted(1 + lines.count(), "more line")));
    }
    shown.join("\n")
}

/// A verdict as the window calls it.
pub fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Tour => "Tour",
        Verdict::NoTour => "No tour",
        Verdict::RightCount => "Right count",
        Verdict::NotAsAsked => "Not as asked",
        Verdict::Missed => "Missed",
        Verdict::WrongCount => "Wrong count",
        Verdict::TimedOut => "Timed out",
        Verdict::Crashed => "Crashed",
        Verdict::DidNotBuild => "Did not build",
        Verdict::Unfinished => "Unfinished",
        Verdict::Illegal => "Illegal",
        Verdict::Unreadable => "Unreadable",
    }
}

pub fn verdict_tone(verdict: Verdict) -> Tone {
    match verdict {
        Verdict::Tour | Verdict::NoTour | Verdict::RightCount => Tone::Success,
        Verdict::NotAsAsked | Verdict::Unfinished | Verdict::Missed | Verdict::WrongCount => Tone::Warning,
        Verdict::Illegal | Verdict::Crashed | Verdict::DidNotBuild => Tone::Refusal,
        Verdict::TimedOut | Verdict::Unreadable => Tone::Stopped,
    }
}

pub fn status_of_answer(shown: &ShownAnswer, notation: Notation) -> Status {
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

pub fn status_of_assignment(check: &Check, context: &Context) -> Status {
    let advice = if check.marking().is_some() {
        "Choose an answer in the table to see it here."
    } else {
        "Set the board and the kind of tour on the left. Then drop, open or paste what the programs printed: files, or a whole folder."
    };
    Status::new(Tone::Plain, "The assignment", assignment_in_words(context), advice)
}

/// Such as `a closed tour of the 8×8 board, from a8`.
fn assignment_in_words(context: &Context) -> String {
    let class = context.documents.class.content();
    let conditions = class.assignment();
    let kind = if conditions.goal.closed { "a closed tour" } else { "a tour" };
    let Some(board) = &conditions.board else { return format!("{kind} of any board") };
    let start = conditions.start.map_or("any square".to_owned(), |start| context.name(&class.setup, start));
    match conditions.goal.end {
        Some(end) => format!("{kind} of the {board}, from {start} to {}", context.name(&class.setup, end)),
        None => format!("{kind} of the {board}, from {start}"),
    }
}
