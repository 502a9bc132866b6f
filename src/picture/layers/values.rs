//! An overlay's signs and values. Its tints are painted with the squares.

use kurbo::Vec2;

use crate::board::Square;
use crate::picture::{Canvas, Colour, Rect, Scene, Text, View};

/// With smaller squares, or more of them in view, only the tints are drawn.
const SMALLEST_CELL: f64 = 16.0;
const MOST_IN_VIEW: usize = 1000;
const SMALLEST_TEXT: f64 = 10.0;
/// A digit's width, as a share of its size.
const DIGIT_WIDTH: f64 = 0.6;
/// Above values at the foot of the squares, the path has this share of each.
const SHARE_ABOVE_FOOT: f64 = 0.6;

/// Where on their squares the values stand.
#[derive(Clone, Copy, Default, PartialEq)]
enum Place {
    /// On squares with no path.
    #[default]
    Middle,
    /// Small, above the path's discs.
    Top,
    /// Large, with the path moved out of the way.
    Foot,
}

impl Place {
    fn of(scene: &Scene) -> Self {
        let avoids_the_path = scene.overlay.as_ref().is_some_and(|overlay| overlay.is_on_empty_squares());
        if scene.is_path_faded() {
            Self::Foot
        } else if scene.has_path() && (scene.numbers || scene.lines) && !avoids_the_path {
            Self::Top
        } else {
            Self::Middle
        }
    }

    /// The size for values on squares of side `cell`, or `None` if those have no room.
    fn text_size(self, cell: f64) -> Option<f64> {
        let (share, smallest_cell) = match self {
            Self::Middle => (0.26, SMALLEST_CELL),
            Self::Top => (0.15, 44.0),
            Self::Foot => (0.28, 32.0),
        };
        if cell < smallest_cell { None } else { Some((cell * share).max(SMALLEST_TEXT)) }
    }

    /// Where the sign and the value stand: from the centre of their square, as shares of its side.
    fn offsets(self, has_both: bool) -> (Vec2, Vec2) {
        let corner = Vec2::new(-0.34, -0.34);
        match self {
            Self::Top => (corner, Vec2::new(0.0, -0.37)),
            Self::Foot => (corner, Vec2::new(0.0, 0.29)),
            Self::Middle if has_both => (Vec2::new(0.0, -0.16), Vec2::new(0.0, 0.2)),
            Self::Middle => (Vec2::ZERO, Vec2::ZERO),
        }
    }
}

/// The values of the squares in view, all written alike and in one size, so that they can be compared.
#[derive(Default)]
pub struct Values {
    place: Place,
    squares: Vec<Square>,
    /// One for each square, or none at all if they do not fit.
    texts: Vec<Option<String>>,
    size: f64,
}

impl Values {
    /// The values in full if they all fit, or else rounded, or else none.
    pub(super) fn that_fit(scene: &Scene, view: &View) -> Self {
        const IN_FULL: usize = 0;
        const ROUNDED: usize = 1;
        let Some(overlay) = &scene.overlay else { return Self::default() };
        let cell = view.cell();
        if cell < SMALLEST_CELL || view.visible().count() > MOST_IN_VIEW {
            return Self::default();
        }
        let place = Place::of(scene);
        let squares: Vec<Square> =
            view.visible().squares().filter(|&square| scene.board.contains(square)).collect();
        let Some(wanted_size) = place.text_size(cell) else {
            return Self { place, squares, ..Self::default() };
        };
        let values: Vec<Vec<String>> = squares.iter().map(|&square| overlay.value(square)).collect();

        for form in [IN_FULL, ROUNDED] {
            let texts: Vec<Option<String>> = values.iter().map(|forms| forms.get(form).cloned()).collect();
            let lengths = texts.iter().flatten().map(|text| text.chars().count());
            let Some(longest) = lengths.max() else { continue };
            let size = wanted_size.min(cell * 0.92 / (DIGIT_WIDTH * longest as f64));
            if size >= SMALLEST_TEXT {
                return Self { place, squares, texts, size };
            }
        }
        Self { place, squares, ..Self::default() }
    }

    /// The view to draw the path, the knight and its choices through, so that they cover no value.
    pub(super) fn view_for_path(&self, view: &View) -> View {
        if self.place == Place::Foot && !self.texts.is_empty() {
            return view.upper_parts(SHARE_ABOVE_FOOT);
        }
        *view
    }

    /// Paints the values, and the overlay's signs.
    pub(super) fn draw(&self, scene: &Scene, view: &View, canvas: &mut impl Canvas) {
        let Some(overlay) = &scene.overlay else { return };
        let cell = view.cell();
        let shares_square = self.place != Place::Middle;
        let sign_reach = if shares_square { cell * 0.075 } else { cell * 0.13 };

        for (index, &square) in self.squares.iter().enumerate() {
            let centre = view.centre(square);
            let sign = overlay.sign(square);
            let value = self.texts.get(index).and_then(Option::as_deref);
            let (sign_offset, value_offset) = self.place.offsets(sign.is_some() && value.is_some());
            if let Some(sign) = sign {
                sign.draw(centre + sign_offset * cell, sign_reach, canvas);
            }

            let Some(text) = value else { continue };
            let at = centre + value_offset * cell;
            // A patch keeps the path's lines from crossing the digits.
            if shares_square && let Some((colour, _)) = overlay.tint(square) {
                let width = self.size * DIGIT_WIDTH * text.chars().count() as f64 + 5.0;
                let patch = Rect::from_center_size(at, (width.min(cell * 0.94), self.size * 1.15));
                canvas.rect(patch, 3.0, colour);
            }
            canvas.text(at, Text::strong(text, self.size, Colour::INK));
        }
    }
}
