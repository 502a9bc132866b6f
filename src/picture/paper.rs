//! What a picture is laid out for: so many pixels, or a sheet of paper.

use clap::ValueEnum;
use kurbo::Size as Extent;

use super::Rect;

/// A drawing on paper has this many pixels to a printer's point, which is 1/72 inch.
pub const PIXELS_PER_POINT: f64 = 2.0;
/// In points: about a centimetre, since printers cannot reach the edge.
const MARGIN: f64 = 30.0;

/// What a page has to fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// The longer side of a picture.
    Pixels(u16),
    Paper(Paper),
}

/// A size of paper. The comment on each is also its help on the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8.5 × 11 inches.
    Letter,
}

impl Paper {
    pub const ALL: [Self; 2] = [Self::A4, Self::Letter];

    pub fn name(self) -> &'static str {
        match self {
            Self::A4 => "A4",
            Self::Letter => "Letter",
        }
    }

    /// The size of an upright sheet, in pixels.
    pub fn portrait(self) -> Extent {
        let points = match self {
            Self::A4 => Extent::new(595.0, 842.0),
            Self::Letter => Extent::new(612.0, 792.0),
        };
        points * PIXELS_PER_POINT
    }

    /// The size of a sheet on its side, in pixels.
    pub fn landscape(self) -> Extent {
        Extent::new(self.portrait().height, self.portrait().width)
    }
}

/// The part of a sheet that is inside its margins.
pub fn printable(sheet: Extent) -> Rect {
    sheet.to_rect().inset(-MARGIN * PIXELS_PER_POINT)
}
