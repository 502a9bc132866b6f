//! The knight as pixels, for the window.

use super::{Canvas, Colour, RasterCanvas, Rect};

/// A white knight on a transparent square, as premultiplied RGBA.
pub fn knight_bitmap(side: u32) -> Vec<u8> {
    render(side, |canvas, square| canvas.knight(square.center(), square.width(), Colour::WHITE))
}

/// The knight on its blue tile, as premultiplied RGBA.
pub fn app_icon(side: u32) -> Vec<u8> {
    render(side, |canvas, square| {
        let tile = square.inset(-0.02 * square.width());
        canvas.rect(tile, 0.22 * square.width(), Colour::along_path(0.0));
        canvas.knight(square.center(), 0.78 * square.width(), Colour::WHITE);
    })
}

fn render(side: u32, draw: impl FnOnce(&mut RasterCanvas, Rect)) -> Vec<u8> {
    let Some(mut canvas) = RasterCanvas::new(side, side) else { return Vec::new() };
    draw(&mut canvas, Rect::new(0.0, 0.0, side.into(), side.into()));
    canvas.into_rgba()
}
