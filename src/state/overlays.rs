//! Things to paint over the squares.

use super::survey::{Survey, Verdict};
use crate::board::{Size, Square};
use crate::picture::{Colour, Overlay, Sign};
use crate::solve::can_start;

/// The squares that can start a tour.
pub enum Starts<'a> {
    /// Theory covers full boards with a free end.
    Known {
        size: Size,
        closed: bool,
    },
    Surveyed(&'a Survey),
}

impl Starts<'_> {
    fn can_start(&self, square: Square) -> Option<bool> {
        match self {
            Self::Known { size, closed } => Some(can_start(*size, *closed, square)),
            Self::Surveyed(survey) => match survey.findings.get(&square)?.verdict {
                Verdict::Found => Some(true),
                Verdict::Impossible => Some(false),
                Verdict::Stuck | Verdict::OverBudget => None,
            },
        }
    }
}

impl Overlay for Starts<'_> {
    fn tint(&self, square: Square) -> Option<(Colour, f32)> {
        self.can_start(square)?.then_some((Colour::GREEN, 0.55))
    }

    fn sign(&self, square: Square) -> Option<Sign> {
        match self.can_start(square) {
            Some(can) => can.then_some(Sign::Tick),
            None => Some(Sign::Text("?".to_owned())),
        }
    }
}
