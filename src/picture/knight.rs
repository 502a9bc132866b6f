//! The knight, from `assets/knight.svg`.

use kurbo::{Affine, BezPath, Point, Rect};

use super::{Canvas, Colour, RasterCanvas};

const SVG: &str = include_str!("../../assets/knight.svg");

/// The knight's outline in a square of side `size`, to be filled by the even-odd rule.
pub fn outline_at(centre: Point, size: f64) -> BezPath {
    let data = SVG.split(" d=\"").nth(1).and_then(|rest| rest.split('"').next());
    let outline = data.and_then(|data| BezPath::from_svg(data.trim()).ok()).unwrap_or_default();
    Affine::translate(centre.to_vec2())
        * Affine::scale(size / 100.0)
        * Affine::translate((-50.0, -50.0))
        * outline
}

/// A white knight on nothing, as premultiplied RGBA.
pub fn knight_bitmap(side: u32) -> Vec<u8> {
    render(side, |canvas, square| canvas.knight(square.center(), square.width(), Colour::WHITE))
}

/// The knight on its blue tile, as premultiplied RGBA.
pub fn app_icon(side: u32) -> Vec<u8> {
    render(side, |canvas, square| {
        canvas.rect(square.inset(-0.02 * square.width()), 0.22 * square.width(), Colour::along_path(0.0));
        canvas.knight(square.center(), 0.78 * square.width(), Colour::WHITE);
    })
}

fn render(side: u32, draw: impl FnOnce(&mut RasterCanvas, Rect)) -> Vec<u8> {
    let Some(mut canvas) = RasterCanvas::new(side, side) else { return Vec::new() };
    draw(&mut canvas, Rect::new(0.0, 0.0, side.into(), side.into()));
    canvas.into_rgba()
}

#[cfg(test)]
mod tests {
    use kurbo::Shape;

    use super::*;

    #[test]
    fn the_asset_gives_a_knight_that_fills_most_of_its_square() {
        let bounds = outline_at(Point::ZERO, 1.0).bounding_box();
        assert!((0.6..1.0).contains(&bounds.width()) && (0.8..1.0).contains(&bounds.height()), "{bounds:?}");
    }
}
