//! A tour as SVG or PNG, drawn from the window's own scene.

use std::io::{self, Write};

use super::Options;
use crate::file::Document;
use crate::picture::{self, Canvas, Colour, Palette, Point, RasterCanvas, Rect, Scene, SvgCanvas, Text};
use crate::tour::Trail;
use crate::words::{sentence, shortened};

/// A document laid out on a page.
pub struct Page<'a> {
    document: &'a Document,
    options: Options,
    pub width: u32,
    pub height: u32,
    /// The size of the coordinates, which everything round the board is measured in.
    unit: f64,
}

impl<'a> Page<'a> {
    /// The longer side is as asked, and the other follows the board's shape.
    pub fn new(document: &'a Document, options: Options) -> Self {
        let size = document.tour.board().size();
        let rows = f64::from(size.rows());
        let cols = f64::from(size.cols());
        let longer_side = f64::from(options.pixels);
        let unit = longer_side / 45.0;

        let rank_digits = f64::from(size.rows().ilog10() + 1);
        let margins_across = unit * (3.4 + 0.65 * rank_digits);
        let margins_down = if document.title.is_empty() { unit * 3.4 } else { unit * 6.0 };
        let widest = (longer_side - margins_across) / cols;
        let tallest = (longer_side - margins_down) / rows;
        let cell = widest.min(tallest);

        let shortest_side = longer_side / 5.0;
        let width = (cell * cols + margins_across).max(shortest_side);
        let height = (cell * rows + margins_down).max(shortest_side);
        Self { document, options, width: width.round() as u32, height: height.round() as u32, unit }
    }

    fn draw(&self, trail: &Trail, canvas: &mut impl Canvas) {
        let palette = if self.options.print { &Palette::PRINT } else { &Palette::LIGHT };
        let unit = self.unit;
        let page = Rect::new(0.0, 0.0, self.width.into(), self.height.into());
        canvas.rect(page, 0.0, palette.backdrop);

        let title = shortened(&self.document.title, 100).replace(char::is_control, " ");
        let mut top = 1.2 * unit;
        if !title.is_empty() {
            let largest_that_fits = 1.4 * page.width() / title.chars().count() as f64;
            let size = (1.5 * unit).min(largest_that_fits);
            canvas.text(Point::new(page.center().x, 2.0 * unit), Text::strong(&title, size, palette.text));
            top += 2.6 * unit;
        }

        let mut scene = Scene::new(self.document.tour.board(), Some(trail));
        scene.notation = self.options.notation;
        scene.in_ink = self.options.print;
        let area = Rect::new(0.6 * unit, top, page.x1 - 1.8 * unit, page.y1 - 0.2 * unit);
        let view = scene.fit(area, unit);
        scene.draw(&view, palette, canvas);
    }

    /// The page with this much of the path on it, row by row.
    pub fn pixels(&self, trail: &Trail) -> Vec<Colour> {
        let Some(mut canvas) = RasterCanvas::new(self.width, self.height) else { return Vec::new() };
        self.draw(trail, &mut canvas);
        canvas.colours().collect()
    }
}

pub fn write_svg(
    document: &Document,
    trail: &Trail,
    options: Options,
    out: &mut dyn Write,
) -> io::Result<()> {
    let page = Page::new(document, options);
    let description = document.tour.description().written_in(options.notation);
    let title = if document.title.is_empty() { sentence(description) } else { document.title.clone() };
    let mut canvas = SvgCanvas::new(page.width, page.height, &title);
    page.draw(trail, &mut canvas);
    out.write_all(canvas.finish().as_bytes())
}

pub fn write_png(
    document: &Document,
    trail: &Trail,
    options: Options,
    out: &mut dyn Write,
) -> io::Result<()> {
    let page = Page::new(document, options);
    let rgb: Vec<u8> = page.pixels(trail).into_iter().flat_map(|pixel| pixel.0).collect();
    picture::write_png(page.width, page.height, &rgb, out)
}
