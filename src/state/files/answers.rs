//! What was found on reading a file or a pasted text: one answer, or several to choose from.

use crate::board::Phrase;
use crate::file::{self, Given};
use crate::state::Submission;
use crate::state::setup::Opened;
use crate::stop::Watch;

/// The answers in one text.
pub struct Answers {
    /// What messages call the text.
    pub name: String,
    pub submission: Submission,
    /// Each with its line, and why it cannot be shown, if so. There is at least one.
    pub answers: Vec<(usize, Result<Opened, String>)>,
}

impl Answers {
    /// Fails, with the cause, if the bytes hold nothing that can be shown.
    pub fn read(
        bytes: &[u8],
        name: String,
        submission: Submission,
        watch: &mut impl Watch,
    ) -> Result<Self, String> {
        let mut answers = Vec::new();
        for answer in file::answers(bytes, &Given::default(), watch).map_err(|error| error.to_string())? {
            answers.push((answer.line, Opened::read(answer.result, name.clone())));
        }
        if let [(_, Err(cause))] = &answers[..] {
            return Err(cause.clone());
        }
        Ok(Self { name, submission, answers })
    }

    /// What the answer at a place is, or what is wrong with it.
    pub fn describe(&self, place: usize) -> Phrase {
        match &self.answers[place].1 {
            Ok(Opened { fault: Some((why, _)), .. }) => why.clone(),
            Ok(opened) => opened.document.tour.description(),
            Err(cause) => cause.as_str().into(),
        }
    }
}
