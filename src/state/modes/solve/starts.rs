//! The overlay of the squares that can start a tour.

use crate::board::{Size, Square};
use crate::experiment::RunOutcome;
use crate::picture::{Colour, Key, Overlay, Sign};
use crate::solve::can_start;
use crate::state::Setup;
use crate::state::modes::survey::Survey;

/// Where the answers come from.
pub enum Starts<'a> {
    /// Theory covers full boards with a free end.
    Known {
        size: Size,
        closed: bool,
    },
    Surveyed(&'a Survey),
}

impl<'a> Starts<'a> {
    /// `None` if neither theory nor a survey can tell.
    pub fn of(setup: &Setup, survey: Option<&'a Survey>) -> Option<Self> {
        if setup.is_covered_by_theory() {
            return Some(Self::Known { size: setup.board.size(), closed: setup.goal.closed });
        }
        survey.map(Self::Surveyed)
    }

    fn can_start(&self, square: Square) -> Option<bool> {
        match self {
            Self::Known { size, closed } => Some(can_start(*size, *closed, square)),
            Self::Surveyed(survey) => match survey.findings.get(&square)?.outcome {
                RunOutcome::Found => Some(true),
                RunOutcome::Impossible => Some(false),
                RunOutcome::Stuck | RunOutcome::OverBudget => None,
            },
        }
    }
}

impl Overlay for Starts<'_> {
    fn tint(&self, square: Square) -> Option<(Colour, f32)> {
        if self.can_start(square)? { Some((Colour::GREEN, 0.55)) } else { None }
    }

    fn sign(&self, square: Square) -> Option<Sign> {
        match self.can_start(square) {
            Some(true) => Some(Sign::Tick),
            Some(false) => None,
            None => Some(Sign::Question),
        }
    }

    fn describe(&self, square: Square) -> Option<String> {
        let words = match self.can_start(square) {
            Some(true) => "can start a tour",
            Some(false) => "starts no tour",
            None => "not known",
        };
        Some(words.to_owned())
    }

    fn legend(&self) -> Vec<Key> {
        vec![Key::Swatch(Colour::GREEN, Sign::Tick, "a tour can start here")]
    }
}
