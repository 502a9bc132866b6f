//! A tour as a picture, drawn from the window's own scene.

use std::io::{self, Write};

use super::Options;
use crate::board::Notation;
use crate::file::Document;
use crate::picture::{Drawing, Page, Scene};
use crate::puzzle::Puzzle;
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
    let mut page = Page {
        title: document.title.clone(),
        description: sentence(document.tour.description().written_in(options.notation)),
        boards: vec![(String::new(), scene)],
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
    let size = page.size(options.pixels);
    page.draw(size, options.print)
}

/// What to do, unless it has been done.
fn puzzle_caption(puzzle: &Puzzle, path: &Tour, notation: Notation) -> String {
    if path.is_complete() {
        return "Solution. The framed numbers were given.".to_owned();
    }
    let first = notation.number(1);
    let last = notation.number(puzzle.last_number());
    format!("Fill in {first} to {last}, so that each number is a knight's move from the one before.")
}

pub fn write_svg(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    out.write_all(drawing.svg.as_bytes())
}

pub fn write_png(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    let pixels = drawing.to_bitmap(1.0)?.pixels;
    let rgb: Vec<[u8; 3]> = pixels.into_iter().map(|pixel| pixel.0).collect();
    let mut encoder = png::Encoder::new(out, drawing.width, drawing.height);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header().map_err(io_error)?;
    writer.write_image_data(rgb.as_flattened()).map_err(io_error)?;
    writer.finish().map_err(io_error)
}

/// Keeps the kind of a failed write, so that a closed pipe can be told from a full disk.
fn io_error(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(error) => error,
        other => io::Error::other(other),
    }
}
