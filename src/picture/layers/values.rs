//! An overlay's signs and values. Its tints are painted with the squares.

use kurbo::Vec2;

use crate::board::Square;
use crate::picture::{Canvas, Colour, Overlay, Rect, Scene, Text, View};

/// With smaller squares, or more of them in view, only the tints are drawn.
const SMALLEST_CELL: f64 = 16.0;
const MOST_IN_VIEW: usize = 1000;
/// A smaller square has no room for a value beside the path.
const SMALLEST_SHARED_CELL: f64 = 44.0;
const SMALLEST_TEXT: f64 = 10.0;
/// A digit's width, as a share of its size.
const DIGIT_WIDTH: f64 = 0.6;

/// Signs and values stand in the middle of an empty board, and move aside when there is a path.
pub fn draw(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let Some(overlay) = scene.overlay.as_deref() else { return };
    let cell = view.cell();
    if cell < SMALLEST_CELL || view.visible().count() > MOST_IN_VIEW {
        return;
    }
    let beside_path = scene.has_path() && (scene.numbers || scene.lines);
    let squares: Vec<Square> =
        view.visible().squares().filter(|&square| scene.board.contains(square)).collect();
    let values = Values::that_fit(overlay, &squares, cell, beside_path);
    let sign_reach = if beside_path { cell * 0.075 } else { cell * 0.13 };

    for (index, &square) in squares.iter().enumerate() {
        let centre = view.centre(square);
        let sign = overlay.sign(square);
        let value = values.text(index);
        let offsets = Offsets::new(beside_path, sign.is_some() && value.is_some());
        if let Some(sign) = sign {
            sign.draw(centre + offsets.sign * cell, sign_reach, canvas);
        }

        let Some(text) = value else { continue };
        let at = centre + offsets.value * cell;
        // A patch keeps the path's lines from crossing the digits.
        if beside_path && let Some((colour, _)) = overlay.tint(square) {
            let width = values.size * DIGIT_WIDTH * text.chars().count() as f64 + 5.0;
            let patch = Rect::from_center_size(at, (width, values.size * 1.15));
            canvas.rect(patch, 3.0, colour);
        }
        canvas.text(at, Text::strong(text, values.size, Colour::INK));
    }
}

/// Where a sign and a value stand: from the centre of their square, as shares of its side.
struct Offsets {
    sign: Vec2,
    value: Vec2,
}

impl Offsets {
    fn new(beside_path: bool, has_both: bool) -> Self {
        if beside_path {
            Self { sign: Vec2::new(-0.34, -0.34), value: Vec2::new(0.0, -0.37) }
        } else if has_both {
            Self { sign: Vec2::new(0.0, -0.16), value: Vec2::new(0.0, 0.2) }
        } else {
            Self { sign: Vec2::ZERO, value: Vec2::ZERO }
        }
    }
}

/// The values of some squares, all written alike and in one size, so that they can be compared.
#[derive(Default)]
struct Values {
    texts: Vec<Option<String>>,
    size: f64,
}

impl Values {
    /// The values in full if they all fit, or else rounded, or else none.
    fn that_fit(overlay: &dyn Overlay, squares: &[Square], cell: f64, beside_path: bool) -> Self {
        const IN_FULL: usize = 0;
        const ROUNDED: usize = 1;
        if beside_path && cell < SMALLEST_SHARED_CELL {
            return Self::default();
        }
        let wanted_size = if beside_path { cell * 0.15 } else { cell * 0.2 };
        let wanted_size = wanted_size.max(SMALLEST_TEXT);
        let values: Vec<Vec<String>> = squares.iter().map(|&square| overlay.value(square)).collect();

        for form in [IN_FULL, ROUNDED] {
            let texts: Vec<Option<String>> = values.iter().map(|forms| forms.get(form).cloned()).collect();
            let lengths = texts.iter().flatten().map(|text| text.chars().count());
            let Some(longest) = lengths.max() else { continue };
            let size = wanted_size.min(cell * 0.92 / (DIGIT_WIDTH * longest as f64));
            if size >= SMALLEST_TEXT {
                return Self { texts, size };
            }
        }
        Self::default()
    }

    fn text(&self, index: usize) -> Option<&str> {
        self.texts.get(index)?.as_deref()
    }
}
