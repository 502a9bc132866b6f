//! The ways in which a tour can be pictured.

use serde::{Deserialize, Serialize};

use crate::board::Size;

/// The largest area to draw as a line alone. A larger tour would be a grey mass.
const MOST_AS_ART: usize = 110 * 110;

/// Whether a tour is shown on its board, or as a drawing in its own right.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    #[default]
    Board,
    /// Its line, with no numbers or squares.
    Line,
    /// The same, and the regions of a closed tour are filled alternately.
    Regions,
}

impl Look {
    pub const ALL: [Self; 3] = [Self::Board, Self::Line, Self::Regions];

    /// Why a tour of this board cannot have the look, if so.
    pub fn obstacle(self, size: Size) -> Option<&'static str> {
        if self != Self::Board && size.area() > MOST_AS_ART {
            return Some("The line alone is drawn on boards of up to 110×110.");
        }
        None
    }
}
