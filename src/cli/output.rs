//! Where results go.

use std::io::{self, BufWriter, IsTerminal, Write};

use super::Failure;
use super::args::OutputArgs;
use crate::file::{self, Document, Format, Options};
use crate::stop::Unwatched;

impl OutputArgs {
    pub fn format(&self) -> Format {
        self.format.or_else(|| Format::of_path(self.output.as_ref()?)).unwrap_or(Format::Grid)
    }

    pub fn write_document(&self, document: &Document) -> Result<(), Failure> {
        match self.format() {
            Format::None => Ok(()),
            Format::Png | Format::Gif if self.output.is_none() && io::stdout().is_terminal() => {
                Err(Failure::trouble("a picture cannot go to a terminal; name a file with -o"))
            }
            format => {
                let options =
                    Options { from_zero: self.first == 0, pixels: self.picture_size, print: self.print };
                self.write(|out| format.write(document, options, out, &mut Unwatched))
            }
        }
    }

    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
        match self.output.as_ref().filter(|path| path.as_os_str() != "-") {
            Some(path) => {
                file::write_atomically(path, write).map_err(|error| failed(&path.display(), &error))
            }
            None => print(write),
        }
    }
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no failure.
pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<(), Failure> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(failed(&"the result", &error)),
        _ => Ok(()),
    }
}

fn failed(what: &dyn std::fmt::Display, error: &io::Error) -> Failure {
    Failure::trouble(format!("cannot write {what}: {}", file::cause(error)))
}
