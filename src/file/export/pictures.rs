//! A tour as SVG, PNG or an animated GIF, drawn from the window's own scene.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Write};

use super::{Options, stopped};
use crate::file::Document;
use crate::picture::{Canvas, Colour, Palette, Point, RasterCanvas, Rect, Scene, SvgCanvas, Text, write_png};
use crate::stop::Watch;
use crate::tour::Trail;
use crate::words::{sentence, shortened};

/// A longer tour shows several moves in each frame.
const MOST_FRAMES: usize = 100;
/// In hundredths of a second.
const FRAME_TIME: u16 = 14;
const LAST_FRAME_TIME: u16 = 300;
const TRANSPARENT: u8 = 255;

/// A document laid out on a page.
struct Page<'a> {
    document: &'a Document,
    options: Options,
    width: u32,
    height: u32,
    /// The size of the coordinates, which everything round the board is measured in.
    unit: f64,
}

impl<'a> Page<'a> {
    /// The longer side is as asked, and the other follows the board's shape.
    fn new(document: &'a Document, options: Options) -> Self {
        let (size, long) = (document.tour.board().size(), f64::from(options.pixels));
        let unit = long / 45.0;
        let margins = (
            unit * (3.4 + 0.65 * f64::from(size.rows().ilog10() + 1)),
            unit * if document.title.is_empty() { 3.4 } else { 6.0 },
        );
        let cell =
            ((long - margins.0) / f64::from(size.cols())).min((long - margins.1) / f64::from(size.rows()));
        let side =
            |squares: u16, margin: f64| (cell * f64::from(squares) + margin).max(long / 5.0).round() as u32;
        Self {
            document,
            options,
            width: side(size.cols(), margins.0),
            height: side(size.rows(), margins.1),
            unit,
        }
    }

    fn draw(&self, trail: &Trail, canvas: &mut impl Canvas) {
        let palette = if self.options.print { &Palette::PRINT } else { &Palette::LIGHT };
        let (page, unit) = (Rect::new(0.0, 0.0, self.width.into(), self.height.into()), self.unit);
        canvas.rect(page, 0.0, palette.backdrop);
        let title = shortened(&self.document.title, 100).replace(char::is_control, " ");
        let mut top = 1.2 * unit;
        if !title.is_empty() {
            let size = (1.5 * unit).min(1.4 * page.width() / title.chars().count() as f64);
            canvas.text(Point::new(page.center().x, 2.0 * unit), Text::strong(&title, size, palette.text));
            top += 2.6 * unit;
        }
        let scene =
            Scene { in_ink: self.options.print, ..Scene::new(self.document.tour.board(), Some(trail)) };
        scene.draw(
            &scene.fit(Rect::new(0.6 * unit, top, page.x1 - 1.8 * unit, page.y1 - 0.2 * unit), unit),
            palette,
            canvas,
        );
    }

    fn pixels(&self, trail: &Trail) -> Vec<Colour> {
        let Some(mut canvas) = RasterCanvas::new(self.width, self.height) else { return Vec::new() };
        self.draw(trail, &mut canvas);
        canvas.colours().collect()
    }
}

pub fn svg(document: &Document, trail: &Trail, options: Options, out: &mut dyn Write) -> io::Result<()> {
    let page = Page::new(document, options);
    let title = if document.title.is_empty() { sentence(&document.tour) } else { document.title.clone() };
    let mut canvas = SvgCanvas::new(page.width, page.height, &title);
    page.draw(trail, &mut canvas);
    out.write_all(canvas.finish().as_bytes())
}

pub fn png(document: &Document, trail: &Trail, options: Options, out: &mut dyn Write) -> io::Result<()> {
    let page = Page::new(document, options);
    write_png(
        page.width,
        page.height,
        &page.pixels(trail).into_iter().flat_map(|pixel| pixel.0).collect::<Vec<_>>(),
        out,
    )
}

/// Each frame holds only the pixels that change, and all share one palette, so nothing flickers.
pub fn gif(
    document: &Document,
    mut trail: Trail,
    options: Options,
    out: &mut dyn Write,
    watch: &mut impl Watch,
) -> io::Result<()> {
    let (page, tour) = (Page::new(document, options), &document.tour);
    let (width, height) = (page.width as u16, page.height as u16);
    let stride = tour.len().div_ceil(MOST_FRAMES).max(1);
    let heads = (1..).zip(tour.squares()).step_by(stride).filter(|&(len, _)| len < tour.len());
    let stops: Vec<_> = heads.chain([(tour.len(), tour.end().unwrap_or_default())]).collect();

    let mut frame_at = |&(len, head): &(usize, _)| {
        trail.reveal(len, head);
        page.pixels(&trail)
    };
    let palette = commonest_colours([0, stops.len() - 1].into_iter().flat_map(|stop| frame_at(&stops[stop])));
    let distance = |one: Colour, other: Colour| {
        (0..3).map(|i| u32::from(one.0[i].abs_diff(other.0[i])).pow(2)).sum::<u32>()
    };
    let mut nearest: foldhash::HashMap<Colour, u8> = HashMap::default();
    let mut index = |colour: Colour| {
        *nearest.entry(colour).or_insert_with(|| {
            (0..palette.len()).min_by_key(|&index| distance(palette[index], colour)).unwrap_or(0) as u8
        })
    };

    let table: Vec<u8> =
        (0..256).flat_map(|index| palette.get(index).map_or([0; 3], |colour| colour.0)).collect();
    let mut encoder = gif::Encoder::new(out, width, height, &table).map_err(io_error)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
    let mut shown: Vec<Colour> = Vec::new();
    for (number, stop) in (1..).zip(&stops) {
        watch.progress(number as f32 / stops.len() as f32).map_err(stopped)?;
        let pixels = frame_at(stop);
        let changes = pixels
            .iter()
            .enumerate()
            .map(|(at, pixel)| if shown.get(at) == Some(pixel) { TRANSPARENT } else { index(*pixel) });
        let frame =
            gif::Frame::from_indexed_pixels(width, height, changes.collect::<Vec<_>>(), Some(TRANSPARENT));
        let delay = if number == stops.len() { LAST_FRAME_TIME } else { FRAME_TIME };
        encoder
            .write_frame(&gif::Frame { delay, dispose: gif::DisposalMethod::Keep, ..frame })
            .map_err(io_error)?;
        shown = pixels;
    }
    encoder.into_inner().map(drop).map_err(io_error)
}

fn commonest_colours(pixels: impl Iterator<Item = Colour>) -> Vec<Colour> {
    let mut tally: foldhash::HashMap<[u8; 3], (usize, Colour)> = HashMap::default();
    // Near twins count as one, which leaves room for the shades along edges.
    for pixel in pixels {
        tally.entry(pixel.0.map(|value| value / 6)).or_insert((0, pixel)).0 += 1;
    }
    let mut colours: Vec<(usize, Colour)> = tally.into_values().collect();
    colours.sort_unstable_by_key(|&(count, colour)| (Reverse(count), colour.0));
    colours.into_iter().map(|(_, colour)| colour).take(TRANSPARENT.into()).collect()
}

fn io_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
