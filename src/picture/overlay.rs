//! Information about each square, painted over it.

use kurbo::Vec2;

use super::layers::marks::cross;
use super::{Canvas, Colour, Pen, Point, Rect, Scene, Text, View};
use crate::board::Square;

/// Gives squares a tint, and a sign or a value that says the same without colour.
pub trait Overlay {
    /// A colour, and how much of the square's own colour it replaces.
    fn tint(&self, square: Square) -> Option<(Colour, f32)>;

    fn sign(&self, _square: Square) -> Option<Sign> {
        None
    }

    /// The square's value, in full and rounded. The first that fits is shown.
    fn value(&self, _square: Square) -> Vec<String> {
        Vec::new()
    }

    /// The same in words, for a tooltip or a screen reader.
    fn describe(&self, square: Square) -> Option<String>;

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

/// One entry of a legend.
pub enum Key {
    Swatch(Colour, Sign, &'static str),
    Words(&'static str),
    /// Colours from a low value to a high one, and what the values are.
    Scale {
        colour: fn(f32) -> Colour,
        low: String,
        high: String,
        meaning: &'static str,
    },
}

impl Sign {
    pub fn draw(self, centre: Point, reach: f64, canvas: &mut impl Canvas) {
        let pen = Pen::solid((reach * 0.36).max(1.3), Colour::INK);
        let mut letter = |text| canvas.text(centre, Text::strong(text, (reach * 2.4).max(9.0), Colour::INK));
        match self {
            Self::Exclamation => letter("!"),
            Self::Question => letter("?"),
            Self::Cross => cross(centre, reach * 0.75, pen, canvas),
            Self::Tick => {
                let foot = centre + Vec2::new(-0.3, 0.75) * reach;
                canvas.line(centre + Vec2::new(-1.0, 0.05) * reach, foot, pen);
                canvas.line(foot, centre + Vec2::new(1.0, -0.75) * reach, pen);
                canvas.disc(foot, pen.width / 2.0, pen.colour);
            }
        }
    }
}

/// With smaller squares, or more of them in view, only the tints are drawn.
const SMALLEST_CELL: f64 = 16.0;
const MOST_IN_VIEW: usize = 1000;
const SMALLEST_TEXT: f64 = 10.0;
/// A digit's width, as a share of its size.
const DIGIT_WIDTH: f64 = 0.6;

/// Signs and values stand in the middle of an empty board, and move aside when there is a path.
pub fn draw(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let (Some(overlay), cell) = (scene.overlay.as_deref(), view.cell()) else { return };
    if cell < SMALLEST_CELL || view.visible().count() > MOST_IN_VIEW {
        return;
    }
    let aside = scene.has_path() && (scene.numbers || scene.lines);
    let squares: Vec<Square> =
        view.visible().squares().filter(|&square| scene.board.contains(square)).collect();
    let largest = (cell * if aside { 0.15 } else { 0.2 }).max(SMALLEST_TEXT);
    let values = fitting_values(overlay, &squares, cell, largest).filter(|_| !aside || cell >= 44.0);

    for (index, &square) in squares.iter().enumerate() {
        let (centre, sign) = (view.centre(square), overlay.sign(square));
        let value = values.as_ref().and_then(|(texts, size)| Some((texts[index].as_ref()?, *size)));
        let (sign_at, value_at) = if aside {
            (Vec2::new(-0.34, -0.34), Vec2::new(0.0, -0.37))
        } else if sign.is_some() && value.is_some() {
            (Vec2::new(0.0, -0.16), Vec2::new(0.0, 0.2))
        } else {
            (Vec2::ZERO, Vec2::ZERO)
        };
        if let Some(sign) = sign {
            sign.draw(centre + sign_at * cell, cell * if aside { 0.075 } else { 0.13 }, canvas);
        }
        if let Some((text, size)) = value {
            let at = centre + value_at * cell;
            // A patch keeps the path's lines from crossing the digits.
            if let Some((colour, _)) = overlay.tint(square).filter(|_| aside) {
                let extent = (size * DIGIT_WIDTH * text.chars().count() as f64 + 5.0, size * 1.15);
                canvas.rect(Rect::from_center_size(at, extent), 3.0, colour);
            }
            canvas.text(at, Text::strong(text, size, Colour::INK));
        }
    }
}

/// The squares' values in the first spelling that fits them all, so that they can be compared, and its size.
fn fitting_values(
    overlay: &dyn Overlay,
    squares: &[Square],
    cell: f64,
    largest: f64,
) -> Option<(Vec<Option<String>>, f64)> {
    let spellings: Vec<Vec<String>> = squares.iter().map(|&square| overlay.value(square)).collect();
    (0..2).find_map(|spelling| {
        let texts: Vec<Option<String>> = spellings.iter().map(|texts| texts.get(spelling).cloned()).collect();
        let longest = texts.iter().flatten().map(|text| text.chars().count()).max()?;
        let size = largest.min(cell * 0.92 / (DIGIT_WIDTH * longest as f64));
        (size >= SMALLEST_TEXT).then_some((texts, size))
    })
}
