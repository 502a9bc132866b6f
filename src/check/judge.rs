//! One verdict on the whole output of a program.

use super::{Conditions, Expected, MarkedAnswer, Verdict, mark_against};
use crate::board::{Naming, Notation, Phrase, Square, phrase};
use crate::file::Flaw;
use crate::stop::{Stopped, Watch};
use crate::tour::Tour;
use crate::words::counted;

/// The verdict on an output, and what a picture of its first fault needs.
#[derive(Clone, Debug)]
pub struct Judgement {
    pub verdict: Verdict,
    /// It has no capital and no full stop. It names squares and numbers as the output does, and where the
    /// output names no square, by row and column from 0.
    pub reason: String,
    /// What had to be assumed, as sentences.
    pub remarks: Vec<String>,
    /// The nearest to the output's own notation that a picture can be labelled in.
    pub notation: Notation,
    /// The path as far as it is legal, or else the tour that was missed or repeated.
    pub path: Option<Tour>,
    /// What an illegal answer claims after `path`.
    pub flaw: Option<Flaw>,
    /// The square of a complete tour that breaks a condition.
    pub wrong_square: Option<Square>,
}

impl Judgement {
    /// A verdict with nothing to draw, such as that on a program that crashed.
    pub fn new(verdict: Verdict, reason: impl Into<String>) -> Self {
        Self {
            verdict,
            reason: reason.into(),
            remarks: Vec::new(),
            notation: Notation::default(),
            path: None,
            flaw: None,
            wrong_square: None,
        }
    }
}

/// Judges an output by its first answer that fails, and passes it if none does.
pub fn judge(
    output: &[u8],
    conditions: &Conditions,
    expected: &Expected,
    watch: &mut impl Watch,
) -> Result<Judgement, Stopped> {
    let marked = mark_against(output, conditions, expected, watch)?;
    let Some(answer) = marked.iter().find(|answer| !answer.mark.verdict.passes()).or(marked.first()) else {
        return Ok(Judgement::new(Verdict::Unreadable, "no answer was recognised in it"));
    };
    let verdict = answer.mark.verdict;
    let mut reason = answer.mark.reason.clone();
    match expected {
        Expected::NoTour(_) if !verdict.passes() => {
            reason = phrase![reason, "; the right answer is to say that there is no such tour"];
        }
        Expected::AllTours(_) if verdict == Verdict::Tour => {
            reason = format!("every tour, each once: {}", counted(marked.len(), "tour")).into();
        }
        _ => {}
    }

    // A tour that is missing is named as the tours beside it are.
    let convention = answer.convention.or_else(|| marked.iter().find_map(|other| other.convention));
    let has_letters = convention.is_some_and(|convention| convention.has_letters);
    let notation = Notation {
        numbering: answer.numbering().unwrap_or_default(),
        naming: if has_letters { Naming::Chess } else { Naming::RowAndColumn },
    };
    let written = |phrase: &Phrase| match convention {
        Some(convention) => phrase.written_with(notation, |size, square| convention.name(size, square)),
        None => phrase.written_in(notation),
    };
    Ok(Judgement {
        verdict,
        reason: written(&reason),
        remarks: answer.mark.remarks.iter().map(written).collect(),
        notation,
        path: answer.shown_path().cloned(),
        flaw: answer.flaw().cloned(),
        wrong_square: wrong_square(answer, conditions),
    })
}

fn wrong_square(answer: &MarkedAnswer, conditions: &Conditions) -> Option<Square> {
    conditions.wrong_square(answer.legal_path().filter(|path| path.is_complete())?)
}
