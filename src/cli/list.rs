//! `list`.

use std::cell::RefCell;
use std::io::{self, Write};
use std::num::NonZeroU64;

use super::args::{ListArgs, ListFormat};
use super::board::DefaultStart;
use super::output::print;
use super::{Exit, Failure, say};
use crate::check::Lister;
use crate::file::{self, Document, Format, Options};
use crate::solve::{Method, Strategy, obstacle};
use crate::stop::{Stopped, Unwatched, Watch};
use crate::tour::Tour;
use crate::words::counted;

pub fn run(args: &ListArgs) -> Result<Exit, Failure> {
    let method = args.search.applied_to(Method { find_all: true, ..Method::new(Strategy::Iterative) })?;
    let problem = args.board.problem(args.start.as_deref(), args.end.as_deref(), DefaultStart::Anywhere)?;
    let problem = problem.closed(args.closed);
    if !problem.starts_anywhere()
        && let Some(reason) = obstacle(&problem)
    {
        print(|out| Printer::new(args, out).finish())?;
        say(reason);
        return Ok(Exit::No);
    }

    let mut result = None;
    print(|out| {
        let printer = RefCell::new(Printer::new(args, out));
        let mut print_tour = |tour| printer.borrow_mut().print(tour);
        let mut flusher = Flusher(&printer);
        let mut lister = Lister::new(problem.board(), &mut flusher, &mut print_tour);
        result = Some(method.observe(&problem, &mut lister, |_, _| {}));
        printer.borrow_mut().finish()
    })?;
    let Some(result) = result else { return Ok(Exit::Undecided) };
    let report = result.map_err(Failure::trouble)?;

    if report.tours == 0 {
        say(report.reason().unwrap_or_default());
        return Ok(Exit::No);
    }
    say(format!("{} in {}.", counted(report.tours, "tour"), counted(report.placements, "placement")));
    Ok(Exit::Yes)
}

/// Writes tours one after another, up to the limit.
struct Printer<'a> {
    format: ListFormat,
    limit: u64,
    printed: u64,
    out: &'a mut dyn Write,
    /// Why printing failed, which ends the search.
    error: Option<io::Error>,
}

impl<'a> Printer<'a> {
    fn new(args: &ListArgs, out: &'a mut dyn Write) -> Self {
        let limit = args.limit.map_or(u64::MAX, NonZeroU64::get);
        Self { format: args.format, limit, printed: 0, out, error: None }
    }

    /// Prints a tour, and fails if the search should end.
    fn print(&mut self, tour: Tour) -> Result<(), Stopped> {
        let written = self.write(tour);
        self.stop_on_error(written)?;
        self.printed += 1;
        if self.printed == self.limit { Err(Stopped) } else { Ok(()) }
    }

    fn write(&mut self, tour: Tour) -> io::Result<()> {
        let is_first = self.printed == 0;
        match self.format {
            ListFormat::Moves => {
                for (index, square) in tour.squares().enumerate() {
                    let space = if index > 0 { " " } else { "" };
                    write!(self.out, "{space}{}", tour.board().name(square))?;
                }
                writeln!(self.out)
            }
            ListFormat::Grid => {
                if !is_first {
                    writeln!(self.out)?;
                }
                Format::Grid.write(&Document::new(tour), Options::default(), self.out, &mut Unwatched)
            }
            ListFormat::Json => {
                write!(self.out, "{}", if is_first { '[' } else { ',' })?;
                file::write_json(&tour, None, None, self.out)
            }
        }
    }

    /// Ends the output, or gives the error that cut it short.
    fn finish(&mut self) -> io::Result<()> {
        if let Some(error) = self.error.take() {
            return Err(error);
        }
        if self.format == ListFormat::Json {
            writeln!(self.out, "{}", if self.printed == 0 { "[]" } else { "]" })?;
        }
        Ok(())
    }

    fn stop_on_error(&mut self, result: io::Result<()>) -> Result<(), Stopped> {
        self.error = result.err();
        if self.error.is_some() { Err(Stopped) } else { Ok(()) }
    }
}

/// Flushes the tours found so far at each check, since finding the next one may take long.
struct Flusher<'p, 'a>(&'p RefCell<Printer<'a>>);

impl Watch for Flusher<'_, '_> {
    fn check(&mut self) -> Result<(), Stopped> {
        let mut printer = self.0.borrow_mut();
        let flushed = printer.out.flush();
        printer.stop_on_error(flushed)
    }
}
