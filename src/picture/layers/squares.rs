//! The squares themselves, as one bitmap with a pixel for each, or for a sample of them.

use std::ops::Range;

use super::{Detail, SMALLEST_MARKED_CELL};
use crate::board::Square;
use crate::picture::{Bitmap, Canvas, Colour, Emphasis, Palette, Pen, Point, Scene, Tiling, View};
use crate::solve::Tile;
use crate::tour::Trail;

/// The most squares that are looked at along each side.
const MOST_SAMPLES: usize = 320;

pub(super) fn draw(scene: &Scene, view: &View, detail: Detail, palette: &Palette, canvas: &mut impl Canvas) {
    let visible = view.visible();
    let rows = samples(&visible.rows);
    let cols = samples(&visible.cols);
    let is_sampled = rows.len() * cols.len() < visible.count();
    let shades = Shades::new(scene, view.cell(), is_sampled, palette);
    let path = PathColours::new(scene, detail, palette);
    let tiles = TileTints::new(scene, detail, &cols);
    let parts = Colour::PARTS.map(|part| palette.mark(part));

    let mut pixels = Vec::with_capacity(rows.len() * cols.len());
    let mut numbers = Vec::new();
    for &row in &rows {
        let row_start = pixels.len();
        let tile_row = scene.tiling.map(|tiling| tiling.plan.tile_at(Square::new(row, 0)).down);
        // Look the numbers up in a separate loop, so that the processor can overlap their cache misses.
        numbers.clear();
        numbers.extend(cols.iter().map(|&col| path.trail?.number(Square::new(row, col))));

        pixels.extend(cols.iter().enumerate().map(|(sample, &col)| {
            let square = Square::new(row, col);
            if path.shows_parts
                && let Some(part) = scene.part(square)
            {
                return parts[part];
            }
            if let Some(number) = numbers[sample] {
                return path.colour(number);
            }
            let shade = shades.of(scene, square);
            if let Some(overlay) = &scene.overlay
                && let Some((colour, share)) = overlay.tint(square)
            {
                return shade.mix(palette.mark(colour), share);
            }
            tiles.tinted(shade, tile_row, sample, palette)
        }));

        for hole in scene.board.holes_in_row(row, visible.cols.clone()) {
            if let Ok(sample) = cols.binary_search(&hole.col()) {
                pixels[row_start + sample] = palette.hole;
            }
        }
    }
    let bitmap = Bitmap { width: cols.len(), height: rows.len(), pixels };
    canvas.bitmap(view.rect_of_range(&visible.rows, &visible.cols), bitmap);
    if scene.is_path_faded() && view.cell() >= SMALLEST_MARKED_CELL {
        draw_grid(view, palette, canvas);
    }
}

/// Lines between the squares, where an overlay has replaced their two colours.
fn draw_grid(view: &View, palette: &Palette, canvas: &mut impl Canvas) {
    let pen = Pen::solid((view.cell() * 0.03).max(1.0), palette.mark(Colour::WHITE));
    let shown = view.shown();
    for row in view.visible().rows.skip(1) {
        let y = view.rect(Square::new(row, 0)).y0;
        canvas.line(Point::new(shown.x0, y), Point::new(shown.x1, y), pen);
    }
    for col in view.visible().cols.skip(1) {
        let x = view.rect(Square::new(0, col)).x0;
        canvas.line(Point::new(x, shown.y0), Point::new(x, shown.y1), pen);
    }
}

/// All of a range, or else the middles of [`MOST_SAMPLES`] equal parts of it.
fn samples(range: &Range<u16>) -> Vec<u16> {
    let count = range.len().min(MOST_SAMPLES);
    let middle_of = |part: usize| (2 * part + 1) * range.len() / (2 * count);
    (0..count).map(|part| range.start + middle_of(part) as u16).collect()
}

/// The colours of bare squares: dark, then light.
struct Shades {
    plain: [Colour; 2],
    emphasised: [Colour; 2],
}

impl Shades {
    fn new(scene: &Scene, cell: f64, is_sampled: bool, palette: &Palette) -> Self {
        // A chequer pattern too fine to see would flicker, so both colours become their average.
        let blend = if cell < 3.0 || is_sampled { 0.5 } else { 0.0 };
        let dark = palette.dark_square.mix(palette.light_square, blend);
        let light = palette.light_square.mix(palette.dark_square, blend);

        let emphasis =
            if matches!(scene.emphasis, Emphasis::Unvisited) { Colour::AMBER } else { Colour::ALARM };
        // Small squares get no frame, so their colour is stronger.
        let share = if cell < SMALLEST_MARKED_CELL { 0.5 } else { 0.2 };
        Self { plain: [dark, light], emphasised: [dark.mix(emphasis, share), light.mix(emphasis, share)] }
    }

    #[inline]
    fn of(&self, scene: &Scene, square: Square) -> Colour {
        let pair = if scene.is_emphasised(square) { &self.emphasised } else { &self.plain };
        pair[usize::from(square.is_light())]
    }
}

/// The colours of visited squares, when they are too small for lines. With larger squares, `trail` is `None`.
#[derive(Default)]
struct PathColours<'a> {
    trail: Option<&'a Trail>,
    /// 256 colours, from the start of a tour to its end.
    table: Vec<Colour>,
    entries_per_square: f32,
    /// Whether each part of a symmetric tour has one colour instead.
    shows_parts: bool,
}

impl<'a> PathColours<'a> {
    fn new(scene: &Scene<'a>, detail: Detail, palette: &Palette) -> Self {
        if detail != Detail::Colours || !scene.has_path() || scene.is_path_faded() {
            return Self::default();
        }
        let colour = |entry: u8| {
            if scene.in_ink {
                Colour::WHITE.mix(Colour::INK, 0.15 + f32::from(entry) / 320.0)
            } else {
                palette.mark(Colour::along_path(f32::from(entry) / 255.0))
            }
        };
        Self {
            trail: scene.trail,
            table: (0..=255).map(colour).collect(),
            entries_per_square: 255.0 / scene.board.square_count().max(1) as f32,
            shows_parts: scene.rotation.is_some() && !scene.in_ink,
        }
    }

    #[inline]
    fn colour(&self, number: usize) -> Colour {
        let entry = (number as f32 * self.entries_per_square) as u8;
        self.table[usize::from(entry)]
    }
}

/// The tints of divide and conquer's tiles.
/// Finding each square's tile would be slow, so that is done once for each row and each column.
struct TileTints<'a> {
    tiling: Option<Tiling<'a>>,
    /// For each sampled column, the column of tiles that it lies in.
    tile_cols: Vec<usize>,
    share: f32,
}

impl<'a> TileTints<'a> {
    fn new(scene: &Scene<'a>, detail: Detail, cols: &[u16]) -> Self {
        let mut tile_cols = Vec::new();
        if let Some(tiling) = scene.tiling {
            for &col in cols {
                tile_cols.push(tiling.plan.tile_at(Square::new(0, col)).across);
            }
        }
        let share = match detail {
            Detail::Colours if scene.has_path() => 0.2,
            Detail::Colours => 0.8,
            Detail::Lines | Detail::Numbers => 0.07,
        };
        Self { tiling: scene.tiling, tile_cols, share }
    }

    #[inline]
    fn tinted(&self, shade: Colour, tile_row: Option<usize>, sample: usize, palette: &Palette) -> Colour {
        if let Some(down) = tile_row
            && let Some(tiling) = &self.tiling
            && let Some(colour) = tiling.colour(Tile { down, across: self.tile_cols[sample] })
        {
            return shade.mix(palette.mark(colour), self.share);
        }
        shade
    }
}
