//! What to show of a run on a board, in feedback and in the window.

use super::{Case, CaseResult};
use crate::board::{Notation, Square};
use crate::check::Verdict;
use crate::file::Flaw;
use crate::picture::{Change, Emphasis, Scene};
use crate::tour::{Tour, Trail};

/// A path, and where it goes wrong.
pub struct Picture<'a> {
    pub path: &'a Tour,
    mark: Mark,
    pub caption: &'static str,
    notation: Notation,
}

#[derive(Clone, Copy)]
enum Mark {
    Nothing,
    /// The knight cannot go there next.
    Refused(Square),
    Square(Square),
    Unvisited,
}

impl<'a> Picture<'a> {
    /// What the trace proves comes first, since the wrong answer follows from that.
    pub fn of(result: &'a CaseResult) -> Option<Self> {
        Self::of_trace(result).or_else(|| Self::of_answer(result))
    }

    fn of_trace(result: &'a CaseResult) -> Option<Self> {
        let diagnosis = result.diagnosis.as_ref()?;
        let fault = diagnosis.fault.as_ref()?;
        let square = fault.square(diagnosis.problem.board().size());
        let notation = result.notation();
        if let Some(path) = fault.missed_tour() {
            let caption = "A tour that your program missed. It skipped the move to the marked square.";
            return Some(Self { path, mark: square.map_or(Mark::Nothing, Mark::Square), caption, notation });
        }
        let caption = "Your program's path, as far as its first illegal move.";
        let mark = square.map_or(Mark::Nothing, Mark::Refused);
        Some(Self { path: result.traced_path.as_ref()?, mark, caption, notation })
    }

    fn of_answer(result: &'a CaseResult) -> Option<Self> {
        let judgement = result.judgement.as_ref()?;
        let marked = |square: Option<Square>, mark: fn(Square) -> Mark| square.map_or(Mark::Nothing, mark);
        let (mark, caption) = match judgement.verdict {
            Verdict::Illegal => {
                let square = judgement.flaw.as_ref().and_then(Flaw::square);
                (marked(square, Mark::Refused), "Your answer, as far as its first illegal move.")
            }
            Verdict::Unfinished => (Mark::Unvisited, "Your answer, with the squares that it leaves out."),
            Verdict::Missed => (Mark::Nothing, "A tour that your program missed."),
            _ => (marked(judgement.wrong_square, Mark::Square), "Your answer."),
        };
        Some(Self { path: judgement.path.as_ref()?, mark, caption, notation: judgement.notation })
    }

    /// The board with its mark. `trail` is that of the path.
    pub fn scene(&self, trail: &'a Trail, case: &Case) -> Scene<'a> {
        let board = self.path.board();
        let mut scene = Scene::new(board, Some(trail));
        scene.notation = self.notation;
        if board == case.problem().board() {
            scene.end = case.problem().end();
        }
        match self.mark {
            Mark::Refused(to) if board.size().contains(to) => {
                scene.change = Some(Change::Refused { to });
                scene.emphasis = Emphasis::Square(to);
            }
            Mark::Square(square) => scene.emphasis = Emphasis::Square(square),
            Mark::Unvisited => scene.emphasis = Emphasis::Unvisited,
            Mark::Refused(_) | Mark::Nothing => {}
        }
        scene
    }
}
