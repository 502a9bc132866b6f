//! Small figures that several parts of a picture use.

use kurbo::Vec2;

use super::{Canvas, Colour, Pen, Point, Rect, Text};

/// A diagonal cross, whose arms go `reach` across and `reach` down.
pub fn cross(centre: Point, reach: f64, pen: Pen, canvas: &mut dyn Canvas) {
    for arm in [Vec2::new(reach, reach), Vec2::new(reach, -reach)] {
        canvas.line(centre - arm, centre + arm, pen);
    }
}

/// The four sides of a rectangle.
pub fn outline(rect: Rect, pen: Pen, canvas: &mut impl Canvas) {
    // The horizontal sides are longer, to fill the corners.
    let overlap = pen.width / 2.0;
    for y in [rect.y0, rect.y1] {
        canvas.line(Point::new(rect.x0 - overlap, y), Point::new(rect.x1 + overlap, y), pen);
    }
    for x in [rect.x0, rect.x1] {
        canvas.line(Point::new(x, rect.y0), Point::new(x, rect.y1), pen);
    }
}

/// A word on a small label, for a square of side `cell`.
pub fn tag(centre: Point, word: &str, cell: f64, fill: Colour, canvas: &mut impl Canvas) {
    let size = (cell * 0.15).max(10.0);
    let width = size * (0.55 * word.len() as f64 + 0.9);
    let label = Rect::from_center_size(centre, (width, size * 1.4));
    canvas.rect(label, size * 0.7, fill);
    canvas.text(centre, Text::strong(word, size, Colour::WHITE));
}

/// A chequered flag on a disc.
pub fn flag(centre: Point, radius: f64, canvas: &mut impl Canvas) {
    canvas.disc(centre, radius, Colour::INK);
    canvas.disc(centre, radius * 0.9, Colour::WHITE);
    let side = radius * 0.38;
    for (across, down) in [(-1.0, -1.0), (1.0, -1.0), (0.0, 0.0), (-1.0, 1.0), (1.0, 1.0)] {
        let middle = centre + Vec2::new(across, down) * side;
        canvas.rect(Rect::from_center_size(middle, (side, side)), 0.0, Colour::INK);
    }
}
