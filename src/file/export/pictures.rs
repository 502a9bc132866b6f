//! A tour as a picture, drawn from the window's own scene, and drawings in a row as an animated GIF.
//!
//! Each frame holds only the pixels that change, and all share one colour table, so nothing flickers.

use std::cmp::Reverse;
use std::io::{self, Write};

use foldhash::HashMap;

use super::{Options, stopped};
use crate::board::Notation;
use crate::file::Document;
use crate::picture::{Colour, Drawing, Filling, Page, PdfWriter, Scene};
use crate::puzzle::Puzzle;
use crate::stop::{Stopped, Watch};
use crate::tour::{Shape, Tour, Trail};
use crate::words::sentence;

/// The document's board under its title, with as much of the path as `trail` shows.
pub fn draw(document: &Document, trail: &Trail, options: Options) -> Drawing {
    let mut scene = Scene::new(document.tour.board(), Some(trail));
    scene.notation = options.notation;
    scene.look = options.look;
    scene.rotation = document.rotation();
    let is_art = scene.is_art();
    scene.puzzle = document.puzzle.as_deref();
    let progress = &document.progress;
    if let Some(puzzle) = scene.puzzle
        && !progress.entries.is_empty()
        && !document.tour.is_complete()
    {
        let entries = progress.entries_with(puzzle, &document.tour);
        scene.filling = Some(Filling::of(puzzle, &entries, progress.is_setting));
        scene.trail = None;
    }
    let mut page = Page {
        title: document.title.clone(),
        description: sentence(document.tour.description().written_in(options.notation)),
        boards: vec![(String::new(), scene)],
        poster_palette: options.palette,
        ..Page::default()
    };
    if let Some(puzzle) = &document.puzzle {
        if page.title.is_empty() {
            page.title = puzzle.title();
        }
        page.caption = puzzle_caption(puzzle, &document.tour, options.notation);
    }
    if is_art && document.tour.is_complete() {
        page.caption = document.tour.caption(Shape::of(&document.tour));
    }
    let size = page.size(options.medium);
    page.draw(size, options.print)
}

/// What to do, unless it has been done.
fn puzzle_caption(puzzle: &Puzzle, path: &Tour, notation: Notation) -> String {
    if path.is_complete() {
        return "Solution. The framed numbers were given.".to_owned();
    }
    instruction(puzzle, notation)
}

/// What a puzzle asks for.
pub(super) fn instruction(puzzle: &Puzzle, notation: Notation) -> String {
    let first = notation.number(1);
    let last = notation.number(puzzle.last_number());
    format!("Fill in {first} to {last}, so that each number is a knight's move from the one before.")
}

/// Writes a page for each drawing, tells `watch` how far that is, and fails if it is stopped.
pub fn write_pdf(pages: &[Drawing], out: &mut dyn Write, watch: &mut impl Watch) -> io::Result<()> {
    let mut pdf = PdfWriter::new();
    for (index, page) in pages.iter().enumerate() {
        watch.progress(index as f32 / pages.len() as f32).map_err(stopped)?;
        pdf.add_page(page)?;
    }
    out.write_all(&pdf.finish())
}

pub(super) fn write_png(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    let pixels = drawing.to_bitmap(1.0)?.pixels;
    let rgb: Vec<[u8; 3]> = pixels.into_iter().map(|pixel| pixel.0).collect();
    let mut encoder = png::Encoder::new(out, drawing.width, drawing.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(png_error)?;
    writer.write_image_data(rgb.as_flattened()).map_err(png_error)?;
    writer.finish().map_err(png_error)
}

/// Keeps the kind of a failed write, so that a closed pipe can be told from a full disk.
fn png_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}

/// A longer tour shows several moves in each frame.
const MOST_TOUR_FRAMES: usize = 100;
/// In hundredths of a second.
const TOUR_FRAME_TIME: u16 = 14;
const LAST_FRAME_TIME: u16 = 300;
/// The colours are chosen from about this many frames.
const FRAMES_SAMPLED: usize = 4;
/// The entry of the colour table that leaves a pixel as it was.
const TRANSPARENT: u8 = 255;

/// Drawings of one size, to be shown in turn.
pub struct Animation {
    pub frames: Vec<Drawing>,
    /// In hundredths of a second. The last frame stays longer.
    pub frame_time: u16,
}

impl Animation {
    /// A tour being drawn: evenly spaced beginnings of it, and then the whole.
    pub(super) fn of_tour(
        document: &Document,
        mut trail: Trail,
        options: Options,
        watch: &mut impl Watch,
    ) -> Result<Self, Stopped> {
        let tour = &document.tour;
        // The parts of a symmetric tour grow together.
        let drawn =
            document.rotation().map_or(tour.len(), |rotation| tour.squares_that_determine(rotation) + 1);
        let moves_per_frame = drawn.div_ceil(MOST_TOUR_FRAMES).max(1);
        let mut frames = Vec::new();
        for (len, head) in (1..drawn).zip(tour.squares()).step_by(moves_per_frame) {
            watch.check()?;
            trail.reveal(len, head);
            frames.push(draw(document, &trail, options));
        }
        trail.reveal(tour.len(), tour.end().unwrap_or_default());
        frames.push(draw(document, &trail, options));
        Ok(Self { frames, frame_time: TOUR_FRAME_TIME })
    }

    /// Writes a GIF, tells `watch` how far that is, and fails if it is stopped.
    pub fn write_gif(&self, out: &mut dyn Write, watch: &mut impl Watch) -> io::Result<()> {
        let Some(last) = self.frames.last() else { return Err(io::Error::other("there is nothing to show")) };
        let width = last.width as u16;
        let height = last.height as u16;
        let mut histogram = Histogram::default();
        for drawing in self.frames.iter().rev().step_by(self.frames.len().div_ceil(FRAMES_SAMPLED)) {
            watch.check().map_err(stopped)?;
            count_colours(&drawing.to_bitmap(1.0)?.pixels, &mut histogram);
        }
        let mut colours = ColourTable::of_commonest(histogram);

        let mut encoder = gif::Encoder::new(out, width, height, &colours.bytes()).map_err(gif_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(gif_error)?;
        let mut shown = Vec::new();
        for (number, drawing) in (1..).zip(&self.frames) {
            watch.progress(number as f32 / self.frames.len() as f32).map_err(stopped)?;
            let pixels = drawing.to_bitmap(1.0)?.pixels;
            let changes = colours.changes(&shown, &pixels);
            let mut frame = gif::Frame::from_indexed_pixels(width, height, changes, Some(TRANSPARENT));
            frame.delay = if number == self.frames.len() { LAST_FRAME_TIME } else { self.frame_time };
            frame.dispose = gif::DisposalMethod::Keep;
            encoder.write_frame(&frame).map_err(gif_error)?;
            shown = pixels;
        }
        encoder.into_inner().map_err(gif_error)?;
        Ok(())
    }
}

/// For each group of similar colours, how many pixels it has, and the first of its colours.
type Histogram = HashMap<[u8; 3], (usize, Colour)>;

fn count_colours(pixels: &[Colour], histogram: &mut Histogram) {
    for same in pixels.chunk_by(|one, next| one == next) {
        // Colours that are nearly the same count as one, which leaves room for the shades along edges.
        let group = same[0].0.map(|channel| channel / 6);
        let (count, _) = histogram.entry(group).or_insert((0, same[0]));
        *count += same.len();
    }
}

/// The up to 255 colours of a GIF.
struct ColourTable {
    colours: Vec<Colour>,
    /// The nearest entry to each colour that has been looked up.
    nearest: HashMap<Colour, u8>,
}

impl ColourTable {
    fn of_commonest(histogram: Histogram) -> Self {
        let mut groups: Vec<(usize, Colour)> = histogram.into_values().collect();
        groups.sort_unstable_by_key(|&(count, colour)| (Reverse(count), colour.0));
        groups.truncate(TRANSPARENT.into());
        let colours = groups.into_iter().map(|(_, colour)| colour).collect();
        Self { colours, nearest: HashMap::default() }
    }

    /// Red, green and blue for all 256 entries.
    fn bytes(&self) -> Vec<u8> {
        let mut bytes: Vec<u8> = self.colours.iter().flat_map(|colour| colour.0).collect();
        bytes.resize(3 * 256, 0);
        bytes
    }

    /// An entry for each of `pixels`, which is transparent where `shown` has that pixel already.
    fn changes(&mut self, shown: &[Colour], pixels: &[Colour]) -> Vec<u8> {
        let mut entries = vec![TRANSPARENT; pixels.len()];
        for (index, pixel) in pixels.iter().enumerate() {
            if shown.get(index) != Some(pixel) {
                entries[index] = self.nearest_entry(*pixel);
            }
        }
        entries
    }

    fn nearest_entry(&mut self, colour: Colour) -> u8 {
        let search = || {
            let entries = 0..self.colours.len();
            let nearest = entries.min_by_key(|&entry| squared_distance(self.colours[entry], colour));
            nearest.unwrap_or(0) as u8
        };
        *self.nearest.entry(colour).or_insert_with(search)
    }
}

fn squared_distance(one: Colour, other: Colour) -> u32 {
    let differences = (0..3).map(|channel| one.0[channel].abs_diff(other.0[channel]));
    differences.map(|difference| u32::from(difference).pow(2)).sum()
}

fn gif_error(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
