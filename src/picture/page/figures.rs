//! A page's figures, one above the other.

use super::MARGIN;
use crate::picture::{Canvas, Figure, Palette, Rect};

/// The width of the column divided by its height, when each figure has the shape that it wishes for.
pub fn aspect(figures: &[Box<dyn Figure + '_>]) -> f64 {
    let height_for_unit_width: f64 = figures.iter().map(|figure| 1.0 / figure.aspect()).sum();
    1.0 / height_for_unit_width
}

pub fn draw(
    figures: &[Box<dyn Figure + '_>],
    column: Rect,
    unit: f64,
    palette: &Palette,
    canvas: &mut dyn Canvas,
) {
    // A narrow column beside a board gets smaller labels.
    let text_size = (column.width() / 48.0).clamp(0.55 * unit, 0.8 * unit);
    let mut top = column.y0;
    for figure in figures {
        let height = column.height() * aspect(figures) / figure.aspect();
        let place = Rect::new(column.x0, top, column.x1, top + height);
        figure.draw(place.inset((-MARGIN * unit, -0.5 * MARGIN * unit)), text_size, palette, canvas);
        top += height;
    }
}
