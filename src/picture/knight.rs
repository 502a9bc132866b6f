//! The knight, from `assets/knight.svg`.

use kurbo::{Affine, BezPath, PathEl, RoundedRect, Shape};
use tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Transform};

use super::Colour;

const SVG: &str = include_str!("../../assets/knight.svg");

/// The knight's outline in a unit square, to be filled by the even-odd rule.
pub fn outline() -> BezPath {
    let data = SVG.split(" d=\"").nth(1).and_then(|rest| rest.split('"').next());
    Affine::scale(0.01) * data.and_then(|data| BezPath::from_svg(data.trim()).ok()).unwrap_or_default()
}

/// A white knight on nothing, as premultiplied RGBA.
pub fn knight_bitmap(side: u32) -> Vec<u8> {
    render(side, &[(outline(), Colour::WHITE)])
}

/// The knight on its blue tile, as premultiplied RGBA.
pub fn app_icon(side: u32) -> Vec<u8> {
    let tile = RoundedRect::new(0.02, 0.02, 0.98, 0.98, 0.22).to_path(1e-4);
    let knight = Affine::translate((0.11, 0.11)) * Affine::scale(0.78) * outline();
    render(side, &[(tile, Colour::along_path(0.0)), (knight, Colour::WHITE)])
}

fn render(side: u32, shapes: &[(BezPath, Colour)]) -> Vec<u8> {
    let Some(mut pixmap) = Pixmap::new(side, side) else { return Vec::new() };
    for (shape, colour) in shapes {
        if let Some(path) = skia_path(Affine::scale(side.into()) * shape) {
            pixmap.fill_path(&path, &paint(*colour), FillRule::EvenOdd, Transform::identity(), None);
        }
    }
    pixmap.take()
}

pub fn paint(Colour([red, green, blue]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

pub fn skia_path(elements: impl IntoIterator<Item = PathEl>) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    for element in elements {
        match element {
            PathEl::MoveTo(p) => path.move_to(p.x as f32, p.y as f32),
            PathEl::LineTo(p) => path.line_to(p.x as f32, p.y as f32),
            PathEl::QuadTo(a, p) => path.quad_to(a.x as f32, a.y as f32, p.x as f32, p.y as f32),
            PathEl::CurveTo(a, b, p) => {
                path.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, p.x as f32, p.y as f32)
            }
            PathEl::ClosePath => path.close(),
        }
    }
    path.finish()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_asset_gives_a_knight_that_fills_most_of_its_square() {
        let bounds = outline().bounding_box();
        assert!((0.6..1.0).contains(&bounds.width()) && (0.8..1.0).contains(&bounds.height()), "{bounds:?}");
    }
}
