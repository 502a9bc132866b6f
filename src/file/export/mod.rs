//! The formats that a tour can be written in, with progress and a way to stop.

mod csv;
mod pictures;
mod report;
mod texts;
mod worksheet;

use std::io::{self, Write};
use std::path::Path;

use clap::ValueEnum;

use self::csv::BYTE_ORDER_MARK;
pub use self::csv::{Field, Records, write_csv_row};
pub use self::pictures::{Animation, draw, write_pdf};
pub use self::report::report_pages;
pub use self::texts::{JsonPath, Summary, write_json};
pub use self::worksheet::{Exercise, PuzzleSeries, Worksheet};
use super::disk::{MAX_FREE_TEXT, is_within};
use super::{Document, write_atomically};
use crate::board::Notation;
use crate::picture::{Drawing, Look, Medium, PosterPalette};
use crate::stop::{Stopped, Watch};
use crate::tour::{Tour, Trail};

/// The details of writing. Each format takes those that concern it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// How moves are numbered and squares are named. RON and JSON do not vary.
    pub notation: Notation,
    /// What a picture has to fit.
    pub medium: Medium,
    /// Black on white.
    pub print: bool,
    pub look: Look,
    pub palette: PosterPalette,
}

impl Options {
    /// The sizes that a picture may have.
    pub const PIXELS: std::ops::RangeInclusive<i64> = 100..=4096;
    pub const USUAL_PIXELS: u16 = 1024;
}

impl Default for Options {
    fn default() -> Self {
        Self {
            notation: Notation::default(),
            medium: Medium::Pixels(Self::USUAL_PIXELS),
            print: false,
            look: Look::default(),
            palette: PosterPalette::default(),
        }
    }
}

/// A way of writing a tour down. The comment on each is also its help on the command line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The board, with each square's move number.
    Grid,
    /// The squares in order, by name.
    Moves,
    /// For other programs.
    Json,
    /// The grid, for spreadsheets.
    Csv,
    /// This program's own files.
    Ron,
    /// A picture that can be scaled.
    Svg,
    /// A picture.
    Png,
    /// A picture on paper.
    Pdf,
    /// The tour being drawn.
    Gif,
    /// Nothing but the summary.
    None,
}

impl Format {
    /// The format whose name is a file name's extension, in either case.
    pub fn of_path(path: &Path) -> Option<Self> {
        let format = Self::from_str(path.extension()?.to_str()?, true).ok()?;
        if format == Self::None { None } else { Some(format) }
    }

    /// The word for the format.
    pub fn name(self) -> &'static str {
        match self {
            Self::Grid => "grid",
            Self::Moves => "moves",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Ron => "ron",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Pdf => "pdf",
            Self::Gif => "gif",
            Self::None => "none",
        }
    }

    /// The extension to suggest for a file.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Grid | Self::Moves | Self::None => "txt",
            Self::Json | Self::Csv | Self::Ron | Self::Svg | Self::Png | Self::Pdf | Self::Gif => self.name(),
        }
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Pdf | Self::Gif)
    }

    /// Writes a drawing as SVG or PDF if this is one of those, and otherwise as PNG.
    pub fn write_drawing(
        self,
        drawing: &Drawing,
        out: &mut dyn Write,
        watch: &mut impl Watch,
    ) -> io::Result<()> {
        match self {
            Self::Svg => out.write_all(drawing.svg.as_bytes()),
            Self::Pdf => write_pdf(std::slice::from_ref(drawing), out, watch),
            _ => pictures::write_png(drawing, out),
        }
    }

    /// Makes a file of this format from what `write` gives, all or nothing.
    pub fn write_file(
        self,
        path: &Path,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.is_picture() {
            // Drawing can take long, and a program that is killed meanwhile should leave no file behind.
            let mut picture = Vec::new();
            write(&mut picture)?;
            return write_atomically(path, |out| out.write_all(&picture));
        }
        write_atomically(path, |out| {
            if self == Self::Csv {
                out.write_all(BYTE_ORDER_MARK.as_bytes())?;
            }
            write(out)
        })
    }

    /// Fails if a file of the document in this format would be too large for the reader.
    /// RON checks that as it is written, and pictures are never read.
    pub fn check_length(
        self,
        document: &Document,
        options: Options,
        watch: &mut impl Watch,
    ) -> io::Result<()> {
        /// For a byte-order mark, or what JSON says about a search.
        const SPARE_BYTES: usize = 4096;
        let is_free_text = matches!(self, Self::Grid | Self::Moves | Self::Json | Self::Csv);
        let write = |out: &mut dyn Write| self.write(document, options, out, watch);
        if !is_free_text || is_within(MAX_FREE_TEXT - SPARE_BYTES, write)? {
            return Ok(());
        }
        let limit = MAX_FREE_TEXT >> 20;
        Err(io::Error::other(format!(
            "in this format the tour takes over {limit} MiB, so it could not be opened again; \
             save it as RON, which holds a tour of any size"
        )))
    }

    /// Writes a document, tells `watch` how far that is, and fails if it is stopped.
    pub fn write(
        self,
        document: &Document,
        options: Options,
        out: &mut dyn Write,
        watch: &mut impl Watch,
    ) -> io::Result<()> {
        let tour = &document.tour;
        let mut out = Watched { inner: out, watch, written: 0, expected: self.expected_bytes(tour) };
        match self {
            Self::Grid => texts::write_grid(document, &out.trail_of(tour)?, options.notation, &mut out)?,
            Self::Csv => texts::write_csv_grid(document, &out.trail_of(tour)?, options.notation, &mut out)?,
            Self::Moves => texts::write_moves(tour, options.notation, &mut out)?,
            Self::Json => write_json(tour, None, document.puzzle.as_deref(), &mut out)?,
            Self::Ron => document.write_ron(&mut out)?,
            Self::Svg | Self::Png | Self::Pdf => {
                let drawing = draw(document, &out.trail_of(tour)?, options);
                self.write_drawing(&drawing, out.inner, out.watch)?;
            }
            Self::Gif => {
                let trail = out.trail_of(tour)?;
                let animation = Animation::of_tour(document, trail, options, out.watch).map_err(stopped)?;
                // An animation reports its progress by frames, not by bytes.
                animation.write_gif(out.inner, out.watch)?;
            }
            Self::None => {}
        }
        watch.check().map_err(stopped)
    }

    /// A rough size of the file, for the progress bar.
    fn expected_bytes(self, tour: &Tour) -> usize {
        let area = tour.board().size().area();
        if self == Self::Ron {
            return area;
        }
        let digits = area.ilog10() as usize + 1;
        area * (digits + 1)
    }
}

/// How many bytes are written between two reports.
const REPORT_EVERY: usize = 1 << 16;

/// The error that ends a write which was stopped.
fn stopped(_: Stopped) -> io::Error {
    io::Error::other("it was stopped")
}

/// A writer that fails once it is stopped, so that a half-written file never replaces the old one.
struct Watched<'a, W> {
    inner: &'a mut dyn Write,
    watch: &'a mut W,
    written: usize,
    expected: usize,
}

impl<W: Watch> Watched<'_, W> {
    /// The tour written on its board, under the same watch. That takes a while for a huge tour.
    fn trail_of(&mut self, tour: &Tour) -> io::Result<Trail> {
        Trail::of(tour, self.watch).map_err(stopped)
    }
}

impl<W: Watch> Write for Watched<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let reports_before = self.written / REPORT_EVERY;
        self.written += bytes.len();
        if self.written / REPORT_EVERY > reports_before {
            let total = self.expected.max(self.written);
            self.watch.progress(self.written as f32 / total as f32).map_err(stopped)?;
        }
        self.inner.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}
