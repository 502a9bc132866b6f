//! Information about each square, painted over it.

use kurbo::Vec2;

use super::marks::cross;
use super::{Canvas, Colour, Pen, Point, Scene, Text, View};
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

/// Signs and values stand in the middle of an empty board, and move to the top when there is a path.
pub fn draw(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let (Some(overlay), cell) = (&scene.overlay, view.cell()) else { return };
    if cell < 16.0 || view.visible().count() > 1000 {
        return;
    }
    let aside = scene.has_path() && (scene.numbers || scene.lines);
    let size = (cell * if aside { 0.15 } else { 0.2 }).max(10.0);
    let spellings = |square| overlay.value(square);
    let squares = || view.visible().squares().filter(|&square| scene.board.contains(square));
    // All squares use the same spelling, so that their values can be compared at a glance.
    let size_for = |text: &String| size.min(cell * 0.92 / (0.6 * text.chars().count() as f64));
    let fitting = |spelling: usize| {
        squares().filter_map(|square| spellings(square).get(spelling).map(size_for)).fold(size, f64::min)
    };
    let value_style = (0..2)
        .map(|spelling| (spelling, fitting(spelling)))
        .find(|&(_, size)| size >= 10.0)
        .filter(|_| !aside || cell >= 44.0);

    for square in squares() {
        let (centre, sign) = (view.centre(square), overlay.sign(square));
        let value = value_style
            .and_then(|(spelling, size)| Some((spellings(square).into_iter().nth(spelling)?, size)));
        let (sign_at, value_at) = match (aside, sign.is_some() && value.is_some()) {
            (true, _) => (Vec2::new(-0.34, -0.34), Vec2::new(0.0, -0.37)),
            (false, true) => (Vec2::new(0.0, -0.16), Vec2::new(0.0, 0.2)),
            (false, false) => (Vec2::ZERO, Vec2::ZERO),
        };
        sign.into_iter().for_each(|sign| {
            sign.draw(centre + sign_at * cell, cell * if aside { 0.075 } else { 0.13 }, canvas)
        });
        if let Some((text, size)) = value {
            let at = centre + value_at * cell;
            if let Some((colour, _)) = overlay.tint(square).filter(|_| aside) {
                let patch = super::Rect::from_center_size(
                    at,
                    (size * 0.62 * text.chars().count() as f64 + 4.0, size * 1.15),
                );
                canvas.rect(patch, 3.0, colour);
            }
            canvas.text(at, Text::strong(&text, size, Colour::INK));
        }
    }
}
