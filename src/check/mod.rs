//! Marking: an assignment, the files that answer it, and the verdict on each answer.

mod walk;

use std::path::Path;

pub use self::walk::Walk;
use crate::board::{Board, Notation, Phrase, Square, phrase};
use crate::file::{self, Answer, Field, Given, Import, ReadError};
use crate::solve::{Goal, Record};
use crate::stop::{Stopped, Watch};
use crate::tour::{Shape, Symmetry, Tour};

/// What an answer is worth. Verdicts sort from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// A complete, legal tour that meets the assignment.
    Tour,
    /// A tour of the board, with the wrong start or end, or not closed.
    NotAsAsked,
    /// Legal so far, with squares of the board missing.
    Unfinished,
    /// A wrong move, a repeated square, or a square that is not on the board.
    Illegal,
    /// No answer was recognised, or the file could not be read.
    Unreadable,
}

impl Verdict {
    pub const ALL: [Self; 5] =
        [Self::Tour, Self::NotAsAsked, Self::Unfinished, Self::Illegal, Self::Unreadable];

    /// Its spelling in text, JSON and CSV.
    pub fn word(self) -> &'static str {
        match self {
            Self::Tour => "tour",
            Self::NotAsAsked => "not-as-asked",
            Self::Unfinished => "unfinished",
            Self::Illegal => "illegal",
            Self::Unreadable => "unreadable",
        }
    }
}

/// The conditions that an answer must meet. By default, any tour of any board will do.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assignment {
    /// The board, whatever a file suggests.
    pub board: Option<Board>,
    pub start: Option<Square>,
    pub goal: Goal,
}

impl Assignment {
    /// What the reader need not guess.
    pub fn given(&self) -> Given {
        Given { board: self.board.clone(), start: self.start }
    }

    /// The verdict on a legal path, and the reason for it.
    pub fn judge(&self, tour: &Tour) -> (Verdict, Phrase) {
        if !tour.is_complete() {
            return (Verdict::Unfinished, tour.description());
        }
        let unmet = self.unmet_by(tour);
        if unmet.is_empty() {
            return (Verdict::Tour, tour.description());
        }
        let mut reason = Phrase::from(format!("a tour of the {}", tour.board()));
        for (index, condition) in unmet.into_iter().enumerate() {
            reason.push(if index == 0 { ", but " } else { "; and " });
            reason.push(condition);
        }
        (Verdict::NotAsAsked, reason)
    }

    /// Each condition that a complete tour does not meet, in words.
    fn unmet_by(&self, tour: &Tour) -> Vec<Phrase> {
        let board = tour.board();
        let mut unmet = Vec::new();
        let (Some(start), Some(end)) = (tour.start(), tour.end()) else { return unmet };
        if let Some(asked) = self.start
            && asked != start
        {
            unmet.push(phrase!["it starts on ", board.mention(start), ", not on ", board.mention(asked)]);
        }
        if let Some(asked) = self.goal.end
            && asked != end
        {
            unmet.push(phrase!["it ends on ", board.mention(end), ", not on ", board.mention(asked)]);
        }
        if self.goal.closed && !tour.is_closed() {
            let ends = phrase![board.mention(end), " is no knight's move from ", board.mention(start)];
            unmet.push(phrase!["it is not closed, since ", ends]);
        }
        unmet
    }
}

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
    pub result: Result<Import, ReadError>,
}

impl MarkedAnswer {
    /// The entry for a file that holds no answer, or cannot be read.
    pub fn unreadable(error: ReadError) -> Self {
        let (line, reason) = (error.line(), error.message.clone());
        let mark = Mark { line, verdict: Verdict::Unreadable, reason, remarks: Vec::new(), shape: None };
        Self { mark, result: Err(error) }
    }

    fn new(answer: Answer, assignment: &Assignment) -> Self {
        let (verdict, mut reason) = match &answer.result {
            Ok(import) => assignment.judge(&import.document.tour),
            Err(error) if error.is_illegal_path() => (Verdict::Illegal, error.message.clone()),
            Err(error) => (Verdict::Unreadable, error.message.clone()),
        };
        if verdict == Verdict::Tour
            && let Some(proviso) = answer.proviso
        {
            reason.push(phrase![", if ", proviso]);
        }
        let remarks = match &answer.result {
            Ok(import) => import.remarks.clone(),
            Err(_) => Vec::new(),
        };
        let mark = Mark { line: Some(answer.line), verdict, reason, remarks, shape: None };
        Self { mark, result: answer.result }
    }

    /// The shape of a complete tour, and any published record that it matches.
    pub fn shape_in_words(&self) -> Option<String> {
        let tour = self.legal_path().filter(|path| path.is_complete())?;
        Some(Record::remarks(tour, self.mark.shape?, None).join(" "))
    }

    /// The path as far as it is legal, if the answer was understood.
    pub fn legal_path(&self) -> Option<&Tour> {
        match &self.result {
            Ok(import) => Some(&import.document.tour),
            Err(error) => error.flaw.as_ref().map(|flaw| &flaw.tour),
        }
    }
}

/// Marks every answer in the bytes, in order. If they hold none, there is one entry that says why.
pub fn mark_all(
    bytes: &[u8],
    assignment: &Assignment,
    watch: &mut impl Watch,
) -> Result<Vec<MarkedAnswer>, Stopped> {
    let answers = file::answers(bytes, &assignment.given(), watch);
    // The reader reports a stop as one more error, which must not become a verdict.
    watch.check()?;
    let answers = match answers {
        Ok(answers) => answers,
        Err(error) => return Ok(vec![MarkedAnswer::unreadable(error)]),
    };
    let mut marked = Vec::new();
    for answer in answers {
        let mut answer = MarkedAnswer::new(answer, assignment);
        if let Some(path) = answer.legal_path() {
            answer.mark.shape = Some(Shape::measure(path, watch)?);
        }
        marked.push(answer);
    }
    Ok(marked)
}

/// Like [`mark_all`], for a file.
pub fn mark_file(
    path: &Path,
    assignment: &Assignment,
    watch: &mut impl Watch,
) -> Result<Vec<MarkedAnswer>, Stopped> {
    match file::read_file(path) {
        Ok(bytes) => mark_all(&bytes, assignment, watch),
        Err(error) => Ok(vec![MarkedAnswer::unreadable(error)]),
    }
}
