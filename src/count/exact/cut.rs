//! A board cut across its middle, with a plan for the sweep of each half, and what that will cost.

use super::Forecast;
use super::frontier::Slot;
use super::layout::Layout;
use super::loops::POINTS;
use crate::board::Size;
use crate::count::{Question, Tours};

/// No board with a narrow cut is larger than this, unless it is nearly all holes.
const MOST_SQUARES: usize = 12 * Size::MAX_SIDE as usize;

/// The choice of a square's remaining moves.
pub struct Step {
    pub slot: Slot,
    /// The squares that it can still be linked to.
    pub onward: Vec<Slot>,
    pub end: Option<End>,
    /// A square of the cut need not get both its moves in this half.
    pub on_cut: bool,
}

/// How the tour may end on a square.
#[derive(Clone, Copy)]
pub struct End {
    pub light: bool,
    pub required: bool,
    /// How many ends of that colour there may be by then.
    pub quota: u8,
    /// Both halves offer an end on the middle row, so it has a weight of 1 in each. Any other has 2.
    pub doubled: bool,
}

/// The sweep of one half.
pub struct Half {
    pub steps: Vec<Step>,
    /// The slot of each square of the cut.
    pub cut_slots: Vec<Slot>,
}

/// A board in two halves, with no move from one to the other except by way of the cut's squares.
pub struct Cut {
    /// One half, if the other is its image.
    pub halves: Vec<Half>,
    /// The place in the cut of each of its squares' images: in the other half, and left to right.
    pub swap: Option<Vec<usize>>,
    pub mirror: Option<Vec<usize>>,
    /// How many ends a whole tour has.
    pub ends: u8,
    pub tours: Tours,
    /// The size of the board, turned so that the cut runs across it.
    pub size: Size,
}

impl Cut {
    /// The most squares that a cut may have. The ends of open tours multiply the frontiers.
    pub fn widest(tours: Tours) -> usize {
        if tours == Tours::Closed { POINTS } else { POINTS - 2 }
    }

    /// The cheaper of the cuts across and down the board, if either is narrow enough.
    pub fn best(question: &Question) -> Option<Self> {
        if question.board.square_count() > MOST_SQUARES {
            return None;
        }
        let cuts = [false, true].into_iter().filter_map(|transpose| Layout::new(question, transpose)?.cut());
        cuts.min_by(|one, other| one.forecast().seconds.total_cmp(&other.forecast().seconds))
    }

    /// From curves fitted to measured counts: frontiers and pairs multiply with each square of the cut.
    pub fn forecast(&self) -> Forecast {
        let (width, steps) = (self.halves[0].cut_slots.len() as f64, self.halves[0].steps.len() as f64);
        let with_ends = match self.tours {
            Tours::Closed => 1.0,
            Tours::From(_) => 2.5,
            Tours::All => 4.5,
        };
        // A short half cannot reach every frontier, and its first rows make only small tables.
        let reach = ((f64::from(self.size.rows()) / 2.0 - 2.0) / 3.0).clamp(0.15, 1.0).powi(2);
        let busy_steps = (steps - 3.0 * f64::from(self.size.cols())).max(6.0);
        let frontiers = 1.2e6 * 3.55_f64.powf(width - 12.0) * with_ends * reach * self.halves.len() as f64;
        let limbs = 1.0 + (steps / 64.0).floor();
        let sweep = frontiers * busy_steps * (110.0 + 8.0 * limbs) * 1e-9 + steps * 1e-4;
        let join =
            frontiers * 1e-7 * 1.4_f64.powf(width - 13.0) * if self.mirror.is_some() { 1.0 } else { 2.0 };
        Forecast {
            seconds: sweep + join,
            bytes: frontiers * 12.0 * (2.0 + limbs),
            sweeping: (sweep / (sweep + join)) as f32,
        }
    }
}
