//! The knight, from `assets/knight.svg`.

use kurbo::{Affine, BezPath, Point};

use super::{Canvas, Colour, SvgCanvas, raster};

const SVG: &str = include_str!("../../assets/knight.svg");

/// The knight's outline in a square of side `size`, to be filled by the even-odd rule.
pub fn outline_at(centre: Point, size: f64) -> BezPath {
    // The asset is drawn in a square of side 100.
    let centre_on_origin = Affine::translate((-50.0, -50.0));
    let resize = Affine::scale(size / 100.0);
    let put_in_place = Affine::translate(centre.to_vec2());
    put_in_place * resize * centre_on_origin * asset_outline().unwrap_or_default()
}

/// A white knight on a transparent square, as premultiplied RGBA.
pub fn knight_bitmap(side: u32) -> Vec<u8> {
    let mut canvas = SvgCanvas::new(100, 100, "");
    canvas.knight(Point::new(50.0, 50.0), 100.0, Colour::WHITE);
    raster::render(&canvas.finish(), side, side).unwrap_or_default()
}

/// The knight on its blue tile, as premultiplied RGBA.
pub fn app_icon(side: u32) -> Vec<u8> {
    raster::render(SVG, side, side).unwrap_or_default()
}

/// The `d` attribute of the asset's one path.
fn asset_outline() -> Option<BezPath> {
    let (_, rest) = SVG.split_once(" d=\"")?;
    let (data, _) = rest.split_once('"')?;
    BezPath::from_svg(data.trim()).ok()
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

    #[test]
    fn both_icons_have_a_white_knight_and_clear_corners() {
        for rgba in [knight_bitmap(32), app_icon(32)] {
            let pixel = |across: usize, down: usize| &rgba[4 * (32 * down + across)..][..4];
            assert_eq!([pixel(0, 0), pixel(18, 20)], [[0; 4], [255; 4]]);
        }
    }
}
