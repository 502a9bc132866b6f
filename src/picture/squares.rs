//! The squares themselves, as one bitmap with a pixel for each, or for a sample of them.

use std::ops::Range;

use super::{Bitmap, Canvas, Colour, Detail, Emphasis, Palette, Scene, View};
use crate::board::Square;

/// The most squares that are looked at along each side.
const MOST_SAMPLES: usize = 500;

pub fn draw(scene: &Scene, view: &View, detail: Detail, palette: &Palette, canvas: &mut impl Canvas) {
    let visible = view.visible();
    let (rows, cols) = (samples(&visible.rows), samples(&visible.cols));
    // Squares too small to tell apart would only shimmer.
    let blend = if view.cell() < 3.0 || rows.len() * cols.len() < visible.count() { 0.5 } else { 0.0 };
    let shades = [
        palette.dark_square.mix(palette.light_square, blend),
        palette.light_square.mix(palette.dark_square, blend),
    ];
    let emphasis = if matches!(scene.emphasis, Emphasis::Unvisited) { Colour::AMBER } else { Colour::ALARM };
    let emphasised = shades.map(|shade| shade.mix(emphasis, 0.45));
    let trail = scene.trail.filter(|trail| detail == Detail::Colours && trail.len() > 0);
    let path_colours: Vec<Colour> =
        trail.iter().flat_map(|_| 0..=255).map(|i| Colour::along_path(i as f32 / 255.0)).collect();
    let per_square = 255.0 / scene.board.square_count().max(1) as f32;

    let mut pixels = Vec::with_capacity(rows.len() * cols.len());
    for &row in &rows {
        let first = pixels.len();
        pixels.extend(cols.iter().map(|&col| {
            let square = Square::new(row, col);
            match trail.and_then(|trail| trail.number(square)) {
                Some(number) => path_colours[(number as f32 * per_square) as u8 as usize],
                None if scene.is_emphasised(square) => emphasised[usize::from(square.is_light())],
                None => shades[usize::from(square.is_light())],
            }
        }));
        for hole in scene.board.holes_in_row(row, visible.cols.clone()) {
            if let Ok(sample) = cols.binary_search(&hole.col()) {
                pixels[first + sample] = palette.backdrop;
            }
        }
    }
    let bitmap = Bitmap { width: cols.len(), height: rows.len(), pixels };
    canvas.bitmap(view.canvas_from_block(&visible.rows, &visible.cols), bitmap);
}

/// All of a range, or evenly spread members of it.
fn samples(range: &Range<u16>) -> Vec<u16> {
    let count = range.len().min(MOST_SAMPLES);
    (0..count).map(|sample| range.start + ((2 * sample + 1) * range.len() / (2 * count)) as u16).collect()
}
