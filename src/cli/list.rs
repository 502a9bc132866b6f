//! `list`.

use std::io::{self, Write};
use std::num::NonZeroU64;

use super::args::ListArgs;
use super::board::DefaultStart;
use super::output::print;
use super::{Exit, Failure, say};
use crate::board::{Board, Move, Square};
use crate::solve::{Method, Observer, Step, Strategy, obstacle};
use crate::stop::{Stopped, Watch};
use crate::tour::Tour;
use crate::words::counted;

pub fn run(args: &ListArgs) -> Result<Exit, Failure> {
    let method = args.search.applied_to(Method { find_all: true, ..Method::new(Strategy::Iterative) })?;
    let problem = args.board.problem(args.start.as_deref(), args.end.as_deref(), DefaultStart::Anywhere)?;
    let problem = problem.closed(args.closed);
    if !problem.starts_anywhere()
        && let Some(reason) = obstacle(&problem)
    {
        say(reason);
        return Ok(Exit::No);
    }

    let board = problem.board();
    let tours_left = args.limit.map_or(u64::MAX, NonZeroU64::get);
    let mut result = None;
    print(|out| {
        let mut printer =
            Printer { board, start: Square::default(), moves: Vec::new(), tours_left, out, error: None };
        result = Some(method.observe(&problem, &mut printer, |_, _| {}));
        match printer.error {
            Some(error) => Err(error),
            None => Ok(()),
        }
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

/// Follows the knight's path, and prints it whenever it is a tour.
struct Printer<'a> {
    board: &'a Board,
    start: Square,
    moves: Vec<Move>,
    tours_left: u64,
    out: &'a mut dyn Write,
    /// Why printing failed, which ends the search.
    error: Option<io::Error>,
}

impl Printer<'_> {
    fn print_tour(&mut self) -> io::Result<()> {
        let tour = Tour::from_moves(self.board.clone(), self.start, self.moves.clone());
        let tour = tour.map_err(io::Error::other)?;
        for (index, square) in tour.squares().enumerate() {
            let space = if index > 0 { " " } else { "" };
            write!(self.out, "{space}{}", self.board.name(square))?;
        }
        writeln!(self.out)
    }

    fn stop_on_error(&mut self, result: io::Result<()>) -> Result<(), Stopped> {
        self.error = result.err();
        if self.error.is_some() { Err(Stopped) } else { Ok(()) }
    }
}

impl Watch for Printer<'_> {
    /// Flushes the tours found so far, since finding the next one may take long.
    fn check(&mut self) -> Result<(), Stopped> {
        let flushed = self.out.flush();
        self.stop_on_error(flushed)
    }
}

impl Observer for Printer<'_> {
    #[inline]
    fn step(&mut self, step: Step) -> Result<(), Stopped> {
        match step {
            Step::Start(square) => self.start = square,
            Step::Place(knight_move) => self.moves.push(knight_move),
            Step::TakeBack(_) | Step::Prune(_) => _ = self.moves.pop(),
            Step::Tour => {
                let printed = self.print_tour();
                self.stop_on_error(printed)?;
                self.tours_left -= 1;
            }
            _ => {}
        }
        if self.tours_left == 0 { Err(Stopped) } else { Ok(()) }
    }
}
