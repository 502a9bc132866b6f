//! The selected answer, on its board.

use super::AnswerId;
use crate::board::{Numbering, Square};
use crate::check::{Assignment, Mark, MarkedAnswer, Verdict};
use crate::file::Flaw;
use crate::picture::{Emphasis, Scene};
use crate::state::modes::unreached::Unreached;
use crate::stop::{Stopped, Watch};
use crate::tour::{Tour, Trail};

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
}

impl ShownAnswer {
    /// Reads and marks the answer again. If its file has changed, this is the newer verdict.
    pub fn read(id: AnswerId, assignment: &Assignment, watch: &mut impl Watch) -> Result<Self, Stopped> {
        if let Some(refusal) = id.refusal.clone() {
            return Ok(Self::without_a_path(id, *refusal));
        }
        let Some(answer) = id.file.mark(assignment, watch)?.into_iter().nth(id.number - 1) else {
            let gone = MarkedAnswer::unreadable(std::io::Error::other("the file no longer holds it").into());
            return Ok(Self::without_a_path(id, gone.mark));
        };
        let mut shown = Self::without_a_path(id, answer.mark.clone());
        if let Some(tour) = answer.legal_path() {
            shown.path = Some((tour.clone(), Trail::of(tour, watch)?));
            if answer.mark.verdict == Verdict::NotAsAsked {
                let starts_wrongly = assignment.start.is_some() && assignment.start != tour.start();
                shown.wrong_end = if starts_wrongly { tour.start() } else { tour.end() };
            }
        }
        match answer.result {
            Ok(import) => shown.numbering = import.numbering,
            Err(error) => {
                shown.flaw = error.flaw.map(|flaw| *flaw);
                shown.numbering = shown.flaw.as_ref().and_then(|flaw| flaw.numbering);
            }
        }
        Ok(shown)
    }

    fn without_a_path(id: AnswerId, mark: Mark) -> Self {
        Self { id, mark, numbering: None, path: None, flaw: None, wrong_end: None }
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
