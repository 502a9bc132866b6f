//! Where results go.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use super::args::OutputArgs;
use super::{Failure, say};
use crate::file::{self, Document, Format, Options};
use crate::stop::Unwatched;
use crate::words::quoted;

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
                file::write_atomically(path, write).map_err(|error| failed(&path.display(), &error))?;
                for remark in self.remark_on_extension(path).into_iter().chain(self.format().remark_on(path))
                {
                    say(format_args!("{}: {remark}", path.display()));
                }
                Ok(())
            }
            None => print(write),
        }
    }

    /// A name such as `tour.jpg` promises something that the file does not hold.
    fn remark_on_extension(&self, path: &Path) -> Option<String> {
        let extension = path.extension()?.to_string_lossy();
        let is_unknown = self.format.is_none()
            && Format::of_path(path).is_none()
            && !extension.eq_ignore_ascii_case("txt");
        is_unknown.then(|| {
            format!("{} names no format, so this is a numbered grid. See --format.", quoted(&extension))
        })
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
