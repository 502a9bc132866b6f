//! The options that say how a result is written, and where.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::builder::PossibleValue;
use clap::{Args, ValueEnum, value_parser};

use super::{Failure, say};
use crate::board::{Notation, Numbering};
use crate::file::{self, Document, Format, Options, Summary, Worksheet};
use crate::picture::{Look, Medium, Paper, PosterPalette};
use crate::stop::Unwatched;
use crate::tour::Tour;
use crate::words::quoted;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// What to write [default: grid, or what the extension of -o says]
    #[arg(long)]
    pub format: Option<Format>,
    /// The number of the first square, in a grid or a picture [default: 1]
    #[arg(long, value_name = "0|1", value_parser = value_parser!(u8).range(0..=1))]
    pub first: Option<u8>,
    #[arg(long, value_name = "PIXELS", value_parser = value_parser!(u16).range(Options::PIXELS))]
    #[arg(help = format!("The longer side of a picture [default: {}]", Options::USUAL_PIXELS))]
    pub picture_size: Option<u16>,
    /// The paper of a PDF [default: a4]
    #[arg(long, value_enum, ignore_case = true)]
    pub paper: Option<Paper>,
    /// Draw a picture in black on white
    #[arg(long)]
    pub print: bool,
    /// What a picture shows [default: board]
    #[arg(long, value_enum)]
    pub look: Option<Look>,
    /// A poster's colours [default: cream]
    #[arg(long, value_enum, conflicts_with = "print")]
    pub palette: Option<PosterPalette>,
    /// The title of a picture, a worksheet or a RON file
    #[arg(long, value_name = "TEXT")]
    pub title: Option<String>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

impl OutputArgs {
    /// The format that was asked for, or else the one that the file's extension names, or else a grid.
    pub fn format(&self) -> Format {
        let by_extension = self.output.as_deref().and_then(Format::of_path);
        self.format.or(by_extension).unwrap_or(Format::Grid)
    }

    pub fn look(&self) -> Look {
        self.look.unwrap_or_default()
    }

    /// Writes a tour or a puzzle, as the options say.
    pub fn write_document(&self, document: &Document) -> Result<(), Failure> {
        let format = self.format();
        if self.look() == Look::Regions && !document.tour.is_closed() {
            return Err(Failure::trouble("only a closed tour has regions; see --closed"));
        }
        if let Some(why) = self.look().obstacle(document.tour.board().size()) {
            return Err(Failure::trouble(why));
        }
        if format == Format::None {
            return Ok(());
        }
        let mut document = document.clone();
        if let Some(title) = &self.title {
            document.title.clone_from(title);
        }
        self.check_length(&document)?;
        self.write(|out| format.write(&document, self.options(), out, &mut Unwatched))
    }

    /// Writes a worksheet as a PDF, or else as grids.
    pub fn write_worksheet(&self, worksheet: &Worksheet) -> Result<(), Failure> {
        let options = self.options();
        self.write(|out| match options.medium {
            Medium::Paper(paper) => file::write_pdf(&worksheet.pages(paper, options), out, &mut Unwatched),
            Medium::Pixels(_) => worksheet.write_text(options.notation, out),
        })
    }

    /// Writes how a search ended as JSON, with its path, which may be empty.
    pub fn write_summary(&self, path: &Tour, summary: Summary) -> Result<(), Failure> {
        self.check_length(&Document::new(path.clone()))?;
        self.write(|out| file::write_json(path, Some(summary), None, out))
    }

    fn options(&self) -> Options {
        let numbering = Numbering::starting_at(self.first.unwrap_or(1).into());
        let notation = Notation { numbering, ..Notation::default() };
        let medium = match self.format() {
            Format::Pdf => Medium::Paper(self.paper.unwrap_or_default()),
            _ => Medium::Pixels(self.picture_size.unwrap_or(Options::USUAL_PIXELS)),
        };
        let palette = self.palette.unwrap_or_default();
        Options { notation, medium, print: self.print, look: self.look(), palette }
    }

    /// Refuses a file that could not be opened again. Standard output takes any length.
    fn check_length(&self, document: &Document) -> Result<(), Failure> {
        let Some(path) = file_named(self.output.as_deref()) else { return Ok(()) };
        let fits = self.format().check_length(document, self.options(), &mut Unwatched);
        fits.map_err(|error| failed(path.display(), &error))
    }

    /// Refuses options that the format has no use for, before any work is done.
    pub fn check(&self) -> Result<(), Failure> {
        let format = self.format();
        let name = format.name();
        let is_picture = format.is_picture();
        let is_pdf = format == Format::Pdf;
        let pictures = "svg, png, pdf and gif";
        let options = [
            ("--look", self.look.is_some(), is_picture, pictures),
            ("--print", self.print, is_picture, pictures),
            ("--picture-size", self.picture_size.is_some(), is_picture && !is_pdf, "svg, png and gif"),
            ("--paper", self.paper.is_some(), is_pdf, "pdf"),
            ("--title", self.title.is_some(), is_picture || format == Format::Ron, "pictures and ron"),
        ];
        for (option, is_given, applies, formats) in options {
            if is_given && !applies {
                return Err(Failure::trouble(format!("{option} is for {formats}, not for --format {name}")));
            }
        }
        if self.palette.is_some() && self.look() == Look::Board {
            return Err(Failure::trouble("--palette is for a poster: add --look line or --look regions"));
        }
        let shows_numbers = matches!(format, Format::Grid | Format::Csv)
            || (format.is_picture() && self.look() == Look::Board);
        if self.first.is_some() && !shows_numbers {
            return Err(Failure::trouble(
                "--first is for numbered squares: grid, csv, and pictures with --look board",
            ));
        }
        if self.output.is_some() && format == Format::None {
            return Err(Failure::trouble("--output is for a result, and --format none writes none"));
        }
        check_destination(self.output.as_deref(), format)
    }

    fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        write_to(self.output.as_deref(), self.format(), write)?;
        if let Some(path) = &self.output
            && let Some(remark) = self.remark_on_extension(path)
        {
            say(format_args!("{}: {remark}", path.display()));
        }
        Ok(())
    }

    /// Warns that a file with a name such as `tour.jpg` holds a numbered grid.
    fn remark_on_extension(&self, path: &Path) -> Option<String> {
        let extension = path.extension()?.to_string_lossy();
        let format_is_known = self.format.is_some() || Format::of_path(path).is_some();
        if format_is_known || extension.eq_ignore_ascii_case("txt") {
            return None;
        }
        Some(format!("{} names no format, so this is a numbered grid. See --format.", quoted(&extension)))
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct ReportArgs {
    /// What to write [default: text, or what the extension of -o says]
    #[arg(long, value_enum)]
    format: Option<ReportFormat>,
    /// The paper of a PDF [default: a4]
    #[arg(long, value_enum, ignore_case = true)]
    paper: Option<Paper>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}

/// How a table of results is written.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
    Csv,
    /// The text, on paper
    Pdf,
}

impl ReportArgs {
    /// The format that was asked for, or else the one that the file's extension names, or else text.
    pub fn format(&self) -> ReportFormat {
        let by_extension = match self.output.as_deref().and_then(Format::of_path) {
            Some(Format::Json) => ReportFormat::Json,
            Some(Format::Csv) => ReportFormat::Csv,
            Some(Format::Pdf) => ReportFormat::Pdf,
            _ => ReportFormat::Text,
        };
        self.format.unwrap_or(by_extension)
    }

    /// Refuses options that the format has no use for, before any work is done.
    pub fn check(&self) -> Result<(), Failure> {
        if self.format() == ReportFormat::Pdf {
            return check_destination(self.output.as_deref(), Format::Pdf);
        }
        if self.paper.is_some() {
            return Err(Failure::trouble("--paper is for pdf"));
        }
        Ok(())
    }

    /// Writes to the file that was named, or else to standard output. A PDF has the text, under `title`.
    pub fn write(
        &self,
        title: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let output = self.output.as_deref();
        match self.format() {
            ReportFormat::Text | ReportFormat::Json => write_to(output, Format::Grid, write),
            ReportFormat::Csv => write_to(output, Format::Csv, write),
            ReportFormat::Pdf => write_to(output, Format::Pdf, |out| {
                let mut text = Vec::new();
                write(&mut text)?;
                let paper = self.paper.unwrap_or_default();
                let pages = file::report_pages(title, &String::from_utf8_lossy(&text), paper);
                file::write_pdf(&pages, out, &mut Unwatched)
            }),
        }
    }
}

/// Refuses to fill a terminal with bytes that are not text.
fn check_destination(output: Option<&Path>, format: Format) -> Result<(), Failure> {
    let is_binary = matches!(format, Format::Png | Format::Pdf | Format::Gif);
    if is_binary && file_named(output).is_none() && io::stdout().is_terminal() {
        let name = format.name().to_uppercase();
        return Err(Failure::trouble(format!("a {name} cannot go to a terminal; name a file with -o")));
    }
    Ok(())
}

/// The file that `-o` names, unless that is standard output.
fn file_named(output: Option<&Path>) -> Option<&Path> {
    let is_standard_output = |path: &Path| ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path == *name);
    output.filter(|path| !is_standard_output(path))
}

/// Writes to the file that `-o` names, or else to standard output.
fn write_to(
    output: Option<&Path>,
    format: Format,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Failure> {
    match file_named(output) {
        Some(path) => format.write_file(path, write).map_err(|error| failed(path.display(), &error)),
        None => print(write),
    }
}

/// Writes to standard output. A pipe that its reader has closed, as `head` does, is no failure.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(failed("the result", &error)),
        _ => Ok(()),
    }
}

fn failed(what: impl Display, error: &io::Error) -> Failure {
    Failure::trouble(format!("cannot write {what}: {}", file::cause(error)))
}

impl ValueEnum for Look {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Board => PossibleValue::new("board").help("The tour on its board, with numbers"),
            Self::Line => PossibleValue::new("line").help("A poster of its line alone"),
            Self::Regions => {
                PossibleValue::new("regions").help("A poster of a closed tour, with its regions filled")
            }
        })
    }
}
