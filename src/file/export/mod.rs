//! The formats that a tour can be written in.

mod pictures;
mod texts;

use std::io::{self, Write};
use std::path::Path;

use clap::ValueEnum;

pub use self::texts::{Summary, write_json};
use super::Document;
use super::import::MAX_FREE_TEXT;
use crate::stop::{Stopped, Watch};
use crate::tour::Trail;

/// A way of writing a tour down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The board, with each square's move number
    Grid,
    /// The squares in order, by name
    Moves,
    /// For other programs
    Json,
    /// The grid, for spreadsheets
    Csv,
    /// This program's own files
    Ron,
    /// A picture that can be scaled
    Svg,
    /// A picture
    Png,
    /// The tour being drawn
    Gif,
    /// Nothing but the summary
    None,
}

/// The details of writing. Each format takes those that concern it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Whether a grid's first square is 0, and not 1.
    pub from_zero: bool,
    /// The longer side of a picture.
    pub pixels: u16,
    /// Black on white.
    pub print: bool,
}

impl Options {
    pub const PIXELS: std::ops::RangeInclusive<i64> = 100..=4096;
}

impl Default for Options {
    fn default() -> Self {
        Self { from_zero: false, pixels: 1024, print: false }
    }
}

impl Format {
    /// The format that a file name's extension stands for.
    pub fn of_path(path: &Path) -> Option<Self> {
        let format = Self::from_str(path.extension()?.to_str()?, true).ok();
        format.filter(|&format| format != Self::None)
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Grid | Self::Moves | Self::None => "txt",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Ron => "ron",
            Self::Svg => "svg",
            Self::Png => "png",
            Self::Gif => "gif",
        }
    }

    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png | Self::Gif)
    }

    /// A warning, if the file that was written in this format is more than the reader takes.
    pub fn remark_on(self, path: &Path) -> Option<String> {
        let is_free_text = matches!(self, Self::Grid | Self::Moves | Self::Json | Self::Csv);
        (is_free_text && path.metadata().ok()?.len() > MAX_FREE_TEXT as u64).then(|| {
            format!(
                "It is over {} MiB, so this program cannot read it back. RON has no such limit.",
                MAX_FREE_TEXT >> 20
            )
        })
    }

    /// Writes a document, tells `watch` how far that is, and fails if it is stopped.
    pub fn write(
        self,
        document: &Document,
        options: Options,
        out: &mut dyn Write,
        watch: &mut impl Watch,
    ) -> io::Result<()> {
        let (tour, area) = (&document.tour, document.tour.board().size().area());
        let needs_trail = self.is_picture() || matches!(self, Self::Grid | Self::Csv);
        let trail = needs_trail.then(|| Trail::of(tour, watch)).transpose().map_err(stopped)?;
        let bytes_a_square = if self == Self::Ron { 1 } else { area.ilog10() as usize + 2 };
        let watched = &mut Watched { out, watch, written: 0, expected: area * bytes_a_square };
        match (self, trail) {
            (Self::Grid, Some(trail)) => texts::write_grid(tour, &trail, options, ' ', watched),
            (Self::Csv, Some(trail)) => texts::write_grid(tour, &trail, options, ',', watched),
            (Self::Svg, Some(trail)) => pictures::svg(document, &trail, options, watched),
            (Self::Png, Some(trail)) => pictures::png(document, &trail, options, watched),
            (Self::Gif, Some(trail)) => pictures::gif(document, trail, options, watched.out, watched.watch),
            (Self::Moves, _) => texts::write_moves(tour, watched),
            (Self::Json, _) => write_json(tour, None, watched),
            (Self::Ron, _) => document.write_ron(&mut *watched),
            _ => Ok(()),
        }?;
        watched.watch.check().map_err(stopped)
    }
}

fn stopped(_: Stopped) -> io::Error {
    io::Error::other("it was stopped")
}

/// A writer that reports progress, and fails once it is stopped, so that nothing is put in place.
struct Watched<'a, W> {
    out: &'a mut dyn Write,
    watch: &'a mut W,
    written: usize,
    expected: usize,
}

impl<W: Watch> Write for Watched<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const REPORT_EVERY: usize = 1 << 16;
        let before = self.written;
        self.written += bytes.len();
        if before / REPORT_EVERY != self.written / REPORT_EVERY {
            self.watch
                .progress(self.written as f32 / self.expected.max(self.written) as f32)
                .map_err(stopped)?;
        }
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
