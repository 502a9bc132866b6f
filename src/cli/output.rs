//! Where results go.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use super::args::OutputArgs;
use super::exit::{Failure, say};
use crate::board::{Notation, Numbering};
use crate::file::{self, Document, Format, Options};
use crate::picture::Look;
use crate::stop::Unwatched;
use crate::tour::Tour;
use crate::words::quoted;

impl OutputArgs {
    /// The format that was asked for, or else the one that the file's extension names, or else a grid.
    pub fn format(&self) -> Format {
        let by_extension = self.output.as_deref().and_then(Format::of_path);
        self.format.or(by_extension).unwrap_or(Format::Grid)
    }

    /// Writes a tour or a puzzle, as the options say.
    pub fn write_document(&self, document: &Document) -> Result<(), Failure> {
        let format = self.format();
        self.check()?;
        if let Some(why) = self.obstacle_to_look(&document.tour) {
            return Err(Failure::trouble(why));
        }
        if format == Format::None {
            return Ok(());
        }
        let is_binary = matches!(format, Format::Png | Format::Gif);
        if is_binary && self.output.is_none() && io::stdout().is_terminal() {
            return Err(Failure::trouble("a picture cannot go to a terminal; name a file with -o"));
        }
        let numbering = Numbering::starting_at(self.first.into());
        let notation = Notation { numbering, ..Notation::default() };
        let options = Options { notation, pixels: self.picture_size, print: self.print, look: self.look };
        self.write(|out| format.write(document, options, out, &mut Unwatched))
    }

    fn obstacle_to_look(&self, tour: &Tour) -> Option<&'static str> {
        if self.look == Look::Regions && !tour.is_closed() {
            return Some("only a closed tour has regions; see --closed");
        }
        self.look.obstacle(tour.board().size())
    }

    /// Refuses options that the format has no use for, before any work is done.
    pub fn check(&self) -> Result<(), Failure> {
        if self.look != Look::Board && !self.format().is_picture() {
            return Err(Failure::trouble("--look is for pictures: svg, png or gif"));
        }
        Ok(())
    }

    /// Writes to the file that was named, or else to standard output.
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        let path = match &self.output {
            Some(path) if !is_standard_output(path) => path,
            _ => return print(write),
        };
        let name = path.display();
        self.format().write_file(path, write).map_err(|error| failed(&name, &error))?;
        if let Some(remark) = self.remark_on_extension(path) {
            say(format_args!("{name}: {remark}"));
        }
        if let Some(remark) = self.format().remark_on(path) {
            say(format_args!("{name}: {remark}"));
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

fn is_standard_output(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1"].iter().any(|name| path.as_os_str() == *name)
}

/// Writes to standard output. A pipe that its reader has closed, as `head` does, is no failure.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let result = write(&mut out).and_then(|()| out.flush());
    match result {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        Err(error) => Err(failed("the result", &error)),
    }
}

fn failed(what: impl Display, error: &io::Error) -> Failure {
    Failure::trouble(format!("cannot write {what}: {}", file::cause(error)))
}
