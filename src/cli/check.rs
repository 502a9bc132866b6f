//! `check`.

use std::io;
use std::path::Path;

use super::args::CheckArgs;
use super::board::drawn_board;
use super::exit::{Exit, Failure};
use super::read::is_standard_input;
use super::report::Report;
use crate::board::{Board, Size, Square};
use crate::check::{self, Assignment, MarkedAnswer, Verdict, Walk};
use crate::file::{self, ReadError};
use crate::solve::Goal;
use crate::stop::unwatched;

pub fn run(args: &CheckArgs) -> Result<Exit, Failure> {
    let marker = Marker::new(args)?;
    let mut report = Report::new(args.output.format());
    args.output.write(|out| {
        let mut written = report.begin(out);
        marker.mark_files(&mut |path, answers| {
            // The output may be closed early, and the exit code is still for all files.
            report.count(answers);
            if written.is_ok() {
                written = report.write(path, answers, out);
            }
        });
        written?;
        report.end(out)
    })?;
    report.say_totals();
    Ok(exit_for(report.worst()))
}

fn exit_for(verdict: Verdict) -> Exit {
    match verdict {
        Verdict::Tour => Exit::Yes,
        Verdict::NotAsAsked | Verdict::Unfinished | Verdict::Illegal => Exit::No,
        Verdict::Unreadable => Exit::Trouble,
    }
}

/// Marks files under the assignment that the arguments state.
struct Marker<'a> {
    assignment: Assignment,
    args: &'a CheckArgs,
}

impl<'a> Marker<'a> {
    fn new(args: &'a CheckArgs) -> Result<Self, Failure> {
        let goal = Goal { closed: args.closed, ..Goal::default() };
        let mut assignment = Assignment { goal, ..Assignment::default() };
        if args.board.is_none() && args.mask.file.is_none() {
            // Without a board, a name means a square only once an answer is read.
            let largest = Size::new(Size::MAX_SIDE, Size::MAX_SIDE)?;
            for name in args.start.iter().chain(&args.end) {
                largest.parse_square(name)?;
            }
            return Ok(Self { assignment, args });
        }

        let (board, marked_start) = drawn_board(args.board, &args.mask)?;
        assignment.start = square_of(&board, args.start.as_deref())?.or(marked_start);
        assignment.goal.end = square_of(&board, args.end.as_deref())?;
        assignment.board = Some(board);
        Ok(Self { assignment, args })
    }

    /// Reads the files one at a time, and gives the marked answers of each to `take`.
    fn mark_files(&self, take: &mut dyn FnMut(&Path, &[MarkedAnswer])) {
        let mut walk = Walk::default();
        if let Some(report) = &self.args.output.output {
            // An earlier report may lie among the answers.
            walk.pass_over(report);
        }
        let mut has_read_input = false;
        for path in &self.args.paths {
            if !is_standard_input(path) {
                for (file, access) in walk.below(path) {
                    take(&file, &self.mark(access.and_then(|()| file::read_file(&file))));
                }
            } else if !has_read_input {
                has_read_input = true;
                take(path, &self.mark(file::read_all(io::stdin().lock())));
            }
        }
    }

    fn mark(&self, bytes: Result<Vec<u8>, ReadError>) -> Vec<MarkedAnswer> {
        let mut answers = match bytes {
            Ok(bytes) => unwatched(|watch| check::mark_all(&bytes, &self.assignment, watch)),
            Err(error) => vec![MarkedAnswer::unreadable(error)],
        };
        if self.assignment.board.is_none() {
            self.check_named_ends(&mut answers);
        }
        answers
    }

    /// Checks each tour's start and end against their names, read on that tour's own board.
    fn check_named_ends(&self, answers: &mut [MarkedAnswer]) {
        let args = self.args;
        for MarkedAnswer { mark, result } in answers {
            let Ok(import) = result else { continue };
            let tour = &import.document.tour;
            if !tour.is_complete() {
                continue;
            }
            let start = square_of(tour.board(), args.start.as_deref());
            let end = square_of(tour.board(), args.end.as_deref());
            let (verdict, reason) = match (start, end) {
                (Ok(start), Ok(end)) => {
                    let goal = Goal { closed: args.closed, end, symmetry: None };
                    Assignment { board: None, start, goal }.judge(tour)
                }
                (Err(failure), _) | (_, Err(failure)) => (Verdict::NotAsAsked, failure.message.into()),
            };
            if verdict != Verdict::Tour {
                mark.verdict = verdict;
                mark.reason = reason;
            }
        }
    }
}

/// The square of the board that has this name, if one is named.
fn square_of(board: &Board, name: Option<&str>) -> Result<Option<Square>, Failure> {
    let Some(name) = name else { return Ok(None) };
    let square = board.size().parse_square(name)?;
    if !board.contains(square) {
        return Err(Failure::trouble(format!("{} is a hole", board.name(square))));
    }
    Ok(Some(square))
}
