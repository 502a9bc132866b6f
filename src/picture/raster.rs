//! A canvas of pixels, which needs no display.

use std::io::{self, Write};

use kurbo::{Affine, BezPath, Circle, Line, PathEl, Shape};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{
    FillRule, IntSize, Mask, Paint, PathBuilder, Pixmap, PixmapPaint, Stroke, StrokeDash, Transform,
};

use super::{
    Bitmap, Canvas, Colour, Pen, Point, REGULAR_FONT, Rect, STRONG_FONT, Text, knight, system_fonts,
};

/// Pixels, clear until painted.
pub struct RasterCanvas {
    pixels: Pixmap,
    clip: Option<Mask>,
}

impl RasterCanvas {
    /// `None` if a side is 0.
    pub fn new(width: u32, height: u32) -> Option<Self> {
        Some(Self { pixels: Pixmap::new(width, height)?, clip: None })
    }

    /// Red, green, blue and alpha, premultiplied.
    pub fn into_rgba(self) -> Vec<u8> {
        self.pixels.take()
    }

    /// The pixels, row by row.
    pub fn colours(&self) -> impl Iterator<Item = Colour> + '_ {
        self.pixels.pixels().iter().map(|pixel| Colour([pixel.red(), pixel.green(), pixel.blue()]))
    }

    fn fill(&mut self, shape: impl Shape, rule: FillRule, colour: Colour) {
        if let Some(path) = skia_path(shape.path_elements(0.05)) {
            self.pixels.fill_path(&path, &paint(colour), rule, Transform::identity(), self.clip.as_ref());
        }
    }
}

impl Canvas for RasterCanvas {
    fn clip(&mut self, rect: Rect) {
        self.clip = Mask::new(self.pixels.width(), self.pixels.height());
        if let Some(mask) = &mut self.clip
            && let Some(path) = skia_path(rect.path_elements(1.0))
        {
            mask.fill_path(&path, FillRule::Winding, false, Transform::identity());
        }
    }

    fn bitmap(&mut self, rect: Rect, bitmap: Bitmap) {
        let Some(size) = IntSize::from_wh(bitmap.width as u32, bitmap.height as u32) else { return };
        let opaque = |&Colour([red, green, blue]): &Colour| [red, green, blue, 255];
        let rgba = bitmap.pixels.iter().flat_map(opaque).collect();
        let Some(image) = Pixmap::from_vec(rgba, size) else { return };
        let across = (rect.width() / bitmap.width as f64) as f32;
        let down = (rect.height() / bitmap.height as f64) as f32;
        let stretch = Transform::from_row(across, 0.0, 0.0, down, rect.x0 as f32, rect.y0 as f32);
        self.pixels.draw_pixmap(0, 0, image.as_ref(), &PixmapPaint::default(), stretch, self.clip.as_ref());
    }

    fn rect(&mut self, rect: Rect, corner_radius: f64, fill: Colour) {
        self.fill(rect.to_rounded_rect(corner_radius), FillRule::Winding, fill);
    }

    fn disc(&mut self, centre: Point, radius: f64, fill: Colour) {
        self.fill(Circle::new(centre, radius), FillRule::Winding, fill);
    }

    fn polygon(&mut self, corners: &[Point], fill: Colour) {
        self.region(corners, fill);
    }

    fn region(&mut self, outline: &[Point], fill: Colour) {
        let Some((&first, others)) = outline.split_first() else { return };
        let mut path = BezPath::new();
        path.move_to(first);
        for &corner in others {
            path.line_to(corner);
        }
        self.fill(path, FillRule::EvenOdd, fill);
    }

    fn line(&mut self, from: Point, to: Point, pen: Pen) {
        let Some(path) = skia_path(Line::new(from, to).path_elements(1.0)) else { return };
        let mut stroke = Stroke { width: pen.width as f32, ..Stroke::default() };
        if pen.dashed {
            let dash = pen.dash() as f32;
            stroke.dash = StrokeDash::new(vec![dash, dash], 0.0);
        }
        self.pixels.stroke_path(
            &path,
            &paint(pen.colour),
            &stroke,
            Transform::identity(),
            self.clip.as_ref(),
        );
    }

    fn text(&mut self, centre: Point, text: Text) {
        let Some(letters) = Letters::of(text) else { return };
        let left = centre.x - f64::from(letters.advance) / 2.0;
        // In a font, y points up.
        let to_canvas = Affine::translate((left, text.baseline(centre))) * Affine::FLIP_Y;
        self.fill(to_canvas * letters.path, FillRule::Winding, text.colour);
    }

    fn knight(&mut self, centre: Point, size: f64, fill: Colour) {
        self.fill(knight::outline_at(centre, size), FillRule::EvenOdd, fill);
    }
}

impl Text<'_> {
    /// How wide the text is in our own typeface.
    pub fn width(self) -> f64 {
        Letters::of(self).map_or(0.0, |letters| letters.advance.into())
    }

    /// The same text, smaller if it would be wider than `width`.
    pub fn shrunk_to(mut self, width: f64) -> Self {
        let natural_width = self.width();
        if natural_width > width {
            self.size *= width / natural_width;
        }
        self
    }
}

/// The outlines of a line of letters.
#[derive(Default)]
struct Letters {
    path: BezPath,
    /// How far to the right the next letter starts.
    advance: f32,
}

impl Letters {
    /// A character that our font lacks comes from the system's fonts, or else is a question mark.
    fn of(text: Text) -> Option<Self> {
        let font = FontRef::new(if text.strong { STRONG_FONT } else { REGULAR_FONT }).ok()?;
        let size = Size::new(text.size as f32);
        let mut letters = Self::default();
        for character in text.text.chars() {
            if font.charmap().map(character).is_some() {
                letters.push(character, &font, size);
            } else if let Some(fallback) = system_fonts::find(character) {
                letters.push(character, &fallback.read()?, size);
            } else {
                letters.push('?', &font, size);
            }
        }
        Some(letters)
    }

    fn push(&mut self, character: char, font: &FontRef, size: Size) {
        let glyph = font.charmap().map(character).unwrap_or_default();
        if let Some(outline) = font.outline_glyphs().get(glyph) {
            // A glyph that cannot be drawn leaves a gap.
            let _ = outline.draw(size, self);
        }
        let metrics = font.glyph_metrics(size, LocationRef::default());
        self.advance += metrics.advance_width(glyph).unwrap_or(0.0);
    }
}

impl OutlinePen for Letters {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to((x + self.advance, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to((x + self.advance, y));
    }

    fn quad_to(&mut self, cx: f32, cy: f32, x: f32, y: f32) {
        self.path.quad_to((cx + self.advance, cy), (x + self.advance, y));
    }

    fn curve_to(&mut self, cx0: f32, cy0: f32, cx1: f32, cy1: f32, x: f32, y: f32) {
        self.path.curve_to((cx0 + self.advance, cy0), (cx1 + self.advance, cy1), (x + self.advance, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}

fn paint(Colour([red, green, blue]): Colour) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, 255);
    paint
}

fn skia_path(elements: impl Iterator<Item = PathEl>) -> Option<tiny_skia::Path> {
    let mut path = PathBuilder::new();
    for element in elements {
        match element {
            PathEl::MoveTo(p) => path.move_to(p.x as f32, p.y as f32),
            PathEl::LineTo(p) => path.line_to(p.x as f32, p.y as f32),
            PathEl::QuadTo(a, p) => path.quad_to(a.x as f32, a.y as f32, p.x as f32, p.y as f32),
            PathEl::CurveTo(a, b, p) => {
                path.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, p.x as f32, p.y as f32);
            }
            PathEl::ClosePath => path.close(),
        }
    }
    path.finish()
}

/// Writes rows of red, green and blue bytes as PNG.
pub fn write_png(width: u32, height: u32, rgb: &[u8], out: &mut dyn Write) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(io_error)?;
    writer.write_image_data(rgb).map_err(io_error)?;
    writer.finish().map_err(io_error)
}

/// Keeps the kind of a failed write, so that a closed pipe can be told from a full disk.
fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
