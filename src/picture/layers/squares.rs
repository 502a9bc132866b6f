//! The squares themselves, as one bitmap with a pixel for each, or for a sample of them.

use std::ops::Range;

use crate::board::Square;
use crate::picture::{Bitmap, Canvas, Colour, Detail, Emphasis, Palette, Scene, View};
use crate::solve::Tile;

/// The most squares that are looked at along each side.
const MOST_SAMPLES: usize = 320;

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
    let emphasised = shades.map(|shade| shade.mix(emphasis, if view.cell() < 14.0 { 0.5 } else { 0.2 }));
    let trail = scene.trail.filter(|trail| detail == Detail::Colours && trail.len() > 0);
    let path_colours: Vec<Colour> = trail
        .iter()
        .flat_map(|_| 0..=255)
        .map(|i| {
            if scene.in_ink {
                Colour::WHITE.mix(Colour::INK, 0.15 + i as f32 / 320.0)
            } else {
                Colour::along_path(i as f32 / 255.0)
            }
        })
        .collect();
    let per_square = 255.0 / scene.board.square_count().max(1) as f32;

    // Looking up each square's tile would be slow, so each column's band is looked up once.
    let bands: Vec<usize> = scene
        .tiling
        .iter()
        .flat_map(|tiling| cols.iter().map(|&col| tiling.plan.tile_at(Square::new(0, col)).across))
        .collect();
    let tile_strength = match (detail, scene.has_path()) {
        (Detail::Colours, false) => 0.8,
        (Detail::Colours, true) => 0.2,
        _ => 0.07,
    };

    let mut pixels = Vec::with_capacity(rows.len() * cols.len());
    let mut numbers = Vec::new();
    for &row in &rows {
        let first = pixels.len();
        let tiling = scene.tiling.map(|tiling| (tiling, tiling.plan.tile_at(Square::new(row, 0)).down));
        // Fetched in a loop of their own, the numbers of a huge board arrive from memory together.
        numbers.clear();
        numbers.extend(cols.iter().map(|&col| trail.and_then(|trail| trail.number(Square::new(row, col)))));
        pixels.extend(cols.iter().enumerate().map(|(sample, &col)| {
            if let Some(number) = numbers[sample] {
                return path_colours[(number as f32 * per_square) as u8 as usize];
            }
            let square = Square::new(row, col);
            let shade =
                if scene.is_emphasised(square) { emphasised } else { shades }[usize::from(square.is_light())];
            let tile =
                || tiling.and_then(|(tiling, down)| tiling.colour(Tile { down, across: bands[sample] }));
            let tint = scene.overlay.as_ref().and_then(|overlay| overlay.tint(square));
            tint.or_else(|| Some((tile()?, tile_strength)))
                .map_or(shade, |(colour, share)| shade.mix(colour, share))
        }));
        for hole in scene.board.holes_in_row(row, visible.cols.clone()) {
            if let Ok(sample) = cols.binary_search(&hole.col()) {
                pixels[first + sample] = palette.hole;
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
