//! Information about each square, painted over it.

use kurbo::Vec2;

use super::canvas::cross;
use super::{Canvas, Colour, Key, Pen, Point, Text};
use crate::board::Square;

/// Gives squares a tint. A sign or a value repeats its meaning, for people who cannot tell colours apart.
pub trait Overlay {
    /// A colour, and how much of the square's own colour it replaces.
    fn tint(&self, square: Square) -> Option<(Colour, f32)>;

    /// The mark on the square, if any.
    fn sign(&self, _square: Square) -> Option<Sign> {
        None
    }

    /// The square's value, in full and rounded. The first that fits is shown.
    fn value(&self, _square: Square) -> Vec<String> {
        Vec::new()
    }

    /// Whether the path is faded, and moved aside so that it covers no value.
    fn is_foremost(&self) -> bool {
        false
    }

    /// Whether it marks only squares that the path has not visited. Its values then have the whole square.
    fn is_on_empty_squares(&self) -> bool {
        false
    }

    /// The same in words, for a tooltip or a screen reader.
    fn describe(&self, square: Square) -> Option<String>;

    /// What the tints and signs mean.
    fn legend(&self) -> Vec<Key>;
}

/// A mark on a square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Tick,
    Cross,
    Exclamation,
    Question,
}

impl Sign {
    /// Paints the sign within about `reach` of `centre`.
    pub fn draw(self, centre: Point, reach: f64, canvas: &mut dyn Canvas) {
        let pen = Pen::solid((reach * 0.36).max(1.3), Colour::INK);
        let text_size = (reach * 2.4).max(9.0);
        match self {
            Self::Exclamation => canvas.text(centre, Text::strong("!", text_size, Colour::INK)),
            Self::Question => canvas.text(centre, Text::strong("?", text_size, Colour::INK)),
            Self::Cross => cross(centre, reach * 0.75, pen, canvas),
            Self::Tick => {
                let left = centre + Vec2::new(-1.0, 0.05) * reach;
                let foot = centre + Vec2::new(-0.3, 0.75) * reach;
                let right = centre + Vec2::new(1.0, -0.75) * reach;
                canvas.line(left, foot, pen);
                canvas.line(foot, right, pen);
                canvas.disc(foot, pen.width / 2.0, pen.colour);
            }
        }
    }
}
