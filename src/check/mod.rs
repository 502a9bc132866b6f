//! Marking: the conditions of a question, its right answer, and the verdict on each answer to it.

mod all_tours;
mod claims;
mod conditions;
mod expected;
mod judge;
mod marking;
mod verdict;
mod walk;

pub use self::conditions::Conditions;
pub use self::expected::{Asks, Expected, Lister, Undecided};
pub use self::judge::{Judgement, judge};
pub use self::marking::{mark_against, mark_all, mark_file};
pub use self::verdict::Verdict;
pub use self::walk::Walk;
use crate::board::{Notation, Numbering, Phrase, phrase};
use crate::file::{Answer, Convention, Field, Flaw, Import, ReadError};
use crate::solve::Record;
use crate::tour::{Shape, Symmetry, Tour};

/// The verdict on one answer. It holds no path, so a whole class of them takes little memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    /// The line on which the answer begins, from 1. A file that holds no answer may have none.
    pub line: Option<usize>,
    pub verdict: Verdict,
    /// What the tour is, or else why it does not pass. It has no capital and no full stop.
    pub reason: Phrase,
    /// What had to be assumed, as sentences.
    pub remarks: Vec<Phrase>,
    /// The measures of the path, as far as it is legal.
    pub shape: Option<Shape>,
}

impl Mark {
    /// The names of the fields of [`Self::record`].
    pub const COLUMNS: &[&str] =
        &["file", "answer", "line", "verdict", "reason", "remarks", "crossings", "turns", "symmetry"];

    /// A row for a spreadsheet. `answer` counts a file's answers from 1.
    pub fn record(&self, file: &str, answer: usize, notation: Notation) -> Vec<Field> {
        let remarks: Vec<String> = self.remarks.iter().map(|remark| remark.written_in(notation)).collect();
        vec![
            Field::text(file),
            Field::number(answer),
            self.line.map_or(Field::text(""), Field::number),
            Field::text(self.verdict.word()),
            Field::text(self.reason.written_in(notation)),
            Field::text(remarks.join(" ")),
            self.shape.map_or(Field::text(""), |shape| Field::number(shape.crossings)),
            self.shape.map_or(Field::text(""), |shape| Field::number(shape.turns)),
            Field::text(self.shape.and_then(|shape| shape.symmetry).map_or("", Symmetry::word)),
        ]
    }
}

/// A mark, and what is needed to show its answer on a board.
pub struct MarkedAnswer {
    pub mark: Mark,
    /// The path that was read, or what is wrong with it. An answer in words has none.
    result: Option<Result<Import, ReadError>>,
    /// The tour that the reason gives.
    named: Option<Tour>,
    /// How it names its squares, if it is a list.
    convention: Option<Convention>,
    /// The line on which it is given a second time, if it is.
    again_on: Option<usize>,
}

impl MarkedAnswer {
    /// The entry for a file that holds no answer, or cannot be read.
    pub fn unreadable(error: ReadError) -> Self {
        Self::in_words(error.line(), Verdict::Unreadable, error.message)
    }

    fn in_words(line: Option<usize>, verdict: Verdict, reason: impl Into<Phrase>) -> Self {
        let mark = Mark { line, verdict, reason: reason.into(), remarks: Vec::new(), shape: None };
        Self { mark, result: None, named: None, convention: None, again_on: None }
    }

    /// An entry whose reason ends with the squares of a tour.
    fn naming(line: Option<usize>, verdict: Verdict, mut reason: Phrase, tour: &Tour) -> Self {
        /// Nobody would follow a longer list.
        const MOST_NAMED: usize = 1000;
        reason.push(":");
        for square in tour.squares().take(MOST_NAMED) {
            reason.push(phrase![" ", tour.board().mention(square)]);
        }
        if tour.len() > MOST_NAMED {
            reason.push(", and so on");
        }
        Self { named: Some(tour.clone()), ..Self::in_words(line, verdict, reason) }
    }

    fn new(answer: Answer, conditions: &Conditions) -> Self {
        let (verdict, mut reason) = match &answer.result {
            Ok(import) => conditions.judge(&import.document.tour),
            Err(error) if error.is_illegal_path() => (Verdict::Illegal, error.message.clone()),
            Err(error) => (Verdict::Unreadable, error.message.clone()),
        };
        if verdict == Verdict::Tour
            && let Some(proviso) = answer.proviso
        {
            reason.push(phrase![", if ", proviso]);
        }
        if verdict == Verdict::Unfinished
            && let Some(advice) = answer.advice
        {
            reason.push(phrase!["; ", advice]);
        }
        if let (Some(size), Some(board)) = (answer.other_size, &conditions.board) {
            reason = phrase![format!("a tour of the {size} board, not of the {board}: "), reason];
        }
        let remarks = match &answer.result {
            Ok(import) => import.remarks.clone(),
            Err(_) => answer.convention.and_then(Convention::remark).into_iter().collect(),
        };
        Self {
            mark: Mark { line: Some(answer.line), verdict, reason, remarks, shape: None },
            result: Some(answer.result),
            named: None,
            convention: answer.convention,
            again_on: answer.again_on,
        }
    }

    /// The shape of a complete tour, and any published record that it matches.
    pub fn shape_in_words(&self) -> Option<String> {
        let tour = self.legal_path().filter(|path| path.is_complete())?;
        Some(Record::remarks(tour, self.mark.shape?, None).join(" "))
    }

    /// The path as far as it is legal, if the answer is one.
    pub fn legal_path(&self) -> Option<&Tour> {
        match &self.result {
            Some(Ok(import)) => Some(&import.document.tour),
            _ => self.flaw().map(|flaw| &flaw.tour),
        }
    }

    /// What to draw: the legal path, or else the tour that the reason gives.
    pub fn shown_path(&self) -> Option<&Tour> {
        self.legal_path().or(self.named.as_ref())
    }

    /// The first fault of an illegal path, and what follows it.
    pub fn flaw(&self) -> Option<&Flaw> {
        self.result.as_ref()?.as_ref().err()?.flaw.as_deref()
    }

    /// How the answer numbers its squares, if it does.
    pub fn numbering(&self) -> Option<Numbering> {
        match &self.result {
            Some(Ok(import)) => import.numbering,
            _ => self.flaw()?.numbering,
        }
    }

    /// Whether it is a tour of the board, whatever the conditions.
    pub fn is_complete(&self) -> bool {
        self.flaw().is_none() && self.legal_path().is_some_and(Tour::is_complete)
    }

    /// Whether it is a wrong tour with as many squares as the board. A piece of a log may have as many by
    /// chance, so a list counts only if it is alone.
    fn fills_the_board(&self, is_alone: bool) -> bool {
        let Some(flaw) = self.flaw() else { return false };
        let is_grid = flaw.numbering.is_some();
        flaw.tour.len() + flaw.rest.len() == flaw.tour.board().square_count() && (is_grid || is_alone)
    }
}
